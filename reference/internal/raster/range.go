package raster

// A Range is a value as the reference has it, and the least and the most that a driver may have.
type Range struct{ Value, Low, High float64 }

// Clamp limits all of a range.
func (r Range) Clamp(low, high float64) Range {
	return Range{min(max(r.Value, low), high), min(max(r.Low, low), high), min(max(r.High, low), high)}
}

func (r Range) plus(other Range) Range {
	return Range{r.Value + other.Value, r.Low + other.Low, r.High + other.High}
}

func (r Range) times(factor float64) Range {
	a, b := float64(r.Low*factor), float64(r.High*factor)
	return Range{float64(r.Value * factor), min(a, b), max(a, b)}
}

// A Certainty says how sure it is that something holds, on every correct driver.
type Certainty uint8

// The certainties, in order: that of a conjunction is the least of its parts.
const (
	Never Certainty = iota
	Perhaps
	Always
)

// within says whether a value is in an interval that is sure to reach from one pair of ends, and may reach to another.
func within(value float64, sure, possible [2]float64) Certainty {
	switch {
	case sure[0] < value && value < sure[1]:
		return Always
	case possible[0] <= value && value <= possible[1]:
		return Perhaps
	}
	return Never
}

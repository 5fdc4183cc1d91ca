package tracefile

import "math"

// A Call is one function call of the traced program.
type Call struct {
	Number int // from 0, in the order in which the calls were entered
	Thread uint64
	Name   string
	Args   []Value // outputs hold what the call stored in them
	Result Value

	// Fake marks a call that apitrace made up to record state, such as the size of a
	// window. Version 5 does not record it.
	Fake bool
}

// A Kind is a type of value.
type Kind uint8

// The kinds of value. Booleans, enumerations and bit masks are integers.
const (
	Null Kind = iota
	Integer
	Float
	Pointer
	String
	Blob
	Array // also a structure, and a pointer to one value
)

// A Value is an argument or a result. Its methods convert as C would, and give
// zero for a kind that has no such meaning.
type Value struct {
	Kind  Kind
	Bits  uint64  // of an int64, a float64 or a pointer
	Bytes []byte  // of a string or a blob
	Items []Value // of an array
}

// Int returns a number or an address. For an array it returns the first item.
func (v Value) Int() int64 {
	switch {
	case v.Kind == Float:
		return floatToInt(v.Float())
	case len(v.Items) > 0:
		return v.Items[0].Int()
	}
	return int64(v.Bits)
}

// floatToInt rounds and saturates. Go leaves a conversion out of range to the processor.
func floatToInt(f float64) int64 {
	if math.IsNaN(f) {
		return 0
	}
	return int64(math.Round(min(max(f, -1<<62), 1<<62)))
}

// Float returns a number. For an array it returns the first item.
func (v Value) Float() float64 {
	switch {
	case v.Kind == Float:
		return math.Float64frombits(v.Bits)
	case len(v.Items) > 0:
		return v.Items[0].Float()
	}
	return float64(int64(v.Bits))
}

// Floats returns the items of an array, or a single number as a list of one.
func (v Value) Floats() []float64 {
	if v.Kind == Integer || v.Kind == Float {
		return []float64{v.Float()}
	}
	floats := make([]float64, len(v.Items))
	for i, item := range v.Items {
		floats[i] = item.Float()
	}
	return floats
}

// Item returns an item of an array, or a null value if there is none at that index.
func (v Value) Item(index int) Value {
	if index < 0 || index >= len(v.Items) {
		return Value{}
	}
	return v.Items[index]
}

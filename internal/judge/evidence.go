package judge

import (
	"math"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// A value holds the channels of a cell.
type value [4]float64

func (v value) equals(other value) bool {
	for c := range v {
		if v[c] != other[c] && !(math.IsNaN(v[c]) && math.IsNaN(other[c])) {
			return false
		}
	}
	return true
}

// A reach says what else is legal, once a freedom has given a cell several outcomes.
type reach uint8

const (
	nothingElse   reach = iota
	floatsBetween       // as in a resolve
	counts              // anything between them, except in an attachment, which holds no count
	allBetween          // anything between them, and floats by the margin beyond
	sampledFloats       // floats between them, and by the margin beyond
	doubtful            // with three outcomes there are more than reruns can list
)

// A freedom is one kind of choice that the rules leave to a driver.
type freedom struct {
	rule  scene.RuleID
	reach reach
}

// An outcome is a value that a cell had under some legal choice.
type outcome struct {
	value
	rule scene.RuleID
}

// evidence is what reruns have shown of one cell.
type evidence struct {
	below, above [4]float32 // how far rounding moved its floats
	outcomes     []outcome  // besides the first run's
	flips        []value    // what it held when rounding changed an integer
	doubts       int        // outcomes that doubts added
	reaches      uint8      // the set of those that have moved it
}

func (e *evidence) has(r reach) bool { return e.reaches>>r&1 != 0 }

// add notes an outcome, and reports whether it is new.
func (e *evidence) add(v, want value, f freedom) bool {
	e.reaches |= 1 << f.reach
	if v.equals(want) || slices.ContainsFunc(e.outcomes, func(o outcome) bool { return o.equals(v) }) {
		return false
	}
	if e.outcomes = append(e.outcomes, outcome{v, f.rule}); f.reach == doubtful {
		e.doubts++
	}
	return true
}

// addRounding notes how a push of the arithmetic moved the cell.
func (e *evidence) addRounding(pushed, from value, numbers []scene.Number) {
	flipped := false
	for c, number := range numbers {
		switch moved := float32(pushed[c] - from[c]); {
		case pushed[c] == from[c] || math.IsNaN(from[c]):
		case number.IsInteger():
			flipped = true
		case moved != moved: // NUM-4: a driver need not produce the NaN, and may produce anything
			e.below[c], e.above[c] = float32(math.Inf(1)), float32(math.Inf(1))
		default:
			e.below[c], e.above[c] = max(e.below[c], -moved), max(e.above[c], moved)
		}
	}
	if flipped && !slices.ContainsFunc(e.flips, pushed.equals) {
		e.flips = append(e.flips, pushed)
	}
}

// margin is the share of its own width by which a sampled range is widened on
// each side: reruns sample the legal spread, and do not bound it.
const margin = 0.5

// A claim is a cell's value on the driver, and what it is held against.
type claim struct {
	*evidence
	got, want value
	numbers   []scene.Number
	slack     value // allowed besides what the evidence shows

	image, attachment bool
	margin            float64
}

// within reports whether the driver's value lies in a range, give or take rounding.
func (c *claim) within(low, high value) bool {
	for i, number := range c.numbers {
		var below, above float64
		if !number.IsInteger() {
			beyond := c.margin*(float64(c.below[i])+float64(c.above[i])) + c.slack[i]
			below, above = float64(c.below[i])+beyond, float64(c.above[i])+beyond
		}
		got := c.got[i]
		same := got == low[i] || math.IsNaN(got) && math.IsNaN(low[i])
		if !same && !math.IsInf(below+above, 0) && !(low[i]-below <= got && got <= high[i]+above) {
			return false
		}
	}
	return true
}

// excuse returns the rule that allows the driver's value, or "".
func (c *claim) excuse() scene.RuleID {
	if c.within(c.want, c.want) {
		if encoding := c.numbers[0].Encoding; encoding == scene.Unorm || encoding == scene.Snorm {
			return "NUM-5"
		}
		return "NUM-1"
	}
	for _, o := range c.outcomes {
		if c.within(o.value, o.value) {
			return o.rule
		}
	}
	if len(c.outcomes) == 0 {
		return ""
	}
	// Rounding moves vertices too, and so decides the same samples that are in doubt.
	if c.has(doubtful) && slices.ContainsFunc(c.flips, func(v value) bool { return c.within(v, v) }) {
		return "RAS-1"
	}
	manyDoubts := c.doubts >= 2
	integers := c.has(allBetween) || c.has(counts) && !c.attachment || manyDoubts && !c.image
	if !integers && !manyDoubts && !c.has(floatsBetween) && !c.has(sampledFloats) {
		return ""
	}
	low, high := c.hull()
	for i, number := range c.numbers {
		switch width := high[i] - low[i]; {
		case number.IsInteger() && !integers:
			low[i], high[i] = c.want[i], c.want[i]
			if slices.ContainsFunc(c.outcomes, func(o outcome) bool { return o.value[i] == c.got[i] }) {
				low[i], high[i] = c.got[i], c.got[i]
			}
		case manyDoubts || c.has(sampledFloats) || c.has(allBetween) && !number.IsInteger():
			low[i], high[i] = low[i]-c.margin*width, high[i]+c.margin*width
		}
	}
	if c.within(low, high) {
		return c.outcomes[len(c.outcomes)-1].rule
	}
	return ""
}

func (c *claim) hull() (low, high value) {
	low, high = c.want, c.want
	for _, o := range c.outcomes {
		for i := range c.numbers {
			low[i], high[i] = min(low[i], o.value[i]), max(high[i], o.value[i])
		}
	}
	return low, high
}

// wideSpread is the share of a float's scale beyond which its outcomes are other
// colours, and not one colour seen through other layers.
const wideSpread = 1.0 / 16

// uncheckable reports whether a texel is near several edges at once, so that it
// has more legal values than the reruns can list.
func (c *claim) uncheckable() bool {
	if !c.image || c.doubts < 2 {
		return false
	}
	low, high := c.hull()
	for i, number := range c.numbers {
		if width := high[i] - low[i]; number.IsInteger() && width > 0 || width > wideSpread*max(1, math.Abs(c.want[i])) {
			return true
		}
	}
	return false
}

// unstable reports whether arithmetic alone changes one of the cell's integers.
func (e *evidence) unstable() bool { return len(e.flips) > 0 && !e.has(doubtful) }

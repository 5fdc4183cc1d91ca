package examine

import (
	"cmp"
	"math"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/scene"
)

// A resource is a buffer or an image with cells in question.
type resource struct {
	*compare.Resource
	name      string
	image     *scene.Image // nil for a buffer
	want, got scene.Words
	missed    []int

	// unit is the least scale on which its floats count as close: 1, unless all of them are smaller.
	unit float64

	// canCount is set unless it is only ever attached, and so cannot count invocations.
	canCount bool

	suspects  []*suspect
	skipped   []int // visibly off, and not bounded; see budget.go
	explained map[scene.RuleID]int
	flipped   groups
}

func newResource(request *ruling.Request, name string) *resource {
	s := request.Scene
	r := &resource{
		Resource: compare.ResourceOf(s, name), name: name, image: s.Images[name], want: request.Want.Resources[name], got: request.Got.Resources[name],
		missed: request.Missed[name], explained: map[scene.RuleID]int{}, flipped: groups{},
	}
	r.canCount = r.image == nil || slices.ContainsFunc(s.Steps, func(step scene.Step) bool { return step.Binds(name) })
	if r.isNormalized() {
		r.unit = 1
	}
	for cell := 0; cell < r.Cells() && r.unit < 1; cell++ {
		for channel := range r.Channels() {
			if size := math.Abs(r.value(r.want, cell, channel)); size > r.unit && !r.Number(cell, channel).IsInteger() {
				r.unit = min(size, 1)
			}
		}
	}
	return r
}

func (r *resource) isNormalized() bool {
	encoding := r.Number(0, 0).Encoding
	return encoding == scene.Unorm || encoding == scene.Snorm
}

// roundingRule names the rule that lets a cell differ where its bound is narrow.
func (r *resource) roundingRule() scene.RuleID {
	if r.isNormalized() {
		return "NUM-5"
	}
	return reasons[bounded.NoCause].rule
}

func (r *resource) value(content scene.Words, cell, channel int) float64 {
	return r.Number(cell, channel).Value(r.Code(content, cell, channel))
}

// explain counts a cell under the first rule that is named.
func (r *resource) explain(rules ...scene.RuleID) { r.explained[cmp.Or(rules...)]++ }

// A measurement is how the driver's value in a cell stands to a bound.
type measurement struct {
	holds, isNear bool

	// Of the channels that are not near.
	owner interval.Owner
	cause interval.Cause
}

// smallestNormal is the slack of every float: denormals may be flushed (NUM-4).
const smallestNormal = 0x1p-126

// slack returns what is allowed in a channel besides its bound, and whether it is compared at all.
func (r *resource) slack(cell, channel int) (slack float64, isCompared bool) {
	slack, isCompared = r.Tolerance(cell, channel)
	if _, isMissed := slices.BinarySearch(r.missed, cell); isMissed {
		slack, isCompared = 0, true
	}
	if number := r.Number(cell, channel); number.Bits == 24 { // such a depth passes through a float even to be cleared or read
		const lastPlaces = 4
		slack += lastPlaces * number.Step(1)
	}
	return slack + smallestNormal, isCompared
}

func (r *resource) measure(run *bounded.Run, cell int) measurement {
	m := measurement{holds: true, isNear: true}
	var cause interval.Cause
	for channel := range r.Channels() {
		slack, isCompared := r.slack(cell, channel)
		if !isCompared {
			continue
		}
		w, number, got, want := run.Final(r.name, cell, channel), r.Number(cell, channel), r.value(r.got, cell, channel), r.value(r.want, cell, channel)
		var holds, isNear bool
		if number.IsInteger() {
			bits := uint32(int64(got))
			holds = w.Holds(bits)
			isNear = !run.HasSkipped && w.NearInteger(w.Value, bits) || w.NearInteger(uint32(int64(want)), bits)
		} else {
			holds = w.HoldsFloat(float64(float32(got)), slack)
			isNear = r.isNear(number, want, got, slack) || !run.HasSkipped && r.isNear(number, w.Float(), got, slack)
		}
		m.holds, m.isNear, m.owner, cause = m.holds && holds, m.isNear && isNear, m.owner.With(w.Owner), cmp.Or(cause, w.Cause)
		if !isNear {
			m.cause = cmp.Or(m.cause, w.Cause)
		}
	}
	m.cause = cmp.Or(m.cause, cause)
	return m
}

// isNear reports whether the driver's float is too close to a legal one for the difference to be seen.
func (r *resource) isNear(number scene.Number, legal, got, slack float64) bool {
	return interval.NearFloat(legal, got, r.unit) || math.Abs(legal-got) <= slack+1.5*number.Step(got)
}

// A box is a range for each channel of a cell.
type box struct{ low, high [4]float64 }

func (b *box) join(other *box) {
	for i := range b.low {
		b.low[i], b.high[i] = min(b.low[i], other.low[i]), max(b.high[i], other.high[i])
	}
}

// boxes returns all that a cell's bound allows, and the part of that which rounding alone accounts for.
func (r *resource) boxes(run *bounded.Run, cell int) (allowed, seen box) {
	for channel := range r.Channels() {
		w, number := run.Final(r.name, cell, channel), r.Number(cell, channel)
		allowed.low[channel], allowed.high[channel] = valueRange(&w, number)
		if w.Owner != 0 || w.IsWide() {
			w = interval.Exact(w.Value)
		}
		seen.low[channel], seen.high[channel] = valueRange(&w, number)
	}
	return allowed, seen
}

func valueRange(w *interval.Word, number scene.Number) (low, high float64) {
	switch number.Encoding {
	case scene.Signed:
		least, most := w.SignedRange()
		return float64(least), float64(most)
	case scene.Unsigned:
		least, most := w.UnsignedRange()
		return float64(least), float64(most)
	default:
		return w.FloatRange()
	}
}

// isWithin reports whether the driver's value in a cell lies in a box.
func (r *resource) isWithin(cell int, b *box) bool {
	for channel := range r.Channels() {
		got := r.value(r.got, cell, channel)
		if !r.Number(cell, channel).IsInteger() {
			got = float64(float32(got))
		}
		if !(b.low[channel] <= got && got <= b.high[channel]) {
			return false
		}
	}
	return true
}

// distance returns the largest difference between the two sides in a cell.
func (r *resource) distance(cell int) (distance float64) {
	for channel := range r.Channels() {
		if d := math.Abs(r.value(r.got, cell, channel) - r.value(r.want, cell, channel)); d > distance {
			distance = d
		}
	}
	return distance
}

// describe returns the range that the rules allow for a cell, or "" if that is the reference's value alone.
func (r *resource) describe(s *suspect) string {
	low, high := r.Format(s.cell, s.allowed.low[:r.Channels()]), r.Format(s.cell, s.allowed.high[:r.Channels()])
	if low == high {
		return ""
	}
	return "from " + low + " to " + high
}

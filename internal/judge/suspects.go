package judge

import (
	"math"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/scene"
)

// A suspect is a cell in which the driver differs from the reference or misses a check.
type suspect struct {
	cell      int
	missed    bool // so the scene's tolerance has been used up
	*evidence      // nil until a rerun moves it
}

// A lineup holds the suspects of one resource that nothing has excused yet.
type lineup struct {
	*compare.Resource
	name      string
	want, got scene.Words
	initial   func() scene.Words
	suspects  []suspect

	margin            float64
	image, attachment bool
	inexact           bool // its floats may have been computed

	differing []int                // the cells that differed from the reference
	misses    []compare.Difference // the checks that were missed
	excused   []Excuse
}

func (l *lineup) value(content scene.Words, cell int) (v value) {
	for c := range l.Channels() {
		v[c] = l.Number(cell, c).Value(l.Code(content, cell, c))
	}
	return v
}

func (l *lineup) numbers(cell int, room *[4]scene.Number) []scene.Number {
	for c := range l.Channels() {
		room[c] = l.Number(cell, c)
	}
	return room[:l.Channels()]
}

// eachMoved visits the suspects that differ between two contents.
func (l *lineup) eachMoved(to, from scene.Words, visit func(s *suspect, to, from value)) {
	if slices.Equal(to, from) {
		return
	}
	for i := range l.suspects {
		s := &l.suspects[i]
		if a, b := l.value(to, s.cell), l.value(from, s.cell); !a.equals(b) {
			if s.evidence == nil {
				s.evidence = &evidence{}
			}
			visit(s, a, b)
		}
	}
}

// lastPlaces is the slack of a computed float, in units of a float32's last
// place: a compiler may reorder a formula in which the reference met no rounding.
const lastPlaces = 4

// smallestNormal is the slack of every float: denormals may flush (NUM-4).
const smallestNormal = 0x1p-126

func (l *lineup) claim(s *suspect, room *[4]scene.Number) claim {
	c := claim{
		evidence: s.evidence, got: l.value(l.got, s.cell), want: l.value(l.want, s.cell), numbers: l.numbers(s.cell, room),
		image: l.image, attachment: l.attachment, margin: l.margin,
	}
	if c.evidence == nil {
		c.evidence = &noEvidence
	}
	for i, number := range c.numbers {
		want := c.want[i]
		switch {
		case number.IsInteger():
			continue
		case number.Encoding == scene.Unorm && (want == 0 || want == 1) && s.evidence == nil:
		case math.IsNaN(want) && l.inexact && !math.IsNaN(l.value(l.initial(), s.cell)[i]):
			c.slack[i] = math.Inf(1) // NUM-4: a NaN need not arise
		case number.Bits == 24: // such a depth passes through a float even to be cleared or read
			c.slack[i] = lastPlaces * number.Step(want)
		case l.inexact && !math.IsNaN(want):
			c.slack[i] = lastPlaces*scene.Float.Step(want) + smallestNormal
		default:
			c.slack[i] = smallestNormal
		}
		if tolerance, compared := l.Tolerance(s.cell, i); !s.missed && compared {
			c.slack[i] += tolerance
		} else if !s.missed {
			c.got[i] = want
		}
	}
	return c
}

var noEvidence evidence

// release removes the suspects that the evidence excuses.
func (l *lineup) release(outright bool) {
	var room [4]scene.Number
	l.suspects = slices.DeleteFunc(l.suspects, func(s suspect) bool {
		c := l.claim(&s, &room)
		if rule := c.excuse(); rule != "" {
			l.count(rule, false)
			return true
		}
		if outright && c.uncheckable() {
			l.count(c.outcomes[len(c.outcomes)-1].rule, true)
			return true
		}
		return false
	})
}

// The share that may lie beyond what the reruns have sampled: of all the cells
// that needed an excuse, and of those that an input's location explains.
const (
	tailShare         = 0.01
	locationTailShare = 0.25
)

// releaseTail is lenient with the last suspects of a driver that has been seen
// to take a liberty in many more cells.
func (l *lineup) releaseTail() {
	var excused, located float64
	for _, e := range l.excused {
		if excused += float64(e.Cells); e.Rule == locationFreedom.rule {
			located = float64(e.Cells)
		}
	}
	// What changes abruptly within a pixel is not bounded by the pixel's corners.
	if float64(len(l.suspects)) <= locationTailShare*located {
		l.suspects = slices.DeleteFunc(l.suspects, func(s suspect) bool {
			abrupt := s.evidence != nil && s.has(allBetween)
			if abrupt {
				l.count(locationFreedom.rule, true)
			}
			return abrupt
		})
	}
	if float64(len(l.suspects)) <= tailShare*excused {
		l.margin = 2 * margin
		l.release(true)
	}
}

func (l *lineup) count(rule scene.RuleID, outright bool) {
	i := slices.IndexFunc(l.excused, func(e Excuse) bool { return e.Rule == rule })
	if i < 0 {
		i, l.excused = len(l.excused), append(l.excused, Excuse{Resource: l.name, Rule: rule, Total: l.Cells()})
	}
	if l.excused[i].Cells++; outright {
		l.excused[i].Outright++
	}
}

// any reports whether a test holds for the claim of some suspect.
func (l *lineup) any(test func(*claim) bool) bool {
	var room [4]scene.Number
	var c claim
	return slices.ContainsFunc(l.suspects, func(s suspect) bool {
		c = l.claim(&s, &room)
		return test(&c)
	})
}

// differences describes the suspects. A cell that differs from the reference is
// not reported again for missing a check.
func (l *lineup) differences() (differences []compare.Difference) {
	var differing, others []int
	for _, s := range l.suspects {
		if _, found := slices.BinarySearch(l.differing, s.cell); found {
			differing = append(differing, s.cell)
		} else {
			others = append(others, s.cell)
		}
	}
	if len(differing) > 0 {
		differences = append(differences, l.Difference(differing, l.want, l.got))
	}
	for _, miss := range l.misses {
		cells := slices.DeleteFunc(slices.Clone(miss.Cells), func(cell int) bool {
			_, found := slices.BinarySearch(others, cell)
			return !found
		})
		if len(cells) > 0 {
			differences = append(differences, l.Miss(miss.Check, cells, l.got))
		}
	}
	return differences
}

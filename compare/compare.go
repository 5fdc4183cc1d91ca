// Package compare finds the differences between two captures of a scene, and
// between a capture and the scene's checks.
//
// It allows what the scene declares: lists in any order, tolerances,
// alternatives and scratch data. What OpenGL allows besides, such as rounding,
// takes more runs of the reference to learn, and is not this package's job.
package compare

import (
	"iter"
	"math"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// A Difference lists the cells of one resource that hold a wrong value. A cell
// is an element of a buffer, or a texel of an image as [scene.Level.Index] counts them.
type Difference struct {
	Resource string
	Check    *scene.Check // the check that does not hold; nil between two captures

	Cells    []int     // ascending
	Total    int       // cells that were compared
	Examples []Example // the first few, as text
}

// An Example shows one wrong cell.
type Example struct {
	Place     string // such as "pixel (3, 7), sample 2"
	Got, Want string
}

const maxExamples = 4

// Captures compares every buffer and then every image of two captures, which
// must both fit the scene. Cells in an unordered list are counted in got's order.
func Captures(s *scene.Scene, want, got *scene.Capture) []Difference {
	var differences []Difference
	ignored := map[string]bool{}
	for _, check := range s.Checks {
		ignored[check.Resource] = ignored[check.Resource] || check.Ignore
	}
	for _, name := range slices.Concat(s.BufferNames(), s.ImageNames()) {
		wanted, content := want.Resources[name], got.Resources[name]
		if ignored[name] || slices.Equal(wanted, content) {
			continue
		}
		r := ResourceOf(s, name)
		wanted = Arranged(s, name, want, got)
		if slices.Equal(wanted, content) {
			continue
		}
		if cells := r.differing(wanted, content); len(cells) > 0 {
			differences = append(differences, r.Difference(cells, wanted, content))
		}
	}
	return differences
}

func (r *Resource) differing(want, got scene.Words) (cells []int) {
	for cell := range r.candidates(want, got) {
		if r.differs(want, got, cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// candidates yields the cells that may differ: of an image, only those whose words do.
func (r *Resource) candidates(want, got scene.Words) iter.Seq[int] {
	return func(yield func(int) bool) {
		if r.image == nil {
			for cell := range r.Cells() {
				if !yield(cell) {
					break
				}
			}
			return
		}
		for at := 0; at < len(want); at++ {
			if want[at] == got[at] {
				continue
			}
			cell := at / r.words
			if !yield(cell) {
				return
			}
			at = (cell+1)*r.words - 1
		}
	}
}

func (r *Resource) differs(want, got scene.Words, cell int) bool {
	for channel := range r.Channels() {
		a, b := r.Code(want, cell, channel), r.Code(got, cell, channel)
		if a == b {
			continue
		}
		if tolerance, compared := r.Tolerance(cell, channel); compared && !within(r.Number(cell, channel), a, b, tolerance) {
			return true
		}
	}
	return false
}

// within treats the two zeros as one number, and all NaNs as another.
func within(number scene.Number, a, b uint32, tolerance float64) bool {
	if number.IsInteger() {
		return a == b
	}
	x, y := number.Value(a), number.Value(b)
	return x == y || math.Abs(x-y) <= tolerance || math.IsNaN(x) && math.IsNaN(y)
}

// Difference describes some cells in which two contents differ.
func (r *Resource) Difference(cells []int, want, got scene.Words) Difference {
	d := Difference{Resource: r.name, Cells: cells, Total: r.Cells()}
	for _, cell := range cells[:min(len(cells), maxExamples)] {
		d.Examples = append(d.Examples, Example{r.Place(cell), r.Text(got, cell), r.Text(want, cell)})
	}
	return d
}

package compare

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// Checks returns a difference for each expectation of a scene that a capture
// misses. A float may be either neighbour of an expected value that its type
// cannot hold, or a few units in the last place of a float32 away.
func Checks(s *scene.Scene, capture *scene.Capture) []Difference {
	var differences []Difference
	resources := map[string]*Resource{}
	for i := range s.Checks {
		check := &s.Checks[i]
		if len(check.OneOf) == 0 {
			continue
		}
		if resources[check.Resource] == nil {
			resources[check.Resource] = ResourceOf(s, check.Resource)
		}
		r, content := resources[check.Resource], capture.Resources[check.Resource]
		if cells := r.missing(check, content); len(cells) > 0 {
			differences = append(differences, r.Miss(check, cells, content))
		}
	}
	return differences
}

// missing returns the cells that miss a check. The elements of a buffer must
// all fit one alternative, while each texel of an image may pick its own.
func (r *Resource) missing(check *scene.Check, content scene.Words) (cells []int) {
	if r.image != nil {
		for cell := range r.checked(check) {
			if !slices.ContainsFunc(check.OneOf, func(values []float64) bool { return r.meets(check, content, cell, values) }) {
				cells = append(cells, cell)
			}
		}
		return cells
	}
	for i, values := range check.OneOf {
		var missed []int
		for j := range values {
			if !r.meets(check, content, check.At+j, values[j:j+1]) {
				missed = append(missed, check.At+j)
			}
		}
		if i == 0 || len(missed) < len(cells) {
			cells = missed
		}
	}
	return cells
}

// floatSlack is about four units in the last place of a float32, as a fraction.
const floatSlack = 4.0 / (1 << 23)

func (r *Resource) meets(check *scene.Check, content scene.Words, cell int, values []float64) bool {
	for channel, expected := range values {
		number, code := r.Number(cell, channel), r.Code(content, cell, channel)
		if within(number, code, number.Code(expected), 0) {
			continue
		}
		if number.IsInteger() || math.IsInf(expected, 0) {
			return false
		}
		// Just under a step: 0.2 stands for 51/255, and must not admit 50 or 52.
		slack := max(0.999*number.Step(expected), floatSlack*math.Abs(expected))
		if !(math.Abs(number.Value(code)-expected) <= slack+max(check.ToleranceOf(channel), r.tolerance)) {
			return false
		}
	}
	return true
}

// checked yields the texels that a check speaks of, ascending.
func (r *Resource) checked(check *scene.Check) iter.Seq[int] {
	return func(yield func(int) bool) {
		level, region, planes := r.extent(check)
		for plane := planes[0]; plane < planes[1]; plane++ {
			for i := range region.Width * region.Height {
				if !yield(level.Index(region.X+i%region.Width, region.Y+i/region.Width, plane)) {
					return
				}
			}
		}
	}
}

func (r *Resource) extent(check *scene.Check) (level scene.Level, region scene.Rect, planes [2]int) {
	level = r.image.Level(check.Level)
	region, planes = scene.Rect{Width: level.Width, Height: level.Height}, [2]int{0, level.Planes}
	if check.Region != nil {
		region = *check.Region
	}
	if check.Plane != scene.EveryPlane {
		planes = [2]int{check.Plane, check.Plane + 1}
	}
	return level, region, planes
}

func (r *Resource) covers(check *scene.Check, cell, channel int) bool {
	if r.buffer != nil {
		return check.At <= cell && cell < check.At+len(check.OneOf[0])
	}
	x, y, plane, level := r.locate(cell)
	_, region, planes := r.extent(check)
	return level == check.Level && channel < len(check.OneOf[0]) && planes[0] <= plane && plane < planes[1] &&
		region.X <= x && x < region.X+region.Width && region.Y <= y && y < region.Y+region.Height
}

// Miss describes some cells in which a content misses a check.
func (r *Resource) Miss(check *scene.Check, cells []int, content scene.Words) Difference {
	d := Difference{Resource: r.name, Check: check, Cells: cells, Total: len(check.OneOf[0])}
	if r.image != nil {
		_, region, planes := r.extent(check)
		d.Total = region.Width * region.Height * (planes[1] - planes[0])
	}
	for _, cell := range cells[:min(len(cells), maxExamples)] {
		var wanted []string
		for _, values := range check.OneOf {
			if r.buffer != nil {
				values = values[cell-check.At:][:1]
			}
			if text := r.Format(cell, values); !slices.Contains(wanted, text) {
				wanted = append(wanted, text)
			}
		}
		d.Examples = append(d.Examples, Example{r.Place(cell), r.Text(content, cell), strings.Join(wanted, " or ")})
	}
	return d
}

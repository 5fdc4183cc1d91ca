package why

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// A Place names an element as a user does.
type Place struct {
	Resource string
	At       string // "X,Y" or "X,Y,SAMPLE" in an image, where the third may also be a layer; an index in a buffer
	Level    int
}

// FirstWrong returns the place of a failure's first wrong element, if it has one.
func FirstWrong(r *judge.Result) (_ Place, found bool) {
	if r.Scene == nil || len(r.Differences) == 0 || len(r.Differences[0].Cells) == 0 {
		return Place{}, false
	}
	return placeOf(r.Scene, r.Differences[0].Resource, r.Differences[0].Cells[0]), true
}

func placeOf(s *scene.Scene, resource string, cell int) Place {
	m, p := s.Images[resource], Place{Resource: resource, At: strconv.Itoa(cell)}
	if m == nil {
		return p
	}
	for cell >= m.Level(p.Level+1).First {
		p.Level++
	}
	level := m.Level(p.Level)
	cell -= level.First
	p.At = fmt.Sprintf("%d,%d", cell%level.Width, cell/level.Width%level.Height)
	if level.Planes > 1 {
		p.At += fmt.Sprintf(",%d", cell/level.Width/level.Height)
	}
	return p
}

// Arguments returns the words that name the place to `glcheck why`, after the case.
func (p Place) Arguments() []string {
	if p.Level > 0 {
		return []string{p.Resource, p.At, "--level=" + strconv.Itoa(p.Level)}
	}
	return []string{p.Resource, p.At}
}

// find returns the cell at the place. A single-sample image has no samples to choose from, so there a third
// number says which sample to follow if the image was resolved from another.
func (p Place) find(s *scene.Scene) (cell, sample int, err error) {
	var numbers []int
	for text := range strings.SplitSeq(strings.Trim(p.At, "() "), ",") {
		n, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || n < 0 {
			return 0, 0, fmt.Errorf("%q is no place: give X,Y or X,Y,SAMPLE for an image, and an index for a buffer", p.At)
		}
		numbers = append(numbers, n)
	}
	buffer, m := s.Buffers[p.Resource], s.Images[p.Resource]
	switch {
	case buffer != nil && (len(numbers) != 1 || numbers[0] >= buffer.Length):
		return 0, 0, fmt.Errorf("`%s` is a buffer: give an index from 0 to %d", p.Resource, buffer.Length-1)
	case buffer != nil:
		return numbers[0], 0, nil
	case m == nil:
		return 0, 0, fmt.Errorf("there is no buffer or image `%s`; %s", p.Resource, scene.Suggest(p.Resource, slices.Concat(s.ImageNames(), s.BufferNames())))
	case p.Level < 0 || p.Level >= m.Levels:
		return 0, 0, fmt.Errorf("`%s` has the levels 0 to %d", p.Resource, m.Levels-1)
	}
	level := m.Level(p.Level)
	if len(numbers) == 2 {
		numbers = append(numbers, 0)
	}
	if len(numbers) != 3 || numbers[0] >= level.Width || numbers[1] >= level.Height {
		return 0, 0, fmt.Errorf("`%s` is an image: give X,Y from 0,0 at the bottom left to %d,%d", p.Resource, level.Width-1, level.Height-1)
	}
	isResolved := level.Planes == 1 && slices.ContainsFunc(s.ImageNames(), func(name string) bool { return numbers[2] < s.Images[name].Samples })
	switch {
	case isResolved:
		return level.Index(numbers[0], numbers[1], 0), numbers[2], nil
	case numbers[2] >= level.Planes:
		return 0, 0, fmt.Errorf("`%s` has the samples or layers 0 to %d", p.Resource, level.Planes-1)
	}
	return level.Index(numbers[0], numbers[1], numbers[2]), 0, nil
}

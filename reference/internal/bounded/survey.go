package bounded

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A survey looks, with no driver, for pictures that hang on a borderline decision.
//
// Any picture has lines on which a decision is borderline: where two surfaces cross,
// or a pattern changes. It is fragile if that holds over an area, which is taken to
// be so where it holds in all four pixels of a quad.

// A survey runs for every case, so its work is bounded.
const (
	surveyQuads     = 1 << 10 // of each image
	surveyTriangles = 1 << 12 // of each draw
	surveyWork      = 1 << 21 // instructions of one invocation
)

type survey struct {
	quads map[quadOf]uint8 // the pixels in which a decision was borderline
	areas map[interval.Cause]bool
	steps map[interval.Cause][]*step // the instructions behind each cause
}

type quadOf struct {
	cause interval.Cause
	x, y  int
}

// A Fragility is a decision that is borderline over an area of a picture, and changes it visibly.
type Fragility struct {
	Cause
	Resource string
	Cell     int
}

// Survey returns the fragile decisions of a scene, given its capture on the reference.
func (p *Plan) Survey(ctx context.Context, profile scene.Profile, capture *scene.Capture) ([]Fragility, error) {
	options := Options{
		Profile: profile, Errors: capture.Errors, Cells: p.surveyed(), Given: capture.Resources, WorkLimit: surveyWork,
		survey: &survey{quads: map[quadOf]uint8{}, areas: map[interval.Cause]bool{}, steps: map[interval.Cause][]*step{}},
	}
	if len(options.Cells) == 0 {
		return nil, nil
	}
	r, err := p.Run(ctx, options)
	if err != nil && !errors.Is(err, ErrWorkLimit) {
		return nil, err
	}
	maps.DeleteFunc(r.survey.areas, func(cause interval.Cause, _ bool) bool { return r.survey.isChance(cause) })
	var found []Fragility
	for _, name := range slices.Sorted(maps.Keys(options.Cells)) {
		for _, cell := range options.Cells[name] {
			for channel := 0; channel < len(r.stores[name].channels) && len(r.survey.areas) > 0; channel++ {
				if w := r.Final(name, cell, channel); r.survey.areas[w.Cause] && w.IsWide() {
					found = append(found, Fragility{p.Cause(w.Cause), name, cell})
					delete(r.survey.areas, w.Cause)
				}
			}
		}
	}
	return found, nil
}

// surveyed returns a sample of the cells that draws with a possible fragility leave.
func (p *Plan) surveyed() map[string][]int {
	cells := map[string][]int{}
	add := func(part scene.Part) { // of each image, the first level and layer that is drawn to
		if m := p.Scene.Images[part.Resource]; m != nil && cells[part.Resource] == nil {
			cells[part.Resource] = spreadQuads(zone.Surface(m, part.View, nil))
		}
	}
	for i, step := range p.Scene.Steps {
		if step.Draw == nil || p.commands[i] == nil || p.commands[i].Program.Fragment == nil {
			continue
		}
		hasThreshold := p.compile(p.commands[i].Program.Fragment).markInterpolated(p.commands[i].Program.Linked.Varyings)
		if test := step.Draw.State.DepthTest; !hasThreshold && (step.Draw.Depth == "" || test == "" || test == scene.Always) {
			continue
		}
		ownPixel := p.ownPixelImages(p.commands[i])
		for _, name := range p.written(i) {
			if ownPixel[name] {
				add(scene.Part{Resource: name})
			}
		}
		color, _ := step.Draw.Framebuffer()
		for _, part := range color {
			add(part)
		}
	}
	return cells
}

// spreadQuads returns the first plane's cells in quads that are spread over a surface.
func spreadQuads(surface zone.Box) (cells []int) {
	m := surface.Level
	columns, rows := (m.Width+1)/2, (m.Height+1)/2
	stride := (columns*rows + surveyQuads - 1) / surveyQuads
	for first := 0; first < columns*rows; first += stride {
		quad := min(first+int(arith.Hash(0, uint32(first))%uint64(stride)), columns*rows-1)
		for lane := range quadLanes {
			if x, y := quad%columns*2+lane&1, quad/columns*2+lane>>1; x < m.Width && y < m.Height {
				cells = append(cells, surface.Cell(x, y, 0))
			}
		}
	}
	return cells
}

// markInterpolated finds the instructions that depend on an interpolated input, and
// reports whether a threshold or a sampler is among them.
func (c *code) markInterpolated(varyings []glsl.Varying) (hasThreshold bool) {
	values, slots := make([]bool, c.Values), make([]bool, c.SlotCount())
	for _, input := range c.Inputs {
		values[input.Value] = input.Variable.Name == "gl_FragCoord" && input.Index >= 2 ||
			slices.ContainsFunc(varyings, func(v glsl.Varying) bool { return v.To == input.Word && v.Interpolation != glsl.Flat })
	}
	for again := true; again; { // a loop reads slots that are set further down
		again = false
		for i := range c.steps {
			s := &c.steps[i]
			s.isInterpolated = s.Op == ir.Interpolate || slices.ContainsFunc(s.Args, func(v ir.Value) bool { return values[v] })
			switch s.Op {
			case ir.Get, ir.GetAt:
				s.isInterpolated = slices.Contains(slots[s.Slot:][:s.Span], true)
			case ir.Set, ir.SetAt:
				for slot := s.Slot; s.isInterpolated && slot < s.Slot+int(s.Span); slot++ {
					again, slots[slot] = again || !slots[slot], true
				}
			default:
			}
			for result := range ir.Value(s.Results) {
				values[s.Result+result] = s.isInterpolated && s.Site == nil
			}
			hasThreshold = hasThreshold || s.isInterpolated && (s.Op == ir.Sample || s.Op == ir.GatherTexel || s.Op == ir.Compute && isThreshold(s.Fn))
		}
	}
	return hasThreshold
}

// noteBorderline notes that an instruction's decision is borderline in a lane.
func (m *machine) noteBorderline(s *step, lane int, cause interval.Cause) {
	if f := m.fragments; f != nil && s.isInterpolated && m.invocations[lane].isReal.Is(arith.True) && m.survey != nil {
		s.borderlines++
		m.survey.steps[cause] = append(slices.DeleteFunc(m.survey.steps[cause], func(other *step) bool { return other == s }), s)
		m.survey.note(cause, f.quad[lane].x, f.quad[lane].y, f.call)
	}
}

func (s *survey) note(cause interval.Cause, x, y int, call *scene.Draw) {
	if s == nil {
		return
	}
	const wholeQuad = 1<<quadLanes - 1
	quad := quadOf{cause, x &^ 1, y &^ 1}
	s.quads[quad] |= 1 << (y&1*2 + x&1)
	if s.quads[quad] == wholeQuad || call.Width*call.Height == 1 {
		s.areas[cause] = true
	}
}

// isChance reports whether a decision is mostly clear. In a loop, it may still be borderline once in each pixel of some quad.
func (s *survey) isChance(cause interval.Cause) bool {
	const leastShare = 8
	steps := s.steps[cause]
	return len(steps) > 0 && !slices.ContainsFunc(steps, func(s *step) bool { return leastShare*s.borderlines >= s.evaluations })
}

// isSharp reports whether a word is known to three digits. One that is known less well
// is near a threshold only because its bound has grown.
func isSharp(w *interval.Word) bool {
	r := rangeOf(w)
	return r.High-r.Low <= 0x1p-10*max(r.Value, -r.Value)
}

func (s *survey) hasSeenEnough(triangles uint32) bool {
	return s != nil && triangles >= surveyTriangles
}

// spend counts work, and ends a run that has done enough.
func (r *Run) spend(work int) error {
	r.Work += work
	if r.WorkLimit > 0 && r.Work > r.WorkLimit {
		return ErrWorkLimit
	}
	return nil
}

package bounded

import (
	"image"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// A region is the pixels of an image that matter. The nil region has none.
type region struct {
	pixels simd.Mask // nil for all of a resource
	stride int
}

var everything = &region{}

func (r *region) has(x, y int) bool {
	return r != nil && (r.pixels == nil || r.pixels.Has(y*r.stride+x))
}

// anyInRow reports whether the region has a pixel from left up to right.
func (r *region) anyInRow(y, left, right int) bool {
	return r.pixels == nil || r.pixels.CountRange(y*r.stride+left, y*r.stride+right) > 0
}

// touches reports whether the region has a pixel in the quads that cover a rectangle.
func (r *region) touches(bounds image.Rectangle) bool {
	for y := bounds.Min.Y &^ 1; y < (bounds.Max.Y+1)&^1; y++ {
		if r.anyInRow(y, bounds.Min.X&^1, (bounds.Max.X+1)&^1) {
			return true
		}
	}
	return false
}

// with returns the union of two regions, which is one of them if it can be.
func (r *region) with(other *region) *region {
	switch {
	case r == nil || other == everything:
		return other
	case other == nil || r == other || r == everything:
		return r
	}
	union := slices.Clone(r.pixels)
	union.Or(other.pixels)
	switch {
	case slices.Equal(union, r.pixels):
		return r
	case slices.Equal(union, other.pixels):
		return other
	}
	return &region{union, r.stride}
}

// regionOf returns the pixels that some cells lie in. All regions of a scene have one stride.
func (p *Plan) regionOf(name string, cells []int) *region {
	m := p.Scene.Images[name]
	switch {
	case len(cells) == 0:
		return nil
	case m == nil:
		return everything
	}
	var width, height int
	for _, other := range p.Scene.Images {
		width, height = max(width, other.Width), max(height, other.Height)
	}
	for _, step := range p.Scene.Steps {
		if step.Draw != nil {
			width, height = max(width, step.Draw.Width), max(height, step.Draw.Height)
		}
	}
	r := &region{simd.NewMask((width + 1) * (height + 1)), width + 1} // a quad may reach past an odd size
	for _, cell := range cells {
		r.pixels.Add(cell/m.Width%m.Height*r.stride + cell%m.Width)
	}
	return r
}

// A focus is the pixels that a step must run for. Of those that are not shaded, only the depth and the stencil matter.
type focus struct {
	*region
	shaded *region
}

// slice works backwards from the cells in question, and returns the pixels that
// each step must run for. A resource whose final content is given cuts the chain:
// its readers need nothing of the steps that wrote it.
func (p *Plan) slice(options *Options) []focus {
	asked, needed := map[string]*region{}, map[string]*region{}
	for name, cells := range options.Cells {
		asked[name] = p.regionOf(name, cells)
		needed[name] = asked[name]
	}
	foci := make([]focus, len(p.Scene.Steps))
	for i, step := range slices.Backward(p.Scene.Steps) {
		f, c := &foci[i], p.commands[i]
		var ownPixel map[string]bool
		if c != nil && step.Draw != nil {
			ownPixel = p.ownPixelImages(c)
		}
		for _, name := range p.written(i) {
			if p.lastWrite[name] == i && options.Given[name] != nil {
				needed[name] = asked[name]
			}
			pixels := needed[name]
			if pixels != nil && c != nil && slices.Contains(c.Writes, name) && !ownPixel[name] {
				pixels = everything
			}
			f.region = f.with(pixels)
			if step.Draw == nil || name != step.Draw.Depth || p.shapesCoverage(i) {
				f.shaded = f.shaded.with(pixels)
			}
		}
		if f.region != nil {
			p.need(needed, i, f.region, ownPixel)
		}
	}
	return foci
}

// need notes what a step reads.
func (p *Plan) need(needed map[string]*region, index int, focus *region, ownPixel map[string]bool) {
	step := &p.Scene.Steps[index]
	var whole []string
	switch {
	case step.Clear != nil:
		delete(needed, step.Clear.Resource)
	case step.Copy != nil:
		needed[step.Copy.From] = needed[step.Copy.From].with(focus)
	case step.Resolve != nil:
		needed[step.Resolve.From] = needed[step.Resolve.From].with(focus)
	case step.Dispatch != nil:
		whole = []string{step.Dispatch.Indirect}
	case step.Draw != nil:
		whole = drawInputs(step.Draw)
		needed[step.Draw.Depth] = needed[step.Draw.Depth].with(focus)
	}
	if c := p.commands[index]; c != nil {
		for _, binding := range c.Bindings {
			if ownPixel[binding.Resource] {
				needed[binding.Resource] = needed[binding.Resource].with(focus)
			} else {
				whole = append(whole, binding.Resource)
			}
		}
	}
	for _, name := range whole {
		needed[name] = everything
	}
}

// drawInputs returns the buffers that a draw reads without a shader.
func drawInputs(d *scene.Draw) []string {
	names := []string{d.Indices}
	if d.Indirect != nil {
		names = append(names, d.Indirect.Commands, d.Indirect.Count)
	}
	for _, attribute := range d.Attributes {
		names = append(names, attribute.Buffer)
	}
	return names
}

// ownPixelImages tells which images a draw touches only at each fragment's own pixel.
func (p *Plan) ownPixelImages(c *pipeline.Command) map[string]bool {
	fragment, isOwn := c.Program.Fragment, map[string]bool{}
	if fragment == nil || len(c.Writes) == 0 || fragment.PixelCenterInteger || fragment.OriginUpperLeft {
		return nil
	}
	for _, program := range []*ir.Program{fragment.Marked(), c.Program.Vertex.Marked()} {
		own := pipeline.OwnPixel(program)
		for _, in := range program.Body {
			if in.Site == nil {
				continue
			}
			for _, name := range c.Resources(in.Site) {
				soFar, seen := isOwn[name]
				isOwn[name] = (soFar || !seen) && in.Site.Space == ir.ImageSpace && own[0][in.Args[2]] && own[1][in.Args[3]]
			}
		}
	}
	return isOwn
}

package bounded

import (
	"image"
	"iter"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A focus is the pixels that a step must run for. The fragment shader is needed only in those
// that are also in shaded: of the others, only the depth and the stencil matter.
type focus struct {
	*region
	shaded *region

	targets map[string]target // of a dispatch; see [slicer.targets]
}

// A demand is what later steps need of a resource: a region for each layer of each level, by its
// first cell. A buffer is one such surface. Without that, a chain of mip levels in one image
// would need every frame that has ever made it.
type demand map[int]*region

// A slicer works backwards from the cells in question.
type slicer struct {
	*Plan
	known  *reads // nil: a draw needs all that it binds
	needed map[string]demand
	asked  map[string]demand
	cells  map[string][]int // that are asked
	isRead map[string]bool  // a later step reads the resource, so more than those cells may be needed
}

// slice returns the pixels that each step must run for. A resource whose final content
// is given cuts the chain: its readers need nothing of the steps that wrote it.
func (p *Plan) slice(options *Options, known *reads) []focus {
	s := slicer{p, known, map[string]demand{}, map[string]demand{}, options.Cells, map[string]bool{}}
	for name, cells := range options.Cells {
		s.asked[name] = p.demandOf(name, cells)
		s.needed[name] = maps.Clone(s.asked[name])
	}
	foci := make([]focus, len(p.Scene.Steps))
	for i := range slices.Backward(p.Scene.Steps) {
		isNeeded := false
		for _, name := range p.written(i) {
			if p.lastWrite[name] == i && options.Given[name] != nil {
				s.needed[name], s.isRead[name] = maps.Clone(s.asked[name]), false
			}
			isNeeded = isNeeded || len(s.needed[name]) > 0
		}
		if isNeeded {
			foci[i] = s.visit(i)
		}
	}
	return foci
}

// demandOf returns the pixels that some cells lie in.
func (p *Plan) demandOf(name string, cells []int) demand {
	m, d := p.Scene.Images[name], demand{}
	switch {
	case len(cells) == 0 || p.steps.IsConstant(name):
		return d
	case m == nil:
		return demand{0: everything}
	}
	var surface zone.Box
	var first int
	var pixels *region
	for _, cell := range cells {
		if cell < first || cell >= first+surface.Cells() {
			at := zone.Locate(m, cell)
			surface = zone.Surface(m, scene.View{Level: at.Level, Layer: at.Layer}, nil)
			first = surface.Cell(0, 0, 0)
			if d[first] == nil {
				d[first] = p.newRegion()
			}
			pixels = d[first]
		}
		at, level := cell-first, surface.Level
		pixels.pixels.Add(at/level.Width%level.Height*pixels.stride + at%level.Width)
	}
	return d
}

// surfaces yields the keys of a demand for some boxes of a resource.
func (s slicer) surfaces(name string, boxes []zone.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		m := s.Scene.Images[name]
		if m == nil {
			yield(0)
			return
		}
		for _, box := range boxes {
			for plane := 0; plane < box.Planes; plane += m.Samples {
				if !yield(box.Cell(0, 0, plane)) {
					return
				}
			}
		}
	}
}

// wanted returns the pixels that are needed in any layer of some boxes.
func (s slicer) wanted(name string, boxes ...zone.Box) (pixels *region) {
	for surface := range s.surfaces(name, boxes) {
		pixels = pixels.with(s.needed[name][surface])
	}
	return pixels
}

// need notes that a step reads some pixels in each layer of some boxes.
func (s slicer) need(name string, pixels *region, boxes ...zone.Box) {
	if pixels == nil || name == "" || s.steps.IsConstant(name) {
		return
	}
	if s.needed[name] == nil {
		s.needed[name] = demand{}
	}
	s.isRead[name] = true
	for surface := range s.surfaces(name, boxes) {
		s.needed[name][surface] = s.needed[name][surface].with(pixels)
	}
}

// overwrite returns the pixels that are needed of some boxes. Where they are whole, nothing earlier is.
func (s slicer) overwrite(name string, boxes ...zone.Box) *region {
	pixels := s.wanted(name, boxes...)
	whole := slices.DeleteFunc(slices.Clone(boxes), func(box zone.Box) bool { return !box.HasWholePlanes() })
	for surface := range s.surfaces(name, whole) {
		if s.Scene.Images[name] != nil {
			delete(s.needed[name], surface)
		}
	}
	return pixels
}

// overwriteBytes is [slicer.overwrite] for a buffer.
func (s slicer) overwriteBytes(name string, size int) *region {
	pixels := s.wanted(name)
	if size == s.Scene.Buffers[name].Size() {
		delete(s.needed, name)
	}
	return pixels
}

// overwritePart is [slicer.overwrite] for a range of a buffer, or for layers of one level.
func (s slicer) overwritePart(name string, view scene.View, area *scene.Rect) *region {
	if m := s.Scene.Images[name]; m != nil {
		return s.overwrite(name, zone.Layers(m, view, area))
	}
	_, size := view.Range(s.Scene.Buffers[name])
	return s.overwriteBytes(name, size)
}

// visit returns the focus of a step, and notes what it needs in turn.
func (s slicer) visit(index int) (f focus) {
	step := &s.Scene.Steps[index]
	switch step.Kind() {
	case scene.DrawStep, scene.DispatchStep:
		f = s.visitCall(index)
	case scene.ClearFramebufferStep:
		f.region = s.visitClear(step.ClearFramebuffer)
	case scene.ClearStep:
		f.region = s.overwritePart(step.Clear.Resource, step.Clear.View, step.Clear.Region)
	case scene.UploadStep:
		f.region = s.overwritePart(step.Upload.Resource, step.Upload.View, step.Upload.Region)
	case scene.CopyStep:
		f.region = s.visitCopy(step.Copy)
	case scene.ResolveStep:
		f.region = s.visitBlit(transfer.AsBlit(s.Scene, step.Resolve))
	case scene.BlitStep:
		f.region = s.visitBlit(step.Blit)
	case scene.GenerateMipmapsStep:
		name, levels := step.GenerateMipmaps.Resource, zone.Of(s.Scene, *step.GenerateMipmaps)
		if s.overwrite(name, levels[1:]...) != nil {
			f.region = everything
			s.need(name, everything, levels[0])
		}
	case scene.InvalidateStep:
		if part := step.Invalidate; s.Scene.Images[part.Resource] != nil {
			f.region = s.overwrite(part.Resource, zone.Of(s.Scene, *part)...)
		} else {
			f.region = s.overwritePart(part.Resource, part.View, nil)
		}
	default: // it is run whole, and the run refuses a kind that it does not know
		f.region = everything
	}
	if condition := step.Condition(); condition != nil && f.region != nil {
		s.need(condition.Buffer, everything)
	}
	return f
}

func (s slicer) visitCopy(t *scene.Transfer) (pixels *region) {
	c := transfer.NewCopy(s.Scene, t)
	if c.To.Image != nil {
		pixels = s.overwrite(t.To, c.To.Box)
	} else {
		pixels = s.overwriteBytes(t.To, c.To.Size)
	}
	sources := pixels
	switch shift := c.From.Box.Rect.Min.Sub(c.To.Box.Rect.Min); {
	case pixels == nil || s.steps.IsConstant(t.From):
	case c.From.Image == nil:
		sources = everything
	case shift != image.Point{}:
		sources = s.sourcesOf(pixels, c.From.Box, c.To.Box, func(x, y int) image.Rectangle { return image.Rect(x, y, x+1, y+1).Add(shift) })
	}
	s.need(t.From, sources, c.From.Box)
	return pixels
}

func (s slicer) visitBlit(step *scene.Blit) *region {
	b := transfer.NewBlit(s.Scene, step, &scene.Profile{})
	pixels := s.wanted(step.To, b.Reach)
	if step.Condition == nil && step.Aspect == "" && !b.Axes[0].IsClipped() && !b.Axes[1].IsClipped() {
		s.overwrite(step.To, b.Reach)
	}
	sources := pixels
	if pixels != nil && step.Source != step.Destination && !s.steps.IsConstant(step.From) {
		sources = s.sourcesOf(pixels, b.From, b.Reach, func(x, y int) image.Rectangle { // any filter stays within two texels
			corner := image.Pt(min(max(int(b.Axes[0].Centre(x)), 0), b.Axes[0].Limit), min(max(int(b.Axes[1].Centre(y)), 0), b.Axes[1].Limit))
			return image.Rectangle{corner, corner}.Inset(-2)
		})
	}
	s.need(step.From, sources, b.From)
	return pixels
}

func (s slicer) visitClear(c *scene.ClearFramebuffer) (pixels *region) {
	visit := func(part scene.Part, isReplaced bool) {
		surface := zone.Surface(s.Scene.Images[part.Resource], part.View, c.State.Scissor)
		pixels = pixels.with(s.wanted(part.Resource, surface))
		if isReplaced && c.Condition == nil && !c.State.RasterizerDiscard {
			s.overwrite(part.Resource, surface)
		}
	}
	color, depth := c.Framebuffer()
	for i, part := range color {
		if part.Resource != "" {
			visit(part, i < len(c.ColorValues) && c.ColorValues[i] != nil && c.State.Output(i).MaskedChannels == [4]bool{})
		}
	}
	if m := s.Scene.Images[depth.Resource]; m != nil {
		clearsStencil := c.StencilValue != nil && (c.State.Stencil == nil || c.State.Stencil.Front.WriteMask == 0xFF)
		visit(depth, (!m.Format.HasDepth() || c.DepthValue != nil && !c.State.NoDepthWrite) && (clearsStencil || !s.stencilMatters(depth.Resource)))
	}
	return pixels
}

// stencilMatters reports whether anything can tell the stencil of an image. Many applications never use or clear theirs.
func (s slicer) stencilMatters(name string) bool {
	return s.Scene.Images[name].Format.HasStencil() && (s.showsStencil[name] || len(s.asked[name]) > 0)
}

// noteStencil notes the images whose stencil a step may read.
func (p *Plan) noteStencil(step *scene.Step) {
	for _, name := range step.Reads() {
		if m := p.Scene.Images[name]; m == nil || !m.Format.HasStencil() {
			continue
		}
		if d := step.Draw; d == nil || d.State.Stencil != nil || step.Binds(name) {
			p.showsStencil[name] = true
		}
	}
}

func (s slicer) visitCall(index int) (f focus) {
	step, c := &s.Scene.Steps[index], s.commands[index]
	var ownPixel map[string]bool
	if step.Draw != nil {
		ownPixel = s.ownPixelImages(c)
	}
	for _, name := range c.Writes {
		pixels := s.wanted(name, s.bound(step.Call(), name)...)
		if pixels != nil && !ownPixel[name] {
			pixels = everything
		}
		f.shaded = f.shaded.with(pixels)
	}
	f.region = f.shaded
	if step.Draw != nil {
		f = s.visitFramebuffer(index, f.shaded)
	} else {
		f.targets = s.targets(index)
	}
	if f.region == nil {
		return f
	}
	for _, name := range pipeline.FixedReads(step) {
		s.need(name, everything)
	}
	for _, binding := range c.Bindings {
		name := binding.Resource
		switch v, isFollowed := s.followed(index, name); {
		case ownPixel[name]:
			s.need(name, f.region, s.bound(step.Call(), name)...)
		case isFollowed && s.known != nil && f.region != everything:
			s.needAll(name, s.known.demands[v])
		default:
			s.need(name, everything, s.bound(step.Call(), name)...)
		}
	}
	return f
}

func (s slicer) needAll(name string, d demand) {
	if s.needed[name] == nil {
		s.needed[name] = demand{}
	}
	for surface, pixels := range d {
		s.needed[name][surface] = s.needed[name][surface].with(pixels)
	}
}

// bound returns the levels and layers of an image that a call binds.
func (s slicer) bound(call *scene.Call, name string) (boxes []zone.Box) {
	if m := s.Scene.Images[name]; m != nil && !s.steps.IsConstant(name) {
		for key, resource := range call.Bind {
			if resource == name {
				boxes = append(boxes, zone.Levels(m, call.Views[key])...)
			}
		}
	}
	return boxes
}

// visitFramebuffer adds the pixels of a draw's attachments to those that its shaders store to.
func (s slicer) visitFramebuffer(index int, shaded *region) focus {
	d := s.Scene.Steps[index].Draw
	if d.Query != nil {
		shaded = shaded.with(s.wanted(d.Query.Buffer))
	}
	color, depth := d.Framebuffer()
	for _, part := range color {
		if m := s.Scene.Images[part.Resource]; m != nil {
			shaded = shaded.with(s.wanted(part.Resource, zone.Surface(m, part.View, nil)))
		}
	}
	f := focus{region: shaded, shaded: shaded}
	if m := s.Scene.Images[depth.Resource]; m != nil {
		surface := zone.Surface(m, depth.View, nil)
		f.region = f.with(s.wanted(depth.Resource, surface))
		s.need(depth.Resource, f.region, surface)
		if s.shapesCoverage(index) {
			f.shaded = f.region
		}
	}
	return f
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

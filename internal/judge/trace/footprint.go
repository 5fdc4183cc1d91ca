package trace

import (
	"cmp"

	"github.com/glcheck/glcheck/scene"
)

// A pieces is a set of the parts of one resource that can be overwritten separately: a bit for each mip level,
// and one for the stencil of level 0. A buffer has one piece.
type pieces uint32

const stencilPiece pieces = 1 << 31

// A pieceSet holds pieces by the name of their resource.
type pieceSet map[string]pieces

func (s pieceSet) add(other pieceSet) {
	for name, p := range other {
		s[name] |= p
	}
}

func (s pieceSet) remove(other pieceSet) {
	for name, p := range other {
		s[name] &^= p
		if s[name] == 0 {
			delete(s, name)
		}
	}
}

func (s pieceSet) overlaps(other pieceSet) bool {
	for name, p := range other {
		if s[name]&p != 0 {
			return true
		}
	}
	return false
}

// A footprint is what a step depends on and what it changes.
type footprint struct {
	inputs   pieceSet // what it reads, apart from its attachments
	tested   pieceSet // the depth and stencil that decide what it draws
	changed  pieceSet // what it may change
	replaced pieceSet // what it overwrites completely
	stored   []string // the resources that its shaders may store to
}

// footprintOf returns the footprint of a step, whose resources s declares. Stored names those that its shaders
// may store to.
func footprintOf(s *scene.Scene, step *scene.Step, stored []string) footprint {
	f := footprint{pieceSet{}, pieceSet{}, pieceSet{}, pieceSet{}, stored}
	for _, name := range step.Reads() {
		f.inputs[name] = piecesOf(s, name)
	}
	switch step.Kind() {
	case scene.DrawStep:
		f.addDraw(s, step)
	case scene.DispatchStep:
	case scene.ClearFramebufferStep:
		f.addFramebufferClear(s, step.ClearFramebuffer)
	case scene.ClearStep:
		f.addWrite(s, step.Clear.Resource, step.Clear.View, step.Clear.Region)
	case scene.UploadStep:
		f.addWrite(s, step.Upload.Resource, step.Upload.View, step.Upload.Region)
	case scene.InvalidateStep:
		f.addInvalidation(s, step.Invalidate)
	case scene.CopyStep, scene.ResolveStep:
		f.addTransfer(s, cmp.Or(step.Copy, step.Resolve))
	case scene.BlitStep:
		f.addBlit(s, step.Blit)
	default: // counting all that it writes as changed, and nothing as replaced, is safe for any step
		for _, name := range step.Writes() {
			f.changed[name] = piecesOf(s, name)
		}
	}
	for _, name := range stored {
		f.changed[name] = piecesOf(s, name)
	}
	if step.Condition() != nil {
		clear(f.replaced)
	}
	return f
}

// piecesOf returns the pieces that a resource has.
func piecesOf(s *scene.Scene, name string) pieces {
	m := s.Images[name]
	if m == nil {
		return 1
	}
	return levelPieces(m, 0) | (pieces(1)<<m.Levels-1)&^1
}

// levelPieces returns the pieces of one mip level. Only level 0 has a separate piece for its stencil.
func levelPieces(m *scene.Image, level int) pieces {
	if level == 0 && m.Format.HasStencil() && m.Format.HasDepth() {
		return 1 | stencilPiece
	}
	return 1 << level
}

// aspectPieces returns the pieces that depth and stencil operations touch, and whether they touch all of each.
func aspectPieces(m *scene.Image, level int, depth, stencil bool) (touched pieces, isWhole bool) {
	depth, stencil = depth && m.Format.HasDepth(), stencil && m.Format.HasStencil()
	all := levelPieces(m, level)
	switch {
	case !depth && !stencil:
		return 0, false
	case depth == m.Format.HasDepth() && stencil == m.Format.HasStencil():
		return all, true
	case all&stencilPiece == 0:
		return all, false
	case depth:
		return 1, true
	}
	return stencilPiece, true
}

func covers(region *scene.Rect, level scene.Level) bool {
	return region == nil || region.X <= 0 && region.Y <= 0 && region.X+region.Width >= level.Width && region.Y+region.Height >= level.Height
}

// fills reports whether a write to a region of one layer covers a whole mip level.
func fills(m *scene.Image, view scene.View, region *scene.Rect) bool {
	return m.Layers == 1 && covers(region, m.Level(view.Level))
}

func (f *footprint) change(name string, p pieces, isReplaced bool) {
	f.changed[name] |= p
	if isReplaced {
		f.replaced[name] |= p
	}
}

func (f *footprint) addWrite(s *scene.Scene, name string, view scene.View, region *scene.Rect) {
	if buffer := s.Buffers[name]; buffer != nil {
		_, size := view.Range(buffer)
		f.change(name, 1, size == buffer.Size())
		return
	}
	m := s.Images[name]
	level := m.Level(view.Level)
	f.change(name, levelPieces(m, view.Level), covers(region, level) && view.Of(m).Layers*m.Samples == level.Planes)
}

func (f *footprint) addInvalidation(s *scene.Scene, part *scene.Part) {
	levels := 1
	if m := s.Images[part.Resource]; m != nil {
		levels = part.View.Of(m).Levels
	}
	for view := part.View; view.Level < part.View.Level+levels; view.Level++ {
		f.addWrite(s, part.Resource, view, nil)
	}
}

func (f *footprint) addTransfer(s *scene.Scene, t *scene.Transfer) {
	from, to := s.Images[t.From], s.Images[t.To]
	switch {
	case to == nil:
		isWhole := from == nil && t.FromView == scene.View{} && t.ToView == scene.View{} && s.Buffers[t.From].Size() >= s.Buffers[t.To].Size()
		f.change(t.To, 1, isWhole)
	case from == nil:
		f.addWrite(s, t.To, t.ToView, t.Region)
	default:
		source := from.Level(t.FromView.Level)
		size := cmp.Or(t.Region, &scene.Rect{Width: source.Width, Height: source.Height})
		f.change(t.To, levelPieces(to, t.ToView.Level), fills(to, t.ToView, &scene.Rect{X: t.At[0], Y: t.At[1], Width: size.Width, Height: size.Height}))
	}
}

func (f *footprint) addBlit(s *scene.Scene, b *scene.Blit) {
	to := s.Images[b.To]
	f.change(b.To, levelPieces(to, b.ToView.Level), b.Aspect == "" && fills(to, b.ToView, &b.Destination) && fills(to, b.ToView, b.Scissor))
}

func (f *footprint) addFramebufferClear(s *scene.Scene, c *scene.ClearFramebuffer) {
	color, depth := c.Framebuffer()
	// The framebuffer is no larger than its smallest attachment.
	area := scene.Rect{Width: 1 << 30, Height: 1 << 30}
	for _, part := range append(color, depth) {
		if m := s.Images[part.Resource]; m != nil {
			width, height := m.Size(part.View.Level)
			area.Width, area.Height = min(area.Width, width), min(area.Height, height)
		}
	}
	reachesAll := func(part scene.Part) bool {
		m := s.Images[part.Resource]
		return !c.State.RasterizerDiscard && fills(m, part.View, &area) && fills(m, part.View, c.State.Scissor)
	}
	for i, part := range color {
		if part.Resource != "" && i < len(c.ColorValues) && c.ColorValues[i] != nil {
			f.change(part.Resource, 1<<part.View.Level, reachesAll(part) && c.State.Output(i).MaskedChannels == [4]bool{})
		}
	}
	if depth.Resource != "" {
		touched, isWhole := aspectPieces(s.Images[depth.Resource], depth.View.Level, c.DepthValue != nil && !c.State.NoDepthWrite, c.StencilValue != nil)
		isMasked := c.StencilValue != nil && c.State.Stencil != nil && c.State.Stencil.Front.WriteMask != 0xFF
		f.change(depth.Resource, touched, isWhole && !isMasked && reachesAll(depth))
	}
}

// addDraw does not count the colour that a draw blends with as an input. A draw never replaces a piece, so if
// its result is needed, so is the content before it.
func (f *footprint) addDraw(s *scene.Scene, step *scene.Step) {
	d := step.Draw
	color, depth := d.Framebuffer()
	for _, name := range d.Attachments() {
		if !step.Binds(name) {
			delete(f.inputs, name)
		}
	}
	for _, part := range color {
		if part.Resource != "" {
			f.change(part.Resource, 1<<part.View.Level, false)
		}
	}
	if m := s.Images[depth.Resource]; m != nil {
		testsDepth, testsStencil := d.State.DepthTest != "", d.State.Stencil != nil
		f.tested[depth.Resource], _ = aspectPieces(m, depth.View.Level, testsDepth, testsStencil)
		f.changed[depth.Resource], _ = aspectPieces(m, depth.View.Level, testsDepth && !d.State.NoDepthWrite, testsStencil)
	}
	if d.Query != nil {
		f.change(d.Query.Buffer, 1, false)
		if d.Query.Continues {
			f.inputs[d.Query.Buffer] = 1
		}
	}
}

package scene

import (
	"cmp"
	"math"
	"slices"
)

// A history holds the fences and queries of the steps so far, which later steps may name.
type history struct {
	fences  map[string]bool
	queries map[querySlot]bool
	open    *Query // of the latest draw, while another draw may continue it
}

// A querySlot is where the result of a query goes.
type querySlot struct {
	buffer string
	offset int
}

func (v *validator) step(s *Step, past *history, withContent bool) {
	var kinds []StepKind
	for _, action := range s.actions() {
		if action.isSet {
			kinds = append(kinds, action.kind)
		}
	}
	if len(kinds) != 1 {
		v.fail("a step has exactly one action, and this one has %d %v", len(kinds), kinds)
	}
	v = v.at(string(kinds[0]))
	v.at("condition").condition(s.Condition(), past)
	switch kinds[0] {
	case DrawStep:
		v.draw(s.Draw)
		v.at("query").query(s.Draw.Query, past)
	case DispatchStep:
		v.dispatch(s.Dispatch)
	case BarrierStep:
		v.barrier(s.Barrier)
	case ClearStep:
		v.clear(s.Clear)
	case UploadStep:
		v.upload(s.Upload, withContent)
	case CopyStep:
		v.copy(s.Copy)
	case ResolveStep:
		v.resolve(s.Resolve)
	case ClearFramebufferStep:
		v.clearFramebuffer(s.ClearFramebuffer)
	case BlitStep:
		v.blit(s.Blit)
	case GenerateMipmapsStep:
		v.generateMipmaps(*s.GenerateMipmaps)
	case InvalidateStep:
		v.plainView(*s.Invalidate)
	case WriteStep:
		v.write(s.Write, withContent)
	case FlushStep:
		v.flush(*s.Flush)
	case FenceStep:
		past.fences[s.Fence] = true
	case WaitStep:
		if fence := s.Wait.Fence; fence != "" && !past.fences[fence] {
			v.fail("no fence before this step is named `%s`; %s", fence, Suggest(fence, sortedKeys(past.fences)))
		}
	case TextureBarrierStep:
	default:
		panic("unknown kind of step " + kinds[0])
	}
}

func (v *validator) barrier(b Barrier) {
	unknown := b
	for _, bit := range barrierBits {
		if bit != AllBarriers {
			unknown &^= bit
		}
	}
	if unknown != 0 && b != AllBarriers {
		v.fail("glMemoryBarrier has no bits %#x", uint32(unknown))
	}
}

func (v *validator) condition(c *Condition, past *history) {
	if c == nil {
		return
	}
	v.at("buffer").bufferNamed(c.Buffer)
	if !past.queries[querySlot{c.Buffer, c.Offset}] {
		v.fail("no draw before this step has a query with its result in `%s` at byte %d", c.Buffer, c.Offset)
	}
	if open := past.open; open != nil && open.Buffer == c.Buffer && open.Offset == c.Offset {
		past.open = nil // a query must have ended to be a condition
	}
}

var queryKinds = []QueryKind{SamplesPassed, AnySamplesPassed, AnySamplesPassedConservative}

func (v *validator) query(q *Query, past *history) {
	open := past.open
	past.open = q
	if q == nil {
		return
	}
	oneOf(v.at("kind"), q.Kind, queryKinds)
	b := v.at("buffer").bufferNamed(q.Buffer)
	if q.Offset < 0 || q.Offset%4 != 0 || q.Offset > b.Size()-4 {
		v.fail("`%s` must hold a word at an offset that is a multiple of 4", q.Buffer)
	}
	if q.Continues && (open == nil || open.Kind != q.Kind || open.Buffer != q.Buffer || open.Offset != q.Offset) {
		v.at("continues").fail("the previous draw must have the same query, and no condition may have used it since")
	}
	past.queries[querySlot{q.Buffer, q.Offset}] = true
}

// target checks the destination of a clear or an upload. It returns nil for a buffer.
func (v *validator) target(p Part, region *Rect) *Image {
	v.plainView(p)
	if v.Buffers[p.Resource] != nil {
		if region != nil {
			v.at("region").fail("`region` is for an image")
		}
		return nil
	}
	m := v.oneLevel(p)
	v.at("region").region(region, p.Resource, p.View.Level)
	return m
}

// elements checks that a range of a buffer is made of whole elements, and returns those.
func (v *validator) elements(p Part) *Buffer {
	b := v.Buffers[p.Resource]
	piece, isWhole := b.slice(p.View.Range(b))
	if !isWhole {
		v.fail("`offset` and `size` are in bytes, and must keep to the elements of `%s`", p.Resource)
	}
	return piece
}

func (v *validator) clear(c *Clear) {
	p := Part{c.Resource, c.View}
	m := v.target(p, c.Region)
	if m == nil {
		v.at("value").repeating(c.Value, v.elements(p))
		return
	}
	if m.Format.IsCompressed() {
		v.fail("OpenGL cannot clear a compressed image; upload to it")
	}
	v.at("value").texel(c.Value, cmp.Or(c.View.Format, m.Format))
}

// uploadBytes returns the size of the content that a valid upload takes.
func (s *Scene) uploadBytes(u *Upload) int {
	if m := s.Images[u.Resource]; m != nil {
		return 4 * m.area(u.View, u.Region).texels() * m.Format.TexelWords()
	}
	_, size := u.View.Range(s.Buffers[u.Resource])
	return size
}

func (v *validator) upload(u *Upload, withContent bool) {
	m := v.target(Part{u.Resource, u.View}, u.Region)
	if m != nil && m.Samples > 1 {
		v.fail("OpenGL cannot upload to a multisample image")
	}
	if withContent {
		v.at("data").holdsBytes(u.Data, v.uploadBytes(u))
	}
}

func (v *validator) holdsBytes(data Words, size int) {
	if words := (size + 3) / 4; len(data) != words {
		v.fail("the step takes %d words, and there are %d", words, len(data))
	}
}

func (v *validator) write(w *Write, withContent bool) {
	if v.at("buffer").bufferNamed(w.Buffer).Mapping == "" {
		v.at("buffer").fail("`%s` has no `mapping`, so the host cannot write to it; map it, or use `upload`", w.Buffer)
	}
	v.at("size").between(w.Size, 1, maxResourceBytes)
	v.byteRange(w.Buffer, w.Offset, w.Size)
	if withContent {
		v.at("data").holdsBytes(w.Data, w.Size)
	}
}

func (v *validator) flush(p Part) {
	if v.bufferNamed(p.Resource).Mapping != FlushedMapping {
		v.fail("only a buffer with `mapping: flushed` can be flushed, and `%s` is none", p.Resource)
	}
	v.plainView(p)
}

func (v *validator) generateMipmaps(p Part) {
	m := v.imageNamed(p.Resource)
	v.plainView(p)
	switch format := cmp.Or(p.View.Format, m.Format); {
	case m.Samples > 1 || m.Shape == Rectangle:
		v.fail("`%s` cannot have mip levels", p.Resource)
	case format.IsInteger() || format.HasStencil():
		v.fail("the format %s cannot be filtered, so OpenGL makes no mipmaps of it", format)
	case m.Shape == Volume && p.View.Of(m).Layers != m.layersAt(p.View.Level):
		v.fail("the mipmaps of a volume are made from all its slices")
	}
}

func (v *validator) clearFramebuffer(c *ClearFramebuffer) {
	color, depth := c.Framebuffer()
	v.framebuffer(c.Color, c.ColorViews, depth)
	if c.Depth == "" && !slices.ContainsFunc(c.Color, func(name string) bool { return name != "" }) {
		v.fail("a clear needs `color` or `depth`")
	}
	if len(c.ColorValues) != len(color) {
		v.at("color_values").fail("there are %d values for %d colour attachments", len(c.ColorValues), len(color))
	}
	for i, value := range c.ColorValues {
		at := v.at("color_values").item(i)
		if value != nil && len(value) != 4 {
			at.fail("a colour has 4 channels, not %d", len(value))
		}
		if m := v.Images[color[i].Resource]; m != nil && cmp.Or(color[i].View.Format, m.Format).IsInteger() {
			at.fits(value, func(int) Number { return Uint })
		}
	}
	var format Format
	if c.Depth != "" {
		format = v.Images[c.Depth].Format
	}
	if c.DepthValue != nil {
		v.at("depth_value").hasAspect(format, DepthAspect)
		v.at("depth_value").within(*c.DepthValue, 0, 1)
	}
	if c.StencilValue != nil {
		v.at("stencil_value").hasAspect(format, StencilAspect)
	}
	v.at("state").state(&c.State)
}

func (v *validator) hasAspect(format Format, aspect Aspect) {
	if aspect == DepthAspect && !format.HasDepth() || aspect == StencilAspect && !format.HasStencil() {
		v.fail("there is no attachment with %s", aspect)
	}
}

func (v *validator) call(c *Call, stage Stage) {
	at := v.at("program")
	p := declared(at, "program", c.Program, v.Programs)
	switch {
	case !p.Has(stage):
		at.fail("`%s` has no %s shader", c.Program, stage)
	case p.ExpectLinkError:
		at.fail("`%s` is expected not to link, so no step can use it", c.Program)
	case p.Has(Geometry) || p.Has(TessControl) || p.Has(TessEvaluation):
		at.unsupported("`%s` has a geometry or tessellation shader, and glcheck does not run those", c.Program)
	}
	for key, resource := range sorted(c.Bind) {
		v.at("bind").at(key).binding(key, Part{resource, c.Views[key]})
	}
	for key := range sorted(c.Views) {
		if c.Bind[key] == "" {
			v.at("bind").fail("there is a view for `%s`, and nothing is bound to that", key)
		}
	}
	for name, value := range sorted(c.Uniforms) {
		if len(value) == 0 {
			v.at("uniforms").at(name).fail("expected at least one number")
		}
	}
}

func (v *validator) dispatch(d *Dispatch) {
	v.call(&d.Call, Compute)
	for axis, groups := range d.Groups {
		v.at("groups").item(axis).between(groups, 0, math.MaxInt32)
	}
	if d.Indirect == "" && d.IndirectOffset == 0 {
		return
	}
	at := v.at("indirect")
	b := at.at("buffer").bufferNamed(d.Indirect)
	if d.IndirectOffset < 0 || d.IndirectOffset%4 != 0 || d.IndirectOffset > b.Size()-12 {
		at.fail("`%s` must hold three words at an offset that is a multiple of 4", d.Indirect)
	}
}

package device

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// needs checks a scene's resources and steps against a driver's limits. The compiler
// checks its programs.
type needs struct {
	scene   *scene.Scene
	driver  *scene.Driver
	refusal *scene.Refusal // for the first need that is not met

	kinds map[string]map[string]scene.UnitKind // of each block, sampler and image, by program
}

// checkNeeds fails with a refusal if the driver lacks a feature or a limit that a scene needs.
func checkNeeds(s *scene.Scene, driver *scene.Driver) error {
	n := &needs{scene: s, driver: driver, refusal: driver.Lacks(s), kinds: map[string]map[string]scene.UnitKind{}}
	for _, name := range s.ImageNames() {
		n.image(s.Images[name])
	}
	for i := range s.Steps {
		n.step(&s.Steps[i])
	}
	if n.refusal != nil {
		return n.refusal
	}
	return nil
}

func (n *needs) step(step *scene.Step) {
	switch {
	case step.Dispatch != nil:
		n.call(&step.Dispatch.Call)
		for axis, groups := range step.Dispatch.Groups {
			n.limit(scene.MaxWorkGroupCount.Along(axis), groups)
		}
	case step.Draw != nil:
		n.call(&step.Draw.Call)
		n.draw(step.Draw)
	case step.Resolve != nil:
		m := n.scene.Images[step.Resolve.From]
		n.framebuffer(m.Width, m.Height)
	case step.ClearFramebuffer != nil:
		n.drawBuffers(len(step.ClearFramebuffer.Color))
	}
}

// limit refuses an amount above a limit. It skips a limit that the driver has not reported, as in an older recording.
func (n *needs) limit(limit scene.Limit, amount int) {
	if most, known := n.driver.Limits[limit]; known && amount > most && n.refusal == nil {
		n.refusal = &scene.Refusal{
			Reason: fmt.Sprintf("the scene needs %d for %s, and the driver has %d", amount, limit, most),
			Mend:   "make the scene smaller, or use another driver",
		}
	}
}

// realLimit is limit for a real number, such as a line width. A driver would clamp it without an error.
func (n *needs) realLimit(limit scene.Limit, amount float64) {
	n.limit(limit, int(math.Ceil(min(math.Abs(amount), math.MaxInt32))))
}

// image checks an image's size and sampler. Sample counts depend on the format, so a probe finds those.
func (n *needs) image(m *scene.Image) {
	n.shape(m.Shape, m)
	n.sampler(&m.Sampler)
}

func (n *needs) shape(shape scene.Shape, m *scene.Image) {
	side := max(m.Width, m.Height)
	switch shape {
	case scene.Volume:
		n.limit(scene.Max3DTextureSize, max(side, m.Layers))
		return
	case scene.Cube, scene.CubeArray:
		n.limit(scene.MaxCubeMapSize, side)
	case scene.Rectangle:
		n.limit(scene.MaxRectangleSize, side)
	default:
		n.limit(scene.MaxTextureSize, side)
	}
	n.limit(scene.MaxArrayTextureLayers, m.Layers)
}

func (n *needs) sampler(s *scene.Sampler) {
	n.realLimit(scene.MaxLODBias, s.Bias)
	n.realLimit(scene.MaxAnisotropy, s.Anisotropy)
}

func (n *needs) call(call *scene.Call) {
	for _, key := range slices.Sorted(maps.Keys(call.Bind)) {
		view, m := call.Views[key], n.scene.Images[call.Bind[key]]
		if m == nil {
			n.bufferRange(call, key)
			continue
		}
		n.sampler(cmp.Or(view.Sampler, &m.Sampler))
		if view.Shape == scene.Cube || view.Shape == scene.CubeArray {
			n.shape(view.Shape, m)
		}
		if m.Samples > 1 && n.kindOf(call, key) == scene.ImageUnit {
			n.limit(scene.MaxImageSamples, m.Samples)
		}
	}
}

func (n *needs) bufferRange(call *scene.Call, key string) {
	view := call.Views[key]
	offset, size := view.Range(n.scene.Buffers[call.Bind[key]])
	alignment := scene.TextureOffsetAlignment
	switch {
	case view.Format != "":
		n.limit(scene.MaxTextureBufferSize, size/view.Format.TexelBytes())
	case offset == 0 && size <= n.driver.Limits[scene.MaxStorageBlockSize]: // the usual case, which need not link the program
		return
	case n.kindOf(call, key) == scene.StorageUnit:
		alignment = scene.StorageOffsetAlignment
		n.limit(scene.MaxStorageBlockSize, size)
	case n.kindOf(call, key) == scene.UniformUnit:
		alignment = scene.UniformOffsetAlignment
	default:
		return
	}
	if multiple := n.driver.Limits[alignment]; multiple > 0 && offset%multiple != 0 && n.refusal == nil {
		n.refusal = &scene.Refusal{
			Reason: fmt.Sprintf("the scene binds `%s` at byte %d, and the driver's %s is %d", call.Bind[key], offset, alignment, multiple),
			Mend:   "bind it at a multiple of 256, which every driver takes",
		}
	}
}

// kindOf returns the family of binding points that a key of [scene.Call.Bind] belongs to.
func (n *needs) kindOf(call *scene.Call, key string) scene.UnitKind {
	if unit, isUnit := scene.ParseUnit(key); isUnit {
		return unit.Kind
	}
	if n.kinds[call.Program] == nil {
		n.kinds[call.Program] = declaredKinds(n.scene.Programs[call.Program], n.driver)
	}
	return n.kinds[call.Program][key]
}

func declaredKinds(p *scene.Program, driver *scene.Driver) map[string]scene.UnitKind {
	kinds := map[string]scene.UnitKind{}
	declarations, err := reference.DeclarationsFor(p, driver)
	if err != nil { // the steps of a program that does not link are left out
		return kinds
	}
	for _, block := range declarations.Blocks {
		kinds[block.Name] = block.Kind
	}
	for _, texture := range declarations.Textures {
		for _, name := range texture.ElementNames() {
			kinds[name] = texture.Kind
		}
	}
	return kinds
}

func (n *needs) draw(d *scene.Draw) {
	n.drawBuffers(len(d.Color))
	n.framebuffer(d.Width, d.Height)
	if d.Samples > 1 {
		n.limit(scene.MaxFramebufferSamples, d.Samples)
	}
	// A driver shrinks a larger viewport, and moves a distant one, without an error.
	viewport := cmp.Or(d.State.Viewport, &scene.Rect{Width: d.Width, Height: d.Height})
	n.limit(scene.MaxViewportDims.Along(0), viewport.Width)
	n.limit(scene.MaxViewportDims.Along(1), viewport.Height)
	n.limit(scene.MaxViewportBound, max(viewport.X, viewport.Y, -viewport.X-1, -viewport.Y-1))
	for _, name := range slices.Sorted(maps.Keys(d.Attributes)) {
		n.limit(scene.MaxVertexAttribStride, d.Attributes[name].Stride)
	}
	n.limit(scene.MaxClipDistances, bits.Len8(d.State.ClipDistances))
	for i := range d.Color {
		if blend := d.State.Output(i).Blend; blend != nil && usesSecondSource(blend) {
			n.limit(scene.MaxDualSourceDrawBuffers, len(d.Color))
		}
	}
	n.primitiveSize(d)
}

func usesSecondSource(b *scene.Blend) bool {
	return strings.Contains(string(b.Color.Source+b.Color.Destination+b.Alpha.Source+b.Alpha.Destination), "src1")
}

func (n *needs) primitiveSize(d *scene.Draw) {
	switch d.Topology {
	case scene.Points:
		if !d.State.ProgramPointSize {
			n.realLimit(scene.MaxPointSize, d.State.PointSize)
		}
	case scene.Lines, scene.LineStrip, scene.LineLoop:
		if n.scene.SampleCount(d) > 1 && !d.State.NoMultisample {
			n.realLimit(scene.MaxSmoothLineWidth, d.State.LineWidth)
		} else {
			n.realLimit(scene.MaxLineWidth, d.State.LineWidth)
		}
	default:
	}
}

func (n *needs) drawBuffers(count int) {
	n.limit(scene.MaxDrawBuffers, count)
	n.limit(scene.MaxColorAttachments, count)
}

func (n *needs) framebuffer(width, height int) {
	n.limit(scene.MaxFramebufferWidth, width)
	n.limit(scene.MaxFramebufferHeight, height)
}

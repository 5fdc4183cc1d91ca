package tracker

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// attachTo gives a draw its framebuffer. Depth and stencil are attached only while a test uses them.
func (t *Tracker) attachTo(d *scene.Draw, f target) {
	var colorViews []scene.View
	used := t.drawSurfaces(f)
	for _, s := range used {
		d.Color, colorViews = append(d.Color, s.Resource), append(colorViews, s.View)
	}
	d.ColorViews = views(colorViews...)
	parts := t.depthAndStencil(f, t.enabled[gl.DEPTH_TEST], t.enabled[gl.STENCIL_TEST])
	if len(parts) > 1 {
		t.gap("it tests depth and stencil in two separate images")
	}
	for _, part := range parts {
		d.Depth, d.DepthView, used = part.Resource, part.View, append(used, part.surface)
		if part.depth {
			d.State.DepthTest, d.State.NoDepthWrite = t.depthFunction, t.noDepthWrite
		}
		if part.stencil {
			d.State.Stencil = t.stencilState()
		}
	}
	t.setSize(d, f, used)
	t.setOutputs(&d.State, d.Color)
}

// setSize gives a draw the size of the attachments that it uses. An unused attachment may make the framebuffer
// smaller still, which the scissor then stands for.
func (t *Tracker) setSize(d *scene.Draw, f target, used []surface) {
	d.Width, d.Height = maxSide, maxSide
	for _, s := range used {
		if s.image != nil {
			d.Width, d.Height = min(d.Width, s.width), min(d.Height, s.height)
		}
	}
	if used == nil {
		d.Width, d.Height = f.width, f.height
	}
	if used == nil && f.samples > 0 {
		d.Samples = t.samplesFor(f.samples)
	}
	if t.viewport != (scene.Rect{Width: d.Width, Height: d.Height}) {
		d.State.Viewport = new(t.viewport)
	}
	d.State.Scissor = t.scissorWithin(f, d.Width, d.Height)
}

// when returns a copy of a value if a capability is on, and otherwise nil.
func when[T any](t *Tracker, capability gl.Enum, value T) *T {
	if !t.enabled[capability] {
		return nil
	}
	return &value
}

// rasterState returns the state of a draw that does not depend on its attachments.
func (t *Tracker) rasterState() scene.State {
	s, on := t.ungated, t.enabled
	if t.depthRange != (scene.DepthRange{Far: 1}) {
		s.DepthRange = new(t.depthRange)
	}
	if on[gl.CULL_FACE] {
		s.Cull = t.cullFace
	}
	if on[gl.SAMPLE_MASK] {
		s.SampleMask, s.ClearedSamples = true, t.clearedSamples
	}
	if on[gl.SAMPLE_SHADING] {
		s.SampleShading = t.minSampleShading
	}
	for i := range gl.Enum(clipDistances) {
		if on[gl.CLIP_DISTANCE0+i] {
			s.ClipDistances |= 1 << i
		}
	}
	s.SampleCoverage, s.PolygonOffset = when(t, gl.SAMPLE_COVERAGE, t.sampleCoverage), when(t, gl.POLYGON_OFFSET_FILL, t.polygonOffset)
	s.NoMultisample, s.AlphaToCoverage, s.AlphaToOne = !on[gl.MULTISAMPLE], on[gl.SAMPLE_ALPHA_TO_COVERAGE], on[gl.SAMPLE_ALPHA_TO_ONE]
	s.SRGB, s.RasterizerDiscard, s.DepthClamp, s.ProgramPointSize = on[gl.FRAMEBUFFER_SRGB], on[gl.RASTERIZER_DISCARD], on[gl.DEPTH_CLAMP], on[gl.PROGRAM_POINT_SIZE]
	return s
}

// setOutputs gives a draw the blending and the masks of its draw buffers.
func (t *Tracker) setOutputs(s *scene.State, color []string) {
	var outputs [scene.MaxDrawBufferCount]scene.Output
	var used []output
	for i, name := range color {
		o := t.outputs[i]
		if name == "" {
			continue
		}
		used, outputs[i].MaskedChannels = append(used, o), o.masked
		if o.blends && o.color.Equation == advancedEquation {
			t.gap("it blends with an advanced equation")
		}
		if o.blends {
			outputs[i].Blend = &scene.Blend{Color: o.color, Alpha: o.alpha, Constant: t.blendColor}
		}
		s.Blend, s.MaskedChannels = outputs[i].Blend, o.masked
	}
	if len(slices.Compact(used)) > 1 {
		s.Outputs, s.Blend, s.MaskedChannels = &outputs, nil, [4]bool{}
	}
}

// requireSupportedState makes a gap of a draw that depends on state which scenes lack.
func (t *Tracker) requireSupportedState(topology scene.Topology, f target) {
	on := t.enabled
	isPoints := topology == scene.Points
	isLines := topology == scene.Lines || topology == scene.LineStrip || topology == scene.LineLoop
	isPolygons := !isPoints && !isLines
	smooths := f.samples == 0 || !on[gl.MULTISAMPLE]
	for _, state := range []struct {
		isOn bool
		what string
	}{
		{!t.isViewportExact, "a viewport that is not in whole pixels"},
		{on[gl.COLOR_LOGIC_OP] && t.logicOp != gl.COPY, "a logical operation"},
		{on[gl.ALPHA_TEST] && t.alphaFunction != gl.ALWAYS, "the alpha test"},
		{on[gl.VERTEX_PROGRAM_TWO_SIDE], "two-sided colour"},
		{isPolygons && t.polygonMode != [2]gl.Enum{gl.FILL, gl.FILL}, "a polygon mode other than GL_FILL"},
		{isPolygons && on[gl.POLYGON_STIPPLE] || isLines && on[gl.LINE_STIPPLE], "stippling"},
		{smooths && (isPolygons && on[gl.POLYGON_SMOOTH] || isLines && on[gl.LINE_SMOOTH] || isPoints && on[gl.POINT_SMOOTH] && !on[gl.POINT_SPRITE]), "antialiasing"},
	} {
		if state.isOn && !on[gl.RASTERIZER_DISCARD] {
			t.gap("it draws with %s", state.what)
		}
	}
}

package gpu

import (
	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

func enable(capability uint32, on bool) bool {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
	return on
}

// setState sets every piece of state that any scene can change.
func (d *Device) setState(s *scene.State, width, height int) {
	viewport := scene.Rect{Width: width, Height: height}
	if s.Viewport != nil {
		viewport = *s.Viewport
	}
	gl.Viewport(int32(viewport.X), int32(viewport.Y), int32(viewport.Width), int32(viewport.Height))
	if enable(gl.SCISSOR_TEST, s.Scissor != nil) {
		gl.Scissor(int32(s.Scissor.X), int32(s.Scissor.Y), int32(s.Scissor.Width), int32(s.Scissor.Height))
	}
	if enable(gl.CULL_FACE, s.Cull != "") {
		gl.CullFace(faces[s.Cull])
	}
	if s.Clockwise {
		gl.FrontFace(gl.CW)
	} else {
		gl.FrontFace(gl.CCW)
	}
	d.setMultisampleState(s)
	setDepthStencilState(s)
	if b := s.Blend; enable(gl.BLEND, b != nil) {
		gl.BlendEquationSeparate(equations[b.Color.Equation], equations[b.Alpha.Equation])
		gl.BlendFuncSeparate(factors[b.Color.Source], factors[b.Color.Destination], factors[b.Alpha.Source], factors[b.Alpha.Destination])
		gl.BlendColor(float32(b.Constant[0]), float32(b.Constant[1]), float32(b.Constant[2]), float32(b.Constant[3]))
	}
	gl.ColorMask(!s.MaskedChannels[0], !s.MaskedChannels[1], !s.MaskedChannels[2], !s.MaskedChannels[3])
}

func (d *Device) setMultisampleState(s *scene.State) {
	enable(gl.MULTISAMPLE, !s.NoMultisample)
	enable(gl.SAMPLE_ALPHA_TO_COVERAGE, s.AlphaToCoverage)
	enable(gl.SAMPLE_ALPHA_TO_ONE, s.AlphaToOne)
	enable(gl.SAMPLE_MASK, s.SampleMask)
	for word := range min(d.driver.Limits[scene.MaxSampleMaskWords], 2) {
		gl.SampleMaski(uint32(word), uint32(^s.ClearedSamples>>(32*word)))
	}
	if c := s.SampleCoverage; enable(gl.SAMPLE_COVERAGE, c != nil) {
		gl.SampleCoverage(float32(c.Value), c.Invert)
	}
	enable(gl.SAMPLE_SHADING, s.SampleShading > 0)
	gl.MinSampleShading(float32(s.SampleShading))
}

func setDepthStencilState(s *scene.State) {
	if enable(gl.DEPTH_TEST, s.DepthTest != "") {
		gl.DepthFunc(comparisons[s.DepthTest])
	}
	gl.DepthMask(!s.NoDepthWrite)
	if !enable(gl.STENCIL_TEST, s.Stencil != nil) {
		gl.StencilMask(0xFF)
		return
	}
	for side, face := range map[uint32]scene.StencilFace{gl.FRONT: s.Stencil.Front, gl.BACK: s.Stencil.Back} {
		gl.StencilFuncSeparate(side, comparisons[face.Test], int32(face.Ref), uint32(face.Mask))
		gl.StencilOpSeparate(side, stencilOps[face.Fail], stencilOps[face.DepthFail], stencilOps[face.Pass])
		gl.StencilMaskSeparate(side, uint32(face.WriteMask))
	}
}

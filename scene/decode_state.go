package scene

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

func decodeState(n *node) State {
	f := n.fields("viewport", "scissor", "cull", "front_face", "multisample", "sample_mask", "sample_coverage",
		"sample_shading", "alpha_to_coverage", "alpha_to_one", "stencil", "depth_test", "depth_write", "blend", "color_mask",
		"outputs", "srgb", "rasterizer_discard", "provoking_vertex", "clip_distances", "clip_origin", "clip_depth", "depth_range", "depth_clamp",
		"polygon_offset", "point_size", "program_point_size", "point_coord_origin", "line_width")
	s := State{
		Viewport:        rect(f.optional("viewport"), -maxImageSide),
		Scissor:         rect(f.optional("scissor"), -maxImageSide),
		Clockwise:       enum(f.optional("front_face"), "ccw", "cw") == "cw",
		NoMultisample:   !f.optional("multisample").boolean(true),
		AlphaToCoverage: f.optional("alpha_to_coverage").boolean(false),
		AlphaToOne:      f.optional("alpha_to_one").boolean(false),
		NoDepthWrite:    !f.optional("depth_write").boolean(true),
	}
	if cull := f.optional("cull"); switchedOn(cull) {
		s.Cull = enum(cull, Back, Front, FrontAndBack)
	}
	if mask := f.optional("sample_mask"); switchedOn(mask) {
		s.SampleMask, s.ClearedSamples = true, ^sampleMask(mask)
	}
	if coverage := f.optional("sample_coverage"); switchedOn(coverage) {
		s.SampleCoverage = sampleCoverage(coverage)
	}
	if shading := f.optional("sample_shading"); switchedOn(shading) {
		s.SampleShading = shading.between(0, 1)
	}
	if test := f.optional("depth_test"); switchedOn(test) {
		s.DepthTest = comparison(test)
	}
	if stencil := f.optional("stencil"); switchedOn(stencil) {
		s.Stencil = decodeStencil(stencil)
	}
	if blend := f.optional("blend"); switchedOn(blend) {
		s.Blend = decodeBlend(blend)
	}
	if mask := f.optional("color_mask"); mask != nil {
		for channel, written := range mask.integers(4, 4, 0, 1) {
			s.MaskedChannels[channel] = written == 0
		}
	}
	if outputs := f.optional("outputs"); outputs != nil {
		f.forbid("does not go with `outputs`", "blend", "color_mask")
		s.Outputs = new([MaxDrawBufferCount]Output)
		for i, n := range outputs.list()[:min(len(outputs.list()), MaxDrawBufferCount)] {
			one := decodeState(n.fields("blend", "color_mask").node)
			s.Outputs[i] = one.Output(0)
		}
	}
	s.SRGB, s.RasterizerDiscard = f.optional("srgb").boolean(false), f.optional("rasterizer_discard").boolean(false)
	s.DepthClamp, s.ProgramPointSize = f.optional("depth_clamp").boolean(false), f.optional("program_point_size").boolean(false)
	s.FirstProvokes = enum(f.optional("provoking_vertex"), "last", "first") == "first"
	s.UpperLeftOrigin = enum(f.optional("clip_origin"), "lower_left", "upper_left") == "upper_left"
	s.ZeroToOneDepth = enum(f.optional("clip_depth"), "negative_one_to_one", "zero_to_one") == "zero_to_one"
	s.PointCoordLowerLeft = enum(f.optional("point_coord_origin"), "upper_left", "lower_left") == "lower_left"
	if n := f.optional("clip_distances"); switchedOn(n) {
		for _, index := range n.integers(0, 8, 0, 7) {
			s.ClipDistances |= 1 << index
		}
	}
	if n := f.optional("depth_range"); switchedOn(n) {
		v := append(floats(n), 1)
		s.DepthRange = &DepthRange{v[0], v[1]}
	}
	if n := f.optional("polygon_offset"); switchedOn(n) {
		v := append(floats(n), 0, 0)
		s.PolygonOffset = &PolygonOffset{v[0], v[1], v[2]}
	}
	if n := f.optional("point_size"); n != nil {
		s.PointSize = n.number()
	}
	if n := f.optional("line_width"); n != nil {
		s.LineWidth = n.number()
	}
	return s
}

// switchedOn lets a matrix turn a piece of state off by one of its values.
func switchedOn(n *node) bool {
	return n != nil && !slices.Contains([]string{"false", "off", "none"}, strings.ToLower(n.text))
}

func rect(n *node, lowest int) *Rect {
	if !switchedOn(n) {
		return nil
	}
	r := n.integers(4, 4, lowest, maxImageSide)
	if r[2] < 0 || r[3] < 0 {
		n.fail("a rectangle is [x, y, width, height], and no size is negative")
	}
	return &Rect{r[0], r[1], r[2], r[3]}
}

// sampleMask reads one number of up to 64 bits, or a list of 32-bit words.
func sampleMask(n *node) (mask uint64) {
	if n.kind == listNode {
		for i, word := range n.integers(1, 2, math.MinInt32, math.MaxUint32) {
			mask |= uint64(uint32(word)) << (32 * i)
		}
		return mask
	}
	if mask, err := strconv.ParseUint(n.text, 0, 64); err == nil {
		return mask
	}
	return uint64(n.integer(math.MinInt32, math.MaxUint32))
}

func sampleCoverage(n *node) *SampleCoverage {
	if n.kind != mapNode {
		return &SampleCoverage{Value: n.between(0, 1)}
	}
	f := n.fields("value", "invert")
	return &SampleCoverage{f.required("value").between(0, 1), f.optional("invert").boolean(false)}
}

func comparison(n *node) Comparison {
	return enum(n, Always, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual)
}

func decodeStencil(n *node) *Stencil {
	keys := []string{"test", "func", "ref", "mask", "write_mask", "fail", "depth_fail", "pass"}
	face := func(f fields) StencilFace {
		op := func(key string) StencilOp {
			return enum(f.optional(key), Keep, SetZero, Replace, Increment, IncrementWrap, Decrement, DecrementWrap, Invert)
		}
		return StencilFace{
			Test:      comparison(f.optional(f.atMostOne("test", "func"))),
			Ref:       uint8(f.optional("ref").integerOr(0, 0, 255)),
			Mask:      uint8(f.optional("mask").integerOr(255, 0, 255)),
			WriteMask: uint8(f.optional("write_mask").integerOr(255, 0, 255)),
			Fail:      op("fail"), DepthFail: op("depth_fail"), Pass: op("pass"),
		}
	}
	f := n.fields(append(keys, "back")...)
	stencil := &Stencil{Front: face(f), Back: face(f)}
	if back := f.optional("back"); back != nil {
		stencil.Back = face(back.fields(keys...))
	}
	return stencil
}

func decodeBlend(n *node) *Blend {
	factor := func(n *node, otherwise Factor) Factor {
		return enum(n, otherwise, Zero, One, SrcColor, OneMinusSrcColor, DstColor, OneMinusDstColor, SrcAlpha, OneMinusSrcAlpha,
			DstAlpha, OneMinusDstAlpha, ConstantColor, OneMinusConstantColor, ConstantAlpha, OneMinusConstantAlpha, SrcAlphaSaturate,
			Src1Color, OneMinusSrc1Color, Src1Alpha, OneMinusSrc1Alpha)
	}
	if n.kind == listNode && len(n.items) == 2 {
		function := BlendFunction{Add, factor(n.items[0], One), factor(n.items[1], Zero)}
		return &Blend{Color: function, Alpha: function}
	}
	f := n.fields("src", "dst", "equation", "src_alpha", "dst_alpha", "equation_alpha", "constant")
	function := func(suffix string, otherwise BlendFunction) BlendFunction {
		return BlendFunction{
			Equation:    enum(f.optional("equation"+suffix), otherwise.Equation, Add, Subtract, ReverseSubtract, Min, Max),
			Source:      factor(f.optional("src"+suffix), otherwise.Source),
			Destination: factor(f.optional("dst"+suffix), otherwise.Destination),
		}
	}
	blend := &Blend{Color: function("", BlendFunction{Add, One, Zero})}
	blend.Alpha = function("_alpha", blend.Color)
	if constant := f.optional("constant"); constant != nil {
		copy(blend.Constant[:], channelValues(constant, RGBA32F))
	}
	return blend
}

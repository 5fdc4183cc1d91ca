package scene

import (
	"math"
	"slices"
	"strconv"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// stateKey is the fixed-function state of a step. A new piece of state needs one line here.
func stateKey(s *State) codec.Key {
	state := codec.Object(
		key("viewport", optionalRectangle(&s.Viewport), "[x, y, width, height], from the bottom left."),
		key("scissor", optionalRectangle(&s.Scissor), "[x, y, width, height], from the bottom left."),
		key("cull", codec.Enum(&s.Cull, faces...).OrOff(), "The faces that are not drawn."),
		key("front_face", codec.Either(&s.Clockwise, "ccw", "cw"), "The winding of triangles that face front."),
		key("multisample", codec.Not(&s.NoMultisample), "GL_MULTISAMPLE."),
		key("sample_mask", sampleMask(s).OrOff(), "One number, or a list of 32-bit words."),
		key("sample_coverage", codec.Pointer(&s.SampleCoverage, sampleCoverage).OrOff(), "A fraction, or {value, invert}."),
		key("sample_shading", codec.Float(&s.SampleShading).OrOff(), "The least fraction of samples that are shaded."),
		key("alpha_to_coverage", codec.Bool(&s.AlphaToCoverage), "GL_SAMPLE_ALPHA_TO_COVERAGE."),
		key("alpha_to_one", codec.Bool(&s.AlphaToOne), "GL_SAMPLE_ALPHA_TO_ONE."),
		key("stencil", codec.Pointer(&s.Stencil, stencil).OrOff(), "For both faces, unless back is given."),
		key("depth_test", comparison(&s.DepthTest).OrOff(), "Without a test, depth is not written."),
		key("depth_write", codec.Not(&s.NoDepthWrite), "glDepthMask."),
		blendKey(&s.Blend),
		colorMaskKey(&s.MaskedChannels),
		key("outputs", codec.Pointer(&s.Outputs, outputs).OrOff(), "A blend and a color_mask for each draw buffer."),
		key("srgb", codec.Bool(&s.SRGB), "GL_FRAMEBUFFER_SRGB."),
		key("rasterizer_discard", codec.Bool(&s.RasterizerDiscard), "GL_RASTERIZER_DISCARD."),
		key("provoking_vertex", codec.Either(&s.FirstProvokes, "last", "first"), "Where flat inputs come from."),
		key("clip_distances", bitIndices(&s.ClipDistances).OrOff(), "The indices of those that are enabled."),
		key("clip_origin", codec.Either(&s.UpperLeftOrigin, "lower_left", "upper_left"), "As in glClipControl."),
		key("clip_depth", codec.Either(&s.ZeroToOneDepth, "negative_one_to_one", "zero_to_one"), "As in glClipControl."),
		key("depth_range", codec.Pointer(&s.DepthRange, depthRange).OrOff(), "[near, far]."),
		key("depth_clamp", codec.Bool(&s.DepthClamp), "GL_DEPTH_CLAMP."),
		key("polygon_offset", codec.Pointer(&s.PolygonOffset, polygonOffset).OrOff(), "[factor, units], or [factor, units, clamp]."),
		key("point_size", codec.Float(&s.PointSize), "In pixels."),
		key("program_point_size", codec.Bool(&s.ProgramPointSize), "gl_PointSize takes the place of point_size."),
		key("point_coord_origin", codec.Either(&s.PointCoordLowerLeft, "upper_left", "lower_left"), "Where gl_PointCoord is zero."),
		key("line_width", codec.Float(&s.LineWidth), "In pixels."),
	)
	return key("state", state.Named("state"), "Fixed-function state. The defaults are OpenGL's, but dither is off.")
}

func comparison(c *Comparison) codec.Value { return codec.Enum(c, comparisons...).Named("comparison") }

func depthRange(r *DepthRange) codec.Value {
	return codec.Tuple(2, codec.Float(&r.Near), codec.Float(&r.Far))
}

func polygonOffset(o *PolygonOffset) codec.Value {
	return codec.Tuple(2, codec.Float(&o.Factor), codec.Float(&o.Units), codec.Float(&o.Clamp))
}

func sampleCoverage(c *SampleCoverage) codec.Value {
	keys := []codec.Key{key("value", codec.Float(&c.Value).Required(), ""), key("invert", codec.Bool(&c.Invert), "")}
	return codec.Table{Keys: keys, Short: true}.Value()
}

// sampleMask is one number of up to 64 bits, or a list of 32-bit words.
func sampleMask(s *State) codec.Value {
	var low, high uint32
	word := func(p *uint32) codec.Value { return codec.Between(p, math.MinInt32, math.MaxUint32) }
	words := codec.Tuple(1, word(&low), word(&high))
	read := func(n *tree.Node) {
		mask, err := strconv.ParseUint(n.Text, 0, 64)
		if n.IsList() {
			words.Read(n)
			mask = uint64(high)<<32 | uint64(low)
		} else if err != nil {
			mask = uint64(n.Integer(math.MinInt32, math.MaxUint32))
		}
		s.SampleMask, s.ClearedSamples = true, ^mask
	}
	write := func() emit.Text { return emit.Hexadecimal(^s.ClearedSamples) }
	return codec.Value{Read: read, Write: write, Schema: words.Schema}.OmitIf(!s.SampleMask)
}

// bitIndices is a list of the bits that are set.
func bitIndices(mask *uint8) codec.Value {
	var indices []uint8
	for i := range uint8(8) {
		if *mask>>i&1 != 0 {
			indices = append(indices, i)
		}
	}
	return codec.List(&indices, func(i *uint8) codec.Value { return codec.Between(i, 0, 7) }).Then(func(*tree.Node) {
		for _, i := range indices {
			*mask |= 1 << i
		}
	})
}

func colorMaskKey(masked *[4]bool) codec.Key {
	channel := func(i int) codec.Value {
		read := func(n *tree.Node) bool { return n.Integer(0, 1) == 0 }
		write := func(masked bool) emit.Text { return map[bool]emit.Text{true: "0", false: "1"}[masked] }
		return codec.Scalar(&masked[i], read, write, codec.IntegerSchema)
	}
	return key("color_mask", codec.Tuple(4, channel(0), channel(1), channel(2), channel(3)), "Whether red, green, blue and alpha are written.")
}

func stencil(s *Stencil) codec.Value {
	back := codec.Default(&s.Back, &s.Front, func(f *StencilFace) codec.Value { return codec.Object(stencilKeys(f)...) })
	return codec.Object(append(stencilKeys(&s.Front), key("back", back, "For back faces."))...).Then(func(n *tree.Node) {
		n.AtMostOne("test", "func")
		if back := n.Get("back"); back != nil {
			back.AtMostOne("test", "func")
		}
	})
}

func stencilKeys(f *StencilFace) []codec.Key {
	mask := func(p *uint8) codec.Value {
		return codec.Default(p, new(uint8(math.MaxUint8)), codec.Byte).WrittenBy(func() emit.Text { return emit.Hexadecimal(uint64(*p)) })
	}
	return []codec.Key{
		key("test", codec.Default(&f.Test, new(Always), comparison).OmitIf(false), ""),
		key("func", comparison(&f.Test).Alias(), "Another name for test."),
		key("ref", codec.Byte(&f.Ref), ""),
		key("mask", mask(&f.Mask), ""),
		key("write_mask", mask(&f.WriteMask), ""),
		key("fail", codec.EnumWithDefault(&f.Fail, stencilOps...).Named("stencil_op"), ""),
		key("depth_fail", codec.EnumWithDefault(&f.DepthFail, stencilOps...).Named("stencil_op"), ""),
		key("pass", codec.EnumWithDefault(&f.Pass, stencilOps...).Named("stencil_op"), ""),
	}
}

func blendKey(b **Blend) codec.Key {
	return key("blend", codec.Pointer(b, blend).OrOff().Named("blend"), "[source, destination], or a map.")
}

func blend(b *Blend) codec.Value {
	factor := func(f *Factor) codec.Value { return codec.Enum(f, factors...).Named("factor") }
	equation := func(e *Equation) codec.Value { return codec.Enum(e, equations...) }
	color, alpha := &b.Color, &b.Alpha
	pair := codec.Tuple(2, factor(&color.Source), factor(&color.Destination)).Then(func(*tree.Node) {
		color.Equation = Add
		*alpha = *color
	})
	return codec.Object(
		key("src", codec.Default(&color.Source, new(One), factor).OmitIf(false), ""),
		key("dst", codec.Default(&color.Destination, new(Zero), factor).OmitIf(false), ""),
		key("equation", codec.Default(&color.Equation, new(Add), equation), ""),
		key("src_alpha", codec.Default(&alpha.Source, &color.Source, factor), ""),
		key("dst_alpha", codec.Default(&alpha.Destination, &color.Destination, factor), ""),
		key("equation_alpha", codec.Default(&alpha.Equation, &color.Equation, equation), ""),
		key("constant", codec.Color(&b.Constant), ""),
	).Or((*tree.Node).IsList, pair)
}

func outputs(all *[MaxDrawBufferCount]Output) codec.Value {
	given := slices.Clone(all[:])
	for len(given) > 1 && given[len(given)-1] == (Output{}) {
		given = given[:len(given)-1]
	}
	output := func(o *Output) codec.Value {
		return codec.Object(blendKey(&o.Blend), colorMaskKey(&o.MaskedChannels)).Named("output")
	}
	return codec.List(&given, output).Then(func(n *tree.Node) {
		if len(given) > len(all) {
			n.Fail("there are at most %d draw buffers", len(all))
		}
		copy(all[:], given)
	})
}

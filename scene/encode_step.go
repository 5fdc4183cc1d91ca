package scene

import "math"

func (s *Scene) encodeStep(step Step) yamlText {
	var body yamlText
	switch {
	case step.Clear != nil:
		body = append(s.resource(step.Clear.Resource), entry{"value", oneOrMoreDecimals(step.Clear.Value)}).value()
	case step.Copy != nil:
		body = step.Copy.encode()
	case step.Resolve != nil:
		body = step.Resolve.encode()
	case step.Dispatch != nil:
		body = step.Dispatch.encode()
	case step.Draw != nil:
		body = step.Draw.encode()
	default:
		body = step.Barrier.encode()
	}
	return mapping{{yamlText(step.Kind()), body}}.block()
}

func oneOrMoreDecimals(values []float64) yamlText {
	if len(values) == 1 {
		return decimal(values[0])
	}
	return decimals(values)
}

func (t *Transfer) encode() yamlText {
	return mapping{{"from", quote(t.From)}, {"to", quote(t.To)}}.value()
}

func (c *Call) putInputs(m *mapping) {
	m.putIf(len(c.Bind) > 0, "bind", named(c.Bind, quote))
	m.putIf(len(c.Uniforms) > 0, "uniforms", named(c.Uniforms, oneOrMoreDecimals))
}

func (d *Dispatch) encode() yamlText {
	m := mapping{{"program", quote(d.Program)}}
	switch {
	case d.Indirect == "":
		m.put("groups", wholes(d.Groups[:]...))
	case d.IndirectOffset == 0:
		m.put("indirect", quote(d.Indirect))
	default:
		m.put("indirect", mapping{{"buffer", quote(d.Indirect)}, {"offset", whole(d.IndirectOffset)}}.value())
	}
	d.putInputs(&m)
	return m.value()
}

func (d *Draw) encode() yamlText {
	m := mapping{{"program", quote(d.Program)}}
	m.putIf(len(d.Color) > 0, "color", sequence(d.Color, quote))
	m.putIf(d.Depth != "", "depth", quote(d.Depth))
	if len(d.Attachments()) == 0 {
		m.put("size", wholes(d.Width, d.Height))
		m.putIf(d.Samples > 1, "samples", whole(d.Samples))
	}
	m.putIf(len(d.Attributes) > 0, "attributes", named(d.Attributes, Attribute.encode))
	m.putIf(d.Indices != "", "indices", quote(d.Indices))
	m.putIf(d.Topology != Triangles && d.Topology != "", "topology", quote(d.Topology))
	if d.Indirect != nil {
		m.put("indirect", d.Indirect.encode())
	} else {
		m.put("vertices", d.Vertices.encode())
	}
	d.putInputs(&m)
	state := d.State.encode()
	m.putIf(len(state) > 0, "state", state.value())
	m.putIf(len(d.Leftover) > 0, "leftover", named(d.Leftover, quote))
	m.putIf(len(d.Unbound) > 0, "unbound", sequence(d.Unbound, quote))
	m.putIf(len(d.ExpectErrors) > 0, "expect_error", sequence(d.ExpectErrors, quote))
	return m.value()
}

func (m *mapping) putUnless(usual int, key yamlText, value int) {
	m.putIf(value != usual, key, whole(value))
}

func (a Attribute) encode() yamlText {
	m := mapping{{"buffer", quote(a.Buffer)}, {"components", whole(a.Components)}}
	m.putUnless(0, "offset", a.Offset)
	m.putUnless(a.Components*int(a.Type.Bits/8), "stride", a.Stride)
	m.putUnless(0, "divisor", a.Divisor)
	m.putIf(a.Normalized, "normalized", "true")
	return m.value()
}

func (v Vertices) encode() yamlText {
	m := mapping{{"count", whole(v.Count)}}
	m.putUnless(0, "first", v.First)
	m.putUnless(1, "instances", v.Instances)
	m.putUnless(0, "base_instance", v.BaseInstance)
	m.putUnless(0, "base_vertex", v.BaseVertex)
	return m.value()
}

func (in *Indirect) encode() yamlText {
	m := mapping{{"commands", quote(in.Commands)}}
	m.putUnless(0, "offset", in.Offset)
	m.putUnless(0, "stride", in.Stride)
	m.putIf(in.Count != "", "count", quote(in.Count))
	m.putUnless(0, "count_offset", in.CountOffset)
	m.put("max", whole(in.Max))
	return m.value()
}

func (s *State) encode() (m mapping) {
	if s.Viewport != nil {
		m.put("viewport", s.Viewport.encode())
	}
	if s.Scissor != nil {
		m.put("scissor", s.Scissor.encode())
	}
	m.putIf(s.Cull != "", "cull", quote(s.Cull))
	m.putIf(s.Clockwise, "front_face", "cw")
	m.putIf(s.NoMultisample, "multisample", "false")
	m.putIf(s.SampleMask, "sample_mask", hexadecimal(^s.ClearedSamples))
	if c := s.SampleCoverage; c != nil && c.Invert {
		m.put("sample_coverage", mapping{{"value", decimal(c.Value)}, {"invert", "true"}}.value())
	} else if c != nil {
		m.put("sample_coverage", decimal(c.Value))
	}
	m.putIf(s.SampleShading > 0, "sample_shading", decimal(s.SampleShading))
	m.putIf(s.AlphaToCoverage, "alpha_to_coverage", "true")
	m.putIf(s.AlphaToOne, "alpha_to_one", "true")
	if s.Stencil != nil {
		stencil := s.Stencil.Front.encode()
		stencil.putIf(s.Stencil.Back != s.Stencil.Front, "back", s.Stencil.Back.encode().value())
		m.put("stencil", stencil.value())
	}
	m.putIf(s.DepthTest != "", "depth_test", quote(s.DepthTest))
	m.putIf(s.NoDepthWrite, "depth_write", "false")
	if s.Blend != nil {
		m.put("blend", s.Blend.encode())
	}
	m.putIf(s.MaskedChannels != [4]bool{}, "color_mask", sequence(s.MaskedChannels[:], func(masked bool) yamlText {
		if masked {
			return "0"
		}
		return "1"
	}))
	return m
}

func (f StencilFace) encode() mapping {
	m := mapping{{"test", quote(f.Test)}}
	m.putUnless(0, "ref", int(f.Ref))
	m.putIf(f.Mask != math.MaxUint8, "mask", hexadecimal(uint64(f.Mask)))
	m.putIf(f.WriteMask != math.MaxUint8, "write_mask", hexadecimal(uint64(f.WriteMask)))
	m.putIf(f.Fail != Keep, "fail", quote(f.Fail))
	m.putIf(f.DepthFail != Keep, "depth_fail", quote(f.DepthFail))
	m.putIf(f.Pass != Keep, "pass", quote(f.Pass))
	return m
}

func (b *Blend) encode() yamlText {
	m := mapping{{"src", quote(b.Color.Source)}, {"dst", quote(b.Color.Destination)}}
	m.putIf(b.Color.Equation != Add, "equation", quote(b.Color.Equation))
	m.putIf(b.Alpha.Source != b.Color.Source, "src_alpha", quote(b.Alpha.Source))
	m.putIf(b.Alpha.Destination != b.Color.Destination, "dst_alpha", quote(b.Alpha.Destination))
	m.putIf(b.Alpha.Equation != b.Color.Equation, "equation_alpha", quote(b.Alpha.Equation))
	m.putIf(b.Constant != [4]float64{}, "constant", decimals(b.Constant[:]))
	return m.value()
}

package scene

import "math"

func (d *decoder) step(n *node) Step {
	kinds := []string{"clear", "copy", "barrier", "dispatch", "draw", "resolve"}
	f := n.fields(kinds...)
	kind := f.exactlyOne(kinds...)
	step, body := Step{Position: n.position()}, f.required(kind)
	switch StepKind(kind) {
	case ClearStep:
		step.Clear = d.clear(body)
	case CopyStep:
		step.Copy = d.copy(body)
	case ResolveStep:
		step.Resolve = d.resolve(body)
	case DispatchStep:
		step.Dispatch = d.dispatch(body)
	case DrawStep:
		step.Draw = d.draw(body)
	case BarrierStep:
		step.Barrier = barrier(body)
	}
	return step
}

func barrier(n *node) (bits Barrier) {
	for _, name := range n.oneOrMore() {
		bit, ok := ParseBarrier(name.name())
		if !ok {
			name.fail("unknown barrier bit `%s`; %s", name.text, offer(name.text, sortedKeys(barrierBits)))
		}
		bits |= bit
	}
	if bits == 0 {
		n.fail("a barrier needs at least one bit")
	}
	return bits
}

func (d *decoder) clear(n *node) *Clear {
	f := n.fields("buffer", "image", "value")
	c, value := &Clear{Value: []float64{0}}, f.optional("value")
	if f.exactlyOne("buffer", "image") == "image" {
		if c.Resource = d.imageName(f.required("image")); value != nil {
			c.Value = channelValues(value, d.scene.Images[c.Resource].Format)
		}
		return c
	}
	if c.Resource = d.bufferName(f.required("buffer")); value != nil {
		c.Value = fillValues(value, d.scene.Buffers[c.Resource])
	}
	return c
}

func (d *decoder) copy(n *node) *Transfer {
	f := n.fields("from", "to")
	t := &Transfer{From: d.resourceName(f.required("from"))}
	if from := d.scene.Images[t.From]; from == nil {
		t.To = d.bufferName(f.required("to"))
	} else {
		t.To = d.imageName(f.required("to"))
		to := d.scene.Images[t.To]
		if from.Format != to.Format || from.Level(0) != to.Level(0) || from.Shape != to.Shape {
			n.fail("a copy needs images of one format, size and sample count")
		}
	}
	if t.From == t.To {
		n.fail("`%s` is copied onto itself", t.From)
	}
	return t
}

func (d *decoder) resolve(n *node) *Transfer {
	f := n.fields("from", "to")
	t := &Transfer{From: d.imageName(f.required("from")), To: d.imageName(f.required("to"))}
	switch from, to := d.scene.Images[t.From], d.scene.Images[t.To]; {
	case from.Samples == 1 || to.Samples > 1 || to.Shape != Flat:
		n.fail("a resolve goes from a multisample image to a flat single-sample one")
	case from.Format != to.Format || from.Width != to.Width || from.Height != to.Height:
		n.fail("a resolve needs images of one format and size")
	}
	return t
}

func (d *decoder) call(f fields, stage Stage) Call {
	name := f.required("program")
	call := Call{Program: declared(name, "program", d.scene.Programs), Bind: map[string]string{}, Uniforms: map[string][]float64{}}
	switch program := d.scene.Programs[call.Program]; {
	case !program.Has(stage):
		name.fail("`%s` has no %s shader", name.text, stage)
	case program.ExpectLinkError:
		name.fail("`%s` is expected not to link, so no step can use it", name.text)
	}
	for key, resource := range f.optional("bind").entries() {
		switch unit, _ := ParseUnit(key.text); unit.Kind {
		case TextureUnit, ImageUnit:
			call.Bind[key.text] = d.imageName(resource)
		case UniformUnit, StorageUnit, CounterUnit:
			call.Bind[key.text] = d.bufferName(resource)
		default:
			call.Bind[key.text] = d.resourceName(resource)
		}
	}
	for key, value := range f.optional("uniforms").entries() {
		call.Uniforms[key.text] = values(value, func(int) Number { return Float })
	}
	return call
}

func (d *decoder) dispatch(n *node) *Dispatch {
	f := n.fields("program", "groups", "indirect", "bind", "uniforms")
	dispatch := &Dispatch{Call: d.call(f, Compute), Groups: [3]int{1, 1, 1}}
	if f.exactlyOne("groups", "indirect") == "groups" {
		copy(dispatch.Groups[:], f.required("groups").integers(1, 3, 0, math.MaxInt32))
		return dispatch
	}
	indirect := f.required("indirect")
	buffer := indirect
	if indirect.kind == mapNode {
		f := indirect.fields("buffer", "commands", "offset")
		buffer = f.required(f.exactlyOne("buffer", "commands"))
		dispatch.IndirectOffset = f.optional("offset").integerOr(0, 0, maxResourceBytes)
	}
	dispatch.Indirect = d.bufferName(buffer)
	if dispatch.IndirectOffset%4 != 0 || dispatch.IndirectOffset+12 > d.scene.Buffers[dispatch.Indirect].Size() {
		indirect.fail("`%s` must hold three words at an offset that is a multiple of 4", dispatch.Indirect)
	}
	return dispatch
}

package scene

import "math"

func (d *decoder) step(n *node) Step {
	if enumName(n.text) == "texture_barrier" {
		return Step{Position: n.position(), TextureBarrier: true}
	}
	kinds := []string{"clear", "copy", "barrier", "dispatch", "draw", "resolve", "upload", "clear_framebuffer", "blit", "generate_mipmaps", "invalidate", "texture_barrier", "write", "flush", "fence", "wait"}
	f := n.fields(kinds...)
	kind := f.exactlyOne(kinds...)
	step, body := Step{Position: n.position()}, f.required(kind)
	switch StepKind(kind) {
	case ClearStep:
		step.Clear = d.clear(body)
	case CopyStep:
		step.Copy = d.transfer(body, d.part)
	case ResolveStep:
		step.Resolve = d.transfer(body, d.imagePart)
	case DispatchStep:
		step.Dispatch = d.dispatch(body)
	case DrawStep:
		step.Draw = d.draw(body)
	case BarrierStep:
		step.Barrier = barrier(body)
	case UploadStep:
		step.Upload = d.upload(body)
	case ClearFramebufferStep:
		step.ClearFramebuffer = d.clearFramebuffer(body)
	case BlitStep:
		step.Blit = d.blit(body)
	case GenerateMipmapsStep:
		step.GenerateMipmaps = new(d.part(body))
	case InvalidateStep:
		step.Invalidate = new(d.part(body))
	case FlushStep:
		step.Flush = new(d.part(body))
	case TextureBarrierStep:
		step.TextureBarrier = true
	case WriteStep:
		step.Write = d.write(body)
	case FenceStep:
		step.Fence = body.name()
	case WaitStep:
		if step.Wait = (&Wait{}); body.name() != "all" {
			step.Wait.Fence = body.text
		}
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
	f := n.fields(append([]string{"value", "region"}, viewKeys...)...)
	p := d.partOf(f)
	c, value := &Clear{Resource: p.Resource, View: p.View, Value: []float64{0}, Region: rect(f.optional("region"), 0)}, f.optional("value")
	if m := d.scene.Images[c.Resource]; m != nil && value != nil {
		c.Value = channelValues(value, m.Format)
	} else if value != nil {
		c.Value = fillValues(value, d.scene.Buffers[c.Resource].from(c.View.Offset))
	}
	return c
}

func (d *decoder) transfer(n *node, part func(*node) Part) *Transfer {
	f := n.fields("from", "to", "region", "at")
	from, to := part(f.required("from")), part(f.required("to"))
	t := &Transfer{From: from.Resource, To: to.Resource, FromView: from.View, ToView: to.View, Region: rect(f.optional("region"), 0)}
	if at := f.optional("at"); at != nil {
		copy(t.At[:], at.integers(2, 2, 0, maxImageSide))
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
		p := d.part(resource)
		if m := d.scene.Images[p.Resource]; m != nil && p.View.Layers == 1 && p.View.Shape == "" && resource.get("layers") == nil {
			if p.View.Shape = Flat; m.Shape == Row || m.Shape == RowArray {
				p.View.Shape = Row
			}
		}
		if call.Bind[key.text] = p.Resource; p.View != (View{}) {
			if call.Views == nil {
				call.Views = map[string]View{}
			}
			call.Views[key.text] = p.View
		}
	}
	call.Condition, call.SeamlessCubes = d.condition(f.optional("condition")), f.optional("seamless_cubes").boolean(false)
	for key, value := range f.optional("uniforms").entries() {
		call.Uniforms[key.text] = values(value, func(int) Number { return Float })
	}
	return call
}

func (d *decoder) dispatch(n *node) *Dispatch {
	f := n.fields("program", "groups", "indirect", "bind", "uniforms", "condition", "seamless_cubes")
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

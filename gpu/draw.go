package gpu

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

func (r *run) prepareDraw(d *scene.Draw) (func(), error) {
	framebuffer, err := r.framebuffer(d)
	if err != nil {
		return nil, err
	}
	use, vertexArray, bindings := r.prepareCall(&d.Call), r.vertexArray(d), r.drawBindings(d)
	return func() {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
		r.setState(&d.State, d.Width, d.Height)
		use()
		gl.BindVertexArray(vertexArray)
		for target, buffer := range bindings {
			gl.BindBuffer(targets[target], buffer)
		}
		if slices.Contains(d.Unbound, scene.VertexArrayTarget) {
			gl.BindVertexArray(0)
		}
		r.submit(d)
	}, nil
}

// drawBindings covers every target, so that no buffer stays bound by accident.
func (r *run) drawBindings(d *scene.Draw) map[scene.Target]uint32 {
	names := map[scene.Target]string{scene.ElementTarget: d.Indices}
	if d.Indirect != nil {
		names[scene.IndirectTarget], names[scene.ParameterTarget] = d.Indirect.Commands, d.Indirect.Count
	}
	maps.Copy(names, d.Leftover)
	bindings := map[scene.Target]uint32{}
	for target := range targets {
		if bindings[target] = r.buffers[names[target]]; slices.Contains(d.Unbound, target) {
			bindings[target] = 0
		}
	}
	if !r.driver.CountsIndirectly() {
		delete(bindings, scene.ParameterTarget)
	}
	return bindings
}

func (r *run) submit(d *scene.Draw) {
	mode, v := topologies[d.Topology], d.Vertices
	indices := r.scene.Buffers[d.Indices]
	switch {
	case d.Indirect != nil && indices != nil:
		r.calls.drawIndirect(mode, dataType(indices.Record[0]), d.Indirect)
	case d.Indirect != nil:
		r.calls.drawIndirect(mode, 0, d.Indirect)
	case indices != nil:
		r.calls.drawElements(mode, indices.Record[0], v)
	default:
		gl.DrawArraysInstancedBaseInstance(mode, int32(v.First), int32(v.Count), int32(v.Instances), uint32(v.BaseInstance))
	}
}

func (r *run) vertexArray(d *scene.Draw) uint32 {
	var id uint32
	gl.CreateVertexArrays(1, &id)
	r.later(func() { gl.DeleteVertexArrays(1, &id) })
	p := r.programs[d.Program]
	for key, a := range d.Attributes {
		// name[i] is an element of an array or a column of a matrix.
		name, subscript, _ := strings.Cut(key, "[")
		slot, _ := strconv.Atoi(strings.TrimSuffix(subscript, "]"))
		index := gl.GetProgramResourceIndex(p.id, gl.PROGRAM_INPUT, gl.Str(name+"\x00"))
		if index == gl.INVALID_INDEX {
			continue
		}
		location := uint32(p.property(gl.PROGRAM_INPUT, index, gl.LOCATION) + slot)
		if uniformShapes[uint32(p.property(gl.PROGRAM_INPUT, index, gl.TYPE))].component == floatComponent {
			gl.VertexArrayAttribFormat(id, location, int32(a.Components), dataType(a.Type), a.Normalized, 0)
		} else {
			gl.VertexArrayAttribIFormat(id, location, int32(a.Components), dataType(a.Type), 0)
		}
		gl.VertexArrayAttribBinding(id, location, location)
		gl.VertexArrayVertexBuffer(id, location, r.buffers[a.Buffer], a.Offset, int32(a.Stride))
		gl.VertexArrayBindingDivisor(id, location, uint32(a.Divisor))
		gl.EnableVertexArrayAttrib(id, location)
	}
	return id
}

func (r *run) framebuffer(d *scene.Draw) (uint32, error) {
	key := fmt.Sprintf("%q %q %d %d %d", d.Color, d.Depth, d.Width, d.Height, d.Samples)
	if id, ok := r.framebuffers[key]; ok {
		return id, nil
	}
	var id uint32
	gl.CreateFramebuffers(1, &id)
	r.later(func() { gl.DeleteFramebuffers(1, &id) })
	r.framebuffers[key] = id

	drawBuffers := []uint32{gl.NONE}
	for i, name := range d.Color {
		drawBuffers = append(drawBuffers[:i], gl.COLOR_ATTACHMENT0+uint32(i))
		gl.NamedFramebufferTexture(id, drawBuffers[i], r.textures[name], 0)
	}
	gl.NamedFramebufferDrawBuffers(id, int32(len(drawBuffers)), &drawBuffers[0])
	gl.NamedFramebufferReadBuffer(id, drawBuffers[0])
	switch depth := r.scene.Images[d.Depth]; {
	case depth != nil && depth.Format == scene.Depth24Stencil8:
		gl.NamedFramebufferTexture(id, gl.DEPTH_STENCIL_ATTACHMENT, r.textures[d.Depth], 0)
	case depth != nil:
		gl.NamedFramebufferTexture(id, gl.DEPTH_ATTACHMENT, r.textures[d.Depth], 0)
	case len(d.Color) == 0:
		setDefaultSize(id, d.Width, d.Height, d.Samples)
	}
	if status := gl.CheckNamedFramebufferStatus(id, gl.DRAW_FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return 0, &scene.Refusal{
			Reason: fmt.Sprintf("the driver cannot render to %s (framebuffer status 0x%X)", strings.Join(d.Attachments(), " with "), status),
			Mend:   "use other formats or another sample count",
		}
	}
	return id, nil
}

func setDefaultSize(framebuffer uint32, width, height, samples int) {
	gl.NamedFramebufferParameteri(framebuffer, gl.FRAMEBUFFER_DEFAULT_WIDTH, int32(width))
	gl.NamedFramebufferParameteri(framebuffer, gl.FRAMEBUFFER_DEFAULT_HEIGHT, int32(height))
	if samples > 1 {
		gl.NamedFramebufferParameteri(framebuffer, gl.FRAMEBUFFER_DEFAULT_SAMPLES, int32(samples))
		gl.NamedFramebufferParameteri(framebuffer, gl.FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS, gl.TRUE)
	}
}

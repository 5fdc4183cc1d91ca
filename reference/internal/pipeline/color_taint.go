package pipeline

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file follows undefined values from a fragment shader, through blending, into its attachments.

// A colorTaint is where the taints of one channel of a fragment's colour come from.
type colorTaint struct {
	value    ir.Value // of the shader, or none
	constant uint32   // if the draw itself leaves the channel undefined
}

// colorTaints says which channels can bring an undefined value to an attachment (15.2.3).
func (d *draw) colorTaints(attachment int) (taints [4]colorTaint) {
	name, format := d.call.Color[attachment], d.framebuffer.Color[attachment].Format
	source := func(what, mend string) uint32 {
		return d.watcher.Source(ir.Origin{Pos: d.stepPos(), Rule: "VAL-1", What: what, Mend: mend}, hazard.Extent{Resource: name})
	}
	for channel, output := range d.fragments.outputs.color[attachment] {
		isBlendedIn := channel == 3 && d.framebuffer.ReadsSourceAlpha() && !format.IsInteger()
		switch {
		case !d.writesChannel(attachment, channel) && !isBlendedIn, channel == 3 && d.forcedAlpha(attachment) != nil:
		case output.Value == 0:
			taints[channel].constant = source(fmt.Sprintf("the fragment shader does not write every channel of `%s`", name),
				fmt.Sprintf("write an output with all its channels at location %d, mask the others, or leave the attachment out", attachment))
		case (output.Variable.Type.Innermost().Base == glsl.Float) != (glsl.BaseOf(format) == glsl.Float):
			taints[channel].constant = source(fmt.Sprintf("the output `%s` is of type %s, but `%s` has the format %s",
				output.Variable.Name, output.Variable.Type, name, format), "make the type and the format agree")
		default:
			taints[channel].value = output.Taint
		}
	}
	return taints
}

func (d *draw) writesChannel(attachment, channel int) bool {
	return channel < len(d.framebuffer.Color[attachment].Channels) && !d.framebuffer.MaskedChannels[channel]
}

// collectTaints notes the taints of the colours that a pass has computed. A channel with none gets nil.
func (s *shader) collectTaints(survivors simd.Mask) {
	m := s.machine
	s.result.taints, s.result.depthTaints = s.result.taints[:0], s.depthTaints(survivors)
	for _, channels := range s.fragments.outputs.taints {
		var taints [4]simd.Register
		for channel, source := range channels {
			if source.constant != 0 {
				taints[channel] = slices.Repeat(simd.Register{source.constant}, s.batch.Lanes)
			}
			if source.value == 0 || m.Tainted(m.Register(source.value), survivors).Empty() {
				continue
			}
			taints[channel] = make(simd.Register, s.batch.Lanes)
			for lane := range survivors.Lanes() {
				taints[channel][lane] = m.Watcher.Carry(m.Register(source.value)[lane], ir.Result, token.Pos{}, lane)
			}
		}
		s.result.taints = append(s.result.taints, taints)
	}
}

// mergeTaints follows [merge.Merger.Write] for one attachment.
func (s *shader) mergeTaints(attachment int, pixels simd.Register, result *shaded) {
	f, resource := s.framebuffer, s.resources[s.call.Color[attachment]]
	source, target := result.taints[attachment], resource.Image
	if !slices.ContainsFunc(source[:], func(taints simd.Register) bool { return taints != nil }) && resource.Taints.Held() == nil {
		return
	}
	held, w, inputs := resource.Taints.Open(), s.machine.Watcher, blendInputs(f.State, target.Format)
	for sample, lanes := range result.covered {
		for lane := range lanes.Lanes() {
			texel := held[(sample*target.Width*target.Height+int(pixels[lane]))*hazard.TexelTaints:]
			var incoming [4]uint32
			for channel, taints := range source {
				if taints != nil {
					incoming[channel] = taints[lane]
				}
			}
			for channel := range incoming { // alpha comes last, so the colours see the old one
				if s.writesChannel(attachment, channel) {
					texel[channel] = inputs[channel/3].taint(w, incoming[channel], incoming[3], texel[channel], texel[3])
				}
			}
		}
	}
}

// A blendInput says which values a blend function reads.
type blendInput struct{ source, sourceAlpha, destination, destinationAlpha bool }

// blendInputs returns the inputs of the colour channels, and those of alpha.
func blendInputs(state *scene.State, format scene.Format) (inputs [2]blendInput) {
	if state.Blend == nil || format.IsInteger() {
		return [2]blendInput{{source: true}, {source: true}}
	}
	for i, f := range [...]scene.BlendFunction{state.Blend.Color, state.Blend.Alpha} {
		uses := func(factors ...scene.Factor) bool {
			return slices.Contains(factors, f.Source) || slices.Contains(factors, f.Destination)
		}
		inputs[i] = blendInput{
			source:           f.Source != scene.Zero || uses(scene.SrcColor, scene.OneMinusSrcColor),
			sourceAlpha:      uses(scene.SrcAlpha, scene.OneMinusSrcAlpha, scene.SrcAlphaSaturate),
			destination:      f.Destination != scene.Zero || uses(scene.DstColor, scene.OneMinusDstColor),
			destinationAlpha: uses(scene.DstAlpha, scene.OneMinusDstAlpha, scene.SrcAlphaSaturate),
		}
		if f.Equation == scene.Min || f.Equation == scene.Max {
			inputs[i] = blendInput{source: true, destination: true}
		}
	}
	return inputs
}

func (b blendInput) taint(w *hazard.Watcher, source, sourceAlpha, destination, destinationAlpha uint32) (taint uint32) {
	taints := [...]uint32{source, sourceAlpha, destination, destinationAlpha}
	for i, isRead := range [...]bool{b.source, b.sourceAlpha, b.destination, b.destinationAlpha} {
		if isRead {
			taint = w.Join(taint, taints[i])
		}
	}
	return taint
}

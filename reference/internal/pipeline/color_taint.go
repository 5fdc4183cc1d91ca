package pipeline

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file follows undefined values from a fragment shader, through blending, into its attachments.

// A colorTaint is where the taints of one channel of a fragment's colour come from.
type colorTaint struct {
	merge.Operand
	value    ir.Value // of the shader, or none
	constant uint32   // if the draw itself leaves the channel undefined
}

// targetTaints are the ways in which an undefined value can reach a target.
type targetTaints struct {
	sources  []colorTaint
	operands [4][]merge.Operand // of each channel that is written
}

// colorTaints holds the taints of a pass's two colours for a target. A channel with none has nil.
type colorTaints [2][4]simd.Register

// targetTaints says which channels can bring an undefined value to a target (15.2.3).
func (d *draw) targetTaints(target *merge.Target, outputs *merge.TargetOutputs) (t targetTaints) {
	for channel := range t.operands {
		if target.Writes(channel) {
			t.operands[channel] = target.Operands(channel)
		}
	}
	read := slices.Concat(t.operands[:]...)
	for color := range outputs {
		for channel, output := range outputs[color].Channels {
			operand := merge.Operand{Color: merge.Color(color), Channel: channel}
			if slices.Contains(read, operand) && (channel < 3 || outputs[color].ForcedAlpha == 0) {
				t.sources = append(t.sources, d.colorTaint(target, operand, output))
			}
		}
	}
	return t
}

func (d *draw) colorTaint(target *merge.Target, operand merge.Operand, output ir.Output) colorTaint {
	if output.Value != 0 && (output.Variable.Type.Innermost().Base == glsl.Float) == (glsl.BaseOf(target.Format) == glsl.Float) {
		return colorTaint{Operand: operand, value: output.Taint}
	}
	name := d.scene.ResourceName(target.Name)
	undefined := func(rule scene.RuleID, what, mend string) colorTaint {
		origin := ir.Origin{Pos: d.stepPos(), Rule: rule, What: what, Mend: mend}
		return colorTaint{Operand: operand, constant: d.watcher.Source(origin, hazard.Extent{Resource: target.Name})}
	}
	switch {
	case output.Value == 0 && operand.Color == merge.Second:
		return undefined("RAS-13", fmt.Sprintf("a blend factor of %s takes the second colour, which the fragment shader does not write", name),
			"write an output with `layout(location = 0, index = 1)`, or use other factors")
	case output.Value == 0:
		return undefined("VAL-1", "the fragment shader does not write every channel of "+name,
			fmt.Sprintf("write an output with all its channels at location %d, mask the others, or leave the attachment out", target.DrawBuffer))
	}
	return undefined("VAL-1", fmt.Sprintf("the output `%s` is of type %s, but %s has the format %s", output.Variable.Name, output.Variable.Type, name, target.Format),
		"make the type and the format agree")
}

// collectTaints notes the taints of the colours that a pass has computed.
func (s *shader) collectTaints(survivors simd.Mask) {
	m := s.machine
	s.result.taints, s.result.depthTaints = s.result.taints[:0], s.depthTaints(survivors)
	for i := range s.fragments.taints {
		var all colorTaints
		for _, source := range s.fragments.taints[i].sources {
			taints := &all[source.Color][source.Channel]
			if source.constant != 0 {
				*taints = slices.Repeat(simd.Register{source.constant}, s.batch.Lanes)
			}
			if source.value == 0 || m.Tainted(m.Register(source.value), survivors).Empty() {
				continue
			}
			*taints = make(simd.Register, s.batch.Lanes)
			for lane := range survivors.Lanes() {
				(*taints)[lane] = m.Watcher.Carry(m.Register(source.value)[lane], ir.Result, token.Pos{}, lane)
			}
		}
		s.result.taints = append(s.result.taints, all)
	}
}

// mergeTaints follows [merge.Merger.Write] for one target.
func (s *shader) mergeTaints(index int, b *raster.Batch, result *shaded) {
	target, ways, incoming := &s.Framebuffer.Color[index], &s.fragments.taints[index], &result.taints[index]
	resource := s.resources[target.Name]
	isTainted := func(source colorTaint) bool { return incoming[source.Color][source.Channel] != nil }
	if resource.Taints.IsEmpty() && !slices.ContainsFunc(ways.sources, isTainted) {
		return
	}
	held, w := resource.Taints.Open(), s.machine.Watcher
	own, viewed := len(resource.Image.Channels), len(target.Channels)
	isRecut := !slices.Equal(target.Channels, resource.Image.Channels) // then any channel of the view may overlap any of the image
	eachSample(b, result.covered, func(_ raster.Run, lane, sample int) {
		texel := held[target.Cell(int(b.X[lane]), int(b.Y[lane]), sample)*hazard.TexelTaints:]
		var operands [merge.Colors][4]uint32
		for _, source := range ways.sources {
			if isTainted(source) {
				operands[source.Color][source.Channel] = incoming[source.Color][source.Channel][lane]
			}
		}
		old := operands[merge.Destination][:viewed]
		copy(old, texel)
		if isRecut {
			spread(w, old, texel[:own])
		}
		blended := ways.blend(w, target, &operands)
		copy(texel, blended[:])
		if isRecut {
			spread(w, texel[:own], blended[:viewed])
		}
	})
}

// blend returns the taints that a texel has after a write.
func (t *targetTaints) blend(w *hazard.Watcher, target *merge.Target, operands *[merge.Colors][4]uint32) (taints [4]uint32) {
	for channel, read := range t.operands {
		if !target.Writes(channel) {
			taints[channel] = operands[merge.Destination][channel]
		}
		for _, operand := range read {
			taints[channel] = w.Join(taints[channel], operands[operand.Color][operand.Channel])
		}
	}
	return taints
}

// spread gives each of some taints all of some others.
func spread(w *hazard.Watcher, to, from []uint32) {
	var all uint32
	for _, taint := range from {
		all = w.Join(all, taint)
	}
	for i := range to {
		to[i] = all
	}
}

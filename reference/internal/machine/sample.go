package machine

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
)

func (m *Machine) chooseLevels(s *step) {
	result, handles, lods := m.at(s.result), m.at(s.a), m.at(s.b)
	for lane := range m.active.Lanes() {
		result[lane] = 0
		if t := m.resolved(handles[lane]).Texture; t != nil {
			result[lane] = arith.Word(float32(t.MipLevel(t.Adjusted(arith.Float(lods[lane])))))
		}
	}
}

func (m *Machine) sample(s *step, b Binding) {
	var args [ir.LookupArgs]simd.Register
	for i, arg := range s.Args {
		args[i] = m.value(arg)
	}
	first, count := s.LoadedTaints()
	for i := range ir.Value(count) {
		clear(m.value(first + i))
	}
	isWatched := b.Shadow != nil || b.Feedback != nil || b.Taints.Held() != nil
	if s.op == ir.GatherTexel || isWatched || m.pusher.Pushed() || !b.texture.SuitsSampler() {
		m.sampleEach(s, b, &args, isWatched)
	} else {
		m.sampleTogether(s, b, &args)
	}
	if m.SamplerTilt.Pushed() && s.op == ir.Sample {
		b.texture.Tilt(m.color(s), m.SamplerTilt)
	}
}

// sampleTogether makes the lookups on whole registers.
func (m *Machine) sampleTogether(s *step, b Binding, args *[ir.LookupArgs]simd.Register) {
	if m.sampler == nil {
		m.sampler = &texel.Sampler{}
	}
	lookups := texel.Lookups{
		Position: [2]simd.Register(args[ir.PositionArg:]), Layer: args[ir.LayerArg], Offset: [2]simd.Register(args[ir.OffsetArg:]), Lod: args[ir.LevelArg],
	}
	m.sampler.Sample(m.color(s), b.texture, &lookups, m.active, m.texels)
}

// sampleEach makes the lookups one lane at a time.
func (m *Machine) sampleEach(s *step, b Binding, args *[ir.LookupArgs]simd.Register, isWatched bool) {
	lane, color := 0, m.color(s)
	lookup := texel.Lookup{Texture: b.texture, Pusher: m.pusher}
	if isWatched {
		lookup.Touch = func(texel int) { m.touch(s, b, lane, texel) }
	}
	float := func(arg int) float32 { return arith.Float(args[arg][lane]) }
	for next := range m.active.Lanes() {
		lane = next // Touch reads it
		lookup.Layer, lookup.Reference = float(ir.LayerArg), float(ir.ReferenceArg)
		for axis := range lookup.Position {
			lookup.Position[axis], lookup.Offset[axis] = float(ir.PositionArg+axis), int(int32(args[ir.OffsetArg+axis][lane]))
			lookup.Gradients[0][axis], lookup.Gradients[1][axis] = float(ir.GradientsArg+axis), float(ir.GradientsArg+3+axis)
		}
		var channels [4]uint32
		if s.op == ir.GatherTexel {
			channels = lookup.Gather(int(args[ir.LevelArg][lane]))
		} else {
			channels = lookup.Sample(float(ir.LevelArg))
		}
		for i, result := range color {
			if result != nil {
				result[lane] = channels[i]
			}
		}
	}
}

// touch watches one texel that a lane samples.
func (m *Machine) touch(s *step, b Binding, lane, texel int) {
	cell, _ := b.texture.Cell(texel)
	if held := b.Taints.Held(); held != nil {
		first, count := s.LoadedTaints()
		for result := range count {
			component := result
			if s.op == ir.GatherTexel {
				component = int(m.value(s.Args[ir.LevelArg])[lane] % hazard.TexelTaints)
			}
			taints := m.value(first + ir.Value(result))
			taints[lane] = m.Watcher.Join(taints[lane], m.componentTaint(b, held, cell, component))
		}
	}
	if m.Helpers.Has(lane) {
		return
	}
	if b.Shadow != nil {
		m.Watcher.Read(s.Site, b.Shadow, lane, cell)
	}
	if b.Feedback != nil {
		m.Watcher.Sampled(s.Site, b.Feedback, uint32(cell), lane)
	}
}

package machine

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// extent returns the results of [ir.Extent]. A level that is not there has no texels.
func (m *Machine) extent(handle, level uint32) [5]uint32 {
	b := m.Bindings[handle]
	switch {
	case b.Resource == nil:
		return [5]uint32{}
	case b.Image == nil:
		return [5]uint32{uint32(len(b.Words))}
	case level >= uint32(b.Image.Levels):
		return [5]uint32{4: uint32(b.Image.Levels)}
	}
	l := b.Image.Extents[level]
	return [5]uint32{uint32(l.Width), uint32(l.Height), uint32(l.Planes), uint32(l.First), uint32(b.Image.Levels)}
}

func (m *Machine) extents(s *step) {
	handles, levels := m.at(s.a), m.at(s.b)
	for lane := range m.active.Lanes() {
		for i, word := range m.extent(handles[lane], levels[lane]) {
			m.value(s.Result + ir.Value(i))[lane] = word
		}
	}
}

func (m *Machine) needsLevels(s *step) {
	needsLevel := func(handle uint32) uint32 {
		b := m.Bindings[handle]
		return arith.Bool(b.Resource != nil && b.Image.NeedsLevel())
	}
	handles, results := m.at(s.a), m.at(s.result)
	if m.isUniform(s.a) {
		simd.Fill(results, needsLevel(handles[0]))
		return
	}
	for lane := range m.active.Lanes() {
		results[lane] = needsLevel(handles[lane])
	}
}

func (m *Machine) chooseLevels(s *step) {
	result, handles, lods := m.at(s.result), m.at(s.a), m.at(s.b)
	for lane := range m.active.Lanes() {
		if b := m.Bindings[handles[lane]]; b.Resource != nil {
			result[lane] = arith.Word(float32(b.Image.MipLevel(arith.Float(lods[lane]))))
		} else {
			result[lane] = 0
		}
	}
}

// color returns the registers of an instruction's four results, or nil for those not in use.
func (m *Machine) color(s *step) (color texel.Color) {
	for i := range color {
		if r := m.registers[s.Result+ir.Value(i)]; r != discarded {
			color[i] = m.at(r)
		}
	}
	return color
}

func (m *Machine) loadTexels(s *step, b Binding) {
	texels, color := m.at(s.b), m.color(s)
	b.Image.Load(m.texels, 0, texels, m.active)
	b.Image.Unpack(color, m.texels, m.lanes)
	if color[3] != nil && len(b.Image.Channels) < 4 { // MEM-8
		for lane := range m.atLeast(texels, arith.SignBit, m.active).Lanes() {
			m.Consulted |= scene.MissingTexelOpaque
			if m.Profile.Readings&scene.MissingTexelOpaque == 0 {
				color[3][lane] = 0
			}
		}
	}
	if b.Shadow != nil {
		m.Watcher.Access(s.Site, b.Shadow, texels, 0, m.realLanes(), hazard.Change{})
		m.signal(s.Site, b, texels)
	}
	m.loadTexelTaints(s, b)
	if b.Feedback != nil {
		for lane := range m.realLanes().Lanes() {
			m.Watcher.Sampled(s.Site, b.Feedback, texels[lane], lane)
		}
	}
}

func (m *Machine) storeTexels(s *step, b Binding) {
	m.progress.changes++
	var color texel.Color
	for i := range color {
		color[i] = m.value(s.Args[4+i])
	}
	b.Image.Pack(m.texels, color, m.lanes, m.lean)
	if b.Shadow != nil {
		m.Watcher.Access(s.Site, b.Shadow, m.at(s.b), 0, m.realLanes(), hazard.Change{Values: m.texels.Words[:b.Image.TexelWords], Memory: b.Words})
		m.signal(s.Site, b, m.at(s.b))
		m.storeTexelTaints(s, b)
		m.noteStore(s, b, m.at(s.b), 0, m.realLanes())
	}
	b.Image.Store(m.texels, 0, m.at(s.b), m.realLanes())
}

func (m *Machine) sample(s *step, b Binding) {
	var args [8]simd.Register
	for i, arg := range s.Args {
		args[i] = m.value(arg)
	}
	lane, color := 0, m.color(s)
	lookup := texel.Lookup{Image: b.Image, Lean: m.lean}
	first, count := s.LoadedTaints()
	for i := range ir.Value(count) {
		clear(m.value(first + i))
	}
	if b.Shadow != nil || b.Feedback != nil || b.Taints.Held() != nil {
		lookup.Touch = func(texel int) { m.touch(s, b, lane, texel) }
	}
	if s.op == ir.Sample && lookup.Touch == nil && !m.lean.Pushed() && b.Image.SuitsSampler() {
		if m.sampler == nil {
			m.sampler = &texel.Sampler{}
		}
		lookups := texel.Lookups{Position: [3]simd.Register(args[1:]), Lod: args[4], Offset: [2]simd.Register(args[5:])}
		m.sampler.Sample(color, b.Image, &lookups, m.active, m.texels)
		return
	}
	for lane = range m.active.Lanes() {
		for axis := range lookup.Position {
			lookup.Position[axis] = arith.Float(args[1+axis][lane])
			if args[5+axis] != nil {
				lookup.Offset[axis] = int(int32(args[5+axis][lane]))
			}
		}
		var channels [4]uint32
		if s.op == ir.GatherTexel {
			channels = lookup.Gather(int(args[4][lane]))
		} else {
			channels = lookup.Sample(arith.Float(args[4][lane]))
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
	if held := b.Taints.Held(); held != nil {
		first, count := s.LoadedTaints()
		for result := range count {
			channel := result
			if s.op == ir.GatherTexel {
				channel = int(m.value(s.Args[4])[lane] % hazard.TexelTaints)
			}
			taints := m.value(first + ir.Value(result))
			taints[lane] = m.Watcher.Join(taints[lane], held[texel*hazard.TexelTaints+channel])
		}
	}
	if m.Helpers.Has(lane) {
		return
	}
	if b.Shadow != nil {
		m.Watcher.Read(s.Site, b.Shadow, lane, texel)
	}
	if b.Feedback != nil {
		m.Watcher.Sampled(s.Site, b.Feedback, uint32(texel), lane)
	}
}

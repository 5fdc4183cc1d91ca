package machine

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// On small triangles, a third of all lanes or more are helpers, and after a shader's last derivative
// they serve no purpose. So the code is ordered to take its derivatives first. The real lanes are
// then moved together for the rest, the dense part, and their outputs are moved back at the end.

// A densePart is the steps that run without helpers.
type densePart struct {
	start   int
	live    []register // that hold a word for each lane at the start
	outputs []register
}

// CompileDense is [Compile] for code that nothing watches. If that pays, it has a dense part.
func CompileDense(p *ir.Program) *Code {
	end := endOfQuads(p.Body)
	if end == 0 || slices.ContainsFunc(p.Body, knowsItsLane) {
		return Compile(p)
	}
	reordered := *p
	before, after := sinkUnneeded(p.Body[:end], p.Values)
	reordered.Body = slices.Concat(before, after, p.Body[end:])
	c := Compile(&reordered)
	dense := c.densePartFrom(len(before))
	const movingCost = 8 // of a register, over what the helpers cost in a plain instruction
	if cost(reordered.Body[dense.start:]) < movingCost*(len(dense.live)+len(dense.outputs)) {
		return Compile(p)
	}
	c.dense = dense
	return c
}

// knowsItsLane reports whether it can matter to an instruction where the other lanes lie, or in which order they run.
func knowsItsLane(in ir.Instr) bool {
	return in.Site != nil && in.Site.Changes() || in.Op == ir.Ballot || in.Op == ir.Lock || (in.Op == ir.Shuffle || in.Op == ir.Scan) && in.N != quadLanes
}

// endOfQuads returns the first place outside all regions after which no instruction needs the lanes where they were.
func endOfQuads(body []ir.Instr) (end int) {
	depth, isDue := 0, false
	for i, in := range body {
		switch {
		case in.Op.Opens():
			depth++
		case in.Op == ir.End:
			depth--
		case in.Op == ir.Shuffle, in.Op == ir.Scan, in.Op == ir.Interpolate:
			isDue = true
		}
		if isDue && depth == 0 {
			end, isDue = i+1, false
		}
	}
	return end
}

// sinkUnneeded takes out of some instructions the computations and the lookups that none of the others needs.
func sinkUnneeded(body []ir.Instr, values int) (kept, sunk []ir.Instr) {
	isNeeded, depth := make([]bool, values), 0
	for _, in := range slices.Backward(body) {
		if in.Op == ir.End {
			depth++
		}
		canSink := depth == 0 && (in.Op == ir.Compute || in.Op == ir.Sample || in.Op == ir.GatherTexel)
		if in.Op.Opens() {
			depth--
		}
		if canSink && !slices.Contains(isNeeded[in.Result:][:in.Results], true) {
			sunk = append(sunk, in)
			continue
		}
		kept = append(kept, in)
		for _, arg := range in.Args {
			isNeeded[arg] = true
		}
	}
	slices.Reverse(kept)
	slices.Reverse(sunk)
	return kept, sunk
}

// cost estimates the time of some instructions, in additions.
func cost(body []ir.Instr) (total int) {
	const lookup, function = 60, 8
	for _, in := range body {
		switch {
		case in.Site != nil:
			total += lookup
		case in.Op == ir.Compute && arith.Sqrt <= in.Fn && in.Fn <= arith.Atanh:
			total += function
		default:
			total++
		}
	}
	return total
}

func (c *Code) densePartFrom(start int) *densePart {
	d, last := &densePart{start: start}, c.lastUses()
	keepIfLive := func(v ir.Value) {
		if last[v] >= start {
			d.live = append(d.live, c.registers[v])
		}
	}
	for slot := firstSlot; slot < c.slotEnd; slot++ {
		d.live = append(d.live, slot)
	}
	for _, input := range c.Inputs {
		keepIfLive(input.Value)
	}
	for _, in := range c.Body[:start] {
		for result := range ir.Value(in.Results) {
			keepIfLive(in.Result + result)
		}
	}
	for _, output := range c.Outputs {
		if r := c.registers[output.Value]; !c.isUniform(r) && !slices.Contains(d.outputs, r) {
			d.outputs = append(d.outputs, r)
		}
	}
	return d
}

// runInTwoParts runs code that has a dense part.
func (m *Machine) runInTwoParts(ctx context.Context) error {
	if err := m.runSteps(ctx, 0, m.dense.start); err != nil {
		return err
	}
	lanes, count := m.lanes, m.realLanes().CountRange(0, m.lanes)
	if count == 0 || count > lanes-lanes/8 { // there are too few helpers for it to pay
		return m.runSteps(ctx, m.dense.start, len(m.steps))
	}
	m.pack(count)
	err := m.runSteps(ctx, m.dense.start, len(m.steps))
	m.unpack(lanes, count)
	return err
}

// pack moves the real lanes to the front.
func (m *Machine) pack(count int) {
	copy(m.packed, m.realLanes())
	for _, r := range m.dense.live {
		words := m.at(r)
		simd.Pack(words, m.packed)
		simd.Fill(words[count:simd.RoundUp(count)], words[0]) // a stray value could send a kernel down its slow path
	}
	m.lanes, m.Helpers, m.noHelpers = simd.RoundUp(count), m.noHelpers, m.Helpers
	clear(m.active)
	m.active.AddRange(0, count)
	copy(m.alive, m.active)
}

// unpack moves the outputs back, and leaves alive the lanes that were not discarded.
func (m *Machine) unpack(lanes, count int) {
	m.lanes, m.Helpers, m.noHelpers = lanes, m.noHelpers, m.Helpers
	for _, r := range m.dense.outputs {
		copy(m.spareWords[0], m.at(r)[:count])
		simd.Unpack(m.at(r), m.spareWords[0], m.packed)
	}
	copy(m.spare, m.packed)
	if m.alive.CountRange(0, count) < count {
		place := 0
		for lane := range m.packed.Lanes() {
			if !m.alive.Has(place) {
				m.spare.Remove(lane)
			}
			place++
		}
	}
	copy(m.alive, m.spare)
}

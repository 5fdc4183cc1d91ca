package bounded

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// FullPools finds the counters that a shader adds to, whose old value it tests against
// a limit, and that end up above that limit in a capture.
func (p *Plan) FullPools(profile scene.Profile, capture *scene.Capture) (pools []ruling.Pool) {
	r := p.newRun(context.Background(), Options{Profile: profile})
	for name, s := range r.stores {
		s.content = capture.Resources[name] // which is only read
	}
	for step, c := range p.commands {
		r.step = step
		if c == nil {
			continue
		}
		for _, stage := range []*lower.Stage{c.Program.Compute, c.Program.Vertex, c.Program.Fragment} {
			if stage != nil {
				pools = append(pools, r.machine(stage, 1, nil).fullPools()...)
			}
		}
	}
	return pools
}

func (m *machine) fullPools() (pools []ruling.Pool) {
	known := map[ir.Value]uint32{} // what is the same for all invocations
	for _, in := range m.Prologue {
		for i := range ir.Value(in.Results) {
			known[in.Result+i] = m.scalars[in.Result+i].Value
		}
	}
	slotsFrom := map[ir.Value]*ir.Instr{} // the atomic that a value is a slot of
	for i := range m.Body {
		switch in := &m.Body[i]; {
		case in.Op == ir.Load:
			m.loadKnown(in, known)
		case in.Op == ir.Atomic && in.Site.Space != ir.SharedSpace && in.Site.Atomic == ir.AtomicOp{Fn: arith.IAdd}:
			slotsFrom[in.Result] = in
		case in.Op == ir.Taint, in.Op == ir.Shuffle, in.Op == ir.Compute && in.Fn == arith.IAdd && slotsFrom[in.Args[0]] != nil:
			slotsFrom[in.Result] = slotsFrom[in.Args[0]]
		case in.Op == ir.Compute && (in.Fn == arith.ULess || in.Fn == arith.SLess):
			for side, arg := range in.Args {
				room, isKnown := known[in.Args[1-side]]
				if atomic := slotsFrom[arg]; atomic != nil && isKnown {
					pool := m.pool(atomic, known)
					pool.Position, pool.Room = scene.Position{File: in.Pos.Position().File, Line: in.Pos.Position().Line}, int(room)
					pools = append(pools, pool)
				}
			}
		}
	}
	return slices.DeleteFunc(pools, func(pool ruling.Pool) bool { return pool.Asked <= pool.Room || pool.Room == 0 })
}

// loadKnown notes what a load gives, if all invocations read one place.
func (m *machine) loadKnown(in *ir.Instr, known map[ir.Value]uint32) {
	b, isBound := m.bindings[uint32(in.Site.FirstHandle)]
	address, isKnown := known[in.Args[1]]
	for i, offset := range in.Site.Offsets {
		if isBound && isKnown && in.Site.Space != ir.SharedSpace && b.Start+int(address)+offset < b.End {
			known[in.Result+ir.Value(i)] = b.content[b.Start+int(address)+offset]
		}
	}
}

// pool returns the count that an atomic has reached: the highest in its resource, if it has many counters.
func (m *machine) pool(atomic *ir.Instr, known map[ir.Value]uint32) ruling.Pool {
	b := m.bindings[uint32(atomic.Site.FirstHandle)]
	pool := ruling.Pool{Step: m.step, Counter: atomic.Site.Name}
	if b == nil || len(b.content) == 0 {
		return pool
	}
	pool.Asked = int(slices.Max(b.content))
	if address, isKnown := known[atomic.Args[1]]; isKnown {
		pool.Asked = int(b.content[min(b.Start+int(address)+b.offset+atomic.Site.Offsets[0], len(b.content)-1)])
	}
	return pool
}

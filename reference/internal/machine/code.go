package machine

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
)

// Code is a program whose values have been given registers. Machines may share it.
type Code struct {
	*ir.Program
	steps     []step
	registers []register // by value
	count     int        // of registers
	depth     int        // of the deepest region
	waits     []*ir.Site // those that a loop waits on
	dense     *densePart // nil unless [CompileDense] has made one

	slotEnd, inputEnd, uniformEnd register
}

// A register is an index into a machine's registers. The first one takes the
// results that nothing uses. Then come the slots, the inputs, the values of the
// prologue, and the rest.
type register int32

const (
	discarded register = iota
	firstSlot
)

// A step is an instruction with its registers and its jumps.
type step struct {
	*ir.Instr
	op      ir.Op
	a, b, c register // the first arguments; one that is absent repeats the first
	result  register
	slot    register // the first one that it touches

	depth  int32 // of the region that it opens, divides, closes or leaves
	skip   int32 // where to go on when no lane is active after it
	start  int32 // of an End: the step that opened the region
	isLoop bool  // of an End
}

// Compile allocates a program's registers. Few registers keep a batch in the cache.
func Compile(p *ir.Program) *Code {
	c := &Code{Program: p, registers: make([]register, p.Values), count: int(firstSlot)}
	c.link()
	c.allocate(c.lastUses())
	for _, in := range p.Body {
		if in.Site != nil && in.Site.Waits {
			c.waits = append(c.waits, in.Site)
		}
	}
	return c
}

// link gives the steps their depths and jumps.
func (c *Code) link() {
	var open []int32
	c.steps = make([]step, len(c.Body))
	for i := range c.Body {
		in := &c.Body[i]
		s := step{Instr: in, op: in.Op, depth: int32(len(open) - 1)}
		switch {
		case in.Op.Opens():
			s.depth, open = int32(len(open)), append(open, int32(i))
			c.depth = max(c.depth, len(open))
		case in.Op == ir.End:
			s.start, open = open[s.depth], open[:s.depth]
			s.isLoop = c.Body[s.start].Op == ir.Loop
		case in.Op == ir.Leave:
			for c.Body[open[s.depth]].N != in.N {
				s.depth--
			}
		}
		c.steps[i] = s
	}
	ends := []int32{int32(len(c.steps))} // the next Else or End at each depth
	for i := range slices.Backward(c.steps) {
		s := &c.steps[i]
		s.skip = ends[len(ends)-1]
		switch {
		case s.op == ir.End:
			ends = append(ends, int32(i))
		case s.op == ir.Else:
			ends[len(ends)-1] = int32(i)
		case s.op.Opens():
			ends = ends[:len(ends)-1]
		}
	}
}

const unused = -1

// lastUses returns the last step that needs each value. A loop needs what was
// set before it until its end.
func (c *Code) lastUses() []int {
	last, set := slices.Repeat([]int{unused}, c.Values), make([]int, c.Values)
	for i, in := range c.Body {
		for r := range ir.Value(in.Results) {
			set[in.Result+r] = i
		}
	}
	type loop struct{ start, end int }
	var loops []loop // that are open, from the outermost in
	for i, s := range slices.Backward(c.steps) {
		if s.isLoop {
			loops = append(loops, loop{int(s.start), i})
		} else if s.op == ir.Loop {
			loops = loops[:len(loops)-1]
		}
		for _, arg := range s.Args {
			last[arg] = max(last[arg], i)
			if outer := slices.IndexFunc(loops, func(l loop) bool { return l.start > set[arg] }); outer >= 0 {
				last[arg] = max(last[arg], loops[outer].end)
			}
		}
	}
	for _, output := range c.Outputs {
		last[output.Value], last[output.Taint] = len(c.steps), len(c.steps)
	}
	return last
}

func (c *Code) isUniform(r register) bool { return c.inputEnd <= r && r < c.uniformEnd }

func (c *Code) fresh() register {
	c.count++
	return register(c.count - 1)
}

func (c *Code) allocate(last []int) {
	c.numberSlots()
	for _, input := range c.Inputs {
		c.registers[input.Value] = c.fresh()
	}
	c.inputEnd = register(c.count)
	for _, in := range c.Prologue {
		for r := range ir.Value(in.Results) {
			if last[in.Result+r] != unused {
				c.registers[in.Result+r] = c.fresh()
			}
		}
	}
	c.uniformEnd = register(c.count)
	var free []register
	expiring := make([][]register, len(c.steps)+1)
	for i := range c.steps {
		s := &c.steps[i]
		if s.op == ir.Compute { // a kernel may write over its operands
			free, expiring[i] = append(free, expiring[i]...), nil
		}
		for r := range ir.Value(s.Results) {
			if v := s.Result + r; last[v] != unused {
				if len(free) == 0 {
					free = append(free, c.fresh())
				}
				c.registers[v], free = free[len(free)-1], free[:len(free)-1]
				expiring[last[v]] = append(expiring[last[v]], c.registers[v])
			}
		}
		free = append(free, expiring[i]...)
		c.bind(s)
	}
}

// numberSlots gives registers to the slots that are still in use, keeping their order.
func (c *Code) numberSlots() {
	used := make([]bool, c.Slots)
	touches := func(op ir.Op) bool { return op == ir.Get || op == ir.GetAt || op == ir.Set || op == ir.SetAt }
	for _, s := range c.steps {
		for slot := s.N; touches(s.op) && slot < s.N+s.Span; slot++ {
			used[slot] = true
		}
	}
	registers := make([]register, c.Slots)
	for slot := range registers {
		if used[slot] {
			registers[slot] = c.fresh()
		}
	}
	c.slotEnd = register(c.count)
	for i := range c.steps {
		if s := &c.steps[i]; touches(s.op) {
			s.slot = registers[s.N]
		}
	}
}

func (c *Code) bind(s *step) {
	if s.Results > 0 {
		s.result = c.registers[s.Result]
	}
	for i, operand := range []*register{&s.a, &s.b, &s.c} {
		*operand = s.a
		if i < len(s.Args) {
			*operand = c.registers[s.Args[i]]
		}
	}
}

// Registers returns how many registers the code needs.
func (c *Code) Registers() int { return c.count }

package bounded

import (
	"math"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A machine runs a workgroup, a quad or some vertices in step, on bounded words.
type machine struct {
	*code
	*Run

	lanes     int
	registers []interval.Word // all lanes of each register in turn
	scalars   []interval.Word // the prologue's values
	uniforms  []uint32
	bindings  map[uint32]*binding
	hasList   bool // the running command writes an unordered list
	shared    []interval.Word
	causes    []interval.Cause // by step, for the running command

	invocations []invocation
	active      []int     // the lanes that have a path here
	real        []int     // those of them that are no helpers
	parked      [][]*path // by depth and lane: the paths that go on at the region's Else or End
	loops       []loop
	spare       []*path
	scratch     []interval.Word
	texels      [][4]raster.Range
	lookup      lookup // the one in progress

	// lost is set once an invocation that may store has been given up on.
	lost *interval.Word

	// isForCluster is set while one invocation stands for many vertices.
	isForCluster bool

	// program keeps the choices of two programs apart, since each is compiled by itself. It is 0 in a
	// vertex stage, where two programs must choose alike if their positions are invariant.
	program uint32

	// fragments is set in a fragment stage.
	fragments *fragmentStage
}

// An invocation is what one lane holds.
type invocation struct {
	owner  interval.Owner
	isReal interval.Word // whether its stores count: it exists, and is no helper
	alive  interval.Word // whether it has not discarded

	path  *path // nil while it is not active
	paths int   // parked ones included

	// lost is set if it has been given up on. Its outputs may be anything.
	lost *interval.Word
}

// machine returns the machine of a stage, ready for the running command.
func (r *Run) machine(stage *lower.Stage, lanes int, settings map[lower.Setting]int) *machine {
	c := r.compile(stage)
	m := r.machines[c]
	if m == nil {
		m = &machine{
			code: c, Run: r, lanes: lanes, registers: make([]interval.Word, (c.Registers()-c.SlotCount())*lanes),
			scalars: make([]interval.Word, c.Values), shared: make([]interval.Word, c.SharedWords), causes: make([]interval.Cause, len(c.steps)),
			invocations: make([]invocation, lanes), parked: make([][]*path, c.depth), loops: make([]loop, c.depth), scratch: make([]interval.Word, lanes),
		}
		for depth := range m.parked {
			m.parked[depth] = make([]*path, lanes)
		}
		r.machines[c] = m
	}
	if stage.Stage != scene.Vertex {
		m.program = r.programNumber(r.Scene.Steps[r.step].Call())
	}
	clear(m.causes)
	m.uniforms = append(m.uniforms[:0], r.stepper.Uniforms(r.step, settings)...)
	m.bind()
	m.runPrologue()
	return m
}

// finish ends a command.
func (m *machine) finish() {
	if m.lost != nil {
		for _, name := range m.commands[m.step].Writes {
			m.stores[name].forget(*m.lost)
		}
	}
	m.lost = nil
}

func (m *machine) at(register, lane int) *interval.Word { return &m.registers[register*m.lanes+lane] }

func (m *machine) value(v ir.Value, lane int) *interval.Word { return m.at(m.RegisterOf(v), lane) }

func (m *machine) lanesOf(v ir.Value) []interval.Word {
	return m.registers[m.RegisterOf(v)*m.lanes:][:m.lanes]
}

// output returns what an invocation has ended with.
func (m *machine) output(v ir.Value, lane int) interval.Word {
	if lost := m.invocations[lane].lost; lost != nil {
		return like(lost, m.value(v, lane).Value)
	}
	return *m.value(v, lane)
}

func (m *machine) runPrologue() {
	for i := range m.Prologue {
		in := &m.Prologue[i]
		var args [3]*interval.Word
		for j := range args {
			if len(in.Args) > 0 {
				args[j] = &m.scalars[in.Args[min(j, len(in.Args)-1)]]
			}
		}
		results := m.scalars[in.Result:][:in.Results]
		switch in.Op {
		case ir.Const:
			results[0] = interval.Exact(in.N)
		case ir.Uniform:
			results[0] = m.uniform(args[0])
		case ir.Extent:
			m.extent(results, args[0], args[1])
		case ir.Describe:
			results[0] = m.describe(in, args[0])
		default:
			s := step{index: -1 - i}
			s.Instr = in
			results[0] = m.compute(&s, args[0], args[1], args[2], -1)
		}
		for j, w := range results {
			if lanes := m.lanesOf(in.Result + ir.Value(j)); lanes[0] != w { // most are as the last command left them
				for lane := range lanes {
					lanes[lane] = w
				}
			}
		}
	}
}

// causeAt returns a cause at an instruction. Each has one kind.
func (m *machine) causeAt(s *step, kind Kind) interval.Cause {
	if s.index < 0 {
		return m.causeIn(s.Pos, kind)
	}
	if m.causes[s.index] == 0 {
		m.causes[s.index] = m.causeIn(s.Pos, kind)
	}
	return m.causes[s.index]
}

func (m *machine) causeIn(pos token.Pos, kind Kind) interval.Cause {
	return m.Intern(Cause{kind, m.step, pos})
}

// execute runs an instruction that does not steer.
func (m *machine) execute(s *step) {
	lanes := m.real
	if s.isForHelpers {
		lanes = m.active
	}
	s.evaluations += len(m.real)
	switch s.Op {
	case ir.Compute:
		for _, lane := range lanes {
			a, b, c := m.at(s.a, lane), m.at(s.b, lane), m.at(s.c, lane)
			if s.exactly != nil && a.IsExact() && b.IsExact() && c.IsExact() {
				*m.at(s.result, lane) = interval.Exact(s.exactly(a.Value, b.Value, c.Value))
			} else {
				*m.at(s.result, lane) = m.compute(s, a, b, c, lane)
			}
		}
		if s.N != 0 {
			m.mayBeCoarse(s)
		}
	case ir.Ballot:
		m.ballot(s)
	case ir.Shuffle:
		m.shuffle(s)
	case ir.Scan:
		m.scan(s)
	default:
		for _, lane := range lanes {
			m.executeIn(s, lane)
		}
	}
}

func (m *machine) executeIn(s *step, lane int) {
	a, b, result := m.at(s.a, lane), m.at(s.b, lane), m.at(s.result, lane)
	switch s.Op {
	case ir.Get, ir.GetAt, ir.Set, ir.SetAt:
		accessSlots(s, m.invocations[lane].path.slots[s.Slot:][:s.Span], result, a, b)
	case ir.Uniform:
		*result = m.uniform(a)
	case ir.Interpolate:
		*result = m.fragments.interpolateAt(s, lane, a, b)
	case ir.Extent:
		var extent [5]interval.Word
		m.extent(extent[:], a, b)
		for i, w := range extent {
			*m.value(s.Result+ir.Value(i), lane) = w
		}
	case ir.Describe:
		*result = m.describe(s.Instr, a)
	case ir.ChooseLevel:
		*result = m.chooseLevel(a, b)
	case ir.Taint:
		*result = *a
		if !b.Is(0) {
			*result = like(b, a.Value)
			result.Inherit(a)
			mark(result, m.causeAt(s, Undefined))
		}
	case ir.Bounds:
		if below := interval.Do(arith.ULess, a, b, a); below.Is(0) && !m.invocations[lane].isReal.Is(0) {
			m.giveUp(lane, m.causeAt(s, Undefined))
		}
	default:
		if s.Site != nil {
			m.access(s, lane)
		}
	}
}

// compute runs one operation. The lane is -1 in the prologue.
func (m *machine) compute(s *step, a, b, c *interval.Word, lane int) interval.Word {
	var w interval.Word
	switch {
	case s.isFraction:
		w = interval.Fraction(a, b)
	case m.isForCluster:
		w = doForMany(s.Fn, a, b, c)
	default:
		w = interval.Do(s.Fn, a, b, c)
	}
	switch {
	case w.IsExact():
	case isThreshold(s.Fn):
		return m.threshold(s, w, a, b, lane)
	case s.Fn == arith.Slack:
		if shift := m.chooser.shift(); shift != 0 && !w.IsUnbounded() {
			w.Value = arith.Word(float32(a.Float() + float64(shift*min(b.Float(), c.Float()))))
		}
		if w.IsWide() && (w.Cause == 0 || m.Cause(w.Cause).Kind == Rounding) { // only a level of detail has so much slack
			w.Cause = m.causeAt(s, Filtering)
		}
	case s.Fn == arith.And && !w.IsWide(): // a small number has become a field of a packed word
		w.Cause = 0
	case w.Cause == 0 && w.IsWide():
		w.Cause = m.causeAt(s, Rounding)
	}
	return w
}

// threshold deals with a comparison or a truncation whose result is uncertain. If
// its operands are known well, they are borderline, and that is an either-or choice.
func (m *machine) threshold(s *step, w interval.Word, a, b *interval.Word, lane int) interval.Word {
	owner := everyone
	if lane >= 0 {
		owner = m.invocations[lane].owner
	}
	w.Owner = w.Owner.With(owner)
	no, yes, isBorderline := interval.False, interval.True, !a.IsWide() && !b.IsWide()
	if truncates(s.Fn) {
		least, most := a.FloatRange()
		low, high := w.SignedRange()
		no, yes, isBorderline = interval.Exact(uint32(low)), interval.Exact(uint32(high)), most-least <= ruling.Visible && high-low == 1
		if s.Fn != arith.FToS && s.Fn != arith.FToU {
			low, high := w.FloatRange()
			no, yes = floatWord(low), floatWord(high)
			isBorderline = most-least <= ruling.Visible && math.Abs(high-low) == 1
		}
	}
	if !isBorderline {
		mark(&w, m.causeAt(s, Threshold))
		return w
	}
	w.Cause = m.causeAt(s, Threshold)
	if m.Way <= 0 {
		if m.survey != nil && isSharp(a) && isSharp(b) {
			m.noteBorderline(s, lane, w.Cause)
		}
		return w
	}
	answer := m.chooser.choose(choice{owner, b.Hash(a.Hash(m.site(s)))}, false, 0.5, 0)
	return interval.Select(&answer, &yes, &no)
}

// site names an instruction in the key of a choice.
func (m *machine) site(s *step) uint64 { return uint64(m.program)<<32 | uint64(s.index) }

func floatWord(x float64) interval.Word { return interval.Exact(arith.Word(float32(x))) }

// mayBeCoarse lets a derivative be that of the quad's other row or column.
func (m *machine) mayBeCoarse(s *step) {
	for _, lane := range m.active {
		m.scratch[lane] = *m.at(s.result, lane)
	}
	for _, lane := range m.active {
		other := lane ^ int(s.N)
		if m.invocations[other].path == nil {
			continue
		}
		own, theirs := &m.scratch[lane], &m.scratch[other]
		if m.Way%2 == 0 && m.Way > 0 {
			own, theirs = theirs, own
		}
		*m.at(s.result, lane) = interval.Join(own, theirs)
	}
}

func accessSlots(s *step, slots []interval.Word, result, a, b *interval.Word) {
	switch s.Op {
	case ir.Get:
		*result = slots[0]
	case ir.Set:
		for i := range slots {
			slots[i] = *a
		}
	case ir.GetAt:
		*result = pick(a, len(slots), func(i int) interval.Word { return slots[i] })
	default:
		eachTarget(b, len(slots), func(i int, isTarget *interval.Word) { slots[i] = interval.Select(isTarget, a, &slots[i]) })
	}
}

func (m *machine) uniform(address *interval.Word) interval.Word {
	return pick(address, len(m.uniforms), func(i int) interval.Word { return interval.Exact(m.uniforms[i]) })
}

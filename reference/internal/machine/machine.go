// Package machine runs a stage's code on a batch of invocations at once.
//
// A register holds a word for each lane, and each instruction is one pass over
// its registers. All lanes run in step under a mask, which is what quads,
// subgroups and barrier() need. Arithmetic ignores the mask: a lane that is not
// active computes something that nobody reads.
package machine

import (
	"context"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// Lanes is the usual size of a batch: enough to hide the cost of an instruction,
// and few enough for the registers of a shader to stay in the first-level cache.
const Lanes = 256

// A Resource is a buffer or an image during a run.
type Resource struct {
	Name   string
	Words  scene.Words
	Image  *texel.Image   // nil for a buffer
	Shadow *hazard.Shadow // nil unless hazards are sought and a shader writes the resource

	// These are nil unless hazards are sought.
	Taints    *hazard.Taints
	Feedback  *hazard.Feedback // while a draw that may read the image has it attached
	LastWrite *LastWrite       // if it is asked for

	Spots []*Spot // those that the [Observer] follows
}

// An Environment is what all invocations of a command share.
type Environment struct {
	Uniforms []uint32
	Bindings map[uint32]Binding
	Profile  *scene.Profile
}

// Workgroups say how a compute batch is divided.
type Workgroups struct{ Lanes, Invocations int }

// A Machine runs batches of one stage, on one goroutine.
type Machine struct {
	*Code
	Environment

	Watcher *hazard.Watcher // nil unless the code is checked

	Observer Observer // nil in an ordinary run

	// Helpers are the active lanes that run for their neighbours' derivatives alone.
	Helpers simd.Mask

	// Interpolate sets a register to a fragment input, evaluated at a place.
	Interpolate func(result simd.Register, varying int, at ir.Place, x, y simd.Register)

	SamplerTilt arith.Pusher // moves filtered texels, if it is pushed
	Conversions arith.Pusher // rounds what is stored to images

	// Consulted collects the ambiguous rules that the code has run into.
	Consulted scene.Reading

	capacity int
	stride   int      // from a register to the next. The spare lanes also keep them out of each other's cache sets.
	words    []uint32 // the registers
	scalars  []uint32 // the prologue's values
	kernels  [arith.OpCount]simd.Kernel
	pusher   arith.Pusher

	// The batch in progress.
	lanes             int
	active, alive     simd.Mask
	parked            []simd.Mask // by depth: the lanes that go on at the region's Else or End
	real, spare       simd.Mask
	spareWords        [2]simd.Register
	cells             simd.Register // the addresses of an access, counted from the start of its resource
	stored            []simd.Register
	texels            *texel.Scratch
	sampler           *texel.Sampler // made on its first use
	order             []int32
	shuffles          uint32 // so far, so that each differs
	progress          progress
	packed, noHelpers simd.Mask     // the lanes that the dense part runs, and what stands in for Helpers there
	rounds            []uint32      // by depth: how often the loop there has repeated
	quotients         simd.Register // the taint of the latest NaN that a division made in each lane
	hasQuotients      bool

	workgroups Workgroups
	shared     shared
}

// New returns a machine for batches of up to some lanes.
func New(code *Code, lanes int, profile *scene.Profile) *Machine {
	lanes = (lanes + 63) &^ 63
	m := &Machine{
		Code: code, capacity: lanes, stride: lanes + simd.Spare, words: make([]uint32, code.count*(lanes+simd.Spare)), scalars: make([]uint32, code.Values),
		pusher: arith.Pusher{Push: profile.Arithmetic, Seed: profile.Seed}, texels: texel.NewScratch(lanes),
		spareWords: [2]simd.Register{make(simd.Register, lanes), make(simd.Register, lanes)},
		parked:     make([]simd.Mask, code.depth), rounds: make([]uint32, code.depth), quotients: make(simd.Register, lanes),
		cells: make(simd.Register, lanes),
	}
	for _, mask := range []*simd.Mask{&m.Helpers, &m.active, &m.alive, &m.real, &m.spare, &m.packed, &m.noHelpers} {
		*mask = simd.NewMask(lanes)
	}
	for depth := range m.parked {
		m.parked[depth] = simd.NewMask(lanes)
	}
	for _, s := range code.steps {
		if s.op == ir.Compute && m.kernels[s.Fn] == nil {
			m.kernels[s.Fn] = simd.KernelFor(s.Fn, m.pusher)
		}
	}
	return m
}

// Register returns the register of an input or an output, whole.
func (m *Machine) Register(v ir.Value) simd.Register {
	return m.words[int(m.registers[v])*m.stride:][:m.capacity]
}

func (m *Machine) at(r register) simd.Register { return m.words[int(r)*m.stride:][:m.lanes] }

func (m *Machine) value(v ir.Value) simd.Register { return m.at(m.registers[v]) }

// Prepare starts a command: it computes what is the same for all invocations.
func (m *Machine) Prepare(env Environment) {
	isFirst := m.Profile == nil
	m.Environment = env
	for _, in := range m.Prologue {
		var args [3]uint32
		for i, arg := range in.Args {
			args[i] = m.scalars[arg]
		}
		var results [5]uint32
		switch in.Op {
		case ir.Const:
			results[0] = in.N
		case ir.Uniform:
			results[0] = m.Uniforms[args[0]]
		case ir.Join:
			results[0] = m.Watcher.Join(args[0], args[1])
		case ir.Extent:
			results = m.resolved(args[0]).Extent(args[1])
		case ir.Describe:
			results[0] = m.resolved(args[0]).Describe(ir.Trait(in.N))
		default:
			results[0] = m.pusher.Function(in.Fn)(args[0], args[min(1, len(in.Args)-1)], args[2])
		}
		for i, word := range results[:in.Results] {
			v := in.Result + ir.Value(i)
			if m.registers[v] != discarded && (isFirst || m.scalars[v] != word) {
				simd.Fill(m.Register(v), word)
			}
			m.scalars[v] = word
		}
	}
}

// Run runs the invocations in a mask, all of which lie below lanes. It returns
// those that were not discarded and are no helpers, until the next call.
func (m *Machine) Run(ctx context.Context, lanes int, invocations simd.Mask) (simd.Mask, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m.lanes = simd.RoundUp(lanes)
	copy(m.active, invocations)
	copy(m.alive, invocations)
	m.progress = progress{}
	m.shared.reset()
	if m.hasQuotients {
		m.hasQuotients = false
		clear(m.quotients)
	}
	if m.Watcher != nil {
		m.Watcher.StartBatch()
		m.warnOfWaits()
	}
	var err error
	if m.dense != nil {
		err = m.runInTwoParts(ctx)
	} else {
		err = m.runSteps(ctx, 0, len(m.steps))
	}
	m.alive.AndNot(m.Helpers)
	return m.alive, err
}

// runSteps runs the steps from first up to end, both of which lie outside all regions.
func (m *Machine) runSteps(ctx context.Context, first, end int) error {
	for next := first; next < end; {
		s := &m.steps[next]
		next++
		switch {
		case s.op == ir.Compute:
			m.kernels[s.Fn](m.at(s.result), m.at(s.a), m.at(s.b), m.at(s.c))
		case s.op < ir.If:
			m.execute(s)
		case s.isLoop && !m.active.Empty():
			if err := m.repeat(ctx, s); err != nil {
				return err
			}
			next--
			if !m.active.Empty() {
				next = int(s.start) + 1
			}
		default:
			m.steer(s)
			if m.active.Empty() {
				next = int(s.skip)
			}
		}
	}
	return nil
}

func (m *Machine) steer(s *step) {
	if s.op == ir.Kill {
		m.alive.AndNot(m.active)
		clear(m.active)
		return
	}
	parked := m.parked[s.depth]
	switch s.op {
	case ir.If:
		simd.Test(m.at(s.a), 31, m.spare)
		copy(parked, m.active)
		parked.AndNot(m.spare)
		m.active.And(m.spare)
	case ir.Else:
		m.active, m.parked[s.depth] = parked, m.active
	case ir.End:
		m.active.Or(parked)
		m.rounds[s.depth] = 0
	case ir.Leave:
		parked.Or(m.active)
		clear(m.active)
	default:
		clear(parked)
	}
}

func (m *Machine) execute(s *step) {
	switch s.op {
	case ir.Get, ir.GetAt, ir.Set, ir.SetAt:
		m.accessSlots(s)
	case ir.Uniform:
		simd.Gather(m.at(s.result), m.at(s.a), m.Uniforms, m.active)
	case ir.Interpolate:
		m.Interpolate(m.at(s.result), int(s.N), ir.Place(s.Span), m.at(s.a), m.at(s.b))
	case ir.Ballot, ir.Shuffle, ir.Scan:
		m.crossLanes(s)
	case ir.Join:
		m.join(s)
	case ir.Extent:
		m.extents(s)
	case ir.Describe:
		m.describe(s)
	case ir.ChooseLevel:
		m.chooseLevels(s)
	default:
		if s.Site != nil {
			m.access(s)
		} else if m.Watcher != nil {
			m.watch(s)
		}
	}
}

func (m *Machine) accessSlots(s *step) {
	switch s.op {
	case ir.Get:
		copy(m.at(s.result), m.at(s.slot))
	case ir.Set:
		for slot := range register(s.Span) {
			simd.Blend(m.at(s.slot+slot), m.at(s.a), m.active)
		}
	case ir.GetAt:
		result, index, slots := m.at(s.result), m.at(s.a), m.words[int(s.slot)*m.stride:]
		for lane := range m.active.Lanes() {
			result[lane] = slots[int(index[lane])*m.stride+lane]
		}
	default:
		source, index, slots := m.at(s.a), m.at(s.b), m.words[int(s.slot)*m.stride:]
		for lane := range m.active.Lanes() {
			slots[int(index[lane])*m.stride+lane] = source[lane]
		}
	}
}

// realLanes returns the active lanes that are no helpers.
func (m *Machine) realLanes() simd.Mask {
	copy(m.real, m.active)
	m.real.AndNot(m.Helpers)
	return m.real
}

// Package hazard finds accesses to memory that nothing orders, and reports them
// and all other undefined behaviour as findings.
//
// Beside each word of a buffer and each texel of an image that a shader writes,
// a [Shadow] remembers witnesses: the latest read, store and atomic, and for
// each kind one more that was concurrent with the latest. A new access is
// compared with the witnesses that it conflicts with. The question is whether
// OpenGL orders the two, not whether this run happened to.
//
// These order two accesses:
//
//   - being made by one invocation;
//   - a glMemoryBarrier between their commands, with the bit of the later access;
//   - interlock sections of two overlapping fragments, on coherent data;
//   - barrier() or subgroupBarrier() between them; for a buffer or an image that
//     is stored to, only on coherent data and after a memory barrier;
//   - on coherent data, a memory barrier and a change to some word after the first,
//     and a read of that change or of a later one before the second (signal.go);
//   - a coherent store and a memory barrier in the vertex stage, before a
//     coherent access in the fragment stage of the same draw.
//
// These do not conflict: two reads; two atomics of one command; two stores of
// one value; a read and an atomic, such as a maximum, that changes nothing; atomics
// of two commands that commute and whose results go unused; and the coherent loads
// and stores that stand for atomic ones (harmless.go).
//
// With two witnesses of a kind, a race with a third concurrent access can go
// unseen if those two are both ordered before the new one.
package hazard

import (
	"math/bits"
	"slices"
	"sort"
	"sync"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// MaxSites bounds the accesses in the source, summed over the steps of a scene.
const MaxSites = 1 << (31 - flagBits)

// A Detector follows one run of a scene.
type Detector struct {
	scene    *scene.Scene
	isTrace  bool
	steps    []scene.Step
	commands []Command // those so far; the last one is running
	next     stamp     // the first of the next command

	// horizons holds, for each barrier bit, the next stamp at the time of the latest glMemoryBarrier with that
	// bit. Accesses with lower stamps are ordered before the kind of access that the bit names.
	horizons    [32]stamp
	lastBarrier int // the step, or -1

	fences   map[string]stamp
	finished stamp // the host has waited for the accesses before it

	mutex    sync.Mutex
	findings map[cause]*Finding
	added    int
	sources  sources

	// These last for one command.
	signals *signals                   // nil unless a site signals
	aliases map[aliasedCell][]*ir.Site // nil unless the command has aliases
	indices map[groupInstance]uint32
}

// A Command is a step that runs or consumes shaders' work.
type Command struct {
	Step      int
	Sites     []*ir.Site
	Origins   []ir.Origin
	Interlock glsl.Interlock

	// HasAliases is set if a restrict variable shares a resource with another variable.
	HasAliases bool

	first stamp
}

// A stamp says which site of which command made an access. Its low bits hold the stage, and the flags below.
// Later commands have higher stamps, and no access has the stamp 0.
type stamp uint32

const (
	inSection stamp = 1 << iota // inside the interlock's critical section
	coherent
	sampleInterlock // that interlock is one of samples, not of pixels
	stageShift      = iota
	flagBits        = stageShift + 2

	locked    = inSection | coherent
	stageBits = stamp(3) << stageShift
)

// A Stage is a part of the pipeline that accesses memory.
type Stage uint8

// The stages.
const (
	FixedFunction Stage = iota
	Vertex
	Fragment
	Compute
)

func (s stamp) stage() Stage { return Stage(s & stageBits >> stageShift) }

// New returns a detector for a scene's steps.
func New(s *scene.Scene) *Detector {
	d := &Detector{scene: s, steps: s.Steps, next: 1 << flagBits, findings: map[cause]*Finding{}, lastBarrier: -1, fences: map[string]stamp{}}
	d.isTrace, d.finished = s.IsTrace(), d.next
	d.sources.numbers, d.sources.taints, d.indices = map[source]int{}, map[string]uint32{}, map[groupInstance]uint32{}
	for bit := range d.horizons {
		d.horizons[bit] = d.next
	}
	return d
}

// Begin starts a step that is not a barrier.
func (d *Detector) Begin(c Command) {
	c.first = d.next
	d.commands = append(d.commands, c)
	d.next += stamp(len(c.Sites)+len(consumers)) << flagBits
	d.signals, d.aliases = nil, nil
	clear(d.indices)
	if slices.ContainsFunc(c.Sites, func(s *ir.Site) bool { return s.Signals }) {
		d.signals = newSignals()
	}
	if c.HasAliases {
		d.aliases = map[aliasedCell][]*ir.Site{}
	}
}

// IsSequential reports whether the running command must be watched on one goroutine.
func (d *Detector) IsSequential() bool { return d.signals != nil || d.aliases != nil }

// Barrier notes a glMemoryBarrier.
func (d *Detector) Barrier(step int) {
	d.lastBarrier = step
	for bit := range d.horizons {
		if d.steps[step].Barrier>>bit&1 != 0 {
			d.horizons[bit] = d.next
		}
	}
}

func (d *Detector) horizonOf(bit scene.Barrier) stamp {
	return d.horizons[bits.TrailingZeros32(uint32(bit))]
}

func (d *Detector) running() *Command { return &d.commands[len(d.commands)-1] }

// Step returns the step that is running.
func (d *Detector) Step() int { return d.running().Step }

// An actor is a site in a shader, or else a fixed-function consumer.
type actor struct {
	*Command
	site     *ir.Site
	consumer Consumer
}

func (d *Detector) actor(s stamp) actor {
	c := d.running()
	if s < c.first {
		c = &d.commands[sort.Search(len(d.commands), func(i int) bool { return d.commands[i].first > s })-1]
	}
	index := int(s-c.first) >> flagBits
	if index >= len(c.Sites) {
		return actor{Command: c, consumer: Consumer(index - len(c.Sites))}
	}
	return actor{Command: c, site: c.Sites[index]}
}

// BarrierFor returns the bit that orders earlier stores before accesses to a space.
func BarrierFor(space ir.Spaces) scene.Barrier {
	switch space {
	case ir.ImageSpace:
		return scene.ShaderImageAccessBarrier
	case ir.CounterSpace:
		return scene.AtomicCounterBarrier
	case ir.UniformSpace:
		return scene.UniformBarrier
	case ir.TextureSpace:
		return scene.TextureFetchBarrier
	default:
		return scene.ShaderStorageBarrier
	}
}

func (a actor) barrier() scene.Barrier {
	if a.site == nil {
		return consumers[a.consumer].barrier
	}
	return BarrierFor(a.site.Space)
}

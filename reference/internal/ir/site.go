package ir

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// A Site is an access to memory in the source.
type Site struct {
	token.Pos
	Index    int    // among the sites of all stages of the program
	Name     string // what is accessed, as the shader calls it
	Variable *glsl.Variable
	Space    Spaces
	Access   Access
	Coherent bool

	// The handle, which selects a binding, is from FirstHandle to LastHandle.
	FirstHandle, LastHandle int

	Offsets []int // the words that are accessed, from the address on

	// For an element of an array with no size: where it starts, and its stride.
	ArrayStart, ArrayStride int

	Atomic AtomicOp

	// What surrounds the site in program order, filled in by [Program.Survey].
	ResultUsed bool // an atomic's
	Fenced     bool // a memory barrier follows
	Released   bool // and after that, an atomic on a buffer or an image
	Acquired   bool // such an atomic, whose result is used, comes before
	Polls      bool // an atomic that only looks, in a loop that waits for it to change

	// A load that is stored back, and the store with the load that it stands for.
	IsStoredBack bool
	Loaded       *Site
}

// BeyondAnyBuffer is where the addresses of wild indices are held, so that adding
// an offset does not wrap them back into range.
const BeyondAnyBuffer = 1 << 30

// Spaces is a set of ways to reach memory.
type Spaces uint32

// The spaces.
const (
	SharedSpace Spaces = 1 << iota
	StorageSpace
	ImageSpace
	CounterSpace
	UniformSpace
	TextureSpace

	WritableSpaces = SharedSpace | StorageSpace | ImageSpace | CounterSpace
)

// An Access is what a site does to memory.
type Access uint8

// The kinds of access.
const (
	Read Access = iota
	Write
	Update // atomically
)

// An AtomicOp says what an atomic stores.
type AtomicOp struct {
	Kind AtomicKind
	Fn   arith.Op // Combine
}

// An AtomicKind is a family of atomics.
type AtomicKind uint8

// The families of atomics.
const (
	Combine AtomicKind = iota // Fn of the old value and the operand
	Exchange
	CompareAndSwap
	Peek // an atomic counter is read
)

// Changes reports whether the site can change memory.
func (s *Site) Changes() bool { return s.Access != Read && s.Atomic.Kind != Peek && !s.Polls }

// Survey tells each site what surrounds it.
func (p *Program) Survey() {
	p.findPolls()
	p.pairModifications()
	used := make([]bool, p.Values)
	for _, output := range p.Outputs {
		used[output.Value] = true
	}
	var fenced, released Spaces
	signals := false
	for i := range slices.Backward(p.Body) {
		in := &p.Body[i]
		for _, arg := range in.Args {
			used[arg] = true
		}
		if in.Op == Fence && Scope(in.Span) == DeviceScope {
			if fenced |= Spaces(in.N); signals {
				released |= Spaces(in.N)
			}
		}
		if site := in.Site; site != nil {
			site.Fenced, site.Released = fenced&site.Space != 0, released&site.Space != 0
			site.ResultUsed = in.Op == Atomic && used[in.Result]
			signals = signals || in.Op == Atomic && site.Space != SharedSpace
		}
	}
	acquired := false
	for _, in := range p.Body {
		if in.Site != nil {
			in.Site.Acquired = acquired
			acquired = acquired || in.Site.ResultUsed && in.Site.Space != SharedSpace
		}
	}
}

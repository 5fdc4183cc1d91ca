package ir

import (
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
	Restrict bool
	Volatile bool

	// The handle, which selects a binding, is from FirstHandle to LastHandle.
	FirstHandle, LastHandle int

	Offsets []int // the words that are accessed, from the address on
	Needed  []int // those of them that matter: a load may use only some

	// For an element of an array with no size: where it starts, its stride, and the words that it fills.
	ArrayStart, ArrayStride, ElementWords int

	Atomic AtomicOp

	// The rest is filled in by [Survey].
	ResultUsed bool // an atomic's
	Tested     bool // what it reads decides a branch, or goes into an atomic
	Relayed    bool // an atomic's result is tested by way of a shared variable
	Looks      bool // an atomic whose operands change nothing

	SwapsLoaded bool // a compare-and-swap that expects what a load of the same name gave

	Fenced        bool // a memory barrier follows
	FencesBefore  int  // memory barriers that come earlier in the source
	FollowsAtomic bool // so does an atomic on the same name, whose result is used
	BesideAtomic  bool // a coherent load or store of what the shader also updates atomically
	IsPretest     bool // such a load, which is tested before one of those atomics
	IsFlag        bool // a tested load of a coherent word that a loop waits on, or that is volatile among atomics
	Signals       bool // it can order one invocation's work before another's

	Waits   bool // a read that a loop repeats until another invocation changes the word
	Polls   bool // it waits, and only looks
	Spins   bool // it waits, and the loop does not also release what it waits for
	Retries bool // an atomic whose result alone ends its loop

	// Constant is the word that a store or an atomic brings, if IsConstant is set.
	Constant   uint32
	IsConstant bool

	Elected         bool // one lane makes it for its subgroup
	StoresUndefined bool // it may put an undefined value into memory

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

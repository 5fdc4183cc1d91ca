package ir

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// A Site is one access to memory in a shader's text, with its calls inlined.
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

	// The rest is filled in by [Survey]. These say what becomes of the value that is read.
	ResultUsed  bool // it is an atomic, and its result is used
	Tested      bool // the value decides a branch, or is an operand of an atomic
	Relayed     bool // it is an atomic whose result is stored in a shared variable, which is then tested
	Looks       bool // it is an atomic that cannot change the word, such as atomicAdd(x, 0)
	SwapsLoaded bool // it is a compare-and-swap whose comparand comes from a load of the same name

	// These place it among the memory barriers and the atomics, in the order of the text.
	Fenced        bool // a memory barrier for its space comes later
	FencesBefore  int  // the number of memory barriers that come earlier
	FollowsAtomic bool // an atomic on the same name, whose result is used, comes earlier

	// These recognize the plain accesses with which GLSL spells atomic loads and stores.
	BesideAtomic bool // it is a coherent load or store of what the shader also updates atomically
	IsPretest    bool // it is a load that is tested before such an atomic, as in if (x > best) atomicMax(best, x)
	IsFlag       bool // it is a tested load of a coherent word that a loop waits on, or that is volatile among atomics
	Signals      bool // it may act as a release or an acquire

	// These describe a read in a loop.
	Waits   bool // the loop repeats it until another invocation changes the word
	Polls   bool // it waits, and is an atomic that cannot change the word
	Spins   bool // it waits, and the loop does not also release what it waits for
	Retries bool // it is an atomic whose result alone ends the loop

	// Constant is the value of a store or the operand of an atomic, if IsConstant is set.
	Constant   uint32
	IsConstant bool

	Elected         bool // one lane makes the access for its whole subgroup
	StoresUndefined bool // it may put an undefined value into memory

	// In a read-modify-write pair, the load has IsStoredBack set, and the store's Loaded is the load.
	IsStoredBack bool
	Loaded       *Site
}

// BeyondAnyBuffer is the address to which a negative or enormous index is clamped, so that adding an offset
// does not wrap it back into range.
const BeyondAnyBuffer = 1 << 30

// A Spaces is a set of kinds of memory, by how a shader reaches them.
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

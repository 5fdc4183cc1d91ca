// Package ir is the flat program that a shader is lowered to.
//
// A program works on 32-bit words. A [Value] is set once, as in SSA form, and is visible from there to the end
// of the region that sets it. There are no phi nodes: what must outlive a region goes through a slot, which
// can be set again. Control flow is structured, so that a machine can run many invocations in step, with a
// mask of those that are active.
//
// A [Builder] writes a program. [Program.TrackUndefined] adds the code that follows undefined values, and
// [Program.Optimize] makes the forms that are run. [Survey] then describes each access to memory, a [Site],
// for the race detector.
package ir

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Value is a word for each invocation. The zero value stands for none.
type Value int32

// A Program is one stage of a linked program.
type Program struct {
	// Prologue computes the values that are the same for every invocation of a command.
	Prologue []Instr
	Body     []Instr

	Inputs  []Input
	Outputs []Output

	Values, Slots int // one more than the highest
	SharedWords   int
}

// An Input is a word that an invocation starts with.
type Input struct {
	glsl.Word
	Value Value

	// Taint asks for the word's [Origin] if it is undefined, in place of the word.
	Taint bool
}

// An Output is a word that an invocation ends with.
type Output struct {
	glsl.Word
	Value Value
	Taint Value // its [Origin] if undefined; none if it never is, or if that is not tracked
}

// An Instr is an instruction. Its results are consecutive values.
type Instr struct {
	Op      Op
	Fn      arith.Op // Compute, Scan
	Args    []Value
	Result  Value
	Results int

	N, Span uint32 // as each Op says
	Site    *Site  // of an access to memory
	Pos     token.Pos
}

// An Op is a kind of instruction.
type Op uint8

// The instructions. Arguments are in parentheses, and results after the arrow.
const (
	// These depend on their arguments alone.
	Const    Op = iota // → N
	Compute            // (a, b, c) → Fn of them; a driver may take the result of the lane whose number differs by the bit N
	Uniform            // (address) → a word of the default uniform block
	Extent             // (handle, level) → width, height, planes, first texel, levels; a buffer's width is in words
	Describe           // (handle) → the [Trait] N of its binding
	Join               // (taint, taint) → a taint that stands for both; only in checked programs

	// These read, and may be left out if nobody wants their results.
	Get         // → slot N
	GetAt       // (i) → slot N+i, of Span slots
	Interpolate // (x, y) → fragment input N, at the [Place] Span
	Ballot      // (condition) → 4 words, a bit for each lane of the subgroup
	Shuffle     // (value, lane) → value in that lane, whether it is inactive; N lanes form a group, or a subgroup if 0
	Scan        // (value) → Fn over the active lanes of clusters of N, or of subgroups if 0, as the [Reach] Span says
	Load        // (handle, address) → a word for each of Site.Offsets, then whether any was never written
	LoadTexel   // (handle, texel, x, y) → 4 channels
	Sample      // (handle, then [PositionArg] and the rest) → 4 channels
	GatherTexel // (the same) → one component of 4 texels
	ChooseLevel // (handle, level of detail) → the mip level that sampling would read
	TaintNaN    // (value, taint) → the taint, or that of a NaN if the value is one; only in checked programs

	// These have effects.
	Set        // (value): slots N to N+Span get it
	SetAt      // (value, i): slot N+i, of Span slots, gets it
	Store      // (handle, address, a word for each of Site.Offsets)
	StoreTexel // (handle, texel, x, y, 4 channels)
	Atomic     // (handle, address or texel, x, y, operand, comparand) → the old value, whether the invocation is a helper
	Barrier    // barrier(): the invocations of a workgroup wait for each other
	Rendezvous // subgroupBarrier(): likewise for a subgroup
	Fence      // accesses to the [Spaces] N become visible within the [Scope] Span
	Lock       // the interlock's section begins
	Unlock     // and ends

	// These look for undefined behaviour, and are left out if nobody is looking.
	Taint   // (value, condition) → the value, which is undefined by [Origin] N if the condition holds
	Bounds  // (index, limit): the index must be below the limit, or else Origin N applies
	Defined // (taint): it must be 0, since the value that it belongs to reaches the [Sink] N
	Agree   // (index): all invocations of a group must have the same, or else Origin N applies
	NoteNaN // (quotient, dividend, divisor): if this makes a NaN, a later TaintNaN points here

	Note // (words): a narration shows them; N is the index of the note. Only a checked program keeps it.

	// These are control flow. Each region has an End.
	If    // (condition)
	Else  //
	Block // a region with label N
	Loop  // a region with label N that repeats until every invocation has left it
	End   //
	Leave // go on after the End of the region with label N
	Kill  // discard
)

// isPure reports whether the results depend on the arguments alone.
func (op Op) isPure() bool { return op < Get }

// hasEffect reports whether the instruction counts even if its results do not.
func (op Op) hasEffect() bool { return op >= Set && op != Taint }

// Opens reports whether the instruction begins a region.
func (op Op) Opens() bool { return op == If || op == Block || op == Loop }

// A Place is where in a pixel an input is interpolated.
type Place uint32

// The places.
const (
	AtCentroid Place = iota
	AtSample         // x is the sample
	AtOffset         // x and y are from the centre
)

// A Scope is the set of invocations that a fence serves.
type Scope uint32

// The scopes.
const (
	SubgroupScope Scope = iota
	WorkgroupScope
	DeviceScope
)

// A Reach says which lanes of its group contribute to a lane's result.
type Reach uint32

// The reaches.
const (
	AllLanes Reach = iota
	Inclusive
	Exclusive
)

// An Origin is a place where undefined behaviour can start. A program refers to
// one by its index in a table, where index 0 means that all is well.
type Origin struct {
	token.Pos
	Rule       scene.RuleID
	What, Mend string

	// Interpolated is set if the cause follows from an input that multisampling
	// may evaluate outside its triangle.
	Interpolated bool
}

// A Sink is a use that an undefined value must not reach.
type Sink uint32

// The sinks.
const (
	Branch Sink = iota
	Address
	Memory
	Result
)

func (s Sink) String() string {
	return [...]string{"a branch", "an address", "a store", "an output that is kept"}[s]
}

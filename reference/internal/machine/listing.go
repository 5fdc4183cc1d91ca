package machine

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// A Step is an instruction with its jumps, for another machine that runs the same code.
type Step struct {
	*ir.Instr
	Slot   int  // the first one that it touches, among [Code.SlotCount]
	Depth  int  // of the region that it opens, divides, closes or leaves
	Skip   int  // where to go on when no lane is active after it
	Start  int  // of an End: the step that opened the region
	IsLoop bool // of an End
}

// Listing returns the steps of the body, and the depth of the deepest region.
func (c *Code) Listing() (steps []Step, depth int) {
	for _, s := range c.steps {
		steps = append(steps, Step{s.Instr, int(s.slot - firstSlot), int(s.depth), int(s.skip), int(s.start), s.isLoop})
	}
	return steps, c.depth
}

// SlotCount returns how many slots are in use.
func (c *Code) SlotCount() int { return int(c.slotEnd - firstSlot) }

// RegisterOf returns the register of a value, counted without the slots. Results that nothing uses get 0.
func (c *Code) RegisterOf(v ir.Value) int { return max(int(c.registers[v])-c.SlotCount(), 0) }

// Identity returns what a scan gives for no lanes.
func Identity(op arith.Op) uint32 { return identities[op] }

package machine

import (
	"context"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// A loop is looked at once in this many rounds.
const roundsBetweenLooks = 1 << 10

// progress tells a long loop from one that is stuck.
type progress struct {
	rounds  uint64
	changes uint64 // of memory

	hasDiverged bool // only a part of a workgroup has reached a barrier()

	// What the batch looked like at the end of a round of the watched loop.
	watched     *step
	slots       []uint32
	active      simd.Mask
	thenChanges uint64
}

// repeat is called at the end of a loop's round, with lanes still in it. It may
// send them out of the loop.
func (m *Machine) repeat(ctx context.Context, end *step) error {
	p := &m.progress
	p.rounds++
	m.rounds[end.depth]++
	if p.watched != end && p.rounds%roundsBetweenLooks != 0 {
		return nil
	}
	slots := m.words[int(firstSlot)*m.stride : int(m.slotEnd)*m.stride]
	if p.watched != end {
		p.watched, p.slots, p.active, p.thenChanges = end, append(p.slots[:0], slots...), append(p.active[:0], m.active...), p.changes
		return ctx.Err()
	}
	p.watched = nil
	stuck := p.changes == p.thenChanges && slices.Equal(p.active, m.active) && slices.Equal(p.slots, slots)
	lane, loop := m.realLanes().First(), m.steps[end.start].Pos
	switch {
	case lane < 0: // helpers may wait for stores of their own, which never happen
	case !stuck:
		return nil
	case m.Watcher != nil && m.readsSharedData(end):
		m.Watcher.Waits(loop, lane)
	default:
		return fmt.Errorf("%s: this loop never ends: %w", loop.Position(), context.DeadlineExceeded)
	}
	m.parked[end.depth].Or(m.active)
	clear(m.active)
	return nil
}

// changesMemory reports whether a store is progress. Only the round that is looked at is worth comparing.
func (m *Machine) changesMemory(site *ir.Site, memory []uint32, addresses simd.Register, lanes simd.Mask) bool {
	if m.progress.watched == nil {
		return true
	}
	for i, offset := range site.Offsets {
		for lane := range lanes.Lanes() {
			if at := int(addresses[lane]) + offset; at < len(memory) && memory[at] != m.stored[i][lane] {
				return true
			}
		}
	}
	return false
}

// readsSharedData reports whether a loop reads memory that the program also changes.
func (m *Machine) readsSharedData(end *step) bool {
	for i := end.start; &m.steps[i] != end; i++ {
		read := m.steps[i].Site
		if read != nil && slices.ContainsFunc(m.steps, func(s step) bool {
			return s.Site != nil && s.Site.Changes() && s.Site.Variable == read.Variable
		}) {
			return true
		}
	}
	return false
}

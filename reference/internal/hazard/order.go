package hazard

import (
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// ordered reports whether OpenGL orders an access by another invocation before
// one by the invocation in a lane, with no glMemoryBarrier between them.
func (w *Watcher) ordered(earlier, later *witness, lane uint32) bool {
	both := earlier.stamp & later.stamp
	if both&locked == locked && w.excludes(earlier, later) {
		return true
	}
	if earlier.stamp < w.first || earlier.stamp.stage() == FixedFunction || w.stage == FixedFunction {
		return false
	}
	sites := w.running().Sites
	from, to := sites[(earlier.stamp-w.first)>>flagBits], sites[(later.stamp-w.first)>>flagBits]
	switch {
	case from.Space == ir.SharedSpace && earlier.Group != later.Group: // the cells served another workgroup then
		return true
	case w.stage == Compute && earlier.Group == later.Group && w.clocks.separate(earlier, from, to, lane):
		return true
	case both&coherent != 0 && earlier.stamp.stage() == Vertex && w.stage == Fragment && from.Fenced:
		return true
	}
	return w.signals != nil && canSee(from, to) && w.signalled(earlier, from, int(lane), quickSearch) == isOrdered
}

// canSee reports whether ordering two accesses is enough. What is changed must also
// be coherent, although an atomic goes to memory whatever its variable's qualifiers.
func canSee(from, to *ir.Site) bool { return !from.Changes() || isVisible(from) && isVisible(to) }

// excludes reports whether the interlock keeps two sections apart (IL-1, IL-7).
func (w *Watcher) excludes(earlier, later *witness) bool {
	sameFragment := earlier.stamp >= w.first && earlier.Member == later.Member
	overlap := (earlier.stamp|later.stamp)&sampleInterlock == 0 || earlier.Detail&later.Detail != 0
	return earlier.Group == later.Group && overlap && !sameFragment
}

// A clocks follows the barriers in a batch. Its time goes up by one at each barrier or memory barrier. It has
// lanes only for a compute stage.
type clocks struct {
	now   uint32
	lanes []laneClock

	groupLanes, subgroupSize int
	laneOf                   []uint32 // within a workgroup, by local invocation index
}

// fencedSpaces counts the writable spaces other than shared memory. They are consecutive bits from
// [ir.StorageSpace] on.
const fencedSpaces = 3

// A laneClock holds the time of an invocation's latest barrier of each kind. An access with an earlier time
// came before that barrier.
type laneClock struct {
	barrier, rendezvous uint32               // barrier() and subgroupBarrier()
	fenced              [fencedSpaces]uint32 // a memory barrier
	published           [fencedSpaces]uint32 // a memory barrier that a barrier() has followed
}

// SetWorkgroups tells a compute watcher how invocations lie in its lanes: each
// workgroup takes groupLanes, and laneOf maps a local invocation index into them.
func (w *Watcher) SetWorkgroups(groupLanes, subgroupSize int, laneOf []uint32) {
	c := &w.clocks
	c.lanes, c.groupLanes, c.subgroupSize, c.laneOf = make([]laneClock, len(w.Groups)), groupLanes, subgroupSize, laneOf
}

func (c *clocks) reset() {
	if c.now > 0 {
		c.now = 0
		clear(c.lanes)
	}
}

func (c *clocks) tick(lanes simd.Mask, update func(*laneClock)) {
	c.now++
	if c.lanes == nil {
		return
	}
	for lane := range lanes.Lanes() {
		update(&c.lanes[lane])
	}
}

// Fence notes a memory barrier in a shader.
func (w *Watcher) Fence(lanes simd.Mask, spaces ir.Spaces, scope ir.Scope) {
	if scope == ir.SubgroupScope { // it matters only with subgroupBarrier(), which includes it
		return
	}
	w.clocks.tick(lanes, func(c *laneClock) {
		for i := range c.fenced {
			if spaces&(ir.StorageSpace<<i) != 0 {
				c.fenced[i] = w.clocks.now
			}
		}
	})
	if w.signals != nil {
		for lane := range lanes.Lanes() {
			w.batch.lanes[lane].fenced.note(spaces, scope, w.clocks.now)
		}
	}
}

// Meet notes a barrier().
func (w *Watcher) Meet(lanes simd.Mask) {
	w.clocks.tick(lanes, func(c *laneClock) { c.barrier, c.published = w.clocks.now, c.fenced })
	if w.signals != nil {
		for lane := range lanes.Lanes() {
			l := &w.batch.lanes[lane]
			l.barrier = meeting{w.clocks.now, l.fenced}
		}
		w.pool(lanes, w.clocks.groupLanes)
	}
}

// Rendezvous notes a subgroupBarrier().
func (w *Watcher) Rendezvous(lanes simd.Mask, subgroupSize int) {
	w.clocks.tick(lanes, func(c *laneClock) {
		c.rendezvous, c.fenced = w.clocks.now, [...]uint32{w.clocks.now, w.clocks.now, w.clocks.now}
	})
	if w.signals != nil {
		for lane := range lanes.Lanes() {
			l := &w.batch.lanes[lane]
			l.rendezvous = meeting{w.clocks.now, l.fenced}
			l.rendezvous.fenced.note(ir.WritableSpaces, ir.SubgroupScope, w.clocks.now)
		}
		w.pool(lanes, subgroupSize)
	}
}

// separate reports whether a barrier lies between two accesses of one workgroup (MEM-5).
func (c *clocks) separate(earlier *witness, from, to *ir.Site, lane uint32) bool {
	if c.now == 0 {
		return false
	}
	otherLane := lane - lane%uint32(c.groupLanes) + c.laneOf[earlier.Member]
	other, me, then := &c.lanes[otherLane], &c.lanes[lane], earlier.time
	mustPublish := from.Changes() && from.Space != ir.SharedSpace
	if !canSee(from, to) {
		return false
	}
	if size := uint32(c.subgroupSize); otherLane/size == lane/size && min(other.rendezvous, me.rendezvous) > then {
		return true
	}
	if mustPublish {
		return other.published[bits.TrailingZeros32(uint32(from.Space/ir.StorageSpace))] > then
	}
	return me.barrier > then
}

// between reports whether a barrier() has come since an access of a lane's
// workgroup, and whether its invocation has made a memory barrier.
func (c *clocks) between(earlier *witness, from *ir.Site, lane uint32) (barrier, fence bool) {
	other := &c.lanes[lane-lane%uint32(c.groupLanes)+c.laneOf[earlier.Member]]
	space := bits.TrailingZeros32(uint32(from.Space / ir.StorageSpace))
	return c.lanes[lane].barrier > earlier.time, space < fencedSpaces && other.fenced[space] > earlier.time
}

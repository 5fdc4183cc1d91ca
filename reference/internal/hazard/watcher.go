package hazard

import (
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// A Watcher follows the batches of one stage on one goroutine.
type Watcher struct {
	*Detector
	stage Stage

	// Lanes says who runs in each lane of the batch.
	Lanes []Identity

	// Rank orders the work of several watchers: of their findings on one cause,
	// the one with the lowest rank stands. It must not fall during a command.
	Rank uint64

	section  simd.Mask
	clocks   clocks
	reported map[cause]bool

	// The access in progress.
	shadow         *Shadow
	stamp, horizon stamp
	first          stamp // of the running command
	touches        []touch
}

// A touch is one lane's share of an access.
type touch struct{ lane, cell uint32 }

// Watch returns a watcher for batches of up to some lanes.
func (d *Detector) Watch(stage Stage, lanes int) *Watcher {
	return &Watcher{
		Detector: d, stage: stage, Lanes: make([]Identity, lanes), section: simd.NewMask(lanes), reported: map[cause]bool{},
	}
}

// StartBatch forgets the locks and barriers of the previous batch.
func (w *Watcher) StartBatch() {
	clear(w.section)
	w.clocks.reset()
}

// Lock notes that lanes enter the interlock's section.
func (w *Watcher) Lock(lanes simd.Mask) { w.section[:len(lanes)].Or(lanes) }

// Unlock notes that lanes leave it.
func (w *Watcher) Unlock(lanes simd.Mask) { w.section[:len(lanes)].AndNot(lanes) }

// A Change is the words that a store puts in each lane's cell, and the memory
// that they go to.
type Change struct {
	Values []simd.Register
	Memory []uint32

	None bool // the access is an atomic that changes nothing, and so only reads
}

// Access checks and records an access by each lane to the cell at its index
// plus an offset. It carries out a plain store itself, lane by lane, since
// whether two stores race depends on their values.
func (w *Watcher) Access(site *ir.Site, s *Shadow, cells simd.Register, offset uint32, lanes simd.Mask, change Change) {
	if !w.start(site, s) {
		return
	}
	w.touches = w.touches[:0]
	for lane := range lanes.Lanes() {
		if cell := cells[lane] + offset; cell < s.cells {
			w.touches = append(w.touches, touch{uint32(lane), cell})
		}
	}
	if site.Polls || change.None { // a poll needs the other access to come first, as a plain read would
		w.finish(ir.Read, change)
	} else {
		w.finish(site.Access, change)
	}
}

// Read is [Watcher.Access] for one lane that reads one cell.
func (w *Watcher) Read(site *ir.Site, s *Shadow, lane, cell int) {
	if w.start(site, s) {
		w.touches = append(w.touches[:0], touch{uint32(lane), uint32(cell)})
		w.finish(ir.Read, Change{})
	}
}

// Fetch notes that a fixed-function stage reads the words from first up to end.
func (w *Watcher) Fetch(consumer Consumer, s *Shadow, first, end int) {
	command := w.running()
	if !w.aim(s, len(command.Sites)+int(consumer), w.Detector.horizon(consumers[consumer].barrier), ir.Read) {
		return
	}
	w.touches = w.touches[:0]
	for cell := first; cell < min(end, int(s.cells)); cell++ {
		w.touches = append(w.touches, touch{cell: uint32(cell)})
	}
	w.finish(ir.Read, Change{})
}

func (w *Watcher) start(site *ir.Site, s *Shadow) bool {
	horizon := w.Detector.horizon(BarrierFor(site.Space))
	if site.Space == ir.SharedSpace {
		horizon = w.running().first
	}
	if !w.aim(s, site.Index, horizon, site.Access) {
		return false
	}
	if site.Coherent {
		w.stamp |= coherent
	}
	if w.running().Interlock.IsPerSample() {
		w.stamp |= sampleInterlock
	}
	return true
}

// aim sets up an access, and reports whether it needs any attention.
func (w *Watcher) aim(s *Shadow, index int, horizon stamp, kind ir.Access) bool {
	w.shadow, w.horizon, w.first = s, horizon, w.running().first
	w.stamp = w.first + stamp(index)<<flagBits | stamp(w.stage)<<stageShift
	return kind != ir.Read || s.KeepsReads || s.latest[ir.Write].since(horizon) != nil || s.latest[ir.Update].since(horizon) != nil
}

func (w *Watcher) finish(kind ir.Access, change Change) {
	for other := range accessKinds {
		if other != kind {
			w.check(&w.shadow.latest[other], w.horizon)
			w.check(&w.shadow.concurrent[other], w.horizon)
		} else if kind == ir.Update {
			w.checkAtomics()
		}
	}
	if kind != ir.Read || w.shadow.KeepsReads {
		w.record(kind, change)
	}
}

func (w *Watcher) witness(lane uint32) witness {
	me := witness{w.stamp | stamp(w.section[lane>>6]>>(lane&63)&1)*inSection, w.Lanes[lane]}
	me.Detail |= w.clocks.now
	return me
}

// check compares the access with every witness of a plane from a stamp on.
func (w *Watcher) check(p *plane, horizon stamp) {
	pages := p.since(horizon)
	if pages == nil {
		return
	}
	for _, t := range w.touches {
		page := pages[t.cell>>pageShift].Load()
		if page == nil {
			continue
		}
		if earlier := &page[t.cell%pageCells]; earlier.stamp >= horizon && !w.isOwn(earlier, t.lane) {
			if later := w.witness(t.lane); !w.ordered(earlier, &later, t.lane) {
				w.conflict(t, *earlier, later)
			}
		}
	}
}

// Atomics conflict only with those of earlier commands, so most need no check.
func (w *Watcher) checkAtomics() {
	if w.horizon < w.first {
		w.check(&w.shadow.latest[ir.Update], w.horizon)
	}
}

// isOwn reports whether a witness is of the invocation in a lane.
func (w *Watcher) isOwn(earlier *witness, lane uint32) bool {
	me := &w.Lanes[lane]
	return earlier.Group == me.Group && earlier.Member == me.Member && (earlier.Detail == me.Detail || w.stage == Compute) &&
		earlier.stamp >= w.first && (earlier.stamp^w.stamp)&stageBits == 0
}

func (w *Watcher) record(kind ir.Access, change Change) {
	s := w.shadow
	pages := s.latest[kind].open(s.cells, w.stamp|inSection)
	others := kind == ir.Write && s.concurrent[kind].since(w.horizon) != nil
	for _, t := range w.touches {
		page := pages[t.cell>>pageShift].Load()
		if page == nil {
			page = allocate(&pages[t.cell>>pageShift])
		}
		latest, me := &page[t.cell%pageCells], w.witness(t.lane)
		if latest.stamp >= w.horizon && !w.isOwn(latest, t.lane) && !w.ordered(latest, &me, t.lane) {
			others = kind == ir.Write
			w.displace(kind, t, latest, me, change)
		} else if others {
			w.checkOtherStore(t, me, change)
		}
		*latest = me
		for word, values := range change.Values {
			change.Memory[int(t.cell)*len(change.Values)+word] = values[t.lane]
		}
	}
}

// displace makes room for an access that is concurrent with the latest of its kind.
func (w *Watcher) displace(kind ir.Access, t touch, latest *witness, me witness, change Change) {
	if kind == ir.Write && change.alters(t) {
		w.conflict(t, *latest, me)
	}
	slot := &w.shadow.concurrent[kind].open(w.shadow.cells, latest.stamp)[t.cell>>pageShift]
	page := slot.Load()
	if page == nil {
		page = allocate(slot)
	}
	// A witness from another group is the less likely to be ordered before what comes next.
	if kept := &page[t.cell%pageCells]; kept.stamp < w.first || latest.Group != me.Group || kept.Group == me.Group {
		*kept = *latest
	}
}

func (w *Watcher) checkOtherStore(t touch, me witness, change Change) {
	page := w.shadow.concurrent[ir.Write].since(1)[t.cell>>pageShift].Load()
	if page == nil {
		return
	}
	other := &page[t.cell%pageCells]
	if other.stamp >= w.horizon && !w.isOwn(other, t.lane) && change.alters(t) && !w.ordered(other, &me, t.lane) {
		w.conflict(t, *other, me)
	}
}

func (c Change) alters(t touch) bool {
	for word, values := range c.Values {
		if c.Memory[int(t.cell)*len(c.Values)+word] != values[t.lane] {
			return true
		}
	}
	return false
}

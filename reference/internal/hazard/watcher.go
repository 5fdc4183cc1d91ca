package hazard

import (
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// A Watcher follows the batches of one stage on one goroutine.
type Watcher struct {
	*Detector
	stage Stage

	// These hold the [Identity] of the invocation in each lane.
	Groups, Members, Details simd.Register

	// Draws holds the record of a multi-draw that each lane belongs to.
	Draws simd.Register

	// AtEdge holds the fragments whose plain inputs may be evaluated outside their triangle.
	AtEdge simd.Mask

	// Rank orders the work of several watchers: of their findings on one cause,
	// the one with the lowest rank stands. It must not fall during a command.
	Rank uint64

	section  simd.Mask
	clocks   clocks
	batch    signalBatch
	reported map[cause]bool

	// These serve cachedTaint. They hold for the command whose first stamp is answered.
	answered   stamp
	answers    map[taintQuery]uint32
	lastQuery  taintQuery
	lastAnswer uint32

	access
	records simd.Register // scratch space for cells that differ from the addresses
	few     simd.Mask     // scratch space for a set of one or two lanes
}

// An access is the instruction in progress.
type access struct {
	shadow         *Shadow
	stamp, horizon stamp
	first          stamp // of the running command

	addresses simd.Register
	offset    uint32
	lanes     simd.Mask

	// While it is recorded.
	cells  simd.Register // the addresses, counted in grains
	change Change
	stored int // the lanes below this one have had their stores carried out
}

// A touch is one lane's share of an access.
type touch struct{ lane, cell uint32 }

// Watch returns a watcher for batches of up to some lanes.
func (d *Detector) Watch(stage Stage, lanes int) *Watcher {
	w := &Watcher{Detector: d, stage: stage, section: simd.NewMask(lanes), few: simd.NewMask(lanes), reported: map[cause]bool{}}
	w.AtEdge = simd.NewMask(lanes)
	for _, register := range []*simd.Register{&w.Groups, &w.Members, &w.Details, &w.Draws, &w.records} {
		*register = make(simd.Register, 64*len(w.section))
	}
	return w
}

func (w *Watcher) identity(lane int) Identity {
	return Identity{w.Groups[lane], w.Members[lane], w.Details[lane]}
}

// ShadesFragments reports whether the watcher follows the fragment stage.
func (w *Watcher) ShadesFragments() bool { return w.stage == Fragment }

// StartBatch forgets the locks and barriers of the previous batch.
func (w *Watcher) StartBatch() {
	clear(w.section)
	w.clocks.reset()
	w.startSignals()
	if w.stage == Compute { // no workgroup outlasts its batch
		clear(w.indices)
	}
}

// Lock notes that lanes enter the interlock's section.
func (w *Watcher) Lock(lanes simd.Mask) { w.section.Or(lanes) }

// Unlock notes that lanes leave it.
func (w *Watcher) Unlock(lanes simd.Mask) { w.section.AndNot(lanes) }

// A Change is the words that a store is about to put in each lane's cell, and
// the memory that they go to.
type Change struct {
	Values []simd.Register
	Memory []uint32

	None bool // the access is an atomic that changes nothing, and so only reads
}

// Access checks and records an access by each lane to the site's words, from its
// address plus a base. Whether two stores race depends on their values, so it
// may carry out some of a store's lanes ahead of the caller.
func (w *Watcher) Access(site *ir.Site, s *Shadow, addresses simd.Register, base uint32, lanes simd.Mask, change Change) {
	kind := site.Access
	if w.aliases != nil {
		for lane := range lanes.Lanes() {
			for _, offset := range site.Needed {
				w.checkAliases(site, s, addresses[lane]+base+uint32(offset), lane)
			}
		}
	}
	if site.Polls || change.None { // a poll needs the other access to come first, as a plain read would
		kind = ir.Read
	}
	if site.IsStoredBack {
		return
	}
	w.start(site, s)
	if !w.needsAttention(site.Access) {
		return
	}
	w.addresses, w.lanes = addresses, lanes
	for _, offset := range site.Needed {
		w.offset = base + uint32(offset)
		w.checkOthers(kind)
	}
	if kind == ir.Read && !s.KeepsReads {
		return
	}
	if records := w.wholeRecords(site.Needed, kind); records != nil {
		s.grains[kind] = uint32(len(site.Needed))
		w.record(kind, records, 0, change)
		return
	}
	s.refine(kind)
	for i, offset := range site.Needed {
		word := change
		if len(site.Offsets) > 1 && kind == ir.Write {
			word.Values = change.Values[i:][:1]
		}
		w.record(kind, addresses, base+uint32(offset), word)
	}
}

// wholeRecords returns the index of the record that each lane accesses, or nil. Each must access one whole
// record of an array that starts the buffer, and the shadow must be able to keep one witness for each record.
func (w *Watcher) wholeRecords(offsets []int, kind ir.Access) simd.Register {
	grain := uint32(len(offsets))
	if grain <= 1 || w.shadow.latest[kind].pages.Load() != nil && w.shadow.grains[kind] != grain {
		return nil
	}
	for i, offset := range offsets {
		if offset != i {
			return nil
		}
	}
	for lane := range w.lanes.Lanes() {
		w.records[lane] = w.addresses[lane] / grain
		if w.addresses[lane]%grain != 0 {
			return nil
		}
	}
	return w.records
}

// Read is [Watcher.Access] for one lane that reads one cell.
func (w *Watcher) Read(site *ir.Site, s *Shadow, lane, cell int) {
	if w.aliases != nil {
		w.checkAliases(site, s, uint32(cell), lane)
	}
	w.start(site, s)
	if w.needsAttention(site.Access) {
		w.readOne(lane, cell)
	}
}

// Fetch notes that a fixed-function stage reads some bytes.
func (w *Watcher) Fetch(consumer Consumer, s *Shadow, offset, size int) {
	w.Use(s, consumer, offset, size)
	w.prepare(s, len(w.running().Sites)+int(consumer), w.horizonOf(consumers[consumer].barrier))
	if w.needsAttention(ir.Read) {
		for cell := offset / 4; 4*cell < offset+size; cell++ {
			w.readOne(0, cell)
		}
	}
}

func (w *Watcher) readOne(lane, cell int) {
	clear(w.few)
	w.few.Add(lane)
	w.records[lane], w.addresses, w.offset, w.lanes = uint32(cell), w.records, 0, w.few
	w.checkOthers(ir.Read)
	if w.shadow.KeepsReads {
		w.shadow.refine(ir.Read)
		w.record(ir.Read, w.addresses, 0, Change{})
	}
}

// start sets up an access by a site.
func (w *Watcher) start(site *ir.Site, s *Shadow) {
	horizon := w.horizonOf(BarrierFor(site.Space))
	if site.Space == ir.SharedSpace {
		horizon = w.running().first
	}
	w.prepare(s, site.Index, horizon)
	if site.Coherent {
		w.stamp |= coherent
	}
	if w.running().Interlock.IsPerSample() {
		w.stamp |= sampleInterlock
	}
}

// prepare sets up an access by the site or the consumer with an index.
func (w *Watcher) prepare(s *Shadow, index int, horizon stamp) {
	w.shadow, w.horizon, w.first = s, horizon, w.running().first
	w.stamp = w.first + stamp(index)<<flagBits | stamp(w.stage)<<stageShift
}

// needsAttention reports whether the access must be checked or recorded. Most reads need neither.
func (w *Watcher) needsAttention(kind ir.Access) bool {
	s := w.shadow
	return kind != ir.Read || s.KeepsReads || s.latest[ir.Write].since(w.horizon) != nil || s.latest[ir.Update].since(w.horizon) != nil
}

// checkOthers compares the access with the witnesses of the other kinds. Those of its own kind are met when it
// is recorded.
func (w *Watcher) checkOthers(kind ir.Access) {
	for other := range accessKinds {
		if other != kind {
			w.check(&w.shadow.latest[other], w.shadow.grains[other])
			w.check(&w.shadow.concurrent[other], w.shadow.grains[other])
		} else if kind == ir.Update && w.horizon < w.first { // atomics conflict only with those of earlier commands
			w.check(&w.shadow.latest[other], w.shadow.grains[other])
		}
	}
}

func (w *Watcher) witness(lane uint32) witness {
	return witness{w.stamp | stamp(w.section[lane>>6]>>(lane&63)&1)*inSection, w.identity(int(lane)), w.clocks.now}
}

// check compares the access with the witnesses in a table.
func (w *Watcher) check(p *witnessTable, grain uint32) {
	pages := p.since(w.horizon)
	if pages == nil {
		return
	}
	addresses, offset, limit, horizon := w.addresses, w.offset, w.shadow.cells, w.horizon
	for word, rest := range w.lanes {
		for ; rest != 0; rest &= rest - 1 {
			lane := uint32(word<<6 + bits.TrailingZeros64(rest))
			address := addresses[lane] + offset
			if address >= limit {
				continue
			}
			cell := address
			if grain > 1 {
				cell /= grain
			}
			if page := pages[cell>>pageShift].Load(); page != nil && page[cell%pageCells].stamp >= horizon {
				if earlier := &page[cell%pageCells]; w.isConcurrent(earlier, lane) {
					w.conflict(touch{lane, address}, *earlier)
				}
			}
		}
	}
}

// isConcurrent reports whether nothing orders a witness since the horizon before a lane's access.
func (w *Watcher) isConcurrent(earlier *witness, lane uint32) bool {
	isOwn := earlier.Group == w.Groups[lane] && earlier.Member == w.Members[lane] &&
		earlier.Detail == w.Details[lane] && earlier.stamp >= w.first && earlier.stamp.stage() == w.stage
	if isOwn {
		return false
	}
	later := w.witness(lane)
	return !w.ordered(earlier, &later, lane)
}

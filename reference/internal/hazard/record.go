package hazard

import (
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// This file keeps a shadow's witnesses up to date.

// record makes the access the latest witness of its kind. This is the detector's hottest loop.
func (w *Watcher) record(kind ir.Access, cells simd.Register, offset uint32, change Change) {
	w.cells, w.offset, w.change, w.stored = cells, offset, change, 0
	pages := w.shadow.latest[kind].open(w.shadow.cells, w.stamp|inSection)
	var current *page
	index, limit, now := ^uint32(0), w.shadow.cells/w.shadow.grains[kind], w.clocks.now
	for word, rest := range w.lanesToRecord(kind) {
		if rest == 0 {
			continue
		}
		cells, section := w.cells[word<<6:], w.section[word]
		groups, members, details := (*[64]uint32)(w.Groups[word<<6:]), (*[64]uint32)(w.Members[word<<6:]), (*[64]uint32)(w.Details[word<<6:])
		for ; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest) & 63
			cell := cells[i] + offset
			if cell >= limit {
				continue
			}
			if cell>>pageShift != index {
				index = cell >> pageShift
				current = obtain(&pages[index])
			}
			latest := &current[cell%pageCells]
			if latest.stamp >= w.horizon {
				w.retire(kind, touch{uint32(word<<6 + i), cell}, latest)
			}
			latest.stamp, latest.time = w.stamp|stamp(section>>i&1), now
			latest.Group, latest.Member, latest.Detail = groups[i], members[i], details[i]
		}
	}
}

// lanesToRecord returns the lanes that are worth recording. If all of them read or update one cell, only two
// witnesses would remain, so the first and the last lane are enough.
func (w *Watcher) lanesToRecord(kind ir.Access) simd.Mask {
	first, last := w.lanes.First(), w.lanes.Last()
	if kind == ir.Write || first == last || w.cells[first] != w.cells[last] {
		return w.lanes
	}
	for lane := range w.lanes.Lanes() {
		if w.cells[lane] != w.cells[first] {
			return w.lanes
		}
	}
	clear(w.few)
	w.few.Add(first)
	w.few.Add(last)
	return w.few
}

// retire handles the latest witness of a kind, which a lane's access is about to replace. If the two are
// concurrent, it may be kept as the cell's second witness.
func (w *Watcher) retire(kind ir.Access, t touch, latest *witness) {
	table, concurrent := &w.shadow.concurrent[kind], w.isConcurrent(latest, t.lane)
	if kind == ir.Write && concurrent {
		w.compareStores(t, latest)
	} else if pages := table.since(w.horizon); kind == ir.Write && pages != nil {
		page := pages[t.cell>>pageShift].Load()
		if page != nil && page[t.cell%pageCells].stamp >= w.horizon && w.isConcurrent(&page[t.cell%pageCells], t.lane) {
			w.compareStores(t, &page[t.cell%pageCells])
		}
	}
	if !concurrent {
		return
	}
	// A witness from another group is the less likely to be ordered before what comes next.
	kept := &obtain(&table.open(w.shadow.cells, latest.stamp)[t.cell>>pageShift])[t.cell%pageCells]
	if group := w.Groups[t.lane]; kept.stamp < w.first || latest.Group != group || kept.Group == group {
		*kept = *latest
	}
}

// compareStores reports two unordered stores, unless they store the same value and neither is part of a
// read-modify-write. To see the earlier value, it first carries out the stores of the lower lanes.
func (w *Watcher) compareStores(t touch, earlier *witness) {
	values, memory, grain := w.change.Values, w.change.Memory, w.shadow.grains[ir.Write]
	for ; w.stored < int(t.lane); w.stored++ {
		if cell := w.cells[w.stored] + w.offset; w.lanes.Has(w.stored) && cell < w.shadow.cells/grain {
			for word := range values {
				memory[int(cell)*len(values)+word] = values[word][w.stored]
			}
		}
	}
	races := w.actor(earlier.stamp).site.Loaded != nil || w.actor(w.stamp).site.Loaded != nil
	for word := range values {
		races = races || memory[int(t.cell)*len(values)+word] != values[word][t.lane]
	}
	if races {
		w.conflict(touch{t.lane, t.cell * grain}, *earlier)
	}
}

package hazard

import (
	"maps"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/glcheck/glcheck/reference/internal/zone"
)

// Taints are kept beside a resource: one for each word of a buffer, and [TexelTaints] for each texel.
//
// Most storage is invalidated and then written whole. So taints are kept as a few runs of equal
// cells until somebody asks for them one by one, and take no room again once all are 0.
//
// Goroutines may share them through [Taints.Held] and [Taints.Open], as long as they keep to different cells.
type Taints struct {
	cells, perCell int

	words     atomic.Pointer[[]uint32]
	runs      []taintRun // they cover all cells, if hasRuns is set
	hasRuns   atomic.Bool
	expansion sync.Mutex

	// mixed holds the taints of the bytes in those words of a buffer whose bytes differ. An
	// entry counts while the word's own taint is the highest of them: a shader's store ends that.
	mixed map[int][4]uint32

	// These save searching the words.
	lastTainted int      // where Settle last found a taint
	lastClean   zone.Box // the box in which Any last found none
}

// TexelTaints is the number of taints of a texel, one for each channel.
const TexelTaints = 4

// AllChannels selects every taint of a cell.
var AllChannels = [TexelTaints]bool{true, true, true, true}

type taintRun struct {
	end    int
	taints [TexelTaints]uint32
}

// maxRuns keeps a change to the runs cheap.
const maxRuns = 256

// NewTaints returns the taints of some words, all 0.
func NewTaints(words int) *Taints { return &Taints{cells: words, perCell: 1} }

// NewTexelTaints returns the taints of some texels, all 0.
func NewTexelTaints(texels int) *Taints { return &Taints{cells: texels, perCell: TexelTaints} }

// IsEmpty reports whether all taints are known to be 0. The receiver may be nil.
func (t *Taints) IsEmpty() bool { return t == nil || !t.hasRuns.Load() && t.words.Load() == nil }

// Held returns the taints, or nil if they are empty. The receiver may be nil.
func (t *Taints) Held() []uint32 {
	if t.IsEmpty() {
		return nil
	}
	return t.Open()
}

// Open returns the taints, for some to be set.
func (t *Taints) Open() []uint32 {
	if words := t.words.Load(); words != nil {
		return *words
	}
	t.expansion.Lock()
	defer t.expansion.Unlock()
	if t.words.Load() == nil {
		words, first := make([]uint32, t.cells*t.perCell), 0
		for _, run := range t.runs {
			t.fillWords(words, first, run.end, run.taints, AllChannels)
			first = run.end
		}
		t.words.Store(&words)
		t.runs = nil
		t.hasRuns.Store(false)
	}
	return *t.words.Load()
}

func (t *Taints) fillWords(words []uint32, first, end int, taints [TexelTaints]uint32, channels [TexelTaints]bool) {
	words = words[first*t.perCell : end*t.perCell]
	if channels == AllChannels && taints == [TexelTaints]uint32{} {
		clear(words)
		return
	}
	for channel := range t.perCell {
		for i := channel; channels[channel] && i < len(words); i += t.perCell {
			words[i] = taints[channel]
		}
	}
}

// Fill gives some channels of the cells in a box their taints. The receiver may be nil.
func (t *Taints) Fill(box zone.Box, taints [TexelTaints]uint32, channels [TexelTaints]bool) {
	if t == nil || t.IsEmpty() && taints == [TexelTaints]uint32{} {
		return
	}
	t.lastClean = zone.Box{}
	if box.Cells() == t.cells && channels == AllChannels {
		t.words.Store(nil)
	}
	for first, end := range box.Runs() {
		if t.words.Load() != nil || len(t.runs) > maxRuns {
			t.fillWords(t.Open(), first, end, taints, channels)
		} else {
			t.fillRuns(first, end, taints, channels)
		}
	}
}

func (t *Taints) fillRuns(first, end int, taints [TexelTaints]uint32, channels [TexelTaints]bool) {
	if t.runs == nil {
		t.runs = []taintRun{{end: t.cells}}
	}
	from, to := t.split(first), t.split(end)
	for i := from; i < to; i++ {
		t.fillWords(t.runs[i].taints[:], 0, 1, taints, channels)
	}
	merged := t.runs[:1]
	for _, run := range t.runs[1:] {
		if last := &merged[len(merged)-1]; last.taints == run.taints {
			last.end = run.end
		} else {
			merged = append(merged, run)
		}
	}
	t.runs = merged
	if len(merged) == 1 && merged[0].taints == [TexelTaints]uint32{} {
		t.runs = nil
	}
	t.hasRuns.Store(t.runs != nil)
}

// runOf returns the index of the run that has a cell.
func (t *Taints) runOf(cell int) int {
	return sort.Search(len(t.runs), func(i int) bool { return t.runs[i].end > cell })
}

// split makes a run start at a cell, and returns its index.
func (t *Taints) split(cell int) int {
	i := t.runOf(cell)
	if cell == 0 || i > 0 && t.runs[i-1].end == cell {
		return i
	}
	t.runs = slices.Insert(t.runs, i, taintRun{cell, t.runs[i].taints})
	return i + 1
}

// Any reports whether a box has a taint. The receiver may be nil.
func (t *Taints) Any(box zone.Box) bool {
	if t.IsEmpty() || box == t.lastClean {
		return false
	}
	for first, end := range box.Runs() {
		if words := t.words.Load(); words != nil {
			if slices.ContainsFunc((*words)[min(first, t.cells)*t.perCell:min(end, t.cells)*t.perCell], isTaint) {
				return true
			}
			continue
		}
		for _, run := range t.runs[t.runOf(first):min(t.runOf(end-1)+1, len(t.runs))] {
			if run.taints != [TexelTaints]uint32{} {
				return true
			}
		}
	}
	t.lastClean = box
	return false
}

func isTaint(taint uint32) bool { return taint != 0 }

// Settle must be called after a step that may have changed the taints through [Taints.Open]. If all are 0 now,
// it frees them.
func (t *Taints) Settle() {
	if t == nil || t.words.Load() == nil {
		return
	}
	words := *t.words.Load()
	t.lastClean = zone.Box{}
	if i := slices.IndexFunc(words[t.lastTainted:], isTaint); i >= 0 {
		t.lastTainted += i
		return
	}
	t.lastTainted = slices.IndexFunc(words[:t.lastTainted], isTaint)
	if t.lastTainted < 0 {
		t.words.Store(nil)
		t.lastTainted, t.mixed = 0, nil
	}
}

// bytesOf returns the taint of each byte in a word of a buffer.
func (t *Taints) bytesOf(word int) [4]uint32 {
	var taint uint32
	switch words := t.words.Load(); {
	case word >= t.cells:
	case words != nil:
		taint = (*words)[word]
	case t.runs != nil:
		taint = t.runs[t.runOf(word)].taints[0]
	}
	if bytes, isMixed := t.mixed[word]; isMixed && slices.Max(bytes[:]) == taint {
		return bytes
	}
	return [4]uint32{taint, taint, taint, taint}
}

// OfBytes returns the taint of a few bytes of a buffer, or 0 if none has one. The receiver may be nil.
func (t *Taints) OfBytes(offset, size int) (taint uint32) {
	if t.IsEmpty() {
		return 0
	}
	for end := offset + size; offset < end; offset += 4 - offset%4 {
		bytes := t.bytesOf(offset / 4)
		taint = max(taint, slices.Max(bytes[offset%4:min(end-offset&^3, 4)]))
	}
	return taint
}

// FillBytes gives some bytes of a buffer a taint, which may be 0. The receiver may be nil.
func (t *Taints) FillBytes(offset, size int, taint uint32) {
	if t == nil || t.IsEmpty() && taint == 0 {
		return
	}
	end := offset + size
	head := min((offset+3)&^3, end)
	tail := max(end&^3, head)
	t.fillWithinWord(offset, head, taint)
	t.fillWithinWord(tail, end, taint)
	if head == tail {
		return
	}
	t.Fill(zone.Range(head/4, tail/4), [TexelTaints]uint32{taint}, AllChannels)
	if len(t.mixed) < (tail-head)/4 {
		maps.DeleteFunc(t.mixed, func(word int, _ [4]uint32) bool { return head/4 <= word && word < tail/4 })
		return
	}
	for word := head / 4; word < tail/4; word++ {
		delete(t.mixed, word)
	}
}

func (t *Taints) fillWithinWord(first, end int, taint uint32) {
	if first == end {
		return
	}
	word := first / 4
	bytes := t.bytesOf(word)
	for at := first; at < end; at++ {
		bytes[at%4] = taint
	}
	highest := slices.Max(bytes[:])
	t.Fill(zone.Range(word, word+1), [TexelTaints]uint32{highest}, AllChannels)
	delete(t.mixed, word)
	if slices.Min(bytes[:]) != highest {
		if t.mixed == nil {
			t.mixed = map[int][4]uint32{}
		}
		t.mixed[word] = bytes
	}
}

// CopyBytes gives some bytes of a buffer, which have no taints, those of as many bytes of another.
func (t *Taints) CopyBytes(offset int, from *Taints, source, size int) {
	first, taint := 0, uint32(0) // of a run of bytes with one taint
	for at := 0; at < size; {
		bytes := from.bytesOf((source + at) / 4)
		for _, next := range bytes[(source+at)%4:][:min(4-(source+at)%4, size-at)] {
			if next != taint {
				t.FillBytes(offset+first, at-first, taint)
				first, taint = at, next
			}
			at++
		}
	}
	t.FillBytes(offset+first, size-first, taint)
}

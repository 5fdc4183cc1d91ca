package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A store is a buffer or an image with its bounds. It has a word for each word of a
// buffer, and for each channel of a texel, as a shader would see it.
//
// Most of most resources is exact, so bounds are kept only in the pages that need them.
type store struct {
	content scene.Words // the reference's own values, packed
	pages   pageTable

	// isShared is set while the content is not this store's to change. All changes then go
	// to pages, which spares a run for a few pixels from copying a large image.
	isShared bool
	opened   int // pages with words
	held     int // pages of either kind

	lost *interval.Word // why all words were last forgotten, if they are not replaced since

	reader *reader // while the cells that a draw samples are collected

	cells, width int // width is the words of a cell

	image      *scene.Image // nil for a buffer
	channels   []scene.Channel
	texelWords int
}

// A depth image has two more words for each texel, which tell what drew the depth. A driver
// repeats its own rounding, so two depths from one source are equal even if their bounds are wide.
const (
	depthSource = 2 + iota // equal for depths that any driver computes alike, or 0
	depthProgram
	depthWidth
)

func bufferStore(content scene.Words, words int) *store {
	return &store{content: content, cells: words, width: 1}
}

func imageStore(m *scene.Image, content scene.Words) *store {
	s := &store{content: content, isShared: true, cells: m.Texels(), image: m, channels: m.Format.Channels(), texelWords: m.Format.TexelWords()}
	s.width = len(s.channels)
	if m.Format.IsDepth() {
		s.width = depthWidth
	}
	return s
}

func (s *store) isExact() bool { return s.held == 0 }

// isExactIn reports whether the cells from first up to end are certain to be as the content has them.
func (s *store) isExactIn(first, end int) bool {
	for index := first * s.width / pageWords; !s.isExact() && index*pageWords < end*s.width; index++ {
		if s.pages.get(index) != nil {
			return false
		}
	}
	return true
}

func (s *store) get(cell, channel int) interval.Word {
	if s.reader != nil {
		s.reader.note(cell)
	}
	at := cell*s.width + channel
	switch p := s.pages.get(at / pageWords); {
	case p == nil:
		return interval.Exact(s.value(cell, channel))
	case p.rule != nil:
		return p.rule(cell, channel, s.value(cell, channel))
	default:
		return p.words[at%pageWords]
	}
}

// value returns a word of the content.
func (s *store) value(cell, channel int) uint32 {
	switch {
	case s.image == nil:
		return s.content[cell]
	case channel < len(s.channels):
		c := s.channels[channel]
		return texel.Decode(c.Number, c.Get(s.content[cell*s.texelWords:]))
	}
	return 0
}

// like returns a word with no bound, which has the owner and the cause of another.
func like(reason *interval.Word, value uint32) interval.Word {
	w := interval.Anything(value)
	w.Owner, w.Cause = reason.Owner, reason.Cause
	return w
}

func (s *store) set(cell, channel int, w interval.Word) {
	at, isHeld := cell*s.width+channel, s.image == nil || channel < len(s.channels)
	if s.isShared && s.opened*pageWords > s.cells/sharedPart {
		s.own()
	}
	if s.isShared || s.pages.get(at/pageWords) != nil || w != interval.Exact(w.Value) || !isHeld {
		s.open(at / pageWords).words[at%pageWords] = w
	}
	if !s.isShared {
		s.pack(cell, channel, w.Value)
	}
}

// sharedPart is how small a part of a shared image may be in pages. Beyond that, a copy is cheaper.
const sharedPart = 64

func (s *store) pack(cell, channel int, value uint32) {
	switch {
	case s.image == nil:
		s.content[cell] = value
	case channel < len(s.channels):
		c := s.channels[channel]
		c.Set(s.content[cell*s.texelWords:], interval.Code(interval.Exact(value), c.Number).Value)
	}
}

// own returns the content, up to date and free to be changed.
func (s *store) own() scene.Words {
	if !s.isShared {
		return s.content
	}
	s.content, s.isShared = slices.Clone(s.content), false
	for index, p := range s.pages.all() {
		for at := index * pageWords; p.rule == nil && at < min((index+1)*pageWords, s.cells*s.width); at++ {
			s.pack(at/s.width, at%s.width, p.words[at%pageWords].Value)
		}
	}
	return s.content
}

// open returns a page that holds words.
func (s *store) open(index int) *page {
	if p := s.pages.get(index); p != nil && p.rule == nil {
		return p
	}
	fresh := new(page)
	for i := range min(pageWords, s.cells*s.width-index*pageWords) {
		at := index*pageWords + i
		fresh.words[i] = s.get(at/s.width, at%s.width)
	}
	s.place(index, fresh)
	s.opened++
	return fresh
}

// place replaces a page by another, which may be nil.
func (s *store) place(index int, p *page) {
	if s.pages.get(index) != nil {
		s.held--
	}
	if p != nil {
		s.held++
	}
	s.pages.set(index, p)
}

// rebound gives the cells of a box the values that the content has now, and the bounds of a rule.
func (s *store) rebound(box zone.Box, rule boundRule) {
	if box.Cells() == s.cells {
		s.reset()
	}
	var shared *page
	if rule != nil {
		shared = &page{rule: rule}
	} else if s.isExact() {
		return
	}
	for first, end := range box.Runs() {
		for at := first * s.width; at < end*s.width; {
			index := at / pageWords
			stop := min((index+1)*pageWords, end*s.width)
			if at%pageWords == 0 && (stop-at == pageWords || stop == s.cells*s.width) {
				s.place(index, shared)
			} else if rule != nil || s.pages.get(index) != nil {
				s.reboundWords(at, stop, rule)
			}
			at = stop
		}
	}
}

// reboundWords is [store.rebound] for a part of one page.
func (s *store) reboundWords(first, end int, rule boundRule) {
	p := s.open(first / pageWords)
	for at := first; at < end; at++ {
		w := interval.Exact(s.value(at/s.width, at%s.width))
		if rule != nil {
			w = rule(at/s.width, at%s.width, w.Value)
		}
		p.words[at%pageWords] = w
	}
}

// snapshot returns a copy that no later change reaches.
func (s *store) snapshot() *store {
	copied := *s
	if !s.isShared {
		copied.content = slices.Clone(s.content)
	}
	copied.pages = s.pages.clone()
	return &copied
}

// update stores a word if a condition holds.
func (s *store) update(cell, channel int, w, condition *interval.Word) {
	if condition.Is(arith.True) {
		s.set(cell, channel, *w)
	} else if !condition.Is(0) {
		old := s.get(cell, channel)
		s.set(cell, channel, interval.Select(condition, w, &old))
	}
}

// forget lets every word be anything.
func (s *store) forget(reason interval.Word) {
	if s.lost != nil {
		reason.Inherit(s.lost)
	}
	if s.opened > 0 {
		s.own()
	}
	s.rebound(zone.Range(0, s.cells), anythingLike(reason))
	s.lost = &reason
}

func anythingLike(reason interval.Word) boundRule {
	return func(_, _ int, value uint32) interval.Word { return like(&reason, value) }
}

// reset makes the content exact.
func (s *store) reset() { s.pages, s.lost, s.opened, s.held = nil, nil, 0, 0 }

// replace gives the store an exact content, and returns the store as it was.
func (s *store) replace(content scene.Words) *store {
	old := *s
	s.reset()
	if s.image != nil {
		s.content, s.isShared = content, true
	} else { // the stepper reads a buffer's words too
		old.content = slices.Clone(s.content)
		copy(s.content, content)
	}
	return &old
}

// bytes returns some bytes of a buffer, up to a word, from any offset.
func (s *store) bytes(offset, size int) interval.Word {
	if offset%4 == 0 && size == 4 {
		return s.get(offset/4, 0)
	}
	shift := uint32(offset%4) * 8
	w := interval.Do2(arith.UShiftRight, s.get(offset/4, 0), interval.Exact(shift))
	if offset%4+size > 4 {
		w = interval.Do2(arith.Or, w, interval.Do2(arith.ShiftLeft, s.get(offset/4+1, 0), interval.Exact(32-shift)))
	}
	return interval.Do2(arith.And, w, interval.Exact(1<<(8*size)-1))
}

func (s *store) setBytes(offset, size int, w interval.Word) {
	if offset%4 == 0 && size == 4 {
		s.set(offset/4, 0, w)
		return
	}
	if within := 4 - offset%4; size > within {
		s.setBytes(offset+within, size-within, interval.Do2(arith.UShiftRight, w, interval.Exact(8*uint32(within))))
		size = within
	}
	shift := uint32(offset%4) * 8
	kept := interval.Do2(arith.And, s.get(offset/4, 0), interval.Exact(^(uint32(1<<(8*size)-1) << shift)))
	s.set(offset/4, 0, interval.Do2(arith.Or, kept, interval.Do2(arith.ShiftLeft, w, interval.Exact(shift))))
}

// write gives some bytes of a buffer exact values.
func (s *store) write(offset int, bytes []byte) {
	head := min(-offset&3, len(bytes))
	tail := head + (len(bytes)-head)&^3
	for _, edge := range [...][2]int{{0, head}, {tail, len(bytes)}} {
		for at := edge[0]; at < edge[1]; at++ {
			s.setBytes(offset+at, 1, interval.Exact(uint32(bytes[at])))
		}
	}
	copy(s.content.Bytes()[offset+head:], bytes[head:tail])
	s.rebound(zone.Bytes(offset+head, tail-head), nil)
}

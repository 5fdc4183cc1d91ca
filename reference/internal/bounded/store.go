package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// A store is a buffer or an image with its bounds. It has a word for each word of a
// buffer, and for each channel of a texel, as a shader would see it.
//
// Most of most resources is exact, so bounds are kept only in the pages that need them.
type store struct {
	content scene.Words // the reference's own values, packed
	pages   []*page

	// isShared is set while the content is not this store's to change. All changes then go
	// to pages, which spares a run for a few pixels from copying a large image.
	isShared bool
	opened   int // pages

	// unknown, if set, lends its owner and its cause to all words that have no page: they may be anything.
	unknown *interval.Word

	cells, width int // width is the words of a cell

	image      *scene.Image // nil for a buffer
	channels   []scene.Channel
	texelWords int
}

const pageWords = 64

type page [pageWords]interval.Word

// A depth image has two more words for each texel. They tell what drew the depth.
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

func (s *store) isExact() bool { return s.pages == nil && s.unknown == nil }

func (s *store) get(cell, channel int) interval.Word {
	if at := cell*s.width + channel; s.pages != nil && s.pages[at/pageWords] != nil {
		return s.pages[at/pageWords][at%pageWords]
	}
	var value uint32
	switch {
	case s.image == nil:
		value = s.content[cell]
	case channel < len(s.channels):
		c := s.channels[channel]
		value = texel.Decode(c.Number, c.Get(s.content[cell*s.texelWords:]))
	}
	if s.unknown != nil {
		return like(s.unknown, value)
	}
	return interval.Exact(value)
}

// like returns a word that may be anything, for the same reason as another.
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
	if s.isShared || s.pages != nil && s.pages[at/pageWords] != nil || w != interval.Exact(w.Value) || s.unknown != nil || !isHeld {
		s.open(at / pageWords)[at%pageWords] = w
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
	for index, p := range s.pages {
		for at := index * pageWords; p != nil && at < min((index+1)*pageWords, s.cells*s.width); at++ {
			s.pack(at/s.width, at%s.width, p[at%pageWords].Value)
		}
	}
	return s.content
}

func (s *store) open(index int) *page {
	if s.pages == nil {
		s.pages = make([]*page, s.cells*s.width/pageWords+1)
	}
	if s.pages[index] == nil {
		fresh := new(page)
		for i := range min(pageWords, s.cells*s.width-index*pageWords) {
			at := index*pageWords + i
			fresh[i] = s.get(at/s.width, at%s.width)
		}
		s.pages[index], s.opened = fresh, s.opened+1
	}
	return s.pages[index]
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
	if s.unknown != nil {
		reason.Inherit(s.unknown)
	}
	s.own()
	s.pages, s.unknown = nil, &reason
}

// reset makes the content exact.
func (s *store) reset() { s.pages, s.unknown = nil, nil }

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

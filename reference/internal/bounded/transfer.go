package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// The steps that set or move bits without a shader.

func (r *Run) clear(c *scene.Clear) {
	s := r.stores[c.Resource]
	if s.image == nil {
		s.write(transfer.Filling(r.Scene.Buffers[c.Resource], c))
		return
	}
	box, format := zone.Layers(s.image, c.View, c.Region), transfer.FormatOf(s.image, c.View)
	transfer.Clear(s.own(), box, format.Texel(c.Value))
	var texel color
	for channel, value := range c.Value[:min(len(c.Value), len(format.Channels()))] {
		number := format.Channels()[channel].Number
		texel[channel] = interval.Decode(interval.Exact(number.Code(value)), number)
		if !number.IsInteger() && number.Bits <= 16 && float32(number.Value(number.Code(value))) != float32(value) {
			texel[channel] = interval.Stored(interval.Exact(arith.Word(float32(value))), number) // NUM-5
		}
	}
	texel = s.fromView(texel, format)
	var rule boundRule
	if slices.ContainsFunc(texel[:], func(w interval.Word) bool { return !w.IsExact() }) {
		rule = func(_, channel int, _ uint32) interval.Word { return texel[channel] }
	}
	s.rebound(box, rule)
}

func (r *Run) upload(u *scene.Upload) {
	s := r.stores[u.Resource]
	if s.image == nil {
		offset, size := u.View.Range(r.Scene.Buffers[u.Resource])
		s.write(offset, u.Data.Bytes()[:size])
		return
	}
	box := zone.Layers(s.image, u.View, u.Region)
	transfer.Upload(s.image, s.own(), box, u.Data)
	s.rebound(box, nil)
}

func (r *Run) invalidate(part *scene.Part) {
	s, reason := r.stores[part.Resource], r.anything(Cause{Kind: Unwritten, Step: r.step})
	for _, box := range zone.Of(r.Scene, *part) {
		if s.image != nil {
			s.rebound(box, anythingLike(reason))
		}
	}
	if s.image != nil {
		return
	}
	offset, size := part.View.Range(r.Scene.Buffers[part.Resource])
	head, words := min(-offset&3, size), max(size-(-offset&3), 0)&^3
	s.rebound(zone.Bytes(offset+head, words), anythingLike(reason))
	for _, edge := range [...][2]int{{offset, head}, {offset + head + words, size - head - words}} {
		if edge[1] > 0 {
			s.setBytes(edge[0], edge[1], lowBytes(reason, edge[1]))
		}
	}
}

// lowBytes returns the lowest bytes of a word.
func lowBytes(w interval.Word, bytes int) interval.Word {
	if bytes == 4 {
		return w
	}
	return interval.Do2(arith.And, w, interval.Exact(1<<(8*bytes)-1))
}

func (r *Run) copy(t *scene.Transfer, focus *region) {
	c, from, to := transfer.NewCopy(r.Scene, t), r.stores[t.From], r.stores[t.To]
	switch {
	case from == to && c.Overlaps():
		to.forget(r.anything(Cause{Kind: Undefined, Step: r.step}))
	case from.image != nil && to.image != nil:
		copyTexels(c, from, to, focus)
	case from.image != nil:
		r.packTexels(c, from, to)
	case to.image != nil:
		unpackTexels(c, from, to, focus)
	case from.isExactIn(c.From.Offset/4, (c.From.Offset+c.From.Size+3)/4):
		to.write(c.To.Offset, from.content.Bytes()[c.From.Offset:][:c.From.Size])
	default:
		for at := 0; at < c.From.Size; {
			size := min(4-(c.To.Offset+at)%4, c.From.Size-at)
			to.setBytes(c.To.Offset+at, size, from.bytes(c.From.Offset+at, size))
			at += size
		}
	}
}

// isExactWithin reports whether all texels of a box are certain to be as the content has them.
func (s *store) isExactWithin(box zone.Box) bool {
	for first, end := range box.Runs() {
		if !s.isExactIn(first, end) {
			return false
		}
	}
	return true
}

func copyTexels(c transfer.Copy, from, to *store, focus *region) {
	if focus == everything && from.isExactWithin(c.From.Box) {
		c.Apply(from.content, to.own())
		to.rebound(c.To.Box, nil)
		return
	}
	shift := c.From.Box.Rect.Min.Sub(c.To.Box.Rect.Min)
	for x, y := range focus.within(c.To.Box.Rect) {
		for plane := range c.To.Box.Planes {
			to.setWords(c.To.Box.Cell(x, y, plane), from.wordsAs(c.From.Box.Cell(x+shift.X, y+shift.Y, plane), to.image.Format), allWords)
		}
	}
}

// allWords selects every word of a texel.
var allWords = [4]bool{true, true, true, true}

// wordsAs returns the words of a texel, as a store of another format of the same size would hold them.
func (s *store) wordsAs(cell int, format scene.Format) (texel color) {
	for channel := range s.width {
		texel[channel] = s.get(cell, channel)
	}
	if format == s.image.Format || slices.Equal(s.channels, format.Channels()) {
		return texel
	}
	return reinterpret(texel, s.channels, format.Channels())
}

// fromView is the inverse of [store.wordsAs].
func (s *store) fromView(texel color, format scene.Format) color {
	if format == s.image.Format || slices.Equal(s.channels, format.Channels()) {
		return texel
	}
	return reinterpret(texel, format.Channels(), s.channels)
}

func (s *store) setWords(cell int, texel color, written [4]bool) {
	for channel := range s.width {
		if written[channel] {
			s.set(cell, channel, texel[channel])
		}
	}
}

// packTexels follows a transfer to a pixel buffer.
func (r *Run) packTexels(c transfer.Copy, from, to *store) {
	format := from.image.Format
	size, used := format.TexelBytes(), transfer.UsedBits(format)
	hasSpareBits := format.IsDepth() && size >= 4 && slices.ContainsFunc(used, func(bits uint32) bool { return bits != 1<<32-1 })
	if from.isExactWithin(c.From.Box) && !hasSpareBits {
		packed, offset := make(scene.Words, (c.To.Size+3)/4), c.To.Offset
		c.To.Offset = 0
		c.Apply(from.content, packed)
		to.write(offset, packed.Bytes()[:c.To.Size])
		return
	}
	for i, cell := range c.From.Box.Each() {
		words := reinterpret(from.wordsAs(cell, format), from.channels, wholeWords(len(used)))
		for word := range used {
			if hasSpareBits { // they are the lowest of a depth that is widened, or unused (8.4.4.2)
				spare := r.anything(Cause{Kind: SpareBits, Step: r.step})
				spare.Value = [...]uint32{0, 1<<32 - 1, words[0].Value >> 24}[max(r.Way, 0)%3]
				words[word] = interval.Do2(arith.Or, words[word], interval.Do2(arith.And, spare, interval.Exact(^used[word])))
			}
			to.setBytes(c.To.Offset+i*size+4*word, min(size-4*word, 4), words[word])
		}
	}
}

// wholeWords returns channels that are the words of a texel.
func wholeWords(words int) []scene.Channel { return scene.Format("rgba32ui").Channels()[:words] }

// unpackTexels follows a transfer from a pixel buffer.
func unpackTexels(c transfer.Copy, from, to *store, focus *region) {
	if from.isExactIn(c.From.Offset/4, (c.From.Offset+c.From.Size+3)/4) {
		c.Apply(from.content, to.own())
		to.rebound(c.To.Box, nil)
		return
	}
	size, area := to.image.Format.TexelBytes(), c.To.Box.Rect
	for x, y := range focus.within(area) {
		for plane := range c.To.Box.Planes {
			offset := c.From.Offset + ((plane*area.Dy()+y-area.Min.Y)*area.Dx()+x-area.Min.X)*size
			var words color
			for word := range to.texelWords {
				words[word] = from.bytes(offset+4*word, min(size-4*word, 4))
			}
			to.setWords(c.To.Box.Cell(x, y, plane), reinterpret(words, wholeWords(to.texelWords), to.channels), allWords)
		}
	}
}

// mark names a place as the cause, if a word has become wide there.
func mark(w *interval.Word, cause interval.Cause) {
	if w.Cause == 0 && w.IsWide() {
		w.Cause = cause
	}
}

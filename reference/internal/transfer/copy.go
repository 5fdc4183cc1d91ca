// Package transfer works out which bytes and texels a copy, a blit or the generation of
// mipmaps takes from where, and moves them. The concrete run and the bounded one share it.
package transfer

import (
	"cmp"
	"image"

	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A Side is the source or the destination of a copy: some texels of an image, or else some bytes of a buffer.
type Side struct {
	Image *scene.Image
	Box   zone.Box

	Offset, Size int
}

// A Copy moves bits between two sides of one size.
type Copy struct{ From, To Side }

// NewCopy returns the two sides of a copy step, with its defaults filled in.
func NewCopy(s *scene.Scene, t *scene.Transfer) Copy {
	from, to := Side{Image: s.Images[t.From], Offset: t.FromView.Offset}, Side{Image: s.Images[t.To], Offset: t.ToView.Offset}
	switch {
	case from.Image != nil && to.Image != nil:
		from.Box, to.Box = zone.Layers(from.Image, t.FromView, t.Region), zone.Layers(to.Image, t.ToView, nil)
		corner := image.Pt(t.At[0], t.At[1])
		to.Box.Rect, to.Box.Planes = image.Rectangle{corner, corner.Add(from.Box.Rect.Size())}, from.Box.Planes
	case from.Image != nil:
		from.Box = zone.Layers(from.Image, t.FromView, t.Region)
		to.Size = from.Box.Cells() * from.Image.Format.TexelBytes()
	case to.Image != nil:
		to.Box = zone.Layers(to.Image, t.ToView, t.Region)
		from.Size = to.Box.Cells() * to.Image.Format.TexelBytes()
	default:
		_, available := t.FromView.Range(s.Buffers[t.From])
		_, room := t.ToView.Range(s.Buffers[t.To])
		from.Size, to.Size = min(available, room), min(available, room)
	}
	return Copy{from, to}
}

// Overlaps reports whether the two sides, if they are of one resource, share a byte.
func (c Copy) Overlaps() bool {
	if c.From.Image != nil {
		return c.From.Box.Overlaps(c.To.Box)
	}
	return max(c.From.Offset, c.To.Offset) < min(c.From.Offset, c.To.Offset)+c.From.Size
}

// Apply carries the copy out on the content of two resources.
func (c Copy) Apply(from, to scene.Words) {
	switch {
	case c.From.Image != nil && c.To.Image != nil:
		words := c.From.Image.Format.TexelWords()
		for row, first := range c.From.Box.Rows() {
			copy(to[c.To.Box.Row(row)*words:], from[first*words:][:c.From.Box.Rect.Dx()*words])
		}
	case c.From.Image != nil:
		size, words := c.From.Image.Format.TexelBytes(), c.From.Image.Format.TexelWords()
		for i, cell := range c.From.Box.Each() {
			copy(to.Bytes()[c.To.Offset+i*size:], from[cell*words:].Bytes()[:size])
		}
	case c.To.Image != nil:
		size, used := c.To.Image.Format.TexelBytes(), UsedBits(c.To.Image.Format)
		for i, cell := range c.To.Box.Each() {
			texel := to[cell*len(used):][:len(used)]
			copy(texel.Bytes(), from.Bytes()[c.From.Offset+i*size:][:size])
			for word, bits := range used {
				texel[word] &= bits
			}
		}
	default:
		copy(to.Bytes()[c.To.Offset:], from.Bytes()[c.From.Offset:][:c.From.Size])
	}
}

// FormatOf returns the format that a view takes an image for.
func FormatOf(m *scene.Image, view scene.View) scene.Format { return cmp.Or(view.Format, m.Format) }

// UsedBits returns, for each word of a texel, the bits that belong to a channel.
func UsedBits(format scene.Format) []uint32 {
	used := make([]uint32, format.TexelWords())
	for _, c := range format.Channels() {
		c.Set(used, c.Mask())
	}
	return used
}

// ChannelBytes returns the bytes of a texel that hold a channel.
func ChannelBytes(c scene.Channel) (offset, size int) {
	first, end := int(c.Shift)/8, (int(c.Shift)+int(c.Bits)+7)/8
	return 4*int(c.Word) + first, end - first
}

// Upload puts texels that lie one after another into a box of an image.
func Upload(m *scene.Image, content scene.Words, box zone.Box, texels scene.Words) {
	words := m.Format.TexelWords()
	for first, end := range box.Runs() {
		texels = texels[copy(content[first*words:end*words], texels):]
	}
}

// Clear fills a box of an image with one texel.
func Clear(content scene.Words, box zone.Box, texel []uint32) {
	for first, end := range box.Runs() {
		content[first*len(texel) : end*len(texel)].Repeat(texel)
	}
}

// Filling returns the bytes that a clear puts in a range of a buffer.
func Filling(b *scene.Buffer, c *scene.Clear) (offset int, bytes []byte) {
	offset, size := c.View.Range(b)
	first, within := 0, offset%b.Offset(len(b.Record))
	for b.Offset(first) < within {
		first++
	}
	var rest scene.Buffer // the elements from the start of the range on
	for i := range b.Record {
		rest.Record = append(rest.Record, b.Type(first+i))
	}
	rest.Length = (size/rest.Offset(len(b.Record)) + 1) * len(b.Record)
	return offset, rest.Filled(c.Value).Bytes()[:size]
}

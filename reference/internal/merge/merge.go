// Package merge applies the operations that lie between a fragment and the
// framebuffer: coverage masks, stencil and depth tests, and blending
// (OpenGL 4.6, sections 14.9 and 17.3).
package merge

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// A Merger works on the batches of one goroutine. Its methods take the lanes
// that cover each sample of the framebuffer.
type Merger struct {
	*Framebuffer
	arithmetic, borderlines arith.Pusher
	conversions             arith.Pusher // of results to the attachments' formats

	points       []scene.Point // where each sample's depth is taken
	depths       [raster.Lanes + simd.Spare]float64
	indices      [raster.Lanes + simd.Spare]uint32
	packed, held *texel.Scratch
	spare        simd.Mask
	blender      blender
}

// NewMerger returns a merger that is ready for [Merger.Reset].
func NewMerger(profile *scene.Profile, conversions arith.Pusher) *Merger {
	return &Merger{
		conversions: conversions,
		arithmetic:  arith.Pusher{Push: profile.Arithmetic, Seed: profile.Seed},
		borderlines: arith.Pusher{Push: profile.Doubts, Seed: profile.Seed},
		packed:      texel.NewScratch(raster.Lanes), held: texel.NewScratch(raster.Lanes),
	}
}

// Reset starts a draw with batches of up to some lanes.
func (m *Merger) Reset(f *Framebuffer, lanes int) {
	m.Framebuffer, m.points, m.spare = f, []scene.Point{{X: 0.5, Y: 0.5}}, simd.NewMask(lanes)
	if f.Multisampled() || f.Samples > 1 && f.Profile.Readings&scene.PerSampleDepth != 0 {
		m.points = f.Profile.Pattern(f.Samples).Coverage
	}
}

// indicesIn returns where the pixels of a batch lie in a plane of an attachment, at some words each.
func (m *Merger) indicesIn(a *Attachment, b *raster.Batch, words int) simd.Register {
	pixels := b.Pixel[:simd.RoundUp(b.Lanes)]
	if a.Width == m.Width && words == 1 {
		return pixels
	}
	for lane, pixel := range pixels {
		m.indices[lane] = pixel
		if pixel != raster.Nowhere {
			m.indices[lane] = (b.Y[lane]*uint32(a.Width) + b.X[lane]) * uint32(words)
		}
	}
	return m.indices[:len(pixels)]
}

// Write blends the [Source] and the [Second] colours into a target.
func (m *Merger) Write(target *Target, colors *[2]texel.Color, b *raster.Batch, covered []simd.Mask) {
	pixels := m.indicesIn(target.Attachment, b, 1)
	blends, masks := target.Blend != nil, target.Masked != [4]bool{}
	if !blends {
		m.pack(target, colors[Source], len(pixels))
	}
	for sample, lanes := range covered {
		if lanes.Empty() {
			continue
		}
		plane := target.Cell(0, 0, sample)
		if blends || masks {
			target.Load(m.held, plane, pixels, lanes)
		}
		if blends {
			m.pack(target, m.blend(target, colors, len(pixels)), len(pixels))
		}
		if masks {
			m.restoreMasked(target, len(pixels))
		}
		target.Store(m.packed, plane, pixels, lanes)
	}
}

func (m *Merger) pack(target *Target, color texel.Color, lanes int) {
	if target.IsSRGB {
		color = m.encodeSRGB(color, lanes)
	}
	target.Pack(m.packed, color, lanes, m.conversions)
}

func (m *Merger) restoreMasked(target *Target, lanes int) {
	for i, c := range target.Channels {
		if !target.Masked[i] {
			continue
		}
		field, words := c.Mask()<<c.Shift, m.packed.Words[c.Word]
		for lane, held := range m.held.Words[c.Word][:lanes] {
			words[lane] = words[lane]&^field | held&field
		}
	}
}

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

// A Framebuffer is the attachments of a draw, and how it treats them.
type Framebuffer struct {
	*scene.State
	Color   []*texel.Image
	Depth   *texel.Image
	Samples int
	Profile *scene.Profile
}

// Multisampled reports whether the samples of a pixel are treated apart (SM-4).
func (f *Framebuffer) Multisampled() bool { return f.Samples > 1 && !f.NoMultisample }

// TestsDepth reports whether depth is tested, and so whether it can be written.
func (f *Framebuffer) TestsDepth() bool { return f.Depth != nil && f.DepthTest != "" }

// TestsStencil reports whether stencil is tested.
func (f *Framebuffer) TestsStencil() bool {
	return f.Depth != nil && f.Stencil != nil && f.Depth.Format == scene.Depth24Stencil8
}

// UsesAlpha reports whether the alpha steps apply (SM-4, SM-13).
func (f *Framebuffer) UsesAlpha() bool {
	return f.Multisampled() && (len(f.Color) == 0 || !f.Color[0].Format.IsInteger())
}

// A Merger works on the batches of one goroutine. Its methods take the lanes
// that cover each sample of the framebuffer.
type Merger struct {
	*Framebuffer
	arithmetic, doubts arith.Lean

	points       []scene.Point // where each sample's depth is taken
	depths       [raster.Lanes + simd.Spare]float64
	packed, held *texel.Scratch
	spare        simd.Mask
	blender      blender
}

// NewMerger returns a merger that is ready for [Merger.Reset].
func NewMerger(profile *scene.Profile) *Merger {
	return &Merger{
		arithmetic: arith.Lean{Push: profile.Arithmetic, Seed: profile.Seed},
		doubts:     arith.Lean{Push: profile.Doubts, Seed: profile.Seed},
		packed:     texel.NewScratch(raster.Lanes), held: texel.NewScratch(raster.Lanes),
	}
}

// Reset starts a draw with batches of up to some lanes.
func (m *Merger) Reset(f *Framebuffer, lanes int) {
	m.Framebuffer, m.points, m.spare = f, []scene.Point{{X: 0.5, Y: 0.5}}, simd.NewMask(lanes)
	if f.Multisampled() || f.Samples > 1 && f.Profile.Readings&scene.PerSampleDepth != 0 {
		m.points = f.Profile.Pattern(f.Samples).Coverage
	}
}

// Write blends colours into an attachment.
func (m *Merger) Write(target *texel.Image, color texel.Color, b *raster.Batch, covered []simd.Mask) {
	pixels := b.Pixel[:simd.RoundUp(b.Lanes)]
	blends, masks := m.Blend != nil && !target.Format.IsInteger(), m.MaskedChannels != [4]bool{}
	if !blends {
		target.Pack(m.packed, color, len(pixels), m.arithmetic)
	}
	for sample, lanes := range covered {
		if lanes.Empty() {
			continue
		}
		plane := sample * target.Width * target.Height
		if blends || masks {
			target.Load(m.held, plane, pixels, lanes)
		}
		if blends {
			target.Pack(m.packed, m.blend(target, color, len(pixels)), len(pixels), m.arithmetic)
		}
		if masks {
			m.restoreMasked(target, len(pixels))
		}
		target.Store(m.packed, plane, pixels, lanes)
	}
}

func (m *Merger) restoreMasked(target *texel.Image, lanes int) {
	for i, c := range target.Channels {
		if !m.MaskedChannels[i] {
			continue
		}
		field, words := c.Mask()<<c.Shift, m.packed.Words[c.Word]
		for lane, held := range m.held.Words[c.Word][:lanes] {
			words[lane] = words[lane]&^field | held&field
		}
	}
}

package merge

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// This file decides what a draw's attachments and per-fragment state amount to, for
// the concrete and the bounded run alike.

// An Attachment is one layer of one level of an image.
type Attachment struct {
	Name         string
	*texel.Image // in the format of the view
	View         scene.View

	Width, Height int // of the level
	first         int // the cell of pixel (0, 0)
}

// Images finds an image by its name.
type Images func(name string) *texel.Image

func attach(part scene.Part, images Images) *Attachment {
	if part.Resource == "" {
		return nil
	}
	m := images(part.Resource)
	level := m.Level(part.View.Level)
	if format := part.View.Format; format != "" && format != m.Format {
		m = m.As(format)
	}
	return &Attachment{part.Resource, m, part.View, level.Width, level.Height, level.Index(0, 0, part.View.Layer*m.Samples)}
}

// Cell returns the index of a sample in the whole image.
func (a *Attachment) Cell(x, y, sample int) int { return a.first + (sample*a.Height+y)*a.Width + x }

// StencilChannel returns the channel that holds stencil, if the format has one.
func (a *Attachment) StencilChannel() int { return len(a.Channels) - 1 }

// A Target is a colour attachment with the state of its draw buffer.
type Target struct {
	*Attachment
	DrawBuffer int
	Blend      *scene.Blend // nil if it is off, or if the target holds integers
	Masked     [4]bool
	IsSRGB     bool // red, green and blue are converted from and to sRGB (17.3.7)
}

func targets(parts []scene.Part, state *scene.State, images Images) (list []Target) {
	for drawBuffer, part := range parts {
		a := attach(part, images)
		if a == nil {
			continue
		}
		output := state.Output(drawBuffer)
		if a.Format.IsInteger() {
			output.Blend = nil
		}
		list = append(list, Target{a, drawBuffer, output.Blend, output.MaskedChannels, state.SRGB && a.Format.IsSRGB()})
	}
	return list
}

// Writes reports whether the target has a channel, and does not mask it.
func (t *Target) Writes(channel int) bool { return channel < len(t.Channels) && !t.Masked[channel] }

// Least returns what a fixed-point target clamps the operands of blending to from below (17.3.6).
func (t *Target) Least() (least float64, isFixed bool) {
	if t.Channels[0].Encoding == scene.Snorm {
		return -1, true
	}
	return 0, t.Channels[0].Encoding == scene.Unorm
}

// blendsSigned reports whether a blend factor of one minus an operand may exceed 1, and the target cannot hold that.
func (t *Target) blendsSigned() bool { return t.Blend != nil && t.Channels[0].Encoding == scene.Snorm }

// Constant returns a channel of the constant colour, as the target blends with it.
func (t *Target) Constant(channel int) float64 {
	if least, isFixed := t.Least(); isFixed {
		return min(max(t.Blend.Constant[channel], least), 1)
	}
	return t.Blend.Constant[channel]
}

// A Framebuffer is the attachments of a draw, and how it treats them.
type Framebuffer struct {
	*scene.State
	Color                  []Target // without the draw buffers that are GL_NONE
	Depth                  *Attachment
	Width, Height, Samples int
	Profile                *scene.Profile

	// Depths are clamped to this range before they are tested.
	LeastDepth, GreatestDepth float64

	testsDepth, testsStencil bool
}

// NewFramebuffer returns the framebuffer of a draw.
func NewFramebuffer(s *scene.Scene, draw *scene.Draw, images Images, profile *scene.Profile) *Framebuffer {
	color, depth := draw.Framebuffer()
	f := &Framebuffer{
		State: &draw.State, Color: targets(color, &draw.State, images), Depth: attach(depth, images),
		Width: draw.Width, Height: draw.Height, Samples: s.SampleCount(draw), Profile: profile, GreatestDepth: 1,
	}
	if f.Depth != nil {
		f.testsDepth, f.testsStencil = f.DepthTest != "" && f.Depth.Format.HasDepth(), f.Stencil != nil && f.Depth.Format.HasStencil()
	}
	return f
}

// Attachments returns the colour attachments, and then the one with depth or stencil.
func (f *Framebuffer) Attachments() (all []*Attachment) {
	for _, target := range f.Color {
		all = append(all, target.Attachment)
	}
	if f.Depth != nil {
		all = append(all, f.Depth)
	}
	return all
}

// Multisampled reports whether the samples of a pixel are treated apart (SM-4).
func (f *Framebuffer) Multisampled() bool { return f.Samples > 1 && !f.NoMultisample }

// CoveragePoints returns where in a pixel coverage is tested.
func (f *Framebuffer) CoveragePoints() []scene.Point {
	if f.Multisampled() {
		return f.Profile.Pattern(f.Samples).Coverage
	}
	return []scene.Point{{X: 0.5, Y: 0.5}}
}

// DepthNumber returns the type of the values in the depth buffer, or zero if there is none.
func (f *Framebuffer) DepthNumber() scene.Number {
	if f.Depth == nil || !f.Depth.Format.HasDepth() {
		return scene.Number{}
	}
	return f.Depth.Channels[0].Number
}

// TestsDepth reports whether depth is tested, and so whether it can be written.
func (f *Framebuffer) TestsDepth() bool { return f.testsDepth }

// WritesDepth reports whether the samples that pass get their depth stored.
func (f *Framebuffer) WritesDepth() bool { return f.testsDepth && !f.NoDepthWrite }

// TestsStencil reports whether stencil is tested.
func (f *Framebuffer) TestsStencil() bool { return f.testsStencil }

// WritesStencil reports whether any outcome of the tests can change the stencil.
func (f *Framebuffer) WritesStencil() bool {
	changes := func(op scene.StencilOp) bool { return op != "" && op != scene.Keep }
	writes := func(face scene.StencilFace) bool {
		return face.WriteMask != 0 && slices.ContainsFunc([]scene.StencilOp{face.Pass, face.Fail, face.DepthFail}, changes)
	}
	return f.testsStencil && (writes(f.Stencil.Front) || writes(f.Stencil.Back))
}

// Face returns the stencil state of a face.
func (f *Framebuffer) Face(isFront bool) *scene.StencilFace {
	if isFront {
		return &f.Stencil.Front
	}
	return &f.Stencil.Back
}

// UsesAlpha reports whether the alpha steps apply (SM-4, SM-13).
func (f *Framebuffer) UsesAlpha() bool {
	return f.Multisampled() && (len(f.Color) == 0 || f.Color[0].DrawBuffer > 0 || !f.Color[0].Format.IsInteger())
}

// ClampsComplements reports whether a factor of one minus an operand is limited to 1. OpenGL says so (17.3.6), but
// Mesa takes that to be about the operand alone.
func (f *Framebuffer) ClampsComplements(t *Target) bool {
	return t.blendsSigned() && f.Profile.Readings&scene.UnclampedComplements == 0
}

// IsDualSource reports whether any blend factor takes the second colour (17.3.6.3).
func (f *Framebuffer) IsDualSource() bool {
	return slices.ContainsFunc(f.Color, func(t Target) bool {
		return slices.ContainsFunc(append(t.Operands(0), t.Operands(3)...), func(o Operand) bool { return o.Color == Second })
	})
}

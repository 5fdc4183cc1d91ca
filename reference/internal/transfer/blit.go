package transfer

import (
	"cmp"
	"image"
	"math"

	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A Blit is a glBlitFramebuffer as a filter (OpenGL 4.6, section 18.3.1). The filter's From holds the texels
// that are read, and To the pixels whose centres map into the source's level.
type Blit struct {
	Filter
	Axes [2]Axis

	// Reach is the destination rectangle within the scissor. Unlike To, it includes the pixels that have no
	// source.
	Reach zone.Box

	IsLinear bool // it is stretched, under a linear filter
	Resolves bool
}

// An Axis maps the columns, or the rows, of a blit's destination to its source.
type Axis struct {
	source, sourceSize           int // a negative size flips
	destination, destinationSize int

	Limit int // the size of the source's level
}

// Centre returns where the centre of a pixel lies in the source.
func (a Axis) Centre(pixel int) float64 {
	return float64(a.source) + float64((2*(pixel-a.destination)+1)*a.sourceSize)/float64(2*a.destinationSize)
}

// Scale returns how many texels of the source a pixel spans.
func (a Axis) Scale() float64 { return math.Abs(float64(a.sourceSize) / float64(a.destinationSize)) }

// Within returns the first and the last texel that lie both in the source's rectangle and in its level.
func (a Axis) Within() (first, last int) {
	return max(min(a.source, a.source+a.sourceSize), 0), min(max(a.source, a.source+a.sourceSize), a.Limit) - 1
}

// IsClipped reports whether the source's rectangle reaches outside its level.
func (a Axis) IsClipped() bool {
	return min(a.source, a.source+a.sourceSize) < 0 || max(a.source, a.source+a.sourceSize) > a.Limit
}

// taps considers the pixels from first up to end. It returns the taps of those that have a source, and the
// index of the first of them.
func (a Axis) taps(first, end int, isLinear bool) (start int, taps [][]Tap) {
	for pixel := first; pixel < end; pixel++ {
		centre := a.Centre(pixel)
		if centre < 0 || centre >= float64(a.Limit) {
			continue
		}
		if taps == nil {
			start = pixel
		}
		if isLinear {
			taps = append(taps, LinearTaps(centre, 0, a.Limit-1))
		} else {
			taps = append(taps, []Tap{{int(centre), 1}})
		}
	}
	return start, taps
}

// AsBlit returns the blit that a resolve is.
func AsBlit(s *scene.Scene, t *scene.Transfer) *scene.Blit {
	level := s.Images[t.From].Level(t.FromView.Level)
	area := *cmp.Or(t.Region, &scene.Rect{Width: level.Width, Height: level.Height})
	return &scene.Blit{From: t.From, To: t.To, FromView: t.FromView, ToView: t.ToView, Source: area, Destination: area}
}

// NewBlit returns the filter of a step. The profile says which samples a resolve takes (SM-17).
func NewBlit(s *scene.Scene, step *scene.Blit, profile *scene.Profile) *Blit {
	from, to, src, dst := s.Images[step.From], s.Images[step.To], step.Source, step.Destination
	b := &Blit{Reach: zone.Surface(to, step.ToView, &dst).Within(step.Scissor), Resolves: from.Samples > to.Samples}
	b.From, b.To, b.Conversion = zone.Surface(from, step.FromView, nil), b.Reach, conversionOf(step, from, to)
	b.Axes = [2]Axis{{src.X, src.Width, dst.X, dst.Width, b.From.Level.Width}, {src.Y, src.Height, dst.Y, dst.Height, b.From.Level.Height}}
	if src.Width == 0 || src.Height == 0 || b.Reach.Cells() == 0 {
		b.From, b.To, b.Reach = zone.Box{}, zone.Box{}, zone.Box{}
		return b
	}
	b.IsLinear = step.Filter == scene.Linear && (b.Axes[0].Scale() != 1 || b.Axes[1].Scale() != 1)
	var corner image.Point
	corner.X, b.Taps[0] = b.Axes[0].taps(b.Reach.Rect.Min.X, b.Reach.Rect.Max.X, b.IsLinear)
	corner.Y, b.Taps[1] = b.Axes[1].taps(b.Reach.Rect.Min.Y, b.Reach.Rect.Max.Y, b.IsLinear)
	b.To.Rect = image.Rectangle{corner, corner.Add(image.Pt(len(b.Taps[0]), len(b.Taps[1])))}
	b.From.Rect.Min.X, b.From.Rect.Max.X = tapRange(b.Taps[0])
	b.From.Rect.Min.Y, b.From.Rect.Max.Y = tapRange(b.Taps[1])
	for sample := range to.Samples {
		b.Taps[2] = append(b.Taps[2], b.sampleTaps(sample, from.Samples, profile))
	}
	return b
}

// tapRange returns the lowest index of some taps, and the one past the highest.
func tapRange(taps [][]Tap) (first, end int) {
	if len(taps) == 0 {
		return 0, 0
	}
	a, b := taps[0], taps[len(taps)-1]
	return min(a[0].Index, b[0].Index), max(a[len(a)-1].Index, b[len(b)-1].Index) + 1
}

func (b *Blit) sampleTaps(sample, samples int, profile *scene.Profile) (taps []Tap) {
	switch {
	case !b.Resolves:
		return []Tap{{sample % samples, 1}}
	case profile.Resolve > 0 || b.Source.IsInteger() || b.Source.IsDepth():
		return []Tap{{max(profile.Resolve-1, 0) % samples, 1}}
	}
	for i := range samples {
		taps = append(taps, Tap{i, 1 / float64(samples)})
	}
	return taps
}

func conversionOf(step *scene.Blit, from, to *scene.Image) Conversion {
	c := Conversion{Source: FormatOf(from, step.FromView), Target: FormatOf(to, step.ToView)}
	c.Decodes, c.Encodes = step.SRGB && c.Source.IsSRGB(), step.SRGB && c.Target.IsSRGB()
	channels := c.Target.Channels()
	for i := range channels {
		isStencil := c.Target.HasStencil() && i == len(channels)-1
		c.Written[i] = !c.Target.IsDepth() || step.Aspect == "" || isStencil == (step.Aspect == scene.StencilAspect)
	}
	return c
}

// OverlapsItself reports whether a blit's rectangles overlap in one level and layer of one image.
func OverlapsItself(s *scene.Scene, step *scene.Blit) bool {
	m := s.Images[step.From]
	return step.From == step.To && zone.Surface(m, step.FromView, &step.Source).Overlaps(zone.Surface(m, step.ToView, &step.Destination))
}

package texel

import (
	"math"
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// This file chooses mip levels (OpenGL 4.6, sections 8.14.1 and 8.14.3).

// NeedsLevel reports whether sampling depends on the level of detail.
func (v *View) NeedsLevel() bool {
	return v.Sampler.Min != v.Sampler.Mag || v.Sampler.Mip != "" && len(v.Levels) > 1 || v.IsAnisotropic()
}

// IsAnisotropic reports whether a driver may filter along a pixel's footprint.
func (v *View) IsAnisotropic() bool { return v.Sampler.Anisotropy > 1 && !v.Channels[0].IsInteger() }

// LevelsOf returns by how many levels a degree of anisotropy may lower the level of detail.
// A driver may round the number of its samples up to a power of two.
func LevelsOf(anisotropy float64) int { return bits.Len(uint(math.Ceil(max(anisotropy, 1))) - 1) }

func (v *View) adjustsLevel() bool { return v.Sampler.Bias != 0 || v.Sampler.LODRange != nil }

// Adjusted returns a level of detail with the sampler's bias, within the sampler's range.
func (v *View) Adjusted(lod float32) float32 {
	lod += float32(v.Sampler.Bias)
	if r := v.Sampler.LODRange; r != nil {
		return min(max(lod, float32(r.Min)), float32(r.Max))
	}
	return lod
}

// MipLevel returns the level, or the place between two, that an adjusted level of detail selects.
func (v *View) MipLevel(lod float32) float64 {
	if v.Sampler.Mip == "" || !(lod > 0) {
		return 0
	}
	level := min(float64(lod), float64(len(v.Levels)-1))
	if v.Sampler.Mip == scene.Nearest {
		return math.Ceil(level+0.5) - 1
	}
	return level
}

// inTexels returns a gradient in texels of the base level. On a cube only its length
// means anything, and only in proportion to that of the other gradient.
func (l *Lookup) inTexels(gradient [3]float32) (scaled [3]float64) {
	for axis, d := range gradient {
		if l.IsCube() {
			p, next, last := &l.Position, (axis+1)%3, (axis+2)%3
			scaled[axis] = float64(float64(p[next])*float64(gradient[last])) - float64(float64(p[last])*float64(gradient[next]))
		} else {
			scaled[axis] = float64(d) * l.Scale(l.Levels[0], axis)
		}
	}
	return scaled
}

func dot(a, b [3]float64) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2])
}

// anisotropy returns the longer gradient, and how many times longer it is, up to the sampler's limit.
func (l *Lookup) anisotropy() (longer [3]float32, ratio float64) {
	x, y := l.inTexels(l.Gradients[0]), l.inTexels(l.Gradients[1])
	long, short, longer := dot(x, x), dot(y, y), l.Gradients[0]
	if short > long {
		long, short, longer = short, long, l.Gradients[1]
	}
	if !(long > short) {
		return longer, 1
	}
	return longer, min(math.Sqrt(long/short), l.Sampler.Anisotropy)
}

// Eccentricity returns how many times longer than wide the ellipse of a pixel is in the texture.
func (l *Lookup) Eccentricity() float64 {
	x, y := l.inTexels(l.Gradients[0]), l.inTexels(l.Gradients[1])
	// The squares of the axes are the eigenvalues of the matrix of these products.
	xx, yy, xy := dot(x, x), dot(y, y), dot(x, y)
	mean, spread := (xx+yy)/2, math.Sqrt(float64((xx-yy)*(xx-yy)/4)+float64(xy*xy))
	if !(mean > spread) {
		return math.Inf(1)
	}
	return math.Sqrt((mean + spread) / (mean - spread))
}

// alongFootprint averages lookups along the longer gradient, at the level of the shorter one (TEX-7).
func (l *Lookup) alongFootprint(lod float32) (sum [4]float64) {
	longer, ratio := l.anisotropy()
	taps := math.Ceil(ratio)
	lod = l.Adjusted(lod - arith.Float(arith.Log2.Function()(arith.Word(float32(ratio)), 0, 0)))
	for tap := range int(taps) {
		position, share := l.position(), (float64(tap)+0.5)/taps-0.5
		for axis, d := range longer {
			position[axis] += float64(float64(d) * share)
		}
		l.filter(&sum, l.pointAt(position), lod, 1/taps)
	}
	return sum
}

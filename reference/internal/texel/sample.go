package texel

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// OpenGL does not say how finely a sampler places a point between texels.
// Vulkan and Direct3D drivers keep 8 bits.
const subtexelStep = 1.0 / 256

// A Lookup is one use of a sampler (OpenGL 4.6, section 8.14).
type Lookup struct {
	*Image
	Position [3]float32 // the third is the layer of an array
	Offset   [3]int
	Lean     arith.Lean

	// Touch, if set, is told of each texel that is read.
	Touch func(texel int)
}

// NeedsLevel reports whether sampling depends on the level of detail.
func (m *Image) NeedsLevel() bool {
	return m.Sampler.Min != m.Sampler.Mag || m.Sampler.Mip != "" && m.Levels > 1
}

// MipLevel returns the level, or the place between two, that a level of detail selects.
func (m *Image) MipLevel(lod float32) float64 {
	if m.Sampler.Mip == "" || !(lod > 0) {
		return 0
	}
	level := min(float64(lod), float64(m.Levels-1))
	if m.Sampler.Mip == scene.Nearest {
		return math.Ceil(level+0.5) - 1
	}
	return level
}

// Sample returns the filtered texel at a level of detail.
func (l *Lookup) Sample(lod float32) (color [4]uint32) {
	filter := l.Sampler.Mag
	if lod > 0 {
		filter = l.Sampler.Min
	}
	level, fraction := math.Modf(l.MipLevel(lod))
	if filter == scene.Nearest && fraction == 0 {
		return l.nearest(l.Extents[int(level)])
	}
	var sum [4]float64
	l.accumulate(&sum, int(level), filter, 1-fraction)
	if fraction > 0 {
		l.accumulate(&sum, int(level)+1, filter, fraction)
	}
	for i, c := range sum {
		// Filtering need be no finer than the format.
		if i < len(l.visible()) && c != 0 && c != 1 {
			c += l.Lean.Sign(arith.Word(float32(c))) * l.Channels[i].Step(c)
		}
		color[i] = arith.Word(float32(c))
	}
	return color
}

// Gather returns one channel of the four texels that linear filtering would mix.
func (l *Lookup) Gather(channel int) (color [4]uint32) {
	level := l.Extents[0]
	x, _ := l.locate(0, level.Width, scene.Linear)
	y, _ := l.locate(1, level.Height, scene.Linear)
	for i, corner := range [4][2]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		color[i] = l.read(level, [3]int{x + corner[0], y + corner[1], l.layer(l.Position[2])})[channel&3]
	}
	return color
}

func (l *Lookup) axes() int {
	if l.Shape == scene.Volume {
		return 3
	}
	return 2
}

func sizes(level scene.Level) [3]int { return [3]int{level.Width, level.Height, level.Planes} }

func (m *Image) layer(coordinate float32) int {
	if layer := math.RoundToEven(float64(coordinate)); m.Shape == scene.Array && layer > 0 {
		return int(min(layer, float64(m.Layers-1)))
	}
	return 0
}

// locate returns the first texel of the footprint along an axis, and the weight of the next.
func (l *Lookup) locate(axis, size int, filter scene.Filter) (first int, weight float64) {
	u := float64(float64(l.Position[axis]) * float64(size))
	if !(math.Abs(u) < 1<<30) {
		u = 0
	}
	if filter == scene.Linear {
		u -= 0.5
	}
	if u != math.Floor(u) {
		u += l.Lean.Sign(uint32(axis), arith.Word(l.Position[axis])) * subtexelStep
	}
	whole := math.Floor(u)
	return int(whole) + l.Offset[axis], u - whole
}

func (l *Lookup) nearest(level scene.Level) [4]uint32 {
	at := [3]int{2: l.layer(l.Position[2])}
	for axis := range l.axes() {
		at[axis], _ = l.locate(axis, sizes(level)[axis], scene.Nearest)
	}
	return l.read(level, at)
}

func (l *Lookup) accumulate(sum *[4]float64, index int, filter scene.Filter, share float64) {
	level := l.Extents[index]
	add := func(color [4]uint32, weight float64) {
		for i, word := range color {
			sum[i] += float64(float64(arith.Float(word)) * weight)
		}
	}
	if filter == scene.Nearest {
		add(l.nearest(level), share)
		return
	}
	first, weights := [3]int{2: l.layer(l.Position[2])}, [3]float64{}
	for axis := range l.axes() {
		first[axis], weights[axis] = l.locate(axis, sizes(level)[axis], scene.Linear)
	}
	for corner := range 1 << l.axes() {
		at, weight := first, share
		for axis := range l.axes() {
			if corner>>axis&1 == 0 {
				weight *= 1 - weights[axis]
			} else {
				at[axis], weight = at[axis]+1, weight*weights[axis]
			}
		}
		if weight > 0 {
			add(l.read(level, at), weight)
		}
	}
}

func (l *Lookup) read(level scene.Level, at [3]int) (color [4]uint32) {
	inside := true
	for axis := range l.axes() {
		size := sizes(level)[axis]
		at[axis] = wrap(l.Sampler.Wrap[axis], at[axis], size)
		inside = inside && 0 <= at[axis] && at[axis] < size
	}
	var words []uint32
	if !inside {
		words = l.Format.Texel(l.Sampler.Border[:])
	} else {
		texel := level.Index(at[0], at[1], at[2])
		if words = l.Words[texel*l.TexelWords:]; l.Touch != nil {
			l.Touch(texel)
		}
	}
	color[3] = l.Absent(3)
	for i, c := range l.visible() {
		color[i] = Decode(c.Number, c.Get(words))
	}
	return color
}

func wrap(mode scene.Wrap, at, size int) int {
	switch mode {
	case scene.ClampToEdge:
		return min(max(at, 0), size-1)
	case scene.ClampToBorder:
		return at
	case scene.MirroredRepeat:
		at = wrap(scene.Repeat, at, 2*size)
		return min(at, 2*size-1-at)
	default:
		return (at%size + size) % size
	}
}

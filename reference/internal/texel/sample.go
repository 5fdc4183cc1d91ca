package texel

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// SubtexelStep is how finely a sampler places a point between texels, or a level
// between two. OpenGL does not say; Vulkan and Direct3D drivers keep 8 bits.
const SubtexelStep = 1.0 / 256

// A Lookup is one use of a sampler (OpenGL 4.6, section 8.14).
type Lookup struct {
	*Texture
	Position  [3]float32 // or the direction, for a cube
	Layer     float32
	Reference float32 // the depth to compare with
	Offset    [3]int
	Gradients [2][3]float32 // of the position, along x and y; only anisotropic filtering needs them
	Pusher    arith.Pusher

	// Touch, if set, is told of each texel that is read.
	Touch func(texel int)

	// Read, if set, stands in for the texture's content. It returns linear values with no swizzle.
	Read func(texel int) [4]uint32
}

// A point is a position within one layer or face.
type point struct {
	position [3]float64
	plane    int
}

func (l *Lookup) position() [3]float64 {
	return [3]float64{float64(l.Position[0]), float64(l.Position[1]), float64(l.Position[2])}
}

func (l *Lookup) pointAt(position [3]float64) point {
	if !l.IsCube() {
		return point{position, l.layer(l.Layer)}
	}
	face := FaceOf(position)
	return point{OnFace(position, face), l.layer(l.Layer)*Faces + face}
}

func (v *View) layer(coordinate float32) int {
	if layer := math.RoundToEven(float64(coordinate)); layer > 0 {
		return int(min(layer, float64(v.Layers()-1)))
	}
	return 0
}

// Sample returns the filtered texel at a level of detail, which has yet to be adjusted.
func (l *Lookup) Sample(lod float32) (color [4]uint32) {
	base := l.Unswizzled(lod)
	for i, source := range l.Swizzle {
		color[i] = l.component(base, source)
	}
	return color
}

func (l *Lookup) component(base [4]uint32, source Source) uint32 {
	if source < Zero {
		return base[source]
	}
	return l.Constant(source)
}

// Unswizzled is [Lookup.Sample] without the swizzle.
func (l *Lookup) Unswizzled(lod float32) (color [4]uint32) {
	var sum [4]float64
	p, adjusted := l.pointAt(l.position()), l.Adjusted(lod)
	switch level, fraction := math.Modf(l.MipLevel(adjusted)); {
	case l.filterAt(adjusted) == scene.Nearest && fraction == 0:
		return l.nearest(p, l.Levels[int(level)])
	case l.IsAnisotropic() && adjusted > 0:
		sum = l.alongFootprint(lod)
	default:
		l.filter(&sum, p, adjusted, 1)
	}
	for i, c := range sum {
		color[i] = arith.Word(float32(c))
		if l.Pusher.Pushed() && i < len(l.Channels) {
			color[i] = moveFiltered(color[i], l.Precision(i), l.Pusher.Sign(color[i]))
		}
	}
	return color
}

// Gather returns one component of the four texels that linear filtering would mix.
func (l *Lookup) Gather(component int) (color [4]uint32) {
	p, level := l.pointAt(l.position()), l.Levels[0]
	x, _ := l.locate(p, level, 0, scene.Linear)
	y, _ := l.locate(p, level, 1, scene.Linear)
	for i, corner := range GatherOrder {
		color[i] = l.component(l.read(level, [3]int{x + corner[0], y + corner[1], p.plane}), l.Swizzle[component&3])
	}
	return color
}

// GatherOrder has the column and the row of each result of a gather.
var GatherOrder = [4][2]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}}

func (v *View) filterAt(lod float32) scene.Filter {
	if lod > 0 {
		return v.Sampler.Min
	}
	return v.Sampler.Mag
}

// filter adds a share of one isotropic lookup to a sum.
func (l *Lookup) filter(sum *[4]float64, p point, lod float32, share float64) {
	level, fraction := math.Modf(l.MipLevel(lod))
	l.accumulate(sum, p, l.Levels[int(level)], l.filterAt(lod), share*(1-fraction))
	if fraction > 0 {
		l.accumulate(sum, p, l.Levels[int(level)+1], l.filterAt(lod), share*fraction)
	}
}

// locate returns the first texel of the footprint along an axis, and the weight of the next.
func (l *Lookup) locate(p point, level scene.Level, axis int, filter scene.Filter) (first int, weight float64) {
	u := float64(p.position[axis] * l.Scale(level, axis))
	if !(math.Abs(u) < 1<<30) {
		u = 0
	}
	if filter == scene.Linear {
		u -= 0.5
	}
	if l.Pusher.Pushed() && u != math.Floor(u) {
		u += l.Pusher.Sign(uint32(axis), arith.Word(float32(p.position[axis]))) * SubtexelStep
	}
	whole := math.Floor(u)
	return int(whole) + l.Offset[axis], u - whole
}

func (l *Lookup) nearest(p point, level scene.Level) [4]uint32 {
	at := [3]int{2: p.plane}
	for axis := range l.Axes() {
		at[axis], _ = l.locate(p, level, axis, scene.Nearest)
		if l.Seamless {
			at[axis] = Wrap(scene.ClampToEdge, at[axis], level.Width)
		}
	}
	return l.read(level, at)
}

func (l *Lookup) accumulate(sum *[4]float64, p point, level scene.Level, filter scene.Filter, share float64) {
	if filter == scene.Nearest {
		addTo(sum, l.nearest(p, level), share)
		return
	}
	first, weights, axes := [3]int{2: p.plane}, [3]float64{}, l.Axes()
	for axis := range axes {
		first[axis], weights[axis] = l.locate(p, level, axis, scene.Linear)
	}
	for corner := range 1 << axes {
		at, weight := first, share
		for axis := range axes {
			if corner>>axis&1 == 0 {
				weight *= 1 - weights[axis]
			} else {
				at[axis], weight = at[axis]+1, weight*weights[axis]
			}
		}
		if weight > 0 {
			addTo(sum, l.read(level, at), weight)
		}
	}
}

func addTo(sum *[4]float64, color [4]uint32, weight float64) {
	for i, word := range color {
		sum[i] += float64(float64(arith.Float(word)) * weight)
	}
}

// read returns the texel at a place, which may lie outside the level.
func (l *Lookup) read(level scene.Level, at [3]int) (color [4]uint32) {
	texels, count := l.Locate(level, at)
	switch {
	case count == 0:
		return l.compared(l.border)
	case count == 1 || l.Channels[0].IsInteger():
		return l.readTexel(texels[0])
	}
	var sum [4]float64
	for _, texel := range texels {
		addTo(&sum, l.readTexel(texel), 1)
	}
	for i := range color {
		color[i] = arith.Word(float32(sum[i] / float64(count)))
	}
	return color
}

func (l *Lookup) readTexel(texel int) [4]uint32 {
	if l.Touch != nil {
		l.Touch(texel)
	}
	if l.Read != nil {
		return l.compared(l.Read(texel))
	}
	return l.compared(l.texel(texel))
}

// compared replaces a depth by the outcome of its comparison, for a shadow sampler (8.23.1).
func (l *Lookup) compared(color [4]uint32) [4]uint32 {
	if !l.Compares {
		return color
	}
	reference := float64(l.Reference)
	if l.Channels[0].Encoding == scene.Unorm {
		reference = min(max(reference, 0), 1)
	}
	passes := l.Passes(reference, float64(arith.Float(color[0])))
	color[0] = arith.Bool(passes) & arith.Word(1)
	return color
}

// Passes compares a reference value with a depth, by the sampler's function (table 8.23).
func (v *View) Passes(reference, depth float64) bool {
	switch v.Sampler.Compare {
	case scene.Less:
		return reference < depth
	case scene.LessEqual:
		return reference <= depth
	case scene.Greater:
		return reference > depth
	case scene.GreaterEqual:
		return reference >= depth
	case scene.Equal:
		return reference == depth
	case scene.NotEqual:
		return reference != depth
	default:
		return v.Sampler.Compare == scene.Always
	}
}

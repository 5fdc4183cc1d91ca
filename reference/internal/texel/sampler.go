package texel

import (
	"math"
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// samplerLanes are sampled together: few enough for a [Sampler] to stay in the first-level cache.
const samplerLanes = 128

// Lookups are the operands of many lookups, a lane each.
type Lookups struct {
	Position [2]simd.Register
	Layer    simd.Register
	Offset   [2]simd.Register
	Lod      simd.Register
}

// A Sampler gives the bytes of [Lookup.Sample] without a push, for whole registers at a time.
type Sampler struct {
	texture *Texture
	lanes   int
	mask    simd.Mask

	levels [2][samplerLanes]uint32  // the two mip levels that are mixed
	shares [2][samplerLanes]float64 // and their weights

	// The footprint in one level. What comes in pairs is by axis, and then by side.
	sizes     [2][samplerLanes]uint32
	first     [samplerLanes]uint32 // texel of the level's layer
	at        [2][2][samplerLanes]uint32
	fractions [2][samplerLanes]float64

	columnWeights, weights [2][samplerLanes]float64
	sums                   [4][samplerLanes]float64
	spare                  [2][samplerLanes]uint32
	channels               [4][samplerLanes]uint32
}

// SuitsSampler reports whether a [Sampler] can sample the view: it is flat, has no border, does not
// compare, is isotropic, and either every lookup filters linearly, or none mixes texels.
func (v *View) SuitsSampler() bool {
	s := &v.Sampler
	return v.Shape != scene.Volume && !v.IsCube() && !v.Compares && !v.IsAnisotropic() && !slices.Contains(s.Wrap[:], scene.ClampToBorder) &&
		s.Min == s.Mag && (s.Min == scene.Linear || s.Mip != scene.Linear)
}

// Sample sets the channels whose register is not nil, in the lanes of a mask. Other lanes get any value.
func (s *Sampler) Sample(color Color, t *Texture, l *Lookups, mask simd.Mask, scratch *Scratch) {
	s.texture = t
	base := t.beforeSwizzle(color, scratch)
	for first := 0; first < len(l.Lod); first += samplerLanes {
		s.lanes = min(samplerLanes, len(l.Lod)-first)
		s.mask = mask[first/64:][:(s.lanes+63)/64]
		if s.mask.Empty() {
			continue
		}
		var part Color
		for i, result := range base {
			if result != nil {
				part[i] = result[first:][:s.lanes]
			}
		}
		s.samplePart(part, l, first, scratch)
	}
	t.swizzle(color, base, len(l.Lod))
}

func (s *Sampler) samplePart(color Color, l *Lookups, first int, scratch *Scratch) {
	levels := s.chooseLevels(l.Lod[first:][:s.lanes])
	if s.texture.Sampler.Min == scene.Nearest {
		s.locate(l, first, s.levels[0][:s.lanes], 0)
		s.read(color, 0, 0, scratch)
		return
	}
	var channels Color
	for i := range color {
		if color[i] != nil {
			channels[i] = s.channels[i][:s.lanes]
			clear(s.sums[i][:s.lanes])
		}
	}
	for level := range levels {
		s.locate(l, first, s.levels[level][:s.lanes], 0.5)
		simd.Share(s.columnWeights[0][:s.lanes], s.columnWeights[1][:], s.shares[level][:], s.fractions[0][:])
		s.accumulate(channels, scratch)
	}
	for i := range color {
		if color[i] != nil {
			simd.Narrow(color[i], s.sums[i][:])
		}
	}
}

// accumulate adds the four corners in the order that [Lookup.accumulate] has, or the sums would round otherwise.
func (s *Sampler) accumulate(channels Color, scratch *Scratch) {
	lower, upper := &s.columnWeights, &s.weights
	for column := range 2 {
		simd.Share(lower[column][:s.lanes], upper[column][:], lower[column][:], s.fractions[1][:])
	}
	for row, weights := range [...]*[2][samplerLanes]float64{lower, upper} {
		for column := range 2 {
			s.read(channels, column, row, scratch)
			for i, values := range channels {
				if values != nil {
					simd.Accumulate(s.sums[i][:s.lanes], values, weights[column][:])
				}
			}
		}
	}
}

// chooseLevels follows [View.Adjusted] and [View.MipLevel]. It returns 2 if any lane mixes two levels, else 1.
func (s *Sampler) chooseLevels(lods simd.Register) (levels int) {
	m, lower, upper := s.texture, s.levels[0][:s.lanes], s.levels[1][:s.lanes]
	if m.Sampler.Mip == "" || len(m.Levels) == 1 {
		clear(lower)
		copy(s.shares[0][:], wholeShares)
		return 1
	}
	clamped, last, fractions := s.spare[0][:s.lanes], s.spare[1][:s.lanes], s.fractions[0][:s.lanes]
	if m.adjustsLevel() {
		for lane, lod := range lods {
			clamped[lane] = arith.Word(m.Adjusted(arith.Float(lod)))
		}
		lods = clamped
	}
	simd.Fill(last, arith.Word(float32(len(m.Levels)-1)))
	floatMax(clamped, zeros, lods) // a NaN becomes 0
	floatMin(clamped, clamped, last)
	if m.Sampler.Mip == scene.Nearest { // ceil(x + ½) − 1 is −1 − floor(−x − ½)
		simd.Split(lower, fractions, clamped, minusOnes, 0.5)
		subtract(lower, minusOnes, lower)
		copy(s.shares[0][:], wholeShares)
		return 1
	}
	simd.Split(lower, fractions, clamped, ones, 0)
	simd.Share(s.shares[0][:s.lanes], s.shares[1][:], wholeShares, fractions)
	if !slices.ContainsFunc(fractions, func(fraction float64) bool { return fraction > 0 }) {
		return 1
	}
	simd.Fill(last, uint32(len(m.Levels)-1))
	add(upper, lower, ones)
	least(upper, upper, last)
	return 2
}

func kernel(op arith.Op) func(result, a, b simd.Register) {
	k := simd.KernelFor(op, arith.Pusher{})
	return func(result, a, b simd.Register) { k(result, a, b, b) }
}

var (
	add, subtract, multiply, remainder = kernel(arith.IAdd), kernel(arith.ISub), kernel(arith.IMul), kernel(arith.SMod)
	and, least, greatest, leastUint    = kernel(arith.And), kernel(arith.SMin), kernel(arith.SMax), kernel(arith.UMin)
	floatAdd                           = kernel(arith.FAdd)
	shiftRight, floatMin, floatMax     = kernel(arith.UShiftRight), kernel(arith.FMin), kernel(arith.FMax)

	zeros       = make(simd.Register, samplerLanes)
	ones        = slices.Repeat(simd.Register{1}, samplerLanes)
	minusOnes   = slices.Repeat(simd.Register{math.MaxUint32}, samplerLanes)
	wholeShares = slices.Repeat([]float64{1}, samplerLanes)
)

// locate finds each lane's footprint in its level. Shift is from a texel's corner to the point that counts.
func (s *Sampler) locate(l *Lookups, first int, levels simd.Register, shift float64) {
	m := s.texture
	simd.Gather(s.first[:s.lanes], levels, m.firstTexels, s.mask)
	for axis, size := range [...]int{m.Levels[0].Width, m.Levels[0].Height} {
		sizes := s.sizes[axis][:s.lanes]
		simd.Fill(sizes, uint32(size))
		shiftRight(sizes, sizes, levels)
		greatest(sizes, sizes, ones)
	}
	if m.Layers() > 1 {
		for lane, word := range l.Layer[first:][:s.lanes] {
			s.first[lane] += uint32(m.layer(arith.Float(word))) * s.sizes[0][lane] * s.sizes[1][lane]
		}
	}
	for axis, size := range [...]int{m.Levels[0].Width, m.Levels[0].Height} {
		low, high, sizes := s.at[axis][0][:s.lanes], s.at[axis][1][:s.lanes], s.sizes[axis][:s.lanes]
		scale := sizes
		if m.Shape == scene.Rectangle {
			scale = ones
		}
		simd.Split(low, s.fractions[axis][:], l.Position[axis][first:], scale, shift)
		add(low, low, l.Offset[axis][first:])
		add(high, low, ones)
		for _, at := range [...]simd.Register{low, high} {
			s.wrap(m.Sampler.Wrap[axis], at, sizes, bits.OnesCount(uint(size)) == 1)
		}
	}
	for side := range s.at[1] { // from a row to the index of its first texel
		row := s.at[1][side][:s.lanes]
		multiply(row, row, s.sizes[0][:])
		add(row, row, s.first[:])
	}
}

func (s *Sampler) wrap(mode scene.Wrap, at, sizes simd.Register, isPowerOfTwo bool) {
	spare := s.spare[0][:s.lanes]
	switch mode {
	case scene.MirrorClampToEdge:
		subtract(spare, minusOnes, at)
		greatest(at, at, spare)
		fallthrough
	case scene.ClampToEdge:
		subtract(spare, sizes, ones)
		least(at, at, spare)
		greatest(at, at, zeros)
	case scene.MirroredRepeat:
		period := s.spare[1][:s.lanes]
		add(period, sizes, sizes)
		s.wrap(scene.Repeat, at, period, isPowerOfTwo)
		subtract(spare, period, ones)
		subtract(spare, spare, at)
		least(at, at, spare)
	default:
		if isPowerOfTwo {
			subtract(spare, sizes, ones)
			and(at, at, spare)
			return
		}
		remainder(at, at, sizes)
		add(spare, at, sizes)
		leastUint(at, at, spare) // as an unsigned number, a negative remainder is the larger
	}
}

// read fetches one corner of each lane's footprint.
func (s *Sampler) read(color Color, column, row int, scratch *Scratch) {
	texels := s.spare[0][:s.lanes]
	add(texels, s.at[0][column][:], s.at[1][row][:])
	s.texture.read(color, scratch, texels, s.mask)
}

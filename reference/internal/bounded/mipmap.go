package bounded

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// OpenGL leaves the filter for mipmaps free. A texel is taken to be a mean of those around it in the level
// above, with any weights (TR-5). So its bound is their range, and the ways try the filters that drivers use.

// mipmapOverhang is how many texels a filter may take on each side of the box.
const mipmapOverhang = 2

// mipmaps are the levels that one step makes.
type mipmaps struct {
	first   int         // the first cell below the base
	content scene.Words // from that cell on
	ranges  [][]float32 // by level: the low and the high end of each channel, texel by texel
}

// A mipmapKey tells apart what is made of exact levels, which all runs can share.
type mipmapKey struct {
	step, way int
	base      uint64 // a hash
}

var mipmapSeed = maphash.MakeSeed()

func (r *Run) generateMipmaps(part *scene.Part) {
	s, levels := r.stores[part.Resource], zone.Of(r.Scene, *part)
	format, reason := transfer.FormatOf(s.image, part.View), r.anything(Cause{Kind: Reducing, Step: r.step})
	if len(levels) < 2 {
		return
	}
	reason.Owner = interval.Many
	key := mipmapKey{step: r.step, way: r.mipmapWay(levels, format)}
	isExact := s.isExactWithin(levels[0])
	if isExact {
		first := levels[0].Cell(0, 0, 0) * s.texelWords
		key.base = maphash.Bytes(mipmapSeed, s.content[first:][:levels[0].Cells()*s.texelWords].Bytes())
	}
	made := r.mipmaps[key]
	if made == nil || !isExact {
		made = s.reduce(part.View, levels, key.way, &reason)
	}
	if isExact {
		r.mipmaps[key] = made
	} else {
		r.Work += levels[0].Cells()
	}
	isOwnFormat := slices.Equal(format.Channels(), s.channels)
	for i, box := range levels[1:] {
		first, ranges, channels := box.Cell(0, 0, 0), made.ranges[i], len(s.channels)
		copy(s.own()[first*s.texelWords:][:box.Cells()*s.texelWords], made.content[(first-made.first)*s.texelWords:])
		s.rebound(box, func(cell, channel int, value uint32) interval.Word {
			if channel >= channels {
				return interval.Exact(value)
			}
			if !isOwnFormat {
				return like(&reason, value)
			}
			ends := ranges[2*((cell-first)*channels+channel):]
			w := interval.Floats(value, float64(ends[0]), float64(ends[1]))
			w.Inherit(&reason)
			return w
		})
	}
}

// mipmapWay returns a number for the filter kernel of this way, and for whether it mixes sRGB texels without
// decoding them. Ways that would give the same levels get the same number, so that they can share them.
func (r *Run) mipmapWay(levels []zone.Box, format scene.Format) int {
	way := max(r.Way, 0) % (2 * int(transfer.Kernels))
	if !slices.ContainsFunc(levels, func(b zone.Box) bool { return transfer.HasOddSide(b) || transfer.IsOdd(b.Planes) }) {
		way -= way % int(transfer.Kernels)
	}
	if !format.IsSRGB() {
		way %= int(transfer.Kernels)
	}
	return way
}

// reduce makes the levels below the first. Reason takes the cause of any wide bound in that one.
func (s *store) reduce(view scene.View, levels []zone.Box, way int, reason *interval.Word) *mipmaps {
	content := s.own()
	for _, f := range transfer.Mipmaps(s.image, view, transfer.Kernel(way)%transfer.Kernels) {
		if way >= int(transfer.Kernels) {
			f.Decodes, f.Encodes = false, false
		}
		f.Apply(content, content, arith.Pusher{})
	}
	first, last := levels[1].Cell(0, 0, 0), levels[len(levels)-1]
	made := &mipmaps{first: first, content: slices.Clone(content[first*s.texelWords : last.Cell(0, 0, last.Planes)*s.texelWords])}
	ranges := make([]float32, 0, 2*levels[0].Cells()*len(s.channels))
	for _, cell := range levels[0].Each() {
		for channel := range s.channels {
			w := s.get(cell, channel)
			low, high := w.FloatRange()
			if w.Cause != 0 && w.IsWide() {
				reason.Cause = w.Cause
			}
			ranges = append(ranges, float32(low), float32(high))
		}
	}
	size := [3]int{levels[0].Rect.Dx(), levels[0].Rect.Dy(), levels[0].Planes}
	for _, box := range levels[1:] {
		stride := 2 * len(s.channels)
		for axis, reduced := range [3]int{box.Rect.Dx(), box.Rect.Dy(), box.Planes} {
			ranges = spread(ranges, stride, size[axis], reduced)
			stride, size[axis] = stride*reduced, reduced
		}
		s.round(ranges)
		made.ranges = append(made.ranges, ranges)
	}
	return made
}

// spread reduces one axis of some ranges, whose neighbours along it lie a stride apart. At an edge a filter may wrap.
func spread(ranges []float32, stride, from, to int) []float32 {
	if from == to {
		return ranges
	}
	result := make([]float32, len(ranges)/from*to)
	for line := range len(ranges) / (from * stride) {
		for i := range to {
			ends := result[(line*to+i)*stride:][:stride]
			copy(ends, ranges[(line*from+2*i)*stride:])
			for tap := 2*i - mipmapOverhang; tap < 2*i+2+from%2+mipmapOverhang; tap++ {
				source := ranges[(line*from+(tap+from)%from)*stride:][:stride]
				for at := 0; at < stride; at += 2 {
					ends[at], ends[at+1] = min(ends[at], source[at]), max(ends[at+1], source[at+1])
				}
			}
		}
	}
	return result
}

// round allows each mean an error of one step of the format, unless all that it mixes is 0, or white.
func (s *store) round(ranges []float32) {
	for at := 0; at < len(ranges); at += 2 {
		number, low, high := s.channels[at/2%len(s.channels)].Number, float64(ranges[at]), float64(ranges[at+1])
		isFloat := number.Encoding == scene.Floating
		if low == high && (low == 0 || low == 1 && !isFloat) {
			continue
		}
		size := max(-low, high)
		step := number.Step(size) + 4*conversionError*size
		if math.IsNaN(step) {
			step = math.Inf(1)
		}
		ranges[at], ranges[at+1] = float32(low-step), float32(high+step)
		if !isFloat {
			ranges[at], ranges[at+1] = max(ranges[at], float32(number.Value(number.Code(-1)))), min(ranges[at+1], 1)
		}
	}
}

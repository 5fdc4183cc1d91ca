package transfer

import (
	"iter"
	"math"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A Tap is a column, a row or a plane of the source, and its share in a result.
type Tap struct {
	Index  int
	Weight float64
}

// A Filter makes each texel of a box a weighted mean of some texels of another.
type Filter struct {
	From, To zone.Box

	// Taps holds, along x, y and the planes, the taps of each place in To, counted from its corner.
	// Columns and rows are those of the source's level, and planes count from the first of From.
	Taps [3][][]Tap

	Conversion
}

// A Conversion says how the channels of one format become those of another.
type Conversion struct {
	Source, Target   scene.Format
	Decodes, Encodes bool // red, green and blue leave and enter the sRGB encoding
	Written          [4]bool
}

// IsIdentity reports whether a single texel keeps its bits.
func (c *Conversion) IsIdentity() bool {
	for channel := range c.Target.Channels() {
		if !c.Written[channel] {
			return false
		}
	}
	return c.Source == c.Target && c.Decodes == c.Encodes
}

// Absent returns what stands for a channel that the source lacks.
func Absent(channel int) float64 {
	if channel == 3 {
		return 1
	}
	return 0
}

// A Source is a texel that goes into a result.
type Source struct {
	Cell   int
	Weight float64
}

// Texels yields each cell of the destination with its sources, which are valid until the next.
func (f *Filter) Texels() iter.Seq2[int, []Source] {
	return func(yield func(int, []Source) bool) {
		var sources []Source
		for row, first := range f.To.Rows() {
			rows, planes := f.Taps[1][row%f.To.Rect.Dy()], f.Taps[2][row/f.To.Rect.Dy()]
			for i, columns := range f.Taps[0] {
				sources = f.appendSources(sources[:0], columns, rows, planes)
				if !yield(first+i, sources) {
					return
				}
			}
		}
	}
}

func (f *Filter) appendSources(sources []Source, columns, rows, planes []Tap) []Source {
	for _, z := range planes {
		for _, y := range rows {
			for _, x := range columns {
				sources = append(sources, Source{f.From.Cell(x.Index, y.Index, z.Index), x.Weight * y.Weight * z.Weight})
			}
		}
	}
	return sources
}

// These hold the values of the 8-bit codes, which most images have.
var linearOf, unormOf = func() (linear, unorm [256]float64) {
	for code := range unorm {
		unorm[code] = float64(code) / 255
		linear[code] = arith.ToLinear(unorm[code])
	}
	return linear, unorm
}()

// Apply carries the filter out on the content of two images.
func (f *Filter) Apply(from, to scene.Words, pusher arith.Pusher) {
	source, target := f.Source.Channels(), f.Target.Channels()
	fromWords, toWords, isIdentity := f.Source.TexelWords(), f.Target.TexelWords(), f.IsIdentity()
	for cell, sources := range f.Texels() {
		result := to[cell*toWords:][:toWords]
		if isIdentity && areEqual(from, fromWords, sources) {
			copy(result, from[sources[0].Cell*fromWords:])
			continue
		}
		for channel, c := range target {
			if !f.Written[channel] {
				continue
			}
			value := Absent(channel)
			if channel < len(source) {
				value = mean(source[channel], from, fromWords, sources, f.Decodes && channel < 3)
			}
			if f.Encodes && channel < 3 {
				value = arith.ToSRGB(min(max(value, 0), 1))
			}
			c.Set(result, encode(c.Number, value, pusher))
		}
	}
}

func areEqual(content scene.Words, words int, sources []Source) bool {
	first := content[sources[0].Cell*words:][:words]
	return !slices.ContainsFunc(sources[1:], func(s Source) bool { return !slices.Equal(first, content[s.Cell*words:][:words]) })
}

func mean(c scene.Channel, content scene.Words, words int, sources []Source, decodes bool) (sum float64) {
	values := &unormOf
	if decodes {
		values = &linearOf
	}
	for _, s := range sources {
		code := c.Get(content[s.Cell*words:])
		if c.Encoding == scene.Unorm && c.Bits == 8 {
			sum += float64(s.Weight * values[code])
		} else {
			sum += float64(s.Weight * c.Value(code))
		}
	}
	return sum
}

func encode(number scene.Number, value float64, pusher arith.Pusher) uint32 {
	switch {
	case number.Bits == 32 && math.IsNaN(value):
		return arith.NaN
	case number.Bits >= 24:
		return number.Code(value)
	case number.IsInteger():
		return texel.Encode(number, uint32(int64(value)), pusher)
	}
	return texel.Encode(number, arith.Word(float32(value)), pusher)
}

// LinearTaps returns the two texels around a point, both kept from first to last. A tap of no weight is left out.
func LinearTaps(at float64, first, last int) []Tap {
	below := math.Floor(at - 0.5)
	low, high := min(max(int(below), first), last), min(max(int(below)+1, first), last)
	if share := at - 0.5 - below; share > 0 && low != high {
		return []Tap{{low, 1 - share}, {high, share}}
	}
	return []Tap{{low, 1}}
}

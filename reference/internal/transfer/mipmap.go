package transfer

import (
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A Kernel is a way to halve an image. All are the box filter where all its sides are even.
type Kernel uint8

// The kernels that drivers use.
const (
	Bilinear  Kernel = iota // a linear lookup at the centre of the new texel
	Weighted                // the mean over the area of the new texel
	Shifted                 // likewise, but an even side beside an odd one starts a texel early, as on NVIDIA
	Truncated               // pairs of texels, without the last one
	Kernels                 // their number
)

// Mipmaps returns the filters that make each further level of a view from the one above it (8.14.4).
func Mipmaps(m *scene.Image, view scene.View, kernel Kernel) (filters []Filter) {
	format, levels := FormatOf(m, view), zone.Levels(m, view)
	conversion := Conversion{format, format, format.IsSRGB(), format.IsSRGB(), [4]bool{true, true, true, true}}
	for i := 1; i < len(levels); i++ {
		from, to := levels[i-1], levels[i]
		k := kernel
		if k == Shifted && !HasOddSide(from) {
			k = Weighted
		}
		filters = append(filters, Filter{From: from, To: to, Conversion: conversion, Taps: [3][][]Tap{
			k.taps(from.Rect.Dx(), to.Rect.Dx()), k.taps(from.Rect.Dy(), to.Rect.Dy()), k.taps(from.Planes, to.Planes),
		}})
	}
	return filters
}

// HasOddSide reports whether the width or the height of a level cannot be halved.
func HasOddSide(level zone.Box) bool { return IsOdd(level.Rect.Dx()) || IsOdd(level.Rect.Dy()) }

// IsOdd reports whether kernels differ along a side.
func IsOdd(size int) bool { return size > 1 && size%2 == 1 }

// taps reduces some texels to fewer. The layers of an array keep their number, and so stay apart.
func (k Kernel) taps(from, to int) [][]Tap {
	taps := make([][]Tap, to)
	for i := range taps {
		switch {
		case from == to:
			taps[i] = []Tap{{i, 1}}
		case from == 2*to && k == Shifted:
			taps[i] = []Tap{{max(2*i-1, 0), 0.5}, {2 * i, 0.5}}
		case from == 2*to || k == Truncated:
			taps[i] = []Tap{{2 * i, 0.5}, {2*i + 1, 0.5}}
		case k == Weighted || k == Shifted:
			size := float64(from)
			taps[i] = []Tap{{2 * i, float64(to-i) / size}, {2*i + 1, float64(to) / size}, {2*i + 2, float64(i+1) / size}}
		default:
			taps[i] = LinearTaps(float64((2*i+1)*from)/float64(2*to), 0, from-1)
		}
	}
	return taps
}

// CanFilter reports whether mipmaps can be made of a format without encoding blocks or mixing integers.
func CanFilter(format scene.Format) bool {
	return !format.IsCompressed() && !format.IsInteger() && !format.HasStencil()
}

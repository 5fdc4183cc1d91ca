package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/scene"
)

// write blends a fragment's colours into a sample of a target, if it is kept.
func (f *fragmentStage) write(index, cell int, sources *[2]color, kept *interval.Word) {
	target, surface, result := &f.Framebuffer.Color[index], f.colors[index], sources[merge.Source]
	if target.Blend != nil {
		result = f.blend(target, sources, surface.read(cell))
	}
	var written [4]bool
	for i, c := range target.Channels {
		if target.IsSRGB && i < 3 {
			result[i] = encodeSRGB(result[i], target.Blend != nil && target.Function(i) != replace)
		}
		result[i], written[i] = interval.Stored(result[i], c.Number), target.Writes(i)
	}
	surface.write(cell, &result, written, kept)
}

// srgbPrecision is as fine as the darkest codes of an sRGB target. Its lighter codes are coarser, which [encodeSRGB] allows for.
// It does not serve the factors: they are no colours, so 8 bits are the target's precision for them.
var srgbPrecision = scene.Number{Encoding: scene.Unorm, Bits: 12}

// encodeSRGB converts a channel. One that is blended may be off by a code of the target (NUM-6).
func encodeSRGB(w interval.Word, isBlended bool) interval.Word {
	if isBlended && !w.IsExact() {
		return interval.Widen(interval.ToSRGB(w), 1.0/255)
	}
	return interval.ToSRGB(w)
}

// heldAsSRGB lets a source be rounded to a code of the target before it is blended (NUM-6). Near white
// that is a large step, and a factor of one minus the source can carry it into a dark result.
func heldAsSRGB(w interval.Word) interval.Word {
	rounded := interval.ToLinear(interval.Stored(interval.ToSRGB(w), scene.Number{Encoding: scene.Unorm, Bits: 8}))
	return interval.Join(&w, &rounded)
}

var replace = scene.BlendFunction{Equation: scene.Add, Source: scene.One, Destination: scene.Zero}

// A blender holds the operands of one blend (17.3.6).
type blender struct {
	*merge.Target
	colors [merge.Constant]color

	// Some ways round the reference's own operands, or its products too, as a driver may.
	// Over many faint layers, each of those adds up to another picture.
	roundsOperands, roundsProducts bool

	clampsComplements bool
}

// blend lets the source, the factors and the products each be rounded to the target's precision (NUM-6).
func (f *fragmentStage) blend(target *merge.Target, sources *[2]color, destination color) (result color) {
	if len(target.Channels) < len(destination) {
		destination[3] = floatWord(1)
	}
	b := blender{target, [...]color{sources[merge.Source], sources[merge.Second], destination}, f.Way%3 > 0, f.Way%3 > 1, f.Framebuffer.ClampsComplements(target)}
	least, isFixed := target.Least()
	for i := range destination {
		if isFixed {
			b.colors[merge.Source][i] = clamp(sources[merge.Source][i], least, 1)
		}
		if isFixed && f.isDualSource {
			b.colors[merge.Second][i] = clamp(sources[merge.Second][i], least, 1)
		}
		if target.IsSRGB && i < 3 {
			b.colors[merge.Destination][i] = interval.ToLinear(destination[i])
		}
		if target.IsSRGB && i < 3 && target.Function(i) != replace {
			b.colors[merge.Source][i] = heldAsSRGB(b.colors[merge.Source][i])
		}
		if target.IsSRGB && i < 3 && f.isDualSource {
			b.colors[merge.Second][i] = heldAsSRGB(b.colors[merge.Second][i])
		}
	}
	for i, c := range target.Channels {
		if target.IsSRGB && i < 3 {
			c.Number = srgbPrecision
		}
		result[i] = b.channel(target.Function(i), i, c.Number)
		if result[i].Cause == 0 && result[i].IsWide() {
			result[i].Cause = f.cause(Blending)
		}
	}
	return result
}

func (b *blender) channel(function scene.BlendFunction, i int, number scene.Number) interval.Word {
	source, destination := b.colors[merge.Source][i], b.colors[merge.Destination][i]
	switch {
	case function.Equation == scene.Min:
		return interval.Do2(arith.FMin, source, destination)
	case function.Equation == scene.Max:
		return interval.Do2(arith.FMax, source, destination)
	case function == replace:
		return source
	}
	term := func(w interval.Word, factor scene.Factor) interval.Word {
		if factor == scene.Zero {
			return interval.False
		}
		product := interval.Do2(arith.FMul, w, b.factor(factor, i, b.Channels[i].Number))
		if b.roundsProducts {
			return b.coarse(product, number)
		}
		return product
	}
	first, second := term(b.coarse(source, number), function.Source), term(destination, function.Destination)
	sum := interval.Do2(arith.FAdd, first, second)
	switch function.Equation {
	case scene.Subtract:
		sum = interval.Do2(arith.FSub, first, second)
	case scene.ReverseSubtract:
		sum = interval.Do2(arith.FSub, second, first)
	default:
	}
	if number.Bits == 32 || first.Is(0) && second.Is(0) {
		return sum
	}
	x, y, total := rangeOf(&first), rangeOf(&second), rangeOf(&sum)
	return interval.Widen(sum, number.Step(max(-x.Low, x.High, -y.Low, y.High, -total.Low, total.High)))
}

// coarse returns a value that a driver may or may not round to a format. One that the format cannot hold stays.
func (b *blender) coarse(w interval.Word, number scene.Number) interval.Word {
	rounded := interval.Stored(w, number)
	if b.roundsOperands {
		return interval.Join(&rounded, &w)
	}
	return interval.Join(&w, &rounded)
}

func (b *blender) factor(factor scene.Factor, i int, number scene.Number) interval.Word {
	one := floatWord(1)
	switch {
	case factor == scene.One || factor == scene.SrcAlphaSaturate && i == 3:
		return one
	case factor == scene.SrcAlphaSaturate:
		return interval.Do2(arith.FMin, b.factor(scene.OneMinusDstAlpha, i, number), b.factor(scene.SrcAlpha, i, number))
	}
	operand, isComplement := merge.OperandOf(factor, i)
	var w interval.Word
	if operand.Color == merge.Constant {
		w = floatWord(b.Constant(operand.Channel))
	} else {
		w = b.colors[operand.Color][operand.Channel]
	}
	if operand.Color != merge.Destination || b.IsSRGB || b.Channels[min(operand.Channel, len(b.Channels)-1)].Number != number {
		w = b.coarse(w, number)
	}
	if !isComplement {
		return w
	}
	w = interval.Do2(arith.FSub, one, w)
	switch least, isFixed := b.Least(); {
	case b.clampsComplements:
		return clamp(w, least, 1)
	case isFixed: // the complement of a code is a code
		return w
	}
	return b.coarse(w, number)
}

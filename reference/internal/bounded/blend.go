package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/scene"
)

// source returns the colour that an invocation gives an attachment, after alpha-to-one (SM-12).
func (f *fragmentStage) source(attachment, lane int) (source color) {
	fb, readings := &f.framebuffer, f.profile.Readings
	for channel, output := range f.outputs.color[attachment] {
		source[channel] = f.result(output, lane)
	}
	switch {
	case !fb.AlphaToOne || !fb.UsesAlpha() || attachment > 0 && readings&scene.AlphaToOneFirstOnly != 0:
	case !fb.Color[attachment].Format.IsInteger() || readings&scene.AlphaToFloatOne != 0:
		source[3] = floatWord(1)
	case readings&scene.AlphaToIntegerOne != 0:
		source[3] = interval.Exact(1)
	}
	return source
}

// write blends a colour into a sample, if it is kept.
func (f *fragmentStage) write(target *store, cell int, source *color, kept *interval.Word) {
	result := *source
	if f.framebuffer.Blend != nil && !target.channels[0].IsInteger() {
		result = f.blend(target, cell, *source)
	}
	for i, c := range target.channels {
		if !f.framebuffer.MaskedChannels[i] {
			target.update(cell, i, new(interval.Stored(result[i], c.Number)), kept)
		}
	}
}

// A blender holds the operands of one blend (17.3.6).
type blender struct {
	*scene.Blend
	source, destination color
	isFixed             bool

	// Some ways round the reference's own operands, or its products too, as a driver may.
	// Over many faint layers, each of those adds up to another picture.
	roundsOperands, roundsProducts bool
}

// blend lets the source, the factors and the products each be rounded to the target's precision (NUM-6).
func (f *fragmentStage) blend(target *store, cell int, source color) (result color) {
	b := blender{f.framebuffer.Blend, source, color{3: floatWord(1)}, target.channels[0].Encoding == scene.Unorm, f.Way%3 > 0, f.Way%3 > 1}
	for i := range b.source {
		if b.isFixed {
			b.source[i] = saturate(b.source[i])
		}
		if i < len(target.channels) {
			b.destination[i] = target.get(cell, i)
		}
	}
	for i, c := range target.channels {
		function := b.Color
		if i == 3 {
			function = b.Alpha
		}
		result[i] = b.channel(function, i, c.Number)
		if result[i].Cause == 0 && result[i].IsWide() {
			result[i].Cause = f.cause(Blending)
		}
	}
	return result
}

func (b *blender) channel(function scene.BlendFunction, i int, number scene.Number) interval.Word {
	switch {
	case function.Equation == scene.Min:
		return interval.Do2(arith.FMin, b.source[i], b.destination[i])
	case function.Equation == scene.Max:
		return interval.Do2(arith.FMax, b.source[i], b.destination[i])
	case function == scene.BlendFunction{Equation: scene.Add, Source: scene.One, Destination: scene.Zero}:
		return b.source[i]
	}
	term := func(w interval.Word, factor scene.Factor) interval.Word {
		if factor == scene.Zero {
			return interval.False
		}
		product := interval.Do2(arith.FMul, w, b.factor(factor, i, number))
		if b.roundsProducts {
			return b.coarse(product, number)
		}
		return product
	}
	first, second := term(b.coarse(b.source[i], number), function.Source), term(b.destination[i], function.Destination)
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

var complements = map[scene.Factor]scene.Factor{
	scene.OneMinusSrcColor: scene.SrcColor, scene.OneMinusDstColor: scene.DstColor,
	scene.OneMinusSrcAlpha: scene.SrcAlpha, scene.OneMinusDstAlpha: scene.DstAlpha,
	scene.OneMinusConstantColor: scene.ConstantColor, scene.OneMinusConstantAlpha: scene.ConstantAlpha,
}

func (b *blender) factor(factor scene.Factor, i int, number scene.Number) interval.Word {
	one := floatWord(1)
	switch factor {
	case scene.One:
		return one
	case scene.SrcColor:
		return b.coarse(b.source[i], number)
	case scene.DstColor:
		return b.destination[i]
	case scene.SrcAlpha:
		return b.coarse(b.source[3], number)
	case scene.DstAlpha:
		return b.destination[3]
	case scene.ConstantAlpha:
		return b.factor(scene.ConstantColor, 3, number)
	case scene.ConstantColor:
		if b.isFixed {
			return b.coarse(saturate(floatWord(b.Constant[i])), number)
		}
		return b.coarse(floatWord(b.Constant[i]), number)
	case scene.SrcAlphaSaturate:
		if i == 3 {
			return one
		}
		return interval.Do2(arith.FMin, b.factor(scene.OneMinusDstAlpha, i, number), b.factor(scene.SrcAlpha, i, number))
	default:
		complement := interval.Do2(arith.FSub, one, b.factor(complements[factor], i, number))
		if b.isFixed { // the complement of a code is a code
			return complement
		}
		return b.coarse(complement, number)
	}
}

package ir

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// A magnitude is an upper bound on a float, as a power of two. A value that has one is finite, and so needs no
// test for NaN. The zero value means that no bound is known.
type magnitude int

const (
	unitMagnitude    magnitude = 1
	integerMagnitude magnitude = 32
	largestMagnitude magnitude = 126
)

func inputMagnitude(input glsl.Word) magnitude {
	if input.Variable.Name == "gl_FragCoord" && input.Index < 2 {
		return integerMagnitude
	}
	return 0
}

// magnitudeOf bounds an instruction's results.
func (b *Builder) magnitudeOf(in Instr) magnitude {
	switch in.Op {
	case Const:
		if x := float64(arith.Float(in.N)); math.Abs(x) <= math.MaxFloat32 {
			_, exponent := math.Frexp(x)
			return max(magnitude(exponent), unitMagnitude)
		}
	case LoadTexel:
		channels := in.Site.Variable.Format.Channels()
		if len(channels) > 0 && (channels[0].Encoding == scene.Unorm || channels[0].Encoding == scene.Snorm) {
			return unitMagnitude
		}
	case Compute:
		if m := b.computedMagnitude(in); m <= largestMagnitude {
			return m
		}
	default:
	}
	return 0
}

func (b *Builder) computedMagnitude(in Instr) magnitude {
	if in.Fn == arith.SToF || in.Fn == arith.UToF {
		return integerMagnitude
	}
	var args [3]magnitude
	for i, arg := range in.Args {
		args[i] = b.facts[arg].magnitude
		if args[i] == 0 {
			return 0
		}
	}
	switch in.Fn {
	case arith.FAdd, arith.FSub:
		return max(args[0], args[1]) + 1
	case arith.FMul:
		return args[0] + args[1]
	case arith.FMix:
		return max(args[0], args[1]) + args[2] + 2
	case arith.FMin, arith.FMax, arith.Floor:
		return max(args[0], args[1])
	default:
		return 0
	}
}

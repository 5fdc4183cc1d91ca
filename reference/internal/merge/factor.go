package merge

import "github.com/glcheck/glcheck/scene"

// A Color is one of the colours that blending combines.
type Color uint8

// The colours.
const (
	Source Color = iota
	Second       // of dual-source blending
	Destination
	Constant
	Colors // how many there are
)

// An Operand is a channel of one of the colours.
type Operand struct {
	Color   Color
	Channel int
}

type factorTerm struct {
	color                 Color
	isAlpha, isComplement bool
}

var factorTerms = map[scene.Factor]factorTerm{
	scene.SrcColor: {Source, false, false}, scene.OneMinusSrcColor: {Source, false, true},
	scene.SrcAlpha: {Source, true, false}, scene.OneMinusSrcAlpha: {Source, true, true},
	scene.Src1Color: {Second, false, false}, scene.OneMinusSrc1Color: {Second, false, true},
	scene.Src1Alpha: {Second, true, false}, scene.OneMinusSrc1Alpha: {Second, true, true},
	scene.DstColor: {Destination, false, false}, scene.OneMinusDstColor: {Destination, false, true},
	scene.DstAlpha: {Destination, true, false}, scene.OneMinusDstAlpha: {Destination, true, true},
	scene.ConstantColor: {Constant, false, false}, scene.OneMinusConstantColor: {Constant, false, true},
	scene.ConstantAlpha: {Constant, true, false}, scene.OneMinusConstantAlpha: {Constant, true, true},
}

// OperandOf returns the operand of a factor in a channel, and whether the factor is one minus it
// (table 17.2). It does not serve zero, one and the saturated alpha.
func OperandOf(factor scene.Factor, channel int) (o Operand, isComplement bool) {
	term := factorTerms[factor]
	if term.isAlpha {
		channel = 3
	}
	return Operand{term.color, channel}, term.isComplement
}

// Function returns how a target that blends combines a channel.
func (t *Target) Function(channel int) scene.BlendFunction {
	if channel == 3 {
		return t.Blend.Alpha
	}
	return t.Blend.Color
}

// Operands returns all that the value which is written to a channel depends on.
func (t *Target) Operands(channel int) (operands []Operand) {
	source, destination := Operand{Source, channel}, Operand{Destination, channel}
	if t.Blend == nil {
		return []Operand{source}
	}
	f := t.Function(channel)
	if f.Equation == scene.Min || f.Equation == scene.Max {
		return []Operand{source, destination}
	}
	addTerm := func(scaled Operand, factor scene.Factor) {
		switch {
		case factor == scene.Zero:
		case factor == scene.One || factor == scene.SrcAlphaSaturate && channel == 3:
			operands = append(operands, scaled)
		case factor == scene.SrcAlphaSaturate:
			operands = append(operands, scaled, Operand{Source, 3}, Operand{Destination, 3})
		default:
			operand, _ := OperandOf(factor, channel)
			operands = append(operands, scaled, operand)
		}
	}
	addTerm(source, f.Source)
	addTerm(destination, f.Destination)
	return operands
}

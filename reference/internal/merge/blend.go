package merge

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// A blender is the registers of the blend unit.
type blender struct {
	sources                [2][4][raster.Lanes]uint32
	destination, result    [4][raster.Lanes]uint32
	zero, one, least, term [raster.Lanes]uint32
	operands               [Constant]texel.Color
	kernels                [arith.OpCount]simd.Kernel
}

func (m *Merger) do(op arith.Op, result, a, b simd.Register) {
	if m.blender.kernels[op] == nil {
		m.blender.kernels[op] = simd.KernelFor(op, m.arithmetic)
	}
	m.blender.kernels[op](result, a, b, a)
}

func colorOf(registers *[4][raster.Lanes]uint32, lanes int) texel.Color {
	return texel.Color{registers[0][:lanes], registers[1][:lanes], registers[2][:lanes], registers[3][:lanes]}
}

// blend combines colours with the texels that are held (17.3.6).
func (m *Merger) blend(target *Target, colors *[2]texel.Color, lanes int) texel.Color {
	b := &m.blender
	m.loadOperands(target, colors, lanes)
	source, destination, result := b.operands[Source], b.operands[Destination], colorOf(&b.result, lanes)
	for i, channel := range target.Channels {
		function := target.Function(i)
		if op, ok := map[scene.Equation]arith.Op{scene.Min: arith.FMin, scene.Max: arith.FMax}[function.Equation]; ok {
			m.do(op, result[i], source[i], destination[i])
			continue
		}
		term := b.term[:lanes]
		m.do(arith.FMul, result[i], source[i], m.factor(result[i], target, function.Source, i))
		m.do(arith.FMul, term, destination[i], m.factor(term, target, function.Destination, i))
		switch function.Equation {
		case scene.Subtract:
			m.do(arith.FSub, result[i], result[i], term)
		case scene.ReverseSubtract:
			m.do(arith.FSub, result[i], term, result[i])
		default:
			m.do(arith.FAdd, result[i], result[i], term)
		}
		if m.conversions.Pushed() && channel.Bits < 32 && !target.IsSRGB && (function.Source != scene.One || function.Destination != scene.Zero) {
			m.coarsen(result[i], term, channel.Number)
		}
	}
	return result
}

// loadOperands readies the colours that vary from lane to lane.
func (m *Merger) loadOperands(target *Target, colors *[2]texel.Color, lanes int) {
	b := &m.blender
	least, isFixed := target.Least()
	simd.Fill(b.one[:lanes], arith.Word(1))
	simd.Fill(b.least[:lanes], arith.Word(float32(least)))
	b.operands[Destination] = colorOf(&b.destination, lanes)
	target.Unpack(b.operands[Destination], m.held, lanes)
	if target.IsSRGB {
		decodeSRGB(b.operands[Destination])
	}
	for which, color := range colors {
		room := colorOf(&b.sources[which], lanes)
		switch number := target.Channels[0].Number; {
		case color[0] == nil:
		case isFixed:
			for i := range room {
				m.do(arith.FMax, room[i], b.least[:], color[i])
				m.do(arith.FMin, room[i], room[i], b.one[:])
			}
			color = room
		case m.arithmetic.Pushed() && number.Bits == 16:
			m.narrow(room, color, number, lanes)
			color = room
		}
		b.operands[which] = color
	}
}

// narrow rounds a colour to the target's half floats, as a driver may before it
// blends (NUM-6). Where the terms cancel, that error is many steps of the result.
func (m *Merger) narrow(narrowed, source texel.Color, number scene.Number, lanes int) {
	for i, words := range narrowed {
		for lane, word := range source[i][:lanes] {
			low, high := arith.Codes(number, float64(arith.Float(word)))
			words[lane] = arith.Word(float32(number.Value(m.arithmetic.Pick(low, high, word))))
		}
	}
}

// coarsen adds the error of blending in the target's own precision (NUM-6),
// where the factors and both products may each be rounded.
func (m *Merger) coarsen(result, term simd.Register, number scene.Number) {
	for lane, word := range result {
		if value := float64(arith.Float(word)); value != 0 || term[lane] != 0 {
			step := number.Step(max(max(value, -value), float64(arith.Float(term[lane]&^arith.SignBit))))
			result[lane] = arith.Word(float32(value + float64(m.conversions.Sign(word)*step)))
		}
	}
}

// factor returns a blend factor for a channel, computing it in room if need be.
func (m *Merger) factor(room simd.Register, target *Target, factor scene.Factor, channel int) simd.Register {
	b := &m.blender
	switch {
	case factor == scene.Zero:
		return b.zero[:]
	case factor == scene.One || factor == scene.SrcAlphaSaturate && channel == 3:
		return b.one[:]
	case factor == scene.SrcAlphaSaturate:
		m.do(arith.FSub, room, b.one[:], b.operands[Destination][3])
		m.do(arith.FMin, room, room, b.operands[Source][3])
		return room
	}
	operand, isComplement := OperandOf(factor, channel)
	value := room
	if operand.Color == Constant {
		simd.Fill(room, arith.Word(float32(target.Constant(operand.Channel))))
	} else {
		value = b.operands[operand.Color][operand.Channel]
	}
	if !isComplement {
		return value
	}
	m.do(arith.FSub, room, b.one[:], value)
	if m.ClampsComplements(target) {
		m.do(arith.FMin, room, room, b.one[:])
	}
	return room
}

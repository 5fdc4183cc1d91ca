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
	source, destination, result [4][raster.Lanes]uint32
	zero, one, term             [raster.Lanes]uint32
	kernels                     [arith.OpCount]simd.Kernel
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
func (m *Merger) blend(target *texel.Image, source texel.Color, lanes int) texel.Color {
	b := &m.blender
	simd.Fill(b.one[:lanes], arith.Word(1))
	destination, result := colorOf(&b.destination, lanes), colorOf(&b.result, lanes)
	target.Unpack(destination, m.held, lanes)
	isFixed := target.Channels[0].Encoding == scene.Unorm
	if isFixed {
		clamped := colorOf(&b.source, lanes)
		for i := range clamped {
			m.do(arith.FMax, clamped[i], b.zero[:], source[i])
			m.do(arith.FMin, clamped[i], clamped[i], b.one[:])
		}
		source = clamped
	} else if number := target.Channels[0].Number; m.arithmetic.Pushed() && number.Bits == 16 {
		source = m.narrow(source, number, lanes)
	}
	for i, channel := range target.Channels {
		function := m.Blend.Color
		if i == 3 {
			function = m.Blend.Alpha
		}
		if op, ok := map[scene.Equation]arith.Op{scene.Min: arith.FMin, scene.Max: arith.FMax}[function.Equation]; ok {
			m.do(op, result[i], source[i], destination[i])
			continue
		}
		term := b.term[:lanes]
		m.do(arith.FMul, result[i], source[i], m.factor(result[i], function.Source, i, source, destination, isFixed))
		m.do(arith.FMul, term, destination[i], m.factor(term, function.Destination, i, source, destination, isFixed))
		switch function.Equation {
		case scene.Subtract:
			m.do(arith.FSub, result[i], result[i], term)
		case scene.ReverseSubtract:
			m.do(arith.FSub, result[i], term, result[i])
		default:
			m.do(arith.FAdd, result[i], result[i], term)
		}
		if m.arithmetic.Pushed() && channel.Bits < 32 && (function.Source != scene.One || function.Destination != scene.Zero) {
			m.coarsen(result[i], term, channel.Number)
		}
	}
	return result
}

// narrow rounds a colour to the target's half floats, as a driver may before it
// blends (NUM-6). Where the terms cancel, that error is many steps of the result.
func (m *Merger) narrow(source texel.Color, number scene.Number, lanes int) texel.Color {
	narrowed := colorOf(&m.blender.source, lanes)
	for i, words := range narrowed {
		for lane, word := range source[i][:lanes] {
			low, high := arith.Codes(number, float64(arith.Float(word)))
			words[lane] = arith.Word(float32(number.Value(m.arithmetic.Pick(low, high, word))))
		}
	}
	return narrowed
}

// coarsen adds the error of blending in the target's own precision (NUM-6),
// where the factors and both products may each be rounded.
func (m *Merger) coarsen(result, term simd.Register, number scene.Number) {
	for lane, word := range result {
		if value := float64(arith.Float(word)); value != 0 || term[lane] != 0 {
			step := number.Step(max(max(value, -value), float64(arith.Float(term[lane]&^arith.SignBit))))
			result[lane] = arith.Word(float32(value + float64(m.arithmetic.Sign(word)*step)))
		}
	}
}

var complements = map[scene.Factor]scene.Factor{
	scene.OneMinusSrcColor: scene.SrcColor, scene.OneMinusDstColor: scene.DstColor,
	scene.OneMinusSrcAlpha: scene.SrcAlpha, scene.OneMinusDstAlpha: scene.DstAlpha,
	scene.OneMinusConstantColor: scene.ConstantColor, scene.OneMinusConstantAlpha: scene.ConstantAlpha,
}

// factor returns a blend factor for a channel, computing it in room if need be.
func (m *Merger) factor(room simd.Register, factor scene.Factor, channel int, source, destination texel.Color, isFixed bool) simd.Register {
	b := &m.blender
	switch factor {
	case scene.Zero:
		return b.zero[:]
	case scene.One:
		return b.one[:]
	case scene.SrcColor:
		return source[channel]
	case scene.DstColor:
		return destination[channel]
	case scene.SrcAlpha:
		return source[3]
	case scene.DstAlpha:
		return destination[3]
	case scene.ConstantAlpha:
		return m.factor(room, scene.ConstantColor, 3, source, destination, isFixed)
	case scene.ConstantColor:
		value := m.Blend.Constant[channel]
		if isFixed {
			value = min(max(value, 0), 1)
		}
		simd.Fill(room, arith.Word(float32(value)))
	case scene.SrcAlphaSaturate:
		if channel == 3 {
			return b.one[:]
		}
		m.do(arith.FSub, room, b.one[:], destination[3])
		m.do(arith.FMin, room, room, source[3])
	default:
		m.do(arith.FSub, room, b.one[:], m.factor(room, complements[factor], channel, source, destination, isFixed))
	}
	return room
}

// ReadsSourceAlpha reports whether blending a colour channel depends on the source's alpha.
func (f *Framebuffer) ReadsSourceAlpha() bool {
	reads := func(factor scene.Factor) bool {
		return factor == scene.SrcAlpha || factor == scene.OneMinusSrcAlpha || factor == scene.SrcAlphaSaturate
	}
	return f.Blend != nil && (reads(f.Blend.Color.Source) || reads(f.Blend.Color.Destination))
}

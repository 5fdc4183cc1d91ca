package lower

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// A vectorFunction takes its arguments whole.
type vectorFunction func(c *call, x []value) value

// The formulas are those of GLSL 4.60, sections 8.4 to 8.7.
var vectorFunctions = map[string]vectorFunction{
	"length":   func(c *call, x []value) value { return value{c.norm(x[0])} },
	"distance": func(c *call, x []value) value { return value{c.norm(c.each(arith.FSub, x...))} },
	"dot":      func(c *call, x []value) value { return value{c.dot(x[0], x[1])} },
	"cross": func(c *call, x []value) value {
		return build(3, func(i int) ir.Value {
			return c.sub(c.mul(x[0].at(i+1), x[1].at(i+2)), c.mul(x[1].at(i+1), x[0].at(i+2)))
		})
	},
	"normalize": func(c *call, x []value) value {
		length := c.norm(x[0])
		return c.each(arith.FDiv, x[0], value{c.domain(c.isZero(length), length, "of length zero")})
	},
	"faceforward": func(c *call, x []value) value {
		flip := c.and(c.not(negative(c, c.dot(x[2], x[1]))), c.Const(arith.SignBit))
		return c.each(arith.Xor, x[0], value{flip})
	},
	"reflect": func(c *call, x []value) value {
		return c.each(arith.FSub, x[0], c.each(arith.FMul, value{c.mul(c.float(2), c.dot(x[1], x[0]))}, x[1]))
	},
	"refract": refract,

	"outerProduct": func(c *call, x []value) value {
		return build(c.Type.Words(), func(i int) ir.Value { return c.mul(x[0].at(i), x[1][i/len(x[0])]) })
	},
	"transpose": func(c *call, x []value) value {
		return build(len(x[0]), func(i int) ir.Value { return x[0][i%c.Type.Rows*c.Type.Columns+i/c.Type.Rows] })
	},
	"determinant": func(c *call, x []value) value { return value{c.determinant(x[0], c.typeOf(0).Rows)} },
	"inverse":     inverse,

	"any": func(c *call, x []value) value { return value{c.reduce(arith.Or, x[0])} },
	"all": func(c *call, x []value) value { return value{c.reduce(arith.And, x[0])} },

	"packUnorm2x16": pack(16, 0), "packSnorm2x16": pack(16, -1), "packUnorm4x8": pack(8, 0), "packSnorm4x8": pack(8, -1),
	"unpackUnorm2x16": unpackUnorm(16), "unpackSnorm2x16": unpackSnorm(16),
	"unpackUnorm4x8": unpackUnorm(8), "unpackSnorm4x8": unpackSnorm(8),
	"packHalf2x16": func(c *call, x []value) value { return value{c.join(c.each(arith.ToHalf, x[0]), 16)} },
	"unpackHalf2x16": func(c *call, x []value) value {
		return c.each(arith.FromHalf, value{x[0][0], c.Do(arith.UShiftRight, x[0][0], c.int(16))})
	},
	"packInt2x32": sameWords, "packUint2x32": sameWords, "unpackInt2x32": sameWords, "unpackUint2x32": sameWords,
}

func sameWords(_ *call, x []value) value { return x[0] }

func (l *lowering) norm(v value) ir.Value { return l.Do(arith.Sqrt, l.dot(v, v)) }

func refract(c *call, x []value) value {
	incident, normal, eta := x[0], x[1], x[2][0]
	cosine, one := c.dot(normal, incident), c.float(1)
	k := c.sub(one, c.mul(c.mul(eta, eta), c.sub(one, c.mul(cosine, cosine))))
	bend := c.add(c.mul(eta, cosine), c.Do(arith.Sqrt, k))
	refracted := c.each(arith.FSub, c.each(arith.FMul, value{eta}, incident), c.each(arith.FMul, value{bend}, normal))
	return c.each(arith.Select, value{negative(c, k)}, value{c.float(0)}, refracted)
}

func (l *lowering) determinant(m value, size int) ir.Value {
	if size == 1 {
		return m[0]
	}
	return l.dot(m[:size], build(size, func(row int) ir.Value { return l.cofactor(m, size, 0, row) }))
}

func (l *lowering) cofactor(m value, size, column, row int) ir.Value {
	var minor value
	for i, word := range m {
		if i/size != column && i%size != row {
			minor = append(minor, word)
		}
	}
	if (column+row)%2 == 1 {
		return l.negate(l.determinant(minor, size-1))
	}
	return l.determinant(minor, size-1)
}

func inverse(c *call, x []value) value {
	size := c.Type.Rows
	determinant := c.determinant(x[0], size)
	determinant = c.domain(c.isZero(c.abs(determinant)), determinant, "a singular matrix")
	return build(size*size, func(i int) ir.Value { return c.div(c.cofactor(x[0], size, i%size, i/size), determinant) })
}

// join packs the low bits of each component into a word, the first one lowest.
func (l *lowering) join(fields value, bits int) ir.Value {
	return l.reduce(arith.Or, build(len(fields), func(i int) ir.Value {
		return l.Do(arith.ShiftLeft, l.and(fields[i], l.int(1<<bits-1)), l.int(i*bits))
	}))
}

func pack(bits int, lowest float32) vectorFunction {
	largest := float32(int(1)<<bits - 1)
	if lowest < 0 {
		largest = float32(int(1)<<(bits-1) - 1)
	}
	return func(c *call, x []value) value {
		return value{c.join(build(len(x[0]), func(i int) ir.Value {
			return c.Do(arith.FToS, c.Do(arith.Round, c.mul(c.saturate(x[0][i], lowest), c.float(largest))))
		}), bits)}
	}
}

// field returns the i-th field of a word as a float.
func (l *lowering) field(word ir.Value, i, bits int, shiftRight arith.Op) ir.Value {
	return l.Do(arith.SToF, l.Do(shiftRight, l.Do(arith.ShiftLeft, word, l.int(32-(i+1)*bits)), l.int(32-bits)))
}

func unpackUnorm(bits int) vectorFunction {
	return func(c *call, x []value) value {
		return build(32/bits, func(i int) ir.Value {
			return c.div(c.field(x[0][0], i, bits, arith.UShiftRight), c.float(float32(int(1)<<bits-1)))
		})
	}
}

func unpackSnorm(bits int) vectorFunction {
	return func(c *call, x []value) value {
		return build(32/bits, func(i int) ir.Value {
			return c.saturate(c.div(c.field(x[0][0], i, bits, arith.SShiftRight), c.float(float32(int(1)<<(bits-1)-1))), -1)
		})
	}
}

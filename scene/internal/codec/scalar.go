package codec

import (
	"math"
	"strconv"

	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// maxExact is the largest whole number up to which a float64 holds them all.
const maxExact = 1 << 53

// Scalar is a variable with a plain spelling, which is left out if it is zero.
func Scalar[T comparable](p *T, read func(*tree.Node) T, write func(T) emit.Text, schema func() Schema) Value {
	return Value{
		Read:   func(n *tree.Node) { *p = read(n) },
		Write:  func() emit.Text { return write(*p) },
		Omit:   func() bool { return *p == *new(T) },
		Schema: schema,
	}
}

// Between is a whole number within a range.
func Between[T int | uint8 | uint32 | uint64](p *T, low, high int) Value {
	read := func(n *tree.Node) T { return T(n.Integer(low, high)) }
	return Scalar(p, read, func(value T) emit.Text { return emit.Whole(int(value)) }, IntegerSchema)
}

// Int is any whole number. The model's rules limit it.
func Int(p *int) Value { return Between(p, -maxExact, maxExact) }

// Byte is a whole number from 0 to 255.
func Byte(p *uint8) Value { return Between(p, 0, math.MaxUint8) }

// CountOrAll is a count from 1 up, or `all`, which is 0.
func CountOrAll(p *int) Value {
	all := Scalar(p, func(*tree.Node) int { return 0 }, nil, func() Schema { return EnumSchema("all") })
	return Between(p, 1, math.MaxInt32).Or(func(n *tree.Node) bool { return n.Word() == "all" }, all)
}

func Float(p *float64) Value { return Scalar(p, (*tree.Node).Number, emit.Decimal, numberSchema) }

// Numbers is at least one number, in lists that may nest.
func Numbers(p *[]float64) Value {
	return Value{
		Read: func(n *tree.Node) { *p = ReadNumbers(n) },
		Write: func() emit.Text {
			if len(*p) == 1 {
				return emit.Decimal((*p)[0])
			}
			return emit.Decimals(*p)
		},
		Omit:   func() bool { return len(*p) == 0 },
		Schema: NumbersSchema,
	}
}

// ReadNumbers reads what [Numbers] spells.
func ReadNumbers(n *tree.Node) (numbers []float64) {
	for _, leaf := range n.Leaves() {
		numbers = append(numbers, leaf.Number())
	}
	if len(numbers) == 0 {
		n.Fail("expected at least one number")
	}
	return numbers
}

// Color is the leading ones of four channels. The others keep their values.
func Color(p *[4]float64) Value {
	read := func(n *tree.Node) [4]float64 {
		color, numbers := *p, ReadNumbers(n)
		if len(numbers) > len(color) {
			n.Fail("expected at most 4 channels, found %d", len(numbers))
		}
		copy(color[:], numbers)
		return color
	}
	return Scalar(p, read, func(color [4]float64) emit.Text { return emit.Decimals(color[:]) }, NumbersSchema)
}

func Bool(p *bool) Value {
	write := func(value bool) emit.Text { return emit.Text(strconv.FormatBool(value)) }
	return Scalar(p, func(n *tree.Node) bool { return n.Boolean(false) }, write, booleanSchema)
}

// Not is a key that is true by default, for a variable that holds the opposite.
func Not(p *bool) Value {
	write := func(value bool) emit.Text { return emit.Text(strconv.FormatBool(!value)) }
	return Scalar(p, func(n *tree.Node) bool { return !n.Boolean(true) }, write, booleanSchema)
}

// Either is a choice of two words. The variable is true for the second.
func Either(p *bool, byDefault, other string) Value {
	return Words(p, map[string]bool{byDefault: false, other: true})
}

// Name is any text.
func Name[T ~string](p *T) Value {
	return Scalar(p, func(n *tree.Node) T { return T(n.Name()) }, emit.Quote, NameSchema)
}

// Enum is one of some words.
func Enum[T ~string](p *T, known ...T) Value {
	return Scalar(p, func(n *tree.Node) T { return tree.Choice(n, known...) }, emit.Quote, func() Schema { return EnumSchema(known...) })
}

// EnumWithDefault is like [Enum], with the first word as the default.
func EnumWithDefault[T ~string](p *T, known ...T) Value {
	return Default(p, &known[0], func(p *T) Value { return Enum(p, known...) })
}

// Words is a choice of words that stand for values of another type.
func Words[T comparable](p *T, values map[string]T) Value {
	read := func(n *tree.Node) T {
		if value, isKnown := values[n.Word()]; isKnown {
			return value
		}
		return values[tree.Choice(n, sortedKeys(values)...)]
	}
	write := func(value T) emit.Text {
		for _, word := range sortedKeys(values) {
			if values[word] == value {
				return emit.Quote(word)
			}
		}
		return "unknown"
	}
	return Scalar(p, read, write, func() Schema { return EnumSchema(sortedKeys(values)...) })
}

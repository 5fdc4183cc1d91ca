package interval

import (
	"iter"
	"math"
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// A split word has a range for each of its fields. That keeps a packed colour or
// a sort key as well bounded as its parts were.
type split struct {
	low, high uint32
	cuts      uint32 // a bit where each field but the lowest starts
}

func (w *Word) cuts() uint32 {
	if w.form == fields {
		return w.detail
	}
	return 0
}

func (w *Word) split() split {
	low, high := w.UnsignedRange()
	return split{low, high, w.cuts()}
}

func (s split) word(value uint32) Word {
	switch {
	case s.low == s.high:
		return Exact(value)
	case s.low == 0 && s.high == math.MaxUint32 && s.cuts == 0:
		return Anything(value)
	}
	return Word{Value: value, low: s.low, high: s.high, detail: s.cuts, form: fields}
}

// eachField yields the mask of each field, from the lowest up.
func eachField(cuts uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for below, rest := uint32(0), cuts&^1; below != math.MaxUint32; rest &= rest - 1 {
			through := rest&-rest - 1
			if !yield(through &^ below) {
				return
			}
			below = through
		}
	}
}

// cut starts a field at a bit. Where the range crosses a multiple of that bit, the part below can be anything.
func (s *split) cut(bit uint32) {
	start := uint32(1) << bit
	if bit == 0 || bit >= 32 || s.cuts&start != 0 {
		return
	}
	for field := range eachField(s.cuts) {
		if upper := field &^ (start - 1); field&start != 0 && s.low&upper != s.high&upper {
			s.low, s.high = s.low&^(field&^upper), s.high|field&^upper
		}
	}
	s.cuts |= start
}

func (s *split) cutAll(cuts uint32) {
	for rest := cuts &^ s.cuts; rest != 0; rest &= rest - 1 {
		s.cut(uint32(bits.TrailingZeros32(rest)))
	}
}

// align returns two words with the same fields.
func align(a, b *Word) (x, y split) {
	x, y = a.split(), b.split()
	x.cutAll(y.cuts)
	y.cutAll(x.cuts)
	return x, y
}

func joinFields(a, b *Word) Word {
	x, y := align(a, b)
	joined := split{cuts: x.cuts}
	for field := range eachField(x.cuts) {
		joined.low |= min(x.low&field, y.low&field)
		joined.high |= max(x.high&field, y.high&field)
	}
	return joined.word(a.Value)
}

// addFields adds field by field, unless one may carry into the next.
func addFields(a, b *Word, value uint32) (_ Word, ok bool) {
	x, y := align(a, b)
	for field := range eachField(x.cuts) {
		if uint64(x.high&field)+uint64(y.high&field) > uint64(field) {
			return Word{}, false
		}
	}
	return split{x.low + y.low, x.high + y.high, x.cuts}.word(value), true
}

func bitwise(op arith.Op, a, b *Word, value uint32) Word {
	if a.form == exact || b.isMaybe() {
		a, b = b, a
	}
	switch {
	case a.isMaybe():
		return withBoolean(op, a, b)
	case b.Is(0) && op != arith.And, b.Is(arith.True) && op == arith.And:
		return *a
	case a.form == floats && op == arith.Xor && b.Is(arith.SignBit):
		return negate(a)
	case a.form == floats && op == arith.And && b.Is(^arith.SignBit):
		return absolute(a, value)
	}
	x, y := align(a, b)
	if b.form == exact && (op == arith.And || overlap(x, y)) { // then each field of the constant is all ones or all zeros
		x.cutAll(b.Value ^ b.Value<<1)
	}
	result := split{cuts: x.cuts}
	for field := range eachField(x.cuts) {
		low, high := combineField(op, field, x, y)
		result.low, result.high = result.low|low, result.high|high
	}
	return result.word(value)
}

// overlap reports whether a field is uncertain in the first word, and not zero in the second.
func overlap(x, y split) bool {
	for field := range eachField(x.cuts) {
		if x.low&field != x.high&field && y.high&field != 0 {
			return true
		}
	}
	return false
}

// withBoolean combines a word with one that has either all bits or none.
func withBoolean(op arith.Op, boolean, w *Word) Word {
	switch op {
	case arith.And:
		return Select(boolean, w, &False)
	case arith.Or:
		return Select(boolean, &True, w)
	}
	low, high := w.SignedRange()
	inverted := Signed(^w.Value, ^high, ^low)
	return Select(boolean, &inverted, w)
}

func combineField(op arith.Op, field uint32, x, y split) (low, high uint32) {
	if x.low&field == x.high&field {
		x, y = y, x
	}
	low, high = x.low&field, x.high&field
	isConstant, constant := y.low&field == y.high&field, y.low&field
	switch {
	case low == high:
		low = op.Function()(low, constant, 0)
		return low, low
	case !isConstant || constant != 0 && constant != field:
	case constant == field && op == arith.Xor:
		return field &^ high, field &^ low
	case (constant == field) == (op == arith.And):
		return low, high
	default:
		return constant, constant
	}
	possible := uint32(1<<bits.Len32(high|y.high&field)-1) & field
	switch op {
	case arith.And:
		return 0, min(high, y.high&field)
	case arith.Or:
		return max(low, constant), possible
	}
	return 0, possible
}

func shift(op arith.Op, a, b *Word, value uint32) Word {
	least, most := b.UnsignedRange()
	if most >= 32 && least != most {
		return Anything(value)
	}
	result := shiftBy(op, a, b.Value, value)
	for amount := least; amount <= most && least != most; amount++ {
		other := shiftBy(op, a, amount, op.Function()(a.Value, amount, 0))
		result = Join(&result, &other)
	}
	return result
}

func shiftBy(op arith.Op, a *Word, amount, value uint32) Word {
	s := a.split()
	switch {
	case op == arith.ShiftLeft:
		s.cut(32 - amount)
		return split{s.low << amount, s.high << amount, (s.cuts | 1) << amount &^ 1}.word(value)
	case op == arith.SShiftRight && s.high&arith.SignBit != 0:
		low, high := a.SignedRange()
		return Signed(value, low>>amount, high>>amount)
	}
	s.cut(amount)
	return split{s.low >> amount, s.high >> amount, s.cuts >> amount &^ 1}.word(value)
}

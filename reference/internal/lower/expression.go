package lower

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/token"
)

func (l *lowering) expr(e glsl.Expr) value {
	switch e := e.(type) {
	case *glsl.Constant:
		return l.constant(e.Words)
	case *glsl.Length:
		return l.length(e)
	case *glsl.Unary:
		return l.unary(e.Op, e.Type.Base, l.expr(e.X))
	case *glsl.Binary:
		return l.binary(e)
	case *glsl.Assign:
		return l.assign(e)
	case *glsl.Conditional:
		return l.conditional(e)
	case *glsl.Construct:
		return l.construct(e)
	case *glsl.Call:
		return l.call(e)
	case *glsl.Intrinsic:
		return l.intrinsic(e)
	}
	p := l.place(e)
	if p.home == inBlocks || p.typ.Contains((*glsl.Type).IsUnsized) { // it has no value, so a statement only names it
		return nil
	}
	return l.load(p, e)
}

func (l *lowering) exprs(list []glsl.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = l.expr(e)
	}
	return values
}

// start returns where the name of a variable begins an expression.
func start(e glsl.Expr) token.Pos {
	pos := e.Info().Pos
	for ; e != nil; e = glsl.Container(e) {
		if e.Info().Line != nil {
			pos = e.Info().Pos
		}
	}
	return pos
}

func (l *lowering) binary(e *glsl.Binary) value {
	x := l.expr(e.X)
	if e.Op == "," {
		return l.expr(e.Y)
	}
	if (e.Op == "&&" || e.Op == "||") && !canSpeculate(e.Y) {
		first, second := func() value { return x }, func() value { return l.expr(e.Y) }
		l.Pos = e.Pos
		if e.Op == "&&" {
			return l.either(x[0], e.Type, second, first)
		}
		return l.either(x[0], e.Type, first, second)
	}
	y := l.expr(e.Y)
	l.Pos = e.Pos
	return l.operate(e.Op, operand{e.X.Info().Type, x}, operand{e.Y.Info().Type, y})
}

func (l *lowering) assign(e *glsl.Assign) value {
	target := l.place(e.Target)
	v := l.expr(e.Value)
	result := v
	if e.Op != "" {
		old := l.load(target, e.Target)
		l.Pos = e.Pos
		v = l.operate(e.Op, operand{target.typ, old}, operand{e.Value.Info().Type, v})
		result = v
		if e.Postfix {
			result = old
		}
	}
	l.Pos = e.Pos
	l.store(target, v, e.Target)
	l.noteAssignment(e.Target, v)
	return result
}

func (l *lowering) conditional(e *glsl.Conditional) value {
	condition := l.condition(e.If)
	if canSpeculate(e.Then) && canSpeculate(e.Else) {
		return l.each(arith.Select, value{condition}, l.expr(e.Then), l.expr(e.Else))
	}
	return l.either(condition, e.Type, func() value { return l.expr(e.Then) }, func() value { return l.expr(e.Else) })
}

// either evaluates just one of two values.
func (l *lowering) either(condition ir.Value, t *glsl.Type, then, otherwise func() value) value {
	if word, ok := l.Known(condition); ok {
		if word != 0 {
			return then()
		}
		return otherwise()
	}
	result := l.newSlots(t)
	l.branch(condition, func() { l.store(result, then(), nil) }, func() { l.store(result, otherwise(), nil) })
	return l.load(result, nil)
}

// canSpeculate reports whether an expression can be evaluated even where GLSL would skip it: it has no effect,
// reads no memory and checks no index. That saves a branch. The search has a fixed depth, so that a long chain
// of operators takes linear time.
func canSpeculate(e glsl.Expr) bool { return canSpeculateTo(6, e) }

func canSpeculateTo(depth int, list ...glsl.Expr) bool {
	return depth > 0 && !slices.ContainsFunc(list, func(e glsl.Expr) bool {
		switch e := e.(type) {
		case *glsl.Constant:
			return false
		case *glsl.Ref:
			v := e.Variable
			return v.Storage == glsl.Shared || v.IsBlock && v.Storage != glsl.In && v.Storage != glsl.Out
		case *glsl.Index:
			return !e.Index.Info().IsConst || !canSpeculateTo(depth-1, e.X)
		case *glsl.Member, *glsl.Swizzle:
			return !canSpeculateTo(depth-1, glsl.Container(e))
		case *glsl.Unary:
			return !canSpeculateTo(depth-1, e.X)
		case *glsl.Binary:
			return !canSpeculateTo(depth-1, e.X, e.Y)
		case *glsl.Conditional:
			return !canSpeculateTo(depth-1, e.If, e.Then, e.Else)
		case *glsl.Construct:
			return !canSpeculateTo(depth-1, e.Arguments...)
		case *glsl.Intrinsic:
			return !isFormula(e.Name) || !canSpeculateTo(depth-1, e.Arguments...)
		}
		return true
	})
}

func (l *lowering) construct(e *glsl.Construct) value {
	t, arguments := e.Type, l.exprs(e.Arguments)
	if t.Kind != glsl.Numeric {
		return slices.Concat(arguments...)
	}
	l.Pos = e.Pos
	var words value
	for i, argument := range arguments {
		words = append(words, l.convert(argument, e.Arguments[i].Info().Type.Base, t.Base)...)
	}
	from := e.Arguments[0].Info().Type
	switch {
	case t.IsMatrix() && len(arguments) == 1 && !from.IsVector():
		return build(t.Words(), func(i int) ir.Value {
			switch column, row := i/t.Rows, i%t.Rows; {
			case from.IsMatrix() && column < from.Columns && row < from.Rows:
				return words[column*from.Rows+row]
			case column != row:
				return l.float(0)
			case from.IsMatrix():
				return l.float(1)
			}
			return words[0]
		})
	case len(words) == 1:
		return build(t.Words(), words.at)
	}
	return words[:t.Words()]
}

func (l *lowering) convert(v value, from, to glsl.Base) value {
	switch {
	case from == to:
		return v
	case from.IsWide() || to.IsWide():
		return l.convertWide(v, from, to)
	}
	return build(len(v), func(i int) ir.Value { return l.convertWord(v[i], from, to) })
}

func (l *lowering) convertWord(x ir.Value, from, to glsl.Base) ir.Value {
	switch {
	case from == glsl.Bool && to == glsl.Float:
		return l.and(x, l.float(1))
	case from == glsl.Bool:
		return l.and(x, l.int(1))
	case to == glsl.Bool && from == glsl.Float:
		return l.nonZero(l.abs(x))
	case to == glsl.Bool:
		return l.nonZero(x)
	case to == glsl.Float:
		return l.Do(byBase{signed: arith.SToF, unsigned: arith.UToF}.of(from), x)
	case from != glsl.Float:
		return x
	case to == glsl.Int && (x == l.builtIns[builtInWord{"gl_FragCoord", 0}] || x == l.builtIns[builtInWord{"gl_FragCoord", 1}]):
		return l.Do(arith.FToS, x) // it always fits
	case to == glsl.Int:
		// As words, positive floats are in signed order and negative ones in unsigned order. -2^31 fits, and 2^31 does not.
		tooLarge := l.or(l.Do(arith.SLess, l.Const(arith.Word(1<<31)-1), x), l.Do(arith.ULess, l.float(-1<<31), x))
		return l.undefinedIf(tooLarge, l.Do(arith.FToS, x), "NUM-8", "a float is converted to an int that cannot hold it", "clamp it first")
	}
	outside := l.or(l.less(x, l.float(0)), l.Do(arith.SLess, l.Const(arith.Word(1<<32)-1), x))
	return l.undefinedIf(outside, l.Do(arith.FToU, x), "NUM-8",
		"a negative or too large float is converted to a uint", "clamp it first, or convert it to an int")
}

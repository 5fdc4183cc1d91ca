package lower

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// targets are the labels that jumps leave. A label of 0 means that the jump
// ends its region anyway.
type targets struct {
	onBreak, onContinue, onReturn uint32
	result                        place
}

func (l *lowering) statement(s glsl.Stmt) {
	l.statements++
	if l.statements+l.Size() > maxInstructions {
		l.Pos.Unsupported("shaders of more than %d instructions once their calls are inlined", maxInstructions)
	}
	switch s := s.(type) {
	case *glsl.Block:
		for _, inner := range s.Statements {
			l.statement(inner)
		}
	case *glsl.Declare:
		l.declaration(s)
	case *glsl.Evaluate:
		l.expr(s.X)
	case *glsl.If:
		var otherwise func()
		if s.Else != nil {
			otherwise = func() { l.statement(s.Else) }
		}
		l.branch(l.test(s.Condition), func() { l.statement(s.Then) }, otherwise)
	case *glsl.Loop:
		l.loop(s)
	case *glsl.Switch:
		l.selection(s)
	case *glsl.Jump:
		l.jump(s)
	}
}

func (l *lowering) declaration(s *glsl.Declare) {
	switch {
	case isConstant(s.Variable):
		l.defineConstant(s.Variable)
	case s.Value == nil:
		l.declare(s.Variable)
	default:
		slots := l.slotsOf(s.Variable)
		v := l.expr(s.Value)
		l.store(slots, v, nil)
		l.note(account.Assignment, s.Variable.Pos, s.Variable.Name, s.Variable.Type, v)
	}
}

func (l *lowering) condition(e glsl.Expr) ir.Value {
	v := l.expr(e)[0]
	l.Pos = e.Info().Pos
	return v
}

func (l *lowering) branch(condition ir.Value, then, otherwise func()) {
	if word, ok := l.Known(condition); ok {
		if word != 0 {
			then()
		} else if otherwise != nil {
			otherwise()
		}
		return
	}
	l.Emit(ir.Instr{Op: ir.If, Args: []ir.Value{condition}})
	then()
	if otherwise != nil {
		l.Emit(ir.Instr{Op: ir.Else})
		otherwise()
	}
	l.Emit(ir.Instr{Op: ir.End})
}

// region runs body in a new region, whose label it stores for the time being.
func (l *lowering) region(op ir.Op, label *uint32, body func()) {
	outer := *label
	l.labels++
	*label = l.labels
	l.Emit(ir.Instr{Op: op, N: *label})
	body()
	l.Emit(ir.Instr{Op: ir.End})
	*label = outer
}

func (l *lowering) leave(label uint32) {
	if label != 0 {
		l.Emit(ir.Instr{Op: ir.Leave, N: label})
	}
}

func (l *lowering) loop(s *glsl.Loop) {
	test := func() {
		if s.Condition != nil {
			l.branch(l.not(l.test(s.Condition)), func() { l.leave(l.targets.onBreak) }, nil)
		}
	}
	l.Pos = s.Pos
	l.note(account.Loop, s.Pos, "", nil, nil)
	l.depth++
	defer func() { l.depth-- }()
	l.region(ir.Loop, &l.targets.onBreak, func() {
		l.statement(s.Before)
		if !s.TestLast {
			test()
		}
		l.note(account.Round, s.Pos, "", nil, nil)
		if jumps(s.Body, glsl.Continue) {
			l.region(ir.Block, &l.targets.onContinue, func() { l.statement(s.Body) })
		} else {
			l.statement(s.Body)
		}
		if s.Post != nil {
			l.expr(s.Post)
		}
		if s.TestLast {
			test()
		}
	})
}

// selection lowers a switch to a block of ifs. A clause runs for the invocations that match it or an earlier
// one, and have not left the block.
func (l *lowering) selection(s *glsl.Switch) {
	selector, matched := l.test(s.Value), l.int(0)
	pos, matches, bodies := l.Pos, make([]ir.Value, len(s.Clauses)), make([]*glsl.Block, len(s.Clauses))
	for i, clause := range s.Clauses {
		matches[i] = l.int(0)
		for _, label := range clause.Labels {
			matches[i] = l.or(matches[i], l.Do(arith.Equal, selector, l.Const(label)))
		}
		matched = l.or(matched, matches[i])
		bodies[i] = l.hoistDeclarations(&clause.Body)
	}
	l.region(ir.Block, &l.targets.onBreak, func() {
		entered := l.int(0)
		for i, clause := range s.Clauses {
			l.Pos = pos
			entered = l.or(entered, matches[i])
			if clause.IsDefault {
				entered = l.or(entered, l.not(matched))
			}
			l.branch(entered, func() { l.statement(bodies[i]) }, nil)
		}
	})
}

// hoistDeclarations declares the variables of a clause ahead of its switch, since later clauses can
// use them. It returns the clause's statements without the constants, which need nothing more.
func (l *lowering) hoistDeclarations(body *glsl.Block) *glsl.Block {
	rest := &glsl.Block{}
	for _, s := range body.Statements {
		d, isDeclaration := s.(*glsl.Declare)
		if isDeclaration && isConstant(d.Variable) {
			l.defineConstant(d.Variable)
			continue
		}
		if isDeclaration {
			l.declare(d.Variable)
		}
		rest.Statements = append(rest.Statements, s)
	}
	return rest
}

func (l *lowering) jump(s *glsl.Jump) {
	switch s.Keyword {
	case glsl.Break:
		l.leave(l.targets.onBreak)
	case glsl.Continue:
		l.leave(l.targets.onContinue)
	case glsl.Discard:
		l.note(account.Discarding, s.Pos, "", nil, nil)
		l.Emit(ir.Instr{Op: ir.Kill})
	case glsl.Return:
		if s.Value != nil {
			l.store(l.targets.result, l.expr(s.Value), nil)
		}
		l.leave(l.targets.onReturn)
	}
}

// jumps reports whether a jump of a kind leads out of a statement.
func jumps(s glsl.Stmt, kind glsl.JumpKind) bool {
	switch s := s.(type) {
	case *glsl.Jump:
		return s.Keyword == kind
	case *glsl.Block:
		return slices.ContainsFunc(s.Statements, func(inner glsl.Stmt) bool { return jumps(inner, kind) })
	case *glsl.If:
		return jumps(s.Then, kind) || jumps(s.Else, kind)
	case *glsl.Loop:
		return kind == glsl.Return && jumps(s.Body, kind)
	case *glsl.Switch:
		return slices.ContainsFunc(s.Clauses, func(c glsl.Clause) bool { return jumps(&c.Body, kind) })
	}
	return false
}

// returnsEarly reports whether a function has a return that is not its last statement.
func returnsEarly(body *glsl.Block) bool {
	statements := body.Statements
	if len(statements) > 0 {
		if _, ok := statements[len(statements)-1].(*glsl.Jump); ok {
			statements = statements[:len(statements)-1]
		}
	}
	return jumps(&glsl.Block{Statements: statements}, glsl.Return)
}

// inline runs a function whose parameters are in place, and returns its result.
func (l *lowering) inline(f *glsl.Function) value {
	caller := l.targets
	l.targets = targets{result: l.newSlots(f.Result)}
	l.Pos = f.Pos
	if f.Result != glsl.Void {
		l.setUndefined(l.targets.result, "VAL-1", fmt.Sprintf("`%s` ends without returning a value", f.Name), "return one on every path")
	}
	if returnsEarly(f.Body) {
		l.region(ir.Block, &l.targets.onReturn, func() { l.statement(f.Body) })
	} else {
		l.statement(f.Body)
	}
	result := l.load(l.targets.result, nil)
	l.targets = caller
	return result
}

func (l *lowering) call(e *glsl.Call) value {
	f := e.Function
	if f.Definition != nil {
		f = f.Definition
	}
	places, values := make([]place, len(f.Parameters)), make([]value, len(f.Parameters))
	for i, parameter := range f.Parameters {
		switch argument := e.Arguments[i]; {
		case parameter.Type.Contains((*glsl.Type).IsOpaque), parameter.Storage == glsl.Out:
			places[i] = l.place(argument)
		case parameter.Storage == glsl.InOut:
			places[i] = l.place(argument)
			values[i] = l.load(places[i], argument)
		default:
			values[i] = l.expr(argument)
		}
	}
	for i, parameter := range f.Parameters {
		switch {
		case values[i] != nil:
			l.store(l.slotsOf(parameter), values[i], nil)
		case parameter.Storage == glsl.Out:
			l.declareOut(parameter)
		default:
			l.places[parameter] = places[i]
		}
	}
	l.noteCall(e, f, values)
	result := l.inline(f)
	l.noteReturn(e, f, result)
	l.Pos = e.Pos
	for i, parameter := range f.Parameters {
		if parameter.Storage == glsl.Out || parameter.Storage == glsl.InOut {
			l.storeConverted(places[i], l.load(l.places[parameter], nil), parameter.Type, e.Arguments[i])
		}
	}
	return result
}

// storeConverted copies an out parameter to its argument.
func (l *lowering) storeConverted(p place, v value, from *glsl.Type, argument glsl.Expr) {
	if from.Kind == glsl.Numeric {
		v = l.convert(v, from.Base, p.typ.Base)
	}
	l.store(p, v, argument)
	l.noteAssignment(argument, v)
}

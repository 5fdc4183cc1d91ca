package check

import (
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/scene"
)

// statements checks a list of statements in the current scope.
func (c *checker) statements(list []syntax.Stmt) *glsl.Block {
	block := &glsl.Block{}
	for _, s := range list {
		block.Statements = append(block.Statements, c.statement(s)...)
	}
	return block
}

func (c *checker) scoped(list ...syntax.Stmt) *glsl.Block {
	c.openScope()
	defer c.closeScope()
	return c.statements(list)
}

func (c *checker) statement(s syntax.Stmt) []glsl.Stmt {
	var checked glsl.Stmt
	switch s := s.(type) {
	case *syntax.Declaration:
		return c.declaration(s)
	case *syntax.Block:
		checked = c.scoped(s.Statements...)
	case *syntax.ExprStmt:
		checked = c.expressionStatement(s.X)
	case *syntax.If:
		checked = c.selection(s)
	case *syntax.Switch:
		checked = c.switchStatement(s)
	case *syntax.Loop:
		checked = c.loop(s)
	case *syntax.Jump:
		checked = c.jump(s)
	case *syntax.Case:
		s.Keyword.Fail("a label must stand directly inside a switch")
	case *syntax.Function:
		s.Name.Fail("a function cannot be declared inside another")
	case *syntax.Interface:
		s.Name.Fail("a block cannot be declared inside a function")
	}
	return []glsl.Stmt{checked}
}

func (c *checker) expressionStatement(e syntax.Expr) glsl.Stmt {
	if name, ok := e.(*syntax.Name); ok && name.Text == "demote" && c.has(demotion) && c.Stage == scene.Fragment {
		c.cannotRun(name.Pos, "`demote`")
		return &glsl.Jump{Keyword: glsl.Discard} // what follows has no effect, which is all that lint asks
	}
	return &glsl.Evaluate{X: c.expression(e)}
}

func (c *checker) condition(e syntax.Expr) glsl.Expr {
	condition := c.value(e)
	if t := condition.Info().Type; t != glsl.BoolType {
		e.Start().Fail("a condition must be a bool, not %s", t)
	}
	return condition
}

func (c *checker) selection(s *syntax.If) glsl.Stmt {
	selection := &glsl.If{Condition: c.condition(s.Condition)}
	c.branches++
	selection.Then = c.scoped(s.Then)
	if s.Else != nil {
		selection.Else = c.scoped(s.Else)
	}
	c.branches--
	return selection
}

func (c *checker) loop(s *syntax.Loop) glsl.Stmt {
	c.openScope()
	defer c.closeScope()
	outer, loop := &glsl.Block{}, &glsl.Loop{Pos: s.Keyword.Pos, TestLast: s.Keyword.Text == "do"}
	c.branches++
	if s.Init != nil {
		outer.Statements = c.statement(s.Init)
	}
	if s.Declares != nil {
		loop.Before = &glsl.Block{Statements: c.declaration(s.Declares)}
	}
	if s.Condition != nil {
		loop.Condition = c.condition(s.Condition)
	}
	if s.Post != nil {
		loop.Post = c.expression(s.Post)
	}
	c.loops++
	if block, ok := s.Body.(*syntax.Block); ok && !loop.TestLast {
		loop.Body = c.statements(block.Statements) // its braces open no scope of their own
	} else {
		loop.Body = c.scoped(s.Body)
	}
	c.loops--
	c.branches--
	outer.Statements = append(outer.Statements, loop)
	return outer
}

func (c *checker) switchStatement(s *syntax.Switch) glsl.Stmt {
	c.need(s.Keyword, "`switch`", glsl130)
	checked := &glsl.Switch{Value: c.value(s.Value)}
	selector := checked.Value.Info().Type
	if !isIndex(selector) {
		s.Value.Start().Fail("a switch needs an int or a uint, not %s", selector)
	}
	c.openScope()
	defer c.closeScope()
	c.switches++
	c.branches++
	var open *syntax.Case // the last label, until a statement follows it
	seen := map[int64]bool{}
	for _, statement := range s.Body.Statements {
		label, isLabel := statement.(*syntax.Case)
		if isLabel && open == nil {
			checked.Clauses = append(checked.Clauses, glsl.Clause{})
		}
		if len(checked.Clauses) == 0 {
			s.Keyword.Fail("a switch must start with a label")
		}
		clause := &checked.Clauses[len(checked.Clauses)-1]
		open = label
		if isLabel {
			c.label(label, selector, clause, seen)
		} else {
			clause.Body.Statements = append(clause.Body.Statements, c.statement(statement)...)
		}
	}
	if open != nil {
		open.Keyword.Fail("the last label of a switch needs a statement")
	}
	c.switches--
	c.branches--
	return checked
}

func (c *checker) label(label *syntax.Case, selector *glsl.Type, clause *glsl.Clause, seen map[int64]bool) {
	key := int64(-1) // default
	if label.Value == nil {
		clause.IsDefault = true
	} else {
		value := c.value(label.Value)
		if n := value.Info(); !n.IsConst || !isIndex(n.Type) || n.Type != selector && !c.has(gpuShader5) {
			label.Value.Start().Fail("a label must be a constant %s", selector)
		}
		word := c.evaluate(value)[0]
		key, clause.Labels = int64(word), append(clause.Labels, word)
	}
	if seen[key] {
		label.Keyword.Fail("the switch already has this label")
	}
	seen[key] = true
}

func (c *checker) jump(s *syntax.Jump) glsl.Stmt {
	jump := &glsl.Jump{Pos: s.Keyword.Pos, Keyword: glsl.JumpKind(s.Keyword.Text)}
	switch result := c.function.Result; {
	case jump.Keyword == glsl.Break && c.loops+c.switches == 0:
		s.Keyword.Fail("`break` must be inside a loop or a switch")
	case jump.Keyword == glsl.Continue && c.loops == 0:
		s.Keyword.Fail("`continue` must be inside a loop")
	case jump.Keyword == glsl.Discard && c.Stage != scene.Fragment:
		s.Keyword.Fail("only fragment shaders can discard")
	case jump.Keyword != glsl.Return:
	case (s.Value == nil) != (result == glsl.Void):
		s.Keyword.Fail("`%s` returns %s", c.function.Name, result)
	case s.Value != nil:
		value := c.value(s.Value)
		jump.Value = c.convert(value, result)
		if jump.Value != value {
			c.need(s.Value.Start(), "converting a returned value", pack420)
		}
	}
	c.returned = c.returned || jump.Keyword == glsl.Return
	return jump
}

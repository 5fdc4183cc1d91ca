package syntax

import "github.com/glcheck/glcheck/reference/internal/token"

func (p *parser) block() *Block {
	block, brace := &Block{}, p.expect("{")
	for !p.accept("}") {
		if p.peek().Kind == token.End {
			brace.Fail("this `{` has no `}`")
		}
		block.Statements = append(block.Statements, p.statement())
	}
	return block
}

func (p *parser) statement() Stmt {
	defer p.leave(p.depth)
	p.deeper()
	p.skipAttributes()
	if p.at("{") {
		return p.block()
	}
	if p.keywords[p.peek().Text] != controlWord || p.at("struct") {
		return p.simpleStatement()
	}
	switch keyword := p.next(); keyword.Text {
	case "if":
		s := &If{Condition: p.parenthesized(), Then: p.statement()}
		if p.accept("else") {
			s.Else = p.statement()
		}
		return s
	case "switch":
		return &Switch{keyword.Pos, p.parenthesized(), p.block()}
	case "case", "default":
		label := &Case{Keyword: keyword.Pos}
		if keyword.Text == "case" {
			label.Value = p.expression()
		}
		p.expect(":")
		return label
	case "for", "while", "do":
		return p.loop(keyword)
	case "else":
		keyword.Fail("this `else` has no `if`")
		return nil
	default:
		jump := &Jump{Keyword: keyword}
		if keyword.Text == "return" && !p.at(";") {
			jump.Value = p.expression()
		}
		p.expect(";")
		return jump
	}
}

// skipAttributes passes over hints such as [[unroll]], which change no result.
func (p *parser) skipAttributes() {
	if !p.extensions["GL_EXT_control_flow_attributes"] || !p.accept("[") {
		return
	}
	p.expect("[")
	for more := true; more; more = p.accept(",") {
		p.name()
		if p.at("(") {
			p.parenthesized()
		}
	}
	p.expect("]")
	p.expect("]")
}

func (p *parser) simpleStatement() Stmt {
	switch {
	case p.accept(";"):
		return &Block{}
	case p.startsDeclaration():
		return p.declaration()
	}
	s := &ExprStmt{p.expression()}
	p.expect(";")
	return s
}

func (p *parser) parenthesized() Expr {
	p.expect("(")
	e := p.expression()
	p.expect(")")
	return e
}

func (p *parser) loop(keyword token.Token) *Loop {
	loop := &Loop{Keyword: keyword}
	if keyword.Text == "do" {
		loop.Body = p.statement()
		p.expect("while")
		loop.Condition = p.parenthesized()
		p.expect(";")
		return loop
	}
	p.expect("(")
	if keyword.Text == "while" {
		p.condition(loop)
	} else {
		loop.Init = p.simpleStatement()
		if !p.at(";") {
			p.condition(loop)
		}
		p.expect(";")
		if !p.at(")") {
			loop.Post = p.expression()
		}
	}
	p.expect(")")
	loop.Body = p.statement()
	return loop
}

func (p *parser) condition(loop *Loop) {
	if !p.startsDeclaration() {
		loop.Condition = p.expression()
		return
	}
	loop.Declares = &Declaration{Qualifiers: p.qualifiers(), Type: p.typeSpecifier()}
	name := p.name()
	p.expect("=")
	loop.Declares.Declarators = []Declarator{{Name: name, Value: p.initializer()}}
	loop.Condition = &Name{name}
}

package syntax

import "github.com/glcheck/glcheck/reference/internal/token"

func (p *parser) expression() Expr {
	defer p.leave(p.depth)
	e := p.assignment()
	for p.at(",") {
		p.deeper()
		e = &Binary{p.next(), e, p.assignment()}
	}
	return e
}

func (p *parser) assignment() Expr {
	defer p.leave(p.depth)
	p.deeper()
	e := p.conditional()
	switch p.peek().Text {
	case "=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=":
		return &Assign{p.next(), e, p.assignment()}
	}
	return e
}

func (p *parser) conditional() Expr {
	e := p.binary(1)
	if !p.at("?") {
		return e
	}
	op, then := p.next(), p.expression()
	p.expect(":")
	return &Conditional{op, e, then, p.assignment()}
}

func (p *parser) binary(lowest int) Expr {
	defer p.leave(p.depth)
	e := p.unary()
	for token.Precedence(p.peek().Text) >= lowest {
		p.deeper()
		op := p.next()
		e = &Binary{op, e, p.binary(token.Precedence(op.Text) + 1)}
	}
	return e
}

func (p *parser) unary() Expr {
	switch p.peek().Text {
	case "+", "-", "!", "~", "++", "--":
		defer p.leave(p.depth)
		p.deeper()
		return &Unary{Op: p.next(), X: p.unary()}
	}
	return p.postfix()
}

func (p *parser) postfix() Expr {
	defer p.leave(p.depth)
	for e := p.primary(); ; p.deeper() {
		switch p.peek().Text {
		case "[":
			index := &Index{Bracket: p.next().Pos, X: e}
			if !p.at("]") {
				index.Index = p.expression()
			}
			p.expect("]")
			e = index
		case ".":
			p.next()
			e = &Select{e, p.name()}
		case "(":
			e = &Call{e, p.arguments()}
		case "++", "--":
			e = &Unary{p.next(), e, true}
		default:
			return e
		}
	}
}

func (p *parser) arguments() (arguments []Expr) {
	p.expect("(")
	if p.at("void") && p.ahead(1).Text == ")" {
		p.next()
	}
	for more := !p.at(")"); more; more = p.accept(",") {
		arguments = append(arguments, p.assignment())
	}
	p.expect(")")
	return arguments
}

func (p *parser) primary() Expr {
	switch t := p.peek(); {
	case t.Kind == token.Number:
		return &Literal{p.next()}
	case p.isName(t):
		return &Name{p.next()}
	case t.Text != "(":
		p.unexpected("an expression")
	}
	return p.parenthesized()
}

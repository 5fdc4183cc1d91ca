package syntax

import "github.com/glcheck/glcheck/reference/internal/token"

// startsDeclaration tells a declaration from an expression. Both may start with `name[...]`, but only in a
// declaration does another name follow.
func (p *parser) startsDeclaration() bool {
	if p.atQualifier() || p.at("struct") {
		return true
	}
	if !p.isName(p.peek()) {
		return false
	}
	for i, open := 1, 0; ; i++ {
		switch t := p.ahead(i); {
		case t.Text == "[":
			open++
		case t.Text == "]":
			open--
		case open <= 0 || t.Kind == token.End:
			return t.Kind == token.Identifier
		}
	}
}

func (p *parser) declaration() Stmt {
	qualifiers := p.qualifiers()
	if len(qualifiers) > 0 {
		switch following := p.ahead(1).Text; {
		case p.accept(";"):
			return &Declaration{Qualifiers: qualifiers}
		case p.isName(p.peek()) && following == "{":
			return p.interfaceBlock(qualifiers)
		case p.isName(p.peek()) && (following == ";" || following == ","):
			return p.declarators(&Declaration{Qualifiers: qualifiers})
		}
	}
	d := &Declaration{Qualifiers: qualifiers, Type: p.typeSpecifier()}
	if p.accept(";") {
		return d
	}
	if p.ahead(1).Text == "(" {
		return p.function(d)
	}
	return p.declarators(d)
}

func (p *parser) qualifiers() (qualifiers []Qualifier) {
	for p.atQualifier() {
		word := p.next()
		switch word.Text {
		case "subroutine":
			qualifiers = append(qualifiers, Qualifier{Token: word, Types: p.subroutineTypes()})
		case "layout":
			qualifiers = append(qualifiers, p.layout()...)
		default:
			qualifiers = append(qualifiers, Qualifier{Token: word})
		}
	}
	return qualifiers
}

func (p *parser) subroutineTypes() (names []token.Token) {
	if !p.accept("(") {
		return nil
	}
	for more := true; more; more = p.accept(",") {
		names = append(names, p.name())
	}
	p.expect(")")
	return names
}

func (p *parser) layout() (entries []Qualifier) {
	p.expect("(")
	for more := true; more; more = p.accept(",") {
		if p.peek().Kind != token.Identifier {
			p.unexpected("a layout qualifier")
		}
		entry := Qualifier{Token: p.next(), InLayout: true, OpensLayout: entries == nil}
		if p.accept("=") {
			entry.Value = p.conditional()
		}
		entries = append(entries, entry)
	}
	p.expect(")")
	return entries
}

func (p *parser) typeSpecifier() *Type {
	t := &Type{}
	t.IsStruct = p.at("struct")
	if t.IsStruct {
		t.Name.Pos = p.next().Pos
		if !p.at("{") {
			t.Name = p.name()
		}
		t.Members = p.members()
	} else {
		if !p.isName(p.peek()) {
			p.unexpected("a type")
		}
		t.Name = p.next()
	}
	t.Sizes = p.arraySizes()
	return t
}

func (p *parser) members() (members []*Declaration) {
	defer p.leave(p.depth)
	p.deeper()
	p.expect("{")
	for more := true; more; more = !p.accept("}") {
		members = append(members, p.declarators(&Declaration{Qualifiers: p.qualifiers(), Type: p.typeSpecifier()}))
	}
	return members
}

func (p *parser) arraySizes() (sizes []Expr) {
	defer p.leave(p.depth)
	for p.accept("[") {
		p.deeper()
		var size Expr
		if !p.at("]") {
			size = p.conditional()
		}
		sizes = append(sizes, size)
		p.expect("]")
	}
	return sizes
}

func (p *parser) declarators(d *Declaration) *Declaration {
	for more := true; more; more = p.accept(",") {
		declarator := Declarator{Name: p.name(), Sizes: p.arraySizes()}
		if p.accept("=") {
			declarator.Value = p.initializer()
		}
		d.Declarators = append(d.Declarators, declarator)
	}
	p.expect(";")
	return d
}

func (p *parser) initializer() Expr {
	if !p.at("{") {
		return p.assignment()
	}
	defer p.leave(p.depth)
	p.deeper()
	list := &List{Brace: p.next().Pos}
	for more := true; more; more = p.accept(",") && !p.at("}") {
		list.Items = append(list.Items, p.initializer())
	}
	p.expect("}")
	return list
}

func (p *parser) interfaceBlock(qualifiers []Qualifier) *Interface {
	block := &Interface{Qualifiers: qualifiers, Name: p.name(), Members: p.members()}
	if !p.at(";") {
		block.Instance = &Declarator{Name: p.name(), Sizes: p.arraySizes()}
	}
	p.expect(";")
	return block
}

func (p *parser) function(head *Declaration) *Function {
	f := &Function{Qualifiers: head.Qualifiers, Result: head.Type, Name: p.name()}
	p.expect("(")
	if p.at("void") && p.ahead(1).Text == ")" {
		p.next()
	}
	for more := !p.at(")"); more; more = p.accept(",") {
		parameter := &Declaration{Qualifiers: p.qualifiers(), Type: p.typeSpecifier()}
		declarator := Declarator{Name: token.Token{Pos: parameter.Type.Name.Pos}}
		if !p.at(",") && !p.at(")") {
			declarator = Declarator{Name: p.name(), Sizes: p.arraySizes()}
		}
		parameter.Declarators = []Declarator{declarator}
		f.Parameters = append(f.Parameters, parameter)
	}
	p.expect(")")
	if p.at("{") {
		f.Body = p.block()
	} else {
		p.expect(";")
	}
	return f
}

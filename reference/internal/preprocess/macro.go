package preprocess

import (
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/token"
)

const (
	maxParameters    = 256
	maxArgumentDepth = 256
	maxTokenBytes    = 1024 // of a token made by ##
)

type macro struct {
	parameters []string
	isFunction bool
	body       []token.Token
	expanding  bool // its expansion is being read, so its name is not replaced again
}

// An item is a token on its way through macro expansion, which follows the C preprocessor's rules.
type item struct {
	token.Token
	painted bool   // "painted blue": it names a macro within that macro's own expansion, and so never expands
	ends    *macro // if set, the item is no token but the end of this macro's expansion
}

func wrap(tokens []token.Token) []item {
	items := make([]item, len(tokens))
	for i, t := range tokens {
		items[i].Token = t
	}
	return items
}

// definable returns the name of a macro that may be defined or undefined, and fails for any other.
func definable(name token.Token) string {
	switch {
	case name.Kind != token.Identifier:
		name.Fail("%s cannot be the name of a macro", name)
	case strings.HasPrefix(name.Text, "GL_"), slices.Contains([]string{"defined", "__LINE__", "__FILE__", "__VERSION__"}, name.Text):
		name.Fail("the macro name %s is reserved", name)
	}
	return name.Text
}

func (p *preprocessor) define(directive token.Token, line []token.Token) {
	if len(line) == 0 {
		directive.Fail("#define needs a name")
	}
	name, m := definable(line[0]), &macro{body: line[1:]}
	m.isFunction = len(m.body) > 0 && m.body[0].Text == "(" && !m.body[0].AfterSpace
	if m.isFunction {
		end := slices.IndexFunc(m.body, func(t token.Token) bool { return t.Text == ")" })
		if end < 0 || end > 1 && end%2 == 1 {
			m.body[0].Fail("expected parameter names, separated by commas, and `)`")
		}
		if end > 2*maxParameters {
			line[0].Unsupported("macros with more than %d parameters", maxParameters)
		}
		for i, t := range m.body[1:end] {
			if i%2 == 0 && t.Kind != token.Identifier || i%2 == 1 && t.Text != "," || slices.Contains(m.parameters, t.Text) {
				t.Fail("expected distinct parameter names, separated by commas")
			}
			if i%2 == 0 {
				m.parameters = append(m.parameters, t.Text)
			}
		}
		m.body = m.body[end+1:]
	}
	if n := len(m.body); n > 0 && (m.body[0].Text == "##" || m.body[n-1].Text == "##") {
		line[0].Fail("## needs a token on either side")
	}
	old := p.macros[name]
	if old != nil && (old.isFunction != m.isFunction || !slices.Equal(old.parameters, m.parameters) || spell(old.body) != spell(m.body)) {
		line[0].Fail("the macro %s is already defined differently; to give it a default, use #ifndef", line[0])
	}
	p.macros[name] = m
}

// predefined returns the value of a macro that the implementation defines.
func (p *preprocessor) predefined(t token.Token) (int, bool) {
	switch t.Text {
	case "__LINE__":
		return p.lineNumber[t.Line] + p.lineShift, true
	case "__FILE__":
		return p.fileNumber, true
	case "__VERSION__":
		return p.Version, true
	case "GL_FRAGMENT_PRECISION_HIGH":
		return 1, p.Version >= 130
	case "GL_core_profile":
		return 1, p.Version >= 150
	case "GL_compatibility_profile":
		return 1, p.Compatibility.Line != nil
	}
	return 1, strings.HasPrefix(t.Text, "GL_") && p.announced[t.Text]
}

func (p *preprocessor) defined(name string) bool {
	_, ok := p.predefined(token.Token{Text: name})
	return ok || p.macros[name] != nil
}

// An input is a stack of items, with the next one on top.
type input []item

func (in *input) push(items ...item) {
	for _, it := range slices.Backward(items) {
		*in = append(*in, it)
	}
}

// peek returns the next token, after closing the expansions that end before it.
func (in *input) peek() (item, bool) {
	for ; len(*in) > 0; *in = (*in)[:len(*in)-1] {
		top := (*in)[len(*in)-1]
		if top.ends == nil {
			return top, true
		}
		top.ends.expanding = false
	}
	return item{}, false
}

func (p *preprocessor) next(in *input) (item, bool) {
	it, ok := in.peek()
	if ok {
		*in = (*in)[:len(*in)-1]
		if m := p.macros[it.Text]; m != nil && m.expanding {
			it.painted = true
		}
	}
	return it, ok
}

// expand replaces the macros in some items. The depth is that of nested macro arguments.
func (p *preprocessor) expand(items []item, depth int) (output []item) {
	var in input
	in.push(items...)
	for {
		it, ok := p.next(&in)
		if !ok {
			return output
		}
		m := p.macros[it.Text]
		if value, ok := p.predefined(it.Token); ok {
			it.Kind, it.Text = token.Number, strconv.Itoa(value)
		}
		if m != nil && m.isFunction && !it.painted {
			if following, _ := in.peek(); following.Text != "(" {
				m = nil
			}
		}
		if m == nil || it.painted {
			output = append(output, it)
			continue
		}
		var arguments [][]item
		if m.isFunction {
			arguments = p.arguments(&in, it.Token, m)
		}
		replacement := p.substitute(it.Token, m, arguments, depth)
		m.expanding = true
		in.push(item{ends: m})
		in.push(replacement...)
	}
}

func (p *preprocessor) arguments(in *input, use token.Token, m *macro) [][]item {
	p.next(in)
	arguments := [][]item{nil}
	for open := 1; ; {
		it, ok := p.next(in)
		switch {
		case !ok:
			use.Fail("the arguments of %s have no `)`", use)
		case it.Text == "(":
			open++
		case it.Text == ")":
			open--
		case it.Text == "," && open == 1:
			arguments = append(arguments, nil)
			continue
		}
		if open == 0 {
			break
		}
		p.spend(use, 1)
		arguments[len(arguments)-1] = append(arguments[len(arguments)-1], it)
	}
	if len(arguments) != max(len(m.parameters), 1) || len(m.parameters) == 0 && arguments[0] != nil {
		use.Fail("the macro %s takes %d arguments, not %d", use, len(m.parameters), len(arguments))
	}
	return arguments
}

// spend counts tokens against [token.MaxTokens], since macros can double their output at each level.
func (p *preprocessor) spend(use token.Token, tokens int) {
	p.budget -= tokens
	if p.budget < 0 {
		use.TooManyTokens()
	}
}

// substitute returns a macro's body with the arguments put in, and with ## applied.
func (p *preprocessor) substitute(use token.Token, m *macro, arguments [][]item, depth int) (output []item) {
	if depth > maxArgumentDepth {
		use.Unsupported("macro calls nested deeper than %d", maxArgumentDepth)
	}
	p.spend(use, 1+len(m.body)/8) // a body costs time even if it expands to nothing
	leftIsEmpty := false
	for i, t := range m.body {
		if t.Text == "##" {
			continue
		}
		t.Pos = use.Pos
		piece := []item{{Token: t}}
		afterPaste, beforePaste := i > 0 && m.body[i-1].Text == "##", i+1 < len(m.body) && m.body[i+1].Text == "##"
		if parameter := slices.Index(m.parameters, t.Text); parameter >= 0 {
			piece = arguments[parameter]
			if !afterPaste && !beforePaste {
				piece = p.expand(piece, depth+1)
			}
		}
		p.spend(use, len(piece))
		if afterPaste && !leftIsEmpty && len(piece) > 0 {
			output[len(output)-1] = paste(use, output[len(output)-1], piece[0])
			output = append(output, piece[1:]...)
			continue
		}
		leftIsEmpty = len(piece) == 0 && (leftIsEmpty || !afterPaste)
		output = append(output, piece...)
	}
	return output
}

func paste(use token.Token, left, right item) item {
	joined, ok := token.Single(left.Text+right.Text, left.Pos)
	if !ok || len(joined.Text) > maxTokenBytes {
		use.Fail("pasting %.40s and %.40s does not give a token", left.Token, right.Token)
	}
	return item{Token: joined}
}

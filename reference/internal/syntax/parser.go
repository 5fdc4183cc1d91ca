package syntax

import (
	"github.com/glcheck/glcheck/reference/internal/token"
)

// maxDepth bounds the height of the tree, and with it the recursion of every later stage.
const maxDepth = 4096

// A parser is a recursive descent, with a method for each rule of the grammar.
type parser struct {
	tokens     []token.Token // those not yet read, ending with token.End
	keywords   map[string]wordClass
	depth      int
	extensions map[string]bool
}

// Parse returns the top-level declarations of a shader.
func Parse(tokens []token.Token, version int, extensions map[string]bool) (declarations []Stmt) {
	p := &parser{tokens: tokens, keywords: keywords(version, extensions), extensions: extensions}
	for _, t := range tokens {
		if t.Kind == token.Stray {
			t.Fail("the character %+q has no place in GLSL outside a comment", t.Text)
		}
	}
	for p.peek().Kind != token.End {
		if !p.accept(";") {
			declarations = append(declarations, p.declaration())
		}
	}
	return declarations
}

func (p *parser) peek() token.Token { return p.tokens[0] }

func (p *parser) ahead(n int) token.Token { return p.tokens[min(n, len(p.tokens)-1)] }

func (p *parser) at(text string) bool { return p.tokens[0].Text == text }

func (p *parser) next() token.Token {
	t := p.tokens[0]
	if t.Kind != token.End {
		p.tokens = p.tokens[1:]
	}
	return t
}

// accept reads the next token if it has a given text, and reports whether it did.
func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) token.Token {
	if !p.at(text) {
		p.unexpected("`" + text + "`")
	}
	return p.next()
}

func (p *parser) unexpected(wanted string) {
	t := p.peek()
	if p.keywords[t.Text] == reservedWord {
		t.Fail("%s is a reserved word", t)
	}
	if t.Text == "*" && HasPointers(p.extensions) {
		t.Unsupported("pointers")
	}
	t.Fail("expected %s, found %s", wanted, t)
}

func (p *parser) isName(t token.Token) bool {
	return t.Kind == token.Identifier && p.keywords[t.Text] == plainWord
}

func (p *parser) name() token.Token {
	if !p.isName(p.peek()) {
		p.unexpected("a name")
	}
	return p.next()
}

// deeper counts one more level. Its caller restores the depth with `defer p.leave(p.depth)`.
func (p *parser) deeper() {
	p.depth++
	if p.depth > maxDepth {
		p.peek().Unsupported("expressions and statements nested deeper than %d", maxDepth)
	}
}

func (p *parser) leave(depth int) { p.depth = depth }

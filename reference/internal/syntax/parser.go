package syntax

import (
	"strings"

	"github.com/glcheck/glcheck/reference/internal/token"
)

// maxDepth bounds the height of the tree, and with it the recursion of every later stage.
const maxDepth = 4096

type parser struct {
	tokens   []token.Token // the rest; never empty
	keywords map[string]wordClass
	depth    int
}

// Parse returns the top-level declarations of a shader.
func Parse(tokens []token.Token, version int, extensions map[string]bool) (declarations []Stmt) {
	p := &parser{tokens: tokens, keywords: keywords(version, extensions)}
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
	if p.depth++; p.depth > maxDepth {
		p.peek().Unsupported("expressions and statements nested deeper than %d", maxDepth)
	}
}

func (p *parser) leave(depth int) { p.depth = depth }

type wordClass uint8

const (
	plainWord wordClass = iota
	controlWord
	qualifierWord
	reservedWord
)

// keywordGroups says since when words are taken. Before that they are free for names.
var keywordGroups = []struct {
	class             wordClass
	version           int
	extensions, words string
}{
	{controlWord, 110, "", "break continue do for while switch default if else discard return struct"},
	{controlWord, 130, "", "case"},
	{qualifierWord, 110, "", "const uniform attribute varying in out inout"},
	{qualifierWord, 120, "", "centroid invariant"},
	{qualifierWord, 130, "", "flat smooth noperspective lowp mediump highp precision"},
	{qualifierWord, 110, "", "layout"},
	{qualifierWord, 400, "gpu_shader5", "sample precise"},
	{qualifierWord, 400, "", "patch subroutine"},
	{qualifierWord, 420, "shader_image_load_store shader_storage_buffer_object", "coherent volatile restrict readonly writeonly"},
	{qualifierWord, 430, "shader_storage_buffer_object", "buffer"},
	{qualifierWord, 430, "compute_shader", "shared"},
	{reservedWord, 110, "", "asm class union volatile enum typedef template this goto inline noinline public static extern external " +
		"interface long short half fixed unsigned input output hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 sampler3DRect sizeof cast namespace using"},
	{reservedWord, 130, "", "common partition active superp filter"},
	{reservedWord, 420, "", "resource"},
}

func keywords(version int, extensions map[string]bool) map[string]wordClass {
	classes := map[string]wordClass{}
	for _, group := range keywordGroups {
		taken := version >= group.version
		for extension := range strings.FieldsSeq(group.extensions) {
			taken = taken || extensions["GL_ARB_"+extension]
		}
		for word := range strings.FieldsSeq(group.words) {
			if taken && classes[word] == plainWord {
				classes[word] = group.class
			}
		}
	}
	return classes
}

package check

import (
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// A symbol is the meaning of a name: a variable, a member of a block that has
// no instance name, a struct, or functions.
type symbol struct {
	depth     int
	variable  *glsl.Variable
	field     int
	structure *glsl.Type
	functions []*glsl.Function
}

func (c *checker) atGlobalScope() bool { return len(c.scopes) == 1 }

func (c *checker) openScope() { c.scopes = append(c.scopes, nil) }

func (c *checker) closeScope() {
	last := len(c.scopes) - 1
	for _, name := range c.scopes[last] {
		if v := c.lookUp(name).variable; v != nil && v.Type.IsUnsized() {
			v.Type.Resize(v.Pos, max(v.Type.ImplicitLength, 1))
		}
		c.symbols[name] = c.symbols[name][:len(c.symbols[name])-1]
	}
	c.scopes = c.scopes[:last]
}

// lookUp returns the innermost meaning of a name, or nil.
func (c *checker) lookUp(name string) *symbol {
	if meanings := c.symbols[name]; len(meanings) > 0 {
		return &meanings[len(meanings)-1]
	}
	return nil
}

// lookUpHere is like lookUp, for the current scope alone.
func (c *checker) lookUpHere(name string) *symbol {
	if s := c.lookUp(name); s != nil && s.depth == len(c.scopes) {
		return s
	}
	return nil
}

func (c *checker) define(name token.Token, s symbol) {
	c.checkName(name)
	if c.lookUpHere(name.Text) != nil || c.atGlobalScope() && c.namesBlock(name.Text) {
		name.Fail("%s is already declared in this scope", name)
	}
	s.depth = len(c.scopes)
	c.symbols[name.Text] = append(c.symbols[name.Text], s)
	c.scopes[s.depth-1] = append(c.scopes[s.depth-1], name.Text)
}

func (c *checker) checkName(name token.Token) {
	switch {
	case strings.HasPrefix(name.Text, "gl_"):
		name.Fail("names that start with gl_ are reserved")
	case name.Text == "true", name.Text == "false", c.isTypeKeyword(name.Text):
		name.Fail("%s is a keyword", name)
	}
}

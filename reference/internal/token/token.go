// Package token splits GLSL into tokens, and carries source positions through
// the compiler.
//
// Every stage of the compiler stops at its first error, by a panic with a
// [*scene.Error] that [Catch] turns back into a value.
package token

import (
	"fmt"
	"unicode/utf8"

	"github.com/glcheck/glcheck/scene"
)

// A Kind is a class of tokens. Keywords are identifiers.
type Kind uint8

// The kinds of tokens.
const (
	End Kind = iota
	Identifier
	Number
	Punctuation
	Stray // a character that GLSL has no use for; harmless in skipped text
)

// A Token is a word of GLSL.
type Token struct {
	Pos
	Text       string
	Kind       Kind
	AfterSpace bool
}

func (t Token) String() string {
	if t.Kind == End {
		return "the end of the shader"
	}
	return "`" + t.Text + "`"
}

// A Pos is a place in a shader. The zero value, with no Line, stands for "nowhere", so a Pos also serves to
// record whether something has occurred.
type Pos struct {
	Line *scene.Line
	Byte int // the offset into the line
}

// Position returns the place in the file that the user wrote.
func (p Pos) Position() scene.Position {
	if p.Line == nil {
		return scene.Position{}
	}
	position := p.Line.Origin
	if position.Column > 0 {
		position.Column += utf8.RuneCountInString(p.Line.Text[:p.Byte])
	}
	return position
}

// Excerpt returns the line, indented as in its file, so that columns match.
func (p Pos) Excerpt() string {
	if p.Line == nil {
		return ""
	}
	return fmt.Sprintf("%*s%s", max(p.Line.Origin.Column-1, 0), "", p.Line.Text)
}

// Errorf returns an error at the position.
func (p Pos) Errorf(format string, args ...any) *scene.Error {
	return &scene.Error{Position: p.Position(), Excerpt: p.Excerpt(), Message: fmt.Sprintf(format, args...)}
}

// Fail stops the compiler because the shader is invalid.
func (p Pos) Fail(format string, args ...any) { panic(p.Errorf(format, args...)) }

// FailRule is like [Pos.Fail], for what a rule of the rule book forbids.
func (p Pos) FailRule(rule scene.RuleID, format string, args ...any) {
	err := p.Errorf(format, args...)
	err.Rule = rule
	panic(err)
}

// Unsupported stops the compiler at a construct that it cannot run.
func (p Pos) Unsupported(format string, args ...any) {
	err := p.Errorf("the reference does not support "+format, args...)
	err.Unsupported = true
	panic(err)
}

// Catch stores the error of [Pos.Fail] or [Pos.Unsupported]. It must be deferred.
func Catch(err *error) {
	switch recovered := recover().(type) {
	case nil:
	case *scene.Error:
		*err = recovered
	default:
		panic(recovered)
	}
}

var precedences = map[string]int{
	"||": 1, "^^": 2, "&&": 3, "|": 4, "^": 5, "&": 6, "==": 7, "!=": 7,
	"<": 8, ">": 8, "<=": 8, ">=": 8, "<<": 9, ">>": 9, "+": 10, "-": 10, "*": 11, "/": 11, "%": 11,
}

// Precedence returns how tightly a binary operator binds, from 1 up, or 0 for any other text.
func Precedence(operator string) int { return precedences[operator] }

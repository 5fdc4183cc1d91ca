// Package condition follows the #if directives of a shader, so that the loader
// knows which includes count.
//
// The loader runs before any driver is known, and drivers define macros of their own.
// A condition therefore has three outcomes. Whatever is not certain here is left
// to the compilers, which also report the directives that are malformed.
package condition

import (
	"regexp"
	"strings"
)

// A Truth is the outcome of a condition, in three-valued logic. The values are ordered so that min is "and"
// and max is "or".
type Truth int8

// The outcomes.
const (
	False Truth = iota
	Unknown
	True
)

func (t Truth) not() Truth { return True - t }

// A Branch is the text between two directives of one #if.
type Branch struct {
	compiled Truth   // with the enclosing branches taken into account
	earlier  Truth   // whether this branch or one before it is chosen
	unknown  *Branch // see [Tracker.UnknownBranch]
	ended    bool
}

// Ended reports whether the tracker has left the branch. A nil branch never ends.
func (b *Branch) Ended() bool { return b != nil && b.ended }

type macro struct {
	defined    Truth
	body       string
	isFunction bool
}

// A Tracker is given the directives of one shader, in order.
type Tracker struct {
	// OpenEnded says that any macro may yet be defined ahead of the shader.
	OpenEnded bool

	macros   map[string]macro
	branches []*Branch
}

// Compiled tells whether the current line is compiled.
func (t *Tracker) Compiled() Truth {
	if len(t.branches) == 0 {
		return True
	}
	return t.branches[len(t.branches)-1].compiled
}

// UnknownBranch returns the innermost open branch whose own condition is unknown, or nil.
func (t *Tracker) UnknownBranch() *Branch {
	if len(t.branches) == 0 {
		return nil
	}
	return t.branches[len(t.branches)-1].unknown
}

// Forget marks a macro as one that may or may not be defined.
func (t *Tracker) Forget(definition string) {
	t.set(leadingName.FindString(definition), macro{defined: Unknown})
}

var leadingName = regexp.MustCompile(`^\w*`)

// Directive takes in a directive, given without its # and its comments.
func (t *Tracker) Directive(name, argument string) {
	switch name {
	case "if":
		t.enter(t.evaluate(argument), False)
	case "ifdef":
		t.enter(t.macro(leadingName.FindString(argument)).defined, False)
	case "ifndef":
		t.enter(t.macro(leadingName.FindString(argument)).defined.not(), False)
	case "elif":
		t.enter(t.evaluate(argument), t.leave())
	case "else":
		t.enter(True, t.leave())
	case "endif":
		t.leave()
	case "define":
		name := leadingName.FindString(argument)
		body := argument[len(name):]
		t.set(name, macro{defined: True, body: strings.TrimSpace(body), isFunction: strings.HasPrefix(body, "(")})
	case "undef":
		t.set(leadingName.FindString(argument), macro{defined: False})
	}
}

// enter starts a branch. Earlier says whether a previous branch of the same #if was chosen.
func (t *Tracker) enter(condition, earlier Truth) {
	chosen := min(condition, earlier.not())
	b := &Branch{compiled: min(t.Compiled(), chosen), earlier: max(earlier, condition), unknown: t.UnknownBranch()}
	if chosen == Unknown {
		b.unknown = b
	}
	t.branches = append(t.branches, b)
}

// leave ends a branch, and tells whether it or an earlier one of its #if was chosen.
func (t *Tracker) leave() Truth {
	if len(t.branches) == 0 {
		return Unknown
	}
	b := t.branches[len(t.branches)-1]
	t.branches, b.ended = t.branches[:len(t.branches)-1], true
	return b.earlier
}

func (t *Tracker) set(name string, m macro) {
	switch t.Compiled() {
	case False:
		return
	case Unknown:
		m = macro{defined: Unknown}
	case True:
	}
	if t.macros == nil {
		t.macros = map[string]macro{}
	}
	t.macros[name] = m
}

// isPredefined reports whether a driver may define a name: those of GLSL 4.60, section 3.3, and NVIDIA's
// __GLSL_CG_DATA_TYPES. Other names with two underscores are include guards, or __cplusplus.
func isPredefined(name string) bool {
	return strings.HasPrefix(name, "GL_") || strings.HasPrefix(name, "__GLSL") || name == "__LINE__" || name == "__FILE__" || name == "__VERSION__"
}

func (t *Tracker) macro(name string) macro {
	m, seen := t.macros[name]
	if !seen && (t.OpenEnded || isPredefined(name)) {
		m.defined = Unknown
	}
	return m
}

// Value returns what a macro stands for, following those that only name another.
// It reports false if that is not certain.
func (t *Tracker) Value(name string) (string, bool) {
	for range maxDepth {
		m := t.macro(name)
		if m.defined != True || m.isFunction {
			return "", false
		}
		if leadingName.FindString(m.body) != m.body {
			return m.body, true
		}
		name = m.body
	}
	return "", false
}

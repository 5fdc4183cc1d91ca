package record

import (
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene/internal/condition"
)

const (
	maxDepth = 64      // of structs, macros and constants within each other
	maxWork  = 1 << 22 // tokens that are expanded or evaluated
)

// A Shader is the declarations of one GLSL source.
type Shader struct {
	macros    map[string]tokens // those with no parameters
	constants map[string]tokens
	bodies    map[string]body // of structs and blocks
	work      int
}

type body struct {
	tokens     tokens
	layoutRule layoutRule
}

// Read finds the declarations of a shader. It follows conditions, and expands macros that have no parameters.
func Read(source string) (s *Shader, err error) {
	defer catch(&err)
	s = &Shader{macros: map[string]tokens{}, constants: map[string]tokens{}, bodies: map[string]body{}}
	s.declare(s.preprocess(source))
	return s, nil
}

// spend counts work against the limit, since a few macros can expand to an enormous text.
func (s *Shader) spend(tokens int) {
	s.work += tokens
	if s.work > maxWork {
		fail("its macros and constants are over the limit of %d tokens", maxWork)
	}
}

// uncertain stands for code that only some drivers compile.
const uncertain = "?"

var directivePattern = regexp.MustCompile(`^\s*#\s*(\w*)\s*((\w*)(\(?)(.*))`)

func (s *Shader) preprocess(source string) (code tokens) {
	var conditions condition.Tracker
	for line := range strings.Lines(strings.ReplaceAll(comment.Strip(source), "\\\n", "")) {
		compiled, match := conditions.Compiled(), directivePattern.FindStringSubmatch(line)
		if match != nil {
			conditions.Directive(match[1], strings.TrimSpace(match[2]))
		}
		switch {
		case compiled == condition.False:
		case match == nil && compiled == condition.Unknown:
			code = append(code, uncertain, ";")
		case match == nil:
			code = s.expand(code, tokenize(line), nil)
		case match[1] != "define" && match[1] != "undef":
		case compiled == condition.Unknown:
			s.macros[match[3]] = tokens{uncertain}
		case match[1] == "define" && match[4] == "":
			s.macros[match[3]] = tokenize(match[5])
		default:
			delete(s.macros, match[3])
		}
	}
	return code
}

// expand appends words with their macros replaced. As in C, a macro is not replaced within its own expansion.
func (s *Shader) expand(code, words tokens, enclosing []string) tokens {
	s.spend(len(words))
	for _, word := range words {
		if replacement, isMacro := s.macros[word]; isMacro && !slices.Contains(enclosing, word) && len(enclosing) < maxDepth {
			code = s.expand(code, replacement, append(enclosing, word))
		} else {
			code = append(code, word)
		}
	}
	return code
}

// declare goes through the global declarations.
func (s *Shader) declare(code tokens) {
	defaults := map[string]layoutRule{"uniform": {packing: Std140}, "buffer": {packing: Std140}}
	for len(code) > 0 {
		end := slices.IndexFunc(code, func(token string) bool { return token == ";" || token == "{" })
		if end < 0 {
			return
		}
		head, words := code[:end], code[:end].without("layout")
		storage := slices.IndexFunc(words, func(word string) bool { return word == "uniform" || word == "buffer" })
		if code[end] == ";" {
			code = code[end+1:]
			if len(words) == 1 && storage == 0 {
				defaults[words[0]], _ = s.qualifiers(head, defaults[words[0]])
			}
			s.constant(words)
			continue
		}
		var inside tokens
		inside, code = code[end:].group()
		switch last := len(words) - 1; {
		case last >= 1 && words[last-1] == "struct":
			s.bodies[words[last]] = body{inside, layoutRule{packing: Std430}}
		case storage >= 0 && storage < last && !slices.Contains(words, "="):
			r, _ := s.qualifiers(head, defaults[words[storage]])
			s.bodies[words[last]] = body{inside, r}
		}
	}
}

// constant notes the initializers of a constant declaration, for the sizes of arrays.
func (s *Shader) constant(declaration tokens) {
	if !slices.Contains(declaration, "const") {
		return
	}
	for _, declarator := range declaration.split(",") {
		if i := slices.Index(declarator, "="); i > 0 {
			s.constants[declarator[i-1]] = declarator[i+1:]
		}
	}
}

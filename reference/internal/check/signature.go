package check

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// A family is a set of built-in functions that come and go together.
//
// Each line of its signatures reads `result names(parameters)`, and stands for
// all its expansions. In one expansion, every # is the same number of
// components, from 2 to 4, and every @ is another such number. A letter of
// placeholderBases is a vector or a scalar, all of one size. T is any of F, I, U
// and B; N is any of those but B, and Z any but F. A leading g is the prefix of a
// sampler or an image.
type family struct {
	feature
	stage      scene.Stage // empty for all
	class      class
	isOld      bool   // GLSL 4.20 took them out of the core profile
	obstacle   string // why the reference cannot run them, if it cannot
	signatures string
}

// A class says what a call with constant arguments gives.
type class uint8

const (
	impure     class = iota // no constant expression
	pure                    // a constant expression
	derivative              // the constant zero
)

// An overload is one signature of a function. A user's has no family.
type overload struct {
	*glsl.Function
	family *family
}

// builtInFunctions returns the overloads of each name. They are spelt out when
// first asked for, since a shader calls few of the many thousands.
var builtInFunctions = sync.OnceValue(func() map[string]func() []overload {
	type entry struct {
		types  string
		family *family
	}
	entries := map[string][]entry{}
	for _, f := range slices.Concat(textureFamilies(), oldTextureFamilies(), imageFamilies(), families, sizedFamilies(), extensionFamilies()) {
		for line := range strings.Lines(f.signatures) {
			head, list, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(line), ")"), "(")
			result, names, _ := strings.Cut(head, " ")
			for name := range strings.FieldsSeq(names) {
				entries[name] = append(entries[name], entry{result + "," + list, &f})
			}
		}
	}
	functions := map[string]func() []overload{}
	for name, list := range entries {
		functions[name] = sync.OnceValue(func() (overloads []overload) {
			for _, e := range list {
				for _, types := range expand(e.types) {
					overloads = append(overloads, overload{&glsl.Function{Name: name, Result: types[0].Type, Parameters: types[1:]}, e.family})
				}
			}
			return overloads
		})
	}
	return functions
})

func builtInOverloads(name string) []overload {
	if overloads := builtInFunctions()[name]; overloads != nil {
		return overloads()
	}
	return nil
}

var (
	sizedPlaceholder = regexp.MustCompile(`\b[FIUBDHLMPQVW]\b`)
	placeholderBases = map[string]glsl.Base{
		"F": glsl.Float, "I": glsl.Int, "U": glsl.Uint, "B": glsl.Bool, "D": glsl.Double, "H": glsl.Float16,
		"L": glsl.Int64, "M": glsl.Uint64, "P": glsl.Int16, "Q": glsl.Uint16, "V": glsl.Int8, "W": glsl.Uint8,
	}

	placeholders = []struct {
		pattern *regexp.Regexp
		values  []string
	}{
		{regexp.MustCompile(`\bT\b`), []string{"F", "I", "U", "B"}},
		{regexp.MustCompile(`\bN\b`), []string{"F", "I", "U"}},
		{regexp.MustCompile(`\bZ\b`), []string{"I", "U", "B"}},
		{regexp.MustCompile(`#`), []string{"2", "3", "4"}},
		{regexp.MustCompile(`@`), []string{"2", "3", "4"}},
		{regexp.MustCompile(`\bg`), []string{"", "i", "u"}},
	}
)

// expand returns every list of variables that a list of types, separated by commas, stands for.
func expand(list string) (lists [][]*glsl.Variable) {
	for _, placeholder := range placeholders {
		if placeholder.pattern.MatchString(list) {
			for _, value := range placeholder.values {
				lists = append(lists, expand(placeholder.pattern.ReplaceAllLiteralString(list, value))...)
			}
			return lists
		}
	}
	sizes := 1
	if sizedPlaceholder.MatchString(list) {
		sizes = 4
	}
	for size := 1; size <= sizes; size++ {
		var variables []*glsl.Variable
		for entry := range strings.SplitSeq(strings.TrimSuffix(list, ","), ",") {
			variables = append(variables, parseParameter(strings.Fields(entry), size))
		}
		lists = append(lists, variables)
	}
	return lists
}

func parseParameter(words []string, size int) *glsl.Variable {
	name := words[len(words)-1]
	if base, ok := placeholderBases[name]; ok {
		name = glsl.Vector(base, size).Name
	}
	v := &glsl.Variable{Type: builtInType(name), Qualifiers: glsl.Qualifiers{Storage: glsl.In, Const: words[0] == "const"}}
	if len(words) > 1 && !v.Const {
		v.Storage = glsl.Storage(words[0])
	}
	return v
}

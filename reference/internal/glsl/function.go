package glsl

import (
	"slices"
	"strings"
)

// Signature returns the function's name with the types of its parameters.
func (f *Function) Signature() string {
	types := make([]string, len(f.Parameters))
	for i, p := range f.Parameters {
		types[i] = p.Type.String()
	}
	return f.Name + "(" + strings.Join(types, ", ") + ")"
}

// Agrees reports whether two declarations have the same result and the same
// parameters, qualifiers included.
func (f *Function) Agrees(other *Function) bool {
	return f.Result.Matches(other.Result) && slices.EqualFunc(f.Parameters, other.Parameters, func(a, b *Variable) bool {
		return a.Type.Matches(b.Type) && a.Qualifiers == b.Qualifiers
	})
}

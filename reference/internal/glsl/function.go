package glsl

import (
	"cmp"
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

// Reachable returns main and the functions that it or an initializer may call. It also returns the first call
// among them that has no definition, if any. The shader must have a Main.
func (s *Shader) Reachable() (functions []*Function, undefined *Call) {
	functions = []*Function{s.Main}
	reached := map[*Function]bool{s.Main: true}
	var visit func(calls []*Call)
	visit = func(calls []*Call) {
		for _, call := range calls {
			if f := call.Function.Definition; f == nil {
				undefined = cmp.Or(undefined, call)
			} else if !reached[f] {
				functions, reached[f] = append(functions, f), true
				visit(f.Calls)
			}
		}
	}
	visit(s.Calls)
	visit(s.Main.Calls)
	return functions, undefined
}

package link

import (
	"github.com/glcheck/glcheck/reference/internal/check"
	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// resolveCalls finds the definition of each function that has one, and refuses recursion.
func resolveCalls(s *glsl.Shader) {
	definitions := map[string]*glsl.Function{}
	for _, f := range s.Functions {
		if f.Body == nil {
			continue
		}
		if definitions[f.Signature()] != nil {
			f.Fail("%s is defined in two shaders", f.Signature())
		}
		definitions[f.Signature()] = f
	}
	for _, f := range s.Functions {
		f.Definition = definitions[f.Signature()]
		if f.Definition != nil && !f.Agrees(f.Definition) {
			f.Fail("%s is defined with another result or other parameters", f.Signature())
		}
	}
	s.Main = definitions["main()"]

	open, done := map[*glsl.Function]bool{}, map[*glsl.Function]bool{}
	var visit func(f *glsl.Function)
	visit = func(f *glsl.Function) {
		if f == nil || done[f] {
			return
		}
		open[f] = true
		for _, call := range f.Calls {
			if open[call.Function.Definition] {
				call.Fail("this call of `%s` is recursive, which GLSL forbids", call.Function.Name)
			}
			visit(call.Function.Definition)
		}
		open[f], done[f] = false, true
	}
	for _, f := range s.Functions {
		visit(f.Definition)
	}
}

// reachedFunctions returns main and what it or an initializer may call. All must be defined.
func reachedFunctions(s *glsl.Shader) []*glsl.Function {
	if s.Main == nil {
		s.Start.Fail("the %s shader has no main function", check.StageName(s.Stage))
	}
	functions, undefined := s.Reachable()
	if undefined != nil {
		undefined.Fail("%s is declared but never defined", undefined.Function.Signature())
	}
	return functions
}

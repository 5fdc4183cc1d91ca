package lint

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// skippedOutputs finds the outputs that must be written on every path once they are written on any.
func skippedOutputs(s *glsl.Shader) (findings []scene.Finding) {
	for _, output := range []struct {
		name string
		rule scene.RuleID
		mend string
	}{
		{"gl_SampleMask", "SM-3", "start main with `gl_SampleMask[0] = ~0;`"},
		{"gl_FragDepth", "VAL-1", "start main with `gl_FragDepth = gl_FragCoord.z;`"},
	} {
		v := s.Global(output.name)
		if v == nil || !v.IsAssigned() || output.name == "gl_FragDepth" && s.EarlyTests {
			continue
		}
		if search := (pathSearch{v, map[*glsl.Function]bool{}}); search.canSkip(s.Main) {
			findings = append(findings, finding(v.Assigned, output.rule, output.mend, "`%s` is written here, but some path through main leaves it unwritten", v.Name))
		}
	}
	return findings
}

// A pathSearch follows the paths on which a variable is still unwritten.
type pathSearch struct {
	variable *glsl.Variable
	skips    map[*glsl.Function]bool
}

// An exits is the set of ways in which such paths can leave a statement.
type exits uint8

const (
	byEnd exits = 1 << iota
	byBreak
	byContinue
	byReturn
)

// canSkip reports whether some path through a function leaves the variable unwritten.
func (p pathSearch) canSkip(f *glsl.Function) bool {
	if f == nil {
		return false // it is in another shader, and may write anything
	}
	if _, known := p.skips[f]; !known {
		p.skips[f] = p.follow(f.Body) != 0
	}
	return p.skips[f]
}

func (p pathSearch) writes(expressions []glsl.Expr) (found bool) {
	glsl.EachPart(expressions, func(e glsl.Expr) {
		call, isCall := e.(*glsl.Call)
		found = found || isCall && !p.canSkip(call.Function.Definition) ||
			slices.ContainsFunc(glsl.Targets(e), func(target glsl.Expr) bool { return glsl.Root(target) == p.variable })
	})
	return found
}

// follow returns the ways in which a statement can end with the variable still unwritten.
func (p pathSearch) follow(s glsl.Stmt) exits {
	expressions, statements := glsl.Parts(s)
	if p.writes(expressions) {
		return 0
	}
	switch s := s.(type) {
	case *glsl.Jump:
		return map[glsl.JumpKind]exits{glsl.Break: byBreak, glsl.Continue: byContinue, glsl.Return: byReturn}[s.Keyword]
	case *glsl.If:
		switch {
		case !s.Condition.Info().IsConst:
			return p.follow(s.Then) | p.follow(s.Else)
		case lower.Constant(s.Condition)[0] != 0:
			return p.follow(s.Then)
		}
		return p.follow(s.Else)
	case *glsl.Loop: // taken to run at least once
		return leave(p.follow(s.Body), byBreak|byContinue)
	case *glsl.Switch:
		var ways exits
		if !slices.ContainsFunc(s.Clauses, func(c glsl.Clause) bool { return c.IsDefault }) {
			ways = byBreak
		}
		for _, clause := range statements {
			ways = ways&^byEnd | p.follow(clause) // falling through is the same as entering at the next clause
		}
		return leave(ways, byBreak)
	}
	ways := byEnd
	for _, inner := range statements {
		if ways&byEnd != 0 {
			ways = ways&^byEnd | p.follow(inner)
		}
	}
	return ways
}

// leave turns the jumps that a statement catches into reaching its end.
func leave(ways, caught exits) exits {
	if ways&caught != 0 {
		return ways&^caught | byEnd
	}
	return ways
}

package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	concrete "github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/scene"
)

// code is a stage's program with its registers, and with what its instructions need to know of each other.
type code struct {
	*concrete.Code
	stage *lower.Stage
	steps []step
	depth int

	hasEffects bool
	needsQuads bool
	discards   bool

	placesVertex []bool // by value: whether gl_Position may depend on it
}

type step struct {
	concrete.Step
	index           int
	a, b, c, result int // registers; an operand that is absent repeats the first

	exactly arith.Function // of an operation on integers, which needs no bound if its operands have none

	isFraction     bool // it subtracts a value's floor from it
	isForHelpers   bool // a helper invocation must run it, since a neighbour may come to see the result
	isInterpolated bool // an operand is computed from an interpolated input
	takesNode      bool // it is an atomic that takes a node for a linked list

	evaluations, borderlines int // so far, for a survey
}

func (p *Plan) compile(stage *lower.Stage) *code {
	if c := p.code[stage]; c != nil {
		return c
	}
	c := &code{Code: concrete.Compile(stage.Marked()), stage: stage, needsQuads: stage.Subgroups > 0}
	var listing []concrete.Step
	listing, c.depth = c.Listing()
	floorOf := map[ir.Value]ir.Value{}
	for i, listed := range listing {
		s := step{Step: listed, index: i}
		if s.Results > 0 {
			s.result = c.RegisterOf(s.Result)
		}
		for j, operand := range []*int{&s.a, &s.b, &s.c} {
			*operand = s.a
			if j < len(s.Args) {
				*operand = c.RegisterOf(s.Args[j])
			}
		}
		if s.Op == ir.Compute && s.Fn == arith.Floor {
			floorOf[s.Result] = s.Args[0]
		}
		if s.Op == ir.Compute && s.Fn < arith.FAdd && s.Fn != arith.Select {
			s.exactly = s.Fn.Function()
		}
		s.isFraction = s.Op == ir.Compute && s.Fn == arith.FSub && floorOf[s.Args[1]] == s.Args[0]
		c.hasEffects = c.hasEffects || s.Site != nil && s.Site.Access != ir.Read
		c.needsQuads = c.needsQuads || s.Op == ir.Shuffle
		c.discards = c.discards || s.Op == ir.Kill
		c.steps = append(c.steps, s)
	}
	c.markForHelpers()
	c.markNodes()
	c.markPlacing()
	p.code[stage] = c
	return c
}

// markForHelpers finds the instructions that lead to a branch, a variable or another lane.
func (c *code) markForHelpers() {
	wanted := make([]bool, c.Values)
	for i := range slices.Backward(c.steps) {
		s := &c.steps[i]
		switch s.Op {
		case ir.Set, ir.SetAt, ir.If, ir.Shuffle, ir.Scan, ir.Ballot:
			s.isForHelpers = true
		default:
			s.isForHelpers = s.N != 0 && s.Op == ir.Compute || s.Results > 0 && slices.Contains(wanted[s.Result:][:s.Results], true)
		}
		for _, arg := range s.Args {
			wanted[arg] = wanted[arg] || s.isForHelpers
		}
	}
}

// markNodes finds the atomic additions whose result is put into a list's head.
func (c *code) markNodes() {
	takenBy := map[ir.Value]*step{}
	for i := range c.steps {
		switch s := &c.steps[i]; {
		case s.Op == ir.Atomic && s.Site.Atomic == ir.AtomicOp{Fn: arith.IAdd} && s.Site.Space != ir.SharedSpace:
			takenBy[s.Result] = s
		case s.Op == ir.Taint, s.Op == ir.Compute && s.Fn == arith.IAdd:
			takenBy[s.Result] = takenBy[s.Args[0]]
		case s.Op == ir.Atomic && s.Site.Atomic.Kind == ir.Exchange, s.Op == ir.StoreTexel && c.stage.Stage == scene.Fragment:
			if atomic := takenBy[s.Args[4]]; atomic != nil {
				atomic.takesNode = true
			}
		}
	}
}

// reads reports whether the code has a built-in input.
func (c *code) reads(name string) bool {
	return slices.ContainsFunc(c.Inputs, func(input ir.Input) bool { return input.Variable.Name == name })
}

// isThreshold reports whether a small change in an operand can change an operation's result by a whole step.
func isThreshold(op arith.Op) bool {
	switch op {
	case arith.FLess, arith.FLessEqual, arith.FEqual, arith.SLess, arith.ULess, arith.Equal:
		return true
	default:
		return truncates(op)
	}
}

func truncates(op arith.Op) bool {
	switch op {
	case arith.Floor, arith.Ceil, arith.Trunc, arith.Round, arith.RoundEven, arith.FToS, arith.FToU:
		return true
	default:
		return false
	}
}

// seesGrouping reports whether a step's result can depend on how samples are grouped into invocations (SM-8).
func (p *Plan) seesGrouping(index int) bool {
	d, c := p.Scene.Steps[index].Draw, p.commands[index]
	if d == nil || c == nil || c.Program.Fragment == nil || p.Scene.SampleCount(d) == 1 || d.State.NoMultisample {
		return false
	}
	fragment := p.compile(c.Program.Fragment)
	return fragment.hasEffects || fragment.reads("gl_SampleMaskIn") || fragment.reads("gl_HelperInvocation") || fragment.stage.Subgroups > 0
}

// shapesCoverage reports whether a draw's fragment shader has a say in its depths and its stencil.
func (p *Plan) shapesCoverage(index int) bool {
	stage := p.commands[index].Program.Fragment
	if stage == nil {
		return false
	}
	c := p.compile(stage)
	return c.discards || p.Scene.Steps[index].Draw.State.AlphaToCoverage || slices.ContainsFunc(c.Outputs, func(o ir.Output) bool {
		return o.Variable.Name == "gl_FragDepth" || o.Variable.Name == "gl_SampleMask"
	})
}

// Package pipeline runs the steps of a scene: it feeds invocations to machines,
// and triangles to the rasterizer, in an order that OpenGL allows.
//
// A [Plan] is what all runs of a scene share, and run.go goes through its steps. A draw then passes through
// draw.go (primitives, a chunk at a time), vertex.go, geometry.go (clipping and setup), tile.go, fragment.go and
// output.go. The other files run the other kinds of step, tell package hazard what each step touches and follow
// undefined values, or answer the questions of `glcheck why` (inquiry.go).
package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Plan is a scene whose programs are compiled and whose steps are checked.
type Plan struct {
	Refusal         *scene.Refusal
	Rejected        map[string]*scene.Error
	MaxSubgroupSize int
	ReadsSampleMask bool

	scene      *scene.Scene
	commands   []*command                          // by step; nil unless it runs a program
	written    [][]string                          // by step
	isWritten  map[string]bool                     // by any step
	isCompared map[string]bool                     // the final content is a result
	hasLists   bool                                // a check is unordered
	inputs     map[string]func() *machine.Resource // as they are before the first step, for runs to share
	watched    map[string]bool                     // the resources that any shader or the host can change
	fedBack    map[string]bool                     // the images that any draw both reads and has attached

	live           func() map[*ir.Site]bool // see [Plan.liveSites]
	groupLimits    [3]int
	lateExtensions []token.Pos
}

// A program is a lowered program with machine code for each stage.
type program struct {
	*lower.Program
	vertex, fragment, compute *stage
}

// A stage has code without and with the checks for undefined behaviour.
type stage struct {
	*glsl.Shader
	kind          hazard.Stage
	fast, checked *machine.Code
	following     func() *machine.Code // see [lower.Stage.Following]
	hasEffects    bool
}

// A command is a draw or a dispatch.
type command struct {
	*program
	*bind.Call
	writes map[string]scene.Barrier // the resources that its shaders can change, and the bits of those accesses

	// exposed tells, of the watched resources that the command uses, whether it or a later one changes
	// them with no barrier in between, or the host does. Reads of the others need not be remembered.
	exposed map[string]bool

	readsOwnUndefined, isAliased bool
}

// Compile builds a scene's programs as a driver, which may be nil, would see them.
func Compile(s *scene.Scene, driver *scene.Driver) (*Plan, error) {
	return compileWith(s, driver, lower.Lower)
}

type lowering func(*glsl.Program) (*lower.Program, error)

func compileWith(s *scene.Scene, driver *scene.Driver, lowerProgram lowering) (*Plan, error) {
	p := &Plan{scene: s, Rejected: map[string]*scene.Error{}, commands: make([]*command, len(s.Steps)), watched: map[string]bool{}}
	p.fedBack, p.groupLimits, p.live = map[string]bool{}, groupLimits(driver), sync.OnceValue(p.liveSites)
	programs := map[string]*program{}
	for _, name := range s.ProgramNames() {
		var err error
		programs[name], err = p.compile(name, driver, lowerProgram)
		if err != nil {
			return nil, err
		}
	}
	sites := 0
	for i := range s.Steps {
		step := &s.Steps[i]
		if call := step.Call(); call != nil && programs[call.Program] != nil {
			if err := p.resolve(i, programs[call.Program]); err != nil {
				return nil, err
			}
			sites += len(p.commands[i].Sites)
		}
		if sites > hazard.MaxSites {
			return nil, &scene.Error{Position: step.Position, Unsupported: true, Message: fmt.Sprintf(
				"the programs of the steps so far access memory in more than %d places", hazard.MaxSites)}
		}
	}
	p.findWritten()
	p.findExposed()
	p.prepareResources()
	return p, nil
}

// compile returns nil for a program that is rejected as the scene expects.
func (p *Plan) compile(name string, driver *scene.Driver, lowerProgram lowering) (*program, error) {
	source := p.scene.Programs[name]
	if source.ExpectLinkError && p.scene.MustCompile {
		if err := link.CompileEach(source); err != nil {
			return nil, err
		}
	}
	linked, err := link.Program(source, driver)
	if linked != nil && p.Refusal == nil {
		p.Refusal = linked.Refusal
	}
	if fault, ok := errors.AsType[*scene.Error](err); ok && source.ExpectLinkError && !fault.Unsupported {
		p.Rejected[name] = fault
		return nil, nil //nolint:nilnil // see above
	}
	if err != nil {
		return nil, err
	}
	lowered, err := lowerProgram(linked)
	if err != nil {
		return nil, err
	}
	return &program{
		lowered, p.newStage(lowered.Vertex, hazard.Vertex), p.newStage(lowered.Fragment, hazard.Fragment), p.newStage(lowered.Compute, hazard.Compute),
	}, nil
}

func (p *Plan) newStage(s *lower.Stage, kind hazard.Stage) *stage {
	if s == nil {
		return nil
	}
	if s.Subgroups > 0 && (p.MaxSubgroupSize == 0 || s.Subgroups < p.MaxSubgroupSize) {
		p.MaxSubgroupSize = s.Subgroups
	}
	p.lateExtensions = append(p.lateExtensions, s.LateExtensions...)
	compileFast := machine.Compile
	if kind == hazard.Fragment && s.Subgroups == 0 {
		compileFast = machine.CompileDense
	}
	return &stage{
		Shader: s.Shader, kind: kind, fast: compileFast(s.Fast), checked: machine.Compile(s.Checked),
		following:  sync.OnceValue(func() *machine.Code { return machine.Compile(s.Following()) }),
		hasEffects: slices.ContainsFunc(s.Fast.Body, func(in ir.Instr) bool { return in.Site != nil && in.Site.Changes() }),
	}
}

func (p *Plan) resolve(index int, program *program) error {
	call, err := bind.Resolve(p.scene, &p.scene.Steps[index], program.Program)
	if err != nil {
		return err
	}
	c := &command{program: program, Call: call, writes: map[string]scene.Barrier{}, exposed: map[string]bool{}}
	for _, site := range program.Sites {
		for _, name := range call.Resources(site) {
			if site.Changes() {
				c.writes[name] |= hazard.BarrierFor(site.Space)
				p.watched[name] = true
			}
		}
	}
	c.readsOwnUndefined, c.isAliased = c.canReadOwnUndefined(), c.hasAliases()
	if draw := p.scene.Steps[index].Draw; draw != nil {
		p.findFeedback(c, draw)
		p.ReadsSampleMask = p.ReadsSampleMask || c.fragment != nil && c.fragment.reads("gl_SampleMaskIn")
	}
	p.commands[index] = c
	return nil
}

// findExposed works backwards, keeping the next step that has each barrier bit, and the next that needs it.
func (p *Plan) findExposed() {
	nextBarrier, nextWrite, isWrittenByHost := map[scene.Barrier]int{}, map[scene.Barrier]map[string]int{}, map[string]bool{}
	writeBits := [...]scene.Barrier{scene.ShaderImageAccessBarrier, scene.AtomicCounterBarrier, scene.ShaderStorageBarrier}
	for _, bit := range writeBits {
		nextBarrier[bit], nextWrite[bit] = len(p.commands), map[string]int{}
	}
	for i, c := range slices.Backward(p.commands) {
		step := &p.scene.Steps[i]
		if step.Write != nil {
			isWrittenByHost[step.Write.Buffer] = true
		}
		for _, bit := range writeBits {
			if step.Barrier&bit != 0 {
				nextBarrier[bit] = i
			}
		}
		if c == nil {
			continue
		}
		for _, name := range step.Reads() {
			if !p.watched[name] {
				continue
			}
			c.exposed[name] = isWrittenByHost[name]
			for _, bit := range writeBits {
				if c.writes[name]&bit != 0 {
					nextWrite[bit][name] = i
				}
				next, isWritten := nextWrite[bit][name]
				c.exposed[name] = c.exposed[name] || isWritten && next < nextBarrier[bit]
			}
		}
	}
}

// findWritten lists the resources that each step can change.
func (p *Plan) findWritten() {
	p.written, p.isWritten = make([][]string, len(p.commands)), map[string]bool{}
	for i, c := range p.commands {
		step := &p.scene.Steps[i]
		switch {
		case step.Call() == nil:
			p.written[i] = step.Writes()
		case c != nil:
			p.written[i] = slices.Sorted(maps.Keys(c.writes))
		}
		if c != nil && step.Draw != nil {
			p.written[i] = append(p.written[i], step.Draw.Attachments()...)
			if query := step.Draw.Query; query != nil {
				p.written[i] = append(p.written[i], query.Buffer)
			}
		}
		for _, name := range p.written[i] {
			p.isWritten[name] = true
		}
		if step.Write != nil {
			p.watched[step.Write.Buffer] = true
		}
	}
}

// Written returns the resources that a step can change.
func (p *Plan) Written(index int) []string { return slices.Clip(p.written[index]) }

func (p *program) stages() []*stage {
	return slices.DeleteFunc([]*stage{p.vertex, p.fragment, p.compute}, func(s *stage) bool { return s == nil })
}

// reads reports whether a stage uses an input.
func (s *stage) reads(name string) bool {
	return slices.ContainsFunc(s.fast.Inputs, func(input ir.Input) bool { return input.Variable.Name == name })
}

func (p *program) interlock() glsl.Interlock {
	if p.fragment == nil || !slices.ContainsFunc(p.fragment.fast.Body, func(in ir.Instr) bool { return in.Op == ir.Lock }) {
		return ""
	}
	if p.fragment.Interlock == "" {
		return glsl.PixelOrdered
	}
	return p.fragment.Interlock
}

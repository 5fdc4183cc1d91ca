// Package pipeline runs the steps of a scene: it feeds invocations to machines,
// and triangles to the rasterizer, in an order that OpenGL allows.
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

	scene    *scene.Scene
	commands []*command      // by step; nil unless it runs a program
	watched  map[string]bool // the resources that any shader can change
	fedBack  map[string]bool // the images that any draw both reads and has attached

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

	// exposed are the resources that this command or a later one changes, with no
	// barrier in between. Reads of the others need not be remembered.
	exposed map[string]scene.Barrier

	readsOwnUndefined, isAliased bool
}

// Compile builds a scene's programs as a driver, which may be nil, would see them.
func Compile(s *scene.Scene, driver *scene.Driver) (*Plan, error) {
	p := &Plan{scene: s, Rejected: map[string]*scene.Error{}, commands: make([]*command, len(s.Steps)), watched: map[string]bool{}}
	p.fedBack, p.groupLimits, p.live = map[string]bool{}, groupLimits(driver), sync.OnceValue(p.liveSites)
	programs := map[string]*program{}
	for _, name := range s.ProgramNames() {
		var err error
		if programs[name], err = p.compile(name, driver); err != nil {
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
	p.findExposed()
	return p, nil
}

// compile returns nil for a program that is rejected as the scene expects.
func (p *Plan) compile(name string, driver *scene.Driver) (*program, error) {
	source := p.scene.Programs[name]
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
	lowered, err := lower.Lower(linked)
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
	return &stage{
		Shader: s.Shader, kind: kind, fast: machine.Compile(s.Fast), checked: machine.Compile(s.Checked),
		following:  sync.OnceValue(func() *machine.Code { return machine.Compile(s.Following()) }),
		hasEffects: slices.ContainsFunc(s.Fast.Body, func(in ir.Instr) bool { return in.Site != nil && in.Site.Changes() }),
	}
}

func (p *Plan) resolve(index int, program *program) error {
	call, err := bind.Resolve(p.scene, &p.scene.Steps[index], program.Program)
	if err != nil {
		return err
	}
	c := &command{program: program, Call: call, writes: map[string]scene.Barrier{}}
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
	}
	p.commands[index] = c
	return nil
}

func (p *Plan) findExposed() {
	exposed := map[string]scene.Barrier{} // shared by commands until it changes
	for i, c := range slices.Backward(p.commands) {
		if barrier := p.scene.Steps[i].Barrier; barrier != 0 {
			exposed = maps.Clone(exposed)
			maps.DeleteFunc(exposed, func(_ string, bits scene.Barrier) bool { return bits&^barrier == 0 })
		}
		if c == nil {
			continue
		}
		for name, bits := range c.writes {
			if exposed[name]&bits != bits {
				exposed = maps.Clone(exposed)
				exposed[name] |= bits
			}
		}
		c.exposed = exposed
	}
}

func (p *program) stages() []*stage {
	return slices.DeleteFunc([]*stage{p.vertex, p.fragment, p.compute}, func(s *stage) bool { return s == nil })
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

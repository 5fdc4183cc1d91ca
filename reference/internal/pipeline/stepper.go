package pipeline

import (
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/scene"
)

// A Stepper holds a scene's resources, and works out what its commands launch,
// for a caller that runs the invocations itself.
type Stepper struct{ run *run }

// A Command is a draw or a dispatch with its program.
type Command struct {
	Program *lower.Program
	*bind.Call
	Writes []string // the resources that its shaders can change
}

// A Pass is one invocation for each fragment, which stands for some of its samples.
type Pass struct {
	Samples  []int
	ID       int         // gl_SampleID
	Position scene.Point // of that sample
	Location scene.Point // of plain inputs
}

// Scene returns the scene that the plan was compiled from.
func (p *Plan) Scene() *scene.Scene { return p.scene }

// Command returns nil for a step that runs no program.
func (p *Plan) Command(step int) *Command {
	c := p.commands[step]
	if c == nil {
		return nil
	}
	return &Command{c.Program, c.Call, slices.Sorted(maps.Keys(c.writes))}
}

// NewStepper returns the resources as they are before the first step. Its images
// and the buffers that are [Plan.IsConstant] are the plan's own, and must not be changed.
func (p *Plan) NewStepper(profile scene.Profile, errors map[int]scene.GLError) Stepper {
	isShared := func(name string) bool { return p.scene.Images[name] != nil || p.IsConstant(name) }
	return Stepper{p.newRun(Options{Profile: profile, Errors: errors}, isShared)}
}

// Profile returns the profile with its defaults filled in.
func (s Stepper) Profile() *scene.Profile { return &s.run.Profile }

// Content returns the words of a resource.
func (s Stepper) Content(name string) scene.Words { return s.run.Capture.Resources[name] }

// Uniforms returns the default uniform block of a step.
func (s Stepper) Uniforms(step int, settings map[lower.Setting]int) []uint32 {
	return s.run.defaultBlock(s.run.commands[step], settings)
}

// Groups returns the size of a dispatch, which is zero if it raises an error.
func (s Stepper) Groups(step int) [3]int {
	s.run.step = step
	return s.run.groupCounts(s.run.scene.Steps[step].Dispatch)
}

// Workgroup returns the lanes and the subgroups that a workgroup takes, and the lane of each of its invocations.
func (s Stepper) Workgroup(step int) (lanes, subgroups int, laneOf []uint32) {
	shape := shapeOf(s.run.commands[step].compute, &s.run.Profile)
	return shape.lanes, shape.subgroups, shape.laneOf
}

// Records returns how many records an indirect draw draws, which is zero if it raises an error.
func (s Stepper) Records(step int) int {
	s.run.step = step
	return s.run.recordCount(s.run.scene.Steps[step].Draw)
}

// Passes splits the fragments of a draw into invocations.
func (s Stepper) Passes(step int, f *merge.Framebuffer) (passes []Pass) {
	s.run.step = step
	d := draw{run: s.run, command: s.run.commands[step], Setup: Setup{Framebuffer: f}}
	for _, p := range d.passes() {
		passes = append(passes, Pass{p.samples, p.id, p.position, p.location})
	}
	return passes
}

// Package reference runs scenes in pure Go, executing their GLSL itself, and
// finds the places where they rely on undefined behaviour.
//
// The same scene and [Options] give the same bytes on any machine and with any
// number of threads.
package reference

import (
	"context"

	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// A Plan is a compiled scene. It may be run many times, also concurrently.
type Plan struct {
	// Refusal says what the programs need and the driver lacks: a GLSL version,
	// an extension or a limit. It is nil if the driver can be given them.
	Refusal *scene.Refusal

	// Rejected holds the error of each program that fails to compile or link, as
	// the scene expects. Steps that use such a program are left out.
	Rejected map[string]*scene.Error

	// MaxSubgroupSize is the largest subgroup that the programs can be run
	// with, or 0 if none of them uses subgroups.
	MaxSubgroupSize int

	// ReadsSampleMask is set if the fragment shader of some draw uses gl_SampleMaskIn.
	ReadsSampleMask bool

	steps *pipeline.Plan
}

// Compile builds a scene's programs and checks its steps against them. With a
// driver, the shaders see its extensions and limits. Errors are [*scene.Error].
func Compile(s *scene.Scene, driver *scene.Driver) (*Plan, error) {
	steps, err := pipeline.Compile(s, driver)
	if err != nil {
		return nil, err
	}
	return &Plan{Refusal: steps.Refusal, Rejected: steps.Rejected, MaxSubgroupSize: steps.MaxSubgroupSize, ReadsSampleMask: steps.ReadsSampleMask, steps: steps}, nil
}

// Options say how to run a plan.
type Options struct {
	Profile scene.Profile
	Hazards bool // look for undefined behaviour

	// Errors holds the errors that a driver raised, by step. Where the rules
	// allow several outcomes (IC-4, IC-5), the reference takes the driver's.
	// If it is nil, the reference takes the first that the step expects.
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	Errors map[int]scene.GLError

	// Between, if set, is called before each step and after the last, when next
	// is the number of steps. Written names the resources that the previous
	// step may have changed. It may change the resources in place.
	Between func(next int, written []string, resources map[string]scene.Words)

	// Writes asks for [Result.LastWrites]. It gives one cell for each resource of
	// interest: a word of a buffer, or a texel of an image. It needs Hazards.
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	Writes map[string]int

	// SharesInputs spares the run a copy of the resources that no step writes. Their content in the
	// capture, and as Between sees it, then belongs to the scene and must not be changed.
	SharesInputs bool
}

// A Result is the outcome of one run.
type Result struct {
	Capture *scene.Capture
	Hazards []Hazard // one for each cause and place, in the order of their steps

	// Warnings are what is legal or harmless here, but fragile. They are sought with the hazards.
	Warnings []Hazard

	// LegalErrors holds every outcome that the rules allow, for the steps where
	// that is not just [scene.NoError].
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	LegalErrors map[int]LegalErrors

	// Freedoms and Readings say which parts of the profile the run consulted.
	// Changing any other part cannot change the result.
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	Freedoms Freedom

	// Readings goes with Freedoms.
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	Readings scene.Reading

	// Choices are the places in the shaders that [UsesSchedule] and
	// [UsesSubgroups] come from, in the order of their steps.
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	Choices []Choice

	// LastWrites holds, for each cell of [Options.Writes] that a step has written, the last such write.
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	LastWrites map[string]Write
}

// A Write is a store or an atomic in a shader, the assignment of a fragment output,
// or else a step as a whole.
//
// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
type Write struct {
	scene.Position
	Excerpt string
	Step    int
}

// A Choice is an instruction whose outcome OpenGL leaves to the implementation.
//
// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
type Choice struct {
	scene.Position
	Excerpt string
	Freedom Freedom
	Step    int // the first that runs it
	Rule    scene.RuleID
	Mend    string // if the form of the shader shows why the outcome would matter
}

// LegalErrors are the results of glGetError that a rule allows after a step.
//
// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
type LegalErrors struct {
	Rule   scene.RuleID
	Errors []scene.GLError
}

// A Hazard is a use of undefined behaviour.
type Hazard struct {
	scene.Finding
	Step int

	// Race marks a plain data race, which gives wrong values but cannot harm a driver.
	Race bool

	// MayHang marks a shader that some GPUs would never finish.
	MayHang bool

	// Resource names the buffer or image whose content the hazard leaves
	// undefined, if it is just one. Local is set if the hazard does no more than
	// make a value undefined. With neither, it affects all that its step writes.
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	Resource string

	// Local goes with Resource.
	//
	// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
	Local bool
}

// A Freedom is a set of fields of [scene.Profile].
//
// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
type Freedom uint8

// The parts of a profile that a run may consult.
//
// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
const (
	UsesSchedule   = Freedom(pipeline.UsesSchedule)   // atomics whose order can show, or an unordered interlock
	UsesSubgroups  = Freedom(pipeline.UsesSubgroups)  // SubgroupSize and Lanes
	UsesArithmetic = Freedom(pipeline.UsesArithmetic) // a shader ran, or an image was resolved
	UsesDoubts     = Freedom(pipeline.UsesDoubts)     // triangles were drawn
	UsesShading    = Freedom(pipeline.UsesShading)    // with multisampling on
	UsesResolve    = Freedom(pipeline.UsesResolve)
)

// An UnfinishedError ends a run that had met hazards, which may be why it did not finish.
type UnfinishedError struct {
	Err     error
	Hazards []scene.Finding
}

func (e *UnfinishedError) Error() string { return e.Err.Error() }

func (e *UnfinishedError) Unwrap() error { return e.Err }

func withHazards(err error, run *pipeline.Result) error {
	if run == nil {
		return err
	}
	var hazards []scene.Finding
	for _, f := range run.Findings {
		if !f.Warning {
			hazards = append(hazards, f.Finding)
		}
	}
	if hazards == nil {
		return err
	}
	return &UnfinishedError{err, hazards}
}

// Run runs the scene's steps. Undefined behaviour does not stop it: accesses out
// of range are dropped, and undefined values are some value. It fails with the
// context's error, or with a [*scene.Error] for work past a limit. A loop that
// provably never ends fails at once, wrapping [context.DeadlineExceeded].
func (p *Plan) Run(ctx context.Context, options Options) (*Result, error) {
	run, err := p.steps.Run(ctx, pipeline.Options(options))
	if err != nil {
		return nil, withHazards(err, run)
	}
	result := &Result{Capture: run.Capture, LegalErrors: map[int]LegalErrors{}, Freedoms: Freedom(run.Freedoms), Readings: run.Readings}
	for step, legal := range run.LegalErrors {
		result.LegalErrors[step] = LegalErrors(legal)
	}
	for _, f := range run.Findings {
		h := Hazard{Finding: f.Finding, Step: f.Step, Race: f.Race, MayHang: f.MayHang, Resource: f.Resource, Local: f.Local}
		if f.Warning {
			result.Warnings = append(result.Warnings, h)
		} else {
			result.Hazards = append(result.Hazards, h)
		}
	}
	result.LastWrites = make(map[string]Write, len(run.LastWrites))
	for name, write := range run.LastWrites {
		result.LastWrites[name] = Write(write)
	}
	for _, c := range run.Choices {
		result.Choices = append(result.Choices, Choice{c.Pos.Position(), c.Pos.Excerpt(), Freedom(c.Freedom), c.Step, c.Rule, c.Mend})
	}
	return result, nil
}

// Package glcheck runs one piece of OpenGL work on a driver and on a pure-Go
// reference, and says whose fault a difference is: the shader's or the driver's.
//
// [Check] judges a [scene.Scene], which is built in Go or read from a scene file.
// [CheckTrace] judges an application from its apitrace trace. Neither needs cgo or
// a GPU: without a [Driver] they still find undefined behaviour and failed checks.
package glcheck

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/glcheck/glcheck/internal/device/connection"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/judge/golden"
	"github.com/glcheck/glcheck/scene"
)

// Options say how to judge. The zero value runs the reference alone, with no time limit.
type Options struct {
	Driver *Driver // nil: the reference alone

	Timeout time.Duration // for each run, on either side; 0: none
	Repeat  int           // runs on the driver; 0 means one, or several if the scene has a control
	Seed    uint64        // varies the search for a legal result close to the driver's; no verdict depends on it

	Force        bool // run a scene on the driver even if it has undefined behaviour
	NoHazards    bool // look for undefined behaviour only after a difference
	UpdateGolden bool // rewrite the golden images that differ

	// Allow holds waivers besides those of the scene and its shaders.
	Allow []scene.Waiver

	// Progress, if set, is called before each step of the reference, maybe from many goroutines.
	Progress func(Progress)
}

// Progress says which step the reference is about to run.
type Progress struct {
	Step, Steps int  // Step counts from 0
	Rerun       bool // the scene is being run again, under another profile or to explain a difference

	// FirstFrame and LastFrame are the frames of a trace that those steps belong to.
	// Steps is 0 for a frame that is skipped.
	FirstFrame, LastFrame int
}

// Check judges a scene, which it does not change. It may be called from many goroutines at once.
//
// A shader's or a driver's fault is a verdict, not an error. The error is that of ctx, or says
// why the verdict is [Error]. It is a [*scene.Error] if the scene or a shader is invalid.
func Check(ctx context.Context, s *scene.Scene, options Options) (Result, error) {
	result := judge.Case(ctx, scene.Case{Load: func() (*scene.Scene, error) { return s, s.Validate() }}, options.forJudge(0, 0))
	result.Updated = golden.Check(ctx, s, result, options.UpdateGolden)
	return Result(*result), errorOf(ctx, result)
}

func (o Options) forJudge(firstFrame, lastFrame int) judge.Options {
	options := judge.Options{
		Timeout: o.Timeout, Repeat: o.Repeat, Seed: o.Seed, Force: o.Force, NoHazards: o.NoHazards, Allow: o.Allow, RerunsCrashes: true,
	}
	if o.Progress != nil {
		options.Progress = func(step, steps int, isRerun bool) { o.Progress(Progress{step, steps, isRerun, firstFrame, lastFrame}) }
	}
	return connection.Attach(o.Driver, options)
}

// errorOf turns the verdict [Error] into a Go error. Any other verdict gives nil.
func errorOf(ctx context.Context, result *judge.Result) error {
	switch {
	case result.Verdict != Error:
		return nil
	case ctx.Err() != nil || len(result.Findings) == 0:
		return cmp.Or(ctx.Err(), errors.New(result.Reason))
	}
	f := result.Findings[0]
	return &scene.Error{Position: f.Position, Message: f.Message, Excerpt: f.Excerpt, Rule: f.Rule}
}

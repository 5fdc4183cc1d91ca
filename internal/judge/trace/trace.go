// Package trace judges an application's trace, which is too long to be one scene.
//
// It cuts the trace into parts of a few frames, and gives each to package judge. Between parts it keeps a
// history of steps, each with a footprint of what it reads and writes. An old step ends in one of two ways: it
// is pruned, unrun, once nothing can depend on it, or it is settled, which means that the reference runs it
// and its result becomes the initial content of the next part. So memory follows the live objects and not the
// length of the trace. docs/traces.md says what that can miss.
package trace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace"
)

// A Judge says how to judge a trace.
type Judge struct {
	Frames Frames

	// Options returns the options for a part. Their timeout is for each of its frames.
	Options func(firstFrame, lastFrame int) judge.Options

	// Part, if set, is given the result of each part. An error ends the run.
	Part func(*judge.Result) error
}

// Run judges a trace up to the first part that the driver gets wrong.
func (j Judge) Run(ctx context.Context, r io.Reader, file string) (result *judge.Result) {
	defer judge.Recover(file, &result)
	importer, err := apitrace.NewImporter(r, file)
	if err != nil {
		return judge.Refused(file, err)
	}
	return j.run(ctx, importer, file, usualPart)
}

func (j Judge) run(ctx context.Context, frames source, file string, size partSize) *judge.Result {
	sum := summary{file: file}
	if err := j.judgeParts(ctx, frames, size, &sum); err != nil {
		return judge.Refused(file, err)
	}
	return sum.result(j.Options(0, 0).Allow)
}

func (j Judge) judgeParts(ctx context.Context, frames source, size partSize, sum *summary) error {
	s, err := newSplitter(frames, sum.file, j.Frames, size)
	if err != nil {
		return err
	}
	s.frameTimeout = j.Options(0, 0).Timeout
	s.skipped = func(frame int) {
		if progress := j.Options(frame, frame).Progress; progress != nil {
			progress(0, 0, false)
		}
	}
	for !sum.isFinal() {
		p, err := s.nextPart(ctx)
		if slow, ok := errors.AsType[*slowStep](err); ok {
			sum.add(&part{}, &judge.Result{ID: sum.file, Verdict: judge.Timeout, Blame: judge.BlameScene, Findings: []scene.Finding{slow.Finding}})
			return nil
		}
		if err != nil {
			return err
		}
		if p == nil {
			break
		}
		result := j.judgePart(ctx, p, sum)
		if j.Part != nil {
			if err := j.Part(result); err != nil {
				return err
			}
		}
		sum.add(p, result)
	}
	if sum.shown == nil && j.Frames.First > 0 {
		return s.noSuchFrame()
	}
	return ctx.Err()
}

func (s *splitter) noSuchFrame() error {
	return &scene.Error{Position: scene.Position{File: s.file}, Message: fmt.Sprintf("there is no frame %d: the trace ends with frame %d", s.wanted.First, s.lastFrame)}
}

func (j Judge) judgePart(ctx context.Context, p *part, sum *summary) *judge.Result {
	options := j.Options(p.First, p.Last)
	options.Timeout *= time.Duration(p.Last - p.First + 1)
	options.Findings, options.Warnings = p.findings, p.warnings
	if p.withUnknown != nil && !options.NoHazards {
		options.Findings = append(options.Findings, missingBarriers(ctx, p.withUnknown, options.Timeout)...)
	}
	if sum.shown != nil && sum.shown.Verdict == judge.Undefined && !options.Force {
		options.Device = nil // once a part is undefined, later ones are only searched for further causes
	}
	return judge.Case(ctx, scene.Case{ID: sum.file, Load: func() (*scene.Scene, error) { return p.scene, nil }}, options)
}

// A Purpose says which steps of earlier frames a scene needs.
type Purpose uint8

// The purposes.
const (
	ForJudging    Purpose = iota // the steps that it depends on, and those that may race with it
	ForExplaining                // only the steps that it depends on
)

// Scene returns some frames of a trace as one scene, and warnings about what it leaves out.
func Scene(ctx context.Context, file string, frames Frames, purpose Purpose) (*scene.Scene, []scene.Finding, error) {
	const mostBytes = 1 << 30
	r, err := os.Open(file)
	if err != nil {
		return nil, nil, err
	}
	defer r.Close()
	importer, err := apitrace.NewImporter(r, file)
	if err != nil {
		return nil, nil, err
	}
	s, err := newSplitter(importer, file, frames, partSize{frames: math.MaxInt, steps: 1_000_000, bytes: mostBytes})
	if err != nil {
		return nil, nil, err
	}
	s.ignoresRaces = purpose == ForExplaining
	p, err := s.nextPart(ctx)
	switch {
	case err != nil:
		return nil, nil, err
	case p == nil:
		return nil, nil, s.noSuchFrame()
	case s.next != nil:
		return nil, nil, &scene.Error{
			Position: scene.Position{File: file}, Unsupported: true,
			Message: fmt.Sprintf("one scene can hold no more than frames %d to %d; choose some with --frames", p.First, p.Last),
		}
	}
	var warnings causes
	warnings.add(p.warnings...)
	return p.scene, warnings.findings, nil
}

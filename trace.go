package glcheck

import (
	"context"
	"io"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/judge/trace"
)

// TraceOptions say how to judge a trace.
type TraceOptions struct {
	Options

	// FirstFrame and LastFrame limit the frames that are judged, which count from 1.
	// Of earlier frames, only what they depend on is run. 0 sets no limit.
	FirstFrame, LastFrame int

	// Part, if set, is given the result of each part of the trace. A part is a few frames,
	// which its captures hold as the images "frame-1", "frame-2" and so on. An error ends the check.
	Part func(Result) error
}

// CheckTrace judges an application from the trace that apitrace has made of it. The name stands
// in findings. The result has the scene and the captures of the part that decided the verdict.
// Errors are as those of [Check].
func CheckTrace(ctx context.Context, r io.Reader, name string, options TraceOptions) (Result, error) {
	j := trace.Judge{Frames: trace.Frames{First: options.FirstFrame, Last: options.LastFrame}, Options: options.forJudge}
	if options.Part != nil {
		j.Part = func(part *judge.Result) error { return options.Part(Result(*part)) }
	}
	result := j.Run(ctx, r, name)
	return Result(*result), errorOf(ctx, result)
}

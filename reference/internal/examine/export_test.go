package examine

import (
	"context"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
)

// WithSampleWork is [Examine] for a trace that is too long to bound whole, with a limit on the work for its sample.
func WithSampleWork(work int) func(context.Context, *pipeline.Plan, *ruling.Request) (map[string]*ruling.Ruling, error) {
	return func(ctx context.Context, steps *pipeline.Plan, request *ruling.Request) (map[string]*ruling.Ruling, error) {
		return examineWithin(ctx, steps, request, limits{all: 1, sample: work, bracketed: leastBracketed})
	}
}

// WithBracketsFrom is [Examine] with another number of cells from which the tilted runs are made.
func WithBracketsFrom(cells int) func(context.Context, *pipeline.Plan, *ruling.Request) (map[string]*ruling.Ruling, error) {
	return func(ctx context.Context, steps *pipeline.Plan, request *ruling.Request) (map[string]*ruling.Ruling, error) {
		return examineWithin(ctx, steps, request, limits{all: traceWork, sample: sampleWork, bracketed: cells})
	}
}

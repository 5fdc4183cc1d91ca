package reference

import (
	"context"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/reference/internal/examine"
	"github.com/glcheck/glcheck/scene"
)

// Examine holds the cells in which a driver differs against a bound on every legal
// result.
//
// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
func (p *Plan) Examine(ctx context.Context, request *ruling.Request) (map[string]*ruling.Ruling, error) {
	return examine.Examine(ctx, p.steps, request)
}

// Survey looks for pictures that hang on a borderline decision, given the capture of a
// run.
//
// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
func (p *Plan) Survey(ctx context.Context, profile scene.Profile, capture *scene.Capture) ([]ruling.Fragility, error) {
	return examine.Survey(ctx, p.steps, profile, capture)
}

// FullPools returns the pools of slots that have run out in a capture.
//
// Deprecated: Only glcheck's own judge needs this. Use glcheck.Check for a verdict.
func (p *Plan) FullPools(profile scene.Profile, capture *scene.Capture) []ruling.Pool {
	return bounded.NewPlan(p.steps).FullPools(profile, capture)
}

package pipeline

import (
	"context"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// RunTilted is [Plan.Run] with the fixed-function units erring to one side, [scene.PushDown] or
// [scene.PushUp]: depths, filtered texels, blends and conversions to a format.
//
// The result is a legal one. Unlike a push in the profile, a tilt leaves the shaders'
// arithmetic alone, so the run keeps its vector kernels.
func (p *Plan) RunTilted(ctx context.Context, options Options, side scene.Push) (*Result, error) {
	r := p.start(options)
	r.tilt = arith.Pusher{Push: side}
	return r.finish(ctx)
}

// conversions returns how values are rounded to a format.
func (r *run) conversions() arith.Pusher {
	if r.tilt.Pushed() {
		return r.tilt
	}
	return arith.Pusher{Push: r.Profile.Arithmetic, Seed: r.Profile.Seed}
}

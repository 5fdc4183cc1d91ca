package pipeline

import (
	"context"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// A Tilt makes the fixed-function units err to one side: [scene.PushDown] or [scene.PushUp]. Unlike a
// push in the profile, it leaves the shaders' arithmetic alone, so a run keeps its vector kernels.
type Tilt struct {
	Samplers scene.Push // filtered texels
	Stores   scene.Push // depths, blends and conversions to a format
}

// RunTilted is [Plan.Run] under a tilt. The result is a legal one. A push in the profile then
// leaves conversions to the tilt: it could round a denormal that stands for 0 up to a whole code.
func (p *Plan) RunTilted(ctx context.Context, options Options, tilt Tilt) (*Result, error) {
	r := p.start(options)
	r.tilt, r.conversions = tilt, arith.Pusher{Push: tilt.Stores}
	return r.finish(ctx)
}

// Filters reports whether any step binds a texture that [Tilt.Samplers] can move.
func (p *Plan) Filters() bool {
	for _, c := range p.commands {
		if c == nil {
			continue
		}
		for _, b := range c.Bindings {
			if b.Texture != nil && b.Texture.AlwaysFilters() {
				return true
			}
		}
	}
	return false
}

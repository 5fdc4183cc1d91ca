package pipeline

import (
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// A Setup is the fixed-function stages of a draw, which the concrete and the bounded run share.
type Setup struct {
	Assembler   *assemble.Assembler
	Rasterizer  *raster.Rasterizer
	Framebuffer *merge.Framebuffer
	Settings    map[lower.Setting]int
}

func (r *run) image(name string) *texel.Image { return r.resources[name].Image }

func (r *run) setUpDraw(call *scene.Draw) Setup {
	f := merge.NewFramebuffer(r.scene, call, r.image, &r.Profile)
	rasterizer := raster.New(call, f.CoveragePoints(), f.DepthNumber(), &r.Profile)
	rasterizer.Tilt = arith.Pusher{Push: r.tilt.Stores}.Sign()
	f.LeastDepth, f.GreatestDepth = rasterizer.Depth.Limits()
	near, far := float32(rasterizer.Depth.Near), float32(rasterizer.Depth.Far)
	return Setup{assemble.New(r.scene, call), rasterizer, f, map[lower.Setting]int{
		lower.NumSamples: f.Samples, lower.DrawsPoints: int(arith.Bool(rasterizer.Shape == raster.Points)),
		lower.DepthRange: int(arith.Word(near)), lower.DepthRange + 1: int(arith.Word(far)), lower.DepthRange + 2: int(arith.Word(far - near)),
	}}
}

// Setup returns the stages of a draw.
func (s Stepper) Setup(step int) Setup { return s.run.setUpDraw(s.run.scene.Steps[step].Draw) }

// Clear returns what clearing a framebuffer amounts to.
func (s Stepper) Clear(c *scene.ClearFramebuffer) merge.Clear { return merge.NewClear(c, s.run.image) }

// Placing are the outputs of a vertex shader that decide where a primitive lies, by their index.
type Placing struct {
	Position     [4]int
	Clips, Culls []int
	PointSize    int // -1 if it is not used, or never written

	// MissingClip is the first clip distance that is enabled and never written, or -1.
	MissingClip int
}

// Placing finds the outputs that the rasterizer takes.
func (s *Setup) Placing(outputs []ir.Output) Placing {
	p, missing := Placing{PointSize: -1, MissingClip: -1}, s.Rasterizer.ClipDistances
	for i, output := range outputs {
		switch name := output.Variable.Name; {
		case name == "gl_Position":
			p.Position[output.Index] = i
		case name == "gl_CullDistance":
			p.Culls = append(p.Culls, i)
		case name == "gl_ClipDistance" && missing>>output.Index&1 != 0:
			p.Clips, missing = append(p.Clips, i), missing&^(1<<output.Index)
		case name == "gl_PointSize" && s.Rasterizer.TakesPointSize:
			p.PointSize = i
		}
	}
	if missing != 0 {
		p.MissingClip = bits.TrailingZeros8(missing)
	}
	return p
}

// refusal says why the reference cannot run a draw, or is empty.
func (s *Setup) refusal() string {
	if s.Framebuffer.IsDualSource() && slices.ContainsFunc(s.Framebuffer.Color, func(t merge.Target) bool { return t.DrawBuffer > 0 }) {
		return "dual-source blending with more than one draw buffer"
	}
	return ""
}

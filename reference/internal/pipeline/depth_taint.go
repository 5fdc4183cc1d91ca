package pipeline

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file follows undefined depths and stencil values. One is a hazard once a test compares it. Until then it is only stored.

func compares(test scene.Comparison) bool { return test != scene.Always && test != scene.Never }

func (d *draw) comparesDepth() bool {
	return d.Framebuffer.TestsDepth() && compares(d.Framebuffer.DepthTest)
}

// depthTaints returns the taints of the depths that a pass has computed, or nil if none is to be stored.
func (s *shader) depthTaints(survivors simd.Mask) simd.Register {
	m, source := s.machine, s.fragments.outputs.Depth.Taint
	if source == 0 || m.Watcher == nil || s.comparesDepth() || m.Tainted(m.Register(source), survivors).Empty() {
		return nil
	}
	taints := make(simd.Register, s.batch.Lanes)
	for lane := range survivors.Lanes() {
		taints[lane] = m.Watcher.Carry(m.Register(source)[lane], ir.Result, token.Pos{}, lane)
	}
	return taints
}

// followTests follows the taints of the depth attachment through the stencil and the depth test. Tested
// are the samples before them. Incoming has the taints of their depths, or is nil if all are defined.
func (s *shader) followTests(b *raster.Batch, tested, passed []simd.Mask, incoming simd.Register) {
	f := s.Framebuffer
	held := s.resources[f.Depth.Name].Taints.Open()
	var reported uint32
	demand := func(taint uint32, test string) {
		if taint == 0 || taint == reported {
			return
		}
		reported = taint
		s.detector.Exposed([]uint32{taint}, 1, func(int) string {
			return fmt.Sprintf("is in %s, which the %s test of %s reads", s.scene.ResourceName(f.Depth.Name), test, s.detector.StepName(s.step))
		})
	}
	comparesDepth := s.comparesDepth()
	eachSample(b, tested, func(run raster.Run, lane, sample int) {
		texel, hasPassed := held[f.Depth.Cell(int(b.X[lane]), int(b.Y[lane]), sample)*hazard.TexelTaints:], passed[sample].Has(lane)
		if comparesDepth {
			demand(texel[0], "depth")
		}
		if f.TestsStencil() {
			face, taint := f.Face(run.Triangle.Front), &texel[f.Depth.StencilChannel()]
			if compares(face.Test) && face.Mask != 0 {
				demand(*taint, "stencil")
			}
			if replacesStencil(face, hasPassed) {
				*taint = 0
			}
		}
		if hasPassed && f.WritesDepth() {
			texel[0] = 0
			if incoming != nil {
				texel[0] = incoming[lane]
			}
		}
	})
}

// replacesStencil reports whether a sample's new stencil value owes nothing to the old one, if the test did not look at that.
func replacesStencil(face *scene.StencilFace, hasPassed bool) bool {
	op := face.DepthFail
	switch {
	case hasPassed:
		op = face.Pass
	case face.Test != scene.Always:
		op = face.Fail
	}
	return face.WriteMask == 0xFF && (op == scene.Replace || op == scene.SetZero)
}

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

// This file follows an undefined gl_FragDepth. It is a hazard once a test compares it. Until then it is only stored.

func (d *draw) comparesDepth() bool {
	f := d.framebuffer
	return f.TestsDepth() && f.DepthTest != scene.Always && f.DepthTest != scene.Never
}

// depthTaints returns the taints of the depths that a pass has computed, or nil if none is to be stored.
func (s *shader) depthTaints(survivors simd.Mask) simd.Register {
	m, source := s.machine, s.fragments.outputs.depth.Taint
	if source == 0 || m.Watcher == nil || s.comparesDepth() || m.Tainted(m.Register(source), survivors).Empty() {
		return nil
	}
	taints := make(simd.Register, s.batch.Lanes)
	for lane := range survivors.Lanes() {
		taints[lane] = m.Watcher.Carry(m.Register(source)[lane], ir.Result, token.Pos{}, lane)
	}
	return taints
}

// eachDepthTaint visits the taint of each covered sample of the depth attachment.
func (s *shader) eachDepthTaint(b *raster.Batch, covered []simd.Mask, visit func(lane int, taint []uint32)) {
	resource := s.resources[s.call.Depth]
	held, plane := resource.Taints.Open(), resource.Image.Width*resource.Image.Height
	for sample, lanes := range covered {
		for lane := range lanes.Lanes() {
			visit(lane, held[(sample*plane+int(b.Pixel[lane]))*hazard.TexelTaints:][:1])
		}
	}
}

// storeDepthTaints follows the samples that have passed the tests. Taints is nil if their depths are all defined.
func (s *shader) storeDepthTaints(b *raster.Batch, covered []simd.Mask, taints simd.Register) {
	if f := s.framebuffer; !f.TestsDepth() || f.NoDepthWrite || taints == nil && s.resources[s.call.Depth].Taints.Held() == nil {
		return
	}
	s.eachDepthTaint(b, covered, func(lane int, taint []uint32) {
		taint[0] = 0
		if taints != nil {
			taint[0] = taints[lane]
		}
	})
}

// demandStoredDepths reports the undefined depths that some fragments are to be tested against.
func (s *shader) demandStoredDepths(b *raster.Batch, covered []simd.Mask) {
	if s.detector == nil || !s.comparesDepth() || s.resources[s.call.Depth].Taints.Held() == nil {
		return
	}
	var last uint32
	s.eachDepthTaint(b, covered, func(_ int, taint []uint32) {
		if taint[0] != last {
			last = taint[0]
			s.detector.Exposed(taint, 1, func(int) string {
				return fmt.Sprintf("is in `%s`, which the depth test of step %d reads", s.call.Depth, s.step+1)
			})
		}
	})
}

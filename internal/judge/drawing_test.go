package judge_test

import (
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// judgeEdited judges a feature scene on a driver that runs it with a change.
func judgeEdited(t *testing.T, file, id string, edit func(*scene.Scene)) *judge.Result {
	t.Helper()
	c, driver := find(t, features+file, id), newMimic()
	driver.before = instead(t, edited(c, edit))
	return judge.Case(t.Context(), c, on(driver))
}

func TestADriverThatIgnoresAKeyOfADrawIsBlamed(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		file, id string
		ignore   func(*scene.Draw)
	}{
		{"drawing/restart.yaml", "own32", func(d *scene.Draw) { d.Restart = nil }},
		{"drawing/provoking-vertex.yaml", "strip", func(d *scene.Draw) { d.State.FirstProvokes = false }},
		{"drawing/rasterizer-discard.yaml", "", func(d *scene.Draw) { d.State.RasterizerDiscard = false }},
		{"drawing/clip-origin.yaml", "", func(d *scene.Draw) { d.State.UpperLeftOrigin = false }},
		{"drawing/clip-distances.yaml", "samples=4", func(d *scene.Draw) { d.State.ClipDistances &^= 4 }},
		{"drawing/depth-mapping.yaml", "zero_to_one", func(d *scene.Draw) { d.State.ZeroToOneDepth = false }},
		{"drawing/depth-mapping.yaml", "m=range", func(d *scene.Draw) { d.State.DepthRange = nil }},
		{"drawing/depth-mapping.yaml", "m=clamp", func(d *scene.Draw) { d.State.DepthClamp = false }},
		{"drawing/polygon-offset.yaml", "m=clamp", func(d *scene.Draw) { d.State.PolygonOffset.Clamp = 0 }},
		{"drawing/decal.yaml", "depth32f", func(d *scene.Draw) { d.State.PolygonOffset = nil }},
		{"drawing/points.yaml", "lower_left", func(d *scene.Draw) { d.State.PointCoordLowerLeft = false }},
		{"drawing/wide-lines.yaml", "samples=4", func(d *scene.Draw) { d.State.LineWidth = 0 }},
		{"drawing/conditions.yaml", "failed,mode=plain", func(d *scene.Draw) { d.Condition = nil }},
		{"drawing/queries.yaml", "samples=1", func(d *scene.Draw) { d.Query.Continues = false }},
		{"framebuffers/srgb.yaml", "converted", func(d *scene.Draw) { d.State.SRGB = false }},
		{"framebuffers/draw-buffers.yaml", "", func(d *scene.Draw) { d.State.Outputs[2] = d.State.Outputs[1] }},
		{"framebuffers/dual-source.yaml", "color", func(d *scene.Draw) { d.State.Blend.Color.Source = scene.SrcColor }},
		{"framebuffers/levels-and-layers.yaml", "cube", func(d *scene.Draw) { d.DepthView.Layer = 0 }},
	} {
		expect(t, judgeEdited(t, test.file, test.id, func(s *scene.Scene) {
			for _, step := range s.Steps {
				if step.Draw != nil {
					test.ignore(step.Draw)
				}
			}
		}), "fail/driver")
	}
}

func TestADrawThatDoesNotWaitLeavesNothingInBetween(t *testing.T) {
	t.Parallel()
	for paint, want := range map[float64]string{0.2: "pass", 0.1: "fail/driver"} {
		r := judgeEdited(t, "drawing/no-wait.yaml", "", func(s *scene.Scene) {
			s.Steps[2].Draw.Condition, s.Steps[2].Draw.Uniforms["paint"][0] = nil, paint
		})
		expect(t, r, want)
		expectWarnings(t, r)
	}
}

// The point covers half the samples of two pixels.
func TestAQueryMayCountWholeFragmentsAndNoMore(t *testing.T) {
	t.Parallel()
	for count, want := range map[uint32]string{3: "fail/driver", 8: "pass", 9: "fail/driver"} {
		r := judge.Case(t.Context(), find(t, features+"drawing/multisampled-shapes.yaml", "points"), on(becoming("counts", 0, count)))
		expect(t, r, want)
		expectWarnings(t, r)
	}
}

func TestAClearThatDoesNotWaitLeavesNothingInBetween(t *testing.T) {
	t.Parallel()
	const text = `version: 1
buffers: {result: {length: 1}}
images: {color: {format: r8, size: [2, 2]}}
programs: {p: {vertex: "#version 450\nvoid main() { gl_Position = vec4(1); }"}}
steps:
  - draw: {program: p, size: [1, 1], vertices: {count: 3}, query: result}
  - clear_framebuffer: {color: color, color_value: [1, 0, 0, 0], condition: {buffer: result, wait: false}}
`
	for code, want := range map[uint32]string{255: "pass", 128: "fail/driver"} {
		expect(t, judge.Case(t.Context(), parse(t, text), on(becoming("color", 0, code))), want)
	}
}

func TestAFactorOfAnSRGBTargetMayHaveEightBits(t *testing.T) {
	t.Parallel()
	for gray, want := range map[uint32]string{13: "pass", 16: "fail/driver"} {
		r := judge.Case(t.Context(), find(t, features+"framebuffers/srgb-factors.yaml", ""), on(becoming("color", 0, 1<<24|gray*0x010101)))
		expect(t, r, want)
		expectWarnings(t, r)
	}
}

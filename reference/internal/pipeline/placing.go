package pipeline

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/raster"
)

// This file finds the primitives whose place, size or clipping is undefined.

// checkPlaces reports a primitive that a driver may put anywhere. One with two equal
// vertices has no area wherever they go, and is a common way to draw nothing.
func (d *draw) checkPlaces() {
	same := func(a, b [4]float32) bool {
		return slices.EqualFunc(a[:], b[:], func(x, y float32) bool { return x == y || arith.Word(x) == arith.Word(y) })
	}
	var placed raster.Primitive
	for i := range d.geometry.primitives {
		p, at, shape := &d.geometry.primitives[i], &placed.Positions, d.Rasterizer.Shape
		isKept := d.vertices.locate(&placed, p)
		if !isKept || !d.Rasterizer.HasNoPlace(at) ||
			shape != raster.Points && same(at[0], at[1]) || shape == raster.Triangles && (same(at[1], at[2]) || same(at[2], at[0])) {
			continue
		}
		mend := fmt.Sprintf("to drop a %s, give all its vertices one position, or use gl_CullDistance", shape)
		if shape == raster.Points {
			mend = "to drop a point, put it beyond the far plane, or use gl_CullDistance"
		}
		d.watcher.Fault("RAS-3", fmt.Sprintf("a %s reaches (0, 0, 0, 0) or has a position that is not finite, so a driver may draw it anywhere", shape),
			mend, fmt.Sprintf("%s %d has the positions %v", shape, p.serial, at[:shape]))
		return
	}
}

// checkPlacing reports the clip distances and point sizes that are undefined. Those of
// a primitive that is out of sight are harmless: shaders often return early for one.
func (d *draw) checkPlacing() {
	v, takesSize := &d.vertices, d.Rasterizer.TakesPointSize
	if d.Rasterizer.ClipDistances == 0 && !takesSize {
		return
	}
	var placed raster.Primitive
	for i := range d.geometry.primitives {
		p := &d.geometry.primitives[i]
		isKept := v.locate(&placed, p)
		if !isKept {
			continue
		}
		var taint uint32
		for _, column := range v.placingTaints {
			taints := v.words(p, column)
			taint = max(taint, slices.Max(taints[:]))
		}
		hasNoSize := takesSize && !(placed.Size > 0)
		if (taint != 0 || hasNoSize || v.placing.MissingClip >= 0) && d.isInSight(&placed) {
			d.reportPlacing(p, taint, placed.Size)
			return
		}
	}
}

// isInSight reports whether a primitive has fragments, if no clip distance cuts it and its size is the least.
func (d *draw) isInSight(p *raster.Primitive) bool {
	return len(d.Rasterizer.Add(nil, 0, &raster.Primitive{Positions: p.Positions})) > 0
}

func (d *draw) reportPlacing(p *primitive, taint uint32, size float32) {
	switch placing := &d.vertices.placing; {
	case placing.MissingClip >= 0:
		d.watcher.Fault("RAS-12", fmt.Sprintf("clip distance %d is enabled, but the vertex shader never writes `gl_ClipDistance[%[1]d]`", placing.MissingClip),
			"write it, or disable that distance for this draw")
	case taint != 0:
		d.detector.Exposed([]uint32{taint}, 1, func(int) string {
			return fmt.Sprintf("decides what %s draws of %s %d", d.detector.StepName(d.step), d.Rasterizer.Shape, p.serial)
		})
	case placing.PointSize < 0:
		d.watcher.Fault("RAS-8", "the size of points comes from the program, but the vertex shader never writes `gl_PointSize`",
			d.detector.Advice("write it, or leave `program_point_size` off", "write it, or disable GL_PROGRAM_POINT_SIZE"))
	default:
		d.watcher.Fault("RAS-8", "a point's `gl_PointSize` is not above 0, so a driver may draw it at any size",
			"to drop a point, put it beyond the far plane, or use gl_CullDistance", fmt.Sprintf("point %d has the size %v", p.serial, size))
	}
}

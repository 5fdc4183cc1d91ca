package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/raster"
)

// A triangle is the primitive that is being drawn, which may also be a point or a line.
type triangle struct {
	*primitive
	raster.Outline

	exists, isFront interval.Word

	// reason has the owner and the cause of the position's error.
	reason interval.Word

	isWithinDepths bool           // no driver cuts it at the near or the far plane
	isInexact      bool           // drivers may compute other positions
	level          *interval.Word // the depth between the near and the far plane, if all vertices have the same
	source         uint32         // see depthSource
	offset         raster.Range   // of its depths

	vertices [3]raster.Vertex
}

// quadLanes are a square of pixels. The lowest bit of a lane is its column.
const quadLanes = 4

// rasterize draws the part of a primitive that lies in the focus.
func (d *draw) rasterize(p *primitive) error {
	t := &d.fragments.triangle
	mayBeDrawn := d.setUp(t, p)
	if !mayBeDrawn {
		return nil
	}
	for y := t.Bounds.Min.Y &^ 1; y < t.Bounds.Max.Y; y += 2 {
		left, right := t.Across(y, 2)
		left &^= 1
		if !d.focus.anyInRow(y, left, right) && !d.focus.anyInRow(y+1, left, right) {
			continue
		}
		for x := left; x < right; x += 2 {
			if !d.focus.has(x, y) && !d.focus.has(x+1, y) && !d.focus.has(x, y+1) && !d.focus.has(x+1, y+1) {
				continue
			}
			if last := len(d.foundNear) - 1; last < 0 || d.foundNear[last].serial != p.serial {
				d.foundNear = append(d.foundNear, nearTriangle{p.serial, t.Bounds})
			}
			for piece := range len(t.Cuts) + 1 {
				if err := d.fragments.shadeQuad(x, y, piece); err != nil {
					return err
				}
			}
		}
	}
	return d.ctx.Err()
}

// setUp fills in a triangle, and reports whether any driver may draw a part of the primitive.
func (d *draw) setUp(t *triangle, p *primitive) bool {
	v := &d.vertices
	t.primitive, t.reason, t.exists = p, interval.Anything(0), interval.Not(d.queries.isSkipped)
	for corner := range t.vertices {
		d.place(t, corner)
	}
	hasOutline := d.Rasterizer.Outline(&t.Outline, &t.vertices)
	if !hasOutline || d.Rasterizer.Culls(&t.Outline) {
		return false
	}
	for _, column := range v.Culls {
		isCulled := interval.True
		for corner := range t.vertices {
			isCulled = interval.And(isCulled, interval.Do2(arith.FLess, *v.word(p, corner, column), interval.False))
		}
		t.exists = interval.And(t.exists, interval.Not(isCulled))
	}
	t.isFront = interval.Bool(t.Front)
	if t.IsThin {
		t.isFront = d.uncertain(t, t.Front, interval.Many)
	}
	if t.exists.Is(0) {
		return false
	}
	if !d.seesGrouping(d.step) && (d.call.Query == nil || !d.Framebuffer.Multisampled()) {
		t.Cuts = t.Cuts[:0]
	} else if t.IsClipped {
		d.SeesClipping = true
	}
	d.prepareDepth(t)
	return true
}

// place gathers what the rasterizer takes of a vertex.
func (d *draw) place(t *triangle, corner int) {
	v, vertex := &d.vertices, &t.vertices[corner]
	*vertex = raster.Vertex{Key: d.Rasterizer.ViewportKey(), Distances: vertex.Distances[:0]}
	take := func(column int) raster.Range {
		w := v.word(t.primitive, corner, column)
		t.reason.Inherit(w)
		return rangeOf(w)
	}
	for axis, column := range v.Position {
		w, r := v.word(t.primitive, corner, column), take(column)
		vertex.Position[axis], vertex.Error[axis], vertex.Key = arith.Float(w.Value), max(r.Value-r.Low, r.High-r.Value), w.Hash(vertex.Key)
		if w.IsWide() { // then equal bounds are no sign of equal values
			vertex.Key = arith.Hash(vertex.Key, v.pending[t.primitive.vertices[corner]].id)
		}
	}
	if vertex.Error != [4]float64{} && !d.fragments.isInvariant { // only one program is sure to compute it alike (RAS-7)
		vertex.Key = arith.Hash(vertex.Key, d.fragments.program)
	}
	for _, column := range v.Clips {
		vertex.Distances = append(vertex.Distances, take(column))
	}
	if v.PointSize >= 0 {
		vertex.Size = take(v.PointSize)
	}
}

// uncertain returns a boolean that depends on where the triangle lies, and is not followed as a choice.
func (d *draw) uncertain(t *triangle, own bool, owner interval.Owner) interval.Word {
	w := interval.Maybe(own)
	w.Owner = owner
	w.Inherit(&t.reason)
	mark(&w, d.cause(Edge))
	return w
}

// ownerAt returns who owns the choices about a sample.
func (d *draw) ownerAt(x, y, sample int) interval.Owner {
	if d.ownsByPixel {
		sample = 0
	}
	return ownerOf(uint32(x), uint32(y), uint32(sample))
}

// covers reports whether a piece of the triangle covers a sample.
func (d *draw) covers(t *triangle, x, y, sample, piece int) interval.Word {
	atX, atY := float64(x)+float64(d.points[sample].X), float64(y)+float64(d.points[sample].Y)
	if t.IsAnywhere {
		return d.uncertain(t, false, interval.Many)
	}
	if d.Rasterizer.Shape != raster.Triangles {
		return d.touches(t, x, y, sample)
	}
	margin := t.Margin(atX, atY)
	var lines [5]*raster.Line
	var isInside, isBorderline [len(lines)]bool
	lines[0], lines[1], lines[2] = &t.Edges[0], &t.Edges[1], &t.Edges[2]
	if piece > 0 {
		lines[3] = &t.Cuts[piece-1]
	}
	if piece < len(t.Cuts) {
		lines[4] = &t.Cuts[piece]
	}
	own, isOutside := true, false
	for i, line := range lines {
		if line != nil {
			isInside[i], isBorderline[i] = line.Side(atX, atY, margin)
			wanted := i < 4 // a piece lies beyond one cut and short of the next
			own, isOutside = own && isInside[i] == wanted, isOutside || isInside[i] != wanted && !isBorderline[i]
		}
	}
	switch {
	case t.IsThin && t.IsNear(atX, atY, margin):
		return interval.And(t.exists, d.choose(t, x, y, sample, uint64(d.step)<<32|uint64(t.serial), own, margin))
	case t.IsThin || isOutside:
		return interval.False
	}
	covered := t.exists
	for i, line := range lines {
		if isBorderline[i] {
			// Both triangles of an edge ask the same question, so one of them gets the sample (RAS-2).
			inside := d.choose(t, x, y, sample, line.Key, isInside[i] != line.IsFlipped, margin)
			if line.IsFlipped != (i == 4) {
				inside = interval.Not(inside)
			}
			covered = interval.And(covered, inside)
		}
	}
	return interval.And(interval.And(covered, d.isWithinDepths(t, x, y, sample)), d.isWithinDistances(t, x, y, sample))
}

// isWithinDistances clips a sample of a triangle by the clip distances.
func (d *draw) isWithinDistances(t *triangle, x, y, sample int) interval.Word {
	isWithin := interval.True
	for i := range t.vertices[0].Distances {
		values := [3]raster.Range{t.vertices[0].Distances[i], t.vertices[1].Distances[i], t.vertices[2].Distances[i]}
		if min(values[0].Low, values[1].Low, values[2].Low) >= 0 {
			continue
		}
		var at raster.Interpolator
		t.locateSample(&at.Spot, x, y, d.points[sample])
		at.Prepare()
		switch distance := at.Input(&values, false, false); {
		case distance.High < 0:
			return interval.False
		case !(distance.Low >= 0):
			isWithin = interval.And(isWithin, d.choose(t, x, y, sample, arith.Hash(uint64(d.step), t.serial, uint32(i)), distance.Value >= 0, 0))
		}
	}
	return isWithin
}

// widestMargin is how far an edge may move, in pixels, for the samples beside it to count as borderline.
const widestMargin = 0.5

// choose asks on which side of an edge a sample falls.
func (d *draw) choose(t *triangle, x, y, sample int, key uint64, own bool, margin float64) interval.Word {
	owner := d.ownerAt(x, y, sample)
	if margin > widestMargin {
		return d.uncertain(t, own, owner)
	}
	at := d.points[sample] // another draw may have this sample elsewhere, as with multisampling off
	side := d.chooser.choose(choice{owner, arith.Hash(key, uint32(sample), arith.Word(at.X), arith.Word(at.Y))}, own, 0.5, d.fragments.edge)
	if !side.IsExact() {
		side.Owner = side.Owner.With(t.reason.Owner)
	}
	return side
}

// isWithinDepths clips a sample at the near and the far plane.
func (d *draw) isWithinDepths(t *triangle, x, y, sample int) interval.Word {
	if t.isWithinDepths {
		return interval.True
	}
	depth := d.depthRange(t, x, y, d.points[sample])
	switch {
	case depth.High < 0 || depth.Low > 1:
		return interval.False
	case depth.Low >= 0 && depth.High <= 1:
		return interval.True
	}
	return d.choose(t, x, y, sample, ^(uint64(d.step)<<32 | uint64(t.serial)), 0 <= depth.Value && depth.Value <= 1, 0)
}

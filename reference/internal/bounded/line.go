package bounded

import (
	"image"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/raster"
)

// This file says which samples a point or a line may cover (RAS-8, RAS-9).

// columnChoices are the either-or choices that place the fragments in a column of a line. All its
// pixels ask the same ones, so each way gives the column one run of fragments, and no gap.
const columnChoices = 3

// The questions that a line or a point asks as a whole, and that all of them ask.
const (
	asksExistence uint64 = iota + 1
	asksSteepness
	asksWidth
	asksViewport
)

// decide turns a certainty into a boolean, by a choice if need be.
func (d *draw) decide(t *triangle, c raster.Certainty, owner interval.Owner, question uint64, own bool) interval.Word {
	switch {
	case c != raster.Perhaps:
		return interval.Bool(c == raster.Always)
	case t.VertexError() > widestMargin:
		return d.uncertain(t, own, owner)
	}
	answer := d.chooser.choose(choice{owner, question}, own, 0.5, d.fragments.edge)
	if !answer.IsExact() {
		answer.Owner = answer.Owner.With(t.reason.Owner)
	}
	return answer
}

// ownerOfPrimitive returns who owns the choices about all of a primitive.
func (d *draw) ownerOfPrimitive(t *triangle) interval.Owner { return ownerOf(uint32(d.step), t.serial) }

// touches reports whether a point or a line covers a sample.
func (d *draw) touches(t *triangle, x, y, sample int) interval.Word {
	own := d.Rasterizer.Draws(&t.Outline, x, y, sample)
	var covered interval.Word
	if d.Rasterizer.Shape == raster.Lines && !d.Framebuffer.Multisampled() {
		covered = d.isOnLine(t, x, y)
	} else {
		at, key := d.points[sample], arith.Hash(uint64(d.step), t.serial, uint32(sample))
		covered = d.decide(t, t.Covers(float64(x)+float64(at.X), float64(y)+float64(at.Y)), d.ownerAt(x, y, sample), key, own)
	}
	if covered.Is(0) {
		return covered
	}
	covered = interval.And(covered, d.decide(t, t.Exists, d.ownerOfPrimitive(t), asksExistence, t.IsDrawn()))
	if !image.Pt(x, y).In(d.Rasterizer.Viewport) {
		covered = interval.And(covered, d.decide(t, raster.Perhaps, everyone, asksViewport, true))
	}
	if !covered.IsExact() {
		covered.Value = arith.Bool(own)
	}
	return interval.And(t.exists, covered)
}

// isOnLine reports whether a line that is not multisampled has a fragment at a pixel.
func (d *draw) isOnLine(t *triangle, x, y int) interval.Word {
	either := func(c raster.Certainty, question uint64, outcome func(bool) interval.Word) interval.Word {
		answer := d.decide(t, c, d.ownerOfPrimitive(t), question, true)
		if answer.IsExact() {
			return outcome(answer.Value != 0)
		}
		return interval.Select(&answer, new(outcome(true)), new(outcome(false)))
	}
	least, most := t.Widths()
	isWider := raster.Perhaps
	if least == most {
		isWider = raster.Always
	}
	return either(isWider, asksWidth, func(isWider bool) interval.Word {
		width := least
		if isWider {
			width = most
		}
		return either(t.IsSteep(), asksSteepness, func(isSteep bool) interval.Word { return d.isInColumn(t, x, y, width, isSteep) })
	})
}

// isInColumn is [draw.isOnLine] for one width and one major axis.
func (d *draw) isInColumn(t *triangle, x, y, width int, isSteep bool) interval.Word {
	column, row := x, y
	if isSteep {
		column, row = y, x
	}
	c := t.Column(column, width, isSteep)
	places := c.High - c.Low + 1
	if c.Exists == raster.Perhaps {
		places++ // one more stands for no fragment
	}
	switch {
	case c.Exists == raster.Never || row < c.Low || row >= c.High+width:
		return interval.False
	case c.Exists == raster.Always && c.High <= row && row < c.Low+width:
		return interval.True
	case places > 1<<columnChoices || t.VertexError() > widestMargin:
		return d.uncertain(t, false, interval.Many)
	case c.IsRagged:
		return d.decide(t, raster.Perhaps, d.ownerAt(x, y, 0), arith.Hash(uint64(d.step), t.serial), d.Rasterizer.Draws(&t.Outline, x, y, 0))
	case d.Way == AimedWay:
		return interval.Bool(d.Rasterizer.Draws(&t.Outline, x, y, 0))
	}
	owner, place := ownerOf(uint32(d.step), t.serial, uint32(column), arith.Bool(isSteep)), 0
	for bit := range columnChoices {
		answer := d.chooser.choose(choice{owner, uint64(bit)}, false, 0.5, d.cause(Line))
		if !answer.IsExact() {
			answer.Owner = answer.Owner.With(t.reason.Owner)
			return answer
		}
		place |= int(answer.Value&1) << bit
	}
	lowest := c.Low + place%places
	return interval.Bool(lowest <= c.High && lowest <= row && row < lowest+width)
}

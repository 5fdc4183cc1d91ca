package bounded

import (
	"iter"
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/texel"
)

// eachFace moves the lookup to each face that its direction may select, the reference's
// own first (TEX-8). Any other texture than a cube has just face 0.
func (l *lookup) eachFace() iter.Seq[int] {
	return func(yield func(int) bool) {
		if !l.texture.IsCube() {
			yield(0)
			return
		}
		direction := l.position
		own := texel.FaceOf([3]float64{direction[0].Value, direction[1].Value, direction[2].Value})
		for i := range texel.Faces {
			face := (own + i) % texel.Faces
			if face != own && !maySelect(&direction, face) {
				continue
			}
			l.face, l.position = face, onFace(&direction, face)
			if !yield(face) {
				return
			}
		}
	}
}

// onFaces evaluates a lookup. Which of several faces a driver takes is a choice.
func (l *lookup) onFaces(evaluate func(*lookup) color) (result color) {
	isFirst := true
	for face := range l.eachFace() {
		if isFirst {
			result, isFirst = evaluate(l), false
			continue
		}
		isTaken := l.choose(false, uint32(face), l.arg(ir.PositionArg).Value, l.arg(ir.PositionArg+1).Value, l.arg(ir.PositionArg+2).Value)
		switch {
		case isTaken.Is(arith.True):
			return evaluate(l)
		case !isTaken.Is(0):
			result = result.join(new(evaluate(l)))
		}
	}
	return result
}

func along(direction *[3]raster.Range, a texel.SignedAxis) raster.Range {
	r := direction[a.Axis]
	if a.Sign < 0 {
		return raster.Range{Value: -r.Value, Low: -r.High, High: -r.Low}
	}
	return r
}

// leastMajor returns how large the major component must be for a face to be selected.
func leastMajor(direction *[3]raster.Range, face int) (least float64) {
	for _, minor := range texel.FaceAxes[face][:2] {
		least = max(least, direction[minor.Axis].Low, -direction[minor.Axis].High)
	}
	return least
}

func maySelect(direction *[3]raster.Range, face int) bool {
	return along(direction, texel.FaceAxes[face][2]).High >= leastMajor(direction, face)
}

// onFace returns the coordinates of a direction on a face, given that it selects that face.
func onFace(direction *[3]raster.Range, face int) (position [3]raster.Range) {
	own := texel.OnFace([3]float64{direction[0].Value, direction[1].Value, direction[2].Value}, face)
	major := along(direction, texel.FaceAxes[face][2])
	major.Low = max(major.Low, leastMajor(direction, face))
	for axis, a := range texel.FaceAxes[face][:2] {
		minor := along(direction, a)
		low, high := min(minor.Low/major.Low, minor.Low/major.High), max(minor.High/major.Low, minor.High/major.High)
		if math.IsNaN(low + high) {
			low, high = -1, 1
		}
		ratio := clampRange(raster.Range{Low: low - 2*conversionError*math.Abs(low), High: high + 2*conversionError*math.Abs(high)}, -1, 1)
		low, high = (ratio.Low+1)/2, (ratio.High+1)/2
		if !(low <= high) {
			low, high = 0, 1
		}
		position[axis] = raster.Range{Value: min(max(own[axis], low), high), Low: low, High: high}
	}
	return position
}

// corner returns the texel that is missing where three faces meet. It may be anything unless they agree (TEX-8).
func (f *footprint) corner(texels [3]int) color {
	var colors [3]color
	for i, index := range texels {
		colors[i] = f.readTexel(index)
	}
	result := colors[0].join(new(colors[1].join(&colors[2])))
	if colors == [3]color{colors[0], colors[0], colors[0]} {
		f.averaged(&result)
		return result
	}
	for i, c := range f.texture.Channels {
		value := result[i].Value
		if !c.IsInteger() {
			value = arith.Word(float32((colors[0][i].Float() + colors[1][i].Float() + colors[2][i].Float()) / 3))
		}
		f.reason.Inherit(&result[i])
		result[i] = anyValue(value, f.texture.Precision(i))
	}
	return result
}

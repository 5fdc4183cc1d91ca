package texel

import (
	"math"

	"github.com/glcheck/glcheck/scene"
)

// Faces is the number of a cube's faces: +X, -X, +Y, -Y, +Z and -Z.
const Faces = 6

// A SignedAxis is a component of a direction, or its negative.
type SignedAxis struct{ Axis, Sign int }

// FaceAxes has for each face the components that grow with s and with t, and the major one (table 8.19).
var FaceAxes = [Faces][3]SignedAxis{
	{{2, -1}, {1, -1}, {0, 1}},
	{{2, 1}, {1, -1}, {0, -1}},
	{{0, 1}, {2, 1}, {1, 1}},
	{{0, 1}, {2, -1}, {1, -1}},
	{{0, 1}, {1, -1}, {2, 1}},
	{{0, -1}, {1, -1}, {2, -1}},
}

// FaceOf returns the face that a direction points at. A tie goes to the later axis, as Vulkan recommends.
func FaceOf(direction [3]float64) int {
	major := 2
	for axis := 1; axis >= 0; axis-- {
		if math.Abs(direction[axis]) > math.Abs(direction[major]) {
			major = axis
		}
	}
	if direction[major] < 0 {
		return 2*major + 1
	}
	return 2 * major
}

// OnFace returns the coordinates of a direction on a face, from 0 to 1. A direction of no length gets the centre.
func OnFace(direction [3]float64, face int) (position [3]float64) {
	axes := &FaceAxes[face]
	for i, a := range axes[:2] {
		ratio := float64(a.Sign) * direction[a.Axis] / math.Abs(direction[axes[2].Axis])
		if math.IsNaN(ratio) {
			ratio = 0
		}
		position[i] = (min(max(ratio, -1), 1) + 1) / 2
	}
	return position
}

// acrossFaces is [View.Locate] for a seamless cube: a texel beyond an edge is that of the neighbouring face (8.13.1).
func acrossFaces(level scene.Level, at [3]int) (texels [3]int, count int) {
	size, face := level.Width, at[2]%Faces
	inside := [2]int{min(max(at[0], 0), size-1), min(max(at[1], 0), size-1)}
	for axis := range inside {
		if at[axis] == inside[axis] {
			continue
		}
		// In half texels from the centre of the cube, go from the texel at the edge around that edge.
		axes := &FaceAxes[face]
		var point [3]int
		point[axes[2].Axis] = axes[2].Sign * (size - 1)
		point[axes[1-axis].Axis] = axes[1-axis].Sign * (2*inside[1-axis] + 1 - size)
		next := 2 * axes[axis].Axis
		if (at[axis] < 0) == (axes[axis].Sign > 0) {
			next++
		}
		onNext := func(a SignedAxis) int { return (a.Sign*point[a.Axis] + size - 1) / 2 }
		texels[count] = level.Index(onNext(FaceAxes[next][0]), onNext(FaceAxes[next][1]), at[2]-face+next)
		count++
	}
	if count != 1 {
		texels[count] = level.Index(inside[0], inside[1], at[2])
		count++
	}
	return texels, count
}

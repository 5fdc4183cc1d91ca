package suite_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/glcheck/glcheck/scene"
)

// Scene files hold plain numbers. These are the cameras that the numbers came from.
var cameras = map[string]mgl64.Mat4{
	"outside":      perspective(40, 1.5, 1, 100, mgl64.Vec3{3, 4, 22}, mgl64.Vec3{1, 0, 0}),
	"inside":       perspective(70, 1.5, 0.5, 100, mgl64.Vec3{-2, 1, 3}, mgl64.Vec3{9, -3, -7}),
	"narrow":       perspective(6, 1, 1, 100, mgl64.Vec3{20, 11, 17}, mgl64.Vec3{0, 0, 0}),
	"slab":         perspective(90, 1, 14, 19, mgl64.Vec3{-9, 5, 13}, mgl64.Vec3{0, 0, 0}),
	"away":         perspective(60, 1, 1, 100, mgl64.Vec3{0, 0, 20}, mgl64.Vec3{0, 1, 40}),
	"orthographic": mgl64.Ortho(-5, 7, -3, 4, 1, 30).Mul4(mgl64.LookAtV(mgl64.Vec3{12, 9, 10}, mgl64.Vec3{}, up)),
	"street":       perspective(42, 2, 1, 80, mgl64.Vec3{9.5, 8, 14.5}, mgl64.Vec3{1.5, 0.75, 3.5}),
}

var up = mgl64.Vec3{0, 1, 0}

func perspective(degrees, aspect, near, far float64, eye, target mgl64.Vec3) mgl64.Mat4 {
	return mgl64.Perspective(mgl64.DegToRad(degrees), aspect, near, far).Mul4(mgl64.LookAtV(eye, target, up))
}

// camera returns the camera that a case's id names, having checked that the scene uses it.
func camera(t *testing.T, id string, s *scene.Scene) mgl64.Mat4 {
	t.Helper()
	_, name, _ := strings.Cut(id, "camera=")
	name, _, _ = strings.Cut(name, ",")
	want, used := cameras[name], false
	for _, step := range s.Steps {
		if call := step.Call(); call != nil && call.Uniforms["viewProjection"] != nil {
			used = true
			got := mgl64.Mat4(call.Uniforms["viewProjection"])
			if !got.ApproxFuncEqual(want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
				t.Errorf("%s: the camera should be %.6f", id, want[:])
			}
		}
	}
	if !used {
		t.Errorf("%s has no camera", id)
	}
	return want
}

// clearance returns how far a shape reaches into a frustum, judged by the plane
// that it does worst on. The shaders take the planes from the rows of the
// matrix; this takes them from the frustum's corners.
func clearance(viewProjection mgl64.Mat4, centre mgl64.Vec3, reach func(normal mgl64.Vec3) float64) float64 {
	inverse, least := viewProjection.Inv(), math.Inf(1)
	inside := mgl64.TransformCoordinate(mgl64.Vec3{}, inverse)
	for axis := range 3 {
		for _, side := range []float64{-1, 1} {
			corner := func(u, v float64) mgl64.Vec3 {
				var point mgl64.Vec3
				point[axis], point[(axis+1)%3], point[(axis+2)%3] = side, u, v
				return mgl64.TransformCoordinate(point, inverse)
			}
			origin := corner(-1, -1)
			normal := corner(1, -1).Sub(origin).Cross(corner(-1, 1).Sub(origin)).Normalize()
			if normal.Dot(inside.Sub(origin)) < 0 {
				normal = normal.Mul(-1)
			}
			least = min(least, normal.Dot(centre.Sub(origin))+reach(normal))
		}
	}
	return least
}

func TestFrustumCasesExpectWhatGeometryGives(t *testing.T) {
	for id, s := range scenes(t, "compact/frustum/") {
		viewProjection, kept := camera(t, id, s), 0.0
		reach := func(mgl64.Vec3) float64 { return 0.75 }
		if strings.Contains(id, "shape=box") {
			reach = func(n mgl64.Vec3) float64 { return 0.75*math.Abs(n[0]) + 0.5*math.Abs(n[1]) + 0.25*math.Abs(n[2]) }
		}
		for object := range 1000 {
			centre := mgl64.Vec3{float64(object%10*2 - 9), float64(object/10%10*2 - 9), float64(object/100*2 - 9)}
			distance := clearance(viewProjection, centre, reach)
			if math.Abs(distance) < 2e-4 {
				t.Errorf("%s: object %d is so near a plane that rounding decides it", id, object)
			}
			if distance > 0 {
				kept++
			}
		}
		if expected := s.Checks[0].OneOf[0][0]; expected != kept {
			t.Errorf("%s expects %v objects, and %v are in the frustum", id, expected, kept)
		}
	}
}

func TestCityIsSeenFromItsCamera(t *testing.T) {
	for id, s := range scenes(t, "combined/city/") {
		camera(t, id, s)
	}
}

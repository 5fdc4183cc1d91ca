package bounded

import (
	"reflect"

	"github.com/glcheck/glcheck/scene"
)

// An earlier run can tell which triangles lie far from the pixels in question, so that
// a later one need not shade their vertices: see [Options.Like].

// Likeness returns as much of a run as [Options.Like] needs, so that its bounds can be freed.
func (r *Run) Likeness() *Run {
	return &Run{Options: Options{Profile: r.Profile}, foci: r.foci, nearByStep: r.nearByStep}
}

// fragmentReadings move no triangle, whichever way they are read.
const fragmentReadings = scene.MaskWithoutMultisample | scene.EarlyTestsWriteLate | scene.CentralSampleTests | scene.PerSampleDepth |
	scene.PrimitiveIDRunsOn | scene.AlphaToOneFirstOnly | scene.AlphaToIntegerOne | scene.AlphaToFloatOne | scene.UnclampedComplements

// likeTest returns a function that reports whether a step's triangles lie where they did in the run that this one is like.
func (r *Run) likeTest() func(step int) bool {
	like := r.Like
	if like == nil {
		return func(int) bool { return false }
	}
	isSame, placesAlike := reflect.DeepEqual(r.Profile, like.Profile), reflect.DeepEqual(placing(r.Profile), placing(like.Profile))
	return func(step int) bool {
		return (isSame || placesAlike && r.steps.HasConstantVertices(step)) && like.foci[step].covers(r.foci[step].region)
	}
}

// placing leaves out of a profile the choices that come after rasterization.
func placing(p scene.Profile) scene.Profile {
	p.Shading, p.Resolve, p.Readings = scene.Shading{}, 0, p.Readings&^fragmentReadings
	return p
}

package raster

import (
	"math/rand/v2"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

// Vertices on a coarse grid need no snapping, but those that clipping adds may, inside the viewport or outside.
func TestOutlinesAllowForEveryVertexThatClippingAdds(t *testing.T) {
	random, profile, snapped := rand.New(rand.NewPCG(9, 9)), scene.DefaultProfile(), 0
	r := New(&scene.Draw{Width: side, Height: side, Topology: scene.Triangles}, profile.Pattern(1).Coverage, scene.Number{}, &profile)
	for round := range 20000 {
		var positions [3][4]float32
		var vertices [3]Vertex
		for i := range vertices {
			positions[i] = [4]float32{float32(random.IntN(7) - 3), float32(random.IntN(7) - 3), float32(random.IntN(9)-4) / 2, 1}
			vertices[i] = Vertex{Position: positions[i], Key: uint64(i)}
		}
		var o Outline
		if _, onGrid := r.polygon(&positions, ^outcode(0), nil); onGrid || !r.Outline(&o, &vertices) {
			continue
		}
		snapped++
		if o.snap == 0 {
			t.Fatalf("round %d: the rasterizer snaps a vertex of %v, and the outline allows for none", round, positions)
		}
	}
	if snapped < 1000 {
		t.Errorf("only %d triangles needed snapping", snapped)
	}
}

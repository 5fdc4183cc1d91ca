package bench

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// This file adds to the frames' scene files what is too large to write down: a mesh, a texture and many draws.

// Frames names the workloads that are ordinary pictures of 1920×1080 pixels.
var Frames = []string{"lit", "full", "mesh", "draws"}

// LargeFrames have ten times the triangles or the draws, to show how the cost grows.
var LargeFrames = []string{"mesh" + tenfold, "draws" + tenfold}

const tenfold = "-10x"

// complete fills in the scene of a frame, at a multiple of its usual size. It leaves other workloads alone.
func complete(s *scene.Scene, name string, scale int) {
	middle := [][]float64{{0, 0, 0, 1}}
	switch name {
	case "lit":
		paintChequers(s.Images["albedo"])
		drawTori(s, 100_000*scale, middle)
	case "mesh":
		drawTori(s, 100_000*scale, middle)
	case "draws":
		drawTori(s, 200, scatter(1000*scale))
	}
}

// scatter returns the centres and scales of small objects that are all in view.
func scatter(count int) (places [][]float64) {
	random := rand.New(rand.NewPCG(1, 1))
	within := func(limit float64) float64 { return (2*random.Float64() - 1) * limit }
	for range count {
		places = append(places, []float64{within(1.6), within(0.4), within(1.2), 0.04})
	}
	return places
}

// drawTori replaces the scene's first step by a draw of a torus at each place.
func drawTori(s *scene.Scene, triangles int, places [][]float64) {
	vertices, indices := s.Buffers["vertices"], s.Buffers["indices"]
	vertices.Data, indices.Data = torus(triangles)
	vertices.Length, indices.Length = len(vertices.Data), len(indices.Data)
	steps, camera := make([]scene.Step, len(places)), viewProjection()
	for i, place := range places {
		draw := *s.Steps[0].Draw
		draw.Vertices.Count = indices.Length
		draw.Uniforms = map[string][]float64{"viewProjection": camera, "place": place}
		steps[i] = scene.Step{Position: s.Steps[0].Position, Draw: &draw}
	}
	s.Steps = slices.Concat(steps, s.Steps[1:])
}

// torus returns a mesh of nearly some triangles. A vertex is a position, a normal and texture coordinates.
func torus(triangles int) (vertices, indices scene.Words) {
	const tubeRadius = 0.45
	sides := int(math.Sqrt(float64(triangles) / 4))
	rings := triangles / (2 * sides)
	for ring := range rings + 1 {
		// The last ring and side repeat the first exactly, so that the seams have no gaps.
		z, x := math.Sincos(2 * math.Pi * float64(ring%rings) / float64(rings))
		for side := range sides + 1 {
			up, out := math.Sincos(2 * math.Pi * float64(side%sides) / float64(sides))
			radius, u, v := 1+tubeRadius*out, 4*float64(ring)/float64(rings), 2*float64(side)/float64(sides)
			for _, value := range []float64{radius * x, tubeRadius * up, radius * z, out * x, up, out * z, u, v} {
				vertices = append(vertices, scene.Float.Code(value))
			}
			if ring < rings && side < sides {
				here, next := uint32(ring*(sides+1)+side), uint32((ring+1)*(sides+1)+side)
				indices = append(indices, here, here+1, next, here+1, next+1, next)
			}
		}
	}
	return vertices, indices
}

// viewProjection returns, column by column, a perspective camera that looks down at the origin.
func viewProjection() []float64 {
	const tilt, halfAngle, aspect, lift, distance = 0.7, 0.4, 16.0 / 9, 0.15, 3.3
	const depthScale, depthShift = 1.02, 0.202 // clips at about 0.1 and 10
	sin, cos := math.Sincos(tilt)
	zoom := 1 / math.Tan(halfAngle)
	return []float64{
		zoom / aspect, 0, 0, 0,
		0, zoom * cos, -depthScale * sin, -sin,
		0, -zoom * sin, -depthScale * cos, -cos,
		0, zoom * lift, depthScale*distance - depthShift, distance,
	}
}

// paintChequers gives a texture large squares with fine grain, so that both filtering and mip levels show.
func paintChequers(m *scene.Image) {
	picture := image.NewNRGBA(image.Rect(0, 0, m.Width, m.Height))
	for y := range m.Height {
		for x := range m.Width {
			if (x/32+y/32)%2 == 1 {
				picture.SetNRGBA(x, y, color.NRGBA{200, uint8(120 + (7*x+13*y)%40), 60, 255})
			} else {
				picture.SetNRGBA(x, y, color.NRGBA{60, 90, uint8(160 + x*y%50), 255})
			}
		}
	}
	m.Data = m.Format.FromPicture(picture)
	m.AddMipmaps()
}

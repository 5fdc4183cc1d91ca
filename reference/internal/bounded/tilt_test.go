package bounded_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/hunt/fuzz"
	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/suite"
)

var tiltedScenes = flag.Int("tilted-scenes", 20, "how many random scenes of each kind to tilt; from 1000 on, the suite is tilted too")

// Package examine accepts what lies between two tilted runs. That passes no wrong value only if the bounds hold both.
func TestBoundsHoldTheTiltedResults(t *testing.T) {
	const testdata = "../../../testdata/"
	var cases []scene.Case
	for _, area := range []string{"features/drawing", "features/framebuffers", "features/textures", "features/formats", "features/transfers", "shipped"} {
		files, _ := filepath.Glob(testdata + area + "/*.yaml")
		for _, file := range files {
			loaded, err := scene.Loader{}.Load(file)
			if err != nil {
				t.Fatal(err)
			}
			cases = append(cases, loaded...)
		}
	}
	for _, seed := range []uint64{1, fuzz.FirstFrameSeed} {
		for i := range *tiltedScenes {
			load := func() (*scene.Scene, error) { return fuzz.Generate(fuzz.Everything, seed, i), nil }
			cases = append(cases, scene.Case{ID: fmt.Sprintf("fuzz/%d/%d", seed, i), Load: load})
		}
	}
	if *tiltedScenes >= 1000 {
		all, err := suite.Cases()
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, all...)
	}
	moved := 0
	for _, c := range cases {
		t.Run(strings.TrimPrefix(c.ID, testdata), func(t *testing.T) { moved += holdTiltedResults(t, c) })
	}
	if moved < 10_000 {
		t.Errorf("the tilts have moved only %d channels", moved)
	}
}

// holdTiltedResults returns in how many channels a tilt has changed the result.
func holdTiltedResults(t *testing.T, c scene.Case) (moved int) {
	s, err := c.Load()
	if err != nil {
		return 0 // some twins are meant to be invalid
	}
	steps, err := pipeline.Compile(s, nil)
	if err != nil {
		return 0
	}
	options := pipeline.Options{Profile: scene.DefaultProfile()}
	plain, err := steps.Run(t.Context(), pipeline.Options{Profile: options.Profile, Hazards: true})
	if err != nil || len(plain.Findings) > 0 || plain.Freedoms&pipeline.UsesSchedule != 0 {
		return 0
	}
	cells := map[string][]int{}
	for name, m := range s.Images {
		const most = 499 // cells of each image
		for cell := 0; cell < m.Texels() && !steps.IsConstant(name) && !m.Format.IsCompressed(); cell += m.Texels()/most | 1 {
			cells[name] = append(cells[name], cell)
		}
	}
	run, err := bounded.NewPlan(steps).Run(t.Context(), bounded.Options{Profile: options.Profile, Cells: cells})
	if err != nil {
		t.Fatal(err)
	}
	const none, down, up = scene.NoPush, scene.PushDown, scene.PushUp
	for _, pushes := range [][3]scene.Push{{down, down, none}, {up, up, none}, {up, down, none}, {down, up, none}, {none, none, down}, {none, none, up}} {
		pushed := options
		pushed.Profile.Arithmetic = pushes[2]
		tilted, err := steps.RunTilted(t.Context(), pushed, pipeline.Tilt{Samplers: pushes[0], Stores: pushes[1]})
		if err != nil {
			t.Fatal(err)
		}
		for name := range cells {
			moved += holdChanges(t, run, name, plain.Capture.Resources[name], tilted.Capture.Resources[name])
		}
	}
	return moved
}

// holdChanges checks the floats in which one content of an image differs from another, and counts them.
func holdChanges(t *testing.T, run *bounded.Run, name string, plain, tilted scene.Words) (changes int) {
	format := run.Scene.Images[name].Format
	for _, cell := range run.Cells[name] {
		for i, c := range format.Channels() {
			before, after := c.Get(plain[cell*format.TexelWords():]), c.Get(tilted[cell*format.TexelWords():])
			if before == after || c.IsInteger() {
				continue
			}
			changes++
			slack := 0x1p-126
			if c.Bits == 24 { // a bound is a float, and cannot tell all such codes apart
				slack = 4 * c.Step(1)
			}
			if bound := run.Final(name, cell, i); !bound.HoldsFloat(float64(float32(c.Value(after))), slack) {
				low, high := bound.FloatRange()
				t.Fatalf("a tilt takes channel %d of cell %d of %s from %v to %v, and its bound is from %v to %v", i, cell, name, c.Value(before), c.Value(after), low, high)
			}
		}
	}
	return changes
}

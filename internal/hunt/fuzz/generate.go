package fuzz

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// Features says what a driver offers beyond OpenGL 4.5, so that it can run every scene made for it.
type Features struct {
	SampleCounts []int // above 1

	Interlock, IndirectCount, DrawParameters bool
	BallotKHR, BallotARB, PostDepthCoverage  bool
}

// Everything stands for a driver that lacks nothing.
var Everything = Features{[]int{2, 4, 8, 16, 32}, true, true, true, true, true, true}

// A generator builds one scene. Scenes are well defined by construction:
//
//   - Integers never depend on an inexact float, so no rounding can flip one.
//   - What fragments store goes to a word of their own sample, by operations
//     that commute or under an ordered interlock.
//   - Inputs that a driver may evaluate anywhere in a pixel are read only where
//     there is one such place.
//   - Each list that is compacted is declared unordered and written once.
type generator struct {
	*rand.Rand            // gives the same numbers to all [familySize] scenes of a family, except within vary
	own        *rand.Rand // gives other numbers to each scene
	Features
	*scene.Scene

	width, height, samples int
	colors                 []string
	depth                  string
	clipped                bool // triangles may reach beyond the viewport
	ledger                 ledger
}

// A family is familySize scenes in a row, which share their shaders. Compiling is most
// of a driver's work on such small scenes, and the worker keeps the programs that it has linked.
const familySize = 8

// Generate returns a scene of a series. The same arguments give the same scene.
func Generate(features Features, seed uint64, index int) *scene.Scene {
	family, own := rand.New(rand.NewPCG(seed, uint64(index/familySize))), rand.New(rand.NewPCG(^seed, uint64(index)))
	g := &generator{Rand: family, own: own, Features: features, Scene: &scene.Scene{
		About:   fmt.Sprintf("Scene %d of `glcheck fuzz --seed %d`.", index, seed),
		Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{}, Programs: map[string]*scene.Program{},
	}}
	g.targets()
	g.clipped = g.percent(55)
	g.vary(g.geometry)
	if g.percent(15) {
		g.arithmetic()
	}
	for pass := range pick(g, 1, 1, 1, 2, 2, 3) {
		g.pass(pass)
	}
	g.keepCopies()
	if seed >= FirstFrameSeed {
		g.makeFrame(seed, index)
	}
	return g.Scene
}

// vary makes choices that differ within a family. No shader may depend on them.
func (g *generator) vary(choose func()) {
	family := g.Rand
	g.Rand = g.own
	choose()
	g.Rand = family
}

func (g *generator) percent(chance int) bool { return g.IntN(100) < chance }

// between includes both ends.
func (g *generator) between(low, high int) int { return low + g.IntN(high-low+1) }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) step(step scene.Step) { g.Steps = append(g.Steps, step) }

func (g *generator) barrier(bits scene.Barrier) {
	if g.percent(15) {
		bits = scene.AllBarriers
	}
	g.step(scene.Step{Barrier: bits})
}

func (g *generator) buffer(name string, element scene.Number, values ...float64) string {
	b := &scene.Buffer{Record: []scene.Number{element}, Length: len(values)}
	b.Data = b.Filled(values)
	g.Buffers[name] = b
	return name
}

func (g *generator) program(name string, shaders ...scene.Shader) string {
	g.Programs[name] = &scene.Program{Shaders: shaders}
	return name
}

func (g *generator) image(name string, format scene.Format, fill ...float64) string {
	m := scene.NewImage(format, g.width, g.height)
	m.Samples, m.Fill = g.samples, fill[:len(format.Channels())]
	g.Images[name] = m
	return name
}

func (g *generator) targets() {
	g.width, g.height, g.samples = pick(g, 1, 2, 4, 8, 16, g.between(1, 20)), pick(g, 1, 2, 4, 8, 16, g.between(1, 20)), 1
	if len(g.SampleCounts) > 0 && g.percent(70) {
		g.samples = pick(g, g.SampleCounts...)
		if g.samples > 8 { // these are slow to judge, and so get half the share
			g.samples = pick(g, g.SampleCounts...)
		}
	}
	if g.samples > 8 {
		g.width, g.height = (g.width+1)/2, (g.height+1)/2
	}
	for i := range pick(g, 0, 1, 1, 1, 1, 2) {
		format := pick[scene.Format](g, "r32ui", "r32ui", "rg16ui", "rgba8ui", "rgba16i", "rgba8", "rgba8", "rg16", "rgb10_a2", "rgba16f", "rgba32f")
		g.colors = append(g.colors, g.image(fmt.Sprint("color", i), format, g.texel()...))
	}
	if g.percent(50) {
		// Vertices have depths at even multiples of 1/128, so an odd one ties with none of them.
		g.depth = g.image("depth", pick(g, scene.Depth32F, scene.Depth24Stencil8), pick(g, 1, 1, 0, float64(g.between(8, 55)*2+1)/128), float64(g.IntN(4)))
	}
	if len(g.colors) == 0 || g.percent(50) {
		g.openLedger()
	}
}

func (g *generator) texel() []float64 {
	return []float64{float64(g.IntN(2)), float64(g.IntN(2)), float64(g.IntN(2)), float64(g.IntN(2))}
}

// keepCopies ends some scenes with a copy or a resolve of the first colour target.
func (g *generator) keepCopies() {
	if len(g.colors) == 0 || !g.percent(15) {
		return
	}
	from := g.colors[0]
	g.Images["copy"] = new(*g.Images[from])
	if g.samples > 1 && !g.Images[from].Format.IsInteger() && g.percent(50) {
		g.Images["copy"].Samples = 1
		g.step(scene.Step{Resolve: &scene.Transfer{From: from, To: "copy"}})
	} else {
		g.step(scene.Step{Copy: &scene.Transfer{From: from, To: "copy"}})
	}
}

// A source collects the lines of a shader. Each is a whole statement, because the shrinker drops whole lines.
type source struct{ extensions, globals, main []string }

func (s *source) require(extension string) {
	if line := "#extension " + extension + " : require"; !slices.Contains(s.extensions, line) {
		s.extensions = append(s.extensions, line)
	}
}

func (s *source) declare(format string, args ...any) {
	s.globals = append(s.globals, fmt.Sprintf(format, args...))
}

func (s *source) do(format string, args ...any) {
	s.main = append(s.main, "    "+fmt.Sprintf(format, args...))
}

func (s *source) shader(stage scene.Stage) scene.Shader {
	lines := slices.Concat([]string{"#version 450"}, s.extensions, s.globals, []string{"void main() {"}, s.main, []string{"}"})
	return scene.NewShader(stage, strings.Join(lines, "\n"), scene.Position{File: string(stage), Line: 1, Column: 1})
}

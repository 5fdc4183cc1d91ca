package judge_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

var (
	lookupCount = flag.Uint64("lookups", 60, "how many random texture lookups to judge")
	firstLookup = flag.Uint64("first-lookup", 0, "the seed of the first")
)

// A textureKind is a shape, as a scene file and GLSL know it.
type textureKind struct {
	shape           scene.Shape
	suffix          string
	axes, direction int
	isLayered       bool
}

var textureKinds = []textureKind{
	{scene.Flat, "2D", 2, 2, false}, {scene.Flat, "2D", 2, 2, false}, {scene.Array, "2DArray", 2, 2, true}, {scene.Volume, "3D", 3, 3, false},
	{scene.Row, "1D", 1, 1, false}, {scene.RowArray, "1DArray", 1, 1, true}, {scene.Rectangle, "2DRect", 2, 2, false},
	{scene.Cube, "Cube", 2, 3, false}, {scene.CubeArray, "CubeArray", 2, 3, true},
}

// A lookupAuthor makes a scene that draws one random lookup, with no undefined value.
type lookupAuthor struct {
	*rand.Rand
	textureKind
	image    *scene.Image
	view     scene.View
	prefix   string // of the sampler's type
	isShadow bool

	isSeamless, gathers bool
}

func among[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (a *lookupAuthor) sometimes() bool { return a.IntN(4) == 0 }

func (a *lookupAuthor) chooseImage() {
	a.textureKind = among(a.Rand, textureKinds...)
	format := among(a.Rand, scene.Formats()...)
	if a.IntN(2) == 0 {
		format = among(a.Rand, scene.RGBA8, scene.SRGB8Alpha8, "rgba16f", scene.Depth16, scene.Depth24Stencil8, scene.Depth32F)
	}
	if format.IsCompressed() && (a.axes != 2 || a.shape == scene.Rectangle) || format.IsDepth() && a.shape == scene.Volume {
		format = scene.RGBA8
	}
	m := scene.NewImage(format, among(a.Rand, 4, 8, 12, 16), among(a.Rand, 4, 8, 20))
	m.Shape, m.Layers = a.shape, map[scene.Shape]int{scene.Array: 3, scene.RowArray: 3, scene.Volume: 4, scene.Cube: 6, scene.CubeArray: 12}[a.shape]
	m.Layers = max(m.Layers, 1)
	if a.axes == 1 {
		m.Height = 1
	} else if a.direction > a.axes {
		m.Height = m.Width
	}
	if a.shape != scene.Rectangle && !a.sometimes() {
		m.AddMipmaps()
	}
	m.Sampler.Wrap = [3]scene.Wrap{scene.ClampToEdge, scene.ClampToEdge, scene.ClampToEdge}
	a.image = m
}

// randomTexels returns content with no NaN, no denormal and no compressed block of a reserved mode.
func randomTexels(m *scene.Image, seed uint64) scene.Words {
	random, words := rand.New(rand.NewPCG(seed, 2)), m.Initial()
	for texel := range slices.Chunk(words, m.Format.TexelWords()) {
		for _, c := range m.Format.Channels() {
			code := random.Uint32() & c.Mask()
			if c.Encoding == scene.Floating {
				code = c.Code(0.01 + 0.99*random.Float64())
			}
			c.Set(texel, code)
		}
		if m.Format == scene.BC7 || m.Format == scene.BC7SRGB {
			mode := random.IntN(8)
			texel[0] = (texel[0] | 1<<mode) &^ (1<<mode - 1)
		}
	}
	return words
}

func (a *lookupAuthor) chooseView() {
	m, v := a.image, &a.view
	if a.sometimes() {
		v.Level = a.IntN(m.Levels)
		v.Levels = 1 + a.IntN(m.Levels-v.Level)
	}
	if a.isLayered && a.sometimes() {
		v.Layer = m.Layers / 2
	}
	v.Stencil = m.Format.HasStencil() && a.sometimes()
	channel := m.Format.Channels()[0]
	switch {
	case v.Stencil || m.Format.IsInteger() && channel.Encoding == scene.Unsigned:
		a.prefix = "u"
	case m.Format.IsInteger():
		a.prefix = "i"
	}
	a.isShadow = m.Format.IsDepth() && a.prefix == "" && !a.sometimes()
	for i := 0; i < len(v.Swizzle) && !a.isShadow && (i > 0 && v.Swizzle[0] != "" || i == 0 && a.sometimes()); i++ {
		v.Swizzle[i] = among[scene.Swizzle](a.Rand, "r", "r", "g", "b", "a", "0", "1")
	}
}

func (a *lookupAuthor) chooseSampler() {
	filter := func() scene.Filter {
		if a.prefix != "" {
			return scene.Nearest
		}
		return among(a.Rand, scene.Nearest, scene.Linear, scene.Linear)
	}
	s := &scene.Sampler{Min: filter(), Mag: filter(), Border: [4]float64{1, 0, 1, 0}}
	wraps := []scene.Wrap{scene.ClampToEdge, scene.ClampToBorder}
	if a.shape != scene.Rectangle {
		wraps = append(wraps, scene.Repeat, scene.MirroredRepeat, scene.MirrorClampToEdge)
		s.Mip = among(a.Rand, "", filter(), filter(), filter())
	}
	for axis := range s.Wrap {
		s.Wrap[axis] = among(a.Rand, wraps...)
	}
	if a.prefix == "" && a.sometimes() {
		s.Border = [4]float64{0.25, 0.6, 0.1, 0.8}
	}
	if a.sometimes() {
		s.Bias = among(a.Rand, -1, 0.3, 1, 1.75)
	}
	if a.sometimes() {
		s.LODRange = among(a.Rand, &scene.LODRange{Min: 1, Max: 2}, &scene.LODRange{Min: -1, Max: 0.7}, &scene.LODRange{Min: 0.25, Max: 100})
	}
	if a.prefix == "" && a.IntN(8) == 0 {
		s.Anisotropy = among[float64](a.Rand, 2, 4, 16)
	}
	if a.isShadow {
		s.Compare = among(a.Rand, scene.Less, scene.LessEqual, scene.Greater, scene.GreaterEqual, scene.NotEqual)
	}
	a.view.Sampler = s
}

func vectorOf(prefix string, components []string) string {
	if len(components) == 1 {
		return components[0]
	}
	return fmt.Sprintf("%svec%d(%s)", prefix, len(components), strings.Join(components, ", "))
}

// each returns some components of a vector.
func each(count int, component func() string) (components []string) {
	for range count {
		components = append(components, component())
	}
	return components
}

// call returns a call of a texture function, in which p is the pixel's offset from the centre of the target.
func (a *lookupAuthor) call() string {
	scale := among(a.Rand, 0.02, 0.1, 0.3)
	if a.shape == scene.Rectangle {
		scale *= 10
	}
	slope := func() string { return fmt.Sprintf("%.4f", scale*a.NormFloat64()) }
	coordinates := each(a.direction, func() string { return fmt.Sprintf("%.4f + %s * p.x + %s * p.y", 2*a.Float64()-0.7, slope(), slope()) })
	if a.isLayered {
		coordinates = append(coordinates, "0.31 * p.x + 0.9")
	}
	const reference = "0.47 + 0.16 * p.y"
	isCube, hasLevels := a.direction > a.axes, a.shape != scene.Rectangle
	name, rest := "texture", ""
	switch choice := a.IntN(5); {
	case choice == 0 && a.axes == 2:
		a.gathers, name, rest = true, "textureGather", fmt.Sprint(", ", a.IntN(4))
	case choice == 1 && hasLevels && (!a.isShadow || len(coordinates) < 3):
		name, rest = "textureLod", fmt.Sprintf(", %.3f + 0.21 * p.x", 2*a.Float64())
	case choice == 2 && (!a.isShadow || len(coordinates) < 4):
		name, rest = "textureGrad", ", "+vectorOf("", each(a.direction, slope))+", "+vectorOf("", each(a.direction, slope))
	}
	offset := ""
	if !isCube && a.sometimes() {
		offset = ", " + vectorOf("i", each(a.axes, func() string { return fmt.Sprint(a.IntN(16) - 8) }))
	}
	switch {
	case name == "textureGather" && a.isShadow:
		rest = ", " + reference + offset
	case name == "textureGather":
		rest = offset + rest
	case a.isShadow && len(coordinates) == 4:
		rest = ", " + reference
	case a.isShadow:
		coordinates = append(append(coordinates, "0.0")[:max(len(coordinates), 2)], reference)
		fallthrough
	default:
		rest += offset
	}
	if offset != "" {
		name += "Offset"
	}
	return fmt.Sprintf("%s(source, %s%s)", name, vectorOf("", coordinates), rest)
}

const lookupScene = `version: 1
images:
  source: {format: rgba8, size: [1, 1]}
  color: {format: rgba32%s, size: [8, 8]}
programs:
  main:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      uniform %s source;
      out %svec4 color;
      void main() {
        vec2 p = gl_FragCoord.xy - 4.0;
        color = %[3]svec4(%s);
      }
steps: [{draw: {program: main, color: color, vertices: {count: 3}, bind: {source: source}, seamless_cubes: %t}}]
checks: [{image: source, ignore: true}]
`

// meetsKnownBug reports whether the lookup needs what a driver gets wrong. The bugs have their scenes in
// testdata/features/textures: for Mesa cube-wrap, integer-base-level and the two anisotropic ones, and for both
// drivers a rectangle one. Mesa 22 also crashes on anisotropy in one or three dimensions, or with two different filters,
// which no scene may provoke.
func (a *lookupAuthor) meetsKnownBug(version string) bool {
	switch s := a.view.Sampler; {
	case strings.Contains(version, "NVIDIA"):
		return a.shape == scene.Rectangle && s.Min != s.Mag
	case strings.Contains(version, "Mesa"):
		return a.direction > a.axes && !a.isSeamless && (s.Wrap[0] != scene.ClampToEdge || s.Wrap[1] != scene.ClampToEdge) ||
			a.prefix != "" && s.Mip == "" && a.image.Levels > 1 ||
			a.shape == scene.Rectangle && s.Min != s.Mag ||
			s.Anisotropy > 1 && (a.gathers || a.isShadow || a.axes != 2 || s.Min != s.Mag && strings.Contains(version, "Mesa 22"))
	}
	return false
}

// randomLookup returns a case, and its description. Texels is the seed of the texture's content, and version the driver's.
func randomLookup(t *testing.T, seed, texels uint64, version string) (scene.Case, string) {
	a := &lookupAuthor{Rand: rand.New(rand.NewPCG(seed, 1))}
	a.chooseImage()
	a.chooseView()
	var call string
	for call == "" || a.meetsKnownBug(version) {
		a.chooseSampler()
		a.isSeamless, a.gathers = a.IntN(2) == 0, false
		call = a.call()
	}
	a.image.Data = randomTexels(a.image, texels)
	typ := a.prefix + "sampler" + a.suffix
	if a.isShadow {
		typ += "Shadow"
	}
	source := fmt.Sprintf(lookupScene, map[string]string{"": "f", "i": "i", "u": "ui"}[a.prefix], typ, a.prefix, call, a.isSeamless)
	m := a.image
	return edited(parse(t, source), func(s *scene.Scene) {
			s.Images["source"], s.Steps[0].Draw.Views = m, map[string]scene.View{"source": a.view}
		}), fmt.Sprintf("%s %s, %d×%d×%d with %d levels, seamless %t\n%+v\n%+v %+v\n%s",
			typ, m.Format, m.Width, m.Height, m.Layers, m.Levels, a.isSeamless, a.view, *a.view.Sampler, a.view.Sampler.LODRange, call)
}

func TestRandomLookupsNeverGetASoundDriverBlamed(t *testing.T) {
	t.Parallel()
	driver := workertest.Open(t)
	sound, version := on(driver), driver.Driver().Version
	var passed, warned, differed, caught uint64
	for seed := *firstLookup; seed < *firstLookup+*lookupCount; seed++ {
		c, description := randomLookup(t, seed, seed, version)
		r := judge.Case(t.Context(), c, sound)
		if r.Verdict != judge.Pass {
			if r.Verdict != judge.ReferenceOnly {
				t.Errorf("lookup %d: %s: %s\n%s\n%s", seed, r.Verdict, r.Reason, description, text(r))
			}
			continue
		}
		passed++
		if len(r.Unjudged) > 0 {
			warned++
			t.Logf("lookup %d is unjudged: %s", seed, description)
		}
		// A driver that samples other texels must not pass in silence.
		other, _ := randomLookup(t, seed, ^seed, version)
		spoilt := newMimic()
		spoilt.before = instead(t, other)
		switch wrong := judge.Case(t.Context(), c, on(spoilt)); {
		case wrong.Verdict == judge.Fail:
			differed, caught = differed+1, caught+1
		case wrong.Driver != nil && !slices.Equal(wrong.Driver.Resources["color"], wrong.Reference.Resources["color"]):
			differed++
		}
	}
	t.Logf("%s: %d of %d passed, %d of them unjudged in part; of %d that changed when spoilt, %d were caught",
		driver.Driver().Renderer, passed, *lookupCount, warned, differed, caught)
	if passed < *lookupCount*3/4 || caught < differed*3/4 || differed < passed/2 {
		t.Error("too few lookups were judged")
	}
}

// Random blocks reach every mode and partition, so the driver checks the decoders' tables.
func TestEveryCompressedFormatDecodesAsOnADriver(t *testing.T) {
	t.Parallel()
	sound := on(workertest.Open(t))
	for _, format := range slices.DeleteFunc(scene.Formats(), func(f scene.Format) bool { return !f.IsCompressed() }) {
		side := 32
		if format == scene.BC7 {
			side = 192
		}
		m := scene.NewImage(format, side, side)
		m.Data = randomTexels(m, 1)
		source := fmt.Sprintf(lookupScene, "f", "sampler2D", "", "texelFetch(source, ivec2(gl_FragCoord.xy), 0)", false)
		c := parse(t, strings.Replace(source, "[8, 8]", fmt.Sprintf("[%d, %[1]d]", side), 1))
		r := judge.Case(t.Context(), edited(c, func(s *scene.Scene) { s.Images["source"] = m }), sound)
		r.ID = string(format)
		if r.Verdict != judge.ReferenceOnly {
			expect(t, r, "pass")
			expectWarnings(t, r)
		}
	}
}

// This reaches the lookups that Mesa cannot make, too.
func TestRandomLookupsAreLegalHoweverTheyAreRounded(t *testing.T) {
	t.Parallel()
	for seed := *firstLookup; seed < *firstLookup+2**lookupCount; seed++ {
		driver := newMimic()
		driver.profile.Arithmetic, driver.profile.Seed = scene.PushSeeded, seed
		c, description := randomLookup(t, seed, seed, "")
		options := on(driver)
		options.VerdictOnly = true
		if r := judge.Case(t.Context(), c, options); r.Verdict != judge.Pass && r.Verdict != judge.ReferenceOnly {
			t.Errorf("lookup %d: %s: %s\n%s\n%s", seed, r.Verdict, r.Reason, description, text(r))
		}
	}
}

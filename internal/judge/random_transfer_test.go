package judge_test

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

var (
	transferCount = flag.Uint64("transfers", 150, "how many scenes of random transfers to judge")
	firstTransfer = flag.Uint64("first-transfer", 0, "the seed of the first")
)

// The images of a scene come from one family, so that most steps between them are valid.
var formatFamilies = [][]scene.Format{
	{"rgba8", "srgb8_alpha8", "rgb10_a2", "rg16f", "r32f", "rg16", "r11f_g11f_b10f"},
	{"rgba8", "srgb8_alpha8"},
	{"rgba16f", "rgba32f", "rgba16", "rg8", "r8", "rgb8", "rgb565"},
	{"r32ui", "rgba8ui", "rg16ui", "rgba8"},
	{"rgba8i", "r32i", "rgba16i"},
	{"rg32ui", "rgba16ui", "bc1", "bc4"},
	{"depth32f"}, {"depth16"}, {"depth24"}, {"depth24_stencil8"}, {"depth32f_stencil8"},
}

// A transferWriter makes a scene of steps that run no shader. It proposes them blindly, and keeps the valid ones.
type transferWriter struct {
	*rand.Rand
	*scene.Scene
}

func anyOf[T any](w transferWriter, choices ...T) T { return choices[w.IntN(len(choices))] }

// randomTransfers can keep clear of NVIDIA's known bugs.
func randomTransfers(seed uint64, sparesNVIDIA bool) *scene.Scene {
	w := transferWriter{rand.New(rand.NewPCG(seed, 1)), &scene.Scene{Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{}}}
	family := anyOf(w, formatFamilies...)
	for _, name := range []string{"a", "b", "c"} {
		w.Images[name] = w.image(anyOf(w, family...))
	}
	for _, name := range []string{"p", "q"} {
		b := &scene.Buffer{Record: []scene.Number{scene.Ubyte}, Length: 1000 + w.IntN(4), Mapping: anyOf(w, "", scene.CoherentMapping)}
		b.Data = w.bytes(b.Length)
		w.Buffers[name] = b
	}
	for len(w.Steps) < 6 {
		before := w.Steps
		w.Steps = append(slices.Clip(before), w.steps()...)
		if w.Validate() != nil {
			w.Steps = before
		}
	}
	for i := len(w.Steps) - 1; i >= 0 && sparesNVIDIA; i-- {
		if step := w.Steps[i]; step.GenerateMipmaps != nil { // see transfers/mipmaps-after-base-level.yaml
			step.GenerateMipmaps.View.Level = 0
		} else if step.Upload != nil || step.Clear != nil { // see buffers/upload-after-write.yaml
			w.Steps = slices.Insert(w.Steps, i, scene.Step{Wait: &scene.Wait{}})
		}
	}
	return w.Scene
}

func (w transferWriter) image(format scene.Format) *scene.Image {
	m := scene.NewImage(format, 1+w.IntN(12), 1+w.IntN(12))
	switch w.IntN(6) {
	case 0:
		m.Shape, m.Layers = scene.Array, 3
	case 1:
		m.Shape, m.Layers, m.Height = scene.Cube, 6, m.Width
	case 2:
		if !format.IsDepth() && !format.IsCompressed() {
			m.Shape, m.Layers = scene.Volume, 1+w.IntN(5)
		}
	case 3:
		if !format.IsCompressed() {
			m.Samples, m.Fill = 4, w.values(format)
			return m
		}
	}
	if format.IsCompressed() {
		m.Width, m.Height = 16, 16
	}
	m.AddMipmaps()
	m.Data = w.texels(format, m.Texels())
	return m
}

func (w transferWriter) values(format scene.Format) (values []float64) {
	for _, c := range format.Channels() {
		if c.IsInteger() {
			values = append(values, float64(w.IntN(128)))
		} else {
			values = append(values, float64(float32(w.Float64())))
		}
	}
	return values
}

func (w transferWriter) texels(format scene.Format, count int) (words scene.Words) {
	for range count {
		words = append(words, format.Texel(w.values(format))...)
	}
	return words
}

// bytes are an ordinary number from 0 to 1 in any format of floats.
func (w transferWriter) bytes(count int) scene.Words {
	words := make(scene.Words, (count+3)/4)
	for i := range count {
		words.Bytes()[i] = byte(0x30 + w.IntN(8))
	}
	return words
}

func (w transferWriter) part() (name string, view scene.View) {
	name = anyOf(w, "a", "b", "c", "a", "b", "c", "p", "q")
	if w.Buffers[name] != nil {
		return name, scene.View{Offset: w.IntN(100) * anyOf(w, 1, 4), Size: anyOf(w, 0, 1+w.IntN(40))}
	}
	return name, scene.View{Level: anyOf(w, 0, 0, 1, 2), Layer: anyOf(w, 0, 0, 1, 2), Layers: anyOf(w, 0, 1, 1, 2)}
}

func (w transferWriter) region() *scene.Rect {
	return anyOf(w, nil, &scene.Rect{X: w.IntN(4), Y: w.IntN(4), Width: 1 + w.IntN(6), Height: 1 + w.IntN(6)})
}

// flippable may reach outside an image.
func (w transferWriter) flippable(size scene.Rect) scene.Rect {
	r := scene.Rect{X: w.IntN(5) - 1, Y: w.IntN(5) - 1, Width: size.Width, Height: size.Height}
	if w.IntN(4) == 0 {
		r.X, r.Width = r.X+r.Width, -r.Width
	}
	if w.IntN(4) == 0 {
		r.Y, r.Height = r.Y+r.Height, -r.Height
	}
	return r
}

func (w transferWriter) steps() []scene.Step {
	from, fromView := w.part()
	to, toView := w.part()
	m, region := w.Images[to], w.region()
	switch kind := w.IntN(12); {
	case kind == 0 && m != nil:
		return []scene.Step{{Clear: &scene.Clear{Resource: to, View: toView, Region: region, Value: w.values(m.Format)}}}
	case kind == 0:
		return []scene.Step{{Clear: &scene.Clear{Resource: to, View: toView, Value: []float64{0x31, 0x32, 0x33}[:1+w.IntN(3)]}}}
	case kind == 1:
		return w.upload(to, toView, region)
	case kind == 2 && m == nil:
		size := 1 + w.IntN(30)
		return []scene.Step{{Wait: &scene.Wait{}}, {Write: &scene.Write{Buffer: to, Offset: toView.Offset, Size: size, Data: w.bytes(size)}}}
	case kind == 2 && !m.Format.IsCompressed(): // to the last level, and of all layers: Mesa has bugs with less
		return []scene.Step{{GenerateMipmaps: &scene.Part{Resource: to, View: scene.View{Level: toView.Level}}}}
	case kind == 3:
		if m != nil {
			toView.Levels = 1
		}
		return append([]scene.Step{{Invalidate: &scene.Part{Resource: to, View: toView}}}, w.upload(to, toView, nil)...)
	case from == to && fromView.Level == toView.Level: // they may overlap
		return nil
	case kind == 4:
		return []scene.Step{{Resolve: &scene.Transfer{From: from, To: to, FromView: fromView, ToView: toView, Region: region}}}
	case kind < 9:
		at := anyOf(w, [2]int{}, [2]int{w.IntN(4), w.IntN(4)})
		return []scene.Step{{Copy: &scene.Transfer{From: from, To: to, FromView: fromView, ToView: toView, Region: region, At: at}}}
	}
	size := scene.Rect{Width: 1 + w.IntN(9), Height: 1 + w.IntN(9)}
	source := w.flippable(size)
	if m := w.Images[from]; m != nil && !isWithin(source, m.Level(fromView.Level)) { // see transfers/blit-outside.yaml
		region = nil
	}
	return []scene.Step{{Blit: &scene.Blit{
		From: from, To: to, FromView: fromView, ToView: toView, Scissor: region, SRGB: w.IntN(2) == 0,
		Source: source, Destination: w.flippable(anyOf(w, size, scene.Rect{Width: 1 + w.IntN(9), Height: 1 + w.IntN(9)})),
		Filter: anyOf(w, scene.Nearest, scene.Linear), Aspect: anyOf(w, "", "", scene.DepthAspect, scene.StencilAspect),
	}}}
}

func isWithin(r scene.Rect, level scene.Level) bool {
	return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height).In(image.Rect(0, 0, level.Width, level.Height))
}

func (w transferWriter) upload(name string, view scene.View, region *scene.Rect) []scene.Step {
	u := &scene.Upload{Resource: name, View: view, Region: region}
	switch m := w.Images[name]; {
	case m == nil:
		_, size := view.Range(w.Buffers[name])
		u.Data = w.bytes(size)
	case region != nil:
		u.Data = w.texels(m.Format, region.Width*region.Height*view.Layers)
	default:
		u.Data = w.texels(m.Format, m.Level(view.Level).Width*m.Level(view.Level).Height*view.Layers)
	}
	return []scene.Step{{Upload: u}}
}

func TestRandomTransfersNeverGetASoundDriverBlamed(t *testing.T) {
	t.Parallel()
	driver := workertest.Open(t)
	sound := on(driver)
	var passed, warned, spoilt, caught uint64
	for seed := *firstTransfer; seed < *firstTransfer+*transferCount; seed++ {
		build := func() *scene.Scene {
			return randomTransfers(seed, strings.Contains(driver.Driver().Renderer, "NVIDIA"))
		}
		c := scene.Case{ID: fmt.Sprint("seed ", seed), Load: func() (*scene.Scene, error) { return build(), nil }}
		r := judge.Case(t.Context(), c, sound)
		if r.Verdict == judge.ReferenceOnly {
			continue
		}
		if r.Verdict != judge.Pass {
			source, _ := build().Encode()
			t.Errorf("%s: %s: %s\n%s\n%s", c.ID, r.Verdict, r.Reason, text(r), source)
			continue
		}
		passed, warned = passed+1, warned+uint64(min(len(r.Warnings), 1))
		if len(r.Warnings) > 0 {
			t.Logf("%s:\n%s", c.ID, text(r))
		}
		lazy, differs := newMimic(), false
		lazy.before = func(s *scene.Scene) *scene.Scene {
			shorter := *s
			shorter.Steps = s.Steps[:len(s.Steps)-1]
			return &shorter
		}
		lazy.after = func(got *scene.Capture) error {
			differs = differs || len(compare.Captures(build(), r.Reference, got)) > 0
			return nil
		}
		options := on(lazy)
		options.VerdictOnly = true
		if verdict := judge.Case(t.Context(), c, options).Verdict; differs && verdict != judge.ReferenceOnly {
			spoilt++
			if verdict == judge.Fail {
				caught++
			}
		}
	}
	t.Logf("%s: %d of %d passed, %d of them with a warning; %d of %d were caught without their last step",
		driver.Driver().Renderer, passed, *transferCount, warned, caught, spoilt)
	if passed < *transferCount*3/4 || warned > passed/10 || caught < spoilt*3/4 {
		t.Error("too few scenes were judged")
	}
}

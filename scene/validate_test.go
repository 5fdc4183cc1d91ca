package scene

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A mutator changes one value of a scene. It finds them by reflection, so it covers a new field at once.
type mutator struct {
	*rand.Rand
	words []string
}

// A site is a value within a scene, and the field that holds it.
type site struct {
	reflect.Value
	field string
}

// unwritten lists the fields that no file holds.
var unwritten = []string{"Scene.Goldens", "Scene.Timed", "Scene.Warnings", "Check.SlotFields", "Step.Origin", "Buffer.Random", "Waiver.LastLine"}

// walk visits every value within another. Values of maps are stored again, so that a visit can change them.
func walk(v reflect.Value, field string, visit func(site)) {
	if v.Type() == reflect.TypeFor[Position]() || v.Type() == reflect.TypeFor[[]Line]() || slices.Contains(unwritten, field) {
		return
	}
	visit(site{v, field})
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			walk(v.Elem(), field, visit)
		}
	case reflect.Struct:
		for i, name := range fieldNames(v.Type()) {
			walk(v.Field(i), name, visit)
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && v.Type() != reflect.TypeFor[Words](); i++ {
			walk(v.Index(i), field, visit)
		}
	case reflect.Map:
		for _, key := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) }) {
			value := reflect.New(v.Type().Elem()).Elem()
			value.Set(v.MapIndex(key))
			walk(value, field, visit)
			v.SetMapIndex(key, value)
		}
	default:
	}
}

var knownFields = map[reflect.Type][]string{}

func fieldNames(t reflect.Type) []string {
	if knownFields[t] == nil {
		for field := range t.Fields() {
			knownFields[t] = append(knownFields[t], t.Name()+"."+field.Name)
		}
	}
	return knownFields[t]
}

func pick[T any](m mutator, among ...T) T { return among[m.IntN(len(among))] }

func (m mutator) change(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(pick(m, 0, 1, 2, 4, -1, v.Int()+1, v.Int()+4, v.Int()-1, math.MaxInt32, math.MaxInt64, math.MinInt64))
	case v.CanUint():
		v.SetUint(pick(m, 0, 1, 8, 16, 32, v.Uint()+1, math.MaxUint64))
	case v.CanFloat():
		v.SetFloat(pick(m, 0, 1, 0.5, 3, -1, 1e30, math.NaN(), math.Inf(1)))
	case v.Kind() == reflect.String:
		v.SetString(pick(m, "", pick(m, m.words...), pick(m, m.words...), pick(m, m.words...)))
	case v.Kind() == reflect.Pointer && v.IsNil():
		v.Set(reflect.New(v.Type().Elem()))
	case v.Kind() == reflect.Slice && v.Len() > 0 && m.IntN(2) == 0:
		v.Set(pick(m, v.Slice(1, v.Len()), reflect.Append(v.Slice3(0, v.Len(), v.Len()), v.Index(0))))
	default:
		v.SetZero()
	}
}

func cloneScene(s *Scene) *Scene {
	unshare(reflect.ValueOf(&s).Elem())
	return s
}

// mutate changes one of the values of a field, of which the original has some count.
func (m mutator) mutate(original *Scene, field string, count int) *Scene {
	s, countdown := cloneScene(original), m.IntN(count)
	walk(reflect.ValueOf(s).Elem(), "", func(at site) {
		if at.field == field {
			if countdown == 0 {
				m.change(at.Value)
			}
			countdown--
		}
	})
	return s
}

// plain removes from a valid scene the differences that mean nothing, and that a file does not keep.
func plain(s *Scene) *Scene {
	s = cloneScene(s)
	for _, b := range s.Buffers {
		b.Data = slices.Clone(b.Initial())
		clear(b.Data.Bytes()[b.Offset(b.Length):])
	}
	for name, m := range s.Images {
		channels := len(m.Format.Channels())
		m.Data, m.Fill = s.Initial(name), nil
		for texel := range slices.Chunk(m.Data, m.Format.TexelWords()) {
			padded := slices.Clone(texel)
			clear(texel)
			for _, channel := range m.Format.Channels() {
				channel.Set(texel, channel.Get(padded))
			}
		}
		clear(m.Sampler.Border[channels:])
		if m.Levels == 1 {
			m.Sampler.Mip = ""
		}
	}
	for i := range s.Checks {
		if c := &s.Checks[i]; s.Buffers[c.Resource] != nil || len(c.OneOf) == 0 {
			c.Plane = EveryPlane
		}
	}
	for _, p := range s.Programs {
		slices.SortStableFunc(p.Shaders, func(a, b Shader) int { return slices.Index(stages, a.Stage) - slices.Index(stages, b.Stage) })
	}
	walk(reflect.ValueOf(s).Elem(), "", func(at site) { plainValue(s, at.Addr().Interface()) })
	return s
}

func plainValue(s *Scene, value any) {
	switch v := value.(type) {
	case *State:
		if !v.SampleMask {
			v.ClearedSamples = 0
		}
	case *View:
		for i := range v.Swizzle {
			if v.Swizzle[i] == swizzles[i] {
				v.Swizzle[i] = ""
			}
		}
	case *Restart:
		if v.Fixed {
			v.Index = 0
		}
	case *Call:
		maps.DeleteFunc(v.Views, func(_ string, view View) bool { return view == View{} })
	case *Dispatch:
		if v.Indirect != "" {
			v.Groups = [3]int{}
		}
	case *Draw:
		v.Samples, v.ColorViews = s.SampleCount(v), append(v.ColorViews, make([]View, len(v.Color)-len(v.ColorViews))...)
		if v.Indirect != nil {
			v.Vertices = Vertices{}
		}
	case *ClearFramebuffer:
		v.ColorViews = append(v.ColorViews, make([]View, len(v.Color)-len(v.ColorViews))...)
	case *Upload:
		v.Data = slices.Clone(v.Data)
		clear(v.Data.Bytes()[s.uploadBytes(v):])
	case *Write:
		v.Data = slices.Clone(v.Data)
		clear(v.Data.Bytes()[v.Size:])
	case *Clear:
		if m := s.Images[v.Resource]; m != nil {
			v.Value = v.Value[:min(len(v.Value), len(v.View.Of(m).Format.Channels()))]
		}
	}
}

// facts lists the values of a scene. That is many times quicker to compare than the scenes are.
func facts(s *Scene) (lines []string) {
	walk(reflect.ValueOf(s).Elem(), "", func(at site) {
		switch kind := at.Kind(); {
		case kind == reflect.Pointer:
			lines = append(lines, at.field+" is nil: "+strconv.FormatBool(at.IsNil()))
		case kind == reflect.Map:
			lines = append(lines, at.field+" has "+strconv.Itoa(at.Len()))
		case at.Type() == reflect.TypeFor[Words](), kind != reflect.Struct && kind != reflect.Slice && kind != reflect.Array && !at.IsZero():
			lines = append(lines, fmt.Sprint(at.field, " ", at.Value))
		}
	})
	return lines
}

var changes = flag.Int("changes", 3, "how often each field of a scene is changed")

func TestChangedScenesAreRefusedOrSurviveAFile(t *testing.T) {
	original := everyKey(t).mustLoad(t)
	original.Goldens, original.Allow[0].At = nil, Position{}
	words := slices.Concat(schemaWords(t, "enum"), original.BufferNames(), original.ImageNames(), original.ProgramNames())
	kept, valid := map[string]bool{}, 0
	counts := map[string]int{}
	walk(reflect.ValueOf(original).Elem(), "", func(at site) { counts[at.field]++ })
	delete(counts, "")
	fields := sortedKeys(counts)
	rounds := *changes * len(fields)
	for seed := range rounds {
		field := fields[seed%len(fields)]
		s := mutator{rand.New(rand.NewPCG(uint64(seed), 0)), words}.mutate(original, field, counts[field])
		if err := s.Validate(); err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Fatalf("seed %d: %v is no *Error", seed, err)
			}
			continue
		}
		if slices.ContainsFunc(s.BufferNames(), func(name string) bool { return s.Buffers[name].Length > 1000 }) {
			continue
		}
		valid++
		text, err := s.Encode()
		if err != nil {
			t.Errorf("seed %d, with %s changed: %v", seed, field, err)
			continue
		}
		loaded, _ := load(text)
		if a, b := facts(plain(s)), facts(plain(loaded)); !slices.Equal(a, b) {
			t.Errorf("seed %d, with %s changed (-written +read):\n%s", seed, field, cmp.Diff(a, b))
		}
		walk(reflect.ValueOf(loaded).Elem(), "", func(at site) { kept[at.field] = kept[at.field] || !at.IsZero() })
	}
	for field, wasKept := range kept {
		if !wasKept {
			t.Errorf("no file has held %s; give it a key, or a value in testdata/every-key.yaml", field)
		}
	}
	if valid < rounds/4 || valid > rounds*3/4 {
		t.Errorf("%d of %d changed scenes are valid", valid, rounds)
	}
}

func TestValidateSaysWhatAGoProgramLeftOut(t *testing.T) {
	for want, change := range map[string]func(*Scene, *Draw){
		"step 1 (draw), at program: no program is named `mian`; did you mean `main`?": func(_ *Scene, d *Draw) { d.Program = "mian" },
		"step 1 (draw), at topology: this is not set; the choices: triangles":         func(_ *Scene, d *Draw) { d.Topology = "" },
		"step 1 (draw): Width and Height must be those of the attachments, 4 and 2":   func(_ *Scene, d *Draw) { d.Width = 0 },
		"step 1 (draw), at state.stencil.test: this is not set":                       func(_ *Scene, d *Draw) { d.State.Stencil = &Stencil{} },
		"step 1 (draw), at state.cull: unknown value `rear`":                          func(_ *Scene, d *Draw) { d.State.Cull = "rear" },
		"step 1 (draw), at color.0.level: 1 is not between 0 and 0":                   func(_ *Scene, d *Draw) { d.ColorViews = []View{{Level: 1}} },
		"step 1 (draw), at condition: no draw before this step has a query":           func(_ *Scene, d *Draw) { d.Condition = &Condition{Buffer: "words"} },
		"step 1 (draw), at attributes.a.stride: the stride is never 0; tightly packed vertices are 8 bytes apart": func(_ *Scene, d *Draw) {
			d.Attributes = map[string]Attribute{"a": {Buffer: "words", Type: Float, Components: 2}}
		},
		"step 1: a step has exactly one action, and this one has 2 [draw barrier]": func(s *Scene, _ *Draw) { s.Steps[0].Barrier = AllBarriers },
		"step 2: a step has exactly one action, and this one has 0":                func(s *Scene, _ *Draw) { s.Steps = append(s.Steps, Step{}) },
		"call 7 (glClientWaitSync): no fence before this step is named `f`": func(s *Scene, _ *Draw) {
			s.Steps = append(s.Steps, Step{Wait: &Wait{"f"}, Origin: &Origin{Number: 7, Name: "glClientWaitSync"}})
		},
		"image `color`: the image has no shape; scene.NewImage":       func(s *Scene, _ *Draw) { s.Images["color"] = &Image{Format: RGBA8, Width: 4, Height: 2} },
		"buffer `words`: a buffer needs a name, and cannot be nil":    func(s *Scene, _ *Draw) { s.Buffers["words"] = nil },
		"buffer `words`, at type: a record has from 1 to":             func(s *Scene, _ *Draw) { s.Buffers["words"].Record = nil },
		"check 1: no buffer or image is named `colour`; did you mean": func(s *Scene, _ *Draw) { s.Checks = []Check{{Resource: "colour"}} },
	} {
		s := smallScene()
		change(s, s.Steps[0].Draw)
		if err := s.Validate(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf(" got %v\nwant %s", err, want)
		}
	}
}

func smallScene() *Scene {
	return &Scene{
		Buffers:  map[string]*Buffer{"words": {Record: []Number{Float}, Length: 4}},
		Images:   map[string]*Image{"color": NewImage(RGBA8, 4, 2), "depth": NewImage(Depth16, 8, 8)},
		Programs: map[string]*Program{"main": {Shaders: []Shader{NewShader(Vertex, "", Position{})}}},
		Steps: []Step{{Draw: &Draw{
			Call: Call{Program: "main"}, Color: []string{"color"}, Depth: "depth", Width: 4, Height: 2,
			Topology: Triangles, Indices: "words", IndexType: Ubyte,
		}}},
	}
}

func TestWhatOpenGLAllowsAndGlcheckCannotRunIsUnsupported(t *testing.T) {
	for i, change := range []func(*Scene){
		func(s *Scene) { s.Steps[0].Draw.Color = []string{"color", "color"} },
		func(s *Scene) { s.Steps[0].Draw.State.Viewport = &Rect{Width: 1 << 20} },
		func(s *Scene) { s.Buffers["words"].Length = 1 << 30 },
		func(s *Scene) {
			s.Programs["main"].Shaders = append(s.Programs["main"].Shaders, NewShader(Geometry, "", Position{}))
		},
	} {
		s := smallScene()
		change(s)
		if fault, ok := errors.AsType[*Error](s.Validate()); !ok || !fault.Unsupported {
			t.Errorf("change %d gives %v", i, fault)
		}
	}
}

// Allocations stand in for time, which a busy machine would blur.
func TestValidateIsLinear(t *testing.T) {
	cost := func(rounds int) float64 {
		s := smallScene()
		for i := range rounds {
			name := fmt.Sprint("n", i)
			s.Buffers[name] = s.Buffers["words"]
			s.Steps = append(s.Steps, s.Steps[0], Step{Fence: name}, Step{Wait: &Wait{name}})
		}
		return testing.AllocsPerRun(1, func() {
			if err := s.Validate(); err != nil {
				t.Fatal(err)
			}
		})
	}
	if small, large := cost(300), cost(30_000); large > 150*small {
		t.Errorf("100 times the steps take %.0f times the allocations", large/small)
	}
}

func TestATraceKeepsItsCallsAsComments(t *testing.T) {
	s := smallScene()
	s.Steps[0].Origin = &Origin{12, "glDrawElements", "shadows > ${sun}\nbarrier: all"}
	loaded, text := reload(t, s)
	if len(loaded.Steps) != 1 || !strings.Contains(text, "# call 12 (glDrawElements) shadows > $ {sun} barrier: all\n") {
		t.Error(text)
	}
}

package pipeline_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

const increment = `#version 450
layout(local_size_x = 1) in;
layout(std430) buffer Words { uint words[]; };
void main() { words[0]++; }
`

// counting returns a scene that starts each of some buffers at its own number, and adds one to it.
func counting(buffers int) *scene.Scene {
	s := &scene.Scene{
		Buffers:  map[string]*scene.Buffer{},
		Programs: map[string]*scene.Program{"add": {Shaders: []scene.Shader{scene.NewShader(scene.Compute, increment, scene.Position{Line: 1})}}},
	}
	for i := range buffers {
		name := fmt.Sprint("b", i)
		s.Buffers[name] = &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: 1}
		s.Steps = append(s.Steps,
			scene.Step{Invalidate: &scene.Part{Resource: name}},
			scene.Step{Upload: &scene.Upload{Resource: name, Data: scene.Words{uint32(i)}}},
			scene.Step{Dispatch: &scene.Dispatch{Groups: [3]int{1, 1, 1}, Call: scene.Call{Program: "add", Bind: map[string]string{"Words": name}}}})
	}
	return s
}

func runScene(t *testing.T, s *scene.Scene, options pipeline.Options) *pipeline.Result {
	t.Helper()
	plan, err := pipeline.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAStepCostsTheSameInALongScene(t *testing.T) {
	cost := func(buffers int) uint64 {
		s := counting(buffers)
		return allocated(func() {
			result := runScene(t, s, pipeline.Options{Hazards: true})
			if got := result.Capture.Resources["b99"][0]; got != 100 || len(result.Findings) > 0 {
				t.Errorf("got %d and the findings %v", got, result.Findings)
			}
		})
	}
	if short, long := cost(500), cost(4000); long > 10*short {
		t.Errorf("8 times the steps take %d bytes in place of %d", long, short)
	}
}

func TestInvalidatedStorageTakesNoRoomOfItsOwn(t *testing.T) {
	m := scene.NewImage(scene.RGBA8, 1024, 1024)
	m.Levels = 2
	s := &scene.Scene{Images: map[string]*scene.Image{"m": m}}
	for range 10 {
		s.Steps = append(s.Steps, scene.Step{Invalidate: &scene.Part{Resource: "m"}})
		for level := range m.Levels {
			s.Steps = append(s.Steps, scene.Step{Clear: &scene.Clear{Resource: "m", View: scene.View{Level: level}, Value: []float64{1}}})
		}
	}
	var result *pipeline.Result
	if bytes := allocated(func() { result = runScene(t, s, pipeline.Options{Hazards: true}) }); bytes > uint64(5*m.Texels()) || len(result.Findings) > 0 {
		t.Errorf("%d bytes for %d texels, and the findings %v", bytes, m.Texels(), result.Findings)
	}
}

func TestOnlyWhatNoStepWritesIsSharedAndOnlyOnRequest(t *testing.T) {
	s := counting(1)
	s.Buffers["b0"].Data = scene.Words{7}
	s.Buffers["constant"] = &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: 1, Data: scene.Words{5}}
	for _, shares := range []bool{false, true} {
		resources := runScene(t, s, pipeline.Options{SharesInputs: shares}).Capture.Resources
		if isShared := &resources["constant"][0] == &s.Buffers["constant"].Data[0]; isShared != shares || s.Buffers["b0"].Data[0] != 7 {
			t.Errorf("with SharesInputs %v: shared is %v, and the scene holds %v", shares, isShared, s.Buffers["b0"].Data)
		}
	}
}

func TestTheLastWriteIsTheStepThatCoversTheCell(t *testing.T) {
	s := &scene.Scene{Images: map[string]*scene.Image{"m": scene.NewImage(scene.RGBA8, 4, 4)}}
	for x := range 3 {
		s.Steps = append(s.Steps, scene.Step{Clear: &scene.Clear{Resource: "m", Region: &scene.Rect{X: x, Width: 1, Height: 4}, Value: []float64{1}}})
	}
	var steps []int
	for _, cell := range []int{4, 13, 2} {
		steps = append(steps, runScene(t, s, pipeline.Options{Hazards: true, Writes: map[string]int{"m": cell}}).LastWrites["m"].Step)
	}
	if !slices.Equal(steps, []int{0, 1, 2}) {
		t.Errorf("got the steps %v", steps)
	}
}

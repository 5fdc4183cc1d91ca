package trace

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace"
)

// The applications of these tests have these objects, and present `color`.
const objects = `version: 1
buffers:
  state: {length: 4}
  ring: {length: 4, mapping: coherent}
  query: {length: 1}
images:
  color: {format: rgba8, size: [4, 4]}
  depth: {format: depth24_stencil8, size: [4, 4], fill: 1}
  texture: {format: rgba8, size: [4, 4], levels: 2, mip_filter: nearest}
programs:
  step:
    compute: |
      #version 450
      layout(local_size_x = 4) in;
      layout(std430) buffer State { uint state[]; };
      void main() { state[gl_LocalInvocationIndex] = state[gl_LocalInvocationIndex] * 5u + 7u; }
  spin:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer State { uint state[]; };
      void main() { while (state[1] == 0u) state[0]++; }
  paint:
    vertex: &vertex |
      #version 450
      uniform float z;
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, z, 1); }
    fragment: |
      #version 450
      layout(std430) readonly buffer State { uint state[]; };
      out vec4 color;
      void main() { color = vec4(state[int(gl_FragCoord.x)] % 16u * 17u) / 255.0; }
  show:
    vertex: *vertex
    fragment: |
      #version 450
      uniform sampler2D picture;
      out vec4 color;
      void main() { color = texelFetch(picture, ivec2(gl_FragCoord.xy) / 2, int(gl_FragCoord.x) % 2); }
steps:
`

const (
	dispatch = "dispatch: {program: step, groups: 1, bind: {State: state}}"
	barrier  = "barrier: all"
	wipe     = "clear_framebuffer: {color: [color], color_value: 0}"
	paint    = "draw: {program: paint, color: [color], vertices: {count: 3}, bind: {State: state}}"
	fromRing = "draw: {program: paint, color: [color], vertices: {count: 3}, bind: {State: ring}}"
	gap      = "gap: " // and the resource that it may write
)

// An application is a source of frames.
type application []*apitrace.Frame

func (a *application) Next() (*apitrace.Frame, error) {
	if len(*a) == 0 {
		return nil, io.EOF
	}
	frame := (*a)[0]
	*a = (*a)[1:]
	return frame, nil
}

// record makes a trace of frames that are given as the steps of a scene file.
func record(t *testing.T, frames ...[]string) *application {
	t.Helper()
	text := []byte(objects)
	for _, step := range slices.Concat(frames...) {
		if !strings.HasPrefix(step, gap) {
			text = fmt.Appendf(text, "  - %s\n", step)
		}
	}
	cases, err := scene.Loader{}.Parse("objects.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	whole, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	var recorded application
	call := 0
	for i, steps := range frames {
		picture := fmt.Sprint("frame-", i+1)
		s := &scene.Scene{Buffers: whole.Buffers, Images: maps.Clone(whole.Images), Programs: whole.Programs}
		s.Images[picture] = scene.NewImage(scene.RGBA8, 4, 4)
		frame := &apitrace.Frame{Number: i + 1, Scene: s, Results: []string{picture}, Deleted: []string{picture}}
		add := func(step scene.Step) {
			call++
			step.Position, step.Origin = scene.Position{File: "app.trace", Line: call}, &scene.Origin{Number: call, Name: "gl_" + string(step.Kind())}
			s.Steps = append(s.Steps, step)
		}
		for _, step := range steps {
			if written, isGap := strings.CutPrefix(step, gap); isGap {
				call++
				frame.Gaps = append(frame.Gaps, apitrace.Gap{Origin: scene.Origin{Number: call, Name: "glBegin"}, Before: len(s.Steps), Reason: "it is old", Writes: []string{written}})
				continue
			}
			add(whole.Steps[0])
			whole.Steps = whole.Steps[1:]
		}
		add(scene.Step{Copy: &scene.Transfer{From: "color", To: picture}})
		recorded = append(recorded, frame)
	}
	return &recorded
}

func printed(findings ...scene.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "%s: %s: %s; %s\n", f.Position, f.Rule, f.Message, f.Mend)
	}
	return text.String()
}

func partsOf(frames int) partSize { return partSize{frames, usualPart.steps, usualPart.bytes} }

// judged returns the verdict on the reference alone, and the results of the parts.
func judged(t *testing.T, a *application, wanted Frames, size partSize) (result *judge.Result, parts []*judge.Result) {
	t.Helper()
	j := Judge{Frames: wanted, Options: func(int, int) judge.Options { return judge.Options{} }, Part: func(part *judge.Result) error {
		parts = append(parts, part)
		return nil
	}}
	return j.run(t.Context(), new(slices.Clone(*a)), "app.trace", size), parts
}

func TestTheTimeoutStopsAStepBeforeTheWantedFrames(t *testing.T) {
	frames := slices.Concat([][]string{{barrier, "dispatch: {program: spin, groups: 1, bind: {State: state}}", barrier}}, times(9, wipe, paint))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	j := Judge{Frames: Frames{First: 10}, Options: func(int, int) judge.Options { return judge.Options{Timeout: 50 * time.Millisecond} }}
	result := j.run(ctx, record(t, frames...), "app.trace", usualPart)
	if got := printed(result.Findings...); result.Verdict != judge.Timeout || !strings.Contains(got, "call 2 (gl_dispatch), which later frames depend on") {
		t.Errorf("got %s: %s", result.Verdict, got)
	}
}

func randomFrame(random *rand.Rand, hasQuery *bool) (steps []string) {
	oneOf := func(options ...string) string { return options[random.IntN(len(options))] }
	for range random.IntN(7) {
		value, z := float64(random.IntN(16))/15, float64(random.IntN(1000))/1024
		target := oneOf("[color], depth: depth", "[color]", "[texture]", "[{image: texture, level: 1}]", "[texture], depth: depth")
		state := oneOf("{}", "{}", "{scissor: [1, 0, 2, 3]}", "{color_mask: [true, false, true, true]}", "{depth_test: less}", "{depth_test: greater, depth_write: false}",
			"{stencil: {test: equal, ref: 1, pass: incr, fail: incr, write_mask: 1}}")
		condition := ""
		if *hasQuery {
			condition = oneOf("", "", ", condition: query", ", condition: {buffer: query, inverted: true}")
		}
		step := oneOf(
			dispatch,
			fmt.Sprintf("upload: {buffer: state, offset: %d, size: 4, data: [%d]}", 4*random.IntN(4), random.IntN(16)),
			fmt.Sprintf("clear: {buffer: state, value: %d}", random.IntN(16)),
			fmt.Sprintf("clear: {image: texture, level: %d, value: [%v, 0, 1, 1]}", random.IntN(2), value),
			fmt.Sprintf("clear_framebuffer: {color: %s, color_value: %v, state: %s%s}", target, value, state, condition),
			fmt.Sprintf("clear_framebuffer: {depth: depth, %s, state: %s}", oneOf("depth_value: 1", "stencil_value: 1", "depth_value: 0, stencil_value: 0"), state),
			fmt.Sprintf("draw: {program: paint, color: %s, vertices: {count: 3}, bind: {State: state}, uniforms: {z: %v}, state: %s%s}", target, z, state, oneOf(condition, ", query: query")),
			fmt.Sprintf("draw: {program: show, color: [color], vertices: {count: 3}, bind: {picture: texture}, state: %s%s}", state, condition),
			"copy: {from: color, to: texture, region: "+oneOf("[0, 0, 4, 4]", "[0, 0, 2, 4]")+"}",
		)
		*hasQuery = *hasQuery || strings.Contains(step, "query: query")
		steps = append(steps, step, barrier)
	}
	return steps
}

// However a trace is cut, and whatever is skipped, each frame is as in one run of all the steps.
func TestPartsGiveTheFramesOfTheWholeTrace(t *testing.T) {
	const length = 24
	for seed := range uint64(30) {
		random, hasQuery := rand.New(rand.NewPCG(seed, 0)), false
		frames := make([][]string, length)
		for i := range frames {
			frames[i] = randomFrame(random, &hasQuery)
		}
		a := record(t, frames...)
		s := apitrace.Join(*a...)
		plan, err := reference.Compile(s, nil)
		if err != nil {
			t.Fatal(err)
		}
		whole, err := plan.Run(t.Context(), reference.Options{Profile: s.DefaultProfile()})
		if err != nil {
			t.Fatal(err)
		}
		wanted := Frames{First: 1 + random.IntN(length)}
		wanted.Last = wanted.First + random.IntN(length-wanted.First+1)
		result, parts := judged(t, a, wanted, partsOf(1+random.IntN(5)))
		if result.Verdict != judge.ReferenceOnly {
			t.Fatalf("seed %d: %s: %s %s", seed, result.Verdict, result.Reason, result.Output)
		}
		for frame := wanted.First; frame <= wanted.Last; frame++ {
			name := fmt.Sprint("frame-", frame)
			i := slices.IndexFunc(parts, func(part *judge.Result) bool { return part.Scene.Images[name] != nil && !part.Scene.Ignores(name) })
			if i < 0 || !slices.Equal(parts[i].Reference.Resources[name], whole.Capture.Resources[name]) {
				t.Fatalf("seed %d: of frames %v, %s is missing or differs", seed, wanted, name)
			}
		}
	}
}

func times(count int, frame ...string) [][]string { return slices.Repeat([][]string{frame}, count) }

func TestEarlierFramesAreRunOnlyIfNeeded(t *testing.T) {
	s, err := newSplitter(record(t, times(200, wipe, paint)...), "app.trace", Frames{First: 200}, usualPart)
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.nextPart(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	draws := slices.DeleteFunc(p.scene.Steps, func(step scene.Step) bool { return step.Draw == nil })
	if len(draws) != 1 || len(s.content) > 0 {
		t.Errorf("the last frame takes %d draws, and has had %v computed", len(draws), slices.Collect(maps.Keys(s.content)))
	}
}

func TestTheHistoryDoesNotGrow(t *testing.T) {
	s, err := newSplitter(record(t, times(300, dispatch, barrier, paint, barrier)...), "app.trace", Frames{}, partsOf(4))
	for err == nil && s.next != nil {
		_, err = s.nextPart(t.Context())
		if held := len(s.entries) + len(s.content) + len(s.alive); held > 60 {
			t.Fatalf("after frame %d, %d things are held", s.lastFrame, held)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestARaceAcrossPartsIsFoundOnce(t *testing.T) {
	var ring [][]string
	for i := range 9 {
		slot := fmt.Sprintf("offset: %d", i%3*4)
		ring = append(ring, []string{fmt.Sprintf("write: {buffer: ring, %s, data: [%d]}", slot, i+1), wipe,
			"draw: {program: paint, color: [color], vertices: {count: 3}, bind: {State: ring}, state: {scissor: [" + fmt.Sprint(i%3) + ", 0, 1, 4]}}"})
	}
	for rule, frames := range map[string][][]string{"MEM-1": times(6, wipe, paint, barrier, dispatch), "TR-": ring} {
		result, _ := judged(t, record(t, frames...), Frames{}, partsOf(1))
		if result.Verdict != judge.Undefined || len(result.Findings) != 1 || !strings.HasPrefix(string(result.Findings[0].Rule), rule) {
			t.Errorf("want one finding of %s, got %s:\n%s", rule, result.Verdict, printed(result.Findings...))
		}
	}
}

func TestAFenceFromASettledFrameCanBeWaitedFor(t *testing.T) {
	frames := slices.Concat([][]string{{fromRing, "fence: first"}}, times(8, wipe), [][]string{{"wait: first", "write: {buffer: ring, data: [3]}", fromRing}})
	if result, _ := judged(t, record(t, frames...), Frames{}, partsOf(1)); result.Verdict != judge.ReferenceOnly {
		t.Errorf("got %s: %s", result.Verdict, result.Reason)
	}
}

func TestStorageStaysUndefinedAcrossParts(t *testing.T) {
	frames := slices.Concat([][]string{{"invalidate: state"}}, times(8, wipe), [][]string{{paint}})
	if result, _ := judged(t, record(t, frames...), Frames{}, partsOf(1)); result.Verdict != judge.Undefined {
		t.Errorf("got %s: %s", result.Verdict, result.Reason)
	}
}

func TestGaps(t *testing.T) {
	for name, test := range map[string]struct {
		frames  [][]string
		verdict judge.Verdict
		says    []string
	}{
		"in one frame":            {[][]string{{wipe, gap + "color"}, {wipe, paint}}, judge.ReferenceOnly, []string{"call 2 (glBegin) is not run: it is old", "1 of 2 frames"}},
		"in every frame":          {times(3, wipe, gap+"color"), judge.Unsupported, []string{"call 2 (glBegin)"}},
		"read long after":         {slices.Concat([][]string{{gap + "state"}}, times(7, wipe), [][]string{{paint}}), judge.ReferenceOnly, []string{"call 1 ", "1 of 9 frames"}},
		"overwritten":             {[][]string{{gap + "state", "clear: {buffer: state, value: 1}", paint}}, judge.ReferenceOnly, []string{"call 1 "}},
		"before a missed barrier": {[][]string{{gap + "state", dispatch, paint}}, judge.Undefined, []string{"GL_SHADER_STORAGE_BARRIER_BIT", "call 1 "}},
	} {
		result, _ := judged(t, record(t, test.frames...), Frames{}, partsOf(2))
		all := slices.Concat(result.Findings, result.Warnings)
		if result.Verdict != test.verdict || len(all) != len(test.says) {
			t.Errorf("%s: got %s with\n%s", name, result.Verdict, printed(all...))
			continue
		}
		for i, f := range all {
			if !strings.Contains(f.Message+f.Mend, test.says[i]) {
				t.Errorf("%s: want %q in %s", name, test.says[i], printed(f))
			}
		}
	}
}

func TestAFramePastTheEndIsAnError(t *testing.T) {
	result, _ := judged(t, record(t, times(3, wipe)...), Frames{First: 4}, usualPart)
	if result.Verdict != judge.Error || !strings.Contains(result.Reason, "ends with frame 3") {
		t.Errorf("got %s: %s", result.Verdict, result.Reason)
	}
}

package repro

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/hunt/repro/reprotest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// echo returns a bug that expects just what a driver did.
func echo(s *scene.Scene, capture *scene.Capture) *Bug {
	const cellsToProbe = 24
	bug := &Bug{Scene: s, Errors: map[int][]scene.GLError{}, Runs: 2}
	for step, code := range capture.Errors {
		bug.Errors[step] = []scene.GLError{code}
	}
	for _, name := range slices.Concat(s.BufferNames(), s.ImageNames()) {
		r, content := compare.ResourceOf(s, name), capture.Resources[name]
		if s.Ignores(name) {
			continue
		}
		if i := slices.IndexFunc(s.Checks, func(c scene.Check) bool { return c.Resource == name && c.Unordered != nil }); i >= 0 {
			list := &s.Checks[i]
			record := Record{List: list, Least: 1, Most: 1}
			record.Length, _ = s.Records(list, capture)
			for field := range list.Unordered.Record {
				record.Fields = append(record.Fields, r.Number(list.At+field, 0).Value(r.Code(content, list.At+field, 0)))
			}
			bug.Records = append(bug.Records, record)
			continue
		}
		if m := s.Images[name]; m == nil || m.Format.IsInteger() {
			bug.Sums = append(bug.Sums, Sum{name, content})
		}
		for cell := 0; cell < r.Cells(); cell += (r.Cells() / cellsToProbe) | 1 {
			for channel := range r.Channels() {
				number := r.Number(cell, channel)
				value := number.Value(r.Code(content, cell, channel))
				margin := max(number.Step(value)/4, 2e-7)
				if math.IsNaN(value) || math.IsInf(value, 0) {
					continue
				}
				bug.Values = append(bug.Values, Value{Resource: name, Cell: cell, Channel: channel, Low: value - margin, High: value + margin})
			}
		}
	}
	return bug
}

func load(t *testing.T, file string) *scene.Scene {
	t.Helper()
	cases, err := catalog.Loader().Load(file)
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantExit(t *testing.T, bug *Bug, code int, parts ...string) {
	t.Helper()
	got, output := reprotest.Run(t, Program(bug))
	if got != code || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(output, part) }) {
		t.Errorf("exit code %d, want %d and %q:\n%s", got, code, parts, output)
	}
}

func sumOf(bytes ...uint32) (sum uint32) {
	for _, b := range bytes {
		sum = sum*16777619 + b
	}
	return sum
}

func TestProgram(t *testing.T) {
	driver := workertest.Open(t)
	record := func(t *testing.T, s *scene.Scene) *Bug {
		capture, err := driver.Run(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		for name, log := range capture.Rejected {
			if !s.Programs[name].ExpectLinkError {
				t.Fatal(log)
			}
		}
		return echo(s, capture)
	}
	const valid = "../../../testdata/scenes/valid/"
	files, _ := filepath.Glob("testdata/*.yaml")
	for _, file := range append(files, valid+"cull-atomic.yaml", valid+"offsets-and-stride.yaml", valid+"mask-with-alpha-to-coverage.yaml") {
		t.Run("does what the worker does/"+filepath.Base(file), func(t *testing.T) { wantExit(t, record(t, load(t, file)), 0, "PASS") })
	}

	t.Run("every format", func(t *testing.T) {
		s := &scene.Scene{Images: map[string]*scene.Image{}}
		for _, format := range scene.Formats() {
			flat, samples := scene.NewImage(format, 3, 1), scene.NewImage(format, 1, 1)
			flat.Data = slices.Concat(format.Texel([]float64{1, 0.5, 0, 1}), format.Texel([]float64{-0.25, 3, 2e-6, 1}), format.Texel(nil))
			samples.Samples, samples.Fill = 4, []float64{1, 2, 0.75, 1}
			s.Images[string(format)] = flat
			if given, _ := driver.SampleCount(t.Context(), format, 4); given == 4 {
				s.Images[string(format)+" x4"] = samples
			}
		}
		wantExit(t, record(t, s), 0, "PASS")
	})

	t.Run("each expectation can fail", func(t *testing.T) {
		bug := record(t, load(t, valid+"cull-atomic.yaml"))
		bug.Values = []Value{{Resource: "count", Low: 650, High: 650}, {Resource: "indices", Cell: 1, Low: 1, High: 1, Legal: "0 or 2"}}
		bug.Sums = []Sum{{"count", scene.Words{3}}}
		bug.Records[0].Fields[0]++
		bug.Errors[5], bug.Rejected = []scene.GLError{scene.InvalidValue}, nil
		wantExit(t, bug, 1, "count, element 0: expected 650, observed 651  <-- wrong", "expected 0 or 2, observed 1  <-- wrong",
			fmt.Sprintf("checksum: expected %d, observed %d  <-- wrong", sumOf(3, 0, 0, 0), sumOf(651%256, 651/256, 0, 0)),
			"]: expected 1, observed 0  <-- wrong", "step 6 (draw): expected glGetError 0x501, observed 0x0  <-- wrong")
	})

	t.Run("a program that does not link", func(t *testing.T) {
		s := &scene.Scene{Programs: map[string]*scene.Program{"p": {Shaders: []scene.Shader{scene.NewShader(scene.Compute, "nonsense", scene.Position{})}}}}
		wantExit(t, &Bug{Scene: s}, 2, "cannot run here")
		wantExit(t, &Bug{Scene: s, Rejected: []string{"p"}}, 1, "link status of p: expected 1, observed 0")
	})

	t.Run("a link status says nothing if an extension is missing", func(t *testing.T) {
		const source = "#version 450\n#extension GL_TEST_absent : require\nnonsense"
		p := &scene.Program{Shaders: []scene.Shader{scene.NewShader(scene.Compute, source, scene.Position{})}}
		s := &scene.Scene{Programs: map[string]*scene.Program{"p": p}}
		having, lacking := &scene.Driver{Extensions: []string{"GL_TEST_absent"}}, &scene.Driver{}
		wantExit(t, &Bug{Scene: s, Driver: having, Rejected: []string{"p"}}, 2, "GL_TEST_absent is missing")
		p.ExpectLinkError = true
		wantExit(t, &Bug{Scene: s, Driver: having}, 2, "GL_TEST_absent is missing")
		wantExit(t, &Bug{Scene: s, Driver: lacking}, 0, "PASS") // the faulty driver did without it too
	})

	t.Run("a crash or a hang", func(t *testing.T) {
		bug := &Bug{Scene: load(t, valid+"mask-two-of-four.yaml"), Patience: time.Minute}
		wantExit(t, bug, 0, "PASS")
		for fault, want := range map[string]string{"abort();": "observed: a crash", "raise(SIGALRM);": "observed: a hang"} {
			source := strings.Replace(string(Program(bug)), "    glFinish();", fault+"glFinish();", 1)
			if code, output := reprotest.Run(t, []byte(source)); code != 1 || !strings.Contains(output, want) {
				t.Errorf("after %s: exit code %d\n%s", fault, code, output)
			}
		}
	})

	t.Run("text stays text", func(t *testing.T) {
		const text = "*/*/ #error %s%n \"); glFake(); ??/ é \\"
		s := load(t, valid+"mask-two-of-four.yaml")
		for _, name := range []string{text, "int", "new", "read", "1", "A", "a"} {
			s.Images[name], s.Buffers[name+" "] = scene.NewImage(scene.R32UI, 1, 1), &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: 1}
		}
		for _, p := range s.Programs {
			p.Shaders[0].Lines = append(p.Shaders[0].Lines, scene.Line{Text: "// " + text + "."})
		}
		s.Images[text].Label, s.Buffers["a "].Label = text+"\n#error", "lights"
		s.Steps[0].Origin = &scene.Origin{Number: 1234, Name: "glDrawArrays", Group: "shadows > " + text}
		bug := record(t, s)
		bug.Errors[0] = []scene.GLError{scene.NoError}
		if source := string(Program(bug)); !strings.Contains(source, "/* call 1234 (glDrawArrays), in shadows > ") || !strings.Contains(source, "/* lights */") {
			t.Errorf("the comments do not cite the call and the label:\n%s", source)
		}
		bug.Heading = []string{text, text + "\n#error"}
		wantExit(t, bug, 0, text+", checksum")
	})
}

func TestACrashReproducerBuildsForWindows(t *testing.T) {
	reprotest.BuildForWindows(t, Program(&Bug{Scene: load(t, "testdata/state.yaml"), Patience: time.Minute, Runs: 2}))
}

var allFeatures = flag.Bool("all-features", false, "build a program for every case of testdata/features, and not for a sample")

// The C program and the worker start from different descriptions of the shaders, and
// read values in different ways. They must still see the same.
func TestFeatureScenes(t *testing.T) {
	const sampleSize = 12
	files, _ := filepath.Glob("../../../testdata/features/*/*.yaml")
	files = slices.DeleteFunc(files, func(file string) bool {
		text, err := os.ReadFile(file)
		return err == nil && strings.Contains(string(text), "# undefined:")
	})
	options, ran := judge.Options{Device: judge.Share(workertest.Open(t)), Timeout: time.Minute}, 0
	for i, file := range files {
		cases, err := catalog.Loader().Load(file)
		switch {
		case err != nil:
			t.Fatal(err)
		case *allFeatures:
		case i%(len(files)/sampleSize+1) == 0:
			cases = cases[i%len(cases):][:1]
		default:
			continue
		}
		for _, c := range cases {
			t.Run(strings.TrimPrefix(c.ID, "../../../testdata/features/"), func(t *testing.T) {
				r := judge.Case(t.Context(), c, options)
				if r.Driver == nil {
					t.Skip(r.Verdict, ": ", r.Reason)
				}
				ran++
				bug := echo(r.Scene, r.Driver)
				bug.Driver = options.Device.Driver()
				wantExit(t, bug, 0, "PASS")
				last := &bug.Values[len(bug.Values)-1]
				last.Low, last.High = last.High+1+math.Abs(last.High), math.MaxFloat64
				wantExit(t, bug, 1, "<-- wrong")
			})
		}
	}
	t.Logf("%d scenes", ran)
}

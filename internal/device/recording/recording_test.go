package recording

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

const source = `version: 1
buffers:
  input: {type: float, length: 1000, random: {seed: 1}}
  list: {length: 100000}
  scratch: {length: 50}
images:
  color: {format: rgba16f, size: [3, 5], samples: 4}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in; // one lane
      void main() {}
steps:
  - dispatch: {program: main, groups: [1], uniforms: {scale: 2}}
checks:
  - {buffer: scratch, ignore: true}
  - {buffer: list, equals: [0]}
`

func sceneOf(tb testing.TB, file string, replacements ...string) *scene.Scene {
	cases, err := scene.Loader{}.Parse(file, []byte(strings.NewReplacer(replacements...).Replace(source)))
	if err != nil {
		tb.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

type fake struct {
	judge.Device
	version string
}

func (f fake) Driver() *scene.Driver {
	return &scene.Driver{Renderer: "fake", Version: f.version, Limits: map[scene.Limit]int{scene.MaxSamples: 4}}
}
func (fake) Raster(context.Context) (int, scene.Ties, error)             { return 7, scene.Ties{Top: true}, nil }
func (fake) Reset()                                                      {}
func (fake) SubgroupSize(context.Context) (int, error)                   { return 16, nil }
func (fake) SampleCount(context.Context, scene.Format, int) (int, error) { return 64, nil }

func (fake) Pattern(_ context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	pattern := scene.DefaultProfile().Pattern(layout.Samples)
	pattern.Groups = map[int][]uint64{2: {0x5555555555555555, 0xAAAAAAAAAAAAAAAA}}
	return pattern, nil
}

func resultOf(s *scene.Scene) *judge.Result {
	capture := &scene.Capture{
		Resources: map[string]scene.Words{}, Errors: map[int]scene.GLError{0: scene.InvalidValue},
		Rejected: map[string]string{"other": "a log"}, Messages: []scene.Message{{Step: -1, Text: "hello"}}, Elapsed: 1234,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range append(s.BufferNames(), "color") {
		content := s.Initial(name)
		for i := range content {
			switch name {
			case "color":
				content[i] = random.Uint32()
			case "list":
				content[i] = uint32(3 * i)
			}
		}
		capture.Resources[name] = content
	}
	return &judge.Result{ID: "first", Verdict: judge.Pass, Runs: 1, Scene: s, Driver: capture, DriverTime: 1234, Control: &judge.Control{Runs: 2, WentWrong: true}}
}

func written(tb testing.TB, r *Recorder) []byte {
	var file bytes.Buffer
	if err := r.Write(&file); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func record(tb testing.TB, results ...*judge.Result) []byte {
	r := NewRecorder(fake{})
	if _, err := judge.Measure(tb.Context(), r); err != nil {
		tb.Fatal(err)
	}
	for _, result := range results {
		r.Add(result)
	}
	return written(tb, r)
}

func play(tb testing.TB, data []byte) *Player {
	p, err := parse("rig.zip", data)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestARecordingGivesBackWhatTheDriverDid(t *testing.T) {
	result := resultOf(sceneOf(t, "a.yaml"))
	crash := &judge.Result{Verdict: judge.Timeout, Reason: "hung", Output: "log", Runs: 1, Scene: sceneOf(t, "a.yaml", "[1]", "[2]")}
	data := record(t, result, crash)
	if len(data) > 4000 {
		t.Errorf("a rising list and unchanged input take %d bytes", len(data))
	}
	p := play(t, data)
	got, err := p.Run(t.Context(), result.Scene)
	if diff := cmp.Diff(result.Driver, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if control := p.Control(result.Scene); *control != *result.Control {
		t.Errorf("control: %+v", control)
	}
	if _, err := p.Run(t.Context(), crash.Scene); !cmp.Equal(err, &worker.Fault{Cause: "hung", Output: "log", Timeout: true}) {
		t.Errorf("the hang: %#v", err)
	}
	live, _ := judge.Measure(t.Context(), fake{})
	played, _ := judge.Measure(t.Context(), p)
	if diff := cmp.Diff(live, played) + cmp.Diff(fake{}.Driver(), p.Driver(), cmpopts.IgnoreFields(scene.Driver{}, "Context")); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyWhatReachesTheDriverMakesARecordingStale(t *testing.T) {
	p := play(t, record(t, resultOf(sceneOf(t, "a.yaml"))))
	for change, stale := range map[[2]string]bool{
		{"version: 1", "# moved down\nversion: 1\nabout: Reworded."}: false,
		{"// one lane", "/* just one */"}:                            false,
		{"\n", "\r\n"}:                                               false,
		{"equals: [0]", "equals: [1]"}:                               false,
		{"main() {}", "main() { return; }"}:                          true,
		{"seed: 1", "seed: 2"}:                                       true,
		{"scale: 2", "scale: 2.0000001"}:                             true,
		{"[3, 5]", "[5, 3]"}:                                         true,
		{"ignore: true", "tolerance: 1"}:                             true,
		{"checks:", "control: {defines: {A: 1}}\nchecks:"}:           true,
	} {
		_, err := p.Run(t.Context(), sceneOf(t, "elsewhere/b.yaml", change[0], change[1]))
		if errors.Is(err, Stale) != stale || !stale && err != nil {
			t.Errorf("%q: got %v", change, err)
		}
	}
}

// Were the digest to change, every stored recording would go stale.
func TestTheDigestIsPartOfTheFormat(t *testing.T) {
	if got, want := keyOf(sceneOf(t, "a.yaml")), "b1a210fe62228699d7282544"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnUpdateKeepsTheOtherCases(t *testing.T) {
	kept, renewed := resultOf(sceneOf(t, "a.yaml")), resultOf(sceneOf(t, "a.yaml", "[1]", "[2]"))
	renewed.ID = "second"
	earlier, r := play(t, record(t, kept, renewed)), NewRecorder(fake{})
	isRenewed := func(id string) bool { return id == renewed.ID }
	if err := r.Keep(earlier, isRenewed); err != nil {
		t.Fatal(err)
	}
	p := play(t, written(t, r))
	if got, err := p.Run(t.Context(), kept.Scene); err != nil || !cmp.Equal(got, kept.Driver) {
		t.Errorf("the kept case: %v", err)
	}
	if _, err := p.Run(t.Context(), renewed.Scene); !errors.Is(err, Stale) {
		t.Errorf("the renewed case: %v", err)
	}
	if NewRecorder(fake{version: "2"}).Keep(earlier, isRenewed) == nil {
		t.Error("two drivers were mixed")
	}
}

// zipped stores an index, and one content under every name that the index has.
func zipped(text string, content []byte, names ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range append(names, indexName) {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: name})
		if name == indexName {
			content = []byte(text)
		}
		_, _ = w.Write(content)
	}
	_ = archive.Close()
	return data.Bytes()
}

func TestABadFileIsNamedForWhatItIs(t *testing.T) {
	whole := record(t, resultOf(sceneOf(t, "a.yaml")))
	for want, data := range map[string][]byte{
		"is not a recording": []byte("version: 1"),
		"cut short":          whole[:len(whole)/2],
		"of version 2":       zipped(`{"version": 2, "scenes": []}`, nil),
		"damaged: invalid":   zipped(`{"version": 1,,`, nil),
		"an entry is empty":  zipped(`{"version": 1, "scenes": {"a": null}}`, nil),
		`lacks "content/b"`:  zipped(`{"version": 1, "scenes": {"a": {"resources": {"list": "b"}}}}`, nil),
	} {
		if _, err := parse("rig.zip", data); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "rig.zip") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzRecording mutates the whole file, and also its index and content within a
// sound archive: checksums would keep nearly every other mutation from them.
func FuzzRecording(f *testing.F) {
	s := sceneOf(f, "a.yaml", "100000", "4", "1000", "4")
	whole := record(f, resultOf(s))
	text, _ := read(play(f, whole).files[indexName])
	f.Add(whole, string(text), []byte{})
	f.Add([]byte{}, `{"version": 1, "profile": {"sample_counts": {"2x rgba8": 2}, "patterns": {"2": {"shading": [{}, {}], "coverage": [{}, {}]}}},
		"scenes": {"`+keyOf(s)+`": {"resources": {"list": "a"}, "errors": {"0": "x"}}}}`, bytes.Repeat([]byte{1, 0, 0, 0}, 5))
	f.Fuzz(func(t *testing.T, whole []byte, text string, content []byte) {
		for _, data := range [][]byte{whole, zipped(text, content, contentFolder+"a")} {
			p, err := parse("fuzz.zip", data)
			if err != nil {
				continue
			}
			if capture, err := p.Run(t.Context(), s); err == nil && !capture.Fits(s) {
				t.Error("a capture does not fit its scene")
			}
			p.Control(s)
			_, _ = judge.Measure(t.Context(), p)
			_ = NewRecorder(p).Keep(p, func(string) bool { return false })
		}
	})
}

package bundle

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/hunt/repro/reprotest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

const valid = "../../../testdata/scenes/valid/"

// A planted is llvmpipe with a bug that the test adds. To repro.c, llvmpipe is then the correct driver.
type planted struct {
	judge.Device
	renderer string
	bug      func(*scene.Scene, *scene.Capture) error
}

func (p planted) Driver() *scene.Driver {
	d := *p.Device.Driver()
	d.Renderer += p.renderer
	return &d
}

func (p planted) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	capture, err := p.Device.Run(ctx, s)
	if err == nil {
		err = p.bug(s, capture)
	}
	return capture, err
}

func reduce(t *testing.T, device judge.Device, file string) (*Failure, map[string][]byte) {
	t.Helper()
	cases, err := catalog.Find(catalog.Loader(), file)
	if err != nil {
		t.Fatal(err)
	}
	return reduceCase(t, device, cases[0])
}

func reduceCase(t *testing.T, device judge.Device, c scene.Case) (*Failure, map[string][]byte) {
	t.Helper()
	options := judge.Options{Device: judge.Share(device), Timeout: time.Minute}
	found := Measure(t.Context(), c, options)
	if !Blames(found) {
		t.Fatalf("the verdict is %s: %s", found.Verdict, found.Reason)
	}
	f, err := Reducer{Judge: options, Budget: 5 * time.Minute}.Reduce(t.Context(), found)
	if err != nil {
		t.Fatal(err)
	}
	files, err := f.Files(t.Context(), Options{Glcheck: "test"})
	if err != nil {
		t.Fatal(err)
	}
	return f, files
}

func wantIn(t *testing.T, text []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantExit(t *testing.T, files map[string][]byte, want int) {
	t.Helper()
	if code, output := reprotest.Run(t, files["repro.c"]); code != want {
		t.Errorf("repro.c exits %d, want %d:\n%s\n%s", code, want, output, files["repro.c"])
	}
}

func draws(s *scene.Scene, test func(*scene.Draw) bool) bool {
	return slices.ContainsFunc(s.Steps, func(step scene.Step) bool { return step.Draw != nil && test(step.Draw) })
}

func TestBundle(t *testing.T) {
	llvmpipe := workertest.Open(t)
	for name, test := range map[string]func(*testing.T, judge.Device){
		"a real bug, buried": testBuried, "a flaky bug": testFlaky, "a crash": testCrash, "a lost record": testList, "text": testText,
		"a probe": testProbe, "calls of a trace": testOrigins,
	} {
		t.Run(name, func(t *testing.T) { test(t, llvmpipe) })
	}
}

// With multisampling off, llvmpipe writes depth to sample 0 alone.
func testBuried(t *testing.T, llvmpipe judge.Device) {
	f, files := reduce(t, llvmpipe, "testdata/buried.yaml")
	if size := SizeOf(f.Scene); f.Original.Steps != 50 || f.Original.Triangles != 1000 || size.Steps > 3 || size.Triangles > 2 {
		t.Errorf("%+v shrank to %+v:\n%s", f.Original, size, f.Text)
	}
	if lines := strings.Count(string(files["repro.c"]), "\n"); lines >= 250 {
		t.Errorf("repro.c has %d lines", lines)
	}
	wantExit(t, files, 1)
	wantIn(t, files["report.md"], "GL_MULTISAMPLE off", "llvmpipe", "20 of 20 runs", "SM-19", "17.3.10", "`buried.yaml`", ".difference.png)")
	wantIn(t, files["bundle.json"], `"version": 1`, `"portable": true`)
}

func testFlaky(t *testing.T, llvmpipe judge.Device) {
	runs := 0
	f, files := reduce(t, planted{Device: llvmpipe, bug: func(s *scene.Scene, c *scene.Capture) error {
		runs++
		if runs%4 == 0 && s.Images["color"] != nil && draws(s, func(d *scene.Draw) bool { return d.State.NoMultisample }) {
			c.Resources["color"][0] += 6
		}
		return nil
	}}, valid+"multisample-off-mask-in.yaml")
	if f.Runs < 20 || f.Failures != f.Runs/4 || f.Scene.Images["color"].Width != 1 {
		t.Errorf("%d of %d runs failed, of:\n%s", f.Failures, f.Runs, f.Text)
	}
	wantIn(t, files["repro.c"], "the bug comes and goes", "checksum")
	wantExit(t, files, 0)
}

func testCrash(t *testing.T, llvmpipe judge.Device) {
	for _, fault := range []*worker.Fault{{Cause: "the worker died", Output: "at /home/ada/mesa/draw.c:7"}, {Cause: "no answer", Timeout: true}} {
		f, files := reduce(t, planted{Device: llvmpipe, bug: func(s *scene.Scene, _ *scene.Capture) error {
			if draws(s, func(d *scene.Draw) bool { return d.Indirect != nil && d.Indirect.Count != "" }) {
				return fault
			}
			return nil
		}}, valid+"count-above-max.yaml")
		wantIn(t, files["report.md"], map[bool]string{false: "# A crash with", true: "# A hang with"}[fault.Timeout], "a count from a buffer", fault.Cause)
		if len(f.Scene.Steps) != 1 || strings.Contains(string(files["report.md"]), "ada") {
			t.Errorf("the scene is not small, or the report names a home:\n%s", files["report.md"])
		}
		wantIn(t, files["repro.c"], "catch_signals();", "alarm(60)")
		wantExit(t, files, 0)
	}
}

func testOrigins(t *testing.T, llvmpipe judge.Device) {
	const label = "/home/ada/assets/*/ lights"
	s := &scene.Scene{
		Buffers: map[string]*scene.Buffer{"b": {Record: []scene.Number{scene.Uint}, Length: 8, Mapping: scene.CoherentMapping, Label: label}},
		Steps: []scene.Step{
			{Origin: &scene.Origin{Number: 7, Name: "glFinish"}, Wait: &scene.Wait{}},
			{Origin: &scene.Origin{Number: 1234, Name: "memcpy", Group: label}, Write: &scene.Write{Buffer: "b", Offset: 4, Size: 4, Data: scene.Words{9}}},
		},
	}
	_, files := reduceCase(t, planted{Device: llvmpipe, bug: func(s *scene.Scene, c *scene.Capture) error {
		if slices.ContainsFunc(s.Steps, func(step scene.Step) bool { return step.Write != nil }) {
			clear(c.Resources["b"])
		}
		return nil
	}}, scene.Case{ID: "game.trace", Load: func() (*scene.Scene, error) { return s, nil }})
	wantIn(t, files["repro.c"], "/* call 1234 (memcpy), in ~/assets/", "memcpy(b_mapping", "lights */")
	wantExit(t, files, 0)
	for name, content := range files {
		if strings.Contains(string(content), "/ada") {
			t.Errorf("%s names a home folder", name)
		}
	}
}

func testList(t *testing.T, llvmpipe judge.Device) {
	file := filepath.Join(t.TempDir(), "list.yaml")
	err := os.WriteFile(file, []byte(`version: 1
buffers: {list: {length: 8}, count: {length: 1}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 4) in;
      layout(std430) buffer List { uint list[]; }; layout(std430) buffer Count { uint count; };
      void main() { list[atomicAdd(count, 1u)] = gl_GlobalInvocationID.x + 10u; }
steps: [{dispatch: {program: main, groups: [2, 1, 1], bind: {List: list, Count: count}}}]
checks: [{buffer: list, unordered: {record: 1, count: count}}]
`), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	_, files := reduce(t, planted{Device: llvmpipe, bug: func(_ *scene.Scene, c *scene.Capture) error {
		if list := c.Resources["list"]; len(list) > 1 {
			list[1] = list[0]
		}
		return nil
	}}, file)
	wantIn(t, files["repro.c"], "copies of record [1")
	wantExit(t, files, 0)
}

// lostBits is a driver whose probe finds samples that belong to no invocation.
type lostBits struct{ judge.Device }

func (d lostBits) Pattern(ctx context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	pattern, err := d.Device.Pattern(ctx, layout)
	pattern.Groups = map[int][]uint64{2: {1, 4}}
	return pattern, err
}

func testProbe(t *testing.T, llvmpipe judge.Device) {
	text, err := os.ReadFile(valid + "multisample-off-mask-in.yaml")
	file := filepath.Join(t.TempDir(), "half.yaml")
	shaders, _ := filepath.Abs(valid + "../glsl")
	edit := strings.NewReplacer("../glsl", shaders, "multisample: false", "sample_shading: 0.5", "uint(gl_SampleMaskIn[0])", "1u")
	if err := cmp.Or(err, os.WriteFile(file, []byte(edit.Replace(string(text))), 0o666)); err != nil {
		t.Fatal(err)
	}
	_, files := reduce(t, lostBits{llvmpipe}, file)
	wantIn(t, files["report.md"], "SM-7", "there is no `repro.c`")
	if files["repro.c"] != nil {
		t.Error("there is a repro.c, which would pass on this driver")
	}

	// Where the scene shows it too, the bundle is about that.
	_, files = reduce(t, planted{Device: lostBits{llvmpipe}, bug: func(s *scene.Scene, c *scene.Capture) error {
		if draws(s, func(d *scene.Draw) bool { return d.State.SampleShading > 0 && len(d.Color) > 0 }) {
			c.Resources["color"][0]++
		}
		return nil
	}}, file)
	wantIn(t, files["repro.c"], `expect("color, pixel (0, 0)`)
}

func testText(t *testing.T, llvmpipe judge.Device) {
	const markup = "<img src=x> | ``` [a](b) */ ??/"
	home := t.TempDir()
	t.Setenv("HOME", home)
	file := filepath.Join(home, "<b>`.yaml")
	text := "version: 1\nabout: from " + home + "/work\nbuffers: {'" + markup + "': {length: 1}}\nsteps: [{barrier: all}]\n"
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	_, files := reduce(t, planted{llvmpipe, markup + "\n# heading", func(_ *scene.Scene, c *scene.Capture) error {
		if content := c.Resources[markup]; content != nil {
			content[0]++
			c.Messages = []scene.Message{{Step: -1, Text: "```\n" + markup + " in " + home}}
		}
		return nil
	}}, file)
	wantExit(t, files, 0)
	for name, content := range files {
		if strings.Contains(string(content), home) {
			t.Errorf("%s names the home folder", name)
		}
	}
	if prose := withoutCode(string(files["report.md"])); strings.ContainsAny(prose, "<>") || strings.Contains(prose, "[a]") || strings.Contains(prose, "heading") {
		t.Errorf("markup is outside code:\n%s", files["report.md"])
	}
}

// withoutCode removes what CommonMark takes for code: from a run of backticks to the next of that length.
func withoutCode(text string) (prose string) {
	open, from := "", 0
	for _, run := range regexp.MustCompile("`+").FindAllStringIndex(text, -1) {
		if ticks := text[run[0]:run[1]]; open == "" {
			prose, open, from = prose+text[from:run[0]], ticks, run[0]
		} else if ticks == open {
			open, from = "", run[1]
		}
	}
	return prose + text[from:]
}

func TestACaseIsNamedWithoutItsFolders(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "unannounced.yaml", "game")
	if err := os.MkdirAll(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.yaml", "b.yaml/samples=4", "c.yaml/shader=glsl/d.json", "e.shader_test", "f.trace", "g.trace.br", "h.scene/bit=1"} {
		file, _, _ := strings.Cut(name, "/")
		if err := os.WriteFile(filepath.Join(folder, file), nil, 0o666); err != nil {
			t.Fatal(err)
		}
		if got := caseName(filepath.Join(folder, file) + name[len(file):]); got != name {
			t.Errorf("got %s, want %s", got, name)
		}
	}
	for _, id := range []string{"mask/bits/samples=4,bit=1", "fuzz/seed=1,scene=2"} {
		if got := caseName(id); got != id {
			t.Errorf("got %s, want %s", got, id)
		}
	}
}

func TestWriteReplacesOnlyABundle(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "bug")
	write := func(names ...string) error {
		text, _ := json.Marshal(manifest{Version: Version, Glcheck: "test", Files: names})
		files := map[string][]byte{manifestName: text}
		for _, name := range names {
			files[name] = []byte(name)
		}
		return Write(folder, files)
	}
	notes := filepath.Join(folder, "notes.txt")
	for _, err := range []error{write("old.png", "repro.c"), os.WriteFile(notes, nil, 0o666), write("repro.c")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	archive, err := zip.OpenReader(folder + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	zipped, _ := fs.Glob(archive, "*/*")
	left, _ := fs.Glob(os.DirFS(folder), "*")
	if !slices.Equal(zipped, []string{"bug/bundle.json", "bug/repro.c"}) || !slices.Equal(left, []string{"bundle.json", "notes.txt", "repro.c"}) {
		t.Errorf("the archive holds %v and the folder %v", zipped, left)
	}
	if _, err := Claim(filepath.Dir(folder)); err == nil {
		t.Error("a folder of other files was claimed")
	}
}

// A stained driver spoils a scene that has a 7 in its buffer, and after that any scene, until it is reset.
type stained struct {
	judge.Device
	isStained bool
}

func (d *stained) Reset() { d.isStained = false }

func (d *stained) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	capture, err := d.Device.Run(ctx, s)
	d.isStained = d.isStained || hasSeven(s)
	if err == nil && d.isStained && len(capture.Resources["out"]) > 0 {
		capture.Resources["out"][0]++
	}
	return capture, err
}

func hasSeven(s *scene.Scene) bool {
	return s.Buffers["seven"] != nil && slices.Contains(s.Initial("seven"), 7)
}

func TestAShrunkSceneFailsInANewProcess(t *testing.T) {
	file := filepath.Join(t.TempDir(), "scene.yaml")
	const source = "{version: 1, buffers: {seven: {data: [7]}, out: {length: 1}}, steps: [copy: {from: seven, to: out}, clear: {buffer: out, value: 1}]}"
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	f, _ := reduce(t, &stained{Device: workertest.Open(t)}, file)
	if failures, runs := f.Rate(); !hasSeven(f.Scene) || failures != runs {
		t.Errorf("this scene failed %d of %d runs, and needs the 7 to fail by itself:\n%s", failures, runs, f.Text)
	}
}

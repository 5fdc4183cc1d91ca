package apitrace_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace"
)

// These tests trace real programs. scripts/test-traces installs them and sets the flags.
var (
	glcheck = flag.String("glcheck", "", "the command that judges real programs; without it they are skipped")
	piglit  = flag.String("piglit", "", "the folder of piglit's package")
	quick   = flag.Bool("quick", false, "trace only a few of the real programs")
)

const testdata = "../../testdata/"

// rows reads a table with tabs and a heading.
func rows(t *testing.T, file string) (table [][]string) {
	t.Helper()
	if *glcheck == "" {
		t.Skip("scripts/test-traces runs this test")
	}
	text, err := os.ReadFile(testdata + file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		table = append(table, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return table[1:]
}

func execute(t *testing.T, environment []string, command ...string) (output string, err error) {
	t.Helper()
	c := exec.CommandContext(t.Context(), command[0], command[1:]...)
	c.Env, c.Dir = append(os.Environ(), environment...), t.TempDir()
	text, err := c.CombinedOutput()
	return string(text), err
}

func record(t *testing.T, api string, environment []string, command ...string) (trace string) {
	t.Helper()
	trace = filepath.Join(t.TempDir(), "program.trace")
	if output, err := execute(t, environment, slices.Concat([]string{"apitrace", "trace", "--api", api, "--output", trace}, command)...); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return trace
}

// A verdict is a case of results.json, and the text that glcheck prints for it.
type verdict struct {
	Verdict            string
	Findings, Warnings []scene.Finding
	text               string
}

func judge(t *testing.T, trace string) verdict {
	t.Helper()
	folder := t.TempDir()
	command := []string{*glcheck, "run", "--gpu", "require", "--timeout", "5m", "--out", folder, trace}
	if worker := os.Getenv("GLCHECK_TEST_WORKER"); worker != "" {
		command = append(command, "--worker", worker)
	}
	output, _ := execute(t, nil, command...) // the verdict is in the file
	var results struct{ Cases []verdict }
	text, _ := os.ReadFile(filepath.Join(folder, "results.json"))
	if err := json.Unmarshal(text, &results); err != nil || len(results.Cases) != 1 {
		t.Fatalf("%v\n%s", err, output)
	}
	results.Cases[0].text = output
	return results.Cases[0]
}

func compile(t *testing.T, name string) (program string) {
	t.Helper()
	source, err := filepath.Abs(testdata + "apps/" + name + ".c")
	program = filepath.Join(t.TempDir(), name)
	if output, failure := execute(t, nil, "cc", source, "-o", program, "-lglfw", "-lGL", "-lm"); cmp.Or(err, failure) != nil {
		t.Fatalf("%v\n%s", cmp.Or(err, failure), output)
	}
	return program
}

// withInterlock lets a driver that lacks the extension take the calls. It then runs nothing.
var withInterlock = []string{"MESA_EXTENSION_OVERRIDE=+GL_ARB_fragment_shader_interlock", "GALLIUM_NOOP=1"}

func TestMistakesInRealPrograms(t *testing.T) {
	programs := map[string]string{}
	for _, row := range rows(t, "apps/expected.tsv") {
		name, argument, want, rule, call := row[0], row[1], row[2], row[3], regexp.MustCompile(`\((`+row[4]+`)\)`)
		if programs[name] == "" {
			programs[name] = compile(t, name)
		}
		command, environment := []string{programs[name]}, map[string][]string{"interlock": withInterlock}[name]
		if argument != "-" {
			command = append(command, argument)
		}
		t.Run(name+"/"+argument, func(t *testing.T) {
			t.Parallel()
			trace := record(t, "gl", environment, command...)
			got := judge(t, trace)
			isCited := slices.ContainsFunc(got.Findings, func(f scene.Finding) bool {
				return (rule == "-" || string(f.Rule) == rule) && call.MatchString(f.Message+strings.Join(f.Notes, "\n"))
			})
			switch {
			case got.Verdict == "reference-only" && want == "pass" && environment != nil:
				t.Skip("the driver has no interlock; GLCHECK_TEST_WORKER names another, such as Zink")
			case got.Verdict != want, want == "pass" && len(got.Warnings) > 0, want != "pass" && !isCited:
				t.Errorf("want %v, got\n%s", row[2:], got.text)
			case want == "pass" && environment == nil:
				compareWithReplay(t, "gl", trace)
			}
		})
	}
}

func TestOtherPeoplesPrograms(t *testing.T) {
	known := map[string]string{}
	for _, row := range rows(t, "traces/known.tsv") {
		known[row[0]] = row[1]
	}
	for i, row := range rows(t, "traces/programs.tsv") {
		kind, api, command := row[0], row[1], strings.Fields(row[2])
		if *quick && i%12 != 0 {
			continue
		}
		if kind == "piglit" {
			command[0] = filepath.Join(*piglit, "bin", command[0])
		}
		t.Run(kind+"/"+row[2], func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(command[0]); err != nil && kind == "piglit" {
				t.Skip("this release of piglit lacks it")
			}
			trace := record(t, api, []string{"PIGLIT_SOURCE_DIR=" + *piglit, "PIGLIT_PLATFORM=glx"}, command...)
			if kind == "application" {
				compareWithReplay(t, api, trace)
			}
			got, want := judge(t, trace), cmp.Or(known[row[2]], "pass")
			if got.Verdict != want {
				t.Errorf("want %s, got\n%s", want, got.text)
			}
		})
	}
}

// compareWithReplay holds the reference's frames to those of apitrace's own replay, which shares nothing with the importer.
func compareWithReplay(t *testing.T, api, trace string) {
	t.Helper()
	const leastShare = 0.98
	prefix := filepath.Join(t.TempDir(), "frame")
	// llvmpipe's usual filter works in 8 bits, and darkens each mip level that it generates.
	exactFilter := []string{"GALLIVM_PERF=no_aos_sampling,no_quad_lod"}
	if output, err := execute(t, exactFilter, "apitrace", "dump-images", "--output", prefix, trace); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	pictures, _ := filepath.Glob(prefix + "*.png")
	file, _ := os.ReadFile(trace)
	frames, err := importAll(file)
	if err != nil || len(pictures) == 0 {
		t.Fatalf("%d pictures: %v", len(pictures), err)
	}
	s := apitrace.Join(frames...)
	plan, err := reference.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Run(t.Context(), reference.Options{Profile: s.DefaultProfile()})
	if err != nil {
		t.Fatal(err)
	}
	for i, picture := range pictures {
		name := fmt.Sprint("frame-", i+1)
		share := closeShare(t, picture, s.Images[name], result.Capture.Resources[name])
		t.Logf("%s: %.2f%% of the pixels are close to the replay's", name, 100*share)
		// With EGL, the replay draws its first frame while its window is still 32 pixels wide.
		if share < leastShare && (i > 0 || api != "egl") {
			t.Fail()
		}
	}
}

// closeShare returns the share of a picture's pixels that are within 8 codes of a frame's.
func closeShare(t *testing.T, file string, frame *scene.Image, content scene.Words) float64 {
	t.Helper()
	r, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	picture, err := png.Decode(r)
	if err != nil || frame == nil || [2]int{picture.Bounds().Dx(), picture.Bounds().Dy()} != sizeOf(frame) {
		t.Fatalf("%s does not match the frame %+v: %v", file, frame, err)
	}
	count := 0
	for i, texel := range content {
		r, g, b, _ := picture.At(i%frame.Width, frame.Height-1-i/frame.Width).RGBA()
		distance := 0
		for channel, value := range []uint32{r, g, b} {
			difference := int(value>>8) - int(texel>>(8*channel)&0xFF)
			distance = max(distance, difference, -difference)
		}
		if distance <= 8 {
			count++
		}
	}
	return float64(count) / float64(len(content))
}

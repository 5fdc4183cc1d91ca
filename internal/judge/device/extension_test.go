package device_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/suite"
)

var everyExtension = flag.Bool("every-extension", false, "hide every extension that glcheck knows, and run every case that it could affect")

const indirectParameters = "GL_ARB_indirect_parameters"

// mainExtensions are those of llvmpipe's that most cases rely on.
var mainExtensions = []string{indirectParameters, "GL_ARB_shader_draw_parameters", "GL_ARB_shader_ballot", "GL_ARB_gpu_shader_int64"}

// TestHiddenExtensions has Mesa hide one extension at a time. No case may go
// wrong that does not with the extension.
func TestHiddenExtensions(t *testing.T) {
	full := workertest.Open(t)
	if !strings.Contains(full.Driver().Version, "Mesa") {
		t.Skip("only Mesa can hide an extension")
	}
	extensions := mainExtensions
	if *everyExtension {
		extensions = namedInSource(t, full.Driver().Extensions)
	}
	cases := surveySuite(t)
	for _, extension := range extensions {
		t.Run(extension, func(t *testing.T) {
			hidden := openWithout(t, extension)
			chosen := affectedBy(extension, cases)
			chosen = append(chosen, asking(t, extension, "require"), asking(t, extension, "enable"))
			verdicts := map[judge.Verdict]int{}
			for i, c := range judgeAll(t, hidden, chosen) {
				verdicts[c.Verdict]++
				if c.Verdict == judge.Pass || c.Verdict == judge.ReferenceOnly {
					continue
				}
				if usual := judgeAll(t, full, chosen[i:i+1])[0]; usual.Verdict != c.Verdict || usual.Blame != c.Blame {
					t.Errorf("%s is %s without the extension, and %s with it: %s", chosen[i].ID, c.Verdict, usual.Verdict, c.Reason)
				}
			}
			if verdicts[judge.Pass] == 0 || verdicts[judge.ReferenceOnly] == 0 {
				t.Error("some cases must still pass, and some must be kept off the driver")
			}
			t.Logf("%d cases: %v", len(chosen), verdicts)
		})
	}
}

// namedInSource returns those of some extensions that the GLSL front end or package gpu names.
func namedInSource(t *testing.T, extensions []string) []string {
	var source strings.Builder
	for _, folder := range []string{"reference/internal/check", "gpu", "scene"} {
		files, _ := filepath.Glob("../../../" + folder + "/*.go")
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			source.Write(text)
		}
	}
	return slices.DeleteFunc(slices.Clone(extensions), func(name string) bool {
		return !strings.Contains(source.String(), strings.TrimPrefix(name, "GL_")+`"`)
	})
}

func openWithout(t *testing.T, extension string) *worker.Worker {
	command := "LIBGL_ALWAYS_SOFTWARE=1 MESA_EXTENSION_OVERRIDE=-" + extension + " " + workertest.Command(t)
	w, err := worker.Open(t.Context(), worker.Options{Command: command, Context: protocol.EGL, Device: -1})
	if _, refused := errors.AsType[*scene.Refusal](err); refused && !slices.Contains(mainExtensions, extension) {
		t.Skip("without a part of OpenGL 4.5, no driver is opened:", err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	if w.Driver().Has(extension) {
		t.Skip("this driver cannot hide it")
	}
	// Mesa has one switch for dozens of extensions that are always on. Without
	// it, Mesa 26 rejects formats of OpenGL 3.0, and so is no sound driver.
	if !w.Driver().Has("GL_ARB_direct_state_access") {
		t.Skip("hiding it takes away parts of the OpenGL version that the driver claims")
	}
	return w
}

// A surveyedCase is a case with what tells whether an extension bears on it.
type surveyedCase struct {
	scene.Case
	source   string
	indirect bool
}

func surveySuite(t *testing.T) (all []surveyedCase) {
	cases, err := suite.Cases()
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		if !*everyExtension && i > 0 && path.Dir(c.ID) == path.Dir(cases[i-1].ID) {
			continue
		}
		s, err := c.Load()
		if err != nil {
			t.Fatal(err)
		}
		surveyed := surveyedCase{Case: c}
		for _, program := range s.Programs {
			for _, shader := range program.Sources() {
				surveyed.source += shader.Text()
			}
		}
		surveyed.indirect = slices.ContainsFunc(s.Steps, func(step scene.Step) bool {
			return step.Draw != nil && (step.Draw.Indirect != nil || len(step.Draw.Leftover) > 0)
		})
		all = append(all, surveyed)
	}
	return all
}

// affectedBy returns the cases that name an extension or make calls of it. The
// full test adds the first case of every family, in case the use is hidden.
func affectedBy(extension string, cases []surveyedCase) (chosen []scene.Case) {
	for i, c := range cases {
		first := i == 0 || path.Dir(c.ID) != path.Dir(cases[i-1].ID)
		if strings.Contains(c.source, extension) || c.indirect && extension == indirectParameters || first && *everyExtension {
			chosen = append(chosen, c.Case)
		}
	}
	return chosen
}

// asking returns a case whose shader asks for an extension, and uses nothing of it.
func asking(t *testing.T, extension, behavior string) scene.Case {
	if extension == "GL_KHR_shader_subgroup" { // GLSL knows only its parts
		extension += "_basic"
	}
	return parse(t, fmt.Sprintf(`version: 1
programs:
  p: {compute: "#version 450\n#extension %s : %s\nlayout(local_size_x = 1) in; void main() {}"}
steps: [dispatch: {program: p, groups: 1}]`, extension, behavior))
}

func judgeAll(t *testing.T, d judge.Device, cases []scene.Case) (all []*judge.Result) {
	options := judge.Options{Device: judge.Share(d), Repeat: 1, Timeout: 5 * time.Minute}
	for _, c := range cases {
		all = append(all, judge.Case(t.Context(), c, options))
	}
	return all
}

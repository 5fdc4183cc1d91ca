//go:build linux

package worker_test

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/scene"
)

func expectWorkingDevice(t *testing.T, w *worker.Worker) {
	cases, err := scene.Loader{}.Load("../../../testdata/scenes/valid/cull-atomic.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	capture, err := w.Run(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	if misses := compare.Checks(s, capture); len(misses) > 0 {
		t.Errorf("misses: %+v", misses)
	}
	if pattern, err := w.Pattern(t.Context(), scene.Layout{Samples: 4}); err != nil || len(pattern.Coverage) != 4 {
		t.Errorf("pattern: %v, %v", pattern, err)
	}
}

func TestLlvmpipeThroughEGL(t *testing.T) { expectWorkingDevice(t, workertest.Open(t)) }

func TestLlvmpipeThroughGLFW(t *testing.T) {
	if _, err := exec.LookPath("xvfb-run"); err != nil {
		workertest.Missing(t, err.Error())
	}
	w, err := worker.Open(t.Context(), worker.Options{Command: "xvfb-run -a " + workertest.Command(t), Context: "glfw", Device: -1})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	if w.Driver().Context != "glfw window" {
		t.Errorf("context: %s", w.Driver().Context)
	}
	expectWorkingDevice(t, w)
}

func TestAMissingDriverIsRefusedWithAMend(t *testing.T) {
	workertest.Open(t).Close()
	for _, test := range []struct{ environment, context, reason string }{
		{"GALLIUM_DRIVER=softpipe", "egl", "softpipe offers OpenGL 3.3"},
		{"__EGL_VENDOR_LIBRARY_FILENAMES=/none", "egl", "no devices"},
		{"DISPLAY=", "glfw", "no display"},
	} {
		w, err := worker.Open(t.Context(), worker.Options{Command: test.environment + " " + workertest.Command(t), Context: protocol.Context(test.context), Device: -1})
		if err == nil {
			w.Close()
			if !w.Driver().Software {
				continue // this machine has a GPU as well
			}
		}
		if refusal, ok := errors.AsType[*scene.Refusal](err); !ok || !strings.Contains(refusal.Reason, test.reason) || refusal.Mend == "" {
			t.Errorf("%s: got %v, want %q", test.environment, err, test.reason)
		}
	}
}

func TestSurveyNamesEveryDevice(t *testing.T) {
	renderer := workertest.Open(t).Driver().Renderer
	devices, err := worker.Survey(t.Context(), worker.Options{Command: workertest.Command(t)})
	if all := strings.Join(devices, "\n"); err != nil || !strings.Contains(all, renderer) || !strings.Contains(all, "glfw window") {
		t.Errorf("got %q, %v", devices, err)
	}
}

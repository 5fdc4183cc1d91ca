package gpu

import (
	"runtime"
	"testing"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/scene"
)

// open gives the test's goroutine a context. Subtests cannot use it.
func open(t *testing.T) *Device {
	runtime.LockOSThread()
	d, err := Open(EGL, AnyDevice)
	if err != nil {
		workertest.Missing(t, err.Error())
	}
	t.Cleanup(func() {
		d.Close()
		runtime.UnlockOSThread()
	})
	return d
}

// each calls visit with every case of a scene file, or of the text if there is one.
func each(t *testing.T, file, text string, visit func(id string, s *scene.Scene)) {
	t.Helper()
	cases, err := scene.Loader{}.Parse(file, []byte(text))
	if text == "" {
		cases, err = scene.Loader{}.Load(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		s, err := c.Load()
		if err != nil {
			t.Fatal(err)
		}
		visit(c.ID, s)
	}
}

func mustRun(t *testing.T, d *Device, s *scene.Scene) *scene.Capture {
	t.Helper()
	capture, err := d.Run(s)
	if err != nil {
		t.Fatal(err)
	}
	return capture
}

func expectChecks(t *testing.T, id string, s *scene.Scene, capture *scene.Capture) {
	t.Helper()
	if len(capture.Rejected)+len(capture.Errors) > 0 {
		t.Errorf("%s: rejected %v, errors %v, messages %v", id, capture.Rejected, capture.Errors, capture.Messages)
	}
	for _, miss := range compare.Checks(s, capture) {
		t.Errorf("%s: %s: %v", id, miss.Check.Position, miss.Examples)
	}
}

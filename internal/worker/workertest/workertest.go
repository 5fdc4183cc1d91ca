// Package workertest gives tests a real driver: Mesa's llvmpipe behind a worker.
package workertest

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/glcheck/glcheck/internal/worker"
)

// Open builds and starts a worker that ends with the test. It sets the test's
// environment, so that other programs that it starts get llvmpipe too.
func Open(t *testing.T) *worker.Worker {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("needs Mesa's EGL")
	}
	t.Setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json")
	t.Setenv("LIBGL_ALWAYS_SOFTWARE", "1")
	program := filepath.Join(t.TempDir(), "glcheck-gpu")
	if output, err := exec.Command("go", "build", "-o", program, "github.com/glcheck/glcheck/cmd/glcheck-gpu").CombinedOutput(); err != nil {
		t.Fatalf("%v (`make test` installs what the worker needs)\n%s", err, output)
	}
	w, err := worker.Open(t.Context(), worker.Options{Command: "exec '" + program + "'", Context: "egl", Device: -1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

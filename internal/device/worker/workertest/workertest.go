// Package workertest gives tests a real driver.
package workertest

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/internal/device/worker"
)

const workerPackage = "github.com/glcheck/glcheck/cmd/glcheck-gpu"

// override names a worker that tests use, with its best device, in place of
// this checkout's worker on llvmpipe. That is how they reach real hardware.
const override = "GLCHECK_TEST_WORKER"

// build leaves the worker in Go's build cache, so that starting it is quick.
var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "run", workerPackage).CombinedOutput()
})

// Command returns a shell command that starts the worker.
func Command(tb testing.TB) string {
	tb.Helper()
	if os.Getenv(override) == "" {
		if output, err := build(); err != nil {
			Missing(tb, "the worker does not build: "+string(output))
		}
	}
	return cmp.Or(os.Getenv(override), "go run "+workerPackage)
}

// Open opens Mesa's llvmpipe through EGL, until the test ends.
func Open(tb testing.TB) *worker.Worker {
	tb.Helper()
	options := worker.Options{Command: Command(tb), Context: protocol.EGL, Device: -1}
	for {
		w, err := worker.Open(tb.Context(), options)
		if err != nil {
			Missing(tb, "llvmpipe cannot be opened: "+err.Error())
		}
		if os.Getenv(override) != "" || strings.Contains(w.Driver().Renderer, "llvmpipe") {
			tb.Cleanup(w.Close)
			return w
		}
		w.Close()
		options.Device++
	}
}

// Missing skips a test for lack of a tool. In CI, where nothing may be missing, it fails it.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatal(what)
	}
	tb.Skip(what)
}

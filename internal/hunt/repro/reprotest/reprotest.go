// Package reprotest builds and runs a repro.c for tests.
package reprotest

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"testing"
)

// Run builds a program as strict C99 with no warnings, runs it on llvmpipe, and
// returns its exit code and output.
func Run(t *testing.T, source []byte) (int, string) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "repro")
	build := exec.Command("cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wno-overlength-strings", "-Werror", "-x", "c", "-", "-lEGL", "-o", program)
	build.Stdin = bytes.NewReader(source)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	run := exec.CommandContext(t.Context(), program)
	run.Env = append(run.Environ(), "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json", "LIBGL_ALWAYS_SOFTWARE=1")
	output, err := run.CombinedOutput()
	if run.ProcessState == nil {
		t.Fatal(err)
	}
	return run.ProcessState.ExitCode(), string(output)
}

// Package reprotest builds and runs a repro.c for tests.
package reprotest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Run builds a program as strict C99 with no warnings, runs it on llvmpipe, and
// returns its exit code and output.
func Run(t *testing.T, source []byte) (int, string) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "repro")
	compile(t, source, "cc", "-lEGL", "-o", program)
	run := exec.CommandContext(t.Context(), program)
	run.Env = append(run.Environ(), "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json", "LIBGL_ALWAYS_SOFTWARE=1")
	output, err := run.CombinedOutput()
	if run.ProcessState == nil {
		t.Fatal(err)
	}
	return run.ProcessState.ExitCode(), string(output)
}

func compile(t *testing.T, source []byte, compiler string, options ...string) {
	t.Helper()
	strict := []string{"-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wno-overlength-strings", "-Werror", "-x", "c", "-"}
	build := exec.Command(compiler, append(strict, options...)...)
	build.Stdin = bytes.NewReader(source)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// BuildForWindows compiles a program with mingw, for GLFW. It does not link, for lack of that library.
func BuildForWindows(t *testing.T, source []byte) {
	t.Helper()
	const compiler = "x86_64-w64-mingw32-gcc"
	if _, err := exec.LookPath(compiler); err != nil {
		t.Skip(err)
	}
	// The headers of OpenGL and GLFW serve any system, unlike the others beside them.
	include := t.TempDir()
	for _, folder := range []string{"GL", "GLFW", "KHR"} {
		if err := os.CopyFS(filepath.Join(include, folder), os.DirFS("/usr/include/"+folder)); err != nil {
			t.Skip(err)
		}
	}
	compile(t, source, compiler, "-DUSE_GLFW", "-Wno-cast-function-type", "-I", include, "-c", "-o", filepath.Join(include, "repro.o"))
}

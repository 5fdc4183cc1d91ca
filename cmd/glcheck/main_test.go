package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain lets the test binary stand in for glcheck, under that name on PATH.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"glcheck": main}) }

// root is the top of the repository.
var root, _ = filepath.Abs("../..")

// buildWorker builds glcheck-gpu once, and returns its path.
var buildWorker = sync.OnceValues(func() (string, error) {
	self, err := exec.LookPath("glcheck")
	if err != nil {
		return "", err
	}
	// Not beside glcheck, but within the folder that testscript removes.
	worker := filepath.Join(filepath.Dir(self), "worker", "glcheck-gpu")
	if output, err := exec.Command("go", "build", "-o", worker, "../glcheck-gpu").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w (`make test` installs what the worker needs)\n%s", err, output)
	}
	return worker, nil
})

// TestScripts runs testdata/*.txtar. Scripts find the repository at $ROOT, and have two more commands:
//
//	exits CODE COMMAND...   runs a command and checks its exit code
//	gpu                     puts the worker on PATH, with Mesa's llvmpipe as its driver
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "gpu": useGPU},
	})
}

func exits(ts *testscript.TestScript, _ bool, arguments []string) {
	code := 0
	if err := ts.Exec(arguments[1], arguments[2:]...); err != nil {
		failure, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != arguments[0] {
		ts.Fatalf("exit code %d, want %s", code, arguments[0])
	}
}

// llvmpipe makes results the same on a machine that has a real GPU too.
var llvmpipe = map[string]string{
	"__EGL_VENDOR_LIBRARY_FILENAMES": "/usr/share/glvnd/egl_vendor.d/50_mesa.json",
	"__GLX_VENDOR_LIBRARY_NAME":      "mesa",
	"LIBGL_ALWAYS_SOFTWARE":          "1",
}

func useGPU(ts *testscript.TestScript, _ bool, _ []string) {
	worker, err := buildWorker()
	ts.Check(err)
	ts.Setenv("PATH", filepath.Dir(worker)+string(os.PathListSeparator)+ts.Getenv("PATH"))
	for name, value := range llvmpipe {
		ts.Setenv(name, value)
	}
}

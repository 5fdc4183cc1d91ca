package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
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
			env.Values[testKey{}] = env.T()
			env.Setenv("ROOT", root)
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("PATH", withoutWorkers(env.Getenv("PATH")))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "gpu": useGPU},
	})
}

// withoutWorkers takes an installed glcheck-gpu off a PATH, since scripts must be able to run with no driver.
func withoutWorkers(path string) string {
	folders := slices.DeleteFunc(filepath.SplitList(path), func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, "glcheck-gpu"))
		return err == nil
	})
	return strings.Join(folders, string(filepath.ListSeparator))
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

// gpuVariables puts the worker on a PATH, and selects llvmpipe also on a machine with a real GPU.
func gpuVariables(tb testing.TB, path string) []string {
	worker, err := buildWorker()
	if err != nil {
		workertest.Missing(tb, err.Error())
	}
	return []string{
		"PATH=" + filepath.Dir(worker) + string(os.PathListSeparator) + path,
		"__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json",
		"__GLX_VENDOR_LIBRARY_NAME=mesa",
		"LIBGL_ALWAYS_SOFTWARE=1",
		"GITHUB_ACTIONS=",
	}
}

// withGPU returns the environment for a glcheck that finds llvmpipe.
func withGPU(t *testing.T) []string {
	return append(os.Environ(), gpuVariables(t, os.Getenv("PATH"))...)
}

type testKey struct{}

func useGPU(ts *testscript.TestScript, _ bool, _ []string) {
	for _, variable := range gpuVariables(ts.Value(testKey{}).(testing.TB), ts.Getenv("PATH")) {
		name, value, _ := strings.Cut(variable, "=")
		ts.Setenv(name, value)
	}
}

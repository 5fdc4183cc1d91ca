package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/scene"
)

type traceFlags struct {
	runFlags
	file string
	api  windowAPI
}

// A windowAPI is the library through which a program gets its context.
type windowAPI string

const (
	apiAuto windowAPI = "auto"
	apiGL   windowAPI = "gl" // GLX, or WGL on Windows
	apiEGL  windowAPI = "egl"
)

func traceCommand() *cobra.Command {
	var f traceFlags
	command := &cobra.Command{
		Use:   "trace [flags] -- PROGRAM [ARGUMENT]...",
		Short: "Record an application with apitrace, and judge its frames",
		Long: `Trace runs a program under apitrace until it ends, and then judges the trace as
run does. The trace is kept, so that it can be judged again or on another machine.`,
		Example: `  glcheck trace -- ./game --level 2
  glcheck trace --frames 100-102 --gpu off -- ./game
  glcheck run glcheck-results/game.trace     judge it again`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.trace,
	}
	command.Flags().SetInterspersed(false) // flags after the program are its own
	command.Flags().StringVar(&f.file, "save", "", "`FILE` for the trace (default: PROGRAM.trace in --out)")
	choiceVar(command, &f.api, "api", "what the program opens its context with; auto tries GLX or WGL, then EGL", apiAuto, apiGL, apiEGL)
	f.add(command)
	return command
}

func (f *traceFlags) trace(command *cobra.Command, program []string) error {
	if _, err := exec.LookPath("apitrace"); err != nil {
		return fmt.Errorf("apitrace records the program, and it is not on PATH. To install it:\n  %s", installAdvice())
	}
	if _, err := exec.LookPath(program[0]); err != nil {
		return err
	}
	known, err := f.output.prepare()
	if err != nil {
		return err
	}
	file, err := f.claim(program[0])
	if err != nil {
		return err
	}
	// Recording may take long, fail or be killed. The previous run's results must be gone by then.
	planned := run.NewPlan([]scene.Case{{ID: file}}, f.shard)
	planned.Glcheck = version()
	if err := f.output.begin(&planned.Run, f.resume); err != nil {
		return err
	}
	if err := f.record(command, program, file); err != nil {
		return err
	}
	fmt.Fprintln(command.OutOrStdout(), "recorded", file)
	cases, err := findCases(command, file)
	if err != nil {
		return err
	}
	return f.runCases(command, cases, known)
}

func installAdvice() string {
	if runtime.GOOS == "linux" {
		return "sudo apt install apitrace-tracers apitrace (Debian, Ubuntu), or dnf or pacman with the name apitrace"
	}
	return "unpack a release from https://github.com/apitrace/apitrace/releases, and put its bin folder on PATH"
}

// claim returns the name of the file to record into, and makes sure that no such file exists. Otherwise an old
// trace would be judged if the program recorded nothing.
func (f *traceFlags) claim(program string) (string, error) {
	name := strings.TrimSuffix(filepath.Base(program), ".exe")
	file := cmp.Or(f.file, filepath.Join(f.output.folder, name+".trace"))
	if !catalog.IsTrace(file) {
		return "", fmt.Errorf("--save takes a name that ends in .trace, unlike %s", file)
	}
	if _, err := os.Lstat(file); err == nil && f.file != "" {
		return "", fmt.Errorf("%s exists; remove it, or choose another --save", file)
	}
	if err := os.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return file, os.MkdirAll(filepath.Dir(file), 0o777)
}

// record runs the program. One that crashes still leaves a trace that is worth judging.
func (f *traceFlags) record(command *cobra.Command, program []string, file string) error {
	absolute, err := filepath.Abs(file) // the program may change its folder
	if err != nil {
		return err
	}
	apis := []windowAPI{f.api}
	if f.api == apiAuto {
		apis = []windowAPI{apiGL, apiEGL}
	}
	for i, api := range apis {
		if i > 0 {
			command.PrintErrln("glcheck: the program made no context through GLX or WGL, so it is run again for EGL; --api egl spares the first run")
			_ = os.Remove(file) // it may not exist
		}
		apitrace := exec.CommandContext(command.Context(), "apitrace", append([]string{"trace", "--api", string(api), "--output", absolute, "--"}, program...)...)
		apitrace.Stdin, apitrace.Stdout, apitrace.Stderr = os.Stdin, command.ErrOrStderr(), command.ErrOrStderr()
		runErr := apitrace.Run()
		if command.Context().Err() != nil {
			return fmt.Errorf("interrupted; `glcheck run %s` judges what was recorded", file)
		}
		if runErr != nil {
			command.PrintErrf("glcheck: %s ended with: %v\n", program[0], runErr)
		}
		if info, err := os.Stat(file); err == nil && info.Size() > 0 {
			return nil
		}
	}
	return fmt.Errorf("%s made no OpenGL call that apitrace saw", program[0])
}

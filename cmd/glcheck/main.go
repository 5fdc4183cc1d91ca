// Command glcheck runs one GLSL source on an OpenGL driver and on a pure-Go
// reference, and says whose fault a difference is. See `glcheck --help`.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/output/report"
)

// Exit codes besides those of the verdicts.
const (
	exitInvalid     = 2
	exitNoDriver    = 3
	exitInterrupted = 130
)

// An exitError ends the program with an exit code. It prints its cause, if it has one.
type exitError struct {
	code  int
	cause error
}

func (e exitError) Error() string { return fmt.Sprint(e.cause) }

// interruptGrace is how long a command gets to store its results after an interrupt.
const interruptGrace = 10 * time.Second

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() {
		stop() // a second Ctrl-C ends the program at once
		time.Sleep(interruptGrace)
		os.Exit(exitInterrupted)
	})
	cobra.EnableCommandSorting = false
	err := rootCommand().ExecuteContext(ctx)
	outcome, ok := errors.AsType[exitError](err)
	if err != nil && !ok {
		outcome = exitError{exitInvalid, err}
	}
	if outcome.cause != nil {
		report.Note(os.Stderr, "glcheck: %v", outcome.cause)
	}
	if ctx.Err() != nil && outcome.code != 0 {
		outcome.code = exitInterrupted
	}
	os.Exit(outcome.code)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "glcheck",
		Short: "Is it my shader, or the driver?",
		Long: `glcheck runs one GLSL source on an OpenGL driver and on a pure-Go reference,
compares every buffer and sample, and says whose fault a difference is.

Exit codes: 0 all is well; 1 a case failed, crashed, timed out or is undefined,
or has a warning under --strict; 2 the input or the call is invalid or
unsupported; 3 --gpu require found no driver; 130 interrupted.`,
		Example: `  glcheck trace -- ./game      record an application, and judge its frames
  glcheck run                  test this machine's driver with the built-in suite
  glcheck init blend           write a scene and its shaders into ./blend
  glcheck run blend            test them`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee `%s --help`", err, command.CommandPath())
	})
	addGroup(root, "Testing:", traceCommand(), runCommand(), whyCommand(), initCommand(), lintCommand(), listCommand(), mergeCommand())
	addGroup(root, "Looking into a driver:", infoCommand(), bundleCommand(), fuzzCommand(), recordCommand(), benchCommand())
	root.AddCommand(explainCommand(), exportCommand(), schemaCommand(), versionCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

package main

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/device/connection"
	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/internal/device/recording"
	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/scene"
)

// deviceFlags are the flags of every command that opens a driver.
type deviceFlags struct {
	worker.Options
	gpu     gpuUse
	against string
}

// A gpuUse is a value of --gpu.
type gpuUse string

const (
	gpuAuto    gpuUse = "auto"
	gpuRequire gpuUse = "require"
	gpuOff     gpuUse = "off"
)

// add adds the flags that say which driver to open.
func (f *deviceFlags) add(command *cobra.Command) {
	choiceVar(command, &f.Context, "context", "how to open OpenGL: a headless EGL device or a hidden window", protocol.Auto, protocol.EGL, protocol.GLFW)
	command.Flags().IntVar(&f.Device, "device", -1, "open EGL device `N` of glcheck info; -1 prefers real hardware")
	command.Flags().StringVar(&f.Command, "worker", "", "shell `COMMAND` that starts the worker, such as 'ssh rig glcheck-gpu'")
}

// addOptional also adds --gpu, for a command that can do without a driver.
func (f *deviceFlags) addOptional(command *cobra.Command) {
	choiceVar(command, &f.gpu, "gpu", "use a driver if there is one, insist on one, or use none", gpuAuto, gpuRequire, gpuOff)
	f.add(command)
}

// addAgainst adds --against, for a command that can use a recording in place of a driver.
func (f *deviceFlags) addAgainst(command *cobra.Command) {
	command.Flags().StringVar(&f.against, "against", "", "take the driver's side from a `RECORDING` of glcheck record")
	command.MarkFlagsMutuallyExclusive("against", "worker")
}

// An openedDriver is a live or recorded driver, or else the reason why there is none.
type openedDriver struct {
	device judge.Device
	absent *scene.Refusal
	close  func()

	recorded func(*scene.Scene) *judge.Control // looks up a control's outcome; set only for a recording
}

const openTimeout = 20 * time.Second

// open opens the driver. Its absence is an error unless --gpu allows for it.
func (f *deviceFlags) open(ctx context.Context) (openedDriver, error) {
	none := openedDriver{close: func() {}}
	if f.Device < -1 {
		return none, errors.New("--device takes a number from 0; `glcheck info` lists the devices")
	}
	if f.against != "" { // no GPU is used, so --gpu off has nothing to forbid
		player, err := recording.Open(f.against)
		if err != nil {
			return none, err
		}
		return openedDriver{device: player, close: none.close, recorded: player.Control}, nil
	}
	if f.gpu == gpuOff {
		none.absent = &scene.Refusal{Reason: "--gpu is off", Mend: "leave that flag out to test a driver too"}
		return none, nil
	}
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	w, err := worker.Open(ctx, f.Options)
	switch {
	case err == nil:
		return openedDriver{device: w, close: w.Close}, nil
	case f.gpu == gpuAuto && errors.As(err, &none.absent):
		return none, nil
	}
	return none, exitError{exitNoDriver, err}
}

// connect returns the driver in the form that [glcheck.Options] takes.
func (o openedDriver) connect() *glcheck.Driver {
	if o.device == nil {
		return connection.Absent(o.absent)
	}
	return connection.To(run.Followed(o.device), o.recorded, nil)
}

// printDriver prints the line that the `driver` lines of a baseline are matched against.
func printDriver(w io.Writer, driver *results.Driver) {
	report.Note(w, "driver: %s (%s)", driver, driver.Context)
}

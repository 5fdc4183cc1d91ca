// Package worker starts glcheck-gpu and makes it look like a device. A worker
// that crashes or hangs is replaced at the next request.
package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/scene"
)

const programName = "glcheck-gpu"

// Options say which worker to start and which device it opens.
type Options struct {
	Command string // a shell command; empty: glcheck-gpu beside this program, then on PATH
	Context protocol.Context
	Device  int // index of an EGL device, or -1
}

// A Fault is a crash, a hang or other misbehaviour of the worker or its driver.
type Fault struct {
	Cause   string
	Output  string // what the worker and the driver printed meanwhile
	Timeout bool
}

func (f *Fault) Error() string { return f.Cause }

// A Worker is an open device in another process. It serves one request at a
// time. Its errors are [*Fault] and [*scene.Refusal].
type Worker struct {
	options Options
	driver  scene.Driver

	mutex   sync.Mutex
	process *process
}

// Open starts a worker and opens its device. Every failure is a [*scene.Refusal].
func Open(ctx context.Context, options Options) (*Worker, error) {
	w := &Worker{options: options}
	reply, err := w.restart(ctx)
	if err != nil {
		return nil, asRefusal(err)
	}
	w.driver = reply.Driver
	return w, nil
}

// Survey returns a line about each device that a worker finds.
func Survey(ctx context.Context, options Options) ([]string, error) {
	p, err := options.start()
	if err != nil {
		return nil, err
	}
	reply, err := p.exchange(ctx, protocol.Request{Kind: protocol.Survey})
	if err != nil {
		return nil, asRefusal(err)
	}
	p.stop()
	return reply.Devices, nil
}

// asRefusal turns a fault of a worker that is starting into the reason why there is no driver.
func asRefusal(err error) error {
	fault, ok := errors.AsType[*Fault](err)
	if !ok {
		return err
	}
	refusal := &scene.Refusal{Reason: "no driver could be opened: " + fault.Cause, Mend: "check that " + programName + " of this release starts by itself"}
	if firstLine, _, _ := strings.Cut(fault.Output, "\n"); firstLine != "" {
		refusal.Reason += ": " + firstLine
	}
	if strings.Contains(refusal.Reason, protocol.Mismatch) {
		refusal.Mend = "install both from one release, or build both again with `make build`"
	}
	if strings.Contains(fault.Output, "shared libraries") {
		refusal.Mend = "install the OpenGL libraries (Debian and Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri libx11-6)"
	}
	return refusal
}

func (o Options) start() (*process, error) {
	command, err := o.command()
	if err != nil {
		return nil, err
	}
	p, err := start(command)
	if err != nil {
		return nil, &scene.Refusal{Reason: "the worker does not start: " + err.Error(), Mend: "install it again; in a checkout, `make build` builds it"}
	}
	return p, nil
}

func (o Options) command() (*exec.Cmd, error) {
	if o.Command != "" {
		if info, err := os.Stat(o.Command); err == nil && info.Mode().IsRegular() && strings.ContainsAny(o.Command, `/\`) {
			return exec.Command(o.Command), nil // run a path without a shell, so that it needs no quoting
		}
		return shell(o.Command), nil
	}
	places := []string{programName}
	if self, err := os.Executable(); err == nil {
		places = []string{filepath.Join(filepath.Dir(self), programName), programName}
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return exec.Command(path), nil
		}
	}
	return nil, &scene.Refusal{
		Reason: programName + " is neither beside glcheck nor on PATH",
		Mend:   "install it there, or name it with --worker; in a checkout, `make build` builds it",
	}
}

// restart starts a process and opens the device in it.
func (w *Worker) restart(ctx context.Context) (*protocol.Reply, error) {
	p, err := w.options.start()
	if err != nil {
		return nil, err
	}
	reply, err := p.exchange(ctx, protocol.Request{Kind: protocol.Open, Context: w.options.Context, Device: w.options.Device})
	if err != nil {
		return nil, err
	}
	if reply.Refusal != nil {
		p.stop()
		return nil, reply.Refusal
	}
	w.process = p
	return reply, nil
}

// ask sends a request, to a new process if the last one is gone.
func (w *Worker) ask(ctx context.Context, request protocol.Request) (*protocol.Reply, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.process == nil {
		// After a hang the GPU may be gone. The worker would then open a software driver, whose results must
		// not be taken for the GPU's.
		reply, err := w.restart(ctx)
		if err == nil && reply.Driver.Renderer != w.driver.Renderer {
			w.process.stop()
			w.process, err = nil, fmt.Errorf("it now opens %s", reply.Driver.Renderer)
		}
		if err != nil {
			return nil, &Fault{Cause: "the worker did not come back after an earlier fault: " + err.Error()}
		}
	}
	reply, err := w.process.exchange(ctx, request)
	if err != nil {
		w.process = nil
		return nil, err
	}
	if reply.Spoilt {
		w.process.stop()
		w.process = nil
	}
	if reply.Refusal != nil {
		return nil, reply.Refusal
	}
	return reply, nil
}

// Close ends the worker. A later request starts another.
func (w *Worker) Close() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.process != nil {
		w.process.stop()
		w.process = nil
	}
}

// Reset gives the next request a new process, in which nothing is left of earlier scenes.
func (w *Worker) Reset() { w.Close() }

// Driver returns what the driver reports of itself.
func (w *Worker) Driver() *scene.Driver { return &w.driver }

// Raster returns the device's sub-pixel bits and tie rule.
func (w *Worker) Raster(ctx context.Context) (int, scene.Ties, error) {
	reply, err := w.ask(ctx, protocol.Request{Kind: protocol.MeasureRaster})
	if err != nil {
		return 0, scene.Ties{}, err
	}
	return reply.Number, reply.Ties, nil
}

// SubgroupSize returns the size of the device's subgroups, or 0 if it has none.
func (w *Worker) SubgroupSize(ctx context.Context) (int, error) {
	return w.number(ctx, protocol.Request{Kind: protocol.MeasureSubgroupSize})
}

// SampleCount returns how many samples the driver gives when some are asked for, or 0.
func (w *Worker) SampleCount(ctx context.Context, format scene.Format, asked int) (int, error) {
	return w.number(ctx, protocol.Request{Kind: protocol.SampleCount, Format: format, Samples: asked})
}

func (w *Worker) number(ctx context.Context, request protocol.Request) (int, error) {
	reply, err := w.ask(ctx, request)
	if err != nil {
		return 0, err
	}
	return reply.Number, nil
}

// Pattern returns the device's pattern for a sample count that it offers.
func (w *Worker) Pattern(ctx context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	reply, err := w.ask(ctx, protocol.Request{Kind: protocol.MeasurePattern, Layout: layout})
	if err != nil {
		return scene.SamplePattern{}, err
	}
	return reply.Pattern, nil
}

// Run runs a scene on the driver.
func (w *Worker) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	reply, err := w.ask(ctx, protocol.Request{Kind: protocol.Run, Scene: s})
	if err != nil {
		return nil, err
	}
	if reply.Capture == nil || !reply.Capture.Fits(s) {
		w.Close()
		return nil, &Fault{Cause: "the worker's answer does not hold the scene's resources"}
	}
	return reply.Capture, nil
}

package gpu

import (
	"errors"
	"fmt"
	"time"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// ErrContextLost means that the device must be opened again.
var ErrContextLost = errors.New("the driver lost its context")

// A run holds the OpenGL objects of one scene.
type run struct {
	*Device
	scene        *scene.Scene
	buffers      map[string]uint32
	textures     map[string]uint32
	programs     map[string]*program
	framebuffers map[string]uint32
	cleanups     []func()
}

// Run runs a scene's steps, with no readback and no barrier of its own between
// them, and returns the final content of every resource.
//
// A program that does not link is recorded in the capture, and the steps that
// use it are left out. A scene that the driver may decline, as by lacking a
// feature or running out of memory, gives a [*scene.Refusal].
func (d *Device) Run(s *scene.Scene) (*scene.Capture, error) {
	if refusal := d.driver.Lacks(s); refusal != nil {
		return nil, refusal
	}
	r := &run{
		Device: d, scene: s, buffers: map[string]uint32{}, textures: map[string]uint32{},
		programs: map[string]*program{}, framebuffers: map[string]uint32{},
	}
	defer r.release()
	d.messages = nil
	capture := &scene.Capture{Resources: map[string]scene.Words{}, Rejected: map[string]string{}, Errors: map[int]scene.GLError{}}

	steps, err := r.prepare(capture)
	if err != nil {
		return nil, err
	}
	stepTimes := func() []time.Duration { return nil }
	if s.Timed {
		stepTimes = r.timeSteps(steps)
	}
	gl.Finish()
	start := time.Now()
	for i, step := range steps {
		d.step = i
		step()
		switch code := takeError(); code {
		case scene.NoError:
		case outOfMemory, contextLost:
			return nil, failure(code, fmt.Sprintf("in step %d", i+1))
		default:
			capture.Errors[i] = code
		}
	}
	gl.Finish()
	capture.Elapsed, d.step = time.Since(start), -1
	capture.StepTimes = stepTimes()

	// NVIDIA may crash in reading a texture that is still bound to an image unit (docs/driver-bugs.md).
	gl.BindImageTextures(0, int32(d.driver.Limits[scene.MaxImageUnits]), nil)
	gl.MemoryBarrier(gl.ALL_BARRIER_BITS)
	for _, name := range s.BufferNames() {
		if s.Captures(name) {
			capture.Resources[name] = r.readBuffer(name)
		}
	}
	for _, name := range s.ImageNames() {
		if !s.Captures(name) {
			continue
		}
		if capture.Resources[name], err = r.readImage(name); err != nil {
			return nil, err
		}
	}
	capture.Messages = d.messages
	return capture, r.check("while reading the results back")
}

// prepare creates every object, so that the steps are nothing but commands.
func (r *run) prepare(capture *scene.Capture) ([]func(), error) {
	for _, name := range r.scene.BufferNames() {
		buffer := r.scene.Buffers[name]
		r.buffers[name] = r.newBuffer(buffer.Initial().Bytes()[:buffer.Size()])
	}
	for _, name := range r.scene.ImageNames() {
		r.textures[name] = r.newTexture(r.scene.Images[name])
	}
	if err := r.check("while creating the resources"); err != nil {
		return nil, err
	}
	for _, name := range r.scene.ProgramNames() {
		var err error
		if r.programs[name], err = r.program(r.scene.Programs[name].Sources()); err != nil {
			capture.Rejected[name] = err.Error()
		}
	}
	steps := make([]func(), len(r.scene.Steps))
	for i := range steps {
		var err error
		if steps[i], err = r.prepareStep(&r.scene.Steps[i]); err != nil {
			return nil, err
		}
	}
	return steps, r.check("while preparing the steps")
}

func (r *run) prepareStep(step *scene.Step) (func(), error) {
	if call := step.Call(); call != nil && r.programs[call.Program] == nil {
		return func() {}, nil
	}
	switch {
	case step.Clear != nil:
		return r.prepareClear(step.Clear), nil
	case step.Copy != nil:
		return func() { r.copy(step.Copy) }, nil
	case step.Resolve != nil:
		return r.prepareResolve(step.Resolve)
	case step.Dispatch != nil:
		return r.prepareDispatch(step.Dispatch), nil
	case step.Draw != nil:
		return r.prepareDraw(step.Draw)
	}
	return func() { gl.MemoryBarrier(uint32(step.Barrier)) }, nil
}

func (r *run) prepareDispatch(d *scene.Dispatch) func() {
	use := r.prepareCall(&d.Call)
	return func() {
		use()
		if d.Indirect == "" {
			gl.DispatchCompute(uint32(d.Groups[0]), uint32(d.Groups[1]), uint32(d.Groups[2]))
			return
		}
		gl.BindBuffer(gl.DISPATCH_INDIRECT_BUFFER, r.buffers[d.Indirect])
		gl.DispatchComputeIndirect(d.IndirectOffset)
	}
}

// check reports an error in the calls that glcheck makes around the steps.
func (r *run) check(when string) error {
	code := takeError()
	if code == scene.NoError && gl.GetGraphicsResetStatus() != gl.NO_ERROR {
		code = contextLost
	}
	if code == scene.NoError {
		return nil
	}
	if len(r.messages) > 0 {
		when += " (" + r.messages[len(r.messages)-1].Text + ")"
	}
	return failure(code, when)
}

func failure(code scene.GLError, when string) error {
	switch code {
	case outOfMemory:
		return &scene.Refusal{Reason: "the driver ran out of memory " + when, Mend: "make the resources smaller"}
	case contextLost:
		return fmt.Errorf("%w %s", ErrContextLost, when)
	default:
		return fmt.Errorf("the driver raised %s %s", code, when)
	}
}

func (r *run) later(cleanup func()) { r.cleanups = append(r.cleanups, cleanup) }

func (r *run) release() {
	r.step = -1
	gl.UseProgram(0)
	for _, cleanup := range r.cleanups {
		cleanup()
	}
	r.dropOldPrograms()
}

package gpu

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

// A run is one scene on its way through a device.
type run struct {
	*Device
	scene   *scene.Scene
	list    *glcall.List
	capture *scene.Capture
	refusal *scene.Refusal // set if a program fails for a GLSL version that the driver need not have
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
	return d.withPrepared(s, func(r *run) error {
		if err := r.runSteps(); err != nil {
			return err
		}
		return r.readBack()
	})
}

// withPrepared creates a scene's objects, calls use, and deletes them.
func (d *Device) withPrepared(s *scene.Scene, use func(*run) error) (*scene.Capture, error) {
	if d.spoilt {
		return nil, fmt.Errorf("%w, or its state, in an earlier scene", ErrContextLost)
	}
	d.messages = nil
	r := &run{Device: d, scene: s, capture: &scene.Capture{
		Resources: map[string]scene.Words{}, Rejected: map[string]string{}, Errors: map[int]scene.GLError{},
	}}
	defer d.dropOldPrograms()
	var err error
	r.list, err = glcall.Translate(s, r.link)
	if err != nil {
		return nil, err
	}
	defer r.release()
	if err := r.prepare(); err != nil {
		return nil, err
	}
	if err := use(r); err != nil {
		return nil, err
	}
	return r.capture, nil
}

func (r *run) link(name string, p *scene.Program) *glcall.Program {
	linked, err := r.program(name, p)
	if err != nil {
		r.capture.Rejected[name] = err.Error()
	}
	if err != nil && !p.ExpectLinkError && r.refusal == nil {
		r.refusal = r.lacksVersion(p)
	}
	return linked
}

// execute makes calls of the list. If it stops early, the context's state is no longer what the
// list assumes, even for cleaning up, so the device runs no other scene.
func (r *run) execute(calls []glcall.Call) error {
	err := r.Device.execute(calls)
	r.spoilt = r.spoilt || err != nil
	return err
}

func (r *run) prepare() error {
	if err := cmp.Or(r.execute(r.list.Prepare), r.check("while preparing the scene")); err != nil {
		return err
	}
	if r.refusal != nil {
		return r.refusal
	}
	for _, f := range r.list.Framebuffers {
		if status := f.Status.Value(); status != gl.FRAMEBUFFER_COMPLETE {
			return &scene.Refusal{
				Reason: fmt.Sprintf("the driver cannot render to %s (framebuffer status 0x%X)", strings.Join(f.Attachments, " with "), status),
				Mend:   "use other formats or another sample count",
			}
		}
	}
	return nil
}

func (r *run) runSteps() error {
	var timers timers
	if r.scene.Timed {
		timers = newTimers(len(r.list.Steps))
		defer timers.delete()
	}
	gl.Finish()
	start := time.Now()
	for i, calls := range r.list.Steps {
		r.step = i
		timers.begin(i)
		err := r.execute(calls)
		timers.end()
		if err != nil {
			return err
		}
		switch code := r.takeError(); code {
		case scene.NoError:
		case outOfMemory, contextLost:
			return failure(code, "in "+r.scene.StepName(i))
		default:
			r.capture.Errors[i] = code
		}
	}
	gl.Finish()
	r.capture.Elapsed, r.step = time.Since(start), -1
	r.capture.StepTimes = timers.read()
	return nil
}

func (r *run) readBack() error {
	if err := r.execute(r.list.Settle()); err != nil {
		return err
	}
	for _, name := range append(r.scene.BufferNames(), r.scene.ImageNames()...) {
		if !r.scene.Captures(name) {
			continue
		}
		if err := r.read(name); err != nil {
			return err
		}
	}
	r.capture.Messages = r.messages
	return r.check("while reading the results back")
}

func (r *run) read(name string) error {
	m := r.scene.Images[name]
	var content scene.Words
	if m == nil {
		content = make(scene.Words, (r.scene.Buffers[name].Size()+3)/4)
	} else {
		content = make(scene.Words, m.Texels()*m.Format.TexelWords())
	}
	r.capture.Resources[name] = content
	inPlace := m == nil || m.Samples == 1 && fillsItsWords(m.Format)
	for _, reading := range r.list.Readings(name) {
		calls, err := r.list.Read(reading)
		if err != nil {
			return fmt.Errorf("%w: %s", err, r.capture.Rejected[glcall.SampleReaderName])
		}
		if inPlace {
			reading.Into.Bytes = content.Bytes()[reading.First*reading.Stride:]
		}
		if err := r.execute(calls); err != nil {
			return err
		}
		if !inPlace {
			reading.Store(m.Format, content)
		}
		reading.Into.Bytes = nil
	}
	return nil
}

// fillsItsWords reports whether a format's texels have no padding, and so lie in a scene as OpenGL returns them.
func fillsItsWords(f scene.Format) bool {
	bits := 0
	for _, channel := range f.Channels() {
		bits += int(channel.Bits)
	}
	return bits == 32*f.TexelWords()
}

func (r *run) release() {
	r.step = -1
	// An error here follows from one that has been reported. It is cleared, or the next scene would report it.
	err, code := r.execute(r.list.Release()), r.takeError()
	r.spoilt = r.spoilt || err != nil || code != scene.NoError
}

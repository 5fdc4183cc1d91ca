package tracker

import (
	"fmt"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// A fence is a point in the stream of steps that the host can wait for.
type fence struct {
	name  string
	steps int // the tracker's step count when it was set
}

func (t *Tracker) newFence() fence {
	f := fence{fmt.Sprint("fence-", t.call.Number), t.stepCount}
	t.emit(scene.Step{Fence: f.name})
	return f
}

func (t *Tracker) wait(f fence) {
	if f.steps > t.finishedSteps {
		t.emit(scene.Step{Wait: &scene.Wait{Fence: f.name}})
		t.finishedSteps = f.steps
	}
}

func (t *Tracker) finish() {
	if t.stepCount > t.finishedSteps {
		t.emit(scene.Step{Wait: &scene.Wait{}})
		t.finishedSteps = t.stepCount
	}
}

func (t *Tracker) memoryBarrier(a *args) {
	const known = 0xFFEF // the bits of OpenGL 4.6
	bits := scene.Barrier(a.int())
	if bits != scene.AllBarriers {
		bits &= known // the others belong to extensions
	}
	if bits != 0 {
		t.emit(scene.Step{Barrier: bits})
	}
}

func (t *Tracker) memoryBarrierByRegion(a *args) {
	const allowed = scene.AtomicCounterBarrier | scene.FramebufferBarrier | scene.ShaderImageAccessBarrier |
		scene.ShaderStorageBarrier | scene.TextureFetchBarrier | scene.UniformBarrier
	bits := scene.Barrier(a.int())
	t.require(bits == scene.AllBarriers || bits&^allowed == 0, gl.INVALID_VALUE, "a bit is not allowed by region")
	if bits != 0 {
		t.emit(scene.Step{Barrier: bits & allowed})
	}
}

func init() {
	on("glFenceSync", func(t *Tracker, _ *args) { t.syncs[handle(t.call.Result.Int())] = t.newFence() })
	on("glDeleteSync", func(t *Tracker, a *args) { delete(t.syncs, a.handle()) })
	on("glClientWaitSync", func(t *Tracker, a *args) {
		if oneOf(gl.Enum(t.call.Result.Int()), gl.ALREADY_SIGNALED, gl.CONDITION_SATISFIED) {
			t.wait(t.syncs[a.handle()])
		}
	})
	on("glGetSynciv", func(t *Tracker, a *args) {
		f, name, value := t.syncs[a.handle()], a.enum(), a.last()
		if name == gl.SYNC_STATUS && value.Int() == gl.SIGNALED {
			t.wait(f)
		}
	})
	on("glFinish", func(t *Tracker, _ *args) { t.finish() })
	on("glMemoryBarrier", (*Tracker).memoryBarrier)
	on("glMemoryBarrierByRegion", (*Tracker).memoryBarrierByRegion)
	on("glTextureBarrier glTextureBarrierNV", func(t *Tracker, _ *args) { t.emit(scene.Step{TextureBarrier: true}) })
}

package glcall

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// Setup returns the calls that every list expects to have been made once in its context.
func Setup() []Call {
	return []Call{
		newCall("glEnable", Enum("GL_DEBUG_OUTPUT_SYNCHRONOUS")),
		newCall("glDisable", Enum("GL_DITHER")),
		newCall("glPixelStorei", Enum("GL_PACK_ALIGNMENT"), Int(1)),
		newCall("glPixelStorei", Enum("GL_UNPACK_ALIGNMENT"), Int(1)),
	}
}

// A List is a scene as OpenGL calls. They are to be made in this order: Prepare,
// Steps, [List.Settle], any [List.Read], and [List.Release].
type List struct {
	// Prepare creates every object and queries every location. Between the steps, such
	// calls could make the driver wait, and so hide a race.
	Prepare []Call

	// Framebuffers must be complete after Prepare, or the driver cannot run the scene.
	Framebuffers []Framebuffer

	// Steps holds the calls of each step. They set only the state that changes.
	Steps [][]Call

	builder *builder
}

// A Framebuffer is a framebuffer object that the steps use.
type Framebuffer struct {
	Object, Status *Variable
	Attachments    []string
}

// A builder holds what is known while a scene is translated.
type builder struct {
	scene *scene.Scene
	link  Linker
	list  *List
	err   error

	prepare, current, release sequence // current is the step, or whatever else is being translated

	objects  map[string]*Variable // by the name of the buffer or the image
	derived  map[any]*Variable    // objects that steps share, by a comparable description
	programs map[string]*program  // by name; nil for one that does not link
	mappings map[string]*Variable
	fences   map[string]*Variable
	queries  map[resultPlace]*Variable // the latest for each place

	state      map[piece]Call                  // the call that last set each piece
	parameters map[*Variable]textureParameters // of the textures that the current step uses
	extent     stateExtent

	lastState *scene.State
}

// Translate returns the calls of a valid scene. It hands each distinct program to link
// first. The steps of one that does not link are left out. It fails with a [*scene.Refusal].
func Translate(s *scene.Scene, link Linker) (*List, error) {
	b := &builder{
		scene: s, link: link, objects: map[string]*Variable{}, derived: map[any]*Variable{}, programs: map[string]*program{},
		mappings: map[string]*Variable{}, fences: map[string]*Variable{}, queries: map[resultPlace]*Variable{},
		state: map[piece]Call{}, parameters: map[*Variable]textureParameters{}, extent: extentOf(s),
	}
	b.list = &List{builder: b, Steps: make([][]Call, len(s.Steps))}
	b.setDefaults()
	b.take() // drops those calls: a context starts with that state

	b.createBuffers()
	for _, name := range s.ImageNames() {
		b.createTexture(name, s.Images[name])
	}
	b.linkPrograms()
	for i := range s.Steps {
		b.step(i)
		b.list.Steps[i] = b.take()
	}
	b.restoreKeptPrograms()
	b.list.Prepare = b.prepare
	return b.list, b.err
}

// Object returns the variable that names a buffer or an image.
func (l *List) Object(resource string) *Variable { return l.builder.objects[resource] }

// Release returns the calls that delete the scene's objects and leave the context as they found it.
func (l *List) Release() []Call {
	b := l.builder
	b.setDefaults()
	return slices.Concat(b.take(), b.release)
}

func (b *builder) call(function string, args ...Arg) { b.current.call(function, args...) }

// take returns the calls that have been collected, and starts afresh.
func (b *builder) take() []Call {
	calls := b.current
	b.current = nil
	clear(b.parameters)
	return calls
}

// refuse records the first thing that cannot be translated.
func (b *builder) refuse(format string, args ...any) {
	if b.err == nil {
		b.err = &scene.Refusal{Reason: "OpenGL has no call for " + fmt.Sprintf(format, args...), Mend: "change the scene"}
	}
}

// create makes an object with glCreateKinds, and deletes it at the end with glDeleteKinds.
func (b *builder) create(kinds, name, role string, target ...Arg) *Variable {
	object := &Variable{Name: name, Role: role, Type: Unsigned}
	b.prepare.call("glCreate"+kinds, group(target), Int(1), Address{object})
	b.release.call("glDelete"+kinds, Int(1), Address{object})
	return object
}

// shared returns what build has made for a description, and calls it only the first time.
func shared[K comparable](b *builder, description K, build func() *Variable) *Variable {
	if b.derived[description] == nil {
		b.derived[description] = build()
	}
	return b.derived[description]
}

func (b *builder) step(index int) {
	switch step := &b.scene.Steps[index]; step.Kind() {
	case scene.DrawStep:
		b.draw(index)
	case scene.DispatchStep:
		b.dispatch(step.Dispatch)
	case scene.ClearStep:
		b.clear(step.Clear)
	case scene.CopyStep:
		b.copy(step.Copy)
	case scene.ResolveStep:
		b.resolve(step.Resolve)
	case scene.UploadStep:
		b.upload(step.Upload)
	case scene.ClearFramebufferStep:
		b.clearFramebuffer(step.ClearFramebuffer)
	case scene.BlitStep:
		b.blit(step.Blit)
	case scene.GenerateMipmapsStep:
		b.call("glGenerateTextureMipmap", b.textureOfPart(*step.GenerateMipmaps))
	case scene.InvalidateStep:
		b.invalidate(step.Invalidate)
	case scene.BarrierStep:
		b.call("glMemoryBarrier", barrierBits(step.Barrier))
	case scene.TextureBarrierStep:
		b.call("glTextureBarrier")
	case scene.WriteStep:
		b.write(step.Write)
	case scene.FlushStep:
		b.call("glFlushMappedNamedBufferRange", b.objects[step.Flush.Resource], ints(b.bytesOf(*step.Flush)))
	case scene.FenceStep:
		b.fence(step.Fence)
	case scene.WaitStep:
		b.wait(step.Wait.Fence)
	default:
		b.refuse("a step of kind %s", step.Kind())
	}
}

func barrierBits(barrier scene.Barrier) Arg {
	switch barrier {
	case 0:
		return Int(0)
	case scene.AllBarriers:
		return Enum("GL_ALL_BARRIER_BITS")
	default:
		var bits []Enum
		for name := range strings.SplitSeq(barrier.String(), ", ") {
			bits = append(bits, enum(name+"_barrier_bit"))
		}
		return anyOf(bits...)
	}
}

func (b *builder) dispatch(d *scene.Dispatch) {
	p := b.programs[d.Program]
	if p == nil {
		return
	}
	b.use(p, &d.Call)
	if d.Indirect == "" {
		b.conditionally(d.Condition, func() { b.call("glDispatchCompute", ints(d.Groups[:]...)) })
		return
	}
	b.bindBuffer("GL_DISPATCH_INDIRECT_BUFFER", d.Indirect)
	b.conditionally(d.Condition, func() { b.call("glDispatchComputeIndirect", Int(d.IndirectOffset)) })
}

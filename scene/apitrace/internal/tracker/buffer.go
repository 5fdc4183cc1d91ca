package tracker

import (
	"bytes"
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// A buffer is a buffer object.
type buffer struct {
	object
	store     *store // nil while it has no bytes
	immutable bool
	flags     int // as glBufferStorage takes them
	mapping   *mapping

	// streamed marks a buffer that has been mapped without synchronization.
	streamed bool
}

// A bufferRange is what glBindBufferRange binds. A size of 0 reaches to the end.
type bufferRange struct {
	buffer *buffer
	span
}

func newBufferObject(id int) *buffer { return &buffer{object: object{id: id}} }

func (b *buffer) size() int {
	if b == nil || b.store == nil {
		return 0
	}
	return b.store.size
}

// clipped returns the part of the range that exists, which may be empty.
func (r bufferRange) clipped() span {
	size := max(r.buffer.size()-r.offset, 0)
	if r.size > 0 {
		size = min(size, r.size)
	}
	return span{r.offset, size}
}

func (t *Tracker) requireUnmapped(b *buffer) {
	t.require(b.mapping == nil || b.mapping.has(gl.MAP_PERSISTENT_BIT), gl.INVALID_OPERATION, "a buffer is mapped")
}

// requireRangeUnmapped is for the calls that may use the rest of a mapped buffer.
func (t *Tracker) requireRangeUnmapped(b *buffer, r span) {
	if b.mapping != nil && b.mapping.overlaps(r) {
		t.requireUnmapped(b)
	}
}

// within checks that a range lies in a buffer.
func (t *Tracker) within(b *buffer, offset, size int) span {
	t.require(offset >= 0 && size >= 0 && offset+size <= b.size(), gl.INVALID_VALUE, "the range is not within the buffer")
	return span{offset, size}
}

var bufferTargets = []gl.Enum{
	gl.ARRAY_BUFFER, gl.ATOMIC_COUNTER_BUFFER, gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, gl.DISPATCH_INDIRECT_BUFFER, gl.DRAW_INDIRECT_BUFFER,
	gl.PARAMETER_BUFFER, gl.PIXEL_PACK_BUFFER, gl.PIXEL_UNPACK_BUFFER, gl.QUERY_BUFFER, gl.SHADER_STORAGE_BUFFER, gl.TEXTURE_BUFFER,
	gl.TRANSFORM_FEEDBACK_BUFFER, gl.UNIFORM_BUFFER, gl.ELEMENT_ARRAY_BUFFER,
}

func (t *Tracker) bufferTarget(a *args) gl.Enum {
	target := a.enum()
	t.require(slices.Contains(bufferTargets, target), gl.INVALID_ENUM, "the target is not one for buffers")
	return target
}

func (t *Tracker) boundBuffer(a *args) *buffer {
	target := t.bufferTarget(a)
	b := t.boundBuffers[target]
	if target == gl.ELEMENT_ARRAY_BUFFER {
		b = t.vertexArray.elements
	}
	if b == nil {
		t.fail(gl.INVALID_OPERATION, "no buffer is bound to %s", target)
	}
	return b
}

func (t *Tracker) namedBuffer(a *args) *buffer {
	id := a.int()
	t.bindableBuffer(id)
	return t.buffers.find(t, id)
}

func (t *Tracker) bindableBuffer(id int) *buffer { return t.buffers.bindable(t, id, newBufferObject) }

// onBuffer is for a function that has a form with a target and one with a name.
func onBuffer(bound, named string, h func(*Tracker, *buffer, *args)) {
	onObject(bound, (*Tracker).boundBuffer, h)
	onObject(named, (*Tracker).namedBuffer, h)
}

func (t *Tracker) bindBuffer(a *args) {
	target, b := t.bufferTarget(a), t.bindableBuffer(a.int())
	if target == gl.ELEMENT_ARRAY_BUFFER {
		t.vertexArray.elements = b
	} else {
		t.boundBuffers[target] = b
	}
}

func (t *Tracker) bindIndexed(target gl.Enum, index int, b *buffer, r span) {
	t.require(oneOf(target, gl.UNIFORM_BUFFER, gl.SHADER_STORAGE_BUFFER, gl.ATOMIC_COUNTER_BUFFER, gl.TRANSFORM_FEEDBACK_BUFFER),
		gl.INVALID_ENUM, "the target has no indexed binding points")
	t.index(index, maxUnits)
	t.require(b == nil || r.offset >= 0 && r.offset%4 == 0, gl.INVALID_VALUE, "the offset is negative or not aligned")
	if target == gl.TRANSFORM_FEEDBACK_BUFFER {
		t.feedback.buffers[index] = b
	} else {
		t.indexedBuffers[slot{target, index}] = bufferRange{b, r}
	}
}

func (t *Tracker) bindBufferRange(a *args) {
	target, index, b := a.enum(), a.int(), t.bindableBuffer(a.int())
	hasRange := len(a.rest) > 1
	r := span{a.int(), a.int()}
	t.require(b == nil || !hasRange || r.size > 0, gl.INVALID_VALUE, "the size is not positive")
	t.bindIndexed(target, index, b, r)
	t.boundBuffers[target] = b
}

// bindEach serves the multi-bind functions, where an error affects only its own binding.
func (t *Tracker) bindEach(a *args, bind func(i, index, id int)) {
	first, count, ids := a.int(), a.int(), a.value()
	t.require(first >= 0 && count >= 0 && first+count <= maxUnits, gl.INVALID_OPERATION, "the binding points are out of range")
	for i := range count {
		func() {
			defer t.catch()
			bind(i, first+i, toInt(ids.Item(i)))
		}()
	}
}

func (t *Tracker) bindBuffers(a *args) {
	target, ranges := a.enum(), *a
	offsets, sizes := ranges.skip(3).value(), ranges.value()
	t.bindEach(a, func(i, index, id int) {
		r := span{toInt(offsets.Item(i)), toInt(sizes.Item(i))}
		t.require(id == 0 || sizes.Items == nil || r.size > 0, gl.INVALID_VALUE, "a size is not positive")
		t.bindIndexed(target, index, t.buffers.optional(t, id), r)
	})
}

func (t *Tracker) unbindBuffer(b *buffer) {
	t.endMapping(b)
	unbindFrom(t.boundBuffers, b)
	unbindFrom(t.feedback.buffers, b)
	unbindOne(&t.vertexArray.elements, b)
	for i := range t.vertexArray.bindings {
		unbindOne(&t.vertexArray.bindings[i].buffer, b)
	}
	for key, r := range t.indexedBuffers {
		if r.buffer == b {
			delete(t.indexedBuffers, key)
		}
	}
}

// allocate gives a buffer a new store, whose content is undefined unless there is data.
func (t *Tracker) allocate(b *buffer, size int, data []byte) {
	b.store = nil
	if size > maxResourceBytes {
		t.gap("the buffer has more than %d bytes", maxResourceBytes)
	}
	if size > 0 {
		b.store = &store{size: size, origin: t.origin(), isDefined: len(data) >= size}
		if b.store.isDefined {
			b.store.host = toWords(data[:size])
		}
	}
}

func (t *Tracker) bufferData(b *buffer, a *args) {
	size, data := a.int(), a.value().Bytes
	t.require(size >= 0, gl.INVALID_VALUE, "the size is negative")
	t.require(!b.immutable, gl.INVALID_OPERATION, "the buffer's storage is immutable")
	t.endMapping(b)
	b.flags = gl.MAP_READ_BIT | gl.MAP_WRITE_BIT | gl.DYNAMIC_STORAGE_BIT
	t.allocate(b, size, data)
}

func (t *Tracker) bufferStorage(b *buffer, a *args) {
	size, data, flags := a.int(), a.value().Bytes, a.int()
	t.require(size > 0, gl.INVALID_VALUE, "the size is not positive")
	t.require(flags&gl.MAP_PERSISTENT_BIT == 0 || flags&(gl.MAP_READ_BIT|gl.MAP_WRITE_BIT) != 0, gl.INVALID_VALUE, "a persistent buffer must be readable or writable")
	t.require(flags&gl.MAP_COHERENT_BIT == 0 || flags&gl.MAP_PERSISTENT_BIT != 0, gl.INVALID_VALUE, "a coherent buffer must be persistent")
	t.require(!b.immutable, gl.INVALID_OPERATION, "the buffer's storage is immutable")
	t.endMapping(b)
	b.immutable, b.flags = true, flags
	t.allocate(b, size, data)
}

func (t *Tracker) bufferSubData(b *buffer, a *args) {
	r, data := t.within(b, a.int(), a.int()), a.value().Bytes
	t.requireRangeUnmapped(b, r)
	t.require(b.flags&gl.DYNAMIC_STORAGE_BIT != 0 || !b.immutable, gl.INVALID_OPERATION, "the buffer's storage lacks GL_DYNAMIC_STORAGE_BIT")
	if len(data) >= r.size && r.size > 0 {
		t.uploadBytes(b, r.offset, data[:r.size])
	}
}

// uploadBytes stores bytes in the order of commands. A store that no step has seen takes them as its initial content.
func (t *Tracker) uploadBytes(b *buffer, offset int, data []byte) {
	s, r := b.store, span{offset, len(data)}
	if s.resource == nil && (s.isDefined || r.size == s.size) {
		s.isDefined = true
	} else {
		t.emit(scene.Step{Upload: &scene.Upload{Resource: t.declare(b), View: s.view(r), Data: toWords(data)}})
		s.written = slices.DeleteFunc(s.written, func(w gpuWrite) bool { return r.offset <= w.offset && w.end() <= r.end() })
	}
	copy(s.hostBytes()[offset:], data)
}

func (t *Tracker) copyBuffer(from, to *buffer, a *args) {
	readOffset, writeOffset, size := a.int(), a.int(), a.int()
	read, written := t.within(from, readOffset, size), t.within(to, writeOffset, size)
	t.require(from != to || !read.overlaps(written), gl.INVALID_VALUE, "the ranges overlap")
	t.requireUnmapped(to)
	if size > 0 {
		t.emit(scene.Step{Copy: &scene.Transfer{
			From: t.readFrom(from), FromView: from.store.view(read), To: t.writeTo(to, written, nil), ToView: to.store.view(written),
		}})
		t.noteCopy(from, read, to)
	}
}

func (t *Tracker) clearBuffer(b *buffer, format gl.Enum, r span, a *args) {
	internal := t.bufferFormat(format)
	pattern := t.clearValue(internal, a).Bytes()[:internal.Format.TexelBytes()]
	t.require(r.offset%len(pattern) == 0 && r.size%len(pattern) == 0, gl.INVALID_VALUE, "the range is not a whole number of texels")
	t.requireRangeUnmapped(b, r)
	if r.size == 0 {
		return
	}
	elementBytes := int(newBuffer(b.size()).Record[0].Bits / 8)
	if r.offset%elementBytes != 0 || r.size%elementBytes != 0 {
		t.uploadBytes(b, r.offset, bytes.Repeat(pattern, r.size/len(pattern)))
		return
	}
	pattern = bytes.Repeat(pattern, max(elementBytes/len(pattern), 1))
	values := make([]float64, len(pattern)/elementBytes)
	for i := range values {
		values[i] = float64(toWords(pattern[i*elementBytes:][:elementBytes])[0])
	}
	t.emit(scene.Step{Clear: &scene.Clear{Resource: t.writeTo(b, r, nil), View: b.store.view(r), Value: values}})
}

// bufferFormat returns the format of a buffer texture, or of a buffer's clear.
func (t *Tracker) bufferFormat(format gl.Enum) pixel.Internal {
	internal := pixel.LookUp(format)
	f := internal.Format
	ok := !internal.Foreign && !f.IsCompressed() && !f.IsDepth() && !f.IsSRGB()
	t.require(ok && slices.Contains([]int{1, 2, 4, 8, 12, 16}, f.TexelBytes()), gl.INVALID_ENUM, "the format is not one for buffers")
	return internal
}

// clearValue reads a format, a type and one pixel, and returns it as a texel.
func (t *Tracker) clearValue(internal pixel.Internal, a *args) scene.Words {
	layout, data := t.layout(a, internal), a.value()
	texel := make(scene.Words, internal.Format.TexelWords())
	if data.Kind != tracefile.Null {
		if len(data.Bytes) < layout.Bytes {
			t.gap("the trace lacks the value")
		}
		layout.Convert(texel, internal, data.Bytes[:layout.Bytes], false)
	}
	return texel
}

func (t *Tracker) invalidateBuffer(b *buffer, r span) {
	t.requireRangeUnmapped(b, r)
	switch {
	case r.size == 0:
	case r.size == b.size() && b.flags&gl.MAP_PERSISTENT_BIT == 0:
		t.allocate(b, r.size, nil) // drivers orphan the store, and programs rely on that before they map it unsynchronized
	default:
		t.emit(scene.Step{Invalidate: &scene.Part{Resource: t.declare(b), View: b.store.view(r)}})
	}
}

func init() {
	on("glGenBuffers glCreateBuffers", func(t *Tracker, a *args) { t.buffers.generate(a, newBufferObject) })
	on("glDeleteBuffers", func(t *Tracker, a *args) { t.buffers.remove(a, t.unbindBuffer) })
	on("glBindBuffer", (*Tracker).bindBuffer)
	on("glBindBufferBase glBindBufferRange", (*Tracker).bindBufferRange)
	on("glBindBuffersBase glBindBuffersRange", (*Tracker).bindBuffers)
	onBuffer("glBufferData", "glNamedBufferData", (*Tracker).bufferData)
	onBuffer("glBufferStorage", "glNamedBufferStorage", (*Tracker).bufferStorage)
	onBuffer("glBufferSubData", "glNamedBufferSubData", (*Tracker).bufferSubData)
	on("glCopyBufferSubData", func(t *Tracker, a *args) { t.copyBuffer(t.boundBuffer(a), t.boundBuffer(a), a) })
	on("glCopyNamedBufferSubData glNamedCopyBufferSubDataEXT", func(t *Tracker, a *args) { t.copyBuffer(t.namedBuffer(a), t.namedBuffer(a), a) })
	onBuffer("glClearBufferData", "glClearNamedBufferData", func(t *Tracker, b *buffer, a *args) { t.clearBuffer(b, a.enum(), span{0, b.size()}, a) })
	onBuffer("glClearBufferSubData", "glClearNamedBufferSubData", func(t *Tracker, b *buffer, a *args) {
		t.clearBuffer(b, a.enum(), t.within(b, a.int(), a.int()), a)
	})
	onBuffer("", "glInvalidateBufferData", func(t *Tracker, b *buffer, _ *args) { t.invalidateBuffer(b, span{0, b.size()}) })
	onBuffer("", "glInvalidateBufferSubData", func(t *Tracker, b *buffer, a *args) { t.invalidateBuffer(b, t.within(b, a.int(), a.int())) })
}

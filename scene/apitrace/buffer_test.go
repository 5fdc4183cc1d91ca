package apitrace_test

import (
	"math"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

const (
	address    pointer = 0x7000
	persistent         = gl.MAP_WRITE_BIT | gl.MAP_PERSISTENT_BIT
)

// ring maps buffer 1, of two slots, and uses a program that appends a slot's first word to buffer 2.
func (a *app) ring(storage, access int) {
	a.Call("glCreateBuffers", 1, []int{1})
	a.Call("glNamedBufferStorage", 1, 512, nil, storage)
	a.Returns(address, "glMapNamedBufferRange", 1, 0, 512, access)
	a.appender()
}

func (a *app) appender() {
	a.buffer(2, make([]uint32, 4))
	a.Call("glBindBufferBase", gl.SHADER_STORAGE_BUFFER, 0, 2)
	a.compute("layout(std140) uniform In { uint word; };\nlayout(std430) buffer Out { uint count, words[]; };", "words[count++] = word;")
}

func (a *app) useSlot(slot int) {
	a.Call("glBindBufferRange", gl.UNIFORM_BUFFER, 0, 1, 256*slot, 16)
	a.dispatch()
	a.Call("glMemoryBarrier", gl.SHADER_STORAGE_BARRIER_BIT|gl.BUFFER_UPDATE_BARRIER_BIT)
}

// reportPage is apitrace's note of a dirty page, with the first word of each slot.
func (a *app) reportPage(first, second uint32) {
	page := make([]uint32, 128)
	page[0], page[64] = first, second
	a.Fake("memcpy", address, blob(page), 512)
}

func ringOfThree(wait func(*app)) func(*app) {
	return func(a *app) {
		a.ring(persistent|gl.MAP_COHERENT_BIT, persistent|gl.MAP_COHERENT_BIT)
		a.reportPage(7, 0)
		a.useSlot(0)
		a.Returns(pointer(0x51), "glFenceSync", gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
		a.swap()
		a.reportPage(7, 8) // it covers the slot in flight
		a.useSlot(1)
		a.swap()
		wait(a)
		a.reportPage(9, 8)
		a.useSlot(0)
		a.readBuffer(2, 16)
	}
}

func staging(between func(*app)) func(*app) {
	return func(a *app) {
		a.ring(persistent|gl.MAP_COHERENT_BIT, persistent|gl.MAP_COHERENT_BIT)
		a.buffer(3, make([]uint32, 2))
		a.Call("glCopyNamedBufferSubData", 1, 3, 0, 0, 4)
		a.Call("glCopyNamedBufferSubData", 1, 3, 256, 4, 4)
		between(a)
		a.reportPage(7, 8)
		a.useSlot(0)
		a.readBuffer(3, 8)
	}
}

var bufferExamples = []example{
	{name: "uploads, copies and clears", want: []uint32{1, 9, 0xAB00AB00, 0xAB00AB00, 9}, calls: func(a *app) {
		a.buffer(1, []uint32{1, 2, 3, 4, 5})
		a.Call("glBindBufferARB", gl.COPY_READ_BUFFER, 1)
		a.Call("glBufferSubDataARB", gl.COPY_READ_BUFFER, 4, 4, blob(uint32(9)))
		a.Call("glClearBufferSubData", gl.COPY_READ_BUFFER, gl.RG8, 8, 8, gl.GREEN, gl.UNSIGNED_BYTE, []byte{0xAB})
		a.Call("glNamedCopyBufferSubDataEXT", 1, 1, 4, 16, 4)
		a.readBuffer(1, 20)
	}},
	{name: "a call that fails has no effect", want: []uint32{1}, remarks: []string{"(glNamedBufferSubData) raises GL_INVALID_VALUE"}, calls: func(a *app) {
		a.buffer(1, uint32(1))
		a.Call("glNamedBufferSubData", 1, 0, 8, make([]byte, 8))
		a.Returns(gl.INVALID_VALUE, "glGetError")
		a.readBuffer(1, 4)
	}},
	{name: "an error that only glGetError shows", want: []uint32{1}, remarks: []string{"(glNamedBufferData) raises GL_OUT_OF_MEMORY"}, calls: func(a *app) {
		a.buffer(1, uint32(1))
		a.Returns(gl.NO_ERROR, "glGetError")
		a.Call("glNamedBufferData", 1, 4, blob(uint32(2)), gl.STATIC_DRAW)
		a.Returns(gl.OUT_OF_MEMORY, "glGetError")
		a.readBuffer(1, 4)
	}},
	{name: "an error that cannot be placed", remarks: []string{"not known which of the"}, calls: func(a *app) {
		a.buffer(1, uint32(1))
		a.Returns(gl.INVALID_VALUE, "glGetError")
	}},
	{name: "an error that the driver does not raise", remarks: []string{"gap: glBindBuffer: the call is left out", "raises GL_INVALID_OPERATION"}, calls: func(a *app) {
		a.Call("glBindBuffer", gl.ARRAY_BUFFER, 5)
		a.Returns(gl.NO_ERROR, "glGetError")
	}},
	{name: "storage without data is undefined", remarks: []string{"hazard: "}, calls: func(a *app) {
		a.Call("glCreateBuffers", 1, []int{1})
		a.Call("glNamedBufferData", 1, 16, nil, gl.STATIC_DRAW)
		a.Call("glBindBufferBase", gl.UNIFORM_BUFFER, 0, 1)
		a.painter("layout(std140) uniform In { vec4 tint; };", "tint")
		a.paint()
		a.swap()
	}},
	{name: "a plain mapping", want: []uint32{1, 2, 1, 7}, calls: func(a *app) {
		a.buffer(1, []uint32{1, 2})
		a.Returns(address, "glMapNamedBuffer", 1, gl.READ_ONLY)
		a.Call("glUnmapNamedBuffer", 1)
		a.Returns(address, "glMapNamedBufferRange", 1, 4, 4, gl.MAP_WRITE_BIT)
		a.Fake("memcpy", address, blob(uint32(7)), 4)
		a.Call("glUnmapNamedBuffer", 1)
		a.readBuffer(1, 8)
	}},
	{name: "new storage that is mapped for reading and writing", want: []uint32{7}, calls: func(a *app) {
		a.Call("glCreateBuffers", 1, []int{1})
		a.Call("glNamedBufferData", 1, 4, nil, gl.STATIC_DRAW)
		a.Returns(address, "glMapNamedBuffer", 1, gl.READ_WRITE)
		a.Fake("memcpy", address, blob(uint32(7)), 4)
		a.Call("glUnmapNamedBuffer", 1)
		a.readBuffer(1, 4)
	}},
	{name: "a ring with a fence", want: []uint32{3, 7, 8, 9}, calls: ringOfThree(func(a *app) {
		a.Returns(gl.CONDITION_SATISFIED, "glClientWaitSync", pointer(0x51), 0, 1000)
	})},
	{name: "a ring that polls", want: []uint32{3, 7, 8, 9}, calls: ringOfThree(func(a *app) {
		a.Call("glGetSynciv", pointer(0x51), gl.SYNC_STATUS, 1, nil, []int{gl.SIGNALED})
	})},
	{name: "a wait that times out is none", remarks: []string{"hazard: TR-1"}, calls: ringOfThree(func(a *app) {
		a.Returns(gl.TIMEOUT_EXPIRED, "glClientWaitSync", pointer(0x51), 0, 0)
	})},
	{name: "a staging buffer whose bytes are reported late", want: []uint32{7, 8}, calls: staging(func(*app) {})},
	{name: "and not until the next frame", want: []uint32{7, 8}, calls: staging(func(a *app) { a.swap() })},
	{name: "a storage block with no layout qualifier", want: []uint32{0, 5}, calls: func(a *app) {
		a.buffer(1, make([]uint32, 2))
		a.Call("glBindBufferBase", gl.SHADER_STORAGE_BUFFER, 0, 1)
		a.compute("buffer Out { uint words[]; };", "words[1] = 5;")
		a.dispatch()
		a.Call("glMemoryBarrier", gl.BUFFER_UPDATE_BARRIER_BIT)
		a.readBuffer(1, 8)
	}},
	{name: "explicit flushes", want: []uint32{1, 5}, calls: func(a *app) {
		a.ring(persistent, persistent|gl.MAP_FLUSH_EXPLICIT_BIT)
		a.Fake("memcpy", address+256, blob(uint32(5)), 4)
		a.Call("glFlushMappedNamedBufferRange", 1, 256, 4)
		a.useSlot(1)
		a.readBuffer(2, 8)
	}},
	{name: "a mapping that is never flushed", remarks: []string{"no byte of it is flushed"}, calls: func(a *app) {
		a.buffer(1, uint32(1))
		a.Returns(address, "glMapNamedBufferRange", 1, 0, 4, gl.MAP_WRITE_BIT|gl.MAP_FLUSH_EXPLICIT_BIT)
		a.Call("glUnmapNamedBuffer", 1)
	}},
	{name: "writes that apitrace does not record", remarks: []string{"gap: glMapNamedBufferRange: apitrace does not record"}, calls: func(a *app) {
		a.ring(persistent, persistent)
	}},
	{name: "an unsynchronized mapping races unless it orphans", remarks: []string{"hazard: TR-1"}, want: []uint32{3, 1, 2, 3}, calls: func(a *app) {
		a.buffer(1, make([]uint32, 4))
		a.appender()
		for i, orphans := range []int{0, gl.MAP_INVALIDATE_BUFFER_BIT, 0} {
			a.Returns(address, "glMapNamedBufferRange", 1, 0, 4, gl.MAP_WRITE_BIT|gl.MAP_UNSYNCHRONIZED_BIT|orphans)
			a.Fake("memcpy", address, blob(uint32(i+1)), 4)
			a.Call("glUnmapNamedBuffer", 1)
			a.useSlot(0)
		}
		a.readBuffer(2, 16)
	}},
	{name: "a counter is reset to what the host stored before", want: []uint32{1}, calls: func(a *app) {
		a.ring(persistent|gl.MAP_COHERENT_BIT, persistent|gl.MAP_COHERENT_BIT)
		a.Call("glBindBufferRange", gl.ATOMIC_COUNTER_BUFFER, 0, 1, 0, 4)
		a.compute("layout(binding = 0) uniform atomic_uint counter;", "atomicCounterIncrement(counter);")
		for range 2 {
			a.reportPage(0, 0)
			a.dispatch()
			a.Call("glMemoryBarrier", gl.ALL_BARRIER_BITS)
			a.Call("glFinish")
		}
		a.readBuffer(1, 4)
	}},
	{name: "a persistent mapping that the host can read is a result", want: []uint32{42}, calls: func(a *app) {
		const flags = gl.MAP_READ_BIT | gl.MAP_PERSISTENT_BIT | gl.MAP_COHERENT_BIT
		a.Call("glCreateBuffers", 1, []int{1})
		a.Call("glNamedBufferStorage", 1, 4, nil, flags)
		a.Returns(address, "glMapNamedBufferRange", 1, 0, 4, flags)
		a.Call("glBindBuffersBase", gl.SHADER_STORAGE_BUFFER, 2, 2, []int{0, 1})
		a.compute("layout(std430, binding = 3) buffer Out { uint word; };", "word = 42;")
		a.dispatch()
		a.Call("glFinish")
	}},
	{name: "a block that only an unused function needs", want: []uint32{white}, calls: func(a *app) {
		a.painter("layout(std140) uniform In { vec4 tint; };\nvec4 tinted() { return tint; }", "vec4(1)")
		a.paint()
		a.probe(0, 0)
	}},
	{name: "a block with no buffer", remarks: []string{`("nothing is bound to GL_SHADER_STORAGE_BUFFER index 0") is shorter than the block`, "hazard: MEM-7"}, calls: func(a *app) {
		a.compute("layout(std430) buffer Out { uint word; };", "word = 1;")
		a.dispatch()
	}},
}

func TestBuffers(t *testing.T) { runExamples(t, bufferExamples) }

func TestAReadbackHasTheTypesOfItsBlock(t *testing.T) {
	a := coreApp()
	a.buffer(1, make([]uint32, 6))
	a.Call("glBindBufferBase", gl.SHADER_STORAGE_BUFFER, 0, 1)
	a.compute("struct Item { float weight; int key; };\nlayout(std430) buffer Out { Item items[]; };", "items[2] = Item(0.5, 3);")
	a.dispatch()
	a.Call("glMemoryBarrier", gl.BUFFER_UPDATE_BARRIER_BIT)
	a.readBuffer(1, 24)
	o := a.run(t).expect(t)
	record := o.scene.Buffers[o.frames[0].Results[0]].Record
	if !slices.Equal(record, []scene.Number{scene.Float, scene.Int}) || o.results()[4] != math.Float32bits(0.5) {
		t.Errorf("got %v and %08x", record, o.results())
	}
}

package gpu

// go-gl passes buffer offsets as unsafe.Pointer, and Go kills a process whose
// stack holds a small integer in a pointer when that stack grows. These shims
// keep offsets as integers until they are in C.

/*
#include <stdint.h>

typedef unsigned int glenum;

static void arrays_indirect(void *f, glenum mode, uintptr_t offset, int count, int stride) {
	((void (*)(glenum, const void *, int, int))f)(mode, (const void *)offset, count, stride);
}
static void elements_indirect(void *f, glenum mode, glenum type, uintptr_t offset, int count, int stride) {
	((void (*)(glenum, glenum, const void *, int, int))f)(mode, type, (const void *)offset, count, stride);
}
static void arrays_counted(void *f, glenum mode, uintptr_t offset, intptr_t count_offset, int max, int stride) {
	((void (*)(glenum, const void *, intptr_t, int, int))f)(mode, (const void *)offset, count_offset, max, stride);
}
static void elements_counted(void *f, glenum mode, glenum type, uintptr_t offset, intptr_t count_offset, int max, int stride) {
	((void (*)(glenum, glenum, const void *, intptr_t, int, int))f)(mode, type, (const void *)offset, count_offset, max, stride);
}
static void elements_direct(void *f, glenum mode, int count, glenum type, uintptr_t offset, int instances, int base_vertex, unsigned base_instance) {
	((void (*)(glenum, int, glenum, const void *, int, int, unsigned))f)(mode, count, type, (const void *)offset, instances, base_vertex, base_instance);
}
*/
import "C"

import (
	"unsafe"

	"github.com/glcheck/glcheck/scene"
)

type offsetCalls struct {
	arraysIndirect, elementsIndirect unsafe.Pointer
	arraysCounted, elementsCounted   unsafe.Pointer
	elementsDirect                   unsafe.Pointer
}

func loadOffsetCalls(w window, version int) offsetCalls {
	suffix := ""
	if version < 460 {
		suffix = "ARB"
	}
	return offsetCalls{
		arraysIndirect:   w.procAddress("glMultiDrawArraysIndirect"),
		elementsIndirect: w.procAddress("glMultiDrawElementsIndirect"),
		arraysCounted:    w.procAddress("glMultiDrawArraysIndirectCount" + suffix),
		elementsCounted:  w.procAddress("glMultiDrawElementsIndirectCount" + suffix),
		elementsDirect:   w.procAddress("glDrawElementsInstancedBaseVertexBaseInstance"),
	}
}

// drawIndirect makes one of the four glMultiDraw*Indirect* calls. An index
// type of 0 selects the arrays form.
func (c offsetCalls) drawIndirect(mode, indexType uint32, in *scene.Indirect) {
	offset, limit, stride := C.uintptr_t(in.Offset), C.int(in.Max), C.int(in.Stride)
	switch counted := in.Count != ""; {
	case counted && indexType != 0:
		C.elements_counted(c.elementsCounted, C.glenum(mode), C.glenum(indexType), offset, C.intptr_t(in.CountOffset), limit, stride)
	case counted:
		C.arrays_counted(c.arraysCounted, C.glenum(mode), offset, C.intptr_t(in.CountOffset), limit, stride)
	case indexType != 0:
		C.elements_indirect(c.elementsIndirect, C.glenum(mode), C.glenum(indexType), offset, limit, stride)
	default:
		C.arrays_indirect(c.arraysIndirect, C.glenum(mode), offset, limit, stride)
	}
}

func (c offsetCalls) drawElements(mode uint32, index scene.Number, v scene.Vertices) {
	C.elements_direct(c.elementsDirect, C.glenum(mode), C.int(v.Count), C.glenum(dataType(index)),
		C.uintptr_t(v.First*int(index.Bits/8)), C.int(v.Instances), C.int(v.BaseVertex), C.uint(v.BaseInstance))
}

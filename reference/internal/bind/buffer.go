package bind

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// This file binds blocks and atomic counters.

// bindRange returns a binding with the words of a range, which starts at a whole word.
func (b *binder) bindRange(part scene.Part) Binding {
	buffer := b.scene.Buffers[part.Resource]
	offset, size := part.View.Range(buffer)
	return Binding{Resource: part.Resource, View: part.View, Start: offset / 4, End: offset/4 + size/4, IsRange: size < buffer.Size()}
}

func (b *binder) bindBuffer(s slot, part scene.Part) Binding {
	if b.scene.Buffers[part.Resource] == nil {
		return b.invalid(s, "`%s` needs a buffer, and %s is an image", s.name, b.scene.ResourceName(part.Resource))
	}
	binding := b.bindRange(part)
	binding.Offset = uint32(s.offset)
	if s.variable.IsBlock && s.isUsed {
		checkLayout(s)
		b.checkSize(s, &binding)
	}
	return binding
}

// checkLayout refuses a shared or packed block unless drivers agree on its layout. They use std140 or std430.
func checkLayout(s slot) {
	usual := lower.BlockLayout(s.variable)
	if s.variable.Packing != glsl.Std140 && s.variable.Packing != glsl.Std430 &&
		!sameLayout(s.typ, usual, glsl.Layout{Packing: glsl.Std430, RowMajor: usual.RowMajor}) {
		s.variable.Unsupported("a buffer for the block `%s`, whose layout is the driver's to choose and differs between drivers; declare it std140 or std430", s.name)
	}
}

func sameLayout(t *glsl.Type, a, b glsl.Layout) bool {
	switch {
	case t.IsMatrix():
		return a.Stride(t) == b.Stride(t)
	case t.Kind == glsl.Array:
		return (t.Length == 1 || a.Stride(t) == b.Stride(t)) && sameLayout(t.Element, a, b)
	case t.Kind == glsl.Struct:
		count := len(t.Fields)
		return slices.Equal(a.FieldOffsets(t)[:count], b.FieldOffsets(t)[:count]) &&
			!slices.ContainsFunc(t.Fields, func(f glsl.Field) bool { return !sameLayout(f.Type, a.Of(f), b.Of(f)) })
	}
	return true
}

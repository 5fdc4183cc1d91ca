package bind

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
)

// A ShortBlock is a block whose buffer is too small for it (7.6.3, 7.8).
type ShortBlock struct {
	Block         *glsl.Variable
	Buffer        string
	Bytes, Needed int

	// LacksOnlyRounding is set if the buffer holds every member of a uniform block,
	// and misses only the rounding of its size up to a vec4.
	LacksOnlyRounding bool

	// Padding describes an array whose stride would explain the shortfall, or is empty.
	Padding string
}

// checkSize does not ask for any element of an array with no size: indices into it are checked as they come.
func (b *binder) checkSize(s slot, binding *Binding) {
	layout, fields := lower.BlockLayout(s.variable), s.typ.Fields
	offsets := layout.FieldOffsets(s.typ)
	words := offsets[len(fields)]
	if last := len(fields) - 1; fields[last].Type.IsUnsized() {
		words = 0
		if last > 0 {
			words = offsets[last-1] + layout.Of(fields[last-1]).Size(fields[last-1].Type)
		}
	}
	_, bytes := binding.View.Range(b.scene.Buffers[binding.Resource])
	short := ShortBlock{Block: s.variable, Buffer: binding.Resource, Bytes: bytes, Needed: 4 * words}
	if s.variable.Storage == glsl.Uniform {
		short.LacksOnlyRounding, short.Needed = short.Bytes >= short.Needed, (short.Needed+15)&^15
	}
	if short.Bytes >= short.Needed {
		return
	}
	if binding.IsRange {
		binding.Misuse = &Misuse{
			Rule: "TEX-5", IsWarning: short.LacksOnlyRounding, Mend: fmt.Sprintf("bind %d bytes: the block's size, with its padding", short.Needed),
			Message: fmt.Sprintf("the block `%s` takes %d bytes, but a range of only %d bytes of %s is bound to it",
				s.name, short.Needed, bytes, b.scene.ResourceName(binding.Resource)),
		}
		return
	}
	if !short.LacksOnlyRounding {
		short.Padding = padding(layout, fields, short.Bytes)
	}
	if !slices.Contains(b.ShortBlocks, short) {
		b.ShortBlocks = append(b.ShortBlocks, short)
	}
}

// padding describes the first array with gaps, if some bytes would hold the fields without any.
func padding(layout glsl.Layout, fields []glsl.Field, bytes int) (description string) {
	for _, f := range fields {
		if f.Type.IsUnsized() {
			continue
		}
		bytes -= 4 * f.Type.Words()
		if f.Type.Kind != glsl.Array || description != "" {
			continue
		}
		if stride, filled := layout.Of(f).Stride(f.Type), f.Type.Element.Words(); filled < stride {
			description = fmt.Sprintf("the stride of `%s` is %d bytes, although an element holds only %d", f.Name, 4*stride, 4*filled)
		}
	}
	if bytes < 0 {
		return ""
	}
	return description
}

package bind

import (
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
}

// checkSize does not ask for any element of an array with no size: indices into it are checked as they come.
func (b *binder) checkSize(s slot, buffer string) {
	layout, fields := lower.BlockLayout(s.variable), s.typ.Fields
	offsets := layout.FieldOffsets(s.typ)
	words := offsets[len(fields)]
	if last := len(fields) - 1; fields[last].Type.IsUnsized() {
		words = 0
		if last > 0 {
			words = offsets[last-1] + layout.Of(fields[last-1]).Size(fields[last-1].Type)
		}
	}
	short := ShortBlock{Block: s.variable, Buffer: buffer, Bytes: b.scene.Buffers[buffer].Size(), Needed: 4 * words}
	if s.variable.Storage == glsl.Uniform {
		short.LacksOnlyRounding, short.Needed = short.Bytes >= short.Needed, (short.Needed+15)&^15
	}
	if short.Bytes < short.Needed && !slices.Contains(b.ShortBlocks, short) {
		b.ShortBlocks = append(b.ShortBlocks, short)
	}
}

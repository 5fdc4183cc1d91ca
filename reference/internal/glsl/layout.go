package glsl

// A Packing is a rule for laying values out in memory.
type Packing string

// The packings. The layouts of shared and packed blocks are the driver's to
// choose; the reference uses std140 for them.
const (
	Tight         Packing = "" // registers and the default uniform block: no padding
	Std140        Packing = "std140"
	Std430        Packing = "std430"
	SharedPacking Packing = "shared"
	Packed        Packing = "packed"
)

// A Layout places the parts of a value in memory, counting in words
// (OpenGL 4.6, section 7.6.2.2).
type Layout struct {
	Packing  Packing
	RowMajor bool
}

// handleWords is the size of a sampler or an image in a block (ARB_bindless_texture).
const handleWords = 2

// RoundUp returns the least multiple that is not below n.
func RoundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// Of returns the layout of a field.
func (l Layout) Of(f Field) Layout {
	if f.Order != "" {
		l.RowMajor = f.Order == RowMajor
	}
	return l
}

// Alignment returns a type's base alignment.
func (l Layout) Alignment(t *Type) int {
	alignment := 1
	switch {
	case l.Packing == Tight:
		return 1
	case t.IsMatrix():
		alignment = l.Alignment(l.majorVector(t))
	case t.Kind == Numeric && t.Rows == 3:
		return 4 * t.Base.Words()
	case t.Kind == Numeric:
		return t.Words()
	case t.IsOpaque():
		return handleWords
	case t.Kind == Array:
		alignment = l.Alignment(t.Element)
	default:
		for _, f := range t.Fields {
			alignment = max(alignment, l.Of(f).Alignment(f.Type))
		}
	}
	if l.Packing != Std430 {
		return max(alignment, 4)
	}
	return alignment
}

// majorVector returns the type of the vectors that a matrix is stored as.
func (l Layout) majorVector(t *Type) *Type {
	if l.RowMajor {
		return Vector(t.Base, t.Columns)
	}
	return Vector(t.Base, t.Rows)
}

// Stride returns the distance between the elements of an array, or the stored vectors of a matrix.
func (l Layout) Stride(t *Type) int {
	if t.IsMatrix() {
		return RoundUp(l.majorVector(t).Words(), l.Alignment(t))
	}
	return RoundUp(l.Size(t.Element), l.Alignment(t))
}

// Size returns the words that a value occupies.
func (l Layout) Size(t *Type) int {
	switch {
	case l.Packing == Tight:
		return t.Words()
	case t.IsMatrix():
		return l.Stride(t) * t.Words() / l.majorVector(t).Words()
	case t.IsOpaque():
		return handleWords
	case t.Kind == Array:
		return l.Stride(t) * t.Length
	case t.Kind == Struct:
		return RoundUp(l.FieldOffsets(t)[len(t.Fields)], l.Alignment(t))
	}
	return t.Words()
}

// FieldOffsets returns where each field of a struct starts, and then where the last one ends.
func (l Layout) FieldOffsets(t *Type) []int {
	offsets := make([]int, len(t.Fields)+1)
	for i, f := range t.Fields {
		alignment := l.Of(f).Alignment(f.Type)
		if f.Offset.Given {
			offsets[i] = f.Offset.Value / 4
		}
		offsets[i] = RoundUp(offsets[i], max(alignment, f.Align.Value/4))
		offsets[i+1] = offsets[i] + l.Of(f).Size(f.Type)
	}
	return offsets
}

// Offsets appends where each word of a value lies, for a value that starts at base.
func (l Layout) Offsets(offsets []int, t *Type, base int) []int {
	switch {
	case t.Kind == Array:
		for i, stride := 0, l.Stride(t); i < t.Length; i++ {
			offsets = l.Offsets(offsets, t.Element, base+i*stride)
		}
	case t.Kind == Struct:
		for i, offset := range l.FieldOffsets(t)[:len(t.Fields)] {
			offsets = l.Of(t.Fields[i]).Offsets(offsets, t.Fields[i].Type, base+offset)
		}
	case t.IsMatrix():
		columnStep, rowStep := l.MatrixSteps(t)
		for i := range t.Words() {
			component, word := i/t.Base.Words(), i%t.Base.Words()
			offsets = append(offsets, base+component/t.Rows*columnStep+component%t.Rows*rowStep+word)
		}
	default:
		for i := range t.Words() {
			offsets = append(offsets, base+i)
		}
	}
	return offsets
}

// MatrixSteps returns the distance from a component to the one in the next column, and in the next row.
func (l Layout) MatrixSteps(t *Type) (column, row int) {
	if l.RowMajor {
		return t.Base.Words(), l.Stride(t)
	}
	return l.Stride(t), t.Base.Words()
}

// Locations returns how many locations an input or output of a type takes.
func Locations(t *Type) (count int) {
	switch t.Kind {
	case Array:
		return t.Length * Locations(t.Element)
	case Struct:
		for _, f := range t.Fields {
			count += Locations(f.Type)
		}
		return count
	case Numeric:
		return t.Columns * RoundUp(t.Rows*t.Base.Words(), 4) / 4
	default:
		return 1
	}
}

package scene

import "cmp"

// A View is the part of a resource that a step uses, and how the step sees it.
// The zero value is the whole resource as it was declared.
type View struct {
	// Offset and Size are a range of a buffer, in bytes. A Size of 0 reaches to the end.
	Offset, Size int

	// Level and Levels are the mip levels of an image. A Levels of 0 reaches to the last.
	// Attachments, image variables, clears, uploads, copies and blits use only Level.
	Level, Levels int

	// Layer and Layers are the layers of an array, the faces of a cube (+X, -X, +Y, -Y, +Z, -Z)
	// or the slices of a volume. A Layers of 0 reaches to the last. Attachments, resolves
	// and blits use only Layer.
	Layer, Layers int

	// Shape is how a shader sees an image. [Flat] picks the single Layer of an array, a cube
	// or, for an image variable, a volume. Empty means the image's own.
	Shape Shape

	// Format reinterprets the bits of an image, as a texture view or an image unit does.
	// On a buffer it makes a buffer texture.
	Format Format

	// Sampler takes the place of the image's own, as a sampler object does.
	Sampler *Sampler

	// Swizzle says where a sampler's red, green, blue and alpha come from.
	Swizzle [4]Swizzle

	// Stencil makes a sampler read the stencil of an image that also has depth.
	Stencil bool
}

// A Swizzle is the source of one component of a sampled value. Empty leaves it in place.
type Swizzle string

// The swizzles.
const (
	SwizzleRed   Swizzle = "r"
	SwizzleGreen Swizzle = "g"
	SwizzleBlue  Swizzle = "b"
	SwizzleAlpha Swizzle = "a"
	SwizzleZero  Swizzle = "0"
	SwizzleOne   Swizzle = "1"
)

// Range returns the bytes of a buffer that the view covers.
func (v View) Range(b *Buffer) (offset, size int) { return v.Offset, cmp.Or(v.Size, b.Size()-v.Offset) }

// Of returns the view with every default filled in for an image: Levels, Layers, Shape,
// Format and Sampler. The Layers of a volume are the slices of its first level.
func (v View) Of(m *Image) View {
	v.Shape, v.Format, v.Sampler = cmp.Or(v.Shape, m.Shape), cmp.Or(v.Format, m.Format), cmp.Or(v.Sampler, &m.Sampler)
	v.Levels = cmp.Or(v.Levels, m.Levels-v.Level)
	switch v.Shape {
	case Flat, Row, Rectangle:
		v.Layers = cmp.Or(v.Layers, 1)
	case Cube:
		v.Layers = cmp.Or(v.Layers, min(cubeFaces, m.Layers-v.Layer))
	default:
		v.Layers = cmp.Or(v.Layers, m.layersAt(v.Level)-v.Layer)
	}
	return v
}

// A Part is some or all of a resource.
type Part struct {
	Resource string
	View     View
}

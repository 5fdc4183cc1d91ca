// Package zone names the cells that a step touches: words of a buffer, or texels of an image.
// Cells always count from the start of the whole resource, whatever view a step has of it.
package zone

import (
	"cmp"
	"image"
	"iter"

	"github.com/glcheck/glcheck/scene"
)

// A Box is a rectangle in some consecutive planes of one mip level. A buffer is a single row.
type Box struct {
	Level         scene.Level
	Rect          image.Rectangle
	Plane, Planes int
}

// Range returns the cells from first up to end.
func Range(first, end int) Box {
	return Box{scene.Level{Width: end, Height: 1, Planes: 1}, image.Rect(first, 0, end, 1), 0, 1}
}

// Bytes returns the words that hold some bytes of a buffer.
func Bytes(offset, size int) Box {
	if size == 0 {
		return Box{}
	}
	return Range(offset/4, (offset+size+3)/4)
}

// Layers returns a region in every sample of a view's layers, at its first level.
// The region is clipped to the level, and nil stands for all of it.
func Layers(m *scene.Image, view scene.View, region *scene.Rect) Box {
	level, first := m.Level(view.Level), view.Layer*m.Samples
	planes := min(cmp.Or(view.Layers*m.Samples, level.Planes), level.Planes-first)
	return Box{level, image.Rect(0, 0, level.Width, level.Height), first, max(planes, 0)}.Within(region)
}

// Surface is [Layers] for the single layer that a framebuffer attaches.
func Surface(m *scene.Image, view scene.View, region *scene.Rect) Box {
	view.Layers = 1
	return Layers(m, view, region)
}

// Levels returns a box for each level of a view. Below its first level, a volume has all its slices.
func Levels(m *scene.Image, view scene.View) (boxes []Box) {
	for end := min(view.Level+cmp.Or(view.Levels, m.Levels), m.Levels); view.Level < end; view.Level++ {
		boxes = append(boxes, Layers(m, view, nil))
		if m.Shape == scene.Volume {
			view.Layer, view.Layers = 0, 0
		}
	}
	return boxes
}

// Of returns all the cells of a part of a resource.
func Of(s *scene.Scene, part scene.Part) []Box {
	if buffer := s.Buffers[part.Resource]; buffer != nil {
		return []Box{Bytes(part.View.Range(buffer))}
	}
	return Levels(s.Images[part.Resource], part.View)
}

// Rectangle returns the pixels of a rectangle, which may be flipped.
func Rectangle(r scene.Rect) image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }

// Within returns the part of the box that lies in a region, if there is one.
func (b Box) Within(region *scene.Rect) Box {
	if region != nil {
		b.Rect = b.Rect.Intersect(Rectangle(*region))
	}
	return b
}

// Cells returns the number of cells in the box.
func (b Box) Cells() int { return b.Rect.Dx() * b.Rect.Dy() * b.Planes }

// Cell returns the cell at a pixel of the level, in a plane that counts from the box's first.
func (b Box) Cell(x, y, plane int) int { return b.Level.Index(x, y, b.Plane+plane) }

// HasWholePlanes reports whether the box leaves out no pixel of its planes.
func (b Box) HasWholePlanes() bool { return b.Rect == image.Rect(0, 0, b.Level.Width, b.Level.Height) }

// Overlaps reports whether two boxes of one resource share a cell.
func (b Box) Overlaps(other Box) bool {
	return b.Level.First == other.Level.First && b.Rect.Overlaps(other.Rect) &&
		max(b.Plane, other.Plane) < min(b.Plane+b.Planes, other.Plane+other.Planes)
}

// Runs yields the first cell and the end of each run of consecutive cells, ascending.
func (b Box) Runs() iter.Seq2[int, int] {
	return func(yield func(first, end int) bool) {
		if b.Cells() > 0 && b.HasWholePlanes() {
			yield(b.Cell(0, 0, 0), b.Cell(0, 0, b.Planes))
			return
		}
		for _, first := range b.Rows() {
			if !yield(first, first+b.Rect.Dx()) {
				return
			}
		}
	}
}

// Rows yields the number of each row, counted through all planes, and its first cell.
func (b Box) Rows() iter.Seq2[int, int] {
	return func(yield func(row, first int) bool) {
		for row := 0; row < b.Rect.Dy()*b.Planes && !b.Rect.Empty(); row++ {
			if !yield(row, b.Row(row)) {
				return
			}
		}
	}
}

// Each yields the number of each cell within the box, and the cell.
func (b Box) Each() iter.Seq2[int, int] {
	return func(yield func(number, cell int) bool) {
		for row, first := range b.Rows() {
			for i := range b.Rect.Dx() {
				if !yield(row*b.Rect.Dx()+i, first+i) {
					return
				}
			}
		}
	}
}

// Row returns the first cell of a row, counted through all planes.
func (b Box) Row(row int) int {
	return b.Cell(b.Rect.Min.X, b.Rect.Min.Y+row%b.Rect.Dy(), row/b.Rect.Dy())
}

// A Place is where a texel lies in its image.
type Place struct{ X, Y, Layer, Sample, Level int }

// Locate returns the place of a cell.
func Locate(m *scene.Image, cell int) Place {
	index := 0
	for index+1 < m.Levels && m.Level(index+1).First <= cell {
		index++
	}
	level := m.Level(index)
	cell -= level.First
	plane := cell / level.Width / level.Height
	return Place{cell % level.Width, cell / level.Width % level.Height, plane / m.Samples, plane % m.Samples, index}
}

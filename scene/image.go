package scene

import "math/bits"

// An Image is an OpenGL texture.
//
// Its content is a run of planes, each a run of rows from the bottom up. The
// planes are the layers of an array, a cube or a volume, and within a layer its
// samples. Further mip levels follow level 0. In the content of a compressed
// image, each block of 4×4 counts as one texel.
type Image struct {
	Format        Format
	Shape         Shape
	Width, Height int
	Layers        int  // 1 for a flat image
	Samples       int  // 1 for a single-sample image
	Levels        int  // 1 without mip levels
	RoundUp       bool // the driver may give more samples than asked for

	Fill []float64 // leading channels of every texel, unless there is Data
	Data Words

	Sampler Sampler

	Label string // what an application calls it; findings show it beside the name
}

// A Shape is the dimensionality of an image.
type Shape string

// The shapes of images.
const (
	Flat   Shape = "2d"
	Array  Shape = "array"
	Volume Shape = "3d"

	Row       Shape = "1d"       // Height is 1
	RowArray  Shape = "1d_array" // Height is 1
	Rectangle Shape = "rectangle"
	Cube      Shape = "cube"       // Layers is 6
	CubeArray Shape = "cube_array" // Layers is a multiple of 6
)

const cubeFaces = 6

// A Sampler is the state that shaders sample an image with.
type Sampler struct {
	Min, Mag Filter
	Mip      Filter // empty: level 0 only
	Wrap     [3]Wrap
	Border   [4]float64

	Compare    Comparison // for shadow samplers; empty: no comparison
	Bias       float64    // added to the level of detail
	LODRange   *LODRange  // nil: -1000 to 1000
	Anisotropy float64    // the most that a driver may use; 0 means 1
}

// A LODRange limits the level of detail.
type LODRange struct{ Min, Max float64 }

// A Filter chooses or mixes texels.
type Filter string

// The filters.
const (
	Nearest Filter = "nearest"
	Linear  Filter = "linear"
)

// A Wrap says what lies beyond an image's edge.
type Wrap string

// The wrap modes.
const (
	Repeat         Wrap = "repeat"
	MirroredRepeat Wrap = "mirrored_repeat"
	ClampToEdge    Wrap = "clamp_to_edge"
	ClampToBorder  Wrap = "clamp_to_border"

	MirrorClampToEdge Wrap = "mirror_clamp_to_edge"
)

// NewImage returns a flat, single-sample image of zeros, with nearest filtering.
func NewImage(format Format, width, height int) *Image {
	return &Image{
		Format: format, Shape: Flat, Width: width, Height: height, Layers: 1, Samples: 1, Levels: 1,
		Sampler: Sampler{Min: Nearest, Mag: Nearest, Wrap: [3]Wrap{Repeat, Repeat, Repeat}},
	}
}

// A Level is the extent of one mip level.
type Level struct {
	Width, Height, Planes int
	First                 int // index of its first texel in the image
}

// Texels returns the number of texels in the level.
func (l Level) Texels() int { return l.Width * l.Height * l.Planes }

// Index returns the index of a texel in the image.
func (l Level) Index(x, y, plane int) int { return l.First + (plane*l.Height+y)*l.Width + x }

// Level returns the extent of a mip level's content: in blocks, if the format is compressed.
func (m *Image) Level(level int) (l Level) {
	side := m.Format.BlockSide()
	for i := 0; i <= level; i++ {
		l.First += l.Texels()
		width, height := m.Size(i)
		l.Width, l.Height, l.Planes = (width+side-1)/side, (height+side-1)/side, m.Layers*m.Samples
		if m.Shape == Volume {
			l.Planes = max(m.Layers>>i, 1)
		}
	}
	return l
}

// Size returns the size of a mip level, as shaders see it.
func (m *Image) Size(level int) (width, height int) {
	return max(m.Width>>level, 1), max(m.Height>>level, 1)
}

// Texels returns the number of texels in all levels, planes included.
func (m *Image) Texels() int { return m.Level(m.Levels).First }

// Initial returns a fresh copy of the image's initial content.
func (m *Image) Initial() Words {
	content := make(Words, m.Texels()*m.Format.TexelWords())
	if m.Data != nil {
		copy(content, m.Data)
	} else if m.Fill != nil {
		content.Repeat(m.Format.Texel(m.Fill))
	}
	return content
}

// bytes returns the size of the image's content.
func (m *Image) bytes() int { return 4 * m.Texels() * m.Format.TexelWords() }

// layersAt returns the layers, faces or slices of a level.
func (m *Image) layersAt(level int) int { return m.Level(level).Planes / m.Samples }

// maxLevels returns the length of a full chain of mip levels.
func (m *Image) maxLevels() int {
	switch {
	case m.Samples > 1 || m.Shape == Rectangle:
		return 1
	case m.Shape == Volume:
		return bits.Len(uint(max(m.Width, m.Height, m.Layers)))
	}
	return bits.Len(uint(max(m.Width, m.Height)))
}

// AddMipmaps gives the image a full chain of levels, each the box-filtered one
// above it. They are input, so that both sides start from the same bytes.
// The further levels of a compressed image are zero.
func (m *Image) AddMipmaps() {
	m.Levels = m.maxLevels()
	m.filterLevels()
}

// filterLevels makes the levels after the first from it.
func (m *Image) filterLevels() {
	if m.Data == nil {
		return
	}
	m.Data = m.Initial()
	for level := 1; level < m.Levels && !m.Format.IsCompressed(); level++ {
		m.shrink(m.Level(level-1), m.Level(level))
	}
}

func (m *Image) shrink(from, to Level) {
	words, channels := m.Format.TexelWords(), m.Format.Channels()
	for i := range to.Texels() {
		x, y, plane := i%to.Width, i/to.Width%to.Height, i/to.Width/to.Height
		for _, channel := range channels {
			var sum float64
			for corner := range 8 {
				source := plane
				if m.Shape == Volume {
					source = min(2*plane+corner>>2, from.Planes-1)
				}
				index := from.Index(min(2*x+corner&1, from.Width-1), min(2*y+corner>>1&1, from.Height-1), source)
				sum += channel.Value(channel.Get(m.Data[index*words:]))
			}
			channel.Set(m.Data[(to.First+i)*words:], channel.Code(sum/8))
		}
	}
}

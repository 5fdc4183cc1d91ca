package scene

import (
	"bufio"
	"cmp"
	"fmt"
	"image/png"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

func (c *coder) image(_ string, m *Image) codec.Value {
	side := func(p *int) codec.Value { return codec.Between(p, 1, maxImageSide) }
	size := codec.Tuple(1, side(&m.Width), side(&m.Height), side(&m.Layers))
	if m.Shape != Volume {
		size = size.WrittenBy(func() emit.Text { return emit.Wholes(m.Width, m.Height) })
	}
	isPlain := m.Shape == Flat || m.Shape == Array || m.Shape == Volume
	hasLayers := m.Shape == Array || m.Shape == RowArray || m.Shape == CubeArray
	keys := append([]codec.Key{
		key("format", formatName(&m.Format).Required(), "As in GLSL's layout qualifiers."),
		key("shape", codec.Enum(&m.Shape, shapes...).Named("shape").OmitIf(isPlain), "2d, array and 3d follow from size and layers."),
		key("size", size, "[width, height], or [width, height, depth] for a volume."),
		key("layers", side(&m.Layers).OmitIf(!hasLayers), "Of an array. A cube array counts faces."),
		key("samples", codec.Default(&m.Samples, new(1), codec.Int), "1 is single-sample."),
		key("round_up", codec.Bool(&m.RoundUp), "Accept a driver that gives more samples."),
		key("levels", codec.CountOrAll(&m.Levels).Alias(), "The number of mip levels."),
		key("mipmaps", codec.Bool(new(false)), "Makes the further levels by box filtering."),
		key("label", codec.Name(&m.Label), "What findings call it, beside its name."),
	}, samplerKeys(&m.Sampler, m)...)
	keys = append(keys,
		key("fill", codec.Numbers(&m.Fill).Alias(), "The leading channels of every texel."),
		key("data", codec.Described(codec.NumbersSchema), "Every channel of every texel, bottom row first."),
		key("file", codec.Described(codec.Nested("names", codec.NameSchema)), "A PNG file, or one for each layer; or the raw blocks of a compressed image."),
		key("random", codec.Described(random(&Random{}).Schema), "Uniform random values for every channel of the first level."),
		key("exact", codec.Bool(new(false)), "Integer channels get the numbers that the PNG file stores."),
		packedKey(),
	)
	return codec.Table{Keys: keys, Finish: func(n *tree.Node) { c.readImage(m, n) }, Rest: m.encodeContent}.Value()
}

func (c *coder) readImage(m *Image, n *tree.Node) {
	source := n.AtMostOne("fill", "data", "file", "packed", "random")
	var pictures []*tree.Node
	if source == "file" && !m.Format.IsCompressed() {
		pictures = n.Get("file").OneOrMore()
	} else {
		n.Forbid("is for a PNG file", "exact")
	}
	c.readExtent(m, n, pictures)
	filtered := n.Get("mipmaps").Boolean(false)
	if m.Samples > 1 {
		n.Forbid("does not apply to a multisample image", "file", "data", "packed", "random", "mipmaps")
	}
	if m.Levels == 0 && (filtered || n.Has("levels")) {
		m.Levels = m.maxLevels()
	}
	m.Levels = max(m.Levels, 1)
	m.Sampler.fillDefaults(n, m)
	if m.Levels == 1 {
		m.Sampler.Mip = ""
	}
	c.enforce(n, func(v *validator) { v.image(m) })
	c.reserve(n, m.bytes())
	clear(m.Sampler.Border[len(m.Format.Channels()):])
	switch content := n.Get(source); {
	case source == "":
	case source == "fill":
		m.Fill = c.texel(content, m.Fill, m.Format)
	case source == "packed": // it holds every level
		c.later(m.bytes(), func() { m.Data = unpack(content, m.bytes()) })
	case filtered && m.Format.IsCompressed():
		n.Get("mipmaps").Fail("compressed blocks cannot be filtered; give `levels`, and the content of each")
	default:
		c.readLevels(m, n, pictures, filtered)
	}
}

// readExtent settles an image's shape, size and layers, which follow from each other.
func (c *coder) readExtent(m *Image, n *tree.Node, pictures []*tree.Node) {
	sides := len(n.Get("size").OneOrMore())
	if len(pictures) == 0 && sides < 2 && m.Shape != Row && m.Shape != RowArray {
		n.Required("size").Fail("expected 2 to 3 numbers, found %d", sides)
	}
	if sides == 3 {
		n.Forbid("is for an array, and three sizes make a volume", "layers")
		m.Shape = cmp.Or(m.Shape, Volume)
	}
	if sides == 1 {
		m.Height = 1
	}
	if len(pictures) == 0 {
		n.Required("size")
	} else {
		c.readPictureSize(m, n, pictures)
	}
	if n.Has("layers") || len(pictures) > 1 {
		m.Shape = cmp.Or(m.Shape, Array)
	}
	if m.Shape == Cube || m.Shape == CubeArray {
		m.Layers = cmp.Or(m.Layers, cubeFaces)
	}
	m.Shape, m.Layers = cmp.Or(m.Shape, Flat), cmp.Or(m.Layers, 1)
}

// readPictureSize sizes the image, so that limits apply before the pixels are decoded.
func (c *coder) readPictureSize(m *Image, n *tree.Node, pictures []*tree.Node) {
	m.Layers = cmp.Or(m.Layers, len(pictures))
	if m.Layers != len(pictures) {
		n.Get("file").Fail("a PNG file holds one layer, and there are %d for %d layers", len(pictures), m.Layers)
	}
	for _, picture := range pictures {
		c.withFile(picture, func(r io.Reader, _ int) error {
			header, err := png.DecodeConfig(r)
			m.Width, m.Height = cmp.Or(m.Width, header.Width), cmp.Or(m.Height, header.Height)
			switch {
			case err != nil:
				return err
			case max(header.Width, header.Height) > maxImageSide:
				return fmt.Errorf("it is over the limit of %d pixels a side", maxImageSide)
			case header.Width != m.Width || header.Height != m.Height:
				cmp.Or(n.Get("size"), picture).Fail("the picture is %d by %d, not %d by %d", header.Width, header.Height, m.Width, m.Height)
			}
			return nil
		})
	}
}

// readLevels reads content that holds the first level of an image, or all.
func (c *coder) readLevels(m *Image, n *tree.Node, pictures []*tree.Node, filtered bool) {
	counts := []int{m.Level(0).Texels()}
	if !filtered && m.Levels > 1 {
		counts = append(counts, m.Texels())
	}
	var makeContent func() Words
	switch {
	case pictures != nil:
		makeContent = func() Words { return c.pictures(pictures, m.Format, n.Get("exact").Boolean(false)) }
	case n.Has("random"):
		makeContent = c.randomTexels(n.Get("random"), m.Format, counts[0])
	case n.Has("file"):
		makeContent = c.rawTexels(n.Get("file"), m.Format, counts...)
	default:
		makeContent = c.listedTexels(n.Get("data"), m.Format, counts...)
	}
	c.later(m.bytes(), func() {
		m.Data = makeContent()
		if filtered {
			m.filterLevels()
		} else if len(m.Data) < m.bytes()/4 {
			m.Data = m.Initial()
		}
	})
}

// pictures decodes PNG files, one for each layer.
func (c *coder) pictures(files []*tree.Node, format Format, exact bool) (content Words) {
	for _, file := range files {
		c.withFile(file, func(r io.Reader, _ int) error {
			picture, err := png.Decode(bufio.NewReader(r))
			if err != nil {
				return err
			}
			layer, err := format.fromPicture(picture, exact)
			content = append(content, layer...)
			if format.IsInteger() && !exact {
				stored, misfit := format.fromPicture(picture, true)
				if misfit != nil || !slices.Equal(stored, layer) {
					c.scene.Warnings = append(c.scene.Warnings, changedValues(positionOf(file), misfit))
				}
			}
			return err
		})
	}
	return content
}

// changedValues warns that an integer image does not get the numbers that its PNG file stores.
func changedValues(at Position, misfit error) Finding {
	if misfit != nil {
		return Finding{Position: at, Rule: "CHK-8", Message: "the image does not get the numbers in this PNG file: " + misfit.Error(), Mend: "use a format that holds them, with `exact: true`"}
	}
	return Finding{Position: at, Rule: "CHK-8", Message: "the 16-bit numbers in this PNG file are scaled to 0 to 255", Mend: "add `exact: true` to keep them"}
}

// listedTexels checks a `data` key, and returns a function that makes its content. The key must list every
// channel of as many texels as one of the counts says.
func (c *coder) listedTexels(n *tree.Node, format Format, counts ...int) func() Words {
	channels := format.Channels()
	var values []float64
	if len(n.Leaves()) > 0 {
		values = codec.ReadNumbers(n)
	}
	c.enforce(n, func(v *validator) { v.fits(values, func(i int) Number { return channels[i%len(channels)].Number }) })
	if len(values) != counts[0]*len(channels) && len(values) != counts[len(counts)-1]*len(channels) {
		n.Fail("the image needs %d numbers, %d for each texel, and has %d", counts[0]*len(channels), len(channels), len(values))
	}
	return func() (content Words) {
		for i := 0; i < len(values); i += len(channels) {
			content = append(content, format.Texel(values[i:])...)
		}
		return content
	}
}

// randomTexels is like listedTexels, for a `random` key. It draws each channel as it would an element of a
// buffer, so that content is the same in every release.
func (c *coder) randomTexels(n *tree.Node, format Format, texels int) func() Words {
	channels := format.Channels()
	drawn := &Buffer{Length: texels * len(channels)}
	for _, channel := range channels {
		number := Float
		if channel.IsInteger() {
			number = Number{channel.Encoding, 32}
		}
		drawn.Record = append(drawn.Record, number)
	}
	r := c.readRandom(n, drawn)
	c.enforce(n, func(v *validator) {
		v.at("min").texel(slices.Repeat([]float64{r.Min}, len(channels)), format)
		v.at("max").texel(slices.Repeat([]float64{r.Max}, len(channels)), format)
	})
	return func() Words {
		content, words := make(Words, texels*format.TexelWords()), format.TexelWords()
		for i, code := range drawn.random(r.Seed, r.Min, r.Max) {
			channel := channels[i%len(channels)]
			channel.Set(content[i/len(channels)*words:], channel.Code(drawn.Type(i).Value(code)))
		}
		return content
	}
}

// rawTexels is like listedTexels, for a file of texels with no gaps.
func (c *coder) rawTexels(n *tree.Node, format Format, counts ...int) func() Words {
	if strings.EqualFold(path.Ext(n.Name()), ".png") {
		n.Fail("this takes a file of raw texels or blocks, not a picture")
	}
	size, each := c.fileSize(n), format.TexelBytes()
	if size != counts[0]*each && size != counts[len(counts)-1]*each {
		n.Fail("the image needs %d bytes, and the file has %d", counts[0]*each, size)
	}
	return func() Words {
		raw, content := make([]byte, size), make(Words, size/each*format.TexelWords())
		c.readInto(raw, n)
		for i := range size / each {
			copy(content[i*format.TexelWords():].Bytes(), raw[i*each:][:each])
		}
		return content
	}
}

// readTexels reads the content of an upload to an image.
func (c *coder) readTexels(into *Words, n *tree.Node, a area) {
	size := 4 * a.texels() * a.format.TexelWords()
	c.reserve(n, size)
	var makeContent func() Words
	source := n.ExactlyOne("data", "fill", "file", "packed")
	switch content := n.Get(source); source {
	case "data":
		makeContent = c.listedTexels(content, a.format, a.texels())
	case "file":
		makeContent = c.rawTexels(content, a.format, a.texels())
	case "packed":
		makeContent = func() Words { return unpack(content, size) }
	default:
		texel := a.format.Texel(c.texel(content, codec.ReadNumbers(content), a.format))
		makeContent = func() Words {
			words := make(Words, size/4)
			words.Repeat(texel)
			return words
		}
	}
	c.later(size, func() { *into = makeContent() })
}

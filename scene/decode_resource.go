package scene

import (
	"bufio"
	"fmt"
	"image/png"
	"io"
	"math"
)

var elementTypes = map[string]Number{"uint": Uint, "int": Int, "float": Float, "ushort": Ushort, "ubyte": Ubyte, "short": Short, "byte": Byte, "half": Half}

var samplerKeys = []string{"filter", "mip_filter", "wrap", "border", "compare", "bias", "lod", "anisotropy"}

func record(n *node) (types []Number) {
	for _, name := range n.oneOrMore() {
		types = append(types, elementTypes[enum(name, sortedKeys(elementTypes)...)])
	}
	if types == nil {
		return []Number{Uint}
	}
	return types
}

func (d *decoder) reserve(n *node, size int) {
	if d.bytes += size; d.bytes > maxResourceBytes {
		n.fail("the scene's resources are over the limit of %d GiB", maxResourceBytes>>30)
	}
}

func (d *decoder) later(fill func()) { d.fills = append(d.fills, fill) }

func (d *decoder) buffer(n *node) *Buffer {
	f := n.fields("type", "data", "file", "packed", "length", "fill", "random", "mapping")
	b := &Buffer{}
	b.Record, b.Mapping = record(f.optional("type")), enum(f.optional("mapping"), "", CoherentMapping, FlushedMapping)
	if len(b.Record) > maxRecordTypes {
		f.required("type").fail("a record has at most %d elements", maxRecordTypes)
	}
	source := f.atMostOne("data", "file", "packed", "fill", "random")
	if source == "file" {
		f.forbid("follows from the file", "length")
		d.bufferFile(b, f.required("file"))
		return b
	}
	var data []float64
	if source == "data" {
		data = values(f.required("data"), b.Type)
		b.Length = f.optional("length").integerOr(len(data), len(data), maxResourceBytes)
	} else {
		b.Length = f.required("length").integer(1, maxResourceBytes)
	}
	d.reserve(n, b.Size())
	if source != "" {
		d.contentBytes += b.Size()
	}
	switch source {
	case "data":
		d.later(func() {
			b.Data = b.Initial()
			for i, value := range data {
				b.Set(b.Data, i, b.Type(i).Code(value))
			}
		})
	case "fill":
		fill := fillValues(f.required("fill"), b)
		d.later(func() { b.Data = b.Filled(fill) })
	case "random":
		b.Random = randomArguments(f.required("random"), b)
		d.later(func() { b.Data = b.random(b.Random.Seed, b.Random.Min, b.Random.Max) })
	case "packed":
		d.later(func() { b.Data = unpack(f.required("packed"), b.Size()) })
	}
	return b
}

func fillValues(n *node, b *Buffer) []float64 {
	fill := values(n, b.Type)
	for i := range len(fill) * len(b.Record) {
		if !b.Type(i).holds(fill[i%len(fill)]) {
			n.fail("%v does not fit element %d, an integer of %d bits", fill[i%len(fill)], i, b.Type(i).Bits)
		}
	}
	return fill
}

func randomArguments(n *node, b *Buffer) *Random {
	f := n.fields("seed", "min", "max")
	low, high := 0.0, 1.0
	if f.optional("min") != nil {
		low = fillValues(f.required("min"), b)[0]
	}
	if f.optional("max") != nil {
		high = fillValues(f.required("max"), b)[0]
	} else if b.Record[0].IsInteger() {
		f.required("max")
	}
	if !(low <= high) || math.IsInf(high-low, 0) {
		n.fail("`min` and `max` must be finite and in order")
	}
	return &Random{uint64(f.optional("seed").integerOr(0, 0, 1<<53)), low, high}
}

func (d *decoder) bufferFile(b *Buffer, n *node) {
	d.withFile(n, func(_ io.Reader, size int) error {
		d.reserve(n, size)
		d.contentBytes += size
		b.Length = size / b.Offset(len(b.Record)) * len(b.Record)
		for b.Size() < size {
			b.Length++
		}
		if size == 0 || b.Size() != size {
			return fmt.Errorf("its %d bytes are not a whole number of elements", size)
		}
		return nil
	})
	d.later(func() {
		b.Data = b.Initial()
		d.withFile(n, func(r io.Reader, _ int) error {
			_, err := io.ReadFull(r, b.Data.Bytes()[:b.Size()])
			return err
		})
	})
}

func (d *decoder) image(n *node) *Image {
	f := n.fields(append([]string{"format", "size", "layers", "samples", "round_up", "fill", "data", "file", "packed", "mipmaps", "shape", "levels"}, samplerKeys...)...)
	m := NewImage(enum(f.required("format"), Formats()...), 0, 0)
	source := f.atMostOne("fill", "data", "file", "packed")
	if source == "file" {
		d.pngHeader(m, f.required("file"))
	}
	if source != "file" || f.optional("size") != nil {
		size := f.required("size").integers(1, 3, 1, maxImageSide)
		if len(size) == 1 {
			size = append(size, 1)
		}
		if source == "file" && (len(size) != 2 || size[0] != m.Width || size[1] != m.Height) {
			f.required("size").fail("the picture is %d by %d", m.Width, m.Height)
		}
		if m.Width, m.Height = size[0], size[1]; len(size) == 3 {
			f.forbid("is for an array, and three sizes make a volume", "layers")
			m.Shape, m.Layers = Volume, size[2]
		}
	}
	if layers := f.optional("layers"); layers != nil {
		f.forbid("holds one layer", "file")
		m.Shape, m.Layers = Array, layers.integer(1, maxImageSide)
	}
	if m.Shape = enum(f.optional("shape"), append([]Shape{m.Shape}, shapes...)...); m.Layers == 1 && (m.Shape == Cube || m.Shape == CubeArray) {
		m.Layers = cubeFaces
	}
	m.Samples, m.RoundUp = f.optional("samples").integerOr(1, 1, MaxSampleCount), f.optional("round_up").boolean(false)
	if m.Samples > 1 {
		f.forbid("does not apply to a multisample image", "file", "data", "packed", "mipmaps", "levels")
		if m.Shape == Volume {
			n.fail("a volume cannot be multisampled")
		}
	}
	mipmaps := f.optional("mipmaps").boolean(false)
	if mipmaps || f.optional("levels") != nil {
		m.AddMipmaps()
		if levels := countOrAll(f.optional("levels")); levels > 0 {
			m.Levels = f.required("levels").integer(1, m.Levels)
		}
	}
	size := 4 * m.Texels() * m.Format.TexelWords()
	d.reserve(n, size)
	if source != "" && source != "fill" {
		d.contentBytes += size
	}
	switch source {
	case "fill":
		m.Fill = channelValues(f.required("fill"), m.Format)
	case "data":
		imageData(m, f.required("data"))
	case "file":
		d.later(func() { d.pngContent(m, f.required("file")) })
	case "packed": // it holds every level
		d.later(func() { m.Data = unpack(f.required("packed"), size) })
	}
	if levels := m.Levels; levels > 1 && (source == "data" || source == "file") {
		d.later(func() {
			if mipmaps {
				m.AddMipmaps()
			}
			m.Levels = levels
			m.Data = m.Initial()
		})
	}
	sampler(m, f)
	return m
}

func sampler(m *Image, f fields) {
	s := &m.Sampler
	if filters := f.optional("filter").oneOrMore(); len(filters) > 2 {
		f.required("filter").fail("expected one filter, or [minifying, magnifying]")
	} else if len(filters) > 0 {
		s.Min, s.Mag = enum(filters[0], Nearest, Linear), enum(filters[len(filters)-1], Nearest, Linear)
	}
	if m.Levels > 1 {
		s.Mip = enum(f.optional("mip_filter"), s.Min, Nearest, Linear, "none")
		if s.Mip == "none" {
			s.Mip = ""
		}
	}
	if m.Format.IsInteger() && (s.Min == Linear || s.Mag == Linear || s.Mip == Linear) {
		f.fail("an integer image cannot be filtered: OpenGL would treat it as incomplete")
	}
	if wraps := f.optional("wrap").oneOrMore(); len(wraps) > len(s.Wrap) {
		f.required("wrap").fail("expected one wrap mode, or one for each axis")
	} else if len(wraps) > 0 {
		for axis := range s.Wrap {
			s.Wrap[axis] = enum(wraps[min(axis, len(wraps)-1)], Repeat, MirroredRepeat, ClampToEdge, ClampToBorder, MirrorClampToEdge)
		}
	}
	if compare := f.optional("compare"); switchedOn(compare) {
		s.Compare = comparison(compare)
	}
	if bias := f.optional("bias"); bias != nil {
		s.Bias = bias.number()
	}
	if anisotropy := f.optional("anisotropy"); anisotropy != nil {
		s.Anisotropy = anisotropy.number()
	}
	if lod := f.optional("lod"); switchedOn(lod) {
		v := append(floats(lod), 1000)
		s.LODRange = &LODRange{v[0], v[1]}
	}
	if border := f.optional("border"); border != nil {
		copy(s.Border[:], channelValues(border, m.Format))
	}
}

func imageData(m *Image, n *node) {
	channels := m.Format.Channels()
	data := values(n, func(i int) Number { return channels[i%len(channels)].Number })
	if want := m.Level(0).Texels() * len(channels); len(data) != want && len(data) != m.Texels()*len(channels) {
		n.fail("the image needs %d numbers, %d for each texel, and has %d", want, len(channels), len(data))
	}
	for i := 0; i < len(data); i += len(channels) {
		m.Data = append(m.Data, m.Format.Texel(data[i:])...)
	}
}

// pngHeader sizes the image, so that limits apply before the pixels are decoded.
func (d *decoder) pngHeader(m *Image, n *node) {
	d.withFile(n, func(r io.Reader, _ int) error {
		header, err := png.DecodeConfig(r)
		if m.Width, m.Height = header.Width, header.Height; max(m.Width, m.Height) > maxImageSide {
			return fmt.Errorf("it is over the limit of %d pixels a side", maxImageSide)
		}
		return err
	})
}

func (d *decoder) pngContent(m *Image, n *node) {
	d.withFile(n, func(r io.Reader, _ int) error {
		picture, err := png.Decode(bufio.NewReader(r))
		if err == nil {
			m.Data = m.Format.FromPicture(picture)
		}
		return err
	})
}

package scene

import (
	"cmp"
	"math"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

func packedKey() codec.Key {
	return key("packed", codec.Described(codec.NameSchema), "The bytes, compressed with zlib, in base64.")
}

func recordKey(record *[]Number, about string) codec.Key {
	types := codec.List(record, elementType)
	if len(*record) == 1 {
		types = types.WrittenBy(elementType(&(*record)[0]).Write).OmitIf((*record)[0] == Uint)
	}
	return key("type", types.Named("types"), about)
}

func (c *coder) buffer(name string, b *Buffer) codec.Value {
	return codec.Table{
		Keys: append([]codec.Key{
			recordKey(&b.Record, "The type of the elements, or a list for a repeating record."),
			key("mapping", codec.Enum(&b.Mapping, mappings...).OrOff(), "Keeps the buffer mapped, for write steps."),
			key("label", codec.Name(&b.Label), "What findings call it, beside its name."),
			key("length", codec.Described(codec.IntegerSchema), "In elements."),
			key("data", codec.Described(elementsSchema), "The elements."),
			key("fill", codec.Described(elementsSchema), "Values that repeat to the end."),
			key("random", codec.Described(random(&Random{}).Schema), "Uniform random content. max is included for integers only."),
			key("file", codec.Described(codec.NameSchema), "A file of little-endian elements."),
			packedKey(),
		}, structKeys()...),
		Finish: func(n *tree.Node) { c.readBuffer(b, n) },
		Rest:   func() emit.Map { return b.encodeContent(c.scene.Columns(name)) },
	}.Value()
}

func random(r *Random) codec.Value {
	return codec.Object(
		key("seed", codec.Between(&r.Seed, 0, 1<<53).OmitIf(false), ""),
		key("min", codec.Float(&r.Min).OmitIf(false), ""),
		key("max", codec.Default(&r.Max, new(1.0), codec.Float).OmitIf(false), ""),
	)
}

func (c *coder) readBuffer(b *Buffer, n *tree.Node) {
	if n.AtMostOne("type", "struct") == "struct" {
		c.readStruct(b, n)
	} else {
		n.Forbid("needs `struct`", "layout")
	}
	if b.Record == nil {
		b.Record = []Number{Uint}
	}
	c.enforce(n, func(v *validator) { v.at("type").record(b.Record) })
	var data elements
	source, size := n.AtMostOne("data", "file", "packed", "fill", "random"), n.AtMostOne("length", "records")
	content := n.Get(source)
	switch {
	case source == "file":
		n.Forbid("follows from the file", size)
		b.Length = c.fileElements(b, content)
	case source == "data":
		data = c.elements(content, b)
		b.Length = data.length
	case size == "":
		n.Required("length")
	}
	switch size {
	case "length":
		b.Length = n.Get(size).Integer(max(data.length, 1), maxResourceBytes)
	case "records":
		each := len(b.Record)
		b.Length = each * n.Get(size).Integer(max((data.length+each-1)/each, 1), maxResourceBytes/each)
	}
	c.enforce(n, func(v *validator) { v.buffer(b) })
	c.reserve(n, b.Size())
	var makeContent func() Words
	switch source {
	case "":
		return
	case "data":
		makeContent = func() Words { return b.holding(data.values()) }
	case "random":
		b.Random = c.readRandom(content, b)
		makeContent = func() Words { return b.random(b.Random.Seed, b.Random.Min, b.Random.Max) }
	default:
		makeContent = c.bytesFrom(source, content, b)
	}
	c.later(b.Size(), func() { b.Data = makeContent() })
}

// elements are the first elements of a buffer, as a file lists them. A record that names one member stands for
// all the elements of its struct, so a short file can mean much memory. The values are therefore made only on
// demand.
type elements struct {
	length int
	values func() []float64
}

// elements reads numbers, or records by the names of their members. Members that are left out are zero.
func (c *coder) elements(n *tree.Node, b *Buffer) elements {
	if !holdsRecords(n) {
		values := codec.ReadNumbers(n)
		c.enforce(n, func(v *validator) { v.fits(values, b.Type) })
		return elements{len(values), func() []float64 { return values }}
	}
	settings, length := c.records(n, b)
	if length > maxListedElements {
		n.Fail("these records are over the limit of %d elements; a buffer can take its content from a `file`", maxListedElements)
	}
	return elements{length, func() []float64 {
		values := make([]float64, length)
		for _, s := range settings {
			values[s.element] = s.value
		}
		return values
	}}
}

// holding returns content that starts with some values.
func (b *Buffer) holding(values []float64) Words {
	return b.generate(len(values), func(i int, number Number) uint32 { return number.Code(values[i]) })
}

// bytesFrom returns what makes a buffer's content from a `fill`, `packed` or `file` key.
func (c *coder) bytesFrom(source string, n *tree.Node, b *Buffer) func() Words {
	switch source {
	case "fill":
		values := c.elements(n, b).values()
		c.enforce(n, func(v *validator) { v.repeating(values, b) })
		return func() Words { return b.Filled(values) }
	case "packed":
		return func() Words { return unpack(n, b.Size()) }
	}
	return func() Words {
		content := b.Initial()
		c.readInto(content.Bytes()[:b.Size()], n)
		return content
	}
}

func (c *coder) fileElements(b *Buffer, n *tree.Node) int {
	size := c.fileSize(n)
	length, isWhole := b.elementAt(size)
	if size == 0 || !isWhole {
		n.Fail("cannot read %s: its %d bytes are not a whole number of elements", n.Text, size)
	}
	return length
}

func (c *coder) readRandom(n *tree.Node, b *Buffer) *Random {
	r := &Random{}
	random(r).Read(n)
	if b.Record[0].IsInteger() {
		n.Required("max")
	}
	c.enforce(n, func(v *validator) {
		v.at("min").repeating([]float64{r.Min}, b)
		v.at("max").repeating([]float64{r.Max}, b)
	})
	if !(r.Min <= r.Max) || math.IsInf(r.Max-r.Min, 0) {
		n.Fail("`min` and `max` must be finite and in order")
	}
	return r
}

// contentKeys are how an upload or a write gets its bytes.
func contentKeys(record *[]Number) []codec.Key {
	return []codec.Key{
		recordKey(record, "The types of the elements, if not those of the buffer."),
		key("data", codec.Described(elementsSchema), "The elements, or every channel of every texel."),
		key("fill", codec.Described(elementsSchema), "Elements that repeat, or the leading channels of every texel."),
		key("file", codec.Described(codec.NameSchema), "A file of the bytes."),
		packedKey(),
	}
}

func (c *coder) upload(u *Upload) codec.Value {
	var record []Number
	table := c.viewTable(&u.Resource, &u.View, forTransfers, append([]codec.Key{regionKey(&u.Region)}, contentKeys(&record)...)...)
	table.Rest = func() emit.Map {
		if m := c.scene.Images[u.Resource]; m != nil {
			a := m.area(u.View, u.Region)
			return encodeTexels(a.format, u.Data, a.Width)
		}
		b := c.scene.Buffers[u.Resource]
		offset, size := u.View.Range(b)
		return b.encodeRange(offset, size, u.Data)
	}
	return table.Value().Then(func(n *tree.Node) {
		c.enforce(n, func(v *validator) { v.upload(u, false) })
		if m := c.scene.Images[u.Resource]; m != nil {
			n.Forbid("is for a buffer", "type")
			c.readTexels(&u.Data, n, m.area(u.View, u.Region))
			return
		}
		size := c.readRange(&u.Data, n, Part{u.Resource, u.View}, record)
		if u.View.Offset+size < c.scene.Buffers[u.Resource].Size() {
			u.View.Size = size
		}
	})
}

func (c *coder) write(w *Write) codec.Value {
	var record []Number
	keys := []codec.Key{
		key("buffer", c.bufferName(&w.Buffer).Required(), "It needs a mapping."),
		key("offset", codec.Int(&w.Offset), "In bytes."),
		key("size", codec.Between(&w.Size, 1, maxResourceBytes), "In bytes. By default that of the data, or else to the end."),
	}
	return codec.Table{
		Keys: append(keys, contentKeys(&record)...),
		Finish: func(n *tree.Node) {
			w.Size = c.readRange(&w.Data, n, Part{w.Buffer, View{Offset: w.Offset, Size: w.Size}}, record)
		},
		Rest: func() emit.Map { return c.scene.Buffers[w.Buffer].encodeRange(w.Offset, w.Size, w.Data) },
	}.Value()
}

// readRange reads the content for a range of a buffer, and returns its size. A
// record, if there is one, takes the place of the buffer's own.
func (c *coder) readRange(into *Words, n *tree.Node, p Part, record []Number) (size int) {
	c.enforce(n, func(v *validator) { v.part(p) })
	b := c.scene.Buffers[p.Resource]
	offset, size := p.View.Range(b)
	source := n.ExactlyOne("data", "fill", "file", "packed")
	content := n.Get(source)
	switch {
	case source == "file" || source == "packed":
		b, offset = &Buffer{Record: []Number{Ubyte}}, 0
	case record != nil:
		c.enforce(n, func(v *validator) { v.at("type").record(record) })
		b, offset = &Buffer{Record: record}, 0
	}
	piece, isWhole := b.slice(offset, size)
	if t := c.structs.of[b]; t != nil && holdsRecords(content) {
		if offset%(4*t.Size) != 0 {
			n.Fail("records by name start at a multiple of %d bytes", 4*t.Size)
		}
		c.structs.of[piece] = t
	}
	var makeContent func() Words
	switch source {
	case "data":
		_, isWhole = b.elementAt(offset)
		data := c.elements(content, piece)
		piece.Length, makeContent = data.length, func() Words { return piece.holding(data.values()) }
	case "file":
		piece.Length = c.fileElements(piece, content)
		fallthrough
	default:
		makeContent = c.bytesFrom(source, content, piece)
	}
	if !isWhole {
		n.Fail("`offset` and `size` are in bytes, and must keep to the elements of `%s`, unless there is a `type`", p.Resource)
	}
	if piece.Size() > size || piece.Size() != cmp.Or(p.View.Size, piece.Size()) {
		content.Fail("these are %d bytes, and the range has %d", piece.Size(), size)
	}
	c.reserve(n, piece.Size())
	c.later(piece.Size(), func() { *into = makeContent() })
	return piece.Size()
}

package scene

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A Buffer is an OpenGL buffer object, seen as a list of typed elements. The bits that hold an element are its
// code, which a [Number] converts to and from a value.
type Buffer struct {
	// Record gives the types of the elements, and repeats. Elements are
	// packed with no padding.
	Record []Number
	Length int   // in elements
	Data   Words // initial content; nil means zeros

	// Random tells how Data was made, if it was drawn at random. It only lets
	// [Scene.Encode] write a line in place of the numbers.
	Random *Random

	// Mapping keeps the buffer persistently mapped, so that a [Write] can reach it.
	Mapping Mapping

	Label string // what an application calls it; findings show it beside the name
}

// A Mapping says when the host's writes to a mapped buffer reach OpenGL. Empty means not mapped.
type Mapping string

// The mappings.
const (
	CoherentMapping Mapping = "coherent" // for every later command
	FlushedMapping  Mapping = "flushed"  // after a flush of the range, or a client_mapped_buffer barrier
)

// Random holds the arguments of a buffer's `random` key.
type Random struct {
	Seed     uint64
	Min, Max float64
}

// Type returns the type of an element.
func (b *Buffer) Type(index int) Number { return b.Record[index%len(b.Record)] }

// Offset returns the byte at which an element starts.
func (b *Buffer) Offset(index int) int {
	if len(b.Record) == 1 {
		return index * int(b.Record[0].Bits/8)
	}
	var recordSize, within int
	position := index % len(b.Record)
	for i, number := range b.Record {
		if i == position {
			within = recordSize
		}
		recordSize += int(number.Bits / 8)
	}
	return index/len(b.Record)*recordSize + within
}

// Size returns the buffer's size in bytes.
func (b *Buffer) Size() int { return b.Offset(b.Length) }

// elementAt returns the index of the element that holds a byte, and whether it starts there.
func (b *Buffer) elementAt(offset int) (index int, starts bool) {
	recordSize := b.Offset(len(b.Record))
	index, within := offset/recordSize*len(b.Record), offset%recordSize
	for within >= int(b.Type(index).Bits/8) {
		within -= int(b.Type(index).Bits / 8)
		index++
	}
	return index, within == 0
}

// slice returns an empty buffer with the elements of a range of bytes, and
// whether the range is made of whole elements.
func (b *Buffer) slice(offset, size int) (piece *Buffer, isWhole bool) {
	first, startsWhole := b.elementAt(offset)
	end, endsWhole := b.elementAt(offset + size)
	turn := first % len(b.Record)
	return &Buffer{Record: slices.Concat(b.Record[turn:], b.Record[:turn]), Length: end - first}, startsWhole && endsWhole
}

// Initial returns a fresh copy of the buffer's initial content.
func (b *Buffer) Initial() Words {
	content := make(Words, (b.Size()+3)/4)
	copy(content, b.Data)
	return content
}

// Get returns the code of an element of content.
func (b *Buffer) Get(content Words, index int) uint32 {
	return b.Type(index).load(content.Bytes()[b.Offset(index):])
}

// Set replaces the code of an element of content.
func (b *Buffer) Set(content Words, index int, code uint32) {
	b.Type(index).store(content.Bytes()[b.Offset(index):], code)
}

// load returns the code of the buffer element that bytes start with.
func (n Number) load(bytes []byte) uint32 {
	switch n.Bits {
	case 8:
		return uint32(bytes[0])
	case 16:
		return uint32(binary.LittleEndian.Uint16(bytes))
	}
	return binary.LittleEndian.Uint32(bytes)
}

// store is the inverse of [Number.load].
func (n Number) store(bytes []byte, code uint32) {
	switch n.Bits {
	case 8:
		bytes[0] = byte(code)
	case 16:
		binary.LittleEndian.PutUint16(bytes, uint16(code))
	default:
		binary.LittleEndian.PutUint32(bytes, code)
	}
}

// generate returns content whose first count elements come from a function, which is called in their
// order. The rest are zero. It keeps a running offset, since [Buffer.Set] walks the whole record each time.
func (b *Buffer) generate(count int, codeOf func(index int, number Number) uint32) Words {
	content := make(Words, (b.Size()+3)/4)
	rest := content.Bytes()
	for i := range count {
		number := b.Type(i)
		number.store(rest, codeOf(i, number))
		rest = rest[number.Bits/8:]
	}
	return content
}

// Filled returns content whose elements repeat the values.
func (b *Buffer) Filled(values []float64) Words {
	period := min(4*len(values)*len(b.Record), b.Length) // a whole number of words
	content := b.generate(period, func(i int, number Number) uint32 { return number.Code(values[i%len(values)]) })
	if period < b.Length {
		content.Repeat(content[:b.Offset(period)/4])
		clear(content.Bytes()[b.Size():])
	}
	return content
}

// random returns uniform content. Stored scenes depend on this mapping: each
// element takes one output of PCG(seed, 0), whose sequence Go guarantees.
func (b *Buffer) random(seed uint64, low, high float64) Words {
	source := rand.NewPCG(seed, 0)
	return b.generate(b.Length, func(_ int, number Number) uint32 {
		draw := source.Uint64()
		if number.IsInteger() {
			offset, _ := bits.Mul64(draw, uint64(high-low)+1)
			return number.Code(low + float64(offset))
		}
		unit := float64(draw>>40) / (1 << 24)
		value := float32(low + float64(unit*(high-low)))
		if value >= float32(high) && low < high {
			value = math.Nextafter32(float32(high), float32(low))
		}
		code := number.Code(float64(value))
		if number == Half && number.Value(code) >= high && low < high { // a half float can round up to it
			return number.Code(high - number.Step(high))
		}
		return code
	})
}

// Package tracetest writes traces in apitrace's format, for tests.
package tracetest

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
)

// A Writer builds the uncompressed stream of a trace.
//
// A value is nil, a bool, an integer, a float, a string, a []byte for a blob, any other
// slice for an array, or one of the types below.
type Writer struct {
	Stream []byte
	Thread int

	version   int
	calls     int
	functions map[string]int
	defined   map[byte]bool
}

// A Pointer is an opaque address.
type Pointer uint64

// An Enum is a value of an enumeration.
type Enum int

// A Bitmask is a set of flags.
type Bitmask uint64

// A Struct is a structure of two members.
type Struct [2]any

// Raw goes into the stream as it is.
type Raw []byte

// New starts a trace of a version of the format.
func New(version int) *Writer {
	w := &Writer{version: version, functions: map[string]int{}, defined: map[byte]bool{}}
	w.uints(version)
	if version >= 6 {
		w.uints(version)
		w.strings("process.name", "test", "")
	}
	return w
}

func (w *Writer) uints(values ...int) {
	for _, value := range values {
		w.Stream = binary.AppendUvarint(w.Stream, uint64(value))
	}
}

func (w *Writer) strings(texts ...string) {
	for _, text := range texts {
		w.uints(len(text))
		w.Stream = append(w.Stream, text...)
	}
}

// Enter begins a call, and returns its number. Details are added to the event as they are.
func (w *Writer) Enter(name string, args []any, details ...byte) int {
	key := fmt.Sprint(name, "/", len(args))
	id, isKnown := w.functions[key]
	if !isKnown {
		id = len(w.functions)
		w.functions[key] = id
	}
	w.uints(0, w.Thread, id)
	if !isKnown {
		w.strings(name)
		w.uints(len(args))
		w.strings(slices.Repeat([]string{"argument"}, len(args))...)
	}
	for i, arg := range args {
		w.uints(1, i)
		w.value(arg)
	}
	w.Stream = append(append(w.Stream, details...), 0)
	w.calls++
	return w.calls - 1
}

// Leave ends a call.
func (w *Writer) Leave(number int, result any) int {
	w.uints(1, number, 2)
	w.value(result)
	w.uints(0)
	return number
}

// Call adds a call with no result, and returns its number.
func (w *Writer) Call(name string, args ...any) int { return w.Leave(w.Enter(name, args), nil) }

// Returns adds a call with a result.
func (w *Writer) Returns(result any, name string, args ...any) int {
	return w.Leave(w.Enter(name, args), result)
}

// Fake adds a call as apitrace makes one up.
func (w *Writer) Fake(name string, args ...any) int {
	if w.version < 6 {
		return w.Call(name, args...)
	}
	return w.Leave(w.Enter(name, args, 5, 1), nil)
}

// signature starts a value whose signature has the id 0, and reports whether it must be spelled out.
func (w *Writer) signature(tag byte) (isNew bool) {
	w.uints(int(tag), 0)
	isNew, w.defined[tag] = !w.defined[tag], true
	return isNew
}

func (w *Writer) value(value any) {
	switch v := value.(type) {
	case nil:
		w.uints(0)
	case bool:
		w.uints(map[bool]int{false: 1, true: 2}[v])
	case int:
		w.uints(map[bool]int{true: 3, false: 4}[v < 0], max(v, -v))
	case float32:
		w.Stream = binary.LittleEndian.AppendUint32(append(w.Stream, 5), math.Float32bits(v))
	case float64:
		w.Stream = binary.LittleEndian.AppendUint64(append(w.Stream, 6), math.Float64bits(v))
	case string:
		w.uints(7)
		w.strings(v)
	case []byte:
		w.uints(8)
		w.strings(string(v))
	case Enum:
		if w.signature(9) {
			w.uints(1)
			w.strings("ONE")
			w.value(1)
		}
		w.value(int(v))
	case Bitmask:
		if w.signature(10) {
			w.uints(1)
			w.strings("ONE_BIT")
			w.uints(1)
		}
		w.uints(int(v))
	case Struct:
		if w.signature(12) {
			w.strings("Pair")
			w.uints(len(v))
			w.strings("first", "second")
		}
		w.value(v[0])
		w.value(v[1])
	case Pointer:
		w.uints(13, int(v))
	case Raw:
		w.Stream = append(w.Stream, v...)
	default:
		items := reflect.ValueOf(v)
		w.uints(11, items.Len())
		for i := range items.Len() {
			w.value(items.Index(i).Interface())
		}
	}
}

// File returns the trace in apitrace's usual compression.
func (w *Writer) File() []byte { return Snappy(w.Stream, 1<<20) }

// Snappy compresses a stream in chunks of a size.
func Snappy(stream []byte, chunkBytes int) []byte {
	file := []byte("at")
	for chunk := range slices.Chunk(stream, chunkBytes) {
		block := snappy.Encode(nil, chunk)
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(block))), block...)
	}
	return file
}

// Compressions holds each way in which apitrace compresses a stream. All flush often, so that
// a file that is cut short still has some calls.
var Compressions = map[string]func(stream []byte) []byte{
	"snappy": func(stream []byte) []byte { return Snappy(stream, 1000) },
	"gzip":   func(stream []byte) []byte { return compress(stream, gzip.NewWriter) },
	"brotli": func(stream []byte) []byte { return compress(stream, brotli.NewWriter) },
	"zstd":   zstandard,
	"seekable zstd": func(stream []byte) (file []byte) {
		for chunk := range slices.Chunk(stream, 1000) {
			file = append(file, zstandard(chunk)...)
		}
		return append(file, "\x5e\x2a\x4d\x18\x09\x00\x00\x00\x00\x00\x00\x00\x00\xb1\xea\x92\x8f"...) // a skippable frame with a seek table
	},
}

func zstandard(stream []byte) []byte {
	return compress(stream, func(w io.Writer) *zstd.Encoder {
		encoder, _ := zstd.NewWriter(w, zstd.WithEncoderConcurrency(1)) // the option is valid
		return encoder
	})
}

type encoder interface {
	io.WriteCloser
	Flush() error
}

func compress[E encoder](stream []byte, newEncoder func(io.Writer) E) []byte {
	var file bytes.Buffer // it takes everything, so nothing below can fail
	e := newEncoder(&file)
	for chunk := range slices.Chunk(stream, 1000) {
		_, _ = e.Write(chunk)
		_ = e.Flush()
	}
	_ = e.Close()
	return file.Bytes()
}

// Package tracefile reads apitrace's file format, one call at a time. It knows nothing of OpenGL.
//
// A trace is a stream of events. A call has one when it is entered and one when it returns,
// and the calls of several threads may overlap. A signature, such as a function's name, is
// spelled out where it first occurs, and is a number from then on.
package tracefile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// Input past these limits is refused. docs/trace-calls.md states them.
const (
	maxChunkBytes = 128 << 20 // of a Snappy block or a Zstandard window
	maxCallBytes  = 1 << 30   // strings and blobs of the calls in progress
	maxCallValues = 1 << 21   // values of the calls in progress
	maxOpenCalls  = 1024
	maxArguments  = 64
	maxNesting    = 32
	maxNameBytes  = 1024
	maxSignatures = 1 << 18 // of each kind
)

// ErrCutShort says that a trace stops inside a call, as it does when its program crashes.
var ErrCutShort = errors.New("the trace is cut short")

// A Reader reads the calls of a trace.
type Reader struct {
	in      *bufio.Reader
	entered int
	open    []openCall // entered, and not yet left
	held    usage      // by the open calls

	functions map[uint64]function
	structs   map[uint64]uint64 // the number of members
	enums     map[uint64]bool
	bitmasks  map[uint64]bool
	frames    map[uint64]bool
}

type function struct {
	name      string
	arguments int
}

type openCall struct {
	*Call
	usage
}

type usage struct{ bytes, values uint64 }

// A failure is the panic that carries an error out of the recursive reading of a call. catch recovers it.
type failure struct{ error }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.error
	default:
		panic(r)
	}
}

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func check(err error) {
	switch {
	case err == nil:
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		panic(failure{ErrCutShort})
	default:
		panic(failure{err})
	}
}

// A VersionError reports a trace in a version of the format that the reader does not know.
type VersionError struct{ Version uint64 }

func (e *VersionError) Error() string {
	return fmt.Sprintf("the trace has format version %d, and only 5 and 6 can be read", e.Version)
}

// NewReader reads the header of a trace, in any compression that apitrace writes.
func NewReader(file io.Reader) (_ *Reader, err error) {
	defer catch(&err)
	stream, err := decompress(file)
	check(err)
	r := &Reader{
		in:        bufio.NewReaderSize(stream, 64<<10),
		functions: map[uint64]function{}, structs: map[uint64]uint64{},
		enums: map[uint64]bool{}, bitmasks: map[uint64]bool{}, frames: map[uint64]bool{},
	}
	switch version := r.uint(); version {
	case 5:
	case 6:
		r.uint() // the semantic version
		for r.name() != "" {
			r.skipString() // a property of the process
		}
	default:
		return nil, &VersionError{version}
	}
	return r, nil
}

// Entered returns how many calls have begun so far.
func (r *Reader) Entered() int { return r.entered }

// Unfinished returns the latest call that has begun and not returned, or nil.
func (r *Reader) Unfinished() *Call {
	if len(r.open) == 0 {
		return nil
	}
	return r.open[len(r.open)-1].Call
}

// Next returns the next call to return. After the last, the error is [io.EOF] or [ErrCutShort].
func (r *Reader) Next() (_ *Call, err error) {
	defer catch(&err)
	const enter, leave = 0, 1
	for {
		event, err := r.in.ReadByte()
		if errors.Is(err, io.EOF) && len(r.open) == 0 {
			return nil, io.EOF
		}
		check(err)
		switch event {
		case enter:
			r.enter()
		case leave:
			return r.leave(), nil
		default:
			failf("unknown event %d", event)
		}
	}
}

func (r *Reader) enter() {
	if len(r.open) == maxOpenCalls {
		failf("more than %d calls are in progress at once", maxOpenCalls)
	}
	call := &Call{Number: r.entered, Thread: r.uint()}
	f := signature(r, r.functions, r.function)
	call.Name, call.Args = f.name, make([]Value, f.arguments)
	r.entered++
	before := r.held
	r.open = append(r.open, openCall{Call: call})
	r.details(call)
	r.open[len(r.open)-1].usage = usage{r.held.bytes - before.bytes, r.held.values - before.values}
}

func (r *Reader) leave() *Call {
	number := r.uint()
	i := slices.IndexFunc(r.open, func(c openCall) bool { return uint64(c.Number) == number })
	if i < 0 {
		failf("call %d returns, but is not in progress", number)
	}
	call, before := r.open[i], r.held
	r.details(call.Call)
	r.held = usage{before.bytes - call.bytes, before.values - call.values}
	r.open = slices.Delete(r.open, i, i+1)
	return call.Call
}

// signature reads a number, and the definition that follows it the first time.
func signature[T any](r *Reader, known map[uint64]T, define func() T) T {
	id := r.uint()
	definition, ok := known[id]
	if !ok {
		if len(known) == maxSignatures {
			failf("it has more than %d signatures", maxSignatures)
		}
		definition = define()
		known[id] = definition
	}
	return definition
}

func (r *Reader) function() function {
	name, count := r.name(), r.uint()
	if count > maxArguments {
		failf("a function has %d arguments", count)
	}
	for range count {
		r.skipString()
	}
	return function{name, int(count)}
}

func (r *Reader) details(call *Call) {
	const end, argument, result, thread, backtrace, flags = 0, 1, 2, 3, 4, 5
	for {
		switch detail := r.byte(); detail {
		case end:
			return
		case argument:
			index := r.uint()
			if index >= uint64(len(call.Args)) {
				failf("%q has no argument %d", call.Name, index)
			}
			call.Args[index] = r.value(0)
		case result:
			call.Result = r.value(0)
		case thread:
			call.Thread = r.uint()
		case backtrace:
			for range r.uint() {
				signature(r, r.frames, r.stackFrame)
			}
		case flags:
			call.Fake = r.uint()&1 != 0
		default:
			failf("unknown detail %d of a call", detail)
		}
	}
}

func (r *Reader) stackFrame() bool {
	const end, module, function, file, line, offset = 0, 1, 2, 3, 4, 5
	for {
		switch detail := r.byte(); detail {
		case end:
			return true
		case module, function, file:
			r.skipString()
		case line, offset:
			r.uint()
		default:
			failf("unknown detail %d of a stack frame", detail)
		}
	}
}

// The bytes that start values.
const (
	nullTag = iota
	falseTag
	trueTag
	negativeTag
	positiveTag
	floatTag
	doubleTag
	stringTag
	blobTag
	enumTag
	bitmaskTag
	arrayTag
	structTag
	pointerTag
	representationTag
	wideStringTag
)

func (r *Reader) value(depth int) Value {
	if depth > maxNesting {
		failf("values are nested more than %d deep", maxNesting)
	}
	switch tag := r.byte(); tag {
	case nullTag:
		return Value{}
	case falseTag, trueTag:
		return Value{Kind: Integer, Bits: uint64(tag - falseTag)}
	case negativeTag:
		return Value{Kind: Integer, Bits: -r.uint()}
	case positiveTag:
		return Value{Kind: Integer, Bits: r.uint()}
	case floatTag:
		return Value{Kind: Float, Bits: math.Float64bits(float64(math.Float32frombits(binary.LittleEndian.Uint32(r.fixed(4)))))}
	case doubleTag:
		return Value{Kind: Float, Bits: binary.LittleEndian.Uint64(r.fixed(8))}
	case stringTag:
		return Value{Kind: String, Bytes: r.bytes()}
	case blobTag:
		return Value{Kind: Blob, Bytes: r.bytes()}
	case enumTag:
		signature(r, r.enums, r.enum)
		return r.value(depth + 1)
	case bitmaskTag:
		signature(r, r.bitmasks, r.bitmask)
		return Value{Kind: Integer, Bits: r.uint()}
	case arrayTag:
		return r.items(r.uint(), depth)
	case structTag:
		return r.items(signature(r, r.structs, r.structure), depth)
	case pointerTag:
		return Value{Kind: Pointer, Bits: r.uint()}
	case representationTag:
		r.value(depth + 1) // for people to read
		return r.value(depth + 1)
	case wideStringTag:
		for range r.uint() { // only the names of fonts and the like, which nothing needs
			r.uint()
		}
		return Value{Kind: String}
	default:
		failf("unknown type of value %d", tag)
		return Value{}
	}
}

func (r *Reader) items(count uint64, depth int) Value {
	if count > maxCallValues-r.held.values {
		failf("a call has more than %d values", maxCallValues)
	}
	r.held.values += count
	items := make([]Value, 0, min(count, 64))
	for range count {
		items = append(items, r.value(depth+1))
	}
	return Value{Kind: Array, Items: items}
}

func (r *Reader) enum() bool {
	for range r.uint() {
		r.skipString()
		if tag := r.byte(); tag != negativeTag && tag != positiveTag {
			failf("an enumeration holds a value of type %d", tag)
		}
		r.uint()
	}
	return true
}

func (r *Reader) bitmask() bool {
	for range r.uint() {
		r.skipString()
		r.uint()
	}
	return true
}

func (r *Reader) structure() (members uint64) {
	r.skipString()
	members = r.uint()
	for range members {
		r.skipString()
	}
	return members
}

func (r *Reader) byte() byte {
	b, err := r.in.ReadByte()
	check(err)
	return b
}

func (r *Reader) uint() uint64 {
	n, err := binary.ReadUvarint(r.in)
	check(err)
	return n
}

// fixed returns a few bytes, which are valid until the next read.
func (r *Reader) fixed(count int) []byte {
	b, err := r.in.Peek(count)
	check(err)
	_, _ = r.in.Discard(count) // they are in the buffer
	return b
}

func (r *Reader) name() string {
	length := r.uint()
	if length > maxNameBytes {
		failf("a name has %d bytes", length)
	}
	return string(r.fixed(int(length)))
}

func (r *Reader) skipString() {
	length := r.uint()
	if length > maxCallBytes {
		failf("a string has %d bytes", length)
	}
	_, err := r.in.Discard(int(length))
	check(err)
}

// bytes takes memory as the data arrives, since a damaged length may claim any amount.
func (r *Reader) bytes() []byte {
	length := r.uint()
	if length > maxCallBytes-r.held.bytes {
		failf("a call has more than %d bytes of data", maxCallBytes)
	}
	r.held.bytes += length
	data := []byte{}
	for len(data) < int(length) {
		start := len(data)
		more := min(int(length)-start, max(3*start, 1<<20))
		data = slices.Grow(data, more)[:start+more]
		_, err := io.ReadFull(r.in, data[start:])
		check(err)
	}
	return data
}

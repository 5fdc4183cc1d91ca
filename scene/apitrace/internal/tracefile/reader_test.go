package tracefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/glcheck/glcheck/scene/apitrace/internal/tracetest"
)

func readAll(file []byte) (calls []*Call, err error) {
	r, err := NewReader(bytes.NewReader(file))
	for err == nil {
		var call *Call
		if call, err = r.Next(); err == nil {
			calls = append(calls, call)
		}
	}
	return calls, err
}

func integer(n int64) Value { return Value{Kind: Integer, Bits: uint64(n)} }
func float(f float64) Value { return Value{Kind: Float, Bits: math.Float64bits(f)} }

// everyValue has each type of value twice, since a signature is spelled out only once.
func everyValue(version int) (*tracetest.Writer, []Value) {
	w := tracetest.New(version)
	for range 2 {
		w.Returns(7, "f", nil, false, true, -3, 300, float32(0.5), 0.1, "text", []byte{1, 0, 2}, tracetest.Enum(-1), tracetest.Bitmask(0x4100),
			[]int{1, 2}, tracetest.Struct{8, "x"}, tracetest.Pointer(1<<46), tracetest.Raw("\x0e\x07\x01a\x04\x09"), tracetest.Raw("\x0f\x02\x41\xe9\x01"))
	}
	return w, []Value{
		{}, integer(0), integer(1), integer(-3), integer(300), float(0.5), float(0.1), {Kind: String, Bytes: []byte("text")},
		{Kind: Blob, Bytes: []byte{1, 0, 2}}, integer(-1), integer(0x4100), {Kind: Array, Items: []Value{integer(1), integer(2)}},
		{Kind: Array, Items: []Value{integer(8), {Kind: String, Bytes: []byte("x")}}}, {Kind: Pointer, Bits: 1 << 46}, integer(9), {Kind: String},
	}
}

func TestEveryValueInEveryCompression(t *testing.T) {
	for name, compress := range tracetest.Compressions {
		for _, version := range []int{5, 6} {
			w, args := everyValue(version)
			calls, err := readAll(compress(w.Stream))
			want := []*Call{{Name: "f", Args: args, Result: integer(7)}, {Number: 1, Name: "f", Args: args, Result: integer(7)}}
			if diff := cmp.Diff(want, calls, cmpopts.EquateEmpty()); diff != "" || !errors.Is(err, io.EOF) {
				t.Errorf("%s, version %d: %v\n%s", name, version, err, diff)
			}
		}
	}
}

func TestThreadsBacktracesAndFlags(t *testing.T) {
	w := tracetest.New(6)
	first := w.Enter("slow", nil, []byte("\x04\x02\x00\x01\x01m\x02\x01f\x03\x01s\x04\x07\x05\x09\x00\x00")...)
	w.Thread = 3
	w.Fake("quick")
	w.Leave(first, nil)
	calls, err := readAll(w.File())
	want := []*Call{{Number: 1, Thread: 3, Name: "quick", Fake: true}, {Name: "slow"}}
	if diff := cmp.Diff(want, calls, cmpopts.EquateEmpty()); diff != "" || !errors.Is(err, io.EOF) {
		t.Errorf("%v\n%s", err, diff)
	}
}

// longTrace returns a trace, and where each call ends in its stream.
func longTrace() (w *tracetest.Writer, ends []int) {
	w = tracetest.New(6)
	for i := range 120 {
		w.Call("f", i, fmt.Sprint(strings.Repeat("ab", i%50), i*i*i*7919))
		ends = append(ends, len(w.Stream))
	}
	return w, ends
}

func TestAStreamThatIsCutGivesEveryWholeCall(t *testing.T) {
	w, ends := longTrace()
	for length := ends[0]; length < ends[12]; length++ {
		calls, err := readAll(tracetest.Snappy(w.Stream[:length], 100))
		whole, isAtEnd := slices.BinarySearch(ends, length)
		want := ErrCutShort
		if isAtEnd {
			whole, want = whole+1, io.EOF
		}
		if len(calls) != whole || !errors.Is(err, want) {
			t.Fatalf("%d bytes give %d calls and %v, want %d and %v", length, len(calls), err, whole, want)
		}
	}
}

func TestAFileThatIsCutGivesItsFirstCalls(t *testing.T) {
	w, ends := longTrace()
	files := map[string][]byte{"one chunk": w.File()}
	for name, compress := range tracetest.Compressions {
		files[name] = compress(w.Stream)
	}
	for name, file := range files {
		most := 0
		for length := len(file) / 3; length < len(file)-20; length += 13 {
			calls, err := readAll(file[:length])
			// A cut between two chunks and two calls cannot be told from the end.
			if !errors.Is(err, ErrCutShort) && !errors.Is(err, io.EOF) || len(calls) < most {
				t.Fatalf("%s: %d bytes give %d calls and %v", name, length, len(calls), err)
			}
			for i, call := range calls {
				if call.Number != i || call.Args[0].Int() != int64(i) {
					t.Fatalf("%s: call %d is %+v", name, i, call)
				}
			}
			most = len(calls)
		}
		if most < len(ends)*3/4 {
			t.Errorf("%s: nearly the whole file gives only %d calls", name, most)
		}
	}
}

func TestDamage(t *testing.T) {
	withArgument := func(value string) []byte {
		w := tracetest.New(6)
		w.Call("f", tracetest.Raw(value))
		return w.File()
	}
	withEvent := func(event string) []byte { return tracetest.Snappy(append(tracetest.New(6).Stream, event...), 1<<20) }
	open := tracetest.New(6)
	for range maxOpenCalls + 1 {
		open.Enter("f", nil)
	}
	long, _ := longTrace()
	checked := tracetest.Compressions["gzip"](long.Stream)
	checked[len(checked)-6]++
	for want, file := range map[string][]byte{
		"format version 4":           tracetest.New(4).File(),
		"format version 7":           tracetest.New(7).File(),
		"unknown event 9":            withEvent("\x09"),
		"call 5 returns":             withEvent("\x01\x05\x00"),
		"has no argument 2":          withEvent("\x00\x00\x00\x01f\x00\x01\x02\x00"),
		"unknown detail 7":           withEvent("\x00\x00\x00\x01f\x00\x07"),
		"has 127 arguments":          withEvent("\x00\x00\x00\x01f\x7f"),
		"a name has 16383 bytes":     withEvent("\x00\x00\x00\xff\x7f"),
		"overflows":                  withEvent("\x00" + strings.Repeat("\xff", 11)),
		"unknown type of value 99":   withArgument("\x63"),
		"nested more than":           withArgument(strings.Repeat("\x0b\x01", 100)),
		"more than 2097152 values":   withArgument("\x0b\xff\xff\xff\x7f"),
		"more than 1073741824 bytes": withArgument("\x08\xff\xff\xff\xff\x7f"),
		"in progress at once":        open.File(),
		"a chunk claims 4294967295":  []byte("at\xff\xff\xff\xff"),
		"claims to unpack":           []byte("at\x05\x00\x00\x00\xff\xff\xff\xff\x07"),
		"Snappy block is corrupt":    []byte("at\x04\x00\x00\x00\x09\x02\xff\xff"),
		"longer than its content":    []byte("at\x40\x00\x00\x00\x01\x00\x06"),
		"checksum":                   checked,
	} {
		if _, err := readAll(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFalseLengthTakesNoMemory(t *testing.T) {
	w := tracetest.New(6)
	w.Call("f", tracetest.Raw("\x08\xff\xff\xff\xff\x03")) // a blob of nearly 1 GiB
	file := w.File()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := readAll(file)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrCutShort) || taken > 4<<20 {
		t.Errorf("it took %d bytes, and gave %v", taken, err)
	}
}

func FuzzReader(f *testing.F) {
	w, _ := everyValue(6)
	f.Add(w.Stream)
	for _, compress := range tracetest.Compressions {
		f.Add(compress(w.Stream))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, tracetest.Snappy(data, 64)} {
			calls, _ := readAll(file)
			for _, call := range calls {
				if call.Number < 0 || len(call.Args) > maxArguments {
					t.Fatalf("%+v", call)
				}
			}
		}
	})
}

package protocol

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/glcheck/glcheck/scene"
)

var update = flag.Bool("update", false, "write the list of fields of a version that has not been released")

// released is the latest version that a release speaks. Its types must stay as they are.
const released = 1

func TestTheTypesBelongToTheVersion(t *testing.T) {
	file := fmt.Sprintf("testdata/version-%d.txt", Version)
	if *update && Version > released {
		if err := os.WriteFile(file, []byte(wireFields()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	listed, _ := os.ReadFile(file) // a new version has none yet
	if diff := cmp.Diff(string(bytes.ReplaceAll(listed, []byte("\r"), nil)), wireFields()); diff != "" {
		t.Errorf("the types on the wire have changed. Raise Version if %d has been released, "+
			"and run `go test ./internal/device/protocol -update`:\n%s", Version, diff)
	}
}

// fill gives every pointer, slice and map in a value one element. The numbers and strings at the ends are all zero, or none is.
func fill(v reflect.Value, zeros bool) {
	filled := func(t reflect.Type) reflect.Value {
		element := reflect.New(t).Elem()
		fill(element, zeros)
		return element
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(filled(v.Type().Elem()).Addr())
	case reflect.Slice:
		v.Set(reflect.Append(v, filled(v.Type().Elem())))
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(filled(v.Type().Key()), filled(v.Type().Elem()))
	case reflect.Array:
		v.Index(0).Set(filled(v.Type().Elem()))
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, zeros)
		}
	case reflect.Bool:
		v.SetBool(!zeros)
	default:
		if !zeros {
			v.Set(reflect.ValueOf(65).Convert(v.Type()))
		}
	}
}

func TestEveryFieldArrives(t *testing.T) {
	for _, zeros := range []bool{false, true} {
		for _, kind := range []reflect.Type{reflect.TypeFor[Request](), reflect.TypeFor[Reply]()} {
			sent, original, received := reflect.New(kind), reflect.New(kind), reflect.New(kind)
			fill(sent.Elem(), zeros)
			fill(original.Elem(), zeros)
			var stream bytes.Buffer
			if err := NewWriter(&stream).Write(sent.Interface()); err != nil {
				t.Fatal(err)
			}
			if err := NewReader(&stream, io.Discard).Read(received.Interface()); err != nil {
				t.Fatal(err)
			}
			for side, message := range map[string]reflect.Value{"sender": sent, "receiver": received} {
				if diff := cmp.Diff(original.Interface(), message.Interface(), cmpopts.EquateEmpty()); diff != "" {
					t.Errorf("%s at the %s, zeros %v:\n%s", kind, side, zeros, diff)
				}
			}
		}
	}
}

func TestContentIsNotCopiedOnItsWay(t *testing.T) {
	const size = 32 << 20
	content := make(scene.Words, size/4)
	for _, pair := range [][2]any{
		{&Request{Scene: &scene.Scene{Buffers: map[string]*scene.Buffer{"b": {Data: content}}}}, &Request{}},
		{&Reply{Capture: &scene.Capture{Resources: map[string]scene.Words{"b": content}}}, &Reply{}},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		input, output := io.Pipe()
		go func() { output.CloseWithError(NewWriter(output).Write(pair[0])) }()
		if err := NewReader(input, io.Discard).Read(pair[1]); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken < size || taken > size+size/8 {
			t.Errorf("both sides of a %T took %d bytes to move %d", pair[0], taken, size)
		}
	}
}

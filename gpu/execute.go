package gpu

/*
#include <string.h>

static void *memcpy_address(void) { return (void *)memcpy; }
*/
import "C"

import (
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

//go:generate sh -c "sh enums.sh >enums.txt"
//go:embed enums.txt
var enumsText string

var enumValues = sync.OnceValue(func() map[glcall.Enum]uint32 {
	values := map[glcall.Enum]uint32{}
	for line := range strings.Lines(enumsText) {
		fields := strings.Fields(line)
		value, _ := strconv.ParseUint(fields[1], 0, 32) // enums.sh prints only numbers
		values[glcall.Enum(fields[0])] = uint32(value)
	}
	return values
})

// enumValue returns the value of an enumerant, or of several bits together.
func enumValue(name glcall.Enum) (value uint32, known bool) {
	for bit := range strings.SplitSeq(string(name), " | ") {
		bitValue, known := enumValues()[glcall.Enum(bit)]
		if !known {
			return 0, false
		}
		value |= bitValue
	}
	return value, true
}

// An executor makes the calls of a list. It finds each function by its name, and
// takes its signature from the arguments.
type executor struct {
	window    window
	before46  bool
	functions map[string]*function

	words []uintptr // the arguments of the call that is being made
	held  [][]byte  // the memory that they point to
}

type function struct {
	address    uintptr
	withFloats reflect.Value // a Go function that calls it, if it takes floats
}

// execute makes calls. It stops with a refusal at one that OpenGL does not have.
func (e *executor) execute(calls []glcall.Call) error {
	for i := range calls {
		if call := &calls[i]; call.If == nil || call.If.Value() != -1 {
			if err := e.call(call); err != nil {
				return &scene.Refusal{Reason: fmt.Sprintf("%s cannot be called: %v", call.Function, err), Mend: "check the scene with its Validate method"}
			}
		}
	}
	return nil
}

func (e *executor) call(call *glcall.Call) error {
	f := e.function(call.Function)
	if f.address == 0 {
		return errors.New("the driver has no such function")
	}
	clear(e.held)
	e.words, e.held = e.words[:0], e.held[:0]
	for _, arg := range call.Args {
		word, err := e.word(arg)
		if err != nil {
			return err
		}
		e.words = append(e.words, word)
	}
	if slices.ContainsFunc(call.Args, isFloat) {
		f.callWithFloats(call.Args, e.words)
		return nil
	}
	result, _, _ := purego.SyscallN(f.address, e.words...)
	if call.Result != nil {
		call.Result.Bits = uint64(result)
	}
	return nil
}

func (e *executor) function(name string) *function {
	if e.functions[name] == nil {
		var address unsafe.Pointer
		switch {
		case name == glcall.Memcpy:
			address = C.memcpy_address()
		case e.before46:
			address = e.window.procAddress(glcall.NameBefore46(name))
		default:
			address = e.window.procAddress(name)
		}
		e.functions[name] = &function{address: uintptr(address)}
	}
	return e.functions[name]
}

func isFloat(arg glcall.Arg) bool {
	switch arg.(type) {
	case glcall.Float, glcall.Double:
		return true
	default:
		return false
	}
}

// callWithFloats calls through reflection, which is slower. Floats are passed in floating-point
// registers, which SyscallN does not serve. No function that takes a float returns anything.
func (f *function) callWithFloats(args []glcall.Arg, words []uintptr) {
	values, types := make([]reflect.Value, len(args)), make([]reflect.Type, len(args))
	for i, arg := range args {
		values[i] = reflect.ValueOf(words[i])
		if isFloat(arg) {
			values[i] = reflect.ValueOf(arg)
		}
		types[i] = values[i].Type()
	}
	if !f.withFloats.IsValid() {
		pointer := reflect.New(reflect.FuncOf(types, nil, false))
		purego.RegisterFunc(pointer.Interface(), f.address)
		f.withFloats = pointer.Elem()
	}
	f.withFloats.Call(values)
}

// word returns an argument as it is passed in an integer register. Offsets into buffers must not become
// Go pointers: when a stack grows, the runtime aborts on a pointer that holds a small number.
func (e *executor) word(arg glcall.Arg) (uintptr, error) {
	switch arg := arg.(type) {
	case glcall.Int:
		return uintptr(arg), nil
	case glcall.Mask:
		return uintptr(arg), nil
	case glcall.Offset:
		return uintptr(arg), nil
	case glcall.Float, glcall.Double:
		return 0, nil
	case glcall.Enum:
		value, known := enumValue(arg)
		if !known {
			return 0, fmt.Errorf("there is no enumerant %q", arg)
		}
		return uintptr(value), nil
	case *glcall.Variable:
		return uintptr(arg.Value()), nil
	case *glcall.Sum:
		sum := int64(arg.Constant)
		for _, term := range arg.Terms {
			sum += int64(term.Factor) * term.Of.Value()
		}
		return uintptr(sum), nil
	default:
		memory, err := e.pointee(arg)
		return e.hold(memory), err
	}
}

// pointee returns the memory that a pointer argument points to.
func (e *executor) pointee(arg glcall.Arg) ([]byte, error) {
	switch arg := arg.(type) {
	case glcall.Address:
		return bytesOf(&arg.Of.Bits), nil
	case glcall.Text:
		return append([]byte(arg), 0), nil
	case *glcall.Source:
		return bytesOf(new(e.hold(append([]byte(arg.Text), 0)))), nil
	case *glcall.Data:
		return arg.Bytes(), nil
	case *glcall.Memory:
		if arg.Bytes == nil {
			arg.Bytes = make([]byte, arg.Size)
		}
		return arg.Bytes, nil
	case glcall.Enums:
		values := make(scene.Words, len(arg))
		for i, name := range arg {
			value, err := e.word(name)
			if err != nil {
				return nil, err
			}
			values[i] = uint32(value)
		}
		return values.Bytes(), nil
	default:
		return nil, fmt.Errorf("an argument is a %T", arg)
	}
}

func bytesOf[T uint64 | uintptr](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

// hold returns the address of memory, and keeps that on the heap, where it does not move, until the next call.
func (e *executor) hold(memory []byte) uintptr {
	e.held = append(e.held, memory)
	return uintptr(unsafe.Pointer(unsafe.SliceData(memory)))
}

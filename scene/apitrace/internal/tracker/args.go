package tracker

import (
	"slices"

	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// A handle is a pointer or an id of the window system.
type handle int64

// args hands out the arguments of a call in order. Those that a damaged trace lacks are null.
type args struct{ rest []tracefile.Value }

func (a *args) value() (v tracefile.Value) {
	if len(a.rest) > 0 {
		v, a.rest = a.rest[0], a.rest[1:]
	}
	return v
}

// last returns the final argument, for functions whose variants put another before it.
func (a *args) last() tracefile.Value {
	a.skip(len(a.rest) - 1)
	return a.value()
}

func (a *args) skip(count int) *args {
	a.rest = a.rest[min(max(count, 0), len(a.rest)):]
	return a
}

func (a *args) int() int       { return toInt(a.value()) }
func (a *args) enum() gl.Enum  { return gl.Enum(a.int()) }
func (a *args) bool() bool     { return a.int() != 0 }
func (a *args) float() float64 { return a.value().Float() }
func (a *args) handle() handle { return handle(a.value().Int()) }
func (a *args) text() string   { return string(a.value().Bytes) }

func (a *args) ints() []int {
	items := a.value().Items
	ints := make([]int, len(items))
	for i, item := range items {
		ints[i] = toInt(item)
	}
	return ints
}

// floats4 returns an array's first four numbers, padded with zeros.
func (a *args) floats4() (values [4]float64) {
	copy(values[:], a.value().Floats())
	return values
}

// toInt saturates far beyond any valid size, so that sums of arguments cannot overflow.
func toInt(v tracefile.Value) int { return int(min(max(v.Int(), -1<<40), 1<<40)) }

func oneOf(value gl.Enum, choices ...gl.Enum) bool { return slices.Contains(choices, value) }

// translate looks up an enumerant, and fails if it is none of a table's.
func translate[T any](t *Tracker, table map[gl.Enum]T, enum gl.Enum) T {
	value, ok := table[enum]
	if !ok {
		t.fail(gl.INVALID_ENUM, "%s is not allowed here", enum)
	}
	return value
}

// index checks the number of a binding point or the like.
func (t *Tracker) index(index, count int) int {
	t.require(0 <= index && index < count, gl.INVALID_VALUE, "an index is out of range")
	return index
}

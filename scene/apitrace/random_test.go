package apitrace_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracetest"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracker"
)

var mutants = flag.Int("mutants", 500, "how many changed programs TestChangedPrograms imports")

// plain turns a value that has been read into one that can be written.
func plain(v tracefile.Value) any {
	switch v.Kind {
	case tracefile.Integer:
		return int(v.Int())
	case tracefile.Float:
		return v.Float()
	case tracefile.Pointer:
		return pointer(v.Bits)
	case tracefile.String:
		return string(v.Bytes)
	case tracefile.Blob:
		return v.Bytes
	case tracefile.Array:
		items := []any{}
		for _, item := range v.Items {
			items = append(items, plain(item))
		}
		return items
	}
	return nil
}

type call struct {
	name   string
	args   []any
	result any
}

func callsOf(e example) (calls []call) {
	r, _ := tracefile.NewReader(bytes.NewReader(e.app().File()))
	for c, err := r.Next(); err == nil; c, err = r.Next() {
		calls = append(calls, call{c.Name, plain(tracefile.Value{Kind: tracefile.Array, Items: c.Args}).([]any), plain(c.Result)})
	}
	return calls
}

// Changing bytes seldom gets past the reader, so this changes calls: it mixes the examples, swaps
// their arguments, and adds functions from the tracker's table with arguments of any type.
func TestChangedPrograms(t *testing.T) {
	var programs [][]call
	var values []any
	for _, e := range examples() {
		programs = append(programs, callsOf(e))
	}
	for _, c := range slices.Concat(programs...) {
		values = append(values, c.args...)
	}
	extremes := []any{nil, 0, 1, 1, 1, 2, 2, 3, 4, 6, -1, 16384, math.MaxInt32, math.MinInt32, math.MaxInt64, math.NaN(), []any{1}, []any{1, 2, -1}}
	functions := tracker.Functions()
	for seed := range *mutants {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		value := func() any {
			from := [][]any{values, extremes}[random.IntN(2)]
			return from[random.IntN(len(from))]
		}
		calls := slices.Clone(programs[random.IntN(len(programs))])
		for range 1 + random.IntN(12) {
			other := programs[random.IntN(len(programs))]
			at, c := 4+random.IntN(len(calls)-3), other[random.IntN(len(other))]
			switch random.IntN(4) {
			case 0:
				c = call{functions[random.IntN(len(functions))], []any{value(), value(), value(), value(), value(), value(), value(), value()}[:1+random.IntN(8)], value()}
			case 1:
				c = calls[random.IntN(len(calls))]
			case 2:
				at = min(at, len(calls)-1)
				c, calls = calls[at], slices.Delete(calls, at, at+1)
			}
			if c.args = slices.Clone(c.args); len(c.args) > 0 && random.IntN(3) > 0 {
				c.args[random.IntN(len(c.args))] = value()
			}
			calls = slices.Insert(calls, at, c)
		}
		w := tracetest.New(6)
		for _, c := range calls {
			w.Returns(c.result, c.name, c.args...)
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { checkFrames(t, w.File()) })
	}
}

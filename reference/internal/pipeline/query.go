package pipeline

import (
	"math"
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// This file has occlusion queries (17.3.5) and conditional rendering (10.9).

// A queryName tells a query by where its result goes.
type queryName struct {
	buffer string
	offset int
}

type queries struct {
	samples uint64 // that have passed in the query that is open

	// passed is kept apart from the buffers, since a condition asks the query itself.
	passed map[queryName]bool
}

// passes reports whether a step with a condition runs. The reference always waits for the query.
func (r *run) passes(c *scene.Condition) bool {
	return r.queries.passed[queryName{c.Buffer, c.Offset}] != c.Inverted
}

// count adds the samples that have passed the tests to those of a worker.
func (s *shader) count(covered []simd.Mask) {
	if s.call.Query == nil {
		return
	}
	for _, lanes := range covered {
		for _, word := range lanes {
			s.passed += uint64(bits.OnesCount64(word))
		}
	}
}

// QueryGoesOn reports whether the next draw after a step continues its query.
func (p *Plan) QueryGoesOn(step int) bool {
	for i := step + 1; i < len(p.scene.Steps); i++ {
		if draw := p.scene.Steps[i].Draw; draw != nil {
			return draw.Query != nil && draw.Query.Continues
		}
	}
	return false
}

// finishQuery stores the result of a draw's query, unless the next draw continues it.
func (r *run) finishQuery(call *scene.Draw) {
	if r.QueryGoesOn(r.step) {
		return
	}
	q, result := call.Query, uint32(min(r.queries.samples, math.MaxUint32))
	if q.Kind != scene.SamplesPassed {
		result = min(result, 1)
	}
	if r.queries.passed == nil {
		r.queries.passed = map[queryName]bool{}
	}
	r.queries.samples, r.queries.passed[queryName{q.Buffer, q.Offset}] = 0, result > 0
	r.replaceBytes(r.resources[q.Buffer], hazard.QueryResult, q.Offset, 4)
	r.resources[q.Buffer].Words[q.Offset/4] = result
}

package gpu

import (
	"time"

	"github.com/go-gl/gl/v4.6-core/gl"
)

// timeSteps puts each step in a timer query. The function that it returns reads
// them, once the steps have run.
func (r *run) timeSteps(steps []func()) (read func() []time.Duration) {
	queries := make([]uint32, len(steps))
	for i, step := range steps {
		gl.GenQueries(1, &queries[i])
		r.later(func() { gl.DeleteQueries(1, &queries[i]) })
		steps[i] = func() {
			gl.BeginQuery(gl.TIME_ELAPSED, queries[i])
			step()
			gl.EndQuery(gl.TIME_ELAPSED)
		}
	}
	return func() (times []time.Duration) {
		for _, query := range queries {
			var nanoseconds uint64
			gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &nanoseconds)
			times = append(times, time.Duration(nanoseconds))
		}
		return times
	}
}

package gpu

import (
	"time"

	"github.com/go-gl/gl/v4.6-core/gl"
)

// timers holds a timer query for each step. With none, its methods do nothing.
type timers []uint32

func newTimers(steps int) timers {
	t := make(timers, steps)
	for i := range t {
		gl.GenQueries(1, &t[i])
	}
	return t
}

func (t timers) begin(step int) {
	if len(t) > 0 {
		gl.BeginQuery(gl.TIME_ELAPSED, t[step])
	}
}

func (t timers) end() {
	if len(t) > 0 {
		gl.EndQuery(gl.TIME_ELAPSED)
	}
}

func (t timers) read() (times []time.Duration) {
	for _, query := range t {
		var nanoseconds uint64
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &nanoseconds)
		times = append(times, time.Duration(nanoseconds))
	}
	return times
}

func (t timers) delete() {
	for i := range t {
		gl.DeleteQueries(1, &t[i])
	}
}

package tracker

import (
	"math"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

func (t *Tracker) dispatch(d *scene.Dispatch) {
	compute := t.stage(scene.Compute)
	t.staged = nil
	t.require(compute != nil, gl.INVALID_OPERATION, "no compute program is in use")
	t.guardWrites(t.boundWrites, func() {
		if condition, runs := t.currentCondition(); runs {
			d.Call = t.bind(t.combine(compute, nil)).finish(condition)
			t.emit(scene.Step{Dispatch: d})
		}
	})
}

func init() {
	on("glDispatchCompute", func(t *Tracker, a *args) {
		groups := [3]int{a.int(), a.int(), a.int()}
		t.require(min(groups[0], groups[1], groups[2]) >= 0 && max(groups[0], groups[1], groups[2]) <= math.MaxInt32, gl.INVALID_VALUE, "there are too many groups")
		if min(groups[0], groups[1], groups[2]) > 0 {
			t.dispatch(&scene.Dispatch{Groups: groups})
		}
	})
	on("glDispatchComputeIndirect", func(t *Tracker, a *args) {
		offset := a.int()
		t.dispatch(&scene.Dispatch{Indirect: t.commandBuffer(gl.DISPATCH_INDIRECT_BUFFER, offset, 12), IndirectOffset: offset})
	})
}

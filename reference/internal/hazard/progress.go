package hazard

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// This file reports the shaders that some GPUs never finish, and the work that helper invocations lose.

// Waits reports a loop that only another invocation's store could end, and that this run is stuck in.
func (w *Watcher) Waits(pos token.Pos, lane int) {
	w.report(cause{rule: "MEM-6", flaw: waiting, place: withoutColumn(pos.Position())}, func() *Finding {
		mend := "release a lock inside the loop that takes it, or use an interlock"
		if w.stage == Compute {
			mend = "wait only for work that has started, by taking each workgroup's number from an atomic counter; release a lock " +
				"inside the loop that takes it; or split the work into two commands with a barrier between them"
		}
		f := at(pos, "MEM-6", "this loop waits for another invocation, which need not run until it ends", mend, w.who(lane)+" can wait for ever")
		f.MayHang = true
		return f
	})
}

// Spins warns of a loop that waits at a site, although this run gets through it.
func (w *Watcher) Spins(site *ir.Site) {
	w.report(cause{rule: "MEM-12", flaw: slowProgress, place: withoutColumn(site.Position()), isWarning: true}, func() *Finding {
		step := "in " + w.StepName(w.Step())
		if w.stage == Compute && site.Space != ir.SharedSpace {
			return at(site.Pos, "MEM-12", fmt.Sprintf("this loop waits on `%s` for another workgroup, and OpenGL promises no forward progress", site.Name),
				"do the other's work after some rounds, or split the work into two dispatches",
				step+": it waits only for workgroups that have started, which most GPUs do go on running")
		}
		f := at(site.Pos, "MEM-12", fmt.Sprintf("this loop spins on `%s`, and can hang lanes that run in step with the one that it waits for", site.Name),
			"do the work and release the lock inside the loop, in the round that takes it; or use an interlock", step)
		f.MayHang = true
		return f
	})
}

// HelpersRetry warns of a loop that an atomic's result must end, and that helper invocations can enter.
func (w *Watcher) HelpersRetry(site *ir.Site) {
	w.report(cause{rule: "MEM-12", subject: "helpers", place: withoutColumn(site.Position()), isWarning: true}, func() *Finding {
		f := at(site.Pos, "MEM-12", fmt.Sprintf("a helper invocation can hang in this loop: its atomic on `%s` returns an undefined value", site.Name),
			"skip the loop when gl_HelperInvocation is true", "in "+w.StepName(w.Step()))
		f.MayHang = true
		return f
	})
}

// ElectsHelper reports a store or an atomic that a subgroup leaves to one lane, which
// may be a helper. It is a warning unless this run has chosen one.
func (w *Watcher) ElectsHelper(site *ir.Site, isChosen bool) {
	w.report(cause{rule: "MEM-10", subject: "election", place: withoutColumn(site.Position()), isWarning: !isChosen}, func() *Finding {
		return at(site.Pos, "MEM-10", fmt.Sprintf("the lane that is elected to change `%s` may be a helper invocation, whose stores and atomics are lost", site.Name),
			"elect among the other lanes: put the subgroup operations under `if (!gl_HelperInvocation)`", "in "+w.StepName(w.Step()))
	})
}

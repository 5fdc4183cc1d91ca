package judge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/internal/judge/search"
	"github.com/glcheck/glcheck/scene"
)

// raceRepeats is how often a scene with a control runs by default: a race need not show every time.
const raceRepeats = 3

func (t *trial) repeats() int {
	switch {
	case t.Recorded != nil:
		return 1
	case t.Repeat == 0 && len(t.Scene.Control) > 0:
		return raceRepeats
	}
	return max(t.Repeat, 1)
}

// keepOffHardware withdraws a GPU from a scene that may hang it.
func (t *trial) keepOffHardware() {
	if f := t.search.MayHang; f != nil && t.Device != nil && !t.Force && t.Recorded == nil && !t.Device.Driver().Software {
		t.withdrawDevice(&scene.Refusal{
			Reason: fmt.Sprintf("a shader may hang a GPU (%s)", f.Position), Mend: "mend it, use a software driver, or give --force",
		})
	}
}

// testDriver runs the scene on the driver and gives the verdict. No run that
// passes makes up for one that fails.
func (t *trial) testDriver(ctx context.Context) error {
	r := t.result
	var shown, latest *examination
	for range t.repeats() {
		got, err := t.session().Run(ctx, t.Scene)
		if _, refused := errors.AsType[*scene.Refusal](err); refused && r.Runs > 0 {
			break // the runs so far still count
		}
		if err != nil {
			return t.driverStopped(ctx, err)
		}
		r.Runs++
		if r.Runs == 1 || got.Elapsed < r.DriverTime {
			r.DriverTime = got.Elapsed // the first run may include compiling
		}
		if latest == nil || !sameOutcome(latest.got, got) {
			latest, err = t.examineWithCare(ctx, got)
			if err != nil {
				return err
			}
		}
		if len(latest.findings) > 0 {
			r.Failures++
		}
		if shown == nil || latest.gravity() > shown.gravity() {
			shown = latest
		}
	}
	r.Reference, r.Driver, r.Output = shown.want, shown.got, t.driverOutput(shown.got)
	r.Differences, r.Excused, r.Compared, r.Unjudged = shown.differences, shown.excused, shown.isCompared, shown.unjudged
	if r.Verdict == Undefined {
		return nil
	}
	r.Warnings = append(r.Warnings, shown.warnings...)
	if r.Failures == 0 {
		r.Verdict = Pass
		return t.testControl(ctx)
	}
	shown.findings[0] = t.cite(shown.findings[0], len(shown.differences) > 0)
	if len(shown.differences) > 0 {
		t.nameFirstWrongStep(ctx, &shown.findings[0], t.WriterOf(shown.differences[0].Resource))
	}
	r.conclude(Fail, BlameDriver, shown.findings...)
	return ctx.Err()
}

// examineWithCare judges a capture. Before it blames the driver, it searches the scene thoroughly for undefined
// behaviour. That search may waive something or reorder a list, and then the capture is judged again.
func (t *trial) examineWithCare(ctx context.Context, got *scene.Capture) (*examination, error) {
	revision := t.Revision
	e, err := t.examine(ctx, got)
	if err != nil || e.gravity() == 0 {
		return e, err
	}
	depth := search.Brief
	if len(e.findings) > 0 || e.mayBeUndefined {
		depth = search.Thorough
	}
	undefined, err := t.findUndefined(ctx, depth)
	if undefined || err != nil || t.Revision == revision {
		return e, err
	}
	return t.examine(ctx, got)
}

// driverStopped makes sure that a driver is not blamed for choking on an undefined scene.
func (t *trial) driverStopped(ctx context.Context, err error) error {
	fault, faulted := errors.AsType[*worker.Fault](err)
	if !faulted || ctx.Err() != nil {
		return err
	}
	t.result.Runs, t.result.Failures = t.result.Runs+1, t.result.Failures+1
	_, _ = t.findUndefined(ctx, search.Thorough) // if the search fails, the fault still stands
	if t.search.MayHang != nil || t.HasWaivedAny() {
		t.result.Blame = BlameScene
	}
	if !fault.Timeout && t.result.Blame == "" && t.Recorded == nil && t.RerunsCrashes {
		t.rerunCrash(ctx)
	}
	return err
}

// crashReruns is how often a scene that crashed is given to a fresh worker.
const crashReruns = 2

// rerunCrash counts how often the crash comes back. If it does not, an earlier case may have caused it.
func (t *trial) rerunCrash(ctx context.Context) {
	r, failures := t.result, t.result.Failures
	for range crashReruns {
		_, err := t.session().Run(ctx, t.Scene)
		if ctx.Err() != nil {
			return
		}
		r.Runs++
		if _, faulted := errors.AsType[*worker.Fault](err); faulted {
			r.Failures++
		}
	}
	if r.Failures == failures {
		r.Mend = "a fresh worker did not crash, so an earlier case or the machine may be the cause; run this case alone, with --repeat"
	}
}

// force shows what the driver makes of an undefined scene, if that is wanted. The verdict stays.
func (t *trial) force(ctx context.Context) error {
	if !t.Force || t.Device == nil {
		return nil
	}
	r := t.result
	got, err := t.session().Run(ctx, t.Scene)
	isRefused := t.withdrawDevice(err)
	if isRefused {
		return nil
	}
	r.Runs = 1
	if err != nil {
		return err
	}
	r.Driver, r.DriverTime, r.Output = got, got.Elapsed, t.driverOutput(got)
	c, err := t.Compare(ctx, got)
	if err != nil {
		return err
	}
	r.Reference, r.Differences = c.Want, c.Unexplained(func(cause ruling.Cause) bool { return cause.IsUndefined })
	r.Compared, r.Unjudged = true, unjudgedOf(c)
	notes := &r.Findings[0].Notes
	if len(r.Differences) == 0 {
		*notes = append(*notes, "forced onto the driver, it happened to agree with the reference")
	}
	for _, d := range r.Differences {
		*notes = append(*notes, fmt.Sprintf("forced onto the driver, `%s` differs in %s", d.Resource, t.Tally(d.Resource, len(d.Cells), d.Total)))
	}
	return nil
}

func sameOutcome(a, b *scene.Capture) bool {
	return maps.EqualFunc(a.Resources, b.Resources, slices.Equal) && maps.Equal(a.Errors, b.Errors) && maps.Equal(a.Rejected, b.Rejected)
}

func (t *trial) driverOutput(capture *scene.Capture) string {
	var lines []string
	for _, message := range capture.Messages {
		if step := message.Step; step >= 0 && step < len(t.Scene.Steps) && t.Scene.Steps[step].Origin != nil {
			message.Text = t.StepName(step) + ": " + message.Text
		} else if step >= 0 {
			message.Text = fmt.Sprintf("step %d: %s", step+1, message.Text)
		}
		lines = append(lines, message.Text)
	}
	return strings.Join(slices.Compact(lines), "\n")
}

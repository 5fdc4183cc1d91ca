package judge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/worker"
	"github.com/glcheck/glcheck/scene"
)

// raceRepeats is how often a scene with a control runs by default: a race need not show every time.
const raceRepeats = 3

func (t *trial) repeats() int {
	switch {
	case t.Recorded != nil:
		return 1
	case t.Repeat == 0 && len(t.scene.Control) > 0:
		return raceRepeats
	}
	return max(t.Repeat, 1)
}

// An examination is the judgement on one run of the driver.
type examination struct {
	charge
	want, got *scene.Capture
	excused   []Excuse
	unstable  bool // the findings are of integers that legal arithmetic flips
}

// testDriver runs the scene on the driver and gives the verdict. No run that
// passes makes up for one that fails.
func (t *trial) testDriver(ctx context.Context) error {
	r := t.result
	var shown, latest *examination
	for range t.repeats() {
		got, err := t.session().Run(ctx, t.scene)
		if _, refused := errors.AsType[*scene.Refusal](err); refused && r.Runs > 0 {
			break // the runs so far still count
		}
		if err != nil {
			return t.driverStopped(ctx, err)
		}
		if r.Runs++; r.Runs == 1 || got.Elapsed < r.DriverTime {
			r.DriverTime = got.Elapsed // the first run may include compiling
		}
		if latest == nil || !sameOutcome(latest.got, got) {
			if latest, err = t.examine(ctx, got); err != nil {
				return err
			}
		}
		if len(latest.findings) > 0 {
			r.Failures++
		}
		if shown == nil || len(shown.findings) == 0 && len(latest.findings) > 0 {
			shown = latest
		}
	}
	r.Reference, r.Driver, r.Output = shown.want, shown.got, driverOutput(shown.got)
	r.Differences, r.Excused = shown.differences, shown.excused
	if r.Failures == 0 {
		r.Verdict = Pass
		return t.testControl(ctx)
	}
	if undefined, err := t.findUndefined(ctx, thorough); undefined || err != nil {
		return err
	}
	if shown.unstable {
		r.conclude(Undefined, BlameScene, shown.findings...)
		return nil
	}
	shown.findings[0] = t.cite(shown.findings[0])
	r.conclude(Fail, BlameDriver, shown.findings...)
	return nil
}

// driverStopped makes sure that a driver is not blamed for choking on an undefined scene.
func (t *trial) driverStopped(ctx context.Context, err error) error {
	if _, faulted := errors.AsType[*worker.Fault](err); faulted && ctx.Err() == nil {
		t.result.Runs, t.result.Failures = t.result.Runs+1, t.result.Failures+1
		_, _ = t.findUndefined(ctx, thorough) // if the search fails, the fault still stands
	}
	return err
}

// force shows what the driver makes of an undefined scene, if that is wanted. The verdict stays.
func (t *trial) force(ctx context.Context) error {
	if !t.Force || t.Device == nil {
		return nil
	}
	r := t.result
	got, err := t.session().Run(ctx, t.scene)
	if t.withdrawDevice(err) {
		return nil
	}
	if r.Runs = 1; err != nil {
		return err
	}
	r.Driver, r.DriverTime, r.Output = got, got.Elapsed, driverOutput(got)
	r.Differences = compare.Captures(t.scene, t.base.Capture, got)
	notes := &r.Findings[0].Notes
	if len(r.Differences) == 0 {
		*notes = append(*notes, "forced onto the driver, it happened to agree with the reference")
	}
	for _, d := range r.Differences {
		*notes = append(*notes, fmt.Sprintf("forced onto the driver, `%s` differs in %s", d.Resource, t.tally(d)))
	}
	return nil
}

func sameOutcome(a, b *scene.Capture) bool {
	return maps.EqualFunc(a.Resources, b.Resources, slices.Equal) && maps.Equal(a.Errors, b.Errors) && maps.Equal(a.Rejected, b.Rejected)
}

func driverOutput(capture *scene.Capture) string {
	var lines []string
	for _, message := range capture.Messages {
		if message.Step >= 0 {
			message.Text = fmt.Sprintf("step %d: %s", message.Step+1, message.Text)
		}
		lines = append(lines, message.Text)
	}
	return strings.Join(slices.Compact(lines), "\n")
}

func (t *trial) examine(ctx context.Context, got *scene.Capture) (e *examination, err error) {
	e = &examination{want: t.base.Capture, got: got}
	// A missing program or draw explains whatever else differs.
	if e.findings = t.programFindings(got); len(e.findings) > 0 {
		return e, nil
	}
	if e.findings = t.errorFindings(got); len(e.findings) > 0 {
		return e, nil
	}
	replay := t.base
	if t.needsReplay(got) {
		if replay, err = t.follow(ctx, got, t.profile, false); err != nil {
			return nil, err
		}
	}
	s := t.newSpread(replay, got)
	s.addMisses(compare.Checks(t.scene, got))
	if err := s.tryEverything(ctx); err != nil {
		return nil, err
	}
	e.want, e.differences, e.excused = s.want, s.differences(), s.excuses()
	for _, l := range t.lists {
		if cells := t.trusted(l, got); cells > 0 {
			e.excused = append(e.excused, Excuse{l.check.Resource, "MEM-4", cells, cells, t.scene.Buffers[l.check.Resource].Length})
		}
	}
	if finding, found := s.unstableInteger(); found {
		e.findings, e.unstable = []scene.Finding{finding}, true
		return e, nil
	}
	for _, d := range e.differences {
		e.findings = append(e.findings, t.differenceFinding(d, driverSide))
	}
	return e, nil
}

package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// testControl learns whether a case that passed could have failed on this
// driver. Whatever happens to the control, the verdict stands.
func (t *trial) testControl(ctx context.Context) error {
	if len(t.Scene.Control) == 0 {
		return nil
	}
	control := &Control{}
	if t.Recorded != nil {
		control = t.Recorded(t.Scene)
	} else if err := t.runControl(ctx, control); err != nil {
		control.Skipped = err.Error()
	}
	t.result.Control, t.result.Weak = control, !control.WentWrong
	return ctx.Err()
}

func (t *trial) runControl(ctx context.Context, control *Control) error {
	unprotected := t.Scene.WithControl()
	if err := t.vetControl(ctx, unprotected); err != nil {
		return err
	}
	for control.Runs < t.repeats() && !control.WentWrong {
		got, err := t.session().Run(ctx, unprotected)
		if _, faulted := errors.AsType[*worker.Fault](err); faulted {
			control.Runs, control.WentWrong = control.Runs+1, true
			return nil
		}
		if err != nil {
			return err
		}
		if len(t.programFindings(got)) > 0 {
			return errors.New("the driver rejects its program")
		}
		control.Runs++
		control.WentWrong, err = t.wentWrong(ctx, got)
		if err != nil {
			return err
		}
	}
	return nil
}

// vetControl keeps off the driver a control that is worse than a data race.
func (t *trial) vetControl(ctx context.Context, unprotected *scene.Scene) error {
	plan, err := device.CompileFor(unprotected, t.Driver)
	if err != nil {
		return err
	}
	result, err := t.RunPlan(ctx, plan, reference.Options{Profile: t.Profile, Hazards: true})
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(result.Hazards, func(h reference.Hazard) bool { return !h.Race }); i >= 0 {
		return fmt.Errorf("it does worse than race (%s): %s", result.Hazards[i].Rule, result.Hazards[i].Message)
	}
	return nil
}

// wentWrong reports whether a control's capture would have failed the case.
func (t *trial) wentWrong(ctx context.Context, got *scene.Capture) (bool, error) {
	// Both ran on one driver, so its edges and its rounding are the same in both.
	differences := compare.Captures(t.Scene, t.result.Driver, got)
	if len(differences) == 0 && len(compare.Checks(t.Scene, got)) == 0 { // cells with alternatives are only checked
		return false, nil
	}
	if !t.PinsLists() && slices.ContainsFunc(differences, func(d compare.Difference) bool {
		return compare.ResourceOf(t.Scene, d.Resource).Number(d.Cells[0], 0).IsInteger()
	}) {
		return true, nil
	}
	e, err := t.examine(ctx, got)
	return err == nil && len(e.findings) > 0, err
}

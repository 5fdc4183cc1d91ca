package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge/replay"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// faults are what one side, the reference or the driver, has got wrong.
type faults struct {
	findings    []scene.Finding
	differences []compare.Difference
}

// unmetExpectations returns the checks, errors and link failures that the scene expects and the reference does not give.
func (t *trial) unmetExpectations(ctx context.Context) (c faults, err error) {
	for _, name := range t.Scene.ProgramNames() {
		if program := t.Scene.Programs[name]; program.ExpectLinkError && t.Plan.Rejected[name] == nil {
			c.findings = append(c.findings, scene.Finding{
				Position: program.Position, Message: fmt.Sprintf("`%s` is expected not to link, but it is a valid program", name),
			})
		}
	}
	for i, step := range t.Scene.Steps {
		expected, legal := []scene.GLError{scene.NoError}, t.LegalErrors(i)
		if step.Draw != nil && len(step.Draw.ExpectErrors) > 0 {
			expected = step.Draw.ExpectErrors
		}
		if !slices.ContainsFunc(expected, func(code scene.GLError) bool { return slices.Contains(legal.Errors, code) }) {
			c.findings = append(c.findings, scene.Finding{
				Position: step.Position, Rule: legal.Rule,
				Message: fmt.Sprintf("%s raises %s, and the scene expects %s", t.StepName(i), either(legal.Errors), either(expected)),
				Mend:    "correct the draw, or its `expect_error`",
			})
		}
	}
	c.differences = compare.Checks(t.Scene, t.Base.Capture)
	if len(c.differences) > 0 && t.Device != nil {
		// A check may be written for the usual profile, and the device's be just as legal.
		usual, err := t.Run(ctx, reference.Options{Profile: t.Scene.DefaultProfile()})
		if err != nil {
			return c, err
		}
		if len(compare.Checks(t.Scene, usual.Capture)) == 0 {
			c.differences = nil
		}
	}
	for _, d := range c.differences {
		f := t.differenceFinding(d, referenceSide)
		if err := t.nameWriter(ctx, &f, d); err != nil {
			return c, err
		}
		c.findings = append(c.findings, f)
	}
	return c, nil
}

// nameWriter adds the step and the line that wrote the first cell that misses a check.
func (t *trial) nameWriter(ctx context.Context, f *scene.Finding, d compare.Difference) error {
	if t.VerdictOnly {
		return nil
	}
	cell := d.Cells[0]
	if buffer := t.Scene.Buffers[d.Resource]; buffer != nil {
		cell = buffer.Offset(cell) / 4
	}
	rerun, err := t.Run(ctx, reference.Options{Profile: t.Profile, Hazards: true, Writes: map[string]int{d.Resource: cell}})
	if err != nil {
		return err
	}
	note := "no step writes " + d.Examples[0].Place
	if write, found := rerun.LastWrites[d.Resource]; found {
		write.Column = 0
		note = fmt.Sprintf("%s was last written by %s, at %s", d.Examples[0].Place, t.StepName(write.Step), write.Position)
	}
	f.Notes = append(f.Notes, note)
	return nil
}

// misplacedLock is the rule of the one compile error that a driver need not report.
const misplacedLock = "IL-14"

// programWarnings names the ill-formed programs that a driver took, as it may.
func (t *trial) programWarnings(got *scene.Capture) (warnings []scene.Finding) {
	for _, name := range t.Scene.ProgramNames() {
		_, rejected := got.Rejected[name]
		if fault := t.Plan.Rejected[name]; fault != nil && fault.Rule == misplacedLock && !rejected {
			warnings = append(warnings, scene.Finding{
				Position: fault.Position, Rule: fault.Rule, Excerpt: fault.Excerpt,
				Message: fmt.Sprintf("the driver links `%s`, which is ill-formed, though no error is demanded: %s", name, fault.Message),
			})
		}
	}
	return warnings
}

// programFindings reports the programs that only one of the driver and the reference rejects.
func (t *trial) programFindings(got *scene.Capture) (findings []scene.Finding) {
	for _, name := range t.Scene.ProgramNames() {
		log, rejected := got.Rejected[name]
		switch fault := t.Plan.Rejected[name]; {
		case fault != nil && fault.Rule != misplacedLock && !rejected:
			findings = append(findings, scene.Finding{
				Position: fault.Position, Rule: fault.Rule, Excerpt: fault.Excerpt,
				Message: fmt.Sprintf("the driver links `%s`, which it must reject: %s", name, fault.Message),
			})
		case fault == nil && rejected:
			findings = append(findings, scene.Finding{
				Position: t.Scene.Programs[name].Position,
				Message:  fmt.Sprintf("the driver rejects `%s`, in which the reference finds no fault", name),
				Notes:    []string{"its log: " + log},
			})
		}
	}
	return findings
}

// errorFindings reports the steps after which the driver's glGetError is none of the legal results.
func (t *trial) errorFindings(got *scene.Capture) (findings []scene.Finding) {
	for i, step := range t.Scene.Steps {
		legal, raised := t.LegalErrors(i), replay.ErrorOf(got, i)
		if slices.Contains(legal.Errors, raised) {
			continue
		}
		f := scene.Finding{
			Position: step.Position, Rule: legal.Rule,
			Message: fmt.Sprintf("the driver raises %s in %s, and must raise %s", either([]scene.GLError{raised}), t.StepName(i), either(legal.Errors)),
		}
		for _, message := range got.Messages {
			if message.Step == i {
				f.Notes = append(f.Notes, "it says: "+message.Text)
			}
		}
		findings = append(findings, f)
	}
	return findings
}

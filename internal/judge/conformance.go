package judge

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// excuseNonconformant withdraws the blame for a wrong result in a mode that the driver itself
// declares non-conformant. The case has still run, and the warning says what was seen.
func (t *trial) excuseNonconformant() {
	r := t.result
	if r.Verdict != Fail || r.Blame != BlameDriver || t.Device == nil {
		return
	}
	samples, found := nonconformantCount(t.Scene, t.Device.Driver())
	if !found {
		return
	}
	reason := fmt.Sprintf("the driver declares its mode of %d samples non-conformant", samples)
	seen := r.Findings[0]
	r.Warnings = append(r.Warnings, scene.Finding{
		Position: seen.Position, Rule: "CHK-6", Message: reason + ", and does not follow the specification in it",
		Notes: append([]string{seen.Message}, seen.Notes...), Mend: "use a sample count that `glcheck info` does not mark",
	})
	r.Verdict, r.Blame, r.Reason, r.Findings, r.Failures = ReferenceOnly, "", reason+", so a difference there is no bug", nil, 0
}

func nonconformantCount(s *scene.Scene, driver *scene.Driver) (samples int, found bool) {
	for _, step := range s.Steps {
		var counts []int
		if step.Draw != nil {
			counts = append(counts, s.SampleCount(step.Draw))
		}
		for _, name := range slices.Concat(step.Reads(), step.Writes()) {
			if m := s.Images[name]; m != nil {
				counts = append(counts, m.Samples)
			}
		}
		for _, count := range counts {
			if slices.Contains(driver.NonconformantSamples, count) {
				return count, true
			}
		}
	}
	return 0, false
}

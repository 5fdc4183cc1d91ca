package judge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference"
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
	if !found && r.Driver != nil && len(r.Driver.Rejected) > 0 {
		samples, found = countBehindMaskWords(t.Scene, t.Device.Driver())
	}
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

// countBehindMaskWords finds a non-conformant count without which the shaders would not compile:
// the highest sample count decides how many words gl_SampleMask has.
func countBehindMaskWords(s *scene.Scene, driver *scene.Driver) (samples int, found bool) {
	const wordBits = 32
	highest := driver.Limits[scene.MaxSamples]
	if highest <= wordBits || !slices.Contains(driver.NonconformantSamples, highest) {
		return 0, false
	}
	without := *driver
	without.Limits = maps.Clone(driver.Limits)
	without.Limits[scene.MaxSamples], without.Limits[scene.MaxSampleMaskWords] = wordBits, 1
	_, err := reference.Compile(s, &without)
	return highest, err != nil
}

package report

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

func TestARunOfTheSuiteEndsWithATableOfFeatures(t *testing.T) {
	known := results.Standing{Known: true, Reason: "A scissor is off"}
	run := &results.Run{Driver: &results.Driver{}, Cases: []results.Case{
		{ID: "interlock/order/mode=pixel", Verdict: judge.ReferenceOnly, Reason: "no interlock", Mend: "edit the shader"},
		{ID: "mask/bits/samples=4", Verdict: judge.Pass},
		{ID: "mask/bits/samples=8", Verdict: judge.ReferenceOnly, Reason: "too many samples"},
		{ID: "mask/scissor/n=1", Verdict: judge.Fail, Standing: known},
		{ID: "mask/scissor/n=2", Verdict: judge.Fail, Standing: known},
		{ID: "combined/city", Verdict: judge.Pass},
	}}
	var got, verbose strings.Builder
	Text(&got, run, false)
	want := `known, 2 cases: A scissor is off
feature    offered  passed  failed  causes  reference-only
interlock  no       0       0       0       1: no interlock
mask       partly   1       2       1       1: too many samples
combined   yes      1       0       0       0
--verbose gives every reason and names the cases.
6 cases: 2 pass, 2 reference-only, 2 fail (2 known)
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
	Text(&verbose, run, true)
	if !strings.Contains(verbose.String(), "mask/bits/samples=8") {
		t.Errorf("--verbose does not name the cases:\n%s", &verbose)
	}
}

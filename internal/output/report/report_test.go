package report

import (
	"encoding/xml"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

const hostile = "<b>&]]>\x1b\n::error::50%"

func sampleRun() *results.Run {
	racy := []results.Finding{{Rule: "IL-6", Message: "not coherent", File: "a,b.frag", Line: 11, Column: 3, Mend: "add it"}}
	return &results.Run{NotRun: 1, Cases: []results.Case{
		{ID: "g/pass", Verdict: judge.Pass},
		{ID: "g/weak", Verdict: judge.Pass, Weak: true},
		{ID: "g/fixed", Verdict: judge.Pass, Standing: results.Standing{Fixed: true}},
		{ID: "g/alone", Verdict: judge.ReferenceOnly, Reason: "no interlock", Mend: "use another driver"},
		{ID: "g/known", Verdict: judge.Fail, Blame: judge.BlameDriver, Standing: results.Standing{Known: true, Reason: "bug 7"}},
		{ID: "g/race", Verdict: judge.Fail, Blame: judge.BlameDriver, Runs: 5, Failures: 2, Standing: results.Standing{Known: true}},
		{ID: "a.yaml/n=1", Verdict: judge.Undefined, Blame: judge.BlameScene, Reason: "not coherent", Findings: racy},
		{ID: "a.yaml/n=2", Verdict: judge.Undefined, Blame: judge.BlameScene, Reason: "not coherent", Findings: racy},
		{ID: "b.yaml", Verdict: judge.Error, Reason: hostile},
	}}
}

func TestText(t *testing.T) {
	var got strings.Builder
	Text(&got, sampleRun(), false)
	want := `reference-only, 1 case: no interlock
  mend: use another driver
    g/alone
weak, 1 case: passed, but so did the control: the race may be unable to show on this driver
    g/weak
known, 1 case: fail (driver): bug 7
    g/known
flaky: g/race (failed 2 of 5 runs)
fixed: g/fixed
  mend: take fixed cases out of the baseline, or run with --update-baseline

undefined: a.yaml/n=1
a,b.frag:11:3: undefined (IL-6): not coherent
  mend: add it
undefined: a.yaml/n=2

error: b.yaml
  <b>&]]>` + "\ufffd" + `
  : :error::50%

10 cases: 3 pass (1 fixed, 1 weak), 1 reference-only, 2 fail (1 flaky, 2 known), 2 undefined, 1 error, 1 not run
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestAnnotations(t *testing.T) {
	above, _ := filepath.Abs("..")
	t.Setenv("GITHUB_WORKSPACE", above)
	var got strings.Builder
	Annotations(&got, sampleRun())
	want := `::notice title=fixed%3A g/fixed::This case no longer goes wrong. Take it out of the baseline.
::warning title=flaky%3A g/race::This case goes wrong some of the time (failed 2 of 5 runs).
::error file=report/a%2Cb.frag,line=11,col=3,title=undefined%3A a.yaml/n=1::IL-6: not coherent%0Amend: add it
::error title=error%3A b.yaml::<b>&]]>` + "\ufffd" + `%0A: :error::50%25
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

// The lists are those of junit-10.xsd, against which Jenkins's xUnit plugin validates.
func TestJUnitHasOnlyAttributesThatJenkinsAllows(t *testing.T) {
	allowed := map[string]string{
		"testsuites": "name time tests failures errors", "testsuite": "name tests failures errors time skipped",
		"testcase": "name time classname", "property": "name value", "failure": "type message", "error": "type message", "skipped": "type message",
	}
	var printer strings.Builder
	if err := JUnit(&printer, sampleRun()); err != nil {
		t.Fatal(err)
	}
	decoder := xml.NewDecoder(strings.NewReader(printer.String()))
	for token, _ := decoder.Token(); token != nil; token, _ = decoder.Token() {
		element, _ := token.(xml.StartElement)
		for _, attribute := range element.Attr {
			if !slices.Contains(strings.Fields(allowed[element.Name.Local]), attribute.Name.Local) {
				t.Errorf("<%s> may not have %s", element.Name.Local, attribute.Name.Local)
			}
		}
	}
}

func TestJUnit(t *testing.T) {
	var printer strings.Builder
	if err := JUnit(&printer, sampleRun()); err != nil {
		t.Fatal(err)
	}
	type outcome struct {
		Message string `xml:"message,attr"`
	}
	var got struct {
		Cases []struct {
			Name    string  `xml:"name,attr"`
			Failure outcome `xml:"failure"`
			Error   outcome `xml:"error"`
			Skipped outcome `xml:"skipped"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(printer.String()), &got); err != nil {
		t.Fatal(err)
	}
	if want := `<testsuites name="glcheck" tests="10" failures="2" errors="2" time="0.000">`; !strings.Contains(printer.String(), want) {
		t.Errorf("want %s in\n%s", want, &printer)
	}
	known, undefined, invalid := got.Cases[4], got.Cases[6], got.Cases[8]
	if known.Skipped.Message != "known fail (driver): bug 7" || undefined.Failure.Message != "not coherent" ||
		invalid.Error.Message != strings.ReplaceAll(hostile, "\x1b", "\ufffd") {
		t.Errorf("got %+v, %+v and %+v", known, undefined, invalid)
	}
}

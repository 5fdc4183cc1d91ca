package report

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// fragileMatrix has 50 cases whose warnings differ only in a number.
func fragileMatrix(strict bool) *results.Run {
	run := &results.Run{}
	for n := range 50 {
		c := results.CaseOf(&judge.Result{ID: fmt.Sprint("a.yaml/n=", n), Verdict: judge.Pass, Warnings: []scene.Finding{{
			Position: scene.Position{File: "a.frag", Line: 3}, Rule: "NUM-1", Message: fmt.Sprint(n+2, " pixels are <far> off"), Mend: "use `precise`",
		}}})
		c.Strict = strict
		run.Cases = append(run.Cases, c)
	}
	run.Cases[7].Waived = []results.Finding{{Rule: "MEM-7", Message: "read past the end"}}
	return run
}

func TestASharedWarningIsPrintedOnce(t *testing.T) {
	var got strings.Builder
	Annotations(&got, fragileMatrix(false))
	Text(&got, fragileMatrix(false), false)
	want := "::warning file=a.frag,line=3,title=warning%3A a.yaml/n=0 and 49 more::NUM-1: 2 pixels are <far> off%0Amend: use `precise`\n" + `
a.frag:3: warning (NUM-1): 2 pixels are <far> off
  mend: use ` + "`precise`" + `
  in a.yaml/n=0
     a.yaml/n=1
     and 48 more

50 cases: 50 pass; 50 warnings, 1 waived
`
	if diff := cmp.Diff(want, strings.Replace(got.String(), "file=internal/output/report/", "file=", 1)); diff != "" {
		t.Error(diff)
	}
	got.Reset()
	Text(&got, fragileMatrix(true), true)
	for _, part := range []string{"51 pixels", "waived (MEM-7): read past the end\n  in a.yaml/n=7", "With --strict"} {
		if !strings.Contains(got.String(), part) {
			t.Errorf("the verbose text lacks %q", part)
		}
	}
}

func TestWarningsFailOnlyAStrictRun(t *testing.T) {
	for strict, want := range map[bool]int{false: 0, true: 1} {
		run := fragileMatrix(strict)
		run.Cases[1].Verdict, run.Cases[1].Standing.Known = judge.Fail, true
		var printer strings.Builder
		if err := JUnit(&printer, run); err != nil {
			t.Fatal(err)
		}
		var got struct {
			Failures int `xml:"failures,attr"`
		}
		if err := xml.Unmarshal([]byte(printer.String()), &got); err != nil {
			t.Fatal(err)
		}
		shown := strings.Count(printer.String(), "warning (NUM-1)")
		if run.ExitCode() != want || got.Failures != 50*want || shown != 50 {
			t.Errorf("strict is %t: exit code %d, %d failures, %d warnings shown", strict, run.ExitCode(), got.Failures, shown)
		}
	}
}

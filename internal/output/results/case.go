package results

import (
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/why"
	"github.com/glcheck/glcheck/scene"
)

// Verdicts lists every verdict, in the order of a summary.
var Verdicts = []judge.Verdict{
	judge.Pass, judge.ReferenceOnly, judge.Fail, judge.Undefined, judge.Crash, judge.Timeout, judge.Unsupported, judge.Error,
}

var exitCodes = map[judge.Verdict]int{
	judge.Pass: 0, judge.ReferenceOnly: 0,
	judge.Fail: 1, judge.Undefined: 1, judge.Crash: 1, judge.Timeout: 1,
	judge.Unsupported: 2, judge.Error: 2,
}

// A Case is what is kept of a [judge.Result]: everything but the captures.
type Case struct {
	ID      string        `json:"id"`
	Index   int           `json:"index"` // in the selection, before sharding
	Verdict judge.Verdict `json:"verdict"`
	Blame   judge.Blame   `json:"blame"`
	Reason  string        `json:"reason"`
	Mend    string        `json:"mend,omitempty"`

	Rules []scene.RuleID `json:"rules,omitempty"` // that the scene tests

	Milliseconds Times     `json:"ms"`
	Findings     []Finding `json:"findings"`
	Warnings     []Finding `json:"warnings"`
	Waived       []Finding `json:"waived,omitempty"`
	Excused      []Excuse  `json:"excused,omitempty"`

	// Why holds the arguments, after the id, with which `glcheck why` explains the first wrong element.
	Why []string `json:"why,omitempty"`

	Strict bool `json:"strict,omitempty"` // a warning of this case fails the run

	Runs     int      `json:"runs,omitempty"` // on the driver
	Failures int      `json:"failures,omitempty"`
	Weak     bool     `json:"weak,omitempty"`
	Control  *Control `json:"control,omitempty"`
	Output   string   `json:"output,omitempty"`

	Updated  []string `json:"updated,omitempty"`  // golden images that were rewritten
	Evidence string   `json:"evidence,omitempty"` // the key of its pictures and buffers in report.html

	Driver *Driver `json:"driver,omitempty"` // in a merged run, where it is not the run's

	Standing Standing `json:"baseline,omitzero"`
}

// A Standing is what a baseline has to say of a case.
type Standing struct {
	Known  bool   `json:"known,omitempty"` // it went wrong as listed
	Fixed  bool   `json:"fixed,omitempty"` // it is listed, and did not go wrong
	Flaky  bool   `json:"flaky,omitempty"` // it is listed as going either way
	Reason string `json:"reason,omitempty"`
	New    string `json:"new,omitempty"` // it is listed as undefined, but not for these findings
}

// Times are those of one run of the steps, to completion.
type Times struct {
	Reference float64 `json:"reference"`
	Driver    float64 `json:"driver"`
}

// An Excuse is a [judge.Excuse] with the field names of the format.
type Excuse struct {
	Resource string       `json:"resource"`
	Rule     scene.RuleID `json:"rule"`
	Cells    int          `json:"cells"`
	Outright int          `json:"outright"` // those of the cells that are unjudged
	Total    int          `json:"total"`
}

// A Control is a [judge.Control] with the field names of the format.
type Control struct {
	Runs      int    `json:"runs"`
	WentWrong bool   `json:"went_wrong"`
	Skipped   string `json:"skipped,omitempty"`
}

// CaseOf returns what is kept of a result.
func CaseOf(r *judge.Result) Case {
	milliseconds := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	c := Case{
		ID: r.ID, Verdict: r.Verdict, Blame: r.Blame, Reason: r.Reason, Mend: r.Mend,
		Milliseconds: Times{milliseconds(r.ReferenceTime), milliseconds(r.DriverTime)},
		Findings:     append([]Finding{}, findingsOf(r.Findings)...), // [], not null
		Warnings:     append([]Finding{}, findingsOf(r.Warnings)...),
		Waived:       findingsOf(r.Waived),
		Runs:         r.Runs, Failures: r.Failures, Weak: r.Weak, Control: (*Control)(r.Control), Output: r.Output, Updated: r.Updated,
	}
	if r.Scene != nil {
		c.Rules = r.Scene.Rules
	}
	if place, found := why.FirstWrong(r); found {
		c.Why = place.Arguments()
	}
	if r.Verdict == judge.Undefined {
		for i, f := range c.Findings {
			c.Findings[i].Fingerprint = f.fingerprint()
		}
	}
	for _, excuse := range r.Excused {
		c.Excused = append(c.Excused, Excuse(excuse))
	}
	return c
}

// Wrong reports whether the verdict is other than pass and reference-only.
func (c *Case) Wrong() bool { return exitCodes[c.Verdict] != 0 }

// Flaky reports whether the case goes wrong only some of the time, in this run
// or according to the baseline.
func (c *Case) Flaky() bool {
	return (c.Verdict == judge.Fail || c.Verdict == judge.Crash) && 0 < c.Failures && c.Failures < c.Runs || c.Standing.Flaky
}

// NewlyWrong reports whether the case went wrong in a way that the baseline does not list.
func (c *Case) NewlyWrong() bool { return c.Wrong() && !c.Standing.Known }

// ExitCode returns what the case adds to the exit code of a run.
func (c *Case) ExitCode() int {
	switch {
	case c.NewlyWrong():
		return exitCodes[c.Verdict]
	case c.Strict && len(c.Warnings) > 0:
		return 1
	}
	return 0
}

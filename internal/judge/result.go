package judge

import (
	"strings"
	"time"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/scene"
)

// A Verdict is the outcome of a case.
type Verdict string

// The verdicts.
const (
	Pass          Verdict = "pass"           // a driver agreed with the reference, and the checks held
	ReferenceOnly Verdict = "reference-only" // the checks held on the reference, and no driver ran the case
	Fail          Verdict = "fail"
	Undefined     Verdict = "undefined" // the scene breaks a rule
	Crash         Verdict = "crash"
	Timeout       Verdict = "timeout"
	Unsupported   Verdict = "unsupported" // glcheck cannot run this valid input
	Error         Verdict = "error"       // the input is invalid, or glcheck itself went wrong
)

// A Blame says whose fault a verdict is. It is empty where nobody is at fault,
// and for [Unsupported] and [Error].
type Blame string

// Those who can be at fault.
const (
	BlameDriver Blame = "driver"
	BlameScene  Blame = "scene"
)

// A Result is all that was learnt about a case.
type Result struct {
	ID      string
	Verdict Verdict
	Blame   Blame
	Reason  string // one line; empty for a pass
	Mend    string // for a case that no driver ran, how to have one run it

	// Warnings say that the scene is legal but fragile, or that a pass proves
	// little. They never change the verdict.
	Warnings []scene.Finding

	// Waived are the findings and warnings that a waiver has accepted.
	Waived []scene.Finding

	Findings    []scene.Finding
	Differences []compare.Difference // those that nothing excuses; each also has a finding
	Excused     []Excuse

	// Compared is set if the two sides' resources were compared. Unjudged holds, with no examples,
	// the cells in which the driver is visibly off though it cannot be blamed.
	Compared bool
	Unjudged []compare.Difference

	// One run of the steps, to completion; 0 for a side that did not run.
	ReferenceTime, DriverTime time.Duration

	Runs, Failures int // on the driver

	// Control is nil unless the scene has a control and passed. Weak marks a
	// pass whose control did not go wrong: the case may be unable to fail here.
	Control *Control
	Weak    bool

	// Output is what the driver had to say: its debug messages, its logs and
	// whatever it printed before a crash.
	Output string

	Updated []string // golden images that were rewritten

	// The evidence, as far as the case got. It is large: drop it once it has been used.
	Scene          *scene.Scene   // with the sample counts that the driver gave
	Profile        scene.Profile  // that the reference ran under
	Implementation *scene.Driver  // whose extensions and limits the shaders saw; nil if none
	Reference      *scene.Capture // with its unordered lists in the driver's order
	Driver         *scene.Capture // of the first run that failed, or else of the first
}

// conclude gives a verdict whose reason is the first of its findings.
func (r *Result) conclude(verdict Verdict, blame Blame, findings ...scene.Finding) {
	r.Verdict, r.Blame, r.Findings = verdict, blame, findings
	r.Reason, _, _ = strings.Cut(findings[0].Message, "\n")
}

// An Excuse counts the cells of a resource where the driver differs from the
// reference, or from a check, in a way that a rule allows.
type Excuse struct {
	Resource string
	Rule     scene.RuleID
	Cells    int // buffer elements or image samples
	Outright int // those of them that are unjudged: visibly off, though no bound excludes them
	Total    int // cells in the resource
}

// A Control is the outcome of running a scene with its protection removed.
type Control struct {
	Runs      int
	WentWrong bool
	Skipped   string // why it did not reach the driver, if it did not
}

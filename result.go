package glcheck

import (
	"time"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// A Verdict is the outcome of a check. It is a string, the same as in results.json.
type Verdict = judge.Verdict

// The verdicts.
const (
	Pass          = judge.Pass          // a driver agreed with the reference, and the scene's checks held
	ReferenceOnly = judge.ReferenceOnly // the checks held on the reference, and no driver ran the scene
	Fail          = judge.Fail          // see [Result.Blame]
	Undefined     = judge.Undefined     // the scene breaks a rule of OpenGL
	Crash         = judge.Crash         // of the driver
	Timeout       = judge.Timeout       // of either side
	Unsupported   = judge.Unsupported   // glcheck cannot run this valid input
	Error         = judge.Error         // the input is invalid, or glcheck itself went wrong
)

// A Blame says whose fault a verdict is. It is a string, and empty where nobody is at fault.
type Blame = judge.Blame

// Those who can be at fault.
const (
	BlameDriver = judge.BlameDriver
	BlameScene  = judge.BlameScene
)

// An Excuse counts differences that are not held against the driver: Cells of the Total elements or samples of
// a Resource differ in a way that a Rule allows. Outright counts those of them that are unjudged: they are
// visibly off, but glcheck cannot prove that they are illegal.
type Excuse = judge.Excuse

// A Control is the outcome of running a scene with its protection against a race removed, which shows whether
// the scene can fail at all. It says whether the result WentWrong within some Runs, or why the control was
// Skipped.
type Control = judge.Control

// A Result is all that was learnt about a scene.
type Result struct {
	ID      string // the name of a trace; empty for a scene
	Verdict Verdict
	Blame   Blame
	Reason  string // one line; empty for a pass
	Mend    string // for a scene that no driver ran, how to have one run it

	// Warnings say that the scene is legal but fragile, or that a pass proves
	// little. They never change the verdict.
	Warnings []scene.Finding

	// Waived are the findings and warnings that a waiver has accepted.
	Waived []scene.Finding

	Findings    []scene.Finding      // the causes of a verdict other than Pass and ReferenceOnly
	Differences []compare.Difference // those that nothing excuses; each also has a finding
	Excused     []Excuse

	// Compared is set if the driver's resources were compared with the reference's. Unjudged lists the
	// elements and samples where the driver is visibly off but cannot be proved wrong. Its entries have no
	// examples.
	Compared bool
	Unjudged []compare.Difference

	// The time that each side took to run the steps once. It is 0 for a side that did not run.
	ReferenceTime, DriverTime time.Duration

	Runs, Failures int // how often the driver ran the scene, and how often it went wrong

	// Control is nil unless the scene has a control and passed. Weak marks a
	// pass whose control did not go wrong: the scene may be unable to fail here.
	Control *Control
	Weak    bool

	// Output is what the driver had to say: its debug messages, its logs and
	// whatever it printed before a crash.
	Output string

	Updated []string // golden images that were rewritten

	Scene          *scene.Scene   // with the sample counts that the driver gave
	Profile        scene.Profile  // that the reference ran under
	Implementation *scene.Driver  // whose extensions and limits the shaders saw; nil if none
	Reference      *scene.Capture // with its unordered lists in the driver's order; nil if it did not run
	Driver         *scene.Capture // of the first run that failed, or else of the first; nil if none ran
}

// OK reports whether the verdict is [Pass] or [ReferenceOnly].
func (r Result) OK() bool { return r.Verdict == Pass || r.Verdict == ReferenceOnly }

package trace

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/judge/waiver"
	"github.com/glcheck/glcheck/scene"
)

const nothingComparedRule scene.RuleID = "CHK-2"

// A summary gathers the results of the parts.
type summary struct {
	file  string
	shown *judge.Result // the result of the first part with the highest severity
	total judge.Result  // its times and runs

	findings, warnings, waived causes

	compared, unknown int    // frames and readbacks
	firstUnknown      string // the name of one
}

// A severity orders the results of parts. The highest gives the trace its verdict.
type severity int

const (
	noResult severity = iota
	passed
	passedWithWarnings
	notCompared
	failed
	undefined // ranks above a failure, which may be its consequence
)

func severityOf(r *judge.Result) severity {
	switch {
	case r == nil:
		return noResult
	case r.Verdict == judge.Pass && len(r.Warnings) == 0:
		return passed
	case r.Verdict == judge.Pass:
		return passedWithWarnings
	case r.Verdict == judge.ReferenceOnly:
		return notCompared
	case r.Verdict == judge.Undefined:
		return undefined
	}
	return failed
}

// isFinal reports whether later parts are no longer worth judging.
func (s *summary) isFinal() bool { return severityOf(s.shown) == failed }

func (s *summary) add(p *part, r *judge.Result) {
	if severityOf(r) > severityOf(s.shown) {
		s.shown = r
	}
	if r.Verdict == s.shown.Verdict {
		s.findings.add(r.Findings...)
	}
	s.warnings.add(r.Warnings...)
	s.waived.add(r.Waived...)
	s.total.ReferenceTime += r.ReferenceTime
	s.total.DriverTime += r.DriverTime
	s.compared, s.unknown = s.compared+len(p.compared), s.unknown+len(p.unknown)
	if s.firstUnknown == "" && len(p.unknown) > 0 {
		s.firstUnknown = p.unknown[0]
	}
}

func (s *summary) result(allow []scene.Waiver) *judge.Result {
	r := new(*cmp.Or(s.shown, &judge.Result{ID: s.file, Verdict: judge.ReferenceOnly, Reason: "the trace has no calls"}))
	r.Findings, r.Waived, r.ReferenceTime, r.DriverTime = s.findings.findings, s.waived.findings, s.total.ReferenceTime, s.total.DriverTime
	r.Warnings = slices.DeleteFunc(s.warnings.findings, func(w scene.Finding) bool { return unneeded(w, r.Waived) })
	if r.Verdict != judge.Pass && r.Verdict != judge.ReferenceOnly {
		return r
	}
	warning := scene.Finding{Position: scene.Position{File: s.file}}
	switch {
	case s.compared == 0 && s.unknown > 0:
		r.Verdict, r.Reason, r.Mend = judge.Unsupported, "every frame and readback depends on a call that the reference cannot run", ""
		r.Findings = slices.DeleteFunc(slices.Clone(r.Warnings), func(w scene.Finding) bool { return w.Rule != gapRule })
		r.Warnings = slices.DeleteFunc(r.Warnings, func(w scene.Finding) bool { return w.Rule == gapRule })
		return r
	case s.unknown > 0:
		warning.Rule = gapRule
		warning.Message = fmt.Sprintf("%d of %d frames and readbacks are not compared, since they depend on a call that is not run; the first is `%s`",
			s.unknown, s.unknown+s.compared, s.firstUnknown)
	case s.compared == 0:
		warning.Rule, warning.Message = nothingComparedRule, "the application presents no frame and reads nothing back, so any result passes"
	default:
		return r
	}
	if waiver.For(&scene.Scene{}, allow).Accepts(warning) {
		r.Waived = append(r.Waived, warning)
	} else {
		r.Warnings = append(r.Warnings, warning)
	}
	return r
}

// unneeded reports whether a warning says that a waiver matches nothing, although it did in another part.
func unneeded(warning scene.Finding, waived []scene.Finding) bool {
	return warning.Rule == waiver.UnusedRule && slices.ContainsFunc(waived, func(f scene.Finding) bool {
		return f.File == warning.File && warning.Line <= f.Line && strings.Contains(warning.Message, " "+string(f.Rule)+" ")
	})
}

// maxCauses is the most findings, or warnings, that a trace gets.
const maxCauses = 100

// A causes holds one finding for each cause, however many frames repeat it.
type causes struct {
	findings []scene.Finding
	seen     map[cause]bool
}

type cause struct {
	rule    scene.RuleID
	excerpt string
	message string
}

// counted matches the numbers in a message, such as those of calls, frames and elements, which differ between
// repeats of a cause.
var counted = regexp.MustCompile(`\b\d+(\.\d+)?\b`)

func (c *causes) add(findings ...scene.Finding) {
	if c.seen == nil {
		c.seen = map[cause]bool{}
	}
	for _, f := range findings {
		key := cause{f.Rule, f.Excerpt, counted.ReplaceAllString(f.Message, "")}
		if !c.seen[key] && len(c.findings) < maxCauses {
			c.seen[key], c.findings = true, append(c.findings, f)
		}
	}
}

package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// Labels that are printed where a finding of a failed case has its verdict.
const (
	WarningLabel = "warning"
	waivedLabel  = "waived"
)

// A sharedFinding is a finding with the cases that have it.
type sharedFinding struct {
	results.Finding // as the first of them has it
	ids             []string
}

// shared groups the findings that have the same place, rule and message. Numbers in the message are ignored
// unless exact is set, since the cases of a matrix often differ only in those.
func shared(run *results.Run, findingsOf func(*results.Case) []results.Finding, exact bool) (all []*sharedFinding) {
	type cause struct {
		scene.Position
		rule    scene.RuleID
		message string
	}
	byCause := map[cause]*sharedFinding{}
	for i := range run.Cases {
		c := &run.Cases[i]
		for _, f := range findingsOf(c) {
			key := cause{f.Scene().Position, f.Rule, f.Gist()}
			if exact {
				key.message = f.Message
			}
			if byCause[key] == nil {
				byCause[key] = &sharedFinding{Finding: f}
				all = append(all, byCause[key])
			}
			if group := byCause[key]; len(group.ids) == 0 || group.ids[len(group.ids)-1] != c.ID {
				group.ids = append(group.ids, c.ID)
			}
		}
	}
	return all
}

func warningsOf(c *results.Case) []results.Finding { return c.Warnings }
func waivedOf(c *results.Case) []results.Finding   { return c.Waived }

// brief leaves out the evidence and the advice, which the author of a waiver has read.
func brief(f results.Finding) scene.Finding {
	return scene.Finding{Position: f.Scene().Position, Rule: f.Rule, Message: f.Message}
}

// warnings prints each warning once, with the cases that have it.
func (t printer) warnings() {
	if t.verbose {
		for _, f := range shared(t.run, waivedOf, true) {
			Finding(t.w, waivedLabel, brief(f.Finding))
			t.printf("  in %s\n", strings.Join(f.ids, "\n     "))
		}
	}
	all := shared(t.run, warningsOf, t.verbose)
	for i, f := range all {
		fmt.Fprintln(t.w)
		if i == maxDetailed && !t.verbose {
			t.printf("%s not shown; --verbose shows all\n", count(len(all)-i, "other warning"))
			break
		}
		Finding(t.w, WarningLabel, f.Scene())
		t.printf("  in %s\n", strings.Join(t.shortened(f.ids), "\n     "))
	}
	failuresFollow := slices.ContainsFunc(t.run.Cases, func(c results.Case) bool { return c.NewlyWrong() })
	if len(all) > 0 && !failuresFollow {
		fmt.Fprintln(t.w)
		if t.run.ExitCode() != 0 {
			fmt.Fprintln(t.w, "With --strict, a warning fails the run.")
		}
	}
}

// Tally returns the end of a summary line, which is empty if both counts are 0.
func Tally(warnings, waived int) string {
	var parts []string
	if warnings > 0 {
		parts = append(parts, count(warnings, "warning"))
	}
	if waived > 0 {
		parts = append(parts, fmt.Sprintf("%d waived", waived))
	}
	if len(parts) == 0 {
		return ""
	}
	return "; " + strings.Join(parts, ", ")
}

package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

// Limits on what is printed without --verbose. The result files have the rest.
const (
	maxDetailed = 20 // cases shown with their findings
	maxNamed    = 3  // cases named for a reason that they share
)

// Text prints a run's results for the console. The most urgent come last, where they stay on the screen,
// followed by a summary of one line.
func Text(w io.Writer, run *results.Run, verbose bool) {
	t := printer{w, run, verbose}
	if verbose {
		t.each("pass", func(c *results.Case) bool { return c.Verdict == judge.Pass && !c.Weak })
	}
	features := featuresOf(run)
	if features == nil || verbose || len(run.Cases) == 1 {
		t.harmless()
	} else {
		t.knownCauses()
	}
	t.each("flaky", func(c *results.Case) bool { return c.Flaky() && !c.NewlyWrong() })
	anyFixed := t.each("fixed", func(c *results.Case) bool { return c.Standing.Fixed })
	if anyFixed {
		fmt.Fprintln(w, "  mend: take fixed cases out of the baseline, or run with --update-baseline")
	}
	for _, c := range run.Cases {
		for _, file := range c.Updated {
			t.printf("updated %s\n", file)
		}
	}
	t.warnings()
	t.failures()
	if features != nil && len(run.Cases) > 1 {
		t.features(features)
	}
	fmt.Fprintln(w, summary(run))
}

// harmless prints the cases that do not fail the run, and yet did not simply pass.
func (t printer) harmless() {
	t.byReason(string(judge.ReferenceOnly), func(c *results.Case) (string, bool) {
		if c.Mend != "" {
			return c.Reason + "\n  mend: " + c.Mend, c.Verdict == judge.ReferenceOnly
		}
		return c.Reason, c.Verdict == judge.ReferenceOnly
	})
	t.byReason("weak", func(c *results.Case) (string, bool) {
		return "passed, but so did the control: the race may be unable to show on this driver", c.Weak
	})
	t.byReason("known", func(c *results.Case) (string, bool) {
		return label(c) + ": " + cmp.Or(c.Standing.Reason, "listed in the baseline"), c.Standing.Known && !c.Flaky()
	})
}

// knownCauses is the short form of harmless, for a run of the suite.
func (t printer) knownCauses() {
	for _, cause := range t.run.Causes() {
		if cause.Known {
			t.printf("known, %s: %s\n", count(len(cause.Cases), "case"), cause.Title)
		}
	}
}

// A printer writes the parts of [Text].
type printer struct {
	w       io.Writer
	run     *results.Run
	verbose bool
}

func (t printer) printf(format string, args ...any) {
	fmt.Fprint(t.w, printable(fmt.Sprintf(format, args...)))
}

// each gives a line to each chosen case, and reports whether there were any.
func (t printer) each(heading string, chosen func(*results.Case) bool) (found bool) {
	for i := range t.run.Cases {
		if c := &t.run.Cases[i]; chosen(c) {
			found = true
			t.printf("%s: %s%s\n", heading, c.ID, failureRate(c))
		}
	}
	return found
}

// byReason gives a paragraph to the chosen cases that share a reason.
func (t printer) byReason(heading string, reasonOf func(*results.Case) (reason string, chosen bool)) {
	var reasons []string
	ids := map[string][]string{}
	for i := range t.run.Cases {
		c := &t.run.Cases[i]
		if reason, chosen := reasonOf(c); chosen {
			if ids[reason] == nil {
				reasons = append(reasons, reason)
			}
			ids[reason] = append(ids[reason], c.ID)
		}
	}
	for _, reason := range reasons {
		named := ids[reason]
		t.printf("%s, %s: %s\n", heading, count(len(named), "case"), reason)
		if !t.verbose && len(named) == len(t.run.Cases) {
			continue
		}
		t.printf("    %s\n", strings.Join(t.shortened(named), "\n    "))
	}
}

// shortened returns as many of some ids as are worth showing.
func (t printer) shortened(ids []string) []string {
	if t.verbose || len(ids) <= maxNamed {
		return ids
	}
	return append(slices.Clone(ids[:maxNamed-1]), fmt.Sprintf("and %d more", len(ids)-maxNamed+1))
}

func (t printer) failures() {
	detailed := 0
	var previous *results.Case
	for i := range t.run.Cases {
		c := &t.run.Cases[i]
		if !c.NewlyWrong() {
			continue
		}
		// The cases of a matrix often share a mistake.
		repeated := previous != nil && len(c.Findings) > 0 && slices.EqualFunc(c.Findings, previous.Findings, sameCause)
		previous = c
		if !t.verbose && (repeated || detailed >= maxDetailed) {
			t.printf("%s: %s%s\n", label(c), c.ID, failureRate(c))
			continue
		}
		detailed++
		fmt.Fprintln(t.w)
		t.verdict(c)
	}
	if previous != nil {
		fmt.Fprintln(t.w)
	}
}

func sameCause(a, b results.Finding) bool {
	return a.File == b.File && a.Line == b.Line && a.Message == b.Message
}

// Case prints all that is known of a case.
func Case(w io.Writer, c *results.Case) {
	printer{w: w}.verdict(c)
	for _, f := range c.Warnings {
		Finding(w, WarningLabel, f.Scene())
	}
	for _, f := range c.Waived {
		Finding(w, waivedLabel, brief(f))
	}
}

// verdict prints a case's verdict with its causes.
func (t printer) verdict(c *results.Case) {
	t.printf("%s: %s%s\n", label(c), c.ID, failureRate(c))
	if c.Reason != "" && (len(c.Findings) == 0 || !strings.Contains(c.Reason, c.Findings[0].Message)) {
		t.printf("  %s\n", hang(c.Reason, "  "))
	}
	for _, f := range c.Findings {
		Finding(t.w, string(c.Verdict), f.Scene())
	}
	if c.Why != nil {
		t.printf("  to see how it came about: %s\n", commandLine(append([]string{"glcheck", "why", c.ID}, c.Why...)))
	}
	if c.Standing.New != "" {
		t.printf("  the baseline lists this case, but not for %s\n", c.Standing.New)
	}
	if c.Mend != "" {
		t.printf("  mend: %s\n", c.Mend)
	}
	if c.Output != "" {
		t.printf("  the driver said:\n    %s\n", hang(c.Output, "    "))
	}
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// commandLine quotes words for a POSIX shell.
func commandLine(words []string) string {
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// label returns the verdict, with its blame unless that goes without saying.
func label(c *results.Case) string {
	if c.Blame == "" || c.Verdict == judge.Undefined {
		return string(c.Verdict)
	}
	return fmt.Sprintf("%s (%s)", c.Verdict, c.Blame)
}

func failureRate(c *results.Case) string {
	if c.Runs < 2 || c.Failures == 0 && !c.Flaky() {
		return ""
	}
	return fmt.Sprintf(" (failed %d of %d runs)", c.Failures, c.Runs)
}

// summary counts a run's verdicts on one line.
func summary(run *results.Run) string {
	var parts []string
	for _, verdict := range results.Verdicts {
		cases := slices.DeleteFunc(slices.Clone(run.Cases), func(c results.Case) bool { return c.Verdict != verdict })
		if len(cases) > 0 {
			parts = append(parts, fmt.Sprintf("%d %s%s", len(cases), verdict, remarks(cases)))
		}
	}
	if run.NotRun > 0 {
		parts = append(parts, fmt.Sprintf("%d not run", run.NotRun))
	}
	var warnings, waived int
	for i := range run.Cases {
		warnings += len(run.Cases[i].Warnings)
		waived += len(run.Cases[i].Waived)
	}
	return strings.TrimSuffix(count(len(run.Cases)+run.NotRun, "case")+": "+strings.Join(parts, ", "), ": ") + Tally(warnings, waived)
}

func remarks(cases []results.Case) string {
	counts := map[string]int{}
	for _, c := range cases {
		for remark, applies := range map[string]bool{"known": c.Standing.Known, "fixed": c.Standing.Fixed, "flaky": c.Flaky(), "weak": c.Weak} {
			if applies {
				counts[remark]++
			}
		}
	}
	if len(counts) == 0 {
		return ""
	}
	var parts []string
	for _, remark := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[remark], remark))
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

package report

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotations prints the workflow commands that make GitHub show a run's
// findings on their lines. A cause that many cases share is shown once: GitHub
// keeps only ten errors of a step.
func Annotations(w io.Writer, run *results.Run) {
	type cause struct {
		scene.Position
		message string
	}
	seen := map[cause]bool{}
	for i := range run.Cases {
		c := &run.Cases[i]
		switch {
		case c.Standing.Fixed:
			annotate(w, noticeLevel, "fixed: "+c.ID, scene.Finding{Message: "This case no longer goes wrong. Take it out of the baseline."})
		case !c.NewlyWrong() && c.Flaky():
			annotate(w, warningLevel, "flaky: "+c.ID, scene.Finding{Message: "This case goes wrong some of the time" + failureRate(c) + "."})
		case c.NewlyWrong() && len(c.Findings) == 0:
			annotate(w, errorLevel, label(c)+": "+c.ID, scene.Finding{Message: c.Reason})
		case c.NewlyWrong():
			for _, kept := range c.Findings {
				if f := kept.Scene(); !seen[cause{f.Position, f.Message}] {
					seen[cause{f.Position, f.Message}] = true
					annotate(w, errorLevel, label(c)+": "+c.ID, f)
				}
			}
		}
	}
	for _, f := range shared(run, warningsOf, false) {
		title := WarningLabel + ": " + f.ids[0]
		if len(f.ids) > 1 {
			title += fmt.Sprintf(" and %d more", len(f.ids)-1)
		}
		annotate(w, warningLevel, title, f.Scene())
	}
}

// Annotation prints one finding. It is an error unless its label is [WarningLabel].
func Annotation(w io.Writer, label string, f scene.Finding) {
	if label == WarningLabel {
		annotate(w, warningLevel, label, f)
	} else {
		annotate(w, errorLevel, label, f)
	}
}

type level string

const (
	errorLevel   level = "error"
	warningLevel level = "warning"
	noticeLevel  level = "notice"
)

func annotate(w io.Writer, level level, title string, f scene.Finding) {
	var properties []string
	if f.File != "" {
		properties = append(properties, "file="+escapeProperty.Replace(inWorkspace(f.File)))
	}
	if f.Line > 0 {
		properties = append(properties, fmt.Sprintf("line=%d", f.Line))
	}
	if f.Column > 0 {
		properties = append(properties, fmt.Sprintf("col=%d", f.Column))
	}
	lines := append([]string{f.Message}, f.Notes...)
	if f.Rule != "" {
		lines[0] = string(f.Rule) + ": " + f.Message
	}
	if f.Mend != "" {
		lines = append(lines, "mend: "+f.Mend)
	}
	properties = append(properties, "title="+escapeProperty.Replace(printable(title)))
	fmt.Fprintf(w, "::%s %s::%s\n", level, strings.Join(properties, ","), escapeMessage.Replace(printable(strings.Join(lines, "\n"))))
}

// inWorkspace returns a path from the repository's root, wherever glcheck was started.
func inWorkspace(file string) string {
	if absolute, err := filepath.Abs(file); err == nil {
		if relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute); err == nil && filepath.IsLocal(relative) {
			file = relative
		}
	}
	return filepath.ToSlash(file)
}

// Package report writes results for people and for CI systems: terminal text,
// JUnit XML and GitHub annotations.
package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/glcheck/glcheck/scene"
)

// Finding prints a finding as a compiler would. The label says what it amounts
// to, such as "undefined" or "error".
func Finding(w io.Writer, label string, f scene.Finding) {
	var text strings.Builder
	if f.File != "" {
		text.WriteString(f.Position.String() + ": ")
	}
	text.WriteString(label)
	if f.Rule != "" {
		fmt.Fprintf(&text, " (%s)", f.Rule)
	}
	text.WriteString(": " + hang(f.Message, "    ") + "\n")
	if strings.TrimSpace(f.Excerpt) != "" {
		writeExcerpt(&text, f)
	}
	for _, note := range f.Notes {
		text.WriteString("  " + hang(note, "    ") + "\n")
	}
	if f.Mend != "" {
		text.WriteString("  mend: " + hang(f.Mend, "    ") + "\n")
	}
	fmt.Fprint(w, printable(text.String()))
}

// excerptWidth bounds the characters shown on each side of the caret: a
// generated scene may be one long line.
const excerptWidth = 100

func writeExcerpt(w io.Writer, f scene.Finding) {
	line := []rune(f.Excerpt)
	column := min(max(f.Column-1, 0), len(line))
	before, after := line[:column], line[column:]
	if len(before) > excerptWidth {
		before = append([]rune("..."), before[len(before)-excerptWidth:]...)
	}
	if len(after) > excerptWidth {
		after = append(after[:excerptWidth], []rune("...")...)
	}
	gutter := fmt.Sprintf("%5d", f.Line)
	fmt.Fprintf(w, "%s | %s%s\n", gutter, string(before), string(after))
	if f.Column > 0 {
		blank := func(r rune) rune {
			if r == '\t' {
				return r
			}
			return ' '
		}
		fmt.Fprintf(w, "%*s | %s^\n", len(gutter), "", strings.Map(blank, string(before)))
	}
}

// hang indents every line of a text but the first.
func hang(text, indent string) string {
	return strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+indent)
}

var workflowCommand = regexp.MustCompile(`(?m)^\s*::|##\[`)

// printable makes text from files and drivers safe to print. Control characters could steer a terminal, and a
// CI runner takes lines such as "::error" for commands.
func printable(text string) string {
	text = workflowCommand.ReplaceAllStringFunc(text, func(start string) string { return start[:len(start)-1] + " " + start[len(start)-1:] })
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, text)
}

// Note prints a line, which may hold text from files and drivers.
func Note(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, printable(fmt.Sprintf(format, args...)))
}

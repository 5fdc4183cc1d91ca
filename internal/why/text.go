package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/why/account"
)

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// Text returns the answer for people to read. If the invocation ran more than maxLines lines, the middle is
// left out.
func (a *Answer) Text(maxLines int) string {
	var text strings.Builder
	own := a.Histories[len(a.Histories)-1]
	fmt.Fprintf(&text, "`%s`, %s, is %s on the reference.\n", own.Resource, own.Place, a.Value)
	for i := range a.Histories {
		a.Histories[i].write(&text)
	}
	if a.Narrated > 0 {
		fmt.Fprintf(&text, "\nThe invocation of event %d, line by line:\n", a.Narrated)
		a.writeLines(&text, maxLines)
	}
	if a.NoDriver != "" {
		fmt.Fprintf(&text, "\nThe driver's values are missing: %s\n", a.NoDriver)
	}
	return text.String()
}

func (h *History) write(text *strings.Builder) {
	fmt.Fprintf(text, "\n`%s`, %s, starts as %s\n", h.Resource, h.Place, h.Initial)
	for i, e := range h.Events {
		if i > 0 && hasGap(&h.Events[i-1], &e) {
			fmt.Fprintln(text, "      ...")
		}
		fmt.Fprintf(text, "%4d  %s: %s\n", e.Number, joined(", ", e.StepName, e.Invocation, prefixed("at ", e.At)), e.outcome())
		if e.Turn > 0 {
			fmt.Fprintf(text, "        turn %d under the lock (%s)\n", e.Turn, e.Interlock)
		}
		if e.RecordWriter != "" {
			fmt.Fprintf(text, "        its record was written by %s\n", e.RecordWriter)
		}
		switch {
		case e.Driver == e.After:
			fmt.Fprintln(text, "        the driver has the same after this step")
		case e.Driver != "":
			fmt.Fprintf(text, "        the driver has %s after this step\n", e.Driver)
		}
	}
	if h.Passed > 0 {
		fmt.Fprintf(text, "      other draws and dispatches that write `%s`, but not there: %d\n", h.Resource, h.Passed)
	}
}

func (e *Event) outcome() string {
	change := e.Before + " -> " + e.After
	switch {
	case e.Invalidates:
		return "leaves it undefined"
	case e.StoppedBy == "" && e.Before == e.After:
		return "leaves " + e.After
	case e.StoppedBy == "":
		return change
	case e.Before == e.After:
		change = ""
	}
	return joined("; ", "stopped by "+string(e.StoppedBy), e.Detail, change)
}

func (a *Answer) writeLines(text *strings.Builder, most int) {
	file := ""
	for i, l := range a.Lines {
		if len(a.Lines) > most && i >= most/2 && i < len(a.Lines)-most/2 {
			if i == most/2 {
				fmt.Fprintf(text, "      ... %d more; --json has all\n", len(a.Lines)-most/2*2)
			}
			continue
		}
		if l.File != file {
			file = l.File
			fmt.Fprintf(text, "  %s\n", file)
		}
		fmt.Fprintf(text, "%6d  %s%s\n", l.Line, strings.Repeat("  ", l.Depth),
			joined("    ", l.words(), prefixed("undefined: ", l.Undefined), prefixed("uncertain: other rounding gives ", l.Uncertain)))
	}
	if a.IsCut {
		fmt.Fprintln(text, "      ... it runs on, past the lines that are kept")
	}
}

func (l *Line) words() string {
	switch l.Kind {
	case account.Input:
		return fmt.Sprintf("in %s = %s", l.Name, l.Value)
	case account.Assignment:
		return fmt.Sprintf("%s = %s", l.Name, l.Value)
	case account.Test:
		return "the condition is " + l.Value
	case account.Call:
		return fmt.Sprintf("%s() is called", l.Name)
	case account.Return:
		return fmt.Sprintf("%s() returns %s", l.Name, l.Value)
	default:
		return joined(" ", string(l.Kind), l.Value)
	}
}

// hasGap reports whether events were dropped between two that were kept, as happens in a long history.
func hasGap(previous, next *Event) bool {
	return next.Before != previous.After || next.Step == previous.Step && next.Number > previous.Number+1
}

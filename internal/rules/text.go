package rules

import (
	"fmt"
	"strings"
)

func (r Rule) kinds() string {
	names := make([]string, len(r.Kinds))
	for i, kind := range r.Kinds {
		names[i] = string(kind)
	}
	return strings.Join(names, ", ")
}

// Explain returns the rule as a page for a terminal.
func (r Rule) Explain() string {
	var page strings.Builder
	fmt.Fprintf(&page, "%s: %s\n\n%s\n", r.ID, r.Title, wrap("", r.Text))
	for _, kind := range r.Kinds {
		page.WriteString(wrap(string(kind), kind.Meaning()))
	}
	if r.Inferred() {
		page.WriteString(wrap("Inferred", InferredMeaning))
	}
	if r.Ambiguous() {
		page.WriteString(wrap("Ambiguous", AmbiguousMeaning))
	}
	page.WriteString(wrap("Source", r.Source))
	page.WriteString(wrap(" ", Sources))
	return page.String()
}

// wrap fills lines of 80 columns, beside a label if there is one.
func wrap(label, text string) string {
	line := " "
	if label != "" {
		line = fmt.Sprintf("  %-10s", label)
	}
	indent, lines := strings.Repeat(" ", len(line)), ""
	for word := range strings.FieldsSeq(text) {
		if len(line)+1+len(word) > 80 {
			lines, line = lines+line+"\n", indent
		}
		line += " " + word
	}
	return lines + line + "\n"
}

// Contents returns a line for each rule, under the names of the groups.
func Contents() string {
	var text strings.Builder
	for i, r := range table {
		if i == 0 || r.Group() != table[i-1].Group() {
			fmt.Fprintf(&text, "\n%s\n", r.Group())
		}
		fmt.Fprintf(&text, "  %-7s %-16s %s\n", r.ID, r.kinds(), r.Title)
	}
	return text.String()[1:]
}

package results

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/judge"
)

// A Cause is one reason for which some cases went wrong.
type Cause struct {
	Title   string        `json:"title"`
	Verdict judge.Verdict `json:"verdict"` // of its first case
	Known   bool          `json:"known"`   // a baseline lists it
	Cases   []int         `json:"cases"`   // indices into [Run.Cases]
}

// Causes groups the cases that went wrong: new causes first, and then those with the most cases.
//
// Cases share a cause if a baseline gives them the same reason, or if they break a rule on the same line. A
// driver's bug has no line to go by, so its failures share a cause if they belong to one family and have the
// same message, apart from its numbers.
func (r *Run) Causes() (causes []Cause) {
	type key struct {
		isKnown     bool
		place, gist string
	}
	indices := map[key]int{}
	for i := range r.Cases {
		c := &r.Cases[i]
		if !c.Wrong() {
			continue
		}
		place, text := c.symptom()
		k := key{c.Standing.Known, place, Finding{Message: text}.Gist()}
		if _, isSeen := indices[k]; !isSeen {
			indices[k] = len(causes)
			causes = append(causes, Cause{Title: strings.TrimPrefix(place+": "+text, ": "), Verdict: c.Verdict, Known: c.Standing.Known})
		}
		cause := &causes[indices[k]]
		cause.Cases = append(cause.Cases, i)
	}
	rank := map[bool]int{true: 1}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Or(rank[a.Known]-rank[b.Known], len(b.Cases)-len(a.Cases)) })
	return causes
}

var (
	matrixValues = regexp.MustCompile(`/[^/]*=[^/]*$`)
	tally        = regexp.MustCompile(` in \d+ of \d+ \w+$`)
)

// symptom says where and how a case went wrong.
func (c *Case) symptom() (place, text string) {
	if c.Standing.Known && c.Standing.Reason != "" {
		return "", c.Standing.Reason
	}
	if c.Blame != judge.BlameDriver && len(c.Findings) > 0 && c.Findings[0].Line > 0 {
		place = fmt.Sprintf("%s:%d", c.Findings[0].File, c.Findings[0].Line)
	}
	return cmp.Or(place, matrixValues.ReplaceAllString(c.ID, "")), tally.ReplaceAllString(c.Reason, "")
}

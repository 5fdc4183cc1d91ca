package results

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
)

// A Finding is a [scene.Finding] with the field names of the format.
type Finding struct {
	Rule    scene.RuleID `json:"rule"`
	Message string       `json:"message"`
	File    string       `json:"file"`
	Line    int          `json:"line"`
	Column  int          `json:"column,omitempty"`
	Excerpt string       `json:"excerpt,omitempty"`
	Notes   []string     `json:"notes,omitempty"`
	Mend    string       `json:"mend,omitempty"`

	// Fingerprint identifies a finding of an undefined case from run to run, for baselines.
	Fingerprint string `json:"fingerprint,omitempty"`
}

func findingsOf(findings []scene.Finding) (kept []Finding) {
	for _, f := range findings {
		kept = append(kept, Finding{
			Rule: f.Rule, Message: f.Message, File: f.File, Line: f.Line, Column: f.Column, Excerpt: f.Excerpt, Notes: f.Notes, Mend: f.Mend,
		})
	}
	return kept
}

// Scene converts the finding back to a [scene.Finding].
func (f Finding) Scene() scene.Finding {
	return scene.Finding{
		Position: scene.Position{File: f.File, Line: f.Line, Column: f.Column},
		Rule:     f.Rule, Message: f.Message, Excerpt: f.Excerpt, Notes: f.Notes, Mend: f.Mend,
	}
}

var (
	quotedName   = regexp.MustCompile("`[^`]+`")
	placeOrCount = regexp.MustCompile(`\S+:\d+(:\d+)?|\b\d+\b`)
	yamlComment  = regexp.MustCompile(`\s#\s.*`)
)

// Gist returns the message without its places and numbers, which differ between
// the cases of a matrix and change when lines or steps are added.
func (f Finding) Gist() string { return placeOrCount.ReplaceAllString(f.Message, "") }

// fingerprint is made of the rule, the first name in the message and the code of
// the line. Moving, indenting or commenting that line leaves it alone. Baselines
// store it, so the recipe must not change.
func (f Finding) fingerprint() string {
	code := strings.Join(strings.Fields(yamlComment.ReplaceAllString(comment.Strip(f.Excerpt), "")), "")
	subject := quotedName.FindString(f.Message)
	if code == "" { // the finding has no line of code, as when it is about a step
		subject = cmp.Or(strings.Join(quotedName.FindAllString(f.Message, -1), ""), f.Gist())
	}
	hash := sha256.Sum256([]byte(subject + "\n" + code))
	return fmt.Sprintf("%s:%x", f.Rule, hash[:4])
}

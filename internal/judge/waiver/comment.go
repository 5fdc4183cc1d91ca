package waiver

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/scene"
)

// This file reads the waivers in GLSL: `// glcheck:allow VAL-3 the reason`.

// A commentWaiver covers the line that it is written on, or else the next line of code.
type commentWaiver struct {
	position   scene.Position
	rule       scene.RuleID
	here, next scene.Line // next is the zero value if no code follows
	copy       copyKey

	usedHere, usedNext bool
}

// A copyKey identifies a waiver across copies of its shader. Copies arise when a file that two programs share
// is written inline, as `glcheck export` does. If one copy is used, none is reported as unused.
type copyKey struct {
	rule             scene.RuleID
	file, here, next string
	repeat           int // how many like it come earlier in the shader
}

// take reports whether the waiver accepts a finding, and if so marks it as used. Once it has accepted a
// finding on its own line, it no longer covers the next line: a waiver for one harmless finding must not hide
// another.
func (c *commentWaiver) take(f scene.Finding) bool {
	switch {
	case !strings.EqualFold(string(c.rule), string(f.Rule)):
		return false
	case isOn(f, c.here):
		c.usedHere = true
		return true
	case isOn(f, c.next) && (c.usedNext || !c.usedHere):
		c.usedNext = true
		return true
	}
	return false
}

func isOn(f scene.Finding, line scene.Line) bool {
	if line == (scene.Line{}) || f.File != line.Origin.File || f.Line != line.Origin.Line {
		return false
	}
	// All lines of a shader in a quoted string have one position, without a column.
	return line.Origin.Column > 0 || f.Excerpt == "" || strings.TrimSpace(f.Excerpt) == strings.TrimSpace(line.Text)
}

// excerpt returns a line indented as in its file.
func excerpt(line scene.Line) string {
	return strings.Repeat(" ", max(line.Origin.Column-1, 0)) + line.Text
}

// A commentKey identifies a comment, so that a file that is included twice gives its waivers once.
type commentKey struct {
	line   scene.Line
	offset int
	next   string
}

// A commentReader gathers the waivers in a scene's shaders.
type commentReader struct {
	seen      map[commentKey]bool
	waivers   []*commentWaiver
	malformed []scene.Finding

	// Of the shader that is being read.
	lines   []scene.Line
	code    []string // the lines without their comments
	repeats map[copyKey]int
}

var (
	marker = regexp.MustCompile(`(?i)\bglcheck:[ \t]*allow\b:?`)
	// Several rules may share a reason, with commas between them.
	ruleList = regexp.MustCompile(`^[ \t]*([A-Za-z]+-?\d+(?:[ \t]*,[ \t]*[A-Za-z]+-\d+)*)\b`)
)

func (r *commentReader) read(shader scene.Shader) {
	text := shader.Text()
	if !strings.Contains(strings.ToLower(text), "glcheck:") {
		return
	}
	r.lines, r.code, r.repeats = shader.Lines, strings.Split(comment.Blank(text), "\n"), map[copyKey]int{}
	line, lineStart := 0, 0
	for start, body := range comment.All(text) {
		marks := marker.FindAllStringIndex(body, -1)
		for i, mark := range marks {
			for line+1 < len(r.lines) && lineStart+len(r.lines[line].Text) < start+mark[0] {
				lineStart += len(r.lines[line].Text) + 1
				line++
			}
			end := len(body)
			if i+1 < len(marks) {
				end = marks[i+1][0]
			}
			before := body[strings.LastIndexByte(body[:mark[0]], '\n')+1 : mark[0]]
			r.add(line, start+mark[0]-lineStart, body[mark[1]:end], !hasWord(before))
		}
	}
}

func hasWord(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// add parses the rest of a comment, after a marker at an offset in the line with an index. Leading is set if
// the marker is the first word of its line of the comment.
func (r *commentReader) add(index, offset int, rest string, leading bool) {
	here, next := r.lines[index], r.nextCode(index)
	position := here.Origin
	if position.Column > 0 {
		position.Column += utf8.RuneCountInString(here.Text[:min(offset, len(here.Text))])
	}
	key := commentKey{here, offset, next.Text}
	if r.seen[key] {
		return
	}
	r.seen[key] = true
	refuse := func(problem, mend string) {
		r.malformed = append(r.malformed, scene.Finding{
			Position: position, Rule: UnusedRule, Excerpt: excerpt(here), Message: "this waiver has no effect: " + problem, Mend: mend,
		})
	}
	match := ruleList.FindStringSubmatch(rest)
	if match == nil {
		if leading { // otherwise the comment only talks about waivers
			refuse("it names no rule", "write it as `glcheck:allow VAL-3 the reason`")
		}
		return
	}
	for name := range strings.SplitSeq(match[1], ",") {
		rule, known := rules.Find(name)
		switch {
		case !known:
			refuse(fmt.Sprintf("there is no rule `%s`", strings.TrimSpace(name)), "use the id that the finding shows; `glcheck explain` lists them")
		case !hasWord(rest[len(match[0]):]):
			refuse("it gives no reason", fmt.Sprintf("say after `%s` what makes the finding harmless", rule.ID))
		default:
			id := scene.RuleID(rule.ID)
			first := copyKey{rule: id, file: position.File, here: here.Text, next: next.Text}
			copied := first
			copied.repeat = r.repeats[first]
			r.repeats[first]++
			r.waivers = append(r.waivers, &commentWaiver{position: position, rule: id, here: here, next: next, copy: copied})
		}
	}
}

// nextCode returns the line of code after a line. It passes over comments, so that
// a reason may go on and waivers may be stacked, but not over an empty line.
func (r *commentReader) nextCode(index int) scene.Line {
	for i := index + 1; i < len(r.lines); i++ {
		line := r.lines[i]
		if line.Origin.File != r.lines[index].Origin.File || strings.TrimSpace(line.Text) == "" {
			break
		}
		if strings.TrimSpace(r.code[i]) != "" {
			return line
		}
	}
	return scene.Line{}
}

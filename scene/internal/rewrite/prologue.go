package rewrite

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
)

// Generated returns lines that an importer has made up. They have no column, which tells them
// from the author's.
func Generated(origin scene.Position, text ...string) []scene.Line {
	origin.Column = 0
	lines := make([]scene.Line, len(text))
	for i := range text {
		lines[i] = scene.Line{Text: text[i], Origin: origin}
	}
	return lines
}

// Finish returns the shader with its prologue, whose lines are attributed to the shader's first.
func (s *Source) Finish() scene.Shader {
	at := s.prologueIndex()
	return scene.Shader{Stage: s.Stage, Lines: slices.Concat(s.Lines[:at], Generated(s.Lines[0].Origin, s.Prologue...), s.Lines[at:])}
}

// prologueIndex returns the number of lines that precede the prologue.
//
// Nothing may precede #version, and no declaration may precede an #extension. So the prologue
// follows the directives at the top of the shader, outside any #if, macro or comment.
//
// To keep the hashes in existing recordings, it stops short of a macro with a continuation line
// that starts with "if", unless a later directive forces it on.
func (s *Source) prologueIndex() (at int) {
	declares := slices.ContainsFunc(s.Prologue, func(line string) bool { return !strings.HasPrefix(line, "#") })
	endsInComment := s.linesEndingInComment()
	depth := 0
	var isContinued, hasStopped, mustAdvance bool
	for i, line := range s.CodeLines() {
		text, isDirective := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !isDirective && !isContinued && text != "" {
			break
		}
		text = strings.TrimSpace(text)
		switch {
		case isContinued:
			hasStopped = hasStopped || strings.HasPrefix(text, "if")
		case strings.HasPrefix(text, "if"):
			depth++
		case strings.HasPrefix(text, "endif"):
			depth--
		case strings.HasPrefix(text, "version"), strings.HasPrefix(text, "extension") && declares:
			mustAdvance = true
		}
		isContinued = strings.HasSuffix(line, `\`)
		canInsert := depth == 0 && !isContinued && !endsInComment[i]
		if canInsert && (mustAdvance || text != "" && !hasStopped) {
			at, mustAdvance = i+1, false
		}
	}
	return at
}

// linesEndingInComment says of each line whether a comment carries on into the next.
func (s *Source) linesEndingInComment() []bool {
	source := s.Text()
	ends := make([]bool, len(s.Lines))
	line, counted := 0, 0
	for offset, text := range comment.All(source) {
		line += strings.Count(source[counted:offset], "\n")
		counted = offset
		for i := range strings.Count(text, "\n") {
			ends[line+i] = true
		}
	}
	return ends
}

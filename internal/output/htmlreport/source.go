package htmlreport

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/why"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

type shaderView struct {
	Program string      `json:"program"`
	Stage   scene.Stage `json:"stage"`
	Parts   []part      `json:"parts"`
	InStep  bool        `json:"inStep"` // a finding is on a step that runs it
}

// A part is a run of lines that follow each other in one file.
type part struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Column int      `json:"column"`
	Lines  []string `json:"lines"`
}

// stepsWithFindings returns the indices of the steps that a finding or a warning points at.
func stepsWithFindings(r *judge.Result) (indices []int) {
	for _, f := range slices.Concat(r.Findings, r.Warnings) {
		i := slices.IndexFunc(r.Scene.Steps, func(step scene.Step) bool {
			return f.Line > 0 && step.Position.File == f.File && step.Position.Line == f.Line
		})
		if i >= 0 && !slices.Contains(indices, i) {
			indices = append(indices, i)
		}
	}
	return indices
}

// stepSources returns the lines of the scene file in which some steps are written.
func stepSources(s *scene.Scene, indices []int) (parts []part) {
	const maxLines, longestLine = 30, 400
	for _, i := range indices {
		at := s.Steps[i].Position
		if s.Steps[i].Origin != nil {
			continue
		}
		text, _ := catalog.Source(at.File) // a scene built in Go has none
		lines := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
		if at.Line > len(lines) || len(text) == 0 {
			continue
		}
		source := part{File: at.File, Line: at.Line, Column: 1}
		for n, line := range lines[at.Line-1:] {
			if n == maxLines || n > 0 && indentOf(line) <= indentOf(lines[at.Line-1]) {
				break
			}
			source.Lines = append(source.Lines, fmt.Sprintf("%.*s", longestLine, line))
		}
		parts = append(parts, source)
	}
	return parts
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func shaderViews(s *scene.Scene, marked []int) (views []shaderView) {
	for _, name := range s.ProgramNames() {
		for _, shader := range s.Programs[name].Sources() {
			view := shaderView{Program: name, Stage: shader.Stage}
			view.InStep = slices.ContainsFunc(marked, func(i int) bool { return s.Steps[i].Call() != nil && s.Steps[i].Call().Program == name })
			var next scene.Position
			for _, line := range shader.Lines {
				if view.Parts == nil || line.Origin != next {
					next = line.Origin
					view.Parts = append(view.Parts, part{File: next.File, Line: next.Line, Column: next.Column})
				}
				last := &view.Parts[len(view.Parts)-1]
				last.Lines = append(last.Lines, line.Text)
				next.Line++
			}
			views = append(views, view)
		}
	}
	return views
}

// accountOf returns what `glcheck why` says of a failure's first wrong element. The page can do without that,
// so it returns "" if that fails or takes too long.
func accountOf(r *judge.Result) string {
	const timeLimit, maxLines = 10 * time.Second, 200
	place, found := why.FirstWrong(r)
	if !found || len(r.Scene.Steps) == 0 || r.Scene.Validate() != nil {
		return ""
	}
	plan, err := reference.Compile(r.Scene, r.Implementation)
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	answer, err := why.Ask(ctx, &judge.Inspection{Scene: r.Scene, Plan: plan, Profile: r.Profile, Driver: r.Implementation}, place, 0)
	if err != nil {
		return ""
	}
	return answer.Text(maxLines)
}

package lint

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/output/sarif"
	"github.com/glcheck/glcheck/scene"
)

// WriteText prints the findings as a compiler would, and for GitHub if annotate is set.
func (r *Report) WriteText(w io.Writer, annotate bool) {
	for _, f := range r.Findings {
		if f.Waived {
			continue
		}
		report.Finding(w, string(f.Level), f.withUses())
		if annotate {
			report.Annotation(w, string(f.Level), f.withUses())
		}
	}
	// The findings in a single file speak for themselves.
	if len(r.Files) > 1 || r.ExitCode(false) == 0 {
		fmt.Fprintln(w, r.summary())
	}
}

func (r *Report) summary() string {
	var outcomes []string
	add := func(n int, words string) {
		if n > 0 {
			outcomes = append(outcomes, fmt.Sprint(n, " ", words))
		}
	}
	withLevel := func(level Level) int { return count(r.Files, func(f File) bool { return f.Level == level }) }
	unchecked := count(r.Files, func(f File) bool { return f.Level == Warning && f.Compilations == 0 })
	add(withLevel(Undefined), "with a mistake")
	add(withLevel(Error), "invalid")
	add(withLevel(Unsupported), "unsupported")
	add(count(r.Findings, func(f Finding) bool { return f.Rule == incompleteRule && f.Level == Warning && !f.Waived }), "incomplete")
	if outcomes == nil {
		outcomes = []string{"nothing found"}
	}
	add(unchecked, "more not checked")
	waived := count(r.Findings, func(f Finding) bool { return f.Waived })
	return fmt.Sprintf("%d checked, %s%s", len(r.Files)-unchecked, strings.Join(outcomes, ", "), report.Tally(r.Count(Warning), waived))
}

// jsonVersion is the version of the JSON report. Later releases add keys, but never change one.
const jsonVersion = 1

type jsonReport struct {
	Version  int           `json:"version"`
	Files    []jsonFile    `json:"files"`
	Findings []jsonFinding `json:"findings"`
}

type jsonFile struct {
	File         string `json:"file"`
	Level        Level  `json:"level"`
	Compilations int    `json:"compilations"`
}

type jsonFinding struct {
	Level Level `json:"level"`
	results.Finding
	Waived  bool      `json:"waived,omitempty"`
	Shaders []jsonUse `json:"shaders,omitempty"`
}

type jsonUse struct {
	Shader       string      `json:"shader"`
	Stage        scene.Stage `json:"stage"`
	Permutations []string    `json:"permutations,omitempty"`
}

// WriteJSON writes the files and their findings, waived ones included.
func (r *Report) WriteJSON(w io.Writer) error {
	out := jsonReport{Version: jsonVersion, Files: []jsonFile{}, Findings: []jsonFinding{}}
	for _, f := range r.Files {
		out.Files = append(out.Files, jsonFile{f.Name, f.Level, f.Compilations})
	}
	for _, f := range r.Findings {
		kept := jsonFinding{Level: f.Level, Waived: f.Waived, Finding: results.Finding{
			Rule: f.Rule, Message: f.Message, File: f.File, Line: f.Line, Column: f.Column, Excerpt: f.Excerpt, Notes: f.Notes, Mend: f.Mend,
		}}
		for _, use := range f.Uses {
			if use.Of == 1 {
				use.Permutations = nil
			}
			kept.Shaders = append(kept.Shaders, jsonUse{use.Shader, use.Stage, use.Permutations})
		}
		out.Findings = append(out.Findings, kept)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}

// WriteSARIF writes the findings for code scanning. Release is that of glcheck.
func (r *Report) WriteSARIF(w io.Writer, release string) error {
	var all []sarif.Finding
	for _, f := range r.Findings {
		all = append(all, sarif.Finding{Finding: f.withUses(), Label: string(f.Level), IsWarning: f.Level == Warning, Waived: f.Waived})
	}
	return sarif.Write(w, release, all)
}

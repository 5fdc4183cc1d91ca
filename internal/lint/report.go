package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
)

// A Level is the severity of a finding. Apart from Clean and Warning, levels are named after the verdicts.
type Level string

// The levels.
const (
	Clean       Level = "clean" // of a file with no finding
	Warning     Level = "warning"
	Undefined   Level = "undefined"
	Unsupported Level = "unsupported"
	Error       Level = "error"
)

// levels runs from the best to the worst.
var levels = []Level{Clean, Warning, Undefined, Unsupported, Error}

// A Report is the outcome of checking some files.
type Report struct {
	Files    []File
	Findings []Finding // each once, however many shaders and permutations have it
}

// A File is the outcome for one shader file.
type File struct {
	Name         string
	Level        Level // the worst of its findings that are not waived
	Compilations int   // over its sections, stages and permutations; 0 if it was not checked
}

// A Finding is a mistake, a warning, or the reason why a shader was not checked.
type Finding struct {
	scene.Finding
	Level  Level
	Waived bool
	Uses   []Use
}

// A Use is a shader that has a finding.
type Use struct {
	Shader string // FILE or FILE#SECTION
	Stage  scene.Stage

	// Permutations lists those in which the shader has the finding. Of is how many it has in all.
	Permutations []string
	Of           int

	sharesText bool // the same text is also compiled as other stages
}

// ExitCode returns 0 if all is well, 1 for a mistake and 2 for a shader that is invalid or unsupported.
func (r *Report) ExitCode(strict bool) int {
	switch {
	case r.Count(Error)+r.Count(Unsupported) > 0:
		return 2
	case r.Count(Undefined) > 0, strict && r.Count(Warning) > 0:
		return 1
	}
	return 0
}

// Count returns the number of findings of a level that are not waived.
func (r *Report) Count(level Level) int {
	return count(r.Findings, func(f Finding) bool { return f.Level == level && !f.Waived })
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

type findingKey struct {
	file         string
	line, column int
	rule         scene.RuleID
	message      string
	waived       bool
}

// summarize merges the findings of the jobs. The jobs of each file, and of each unit, must be adjacent.
func summarize(jobs []*job) *Report {
	identities, permutations, included := map[string]string{}, map[*project.Unit]int{}, map[string]bool{}
	identify := func(name string) string {
		if identities[name] == "" {
			identities[name] = identity(name)
		}
		return identities[name]
	}
	for _, j := range jobs {
		permutations[j.unit]++
		for _, name := range j.included {
			included[identify(name)] = true
		}
	}
	r, places := &Report{}, map[findingKey]int{}
	for _, j := range jobs {
		if !j.isNamed && included[identify(j.name)] && j.isHeader() {
			continue
		}
		if len(r.Files) == 0 || r.Files[len(r.Files)-1].Name != j.name {
			r.Files = append(r.Files, File{Name: j.name, Level: Clean})
		}
		file := &r.Files[len(r.Files)-1]
		if j.unit != nil {
			file.Compilations++
		}
		for _, f := range j.findings {
			if f.Rule == incompleteRule && j.unit.Optional {
				continue
			}
			key := findingKey{identify(f.File), f.Line, f.Column, f.Rule, f.Message, f.Waived}
			if _, known := places[key]; !known {
				places[key], r.Findings = len(r.Findings), append(r.Findings, f)
			}
			r.Findings[places[key]].addUse(j, permutations[j.unit])
			if !f.Waived && slices.Index(levels, f.Level) > slices.Index(levels, file.Level) {
				file.Level = f.Level
			}
		}
	}
	return r
}

// isHeader reports whether a file that another includes does not stand alone: it has
// no stage or no main. The shaders that include it have checked its text.
func (j *job) isHeader() bool {
	return j.unit == nil || !project.HasMain(j.unit.Source.Shader)
}

func (f *Finding) addUse(j *job, permutations int) {
	if j.unit == nil {
		return
	}
	use := Use{Shader: j.unit.Name(), Stage: j.unit.Source.Stage, Of: permutations, sharesText: j.unit.SharesText}
	if n := len(f.Uses); n == 0 || f.Uses[n-1].Shader != use.Shader || f.Uses[n-1].Stage != use.Stage {
		f.Uses = append(f.Uses, use)
	}
	last := &f.Uses[len(f.Uses)-1]
	if n := len(last.Permutations); n == 0 || last.Permutations[n-1] != j.label {
		last.Permutations = append(last.Permutations, j.label)
	}
}

func (r *Report) addUnusedPatterns(finder *project.Finder, root string, jobs []*job) error {
	var names []string
	for _, j := range jobs {
		if j.unit != nil {
			names = append(names, j.unit.Name())
		}
	}
	warnings, err := finder.UnusedPatterns(root, slices.Compact(names))
	for _, warning := range warnings {
		r.Findings = append(r.Findings, Finding{Finding: warning, Level: Warning})
	}
	return err
}

// maxNamed is the most shaders, and permutations of one, that the notes of a finding name.
const maxNamed = 3

// withUses returns the finding with notes on the shaders and permutations that have it,
// unless that is plain from its position.
func (f Finding) withUses() scene.Finding {
	notes := slices.Clone(f.Notes)
	for _, use := range f.Uses[:min(len(f.Uses), maxNamed)] {
		var parts []string
		if !strings.HasPrefix(use.Shader+"#", f.File+"#") || len(f.Uses) > 1 || use.sharesText {
			parts = append(parts, fmt.Sprintf("in the %s shader %s", use.Stage, use.Shader))
		}
		if use.Of > 1 {
			parts = append(parts, use.describePermutations())
		}
		if parts != nil {
			notes = append(notes, strings.Join(parts, ", "))
		}
	}
	if len(f.Uses) > maxNamed {
		notes = append(notes, fmt.Sprintf("and in %d more", len(f.Uses)-maxNamed))
	}
	f.Notes = notes
	return f.Finding
}

func (u Use) describePermutations() string {
	if len(u.Permutations) == u.Of {
		return fmt.Sprintf("in all %d permutations", u.Of)
	}
	var names []string
	for _, label := range u.Permutations[:min(len(u.Permutations), maxNamed)] {
		names = append(names, cmp.Or(label, "no defines"))
	}
	if len(u.Permutations) > maxNamed {
		names = append(names, "...")
	}
	return fmt.Sprintf("in %d of %d permutations: %s", len(u.Permutations), u.Of, strings.Join(names, "; "))
}

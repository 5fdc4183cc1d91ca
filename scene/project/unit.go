package project

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/textfile"
)

// A Unit is one shader: a file, or a section of one, compiled as one stage.
type Unit struct {
	File    string
	Section string // empty for a whole file
	Start   scene.Position
	Source  *scene.Source

	// Permutations are the sets of defines to check it under. There is at least one.
	Permutations []map[string]string

	// SharesText is set if the same text is compiled as several stages. Such a unit is Optional if the text
	// mentions the defines of other stages but not its own. It then need not have a main.
	SharesText, Optional bool
}

// Name returns FILE or FILE#SECTION, which is how a scene refers to the unit.
func (u *Unit) Name() string { return withSection(u.File, u.Section) }

func withSection(file, section string) string {
	if section == "" {
		return file
	}
	return file + "#" + section
}

// A StageError says that a file or a section cannot be given a stage.
type StageError struct{ Cause *scene.Error }

func (e *StageError) Error() string { return e.Cause.Error() }

func (e *StageError) Unwrap() error { return e.Cause }

// A shaderFile is a file with the settings that may apply to it.
type shaderFile struct {
	*Finder
	config *config
	name   string
	path   string // from the project's root
}

func (f *Finder) open(file string) (shaderFile, error) {
	c, err := f.configAt(filepath.Dir(file))
	if err != nil {
		return shaderFile{}, err
	}
	return shaderFile{f, c, file, c.path(file)}, nil
}

func (s shaderFile) patternStages(section string) []scene.Stage {
	return slices.DeleteFunc(Stages(), func(stage scene.Stage) bool { return !s.config.stages[stage].match(withSection(s.path, section)) })
}

var mainFunction = regexp.MustCompile(`\bvoid\s+main\s*\(`)

// HasMain reports whether a shader's own text has a main function, under any condition.
func HasMain(shader scene.Shader) bool { return mainFunction.MatchString(comment.Strip(shader.Text())) }

// IsShader reports whether a file that was met in a folder is meant to be compiled by itself.
func (f *Finder) IsShader(file string) (bool, error) {
	s, err := f.open(file)
	if err != nil {
		return false, err
	}
	certain := slices.Contains(unambiguousSuffixes, suffix(file)) || strings.HasSuffix(strings.ToLower(file), ".cs.glsl")
	if certain || len(s.patternStages("")) > 0 {
		return true, nil
	}
	hasSections := func(r rule) bool { return r.sections != "" && r.files.match(s.path) }
	if !HasShaderSuffix(file) && !slices.ContainsFunc(s.config.rules, hasSections) {
		return false, nil
	}
	lines, err := readLines(file)
	if err != nil { // a suffix such as .mesh has other uses, but a broken .glsl must be reported
		return hasGeneralSuffix(file), nil
	}
	return s.split(lines)[0].name != "" || HasMain(scene.Shader{Lines: lines}), nil
}

func readLines(file string) ([]scene.Line, error) {
	text, err := textfile.ReadFile(file, textfile.MaxShaderBytes)
	if err != nil {
		return nil, &scene.Error{Position: scene.Position{File: file}, Message: err.Error()}
	}
	return scene.NewShader("", string(text), scene.Position{File: file, Line: 1, Column: 1}).Lines, nil
}

// A section is a part of a file that holds several shaders. It is made of the shared lines, which come before
// the first section, and its own.
type section struct {
	name        string
	mark        scene.Position
	shared, own []scene.Line
}

// split cuts a file into its sections. A file with none gives one section with no name.
func (s shaderFile) split(lines []scene.Line) (sections []section) {
	prefix := s.config.settingsFor(s.path).sections
	for i, line := range lines {
		name := sectionName(line.Text, prefix)
		switch {
		case name != "":
			shared := lines[:i]
			if sections != nil {
				shared = sections[0].shared
			}
			// An empty line stands in for the mark, so that an empty section has a place.
			sections = append(sections, section{name, line.Origin, shared, []scene.Line{{Origin: line.Origin}}})
		case sections != nil:
			last := &sections[len(sections)-1]
			last.own = append(last.own, line)
		}
	}
	if sections == nil {
		return []section{{mark: scene.Position{File: s.name}, own: lines}}
	}
	return sections
}

// stagesOf returns the stages that a section is compiled as. The patterns of the settings decide, and else
// the names. A named section is one shader, so its name also decides if it matches several patterns.
func (s shaderFile) stagesOf(part section) []scene.Stage {
	stages, byName := s.patternStages(part.name), cmp.Or(stageOfSection(part.name), stageOfName(s.name))
	if byName != "" && (len(stages) == 0 || len(stages) > 1 && part.name != "") {
		return []scene.Stage{byName}
	}
	return stages
}

// sectionName returns the name of the section that a line starts, or "".
func sectionName(line, prefix string) string {
	rest, isMark := strings.CutPrefix(line, prefix)
	if prefix == "" || !isMark {
		return ""
	}
	return strings.TrimSpace(comment.Strip(rest))
}

// Units returns the shaders in a file. A stage, if given, is that of them all.
func (f *Finder) Units(file string, stage scene.Stage) (units []Unit, err error) {
	s, err := f.open(file)
	if err != nil {
		return nil, err
	}
	lines, err := readLines(file)
	if err != nil {
		return nil, err
	}
	for _, part := range s.split(lines) {
		if s.config.exclude.match(withSection(s.path, part.name)) && !s.config.exclude.match(s.path) {
			continue
		}
		stages := []scene.Stage{stage}
		if stage == "" {
			stages = s.stagesOf(part)
		}
		if len(stages) == 0 {
			return nil, s.noStage(part)
		}
		settings := s.settings(part.name)
		permutations, err := settings.combinations(part.mark)
		if err != nil {
			return nil, err
		}
		for _, stage := range stages {
			source := s.source(settings, scene.Shader{Stage: stage, Lines: slices.Concat(part.shared, part.own)})
			mentioned := func(stage scene.Stage) bool { return settings.mentionsStage(source.Shader, stage) }
			units = append(units, Unit{
				File: file, Section: part.name, Start: part.own[0].Origin, Source: source, Permutations: permutations,
				SharesText: len(stages) > 1, Optional: !mentioned(stage) && slices.ContainsFunc(stages, mentioned),
			})
		}
	}
	return units, nil
}

func (s shaderFile) noStage(part section) error {
	err := &scene.Error{
		Position: part.mark,
		Message:  "the name does not give the shader's stage; end it in .vert, .frag or .comp, add it to `stages` in " + FileName + ", or use --stage",
	}
	if word := cmp.Or(suffix(s.name), strings.TrimSuffix(filepath.Base(s.name), ".glsl")); slices.Contains(unsupportedSuffixes, word) {
		err.Message, err.Unsupported = "glcheck does not support mesh, task and ray tracing shaders", true
	}
	return &StageError{err}
}

// settings returns the settings of a section, with the finder's include paths and prelude added.
func (s shaderFile) settings(section string) settings {
	own := settings{includePaths: s.IncludePaths}
	if s.Prelude != "" {
		own.prelude = []scene.Line{{Text: `#include "` + s.Prelude + `"`, Origin: scene.Position{File: "--prelude"}}}
	}
	return s.config.settingsFor(withSection(s.path, section)).with(own)
}

// combinations returns every permutation of the settings, as a set of defines.
func (s settings) combinations(at scene.Position) ([]map[string]string, error) {
	all := []map[string]string{{}}
	for _, sets := range s.permutations {
		if len(all)*len(sets) > maxPermutations {
			return nil, &scene.Error{Position: at, Message: fmt.Sprintf("the shader has more permutations than the limit of %d", maxPermutations)}
		}
		all = product(all, sets)
	}
	for _, set := range all {
		maps.DeleteFunc(set, func(_, value string) bool { return value == undefined })
	}
	return all, nil
}

func (s settings) mentionsStage(shader scene.Shader, stage scene.Stage) bool {
	text := shader.Text()
	return slices.ContainsFunc(s.defines, func(d define) bool { return d.stage == stage && strings.Contains(text, d.name) })
}

func (s shaderFile) source(settings settings, shader scene.Shader) *scene.Source {
	source := &scene.Source{
		Shader: shader, Prelude: slices.Concat(settings.defaults(shader.Stage), settings.prelude), IncludePaths: settings.includePaths, Allow: s.config.allow,
		IncludeOnce:     settings.includeOnce != nil && *settings.includeOnce,
		HoistExtensions: settings.hoistExtensions != nil && *settings.hoistExtensions,
	}
	if settings.rewrites != nil {
		source.Rewrite = settings.rewrite
	}
	return source
}

func (s settings) rewrite(line string) string {
	for _, r := range s.rewrites {
		if len(line) <= textfile.MaxShaderBytes { // a longer one is refused anyway
			line = r.match.ReplaceAllString(line, r.with)
		}
	}
	return line
}

// defaults returns the defines as GLSL. A program's own defines come earlier in the text, and win.
func (s settings) defaults(stage scene.Stage) (lines []scene.Line) {
	latest := map[string]define{}
	for _, d := range s.defines {
		if d.stage == "" || d.stage == stage {
			name, _, _ := strings.Cut(d.name, "(")
			latest[name] = d
		}
	}
	for _, name := range slices.Sorted(maps.Keys(latest)) {
		d := latest[name]
		if d.value == undefined {
			continue
		}
		for _, text := range []string{"#ifndef " + name, "#define " + d.name + " " + d.value, "#endif"} {
			lines = append(lines, scene.Line{Text: text, Origin: d.position})
		}
	}
	return lines
}

func (s shaderFile) hasSettings() bool {
	return s.config != noConfig || len(s.IncludePaths) > 0 || s.Prelude != ""
}

// File prepares a shader file for a scene. Without a section's name, it takes the only one of the stage.
func (f *Finder) File(content scene.Shader, name string) (*scene.Source, error) {
	s, err := f.open(content.Lines[0].Origin.File)
	if err != nil || !s.hasSettings() && name == "" {
		return nil, err
	}
	var names []string
	var chosen []section
	for _, part := range s.split(content.Lines) {
		if strings.EqualFold(part.name, name) || name == "" && slices.Contains(s.stagesOf(part), content.Stage) {
			chosen = append(chosen, part)
		}
		names = append(names, part.name)
	}
	problem := &scene.Error{Position: scene.Position{File: s.name}}
	switch {
	case len(chosen) == 1:
		content.Lines = slices.Concat(chosen[0].shared, chosen[0].own)
		return s.source(s.settings(chosen[0].name), content), nil
	case names[0] == "":
		problem.Message = fmt.Sprintf("the file has no sections, so none is `%s`; `sections` in %s says how they start", name, FileName)
	default:
		problem.Message = fmt.Sprintf("name one section for the %s stage, as in %s; the file has %s",
			content.Stage, withSection(filepath.Base(s.name), names[0]), strings.Join(names, ", "))
	}
	return nil, problem
}

var versionDirective = regexp.MustCompile(`(?m)^\s*#\s*version\b`)

// Inline prepares a shader in a scene file. One with a #version gets only the include paths:
// it may have been exported, with all the rest applied.
func (f *Finder) Inline(shader scene.Shader) (*scene.Source, error) {
	s, err := f.open(shader.Lines[0].Origin.File)
	if err != nil || !s.hasSettings() {
		return nil, err
	}
	source := s.source(s.settings(""), shader)
	if versionDirective.MatchString(comment.Strip(shader.Text())) {
		source = &scene.Source{Shader: shader, IncludePaths: source.IncludePaths, Allow: source.Allow}
	}
	return source, nil
}

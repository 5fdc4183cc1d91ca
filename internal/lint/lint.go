// Package lint checks the shaders of a project without a scene: each file in every stage and permutation that
// the project's settings give it.
//
// [Run] finds the files, plans one job for each compilation, and runs the jobs in parallel. The checks
// themselves are the reference's. The findings of all jobs are then merged, so that a mistake in a header is
// reported once, with the shaders and permutations that have it.
package lint

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/judge/waiver"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
)

// incompleteRule is the rule about a shader that is empty, has no main, or cannot link alone.
const incompleteRule scene.RuleID = "LANG-2"

// Options say how to check shaders.
type Options struct {
	Project *project.Finder

	Stage   scene.Stage       // of every file; empty: as its name or the settings say
	Defines map[string]string // they win over those of the settings
	Allow   []scene.Waiver
}

// A job compiles one [project.Unit] under one set of defines. A file that could not be split into units gets a
// job with no unit, which only carries the finding that says why.
type job struct {
	file
	unit    *project.Unit
	defines map[string]string
	label   string // the defines that set it apart from the unit's other jobs

	findings []Finding
	included []string // the other files that its text comes from
}

// Run checks the files, folders and globs that the arguments name. With none, it checks the
// project that the working directory is in, or else that directory. What is wrong with
// a shader is a finding, and not an error.
func Run(ctx context.Context, arguments []string, options Options) (*Report, error) {
	var root string
	if len(arguments) == 0 {
		var err error
		root, err = options.Project.Root(".")
		if err != nil {
			return nil, err
		}
		arguments = []string{cmp.Or(root, ".")}
	}
	files, err := findFiles(options.Project, arguments)
	if err != nil {
		return nil, err
	}
	var jobs []*job
	for _, f := range files {
		more, err := options.plan(f)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, more...)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		group.Go(func() error { return options.check(ctx, j) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	report := summarize(jobs)
	if root != "" {
		err = report.addUnusedPatterns(options.Project, root, jobs)
	}
	return report, err
}

func (o Options) plan(f file) (jobs []*job, err error) {
	// An error in glcheck.yaml ends the run. It must not become a finding of each shader.
	if _, err := o.Project.Root(filepath.Dir(f.name)); err != nil {
		return nil, err
	}
	units, err := o.Project.Units(f.name, o.Stage)
	if err != nil {
		finding, isInShader := findingOf(err)
		if !isInShader {
			return nil, err
		}
		if _, noStage := errors.AsType[*project.StageError](err); noStage && !f.isNamed {
			finding.Level, finding.Message = Warning, "not checked: "+strings.TrimSuffix(finding.Message, ", or use --stage")
		}
		return []*job{{file: f, findings: []Finding{finding}}}, nil
	}
	for i, unit := range units {
		seen := map[string]bool{}
		for _, permutation := range unit.Permutations {
			defines := maps.Clone(permutation)
			maps.Copy(defines, o.Defines)
			if label := describe(defines, o.Defines); !seen[label] {
				seen[label] = true
				jobs = append(jobs, &job{file: f, unit: &units[i], defines: defines, label: label})
			}
		}
	}
	return jobs, nil
}

// describe returns defines as NAME=VALUE words. It leaves out the shared ones, which every permutation has.
func describe(defines, shared map[string]string) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(defines)) {
		if _, isShared := shared[name]; !isShared {
			words = append(words, strings.TrimSuffix(name+"="+defines[name], "="))
		}
	}
	return strings.Join(words, " ")
}

// findingOf turns an error in a shader into a finding. For any other error it reports false.
func findingOf(err error) (Finding, bool) {
	e, ok := errors.AsType[*scene.Error](err)
	if !ok {
		return Finding{}, false
	}
	f := Finding{Level: Error, Finding: scene.Finding{Position: e.Position, Rule: e.Rule, Message: e.Message, Excerpt: e.Excerpt}}
	if e.Unsupported {
		f.Level = Unsupported
	}
	return f, true
}

func (o Options) check(ctx context.Context, j *job) error {
	if j.unit == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	shader, err := catalog.Loader().Expand(j.unit.Source, j.defines)
	for _, line := range shader.Lines {
		if line.Origin.File != j.name && !slices.Contains(j.included, line.Origin.File) {
			j.included = append(j.included, line.Origin.File)
		}
	}
	program := &scene.Program{Position: scene.Position{File: "--define"}, Shaders: []scene.Shader{shader}, Defines: j.defines}
	var review reference.Report
	if err == nil {
		review, err = reference.Review(program.Sources()[0])
	}
	if finding, isInShader := findingOf(err); isInShader {
		j.findings = []Finding{finding}
		return nil
	}
	waivers := waiver.For(&scene.Scene{Programs: map[string]*scene.Program{j.name: program}, Allow: j.unit.Source.Allow}, o.Allow)
	add := func(level Level, findings []scene.Finding) {
		for _, f := range findings {
			// A finding about the whole shader points at its first line. That may be the prelude's, so it is
			// moved to the shader's own file.
			if f.Rule == incompleteRule && f.Position == program.Sources()[0].Lines[0].Origin {
				f.Position, f.Excerpt = j.unit.Start, ""
			}
			j.findings = append(j.findings, Finding{Finding: f, Level: level, Waived: waivers.Accepts(f)})
		}
	}
	add(Undefined, review.Findings)
	add(Warning, review.Warnings)
	// A waiver that matches nothing here may be for a finding that only a run makes.
	for _, f := range waivers.Malformed() {
		j.findings = append(j.findings, Finding{Finding: f, Level: Warning})
	}
	return err
}

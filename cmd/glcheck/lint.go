package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/judge/waiver"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func lintCommand() *cobra.Command {
	var stage string
	var defines []string
	var strict bool
	command := &cobra.Command{
		Use:   "lint FILE | FOLDER...",
		Short: "Check shaders without a scene",
		Long: `lint compiles each shader and reports the mistakes that show without running it:
a misplaced interlock, memory that the interlock does not protect, a sample mask
or depth that some path leaves unwritten, a barrier that some invocations skip.
A comment such as "// glcheck:allow IL-6 the reason" waives a finding on its line
or the next.

A file's name gives its stage, as in blend.frag, blend.fs or blend.frag.glsl.

Exit codes: 0 nothing found; 1 a mistake; 2 a shader is invalid or unsupported.`,
		Example: `  glcheck lint blend.frag
  glcheck lint -D SAMPLES=4 shaders/
  glcheck lint --stage compute cull.glsl`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			files, err := catalog.FindShaders(arguments...)
			if err != nil {
				return err
			}
			p := lintPrinter{w: command.OutOrStdout(), annotate: os.Getenv("GITHUB_ACTIONS") == "true"}
			for _, file := range files {
				if err := command.Context().Err(); err != nil {
					return err
				}
				if err := p.lint(file, scene.Stage(strings.TrimPrefix(stage, "auto")), defines); err != nil {
					return err
				}
			}
			if p.code == 0 {
				fmt.Fprintf(p.w, "%d checked, nothing found%s\n", len(files), report.Tally(p.warnings, p.waived))
			}
			if strict && p.warnings > 0 {
				return exit{code: max(p.code, 1)}
			}
			return exit{code: p.code}
		},
	}
	choiceVar(command, &stage, "stage", "the stage of every file; auto goes by its name", "auto", "vertex", "fragment", "compute")
	command.Flags().StringArrayVarP(&defines, "define", "D", nil, "define a macro, as `NAME[=VALUE]`")
	command.Flags().BoolVar(&strict, "strict", false, "exit 1 if there is a warning")
	return command
}

// A lintPrinter shows what is found in each file, and keeps count.
type lintPrinter struct {
	w        io.Writer
	annotate bool

	code, warnings, waived int
}

func (p *lintPrinter) show(label string, f scene.Finding) {
	report.Finding(p.w, label, f)
	if p.annotate {
		report.Annotation(p.w, label, f)
	}
}

func (p *lintPrinter) conclude(verdict judge.Verdict, f scene.Finding) {
	p.code = max(p.code, (&results.Case{Verdict: verdict}).ExitCode())
	p.show(string(verdict), f)
}

// lint returns only those errors that are not the shader's own.
func (p *lintPrinter) lint(file string, stage scene.Stage, defines []string) error {
	program, err := loadWithDefines(file, stage, defines)
	var findings []scene.Finding
	if err == nil {
		findings, err = reference.Lint(program.Sources()[0])
	}
	if e, ok := errors.AsType[*scene.Error](err); ok {
		verdict := judge.Error
		if e.Unsupported {
			verdict = judge.Unsupported
		}
		p.conclude(verdict, scene.Finding{Position: e.Position, Rule: e.Rule, Message: e.Message, Excerpt: e.Excerpt})
		return nil
	} else if err != nil {
		return err
	}
	waivers := waiver.For(&scene.Scene{Programs: map[string]*scene.Program{file: program}}, nil)
	for _, f := range findings {
		accepted := waivers.Accepts(f)
		if accepted {
			p.waived++
		} else {
			p.conclude(judge.Undefined, f)
		}
	}
	// A waiver that matches nothing here may be for a finding that only a run makes.
	for _, f := range waivers.Malformed() {
		p.warnings++
		p.show(report.WarningLabel, f)
	}
	return nil
}

func loadWithDefines(file string, stage scene.Stage, defines []string) (*scene.Program, error) {
	shader, err := catalog.LoadShader(file, stage)
	if err != nil {
		return nil, err
	}
	program := &scene.Program{Position: scene.Position{File: "--define"}, Shaders: []scene.Shader{shader}, Defines: map[string]string{}}
	for _, define := range defines {
		name, value, hasValue := strings.Cut(define, "=")
		if !hasValue {
			value = "1"
		}
		program.Defines[name] = value
	}
	return program, nil
}

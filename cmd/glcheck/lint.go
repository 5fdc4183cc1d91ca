package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/catalog"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/report"
	"github.com/glcheck/glcheck/internal/results"
	"github.com/glcheck/glcheck/internal/waiver"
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
			var outcome exit
			var warned, waived int
			annotating := os.Getenv("GITHUB_ACTIONS") == "true"
			show := func(verdict judge.Verdict, f scene.Finding) {
				outcome.code = max(outcome.code, (&results.Case{Verdict: verdict}).ExitCode())
				report.Finding(command.OutOrStdout(), string(verdict), f)
				if annotating {
					report.Annotation(command.OutOrStdout(), string(verdict), f)
				}
			}
			for _, file := range files {
				if err := command.Context().Err(); err != nil {
					return err
				}
				findings, waivers, err := lintFile(file, scene.Stage(strings.TrimPrefix(stage, "auto")), defines)
				if e, ok := errors.AsType[*scene.Error](err); ok {
					verdict := judge.Error
					if e.Unsupported {
						verdict = judge.Unsupported
					}
					show(verdict, scene.Finding{Position: e.Position, Rule: e.Rule, Message: e.Message, Excerpt: e.Excerpt})
				} else if err != nil {
					return err
				}
				for _, f := range findings {
					if waivers.Accepts(f) {
						waived++
					} else {
						show(judge.Undefined, f)
					}
				}
				// A waiver that matches nothing here may be for a finding that only a run makes.
				for _, f := range waivers.Malformed() {
					warned++
					report.Finding(command.OutOrStdout(), report.WarningLabel, f)
					if annotating {
						report.Annotation(command.OutOrStdout(), report.WarningLabel, f)
					}
				}
			}
			if outcome.code == 0 {
				fmt.Fprintf(command.OutOrStdout(), "%d checked, nothing found%s\n", len(files), report.Tally(warned, waived))
			}
			if strict && warned > 0 {
				outcome.code = max(outcome.code, 1)
			}
			return outcome
		},
	}
	choiceVar(command, &stage, "stage", "the stage of every file; auto goes by its name", "auto", "vertex", "fragment", "compute")
	command.Flags().StringArrayVarP(&defines, "define", "D", nil, "define a macro, as `NAME[=VALUE]`")
	command.Flags().BoolVar(&strict, "strict", false, "exit 1 if there is a warning")
	return command
}

func lintFile(file string, stage scene.Stage, defines []string) ([]scene.Finding, *waiver.Set, error) {
	shader, err := catalog.LoadShader(file, stage)
	if err != nil {
		return nil, waiver.For(&scene.Scene{}, nil), err
	}
	program := scene.Program{Position: scene.Position{File: "--define"}, Shaders: []scene.Shader{shader}, Defines: map[string]string{}}
	for _, define := range defines {
		name, value, hasValue := strings.Cut(define, "=")
		if !hasValue {
			value = "1"
		}
		program.Defines[name] = value
	}
	findings, err := reference.Lint(program.Sources()[0])
	return findings, waiver.For(&scene.Scene{Programs: map[string]*scene.Program{file: &program}}, nil), err
}

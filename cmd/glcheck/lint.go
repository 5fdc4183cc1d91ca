package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/lint"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/scene/project"
)

type lintFormat string

const (
	textFormat  lintFormat = "text"
	jsonFormat  lintFormat = "json"
	sarifFormat lintFormat = "sarif"
)

type lintFlags struct {
	shaderFlags
	config string
	allow  waiverFiles
	strict bool
	format lintFormat
	output string
}

func lintCommand() *cobra.Command {
	var f lintFlags
	command := &cobra.Command{
		Use:   "lint [FILE | FOLDER...]",
		Short: "Check shaders without a scene",
		Long: `lint compiles each shader and reports the mistakes that show without running it:
a misplaced interlock, memory that the interlock does not protect, a sample mask
or depth that some path leaves unwritten, a barrier that some invocations skip.
A comment such as "// glcheck:allow IL-6 the reason" waives a finding on its line
or the next.

A file's name gives its stage, as in blend.frag, blend.fs or blend.frag.glsl.
The nearest glcheck.yaml above it can give stages, include paths, a prelude,
defines, permutations and waivers; "glcheck schema project" describes its keys.
With no argument, lint checks the whole project, or else the working directory.

Exit codes: 0 nothing found; 1 a mistake; 2 a shader is invalid or unsupported.`,
		Example: `  glcheck lint
  glcheck lint -I shaders/include -D SAMPLES=4 shaders/
  glcheck lint --stage compute cull.glsl
  glcheck lint --format sarif -o glcheck.sarif`,
		RunE: f.run,
	}
	f.add(command)
	choiceVar(command, &f.format, "format", "the form of the report", textFormat, jsonFormat, sarifFormat)
	flags := command.Flags()
	flags.StringVar(&f.config, "config", "", "read the project's settings from `FILE`, in place of the nearest "+project.FileName)
	flags.StringVarP(&f.output, "output", "o", "", "write the report to `FILE`, and print the text as well")
	flags.Var(&f.allow, "allow", "`FILE` of waivers, written like a scene's allow list")
	flags.BoolVar(&f.strict, "strict", false, "exit 1 if there is a warning")
	return command
}

func (f *lintFlags) run(command *cobra.Command, arguments []string) error {
	report, err := lint.Run(command.Context(), arguments, lint.Options{
		Project: &project.Finder{Config: f.config, IncludePaths: f.includePaths, Prelude: f.prelude},
		Stage:   f.givenStage(), Defines: f.macros(), Allow: f.allow.waivers,
	})
	if err != nil {
		return err
	}
	console := command.OutOrStdout()
	if f.format == textFormat || f.output != "" {
		report.WriteText(console, os.Getenv("GITHUB_ACTIONS") == "true")
	}
	switch {
	case f.output != "":
		err = atomicfile.Write(f.output, func(w io.Writer) error { return f.write(w, report) })
	case f.format != textFormat:
		err = f.write(console, report)
	}
	if err != nil {
		return err
	}
	return exitError{code: report.ExitCode(f.strict)}
}

func (f *lintFlags) write(w io.Writer, report *lint.Report) error {
	switch f.format {
	case jsonFormat:
		return report.WriteJSON(w)
	case sarifFormat:
		return report.WriteSARIF(w, version())
	default:
		report.WriteText(w, false)
		return nil
	}
}

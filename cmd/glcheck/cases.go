package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/judge/trace"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/scene"
)

// findCases returns the cases that the arguments name. It tells the user of files in their folders that it
// passes over.
func findCases(command *cobra.Command, arguments ...string) ([]scene.Case, error) {
	finder := catalog.Finder{Loader: catalog.Loader(), PassedOver: func(file, why string) {
		report.Note(command.ErrOrStderr(), "passed over %s: %s", file, why)
	}}
	return finder.Find(arguments...)
}

// completeCases completes the id of a built-in case up to its next slash. If none matches, the shell offers
// files.
func completeCases(_ *cobra.Command, _ []string, typed string) (offers []cobra.Completion, directive cobra.ShellCompDirective) {
	cases, _ := catalog.Find(catalog.Loader()) // with no cases, the shell offers files
	for _, c := range cases {
		if rest, ok := strings.CutPrefix(c.ID, typed); ok && typed != "" {
			offers = append(offers, typed+strings.SplitAfter(rest, "/")[0])
			directive = cobra.ShellCompDirectiveNoSpace
		}
	}
	return slices.Compact(offers), directive
}

// findOne returns the case that an argument names, which must be a single one.
func findOne(argument string) (scene.Case, error) {
	cases, err := catalog.Find(catalog.Loader(), argument)
	if err != nil {
		return scene.Case{}, err
	}
	if len(cases) > 1 {
		return scene.Case{}, fmt.Errorf("%q stands for %d cases; name one, such as %s", argument, len(cases), cases[0].ID)
	}
	return cases[0], nil
}

// loadWhole returns a case as one scene. For a trace, it warns of the calls that the scene leaves out.
func loadWhole(command *cobra.Command, c scene.Case, frames trace.Frames, purpose trace.Purpose) (*scene.Scene, error) {
	if !catalog.IsTrace(c.ID) {
		return c.Load()
	}
	s, warnings, err := trace.Scene(command.Context(), c.ID, frames, purpose)
	for _, warning := range warnings {
		report.Finding(command.ErrOrStderr(), report.WarningLabel, warning)
	}
	return s, err
}

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

func listCommand() *cobra.Command {
	var long bool
	var shard results.Shard
	command := &cobra.Command{
		Use:   "list [PATTERN | FILE | FOLDER]...",
		Short: "Print the ids of the cases that `run` would run",
		Example: `  glcheck list
  glcheck list --long 'mask/*samples=4*'`,
		ValidArgsFunction: completeCases,
		RunE: func(command *cobra.Command, arguments []string) error {
			cases, err := findCases(command, arguments...)
			if err != nil {
				return err
			}
			var outcome exit
			for i, c := range cases {
				if !shard.Has(i) {
					continue
				}
				line := c.ID
				// A file that cannot be parsed is one case, named after it.
				_, statErr := os.Stat(c.ID)
				if !catalog.IsTrace(c.ID) && (long || statErr == nil) {
					s, err := c.Load()
					if err != nil {
						command.PrintErrln(err)
						outcome.code = exitInvalid
						continue
					}
					if long {
						line = fmt.Sprintf("%s\t%s\t%s", c.ID, strings.Trim(fmt.Sprint(s.Rules), "[]"), strings.Join(strings.Fields(s.About), " "))
					}
				}
				fmt.Fprintln(command.OutOrStdout(), line)
			}
			return outcome
		},
	}
	command.Flags().BoolVarP(&long, "long", "l", false, "add each case's rules and description, separated by tabs")
	command.Flags().Var(&shard, "shard", "list only part I of N")
	return command
}

// findCases returns the cases that some arguments name, and says what their folders hold that is not among them.
func findCases(command *cobra.Command, arguments ...string) ([]scene.Case, error) {
	finder := catalog.Finder{Loader: catalog.Loader(), PassedOver: func(file, why string) {
		report.Note(command.ErrOrStderr(), "passed over %s: %s", file, why)
	}}
	return finder.Find(arguments...)
}

// completeCases offers built-in ids up to their next slash, and else files.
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

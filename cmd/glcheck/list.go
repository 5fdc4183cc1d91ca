package main

import (
	"fmt"
	"os"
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
			var outcome exitError
			for i, c := range cases {
				if !shard.Has(i) {
					continue
				}
				line, err := listLine(c, long)
				if err != nil {
					report.Note(command.ErrOrStderr(), "%v", err)
					outcome.code = exitInvalid
					continue
				}
				report.Note(command.OutOrStdout(), "%s", line)
			}
			return outcome
		},
	}
	command.Flags().BoolVarP(&long, "long", "l", false, "add each case's rules and description, separated by tabs")
	command.Flags().Var(&shard, "shard", "list only part I of N")
	return command
}

// listLine returns the line that lists a case. Loading is slow, so a short listing loads only
// the cases whose id is a file's name: that is how a file that cannot be parsed shows.
func listLine(c scene.Case, long bool) (string, error) {
	_, statErr := os.Lstat(c.ID)
	if catalog.IsTrace(c.ID) || !long && statErr != nil {
		return c.ID, nil
	}
	s, err := c.Load()
	if err != nil || !long {
		return c.ID, err
	}
	rules, about := strings.Trim(fmt.Sprint(s.Rules), "[]"), strings.Join(strings.Fields(s.About), " ")
	return c.ID + "\t" + rules + "\t" + about, nil
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/output/results"
)

func mergeCommand() *cobra.Command {
	var output outputFlags
	command := &cobra.Command{
		Use:   "merge RESULTS...",
		Short: "Join the results of shards into those of one run",
		Long: `Merge joins results folders, or results.json files, and exits as the whole run
would have. A missing or unfinished shard is an error.`,
		Example: `  glcheck run mask --shard 1/2 --out one
  glcheck run mask --shard 2/2 --out two
  glcheck merge one two`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, sources []string) error {
			known, err := output.prepare()
			if err != nil {
				return err
			}
			runs := make([]*results.Run, len(sources))
			for i, source := range sources {
				runs[i], err = results.Read(source)
				if err != nil {
					return err
				}
				output.page.Merged = append(output.page.Merged, source)
			}
			merged, err := results.Merge(runs)
			if err != nil {
				return err
			}
			// Each shard keeps its own baseline and --strict, unless merge is given them too.
			if len(output.baselines) > 0 {
				known.Apply(merged)
			}
			if command.Flags().Changed("strict") {
				for i := range merged.Cases {
					merged.Cases[i].Strict = output.strict
				}
			}
			if err := output.finish(command.OutOrStdout(), merged); err != nil {
				return err
			}
			if merged.NotRun > 0 {
				return fmt.Errorf("%d of %d cases have no result: a shard is missing or did not finish", merged.NotRun, merged.Selection.Cases)
			}
			return exitError{code: merged.ExitCode()}
		},
	}
	output.add(command)
	return command
}

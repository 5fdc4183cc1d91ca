package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "schema [project]",
		Short:     "Print the JSON Schema of scene files or of " + project.FileName + ", for editors",
		Example:   "  glcheck schema > scene.schema.json\n  glcheck schema project > glcheck.schema.json",
		ValidArgs: []string{"project"},
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: func(command *cobra.Command, arguments []string) error {
			schema := scene.Schema
			if len(arguments) > 0 {
				schema = project.Schema
			}
			_, err := fmt.Fprint(command.OutOrStdout(), schema)
			return err
		},
	}
}

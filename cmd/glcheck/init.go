package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/cases/starter"
	"github.com/glcheck/glcheck/scene"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init " + strings.Join(starter.Kinds, "|") + " [FOLDER]",
		Short: "Write a small working scene and its shaders, to put your own into",
		Long: `Init writes a scene, its shaders and the JSON Schema for editors into a folder,
which is named after the kind unless you name one. It never changes a file.

  blend   programmable blending under fragment shader interlock
  mask    coverage control with gl_SampleMask
  cull    compute culling into a counted indirect draw
  hiz     two-pass occlusion culling with a Hi-Z pyramid`,
		Example: `  glcheck init blend
  glcheck init cull tests/scenes`,
		ValidArgs: starter.Kinds,
		Args:      cobra.MaximumNArgs(2),
		RunE: func(command *cobra.Command, arguments []string) error {
			if len(arguments) == 0 {
				return errors.New("say what to start with: glcheck " + command.Use)
			}
			folder := arguments[len(arguments)-1]
			files, err := starter.Write(strings.ToLower(arguments[0]), folder)
			if err == nil {
				fmt.Fprintf(command.OutOrStdout(), "wrote %s\nnext: glcheck run %s\n", strings.Join(files, "\nwrote "), folder)
			}
			return err
		},
	}
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of scene files, for editors",
		Example: "  glcheck schema > scene.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(command.OutOrStdout(), scene.Schema)
			return err
		},
	}
}

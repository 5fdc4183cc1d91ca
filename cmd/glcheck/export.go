package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/judge/trace"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
)

func exportCommand() *cobra.Command {
	var file string
	var frames frameRange
	command := &cobra.Command{
		Use:   "export CASE | FILE | TRACE",
		Short: "Print a case as one scene file that needs no other",
		Long: `Export writes a case with its matrix values filled in and its shaders, includes
and data inline, ready to be edited, run or attached to a report.`,
		Example: `  glcheck export mask/bits/samples=4,bit=2
  glcheck export mask/bits/samples=4,bit=2 --out mine.yaml`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeCases,
		RunE: func(command *cobra.Command, arguments []string) error {
			c, err := findOne(arguments[0])
			if err != nil {
				return err
			}
			s, err := loadWhole(command, c, frames.Frames, trace.ForJudging)
			if err != nil {
				return err
			}
			text, err := s.Encode()
			if err != nil {
				return err
			}
			if file == "" {
				_, err = command.OutOrStdout().Write(text)
				return err
			}
			if _, err := os.Lstat(file); err == nil {
				return fmt.Errorf("%s exists; remove it, or choose another --out", file)
			}
			return atomicfile.WriteBytes(file, text)
		},
	}
	command.Flags().StringVarP(&file, "out", "o", "", "write a new `FILE` instead of printing")
	command.Flags().Var(&frames, "frames", "export only these frames of a trace")
	return command
}

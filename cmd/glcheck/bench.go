package main

import (
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/bench"
)

func benchCommand() *cobra.Command {
	const library = "library"
	var device deviceFlags
	var asJSON bool
	runs := positive(5)
	command := &cobra.Command{
		Use:   "bench [blend | mask | compact | triangles | library]...",
		Short: "Time the reference against the driver, and the shader library on a GPU",
		Long: `Bench runs each workload on the reference, without and with hazard detection, and on
the driver. On real hardware it also times the library's compactions and the interlock modes.`,
		Example: `  glcheck bench
  glcheck bench blend mask --runs 9
  glcheck bench library --json > timings.json`,
		ValidArgs: append(slices.Clone(bench.Workloads), library),
		Args:      cobra.OnlyValidArgs,
		RunE: func(command *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = command.ValidArgs
			}
			gpu, err := device.open(command.Context())
			if err != nil {
				return err
			}
			defer gpu.close()
			if gpu.absent != nil {
				command.PrintErrln("no driver:", gpu.absent)
			}
			workloads := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == library })
			report, err := bench.Run(command.Context(), gpu.device, workloads, slices.Contains(names, library), int(runs))
			if err != nil {
				return err
			}
			if !asJSON {
				return report.Print(command.OutOrStdout())
			}
			encoder := json.NewEncoder(command.OutOrStdout())
			encoder.SetIndent("", "  ")
			return encoder.Encode(report)
		},
	}
	device.addOptional(command)
	command.Flags().Var(&runs, "runs", "timed runs of each workload, after one to warm up")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

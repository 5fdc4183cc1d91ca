package main

import (
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/bench"
)

func benchCommand() *cobra.Command {
	const verdicts, library = "verdicts", "library"
	var device deviceFlags
	var asJSON bool
	runs := positive(5)
	command := &cobra.Command{
		Use:   "bench [WORKLOAD | verdicts | library]...",
		Short: "Time the reference against the driver, and the shader library on a GPU",
		Long: `Bench runs each workload on the reference, without and with hazard detection, and on
the driver. The workloads are blend, mask, compact and triangles, and the full-HD frames lit,
full, mesh and draws. Two more run only if named: mesh-10x and draws-10x.

"verdicts" times the whole judging of the workloads named with it, or else of the four frames,
against the same with nothing to explain. "library" times the library's compactions and the
interlock modes, on real hardware. With no argument, bench does all of this.`,
		Example: `  glcheck bench
  glcheck bench blend mask --runs 9
  glcheck bench lit verdicts
  glcheck bench library --json > timings.json`,
		ValidArgs: slices.Concat(bench.Workloads, bench.Frames, bench.LargeFrames, []string{verdicts, library}),
		Args:      cobra.OnlyValidArgs,
		RunE: func(command *cobra.Command, names []string) error {
			workloads := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == verdicts || name == library })
			judged := workloads
			if len(workloads) == 0 {
				judged = bench.Frames
			}
			if len(names) == 0 {
				names, workloads = []string{verdicts, library}, slices.Concat(bench.Workloads, bench.Frames)
			}
			gpu, err := device.open(command.Context())
			if err != nil {
				return err
			}
			defer gpu.close()
			if gpu.absent != nil {
				command.PrintErrln("no driver:", gpu.absent)
			}
			report, err := bench.Run(command.Context(), gpu.device, workloads, slices.Contains(names, library), int(runs))
			if err == nil && gpu.device != nil && slices.Contains(names, verdicts) {
				err = report.TimeVerdicts(command.Context(), gpu.device, judged)
			}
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

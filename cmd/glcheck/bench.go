package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/bench"
	"github.com/glcheck/glcheck/internal/output/report"
)

func benchCommand() *cobra.Command {
	f := benchFlags{runs: 5}
	command := &cobra.Command{
		Use:   "bench [WORKLOAD | verdicts | library]...",
		Short: "Time the reference against the driver, and the shader library on a GPU",
		Long: `Bench runs each workload on the reference, without and with hazard detection, and on
the driver. The workloads are blend, mask, compact and triangles, and the full-HD frames lit,
full, mesh and draws. Two more run only if named: mesh-10x and draws-10x.

"verdicts" times a whole verdict on the workloads named with it, or else on the four frames,
and compares that with a verdict that has no difference to explain. "library" times the
library's compactions and the interlock modes, on real hardware. With no argument, bench
does all of this.`,
		Example: `  glcheck bench
  glcheck bench blend mask --runs 9
  glcheck bench lit verdicts
  glcheck bench library --json > timings.json`,
		ValidArgs: slices.Concat(bench.Workloads, bench.Frames, bench.LargeFrames, []string{benchVerdicts, benchLibrary}),
		Args:      cobra.OnlyValidArgs,
		RunE:      f.run,
	}
	f.device.addOptional(command)
	command.Flags().Var(&f.runs, "runs", "timed runs of each workload, after one to warm up")
	command.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
	return command
}

// Arguments of bench that name a kind of measurement, and not a workload.
const (
	benchVerdicts = "verdicts"
	benchLibrary  = "library"
)

type benchFlags struct {
	device deviceFlags
	runs   positiveInt
	asJSON bool
}

func (f *benchFlags) run(command *cobra.Command, names []string) error {
	ctx := command.Context()
	workloads := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == benchVerdicts || name == benchLibrary })
	judged := workloads
	if len(workloads) == 0 {
		judged = bench.Frames
	}
	if len(names) == 0 {
		names, workloads = []string{benchVerdicts, benchLibrary}, slices.Concat(bench.Workloads, bench.Frames)
	}
	gpu, err := f.device.open(ctx)
	if err != nil {
		return err
	}
	defer gpu.close()
	if gpu.absent != nil {
		report.Note(command.ErrOrStderr(), "no driver: %v", gpu.absent)
	}
	timings, err := bench.Run(ctx, gpu.device, workloads, slices.Contains(names, benchLibrary), int(f.runs))
	if err == nil && gpu.device != nil && slices.Contains(names, benchVerdicts) {
		err = timings.TimeVerdicts(ctx, gpu.device, judged)
	}
	if err != nil {
		return err
	}
	if f.asJSON {
		return printJSON(command.OutOrStdout(), timings)
	}
	return timings.Print(command.OutOrStdout())
}

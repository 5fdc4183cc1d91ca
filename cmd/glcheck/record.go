package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/device/recording"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/scene"
)

type recordFlags struct {
	device deviceFlags
	judge  judgeFlags
	memory memoryFlag
	file   string
	update bool
}

func recordCommand() *cobra.Command {
	var f recordFlags
	command := &cobra.Command{
		Use:   "record [PATTERN | FILE | FOLDER]...",
		Short: "Store a driver's results and profile, to judge them later with no GPU",
		Long: `Record runs cases as run does, and stores the driver's results, right
or wrong. It exits 0 once the recording is written, whatever the verdicts.`,
		Example: `  glcheck record --out rig.zip                the built-in suite
  glcheck record mask --out rig.zip --update  renew a part of it
  glcheck run --against rig.zip               judge it on any machine`,
		ValidArgsFunction: completeCases,
		RunE:              f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.file, "out", "o", "glcheck-recording.zip", "the `FILE` to write")
	flags.BoolVar(&f.update, "update", false, "keep the other cases that the file holds")
	f.device.add(command)
	f.judge.add(command)
	f.memory.add(command)
	return command
}

func (f *recordFlags) run(command *cobra.Command, arguments []string) error {
	ctx, w := command.Context(), command.OutOrStdout()
	cases, err := findCases(command, arguments...)
	if err != nil {
		return err
	}
	earlier, err := recording.Open(f.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w\nIt is left as it is: remove it, or choose another --out", err)
	}
	gpu, err := f.device.open(ctx)
	if err != nil {
		return err
	}
	defer gpu.close()
	recorder := recording.NewRecorder(gpu.device)
	if f.update && earlier != nil {
		if err := recorder.Keep(earlier, among(cases)); err != nil {
			return err
		}
	}
	gpu.device = recorder
	if _, err := judge.Measure(ctx, recorder); err != nil {
		return err
	}

	plan := run.NewPlan(cases, results.Shard{})
	plan.Driver = results.DriverOf(recorder.Driver())
	printDriver(w, plan.Driver)
	progress := report.NewProgress(len(cases))
	outcome, err := plan.Execute(ctx, run.Options{
		Check: f.judge.options(gpu), Frames: f.judge.frames.Frames, Progress: progress.Add, Activity: progress.Note, Memory: f.memory.apply(&f.device),
		InspectPart: func(result *judge.Result) error {
			recorder.Add(result)
			return nil
		},
	})
	progress.Clear()
	err = errors.Join(err, ctx.Err())
	if err != nil {
		return fmt.Errorf("nothing was recorded: %w", err)
	}
	report.Text(w, outcome, false)
	if err := atomicfile.Write(f.file, recorder.Write); err != nil {
		return err
	}
	info, err := os.Stat(f.file)
	if err == nil {
		fmt.Fprintf(w, "%s: %.2f MB, scenes: %d\n", f.file, float64(info.Size())/1e6, recorder.Scenes())
	}
	return err
}

// among returns a function that reports whether an id belongs to one of the cases.
func among(cases []scene.Case) func(id string) bool {
	ids := map[string]bool{}
	for _, c := range cases {
		ids[c.ID] = true
	}
	return func(id string) bool { return ids[id] }
}

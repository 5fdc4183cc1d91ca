package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/hunt/bundle"
	"github.com/glcheck/glcheck/internal/hunt/fuzz"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
)

type fuzzFlags struct {
	device                deviceFlags
	judge                 judgeFlags
	folder                string
	time, budget          duration
	scenes, jobs, workers positiveInt
	stopOnCrash           bool
}

func fuzzCommand() *cobra.Command {
	f := fuzzFlags{time: duration(5 * time.Minute), budget: duration(30 * time.Second)}
	command := &cobra.Command{
		Use:   "fuzz",
		Short: "Hunt for driver bugs with random, well-defined scenes",
		Long: `Fuzz makes scenes that mix interlock, sample masks and compacted draws with
random geometry, state and arithmetic, and judges them. It groups the failures
by cause and bundles one of each. A seed gives the same scenes on drivers that
offer the same features.`,
		Example: `  glcheck fuzz --seed 7 --time 5m
  glcheck fuzz --scenes 10000 --stop-on-crash`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Var(&f.time, "time", "start no scene after this long; 0, or --scenes alone, for no limit")
	flags.Var(&f.budget, "shrink-time", "time limit for shrinking one failure")
	flags.Var(&f.scenes, "scenes", "stop after this many scenes")
	flags.StringVarP(&f.folder, "out", "o", "glcheck-fuzz", "`FOLDER` for the bundles, each under seed-N/")
	flags.VarP(&f.jobs, "jobs", "j", "scenes at a time (default: one for each core)")
	flags.Var(&f.workers, "workers", "driver contexts at a time (default 1); more are faster, and may upset each other on a GPU")
	flags.BoolVar(&f.stopOnCrash, "stop-on-crash", false, "stop at a crash or a hang, and do not provoke it again to shrink it")
	f.judge.addBasic(command)
	flags.Lookup("seed").Usage = "`N` picks the series of scenes; from 1000 on, they are frames of many steps"
	f.device.addOptional(command)
	return command
}

func (f *fuzzFlags) run(command *cobra.Command, _ []string) error {
	ctx, w := command.Context(), command.OutOrStdout()
	hunt := fuzz.Hunt{
		Features: fuzz.Everything, Seed: f.judge.seed, Scenes: int(f.scenes),
		Time: time.Duration(f.time), Budget: time.Duration(f.budget), StopOnCrash: f.stopOnCrash,
	}
	if f.scenes > 0 && !command.Flags().Changed("time") {
		hunt.Time = 0
	}
	first, err := f.device.open(ctx)
	if err != nil {
		return err
	}
	defer first.close()
	hunt.Judges = []judge.Options{f.judge.huntOptions(first)}
	if first.device == nil {
		report.Note(w, "no driver, so only the reference is tested: %s", first.absent)
	} else {
		report.Note(w, "driver: %s", results.DriverOf(first.device.Driver()))
		hunt.Features, err = fuzz.FeaturesOf(ctx, first.device)
		if err != nil {
			return err
		}
	}
	for first.device != nil && len(hunt.Judges) < int(f.workers) {
		gpu, err := f.device.open(ctx)
		if err != nil {
			return err
		}
		defer gpu.close()
		if gpu.device == nil {
			return fmt.Errorf("worker %d cannot be opened, so try fewer --workers: %w", len(hunt.Judges)+1, gpu.absent)
		}
		hunt.Judges = append(hunt.Judges, f.judge.huntOptions(gpu))
	}
	// If there are more jobs than workers, the jobs take turns on them.
	for i := 0; len(hunt.Judges) < cmp.Or(int(f.jobs), runtime.GOMAXPROCS(0)); i++ {
		hunt.Judges = append(hunt.Judges, hunt.Judges[i])
	}
	return f.hunt(ctx, w, hunt)
}

// hunt runs the fuzzer, saves each cause of failure as it is found, and sums up.
func (f *fuzzFlags) hunt(ctx context.Context, w io.Writer, hunt fuzz.Hunt) error {
	judged, lastPrinted := 0, time.Now()
	hunt.Judged = func(*judge.Result) {
		judged++
		if time.Since(lastPrinted) > 30*time.Second {
			lastPrinted = time.Now()
			fmt.Fprintf(w, "%d scenes so far\n", judged)
		}
	}
	hunt.Found = func(cause *fuzz.Cause) error {
		report.Note(w, "scene %d: %s", cause.Scenes[len(cause.Scenes)-1], cause.Title)
		return f.keep(context.WithoutCancel(ctx), cause)
	}
	outcome, err := hunt.Run(ctx)
	code := f.summarize(w, outcome)
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return errors.New("interrupted")
	}
	return exitError{code: code}
}

// place returns where a cause is saved: the folder of its bundle, or else its scene file.
func (f *fuzzFlags) place(cause *fuzz.Cause) string {
	place := filepath.Join(f.folder, fmt.Sprint("seed-", f.judge.seed), fmt.Sprint("cause-", cause.Number))
	if cause.Failure == nil {
		return place + ".yaml"
	}
	return place
}

// keep writes a driver's failure as a bundle, and any other as a scene with the driver's output.
func (f *fuzzFlags) keep(ctx context.Context, cause *fuzz.Cause) error {
	original, err := cause.Result.Scene.Encode()
	if err != nil {
		return err
	}
	if cause.Failure == nil {
		if cause.Result.Output != "" { // a crash may never come again
			err = atomicfile.WriteBytes(strings.TrimSuffix(f.place(cause), ".yaml")+".log", []byte(cause.Result.Output))
		}
		return errors.Join(err, atomicfile.WriteBytes(f.place(cause), original))
	}
	files, err := cause.Failure.Files(ctx, bundle.Options{Glcheck: version(), OwnWorker: f.device.Command != "", Original: original})
	if err != nil {
		return err
	}
	return bundle.Write(f.place(cause), files)
}

func (f *fuzzFlags) summarize(w io.Writer, outcome *fuzz.Outcome) (code int) {
	var counts []string
	total := 0
	for _, verdict := range results.Verdicts {
		if n := outcome.Verdicts[verdict]; n > 0 {
			counts, total = append(counts, fmt.Sprintf("%d %s", n, verdict)), total+n
			code = max(code, (&results.Case{Verdict: verdict}).ExitCode())
		}
	}
	for _, cause := range outcome.Causes {
		fmt.Fprintf(w, "\n%s\n  scenes: %d; see %s\n", cause.Title, len(cause.Scenes), f.place(cause))
		if !bundle.Blames(cause.Result) {
			fmt.Fprintln(w, "  That is a bug in glcheck, not in the driver. Please report it with this file.")
		}
	}
	fmt.Fprintf(w, "\n%d scenes: %s\n", total, strings.Join(counts, ", "))
	return code
}

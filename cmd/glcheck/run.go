package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/baseline"
	"github.com/glcheck/glcheck/internal/output/htmlreport"
	"github.com/glcheck/glcheck/internal/output/picture"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/scene"
)

type runFlags struct {
	device deviceFlags
	judge  judgeFlags
	output outputFlags

	shard                results.Shard
	jobs                 positiveInt
	memory               memoryFlag
	failFast, resume     bool
	images, updateGolden bool
}

func runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run [PATTERN | FILE | FOLDER | TRACE]...",
		Short: "Run scenes on the driver and on the reference, and compare them",
		Long: `Run judges scene files, folders of them, apitrace's traces, or those cases of the
built-in suite whose ids match a prefix or a glob. With no argument it runs the
whole suite. A case that no driver can run is checked on the reference alone.`,
		Example: `  glcheck run                                  the built-in suite
  glcheck run interlock 'mask/*samples=4*'     parts of it
  glcheck run scenes --gpu off                 your scenes, with no GPU
  glcheck run game.trace --frames 100-102      an application
  glcheck run --gpu require --baseline known.txt --shard 1/4
  glcheck run --worker 'ssh rig glcheck-gpu'   another machine's GPU`,
		ValidArgsFunction: completeCases,
		RunE:              f.run,
	}
	f.add(command)
	return command
}

func (f *runFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.SortFlags = false
	f.device.addOptional(command)
	f.device.addAgainst(command)
	f.judge.add(command)
	f.output.add(command)
	flags.BoolVar(&f.images, "images", false, "also write every image as PNG files, under images/ in --out")
	flags.BoolVar(&f.updateGolden, "update-golden", false, "rewrite the golden images that differ")
	flags.BoolVar(&f.failFast, "fail-fast", false, "stop at the first case that fails the run")
	flags.Var(&f.shard, "shard", "run only part I of N; glcheck merge joins the parts")
	flags.BoolVar(&f.resume, "resume", false, "go on with the unfinished run in --out")
	flags.VarP(&f.jobs, "jobs", "j", "cases at a time (default: one for each core)")
	f.memory.add(command)
}

func (f *runFlags) run(command *cobra.Command, arguments []string) error {
	cases, err := findCases(command, arguments...)
	if err != nil {
		return err
	}
	known, err := f.output.prepare()
	if err != nil {
		return err
	}
	return f.runCases(command, cases, known)
}

// runCases judges the cases, and prints and stores their results.
func (f *runFlags) runCases(command *cobra.Command, cases []scene.Case, known *baseline.Baseline) error {
	ctx, w := command.Context(), command.OutOrStdout()
	f.output.page = pageOptions(command)
	plan := run.NewPlan(cases, f.shard)
	plan.Glcheck = version()

	if err := f.output.begin(&plan.Run, f.resume); err != nil {
		return err
	}
	gpu, err := f.device.open(ctx)
	if err != nil {
		return cmp.Or(f.output.write(&plan.Run), err)
	}
	defer gpu.close()
	if gpu.device != nil {
		plan.Driver = results.DriverOf(gpu.device.Driver())
		printDriver(w, plan.Driver)
		if known.IsForOthers(plan.Driver) {
			fmt.Fprintln(w, "The baseline has no section for this driver, so its bugs will show as new.")
		}
	}
	settings := fmt.Sprintf("glcheck %s %s on %s", plan.Glcheck, &f.judge, plan.Driver)
	if gpu.recorded != nil { // a recording's results must not stand in for the live driver's
		settings += ", as recorded in " + f.device.against
	}
	journal, err := run.OpenJournal(filepath.Join(f.output.folder, run.JournalName), settings, f.resume)
	if err != nil {
		return err
	}
	if f.resume {
		fmt.Fprintf(w, "resuming with %d results\n", journal.Finished())
	}
	if gpu.device != nil && gpu.recorded == nil {
		gpu.device = journal.Watch(gpu.device)
	}

	progress := report.NewProgress(plan.NotRun)
	check := f.judge.options(gpu)
	check.UpdateGolden = f.updateGolden
	outcome, runErr := plan.Execute(ctx, run.Options{
		Check: check, Frames: f.judge.frames.Frames, Jobs: int(f.jobs), Baseline: known, FailFast: f.failFast, Strict: f.output.strict,
		Journal: journal, Progress: progress.Add, Activity: progress.Note, Memory: f.memory.apply(&f.device),
		Inspect: htmlreport.NewCollector(f.output.folder, plan.NotRun).Add, InspectPart: f.writeImages,
	})
	progress.Clear()
	if ctx.Err() != nil && outcome.NotRun > 0 {
		runErr = errors.New("interrupted; the same command with --resume goes on from here")
	}
	err = cmp.Or(f.output.finish(w, outcome), runErr)
	err = cmp.Or(err, journal.Close(err == nil && outcome.NotRun == 0))
	if err != nil {
		return err
	}
	return exitError{code: outcome.ExitCode()}
}

// writeImages writes a result's images as PNG files, if --images asks for that.
func (f *runFlags) writeImages(result *judge.Result) error {
	if !f.images {
		return nil
	}
	return picture.Write(filepath.Join(f.output.folder, "images", picture.Folder(result.ID)), picture.Files(result))
}

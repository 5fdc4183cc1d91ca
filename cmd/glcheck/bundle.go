package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/hunt/bundle"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/scene"
)

type bundleFlags struct {
	device deviceFlags
	judge  judgeFlags
	folder string
	budget duration
}

func bundleCommand() *cobra.Command {
	f := bundleFlags{budget: duration(45 * time.Second)}
	command := &cobra.Command{
		Use:   "bundle CASE | FILE | TRACE",
		Short: "Shrink a driver's failure and write a bug report for its makers",
		Long: `Bundle shrinks a case that the driver fails, crashes or hangs on. It writes a
folder, and a zip of it, with report.md, scene.yaml, pictures and repro.c: a C
program that shows the bug without glcheck. It refuses a scene that is itself at fault.`,
		Example: `  glcheck bundle mask/off-writes/samples=4,writes=depth --out bug
  cc bug/repro.c -lEGL -o repro && ./repro`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeCases,
		RunE:              f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.folder, "out", "o", "glcheck-bug", "`FOLDER` to write; FOLDER.zip goes beside it")
	flags.Var(&f.budget, "time", "time limit for shrinking; 0 keeps the scene as it is")
	f.device.add(command)
	f.judge.addBasic(command)
	f.judge.addAllow(command)
	f.judge.addFrames(command)
	flags.Lookup("repeat").Usage = "runs in which to look for a failure that comes and goes (default 20)"
	return command
}

func (f *bundleFlags) run(command *cobra.Command, arguments []string) error {
	ctx, w := command.Context(), command.OutOrStdout()
	c, err := findOne(arguments[0])
	if err != nil {
		return err
	}
	if _, err := bundle.Claim(f.folder); err != nil {
		return err
	}
	// The user's own mistake is worth showing even where there is no driver.
	gpu, openErr := f.device.open(ctx)
	defer gpu.close()
	options := f.judge.huntOptions(gpu)
	if catalog.IsTrace(c.ID) {
		c, err = f.failingPart(ctx, w, c, gpu)
		if err != nil {
			return cmp.Or(openErr, err)
		}
	}
	found := bundle.Measure(ctx, c, options)
	if openErr != nil && found.Verdict == judge.ReferenceOnly {
		return openErr
	}
	kept := results.CaseOf(found)
	if kept.Wrong() && ctx.Err() == nil {
		report.Case(w, &kept)
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case found.Verdict == judge.Pass:
		return fmt.Errorf("nothing to bundle: the case passed %d runs; a larger --repeat may catch a rare failure", found.Runs)
	case found.Verdict == judge.ReferenceOnly:
		return fmt.Errorf("nothing to bundle: %s", found.Reason)
	case found.Blame == judge.BlameScene:
		return exitError{kept.ExitCode(), errors.New("nothing was bundled: the scene is at fault, so this shows no driver bug; mend the above first")}
	case !bundle.Blames(found):
		return errors.New("nothing was bundled: the case could not be judged")
	}
	return f.shrinkAndWrite(ctx, w, found, options)
}

func (f *bundleFlags) shrinkAndWrite(ctx context.Context, w io.Writer, found *judge.Result, options judge.Options) error {
	failure, err := bundle.Reducer{Judge: options, Budget: time.Duration(f.budget)}.Reduce(ctx, found)
	if err != nil {
		return err
	}
	files, err := failure.Files(ctx, bundle.Options{Glcheck: version(), OwnWorker: f.device.Command != ""})
	if err == nil {
		err = bundle.Write(f.folder, files)
	}
	if err != nil {
		return err
	}
	from, to := failure.Original, bundle.SizeOf(failure.Scene)
	failures, runs := failure.Rate()
	report.Note(w, "%s, in %d of %d runs.", failure.Title(), failures, runs)
	fmt.Fprintf(w, "steps: %d to %d; triangles: %d to %d; lines of GLSL: %d to %d\n", from.Steps, to.Steps, from.Triangles, to.Triangles, from.Lines, to.Lines)
	if failure.OutOfTime {
		fmt.Fprintln(w, "Shrinking ran out of --time. To shrink further, bundle the new scene.yaml.")
	}
	fmt.Fprintf(w, "wrote %s and %s\n", f.folder, bundle.ZipName(f.folder))
	return nil
}

// failingPart judges a trace, and returns as a case the frames that the driver gets wrong.
func (f *bundleFlags) failingPart(ctx context.Context, w io.Writer, c scene.Case, gpu openedDriver) (scene.Case, error) {
	options := run.Options{Check: f.judge.options(gpu), Frames: f.judge.frames.Frames}
	result, err := options.Case(ctx, c)
	if err != nil {
		return c, err
	}
	if result.Blame != judge.BlameDriver {
		kept := results.CaseOf(result)
		report.Case(w, &kept)
		return c, exitError{cmp.Or(kept.ExitCode(), exitInvalid), errors.New("nothing to bundle: the trace shows no fault of the driver's")}
	}
	return scene.Case{ID: c.ID, Load: func() (*scene.Scene, error) { return result.Scene, nil }}, nil
}

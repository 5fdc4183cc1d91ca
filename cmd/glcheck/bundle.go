package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/hunt/bundle"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
)

type bundleFlags struct {
	device deviceFlags
	judge  judgeFlags
	folder string
	budget span
}

func bundleCommand() *cobra.Command {
	f := bundleFlags{budget: span(45 * time.Second)}
	command := &cobra.Command{
		Use:   "bundle CASE | FILE",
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
	f.judge.addForDefined(command)
	f.judge.addAllow(command)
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
	options := gpu.attach(f.judge.options())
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
		return fmt.Errorf("nothing to bundle: the driver did not run the case: %s", found.Reason)
	case found.Blame == judge.BlameScene:
		return exit{kept.ExitCode(), errors.New("nothing was bundled: the scene is at fault, so this shows no bug of the driver's; mend the above first")}
	case !bundle.Blames(found):
		return errors.New("nothing was bundled: the case could not be judged")
	}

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
	fmt.Fprintf(w, "%s, in %d of %d runs.\n", failure.Title(), failures, runs)
	fmt.Fprintf(w, "steps: %d to %d; triangles: %d to %d; lines of GLSL: %d to %d\n", from.Steps, to.Steps, from.Triangles, to.Triangles, from.Lines, to.Lines)
	if failure.OutOfTime {
		fmt.Fprintln(w, "Shrinking ran out of --time. Bundling the new scene.yaml goes on from here.")
	}
	fmt.Fprintf(w, "wrote %s and %s\n", f.folder, bundle.ZipName(f.folder))
	return nil
}

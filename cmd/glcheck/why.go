package main

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/judge/trace"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/internal/why"
)

type whyFlags struct {
	device deviceFlags
	judge  judgeFlags
	level  int
	event  positiveInt
	asJSON bool
}

func whyCommand() *cobra.Command {
	f := whyFlags{judge: judgeFlags{timeout: duration(run.DefaultTimeout)}}
	command := &cobra.Command{
		Use:   "why CASE RESOURCE X,Y[,SAMPLE] | INDEX",
		Short: "Explain how one pixel or buffer element came by its value",
		Long: `Why lists every step, fragment and store that reached an element, with what stopped
those that did not land, and then follows one invocation line by line. A scene
file, a built-in case or a trace may stand for CASE. Pixel 0,0 is the bottom left.`,
		Example: `  glcheck why blend/blend.yaml canvas 8,8
  glcheck why cull.yaml commands 12 --json
  glcheck why game.trace frame-120 640,360 --event 3`,
		Args:              cobra.ExactArgs(3),
		ValidArgsFunction: completeCases,
		RunE:              f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Var(&f.event, "event", "follow the invocation of this event (default: the last writer)")
	flags.IntVar(&f.level, "level", 0, "the mip level `N` of an image")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON, with every line of the invocation")
	f.judge.addFrames(command)
	f.device.addOptional(command)
	f.device.addAgainst(command)
	f.judge.addAllow(command)
	flags.Var(&f.judge.timeout, "timeout", "time limit for each run on the driver; 0 for none")
	return command
}

var frameName = regexp.MustCompile(`^frame-\d+$`)

func (f *whyFlags) run(command *cobra.Command, arguments []string) error {
	ctx, place := command.Context(), why.Place{Resource: arguments[1], At: arguments[2], Level: f.level}
	c, err := findOne(arguments[0])
	if err != nil {
		return err
	}
	if frameName.MatchString(place.Resource) && f.judge.frames.text == "" {
		if err := f.judge.frames.Set(strings.TrimPrefix(place.Resource, "frame-")); err != nil {
			return err
		}
	}
	s, err := loadWhole(command, c, f.judge.frames.Frames, trace.ForExplaining)
	if err != nil {
		return err
	}
	gpu, err := f.device.open(ctx)
	if err != nil {
		return err
	}
	defer gpu.close()
	inspection, err := judge.Inspect(ctx, s, f.judge.huntOptions(gpu))
	if err != nil {
		return err
	}
	if f.device.gpu == gpuOff && gpu.device == nil {
		inspection.NoDriver = "" // no need to explain what --gpu off has asked for
	}
	answer, err := why.Ask(ctx, inspection, place, int(f.event))
	if err != nil {
		return err
	}
	if f.asJSON {
		return printJSON(command.OutOrStdout(), answer)
	}
	const maxLines = 400
	report.Note(command.OutOrStdout(), "%s", strings.TrimSuffix(answer.Text(maxLines), "\n"))
	return nil
}

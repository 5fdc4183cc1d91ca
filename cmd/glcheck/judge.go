package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/device/connection"
	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/scene"
)

// judgeFlags are the flags of every command that gives verdicts.
type judgeFlags struct {
	repeat         positiveInt
	timeout        duration
	seed           uint64
	force, hazards bool
	allow          waiverFiles
	frames         frameRange
}

// addBasic adds the flags that all such commands share.
func (f *judgeFlags) addBasic(command *cobra.Command) {
	f.timeout, f.hazards = duration(run.DefaultTimeout), true
	flags := command.Flags()
	flags.Var(&f.repeat, "repeat", "runs of each case on the driver (default 1, and several for a scene with a control)")
	flags.Var(&f.timeout, "timeout", "time limit of a case, for each run on either side; 0 for none")
	flags.Uint64Var(&f.seed, "seed", 0, "`N` varies the search for a legal result close to the driver's")
}

func (f *judgeFlags) addAllow(command *cobra.Command) {
	command.Flags().Var(&f.allow, "allow", "`FILE` of waivers, written like a scene's allow list")
}

func (f *judgeFlags) addFrames(command *cobra.Command) {
	command.Flags().Var(&f.frames, "frames", "judge only these frames of a trace")
}

func (f *judgeFlags) add(command *cobra.Command) {
	f.addBasic(command)
	f.addAllow(command)
	f.addFrames(command)
	flags := command.Flags()
	flags.BoolVar(&f.force, "force", false, "run a scene on the driver even if it has undefined behaviour")
	flags.BoolVar(&f.hazards, "hazards", true, "look for undefined behaviour first; with =false, only after a difference")
}

func (f *judgeFlags) options(gpu openedDriver) glcheck.Options {
	return glcheck.Options{
		Driver: gpu.connect(), Repeat: int(f.repeat), Timeout: time.Duration(f.timeout), Seed: f.seed,
		Force: f.force, NoHazards: !f.hazards, Allow: f.allow.waivers,
	}
}

// huntOptions returns the options of package judge itself. They are for bundle, fuzz and why, which run a
// scene many times and in ways that the public API does not offer.
func (f *judgeFlags) huntOptions(gpu openedDriver) judge.Options {
	return connection.Attach(gpu.connect(), judge.Options{Repeat: int(f.repeat), Timeout: time.Duration(f.timeout), Seed: f.seed, Allow: f.allow.waivers})
}

// String spells out the flags that can change a case's result. A run is resumed only if they are the same.
func (f *judgeFlags) String() string {
	settings := fmt.Sprintf("--repeat %d --seed %d --force=%t --hazards=%t", f.repeat, f.seed, f.force, f.hazards)
	if len(f.allow.waivers) > 0 {
		settings += " --allow " + digest.Whole(&scene.Scene{Allow: f.allow.waivers})
	}
	return settings
}

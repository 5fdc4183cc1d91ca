package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/device/connection"
	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/judge/trace"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/scene"
)

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value *T
	words []string
}

// choiceVar adds such a flag. The first word is its default.
func choiceVar[T ~string](command *cobra.Command, value *T, name, usage string, choices ...T) {
	*value = choices[0]
	var words []string
	for _, word := range choices {
		words = append(words, string(word))
	}
	command.Flags().Var(choice[T]{value, words}, name, usage)
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return strings.Join(c.words, "|") }

func (c choice[T]) Set(text string) error {
	*c.value = T(strings.ToLower(text))
	if !slices.Contains(c.words, c.String()) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words, ", "))
	}
	return nil
}

// A positive is a flag that takes a whole number from 1. It is 0 if not given.
type positive int

func (p *positive) String() string { return strconv.Itoa(int(*p)) }
func (*positive) Type() string     { return "N" }

func (p *positive) Set(text string) error {
	n, err := strconv.Atoi(text)
	*p = positive(n)
	if err != nil || n < 1 {
		return errors.New("it takes a whole number from 1")
	}
	return nil
}

// A span is a flag that takes a duration, or a bare number of seconds.
type span time.Duration

func (s *span) String() string { return time.Duration(*s).String() }
func (*span) Type() string     { return "TIME" }

func (s *span) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	*s = span(duration)
	if err != nil || duration < 0 {
		return errors.New("it takes a time such as 30s or 2m")
	}
	return nil
}

// A frameRange is a flag that takes frames of a trace: "7", "7-9", "7-" or "-9".
type frameRange struct {
	trace.Frames
	text string
}

func (r *frameRange) String() string { return r.text }
func (*frameRange) Type() string     { return "A-B" }

func (r *frameRange) Set(text string) error {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	var bounds [2]positive
	for i, bound := range []string{strings.TrimSpace(first), strings.TrimSpace(last)} {
		if bound != "" && bounds[i].Set(bound) != nil {
			return errors.New("it takes a frame or a range, such as 7 or 7-9; frames count from 1")
		}
	}
	if bounds[1] > 0 && bounds[1] < bounds[0] {
		return errors.New("the first frame must not come after the last")
	}
	*r = frameRange{trace.Frames{First: int(bounds[0]), Last: int(bounds[1])}, text}
	return nil
}

// waiverFiles is a flag that reads a file of waivers each time it is given.
type waiverFiles struct {
	files   []string
	waivers []scene.Waiver
}

func (w *waiverFiles) String() string     { return strings.Join(w.files, ",") }
func (*waiverFiles) Type() string         { return "FILE" }
func (w *waiverFiles) GetSlice() []string { return w.files }

func (w *waiverFiles) Set(file string) error {
	waivers, err := scene.Loader{}.LoadWaivers(file)
	w.files, w.waivers = append(w.files, file), append(w.waivers, waivers...)
	return err
}

// judgeFlags are the flags of every command that gives verdicts.
type judgeFlags struct {
	repeat         positive
	timeout        span
	seed           uint64
	force, hazards bool
	allow          waiverFiles
	frames         frameRange
}

// addForDefined adds the flags of a command that gives no undefined scene to a driver.
func (f *judgeFlags) addForDefined(command *cobra.Command) {
	f.timeout, f.hazards = span(run.DefaultTimeout), true
	flags := command.Flags()
	flags.Var(&f.repeat, "repeat", "runs of each case on the driver (default 1, and several for a scene with a control)")
	flags.Var(&f.timeout, "timeout", "time limit of a case, for each run on either side; 0 for none")
	flags.Uint64Var(&f.seed, "seed", 0, "`N` varies the search for a legal result close to the driver's")
}

func (f *judgeFlags) addAllow(command *cobra.Command) {
	command.Flags().Var(&f.allow, "allow", "`FILE` of waivers, written like a scene's allow list")
}

func (f *judgeFlags) add(command *cobra.Command) {
	f.addForDefined(command)
	f.addAllow(command)
	f.addFrames(command)
	flags := command.Flags()
	flags.BoolVar(&f.force, "force", false, "give undefined scenes to the driver all the same")
	flags.BoolVar(&f.hazards, "hazards", true, "look for undefined behaviour first; with =false, only after a difference")
}

func (f *judgeFlags) addFrames(command *cobra.Command) {
	command.Flags().Var(&f.frames, "frames", "judge only these frames of a trace")
}

func (f *judgeFlags) options(gpu opened) glcheck.Options {
	return glcheck.Options{
		Driver: gpu.connect(), Repeat: int(f.repeat), Timeout: time.Duration(f.timeout), Seed: f.seed,
		Force: f.force, NoHazards: !f.hazards, Allow: f.allow.waivers,
	}
}

// huntOptions are for the commands that judge many variations of a scene, and steer the judge themselves.
func (f *judgeFlags) huntOptions(gpu opened) judge.Options {
	return connection.Attach(gpu.connect(), judge.Options{Repeat: int(f.repeat), Timeout: time.Duration(f.timeout), Seed: f.seed, Allow: f.allow.waivers})
}

func (f *judgeFlags) String() string {
	settings := fmt.Sprintf("--repeat %d --seed %d --force=%t --hazards=%t", f.repeat, f.seed, f.force, f.hazards)
	if len(f.allow.waivers) > 0 {
		settings += " --allow " + digest.Whole(&scene.Scene{Allow: f.allow.waivers})
	}
	return settings
}

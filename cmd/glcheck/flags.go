package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/judge/trace"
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

// A positiveInt is a flag that takes a whole number from 1. It is 0 if not given.
type positiveInt int

func (p *positiveInt) String() string { return strconv.Itoa(int(*p)) }
func (*positiveInt) Type() string     { return "N" }

func (p *positiveInt) Set(text string) error {
	n, err := strconv.Atoi(text)
	*p = positiveInt(n)
	if err != nil || n < 1 {
		return errors.New("it takes a whole number from 1")
	}
	return nil
}

// A duration is a flag that takes a duration, or a bare number of seconds.
type duration time.Duration

func (s *duration) String() string { return time.Duration(*s).String() }
func (*duration) Type() string     { return "TIME" }

func (s *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	*s = duration(parsed)
	if err != nil || parsed < 0 {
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
	var bounds [2]positiveInt
	for i, bound := range []string{strings.TrimSpace(first), strings.TrimSpace(last)} {
		if bound == "" {
			continue
		}
		if err := bounds[i].Set(bound); err != nil {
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

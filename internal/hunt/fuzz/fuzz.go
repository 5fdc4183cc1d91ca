// Package fuzz hunts for driver bugs with random scenes that are well defined by
// construction, and sorts what goes wrong by cause.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/glcheck/glcheck/internal/hunt/bundle"
	"github.com/glcheck/glcheck/internal/hunt/trait"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// FeaturesOf asks a device what it offers. It leaves out the sample counts that the
// driver declares non-conformant, since no scene can fail in them.
func FeaturesOf(ctx context.Context, device judge.Device) (Features, error) {
	d := device.Driver()
	f := Features{
		Interlock: d.Has("GL_ARB_fragment_shader_interlock"), IndirectCount: d.GLSL >= 460 || d.Has("GL_ARB_indirect_parameters"),
		DrawParameters: d.Has("GL_ARB_shader_draw_parameters"), PostDepthCoverage: d.Has("GL_ARB_post_depth_coverage"),
		BallotKHR: d.Has("GL_KHR_shader_subgroup_ballot"), BallotARB: d.Has("GL_ARB_shader_ballot") && d.Has("GL_ARB_gpu_shader_int64"),
	}
	for _, asked := range Everything.SampleCounts {
		offered := !slices.Contains(d.NonconformantSamples, asked)
		for _, format := range []scene.Format{scene.R32UI, scene.RGBA32F, scene.Depth24Stencil8} {
			given, err := device.SampleCount(ctx, format, asked)
			if err != nil {
				return f, err
			}
			offered = offered && given == asked
		}
		if offered {
			f.SampleCounts = append(f.SampleCounts, asked)
		}
	}
	return f, nil
}

// A Hunt says which scenes to try.
type Hunt struct {
	Features Features
	Seed     uint64
	Scenes   int           // 0: any number
	Time     time.Duration // after which no scene is started; 0: never

	Judges []judge.Options // one for each scene that is judged at a time
	Budget time.Duration   // for shrinking one failure

	// StopOnCrash ends the hunt at a crash or a hang, and does not provoke it again.
	StopOnCrash bool

	// Found is told of each cause when it is first seen, and again when a simpler
	// scene shows it. Judged is told of each result. They are called one at a time.
	Found  func(*Cause) error
	Judged func(*judge.Result)
}

// A Cause is a group of scenes that go wrong for what seems to be one reason.
type Cause struct {
	Number int // from 1, in the order of discovery
	Title  string
	Scenes []int // their indices in the series

	Result  *judge.Result   // of one of them before it was shrunk
	Failure *bundle.Failure // that scene shrunk; nil if the driver is not to blame, or if StopOnCrash ended the hunt

	symptom string   // the verdict, with the rule or the reason if no value differs
	traits  []string // the names of the scene's traits
}

// An Outcome is what a hunt came to.
type Outcome struct {
	Verdicts map[judge.Verdict]int
	Causes   []*Cause
}

type hunter struct {
	Hunt
	shrinking sync.Mutex
	stop      context.CancelFunc
	mutex     sync.Mutex
	Outcome
	numbered int
}

// Run hunts until a limit is reached or ctx ends.
func (h Hunt) Run(ctx context.Context) (*Outcome, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	state := &hunter{Hunt: h, stop: stop, Outcome: Outcome{Verdicts: map[judge.Verdict]int{}}}
	group, ctx := errgroup.WithContext(ctx)
	start := time.Now()
	var next atomic.Int64
	for _, options := range h.Judges {
		group.Go(func() error {
			for ctx.Err() == nil && (h.Time == 0 || time.Since(start) < h.Time) {
				index := int(next.Add(1) - 1)
				if h.Scenes > 0 && index >= h.Scenes {
					break
				}
				if err := state.try(ctx, index, options); err != nil && !errors.Is(err, context.Canceled) {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return &state.Outcome, err
}

func (h *hunter) try(ctx context.Context, index int, options judge.Options) error {
	options.DespiteProbe = true // or one failed probe would fail every scene that needs it, and hide other bugs
	r := judgeScene(ctx, fmt.Sprintf("fuzz/seed=%d,scene=%d", h.Seed, index), Generate(h.Features, h.Seed, index), options)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case r.Verdict == judge.Pass || r.Verdict == judge.ReferenceOnly:
		return h.count(index, r, nil)
	case bundle.Blames(r) && r.Runs > 0 && (r.Verdict == judge.Fail || !h.StopOnCrash):
		return h.investigate(ctx, index, r, options)
	case bundle.Blames(r) && r.Verdict != judge.Fail && h.StopOnCrash:
		h.stop()
	}
	symptom := particulars.ReplaceAllString(string(r.Verdict)+r.Reason, "")
	return h.count(index, r, &Cause{Title: fmt.Sprintf("%s: %s", r.Verdict, r.Reason), Result: r, symptom: symptom})
}

// investigate finds the cause of a driver's failure: among the known ones if it can, or else by shrinking.
func (h *hunter) investigate(ctx context.Context, index int, r *judge.Result, options judge.Options) (err error) {
	tried := map[*Cause]bool{}
	cause, rest := h.recognize(ctx, r, options, tried)
	if cause == nil { // one at a time, or a common bug would be shrunk by every job at once
		h.shrinking.Lock()
		defer h.shrinking.Unlock()
		cause, rest = h.recognize(ctx, rest, options, tried)
	}
	if cause == nil {
		cause, err = h.explain(ctx, rest, options)
		if err != nil {
			return err
		}
	}
	return h.count(index, r, cause)
}

// particulars are the parts of a message that differ between scenes with one cause.
var particulars = regexp.MustCompile("`[^`]*`|[0-9]+")

func judgeScene(ctx context.Context, id string, s *scene.Scene, options judge.Options) *judge.Result {
	r := judge.Case(ctx, scene.Case{ID: id, Load: func() (*scene.Scene, error) { return s, nil }}, options)
	r.Scene = s
	return r
}

func causeOf(r *judge.Result) *Cause {
	cause := &Cause{Result: r, symptom: string(r.Verdict), traits: trait.Names(r.Scene)}
	if len(r.Differences) == 0 && len(r.Findings) > 0 {
		cause.symptom += string(r.Findings[0].Rule)
	}
	return cause
}

// recognize tries to match a failure to a known cause without shrinking. For each such cause, it removes
// one of the cause's traits from the scene. If the scene then passes, that is the cause. If it still fails,
// the trait stays out, so that the result in rest shows a bug that the known ones do not hide.
func (h *hunter) recognize(ctx context.Context, r *judge.Result, options judge.Options, tried map[*Cause]bool) (known *Cause, rest *judge.Result) {
	h.mutex.Lock()
	causes := slices.Clone(h.Causes)
	h.mutex.Unlock()
	for _, c := range causes {
		plainer := trait.Remove(r.Scene, c.traits)
		if plainer == nil || tried[c] || !c.explains(causeOf(r)) {
			continue
		}
		tried[c] = true
		without := judgeScene(ctx, r.ID, plainer, options)
		switch {
		case without.Verdict == judge.Pass:
			return &Cause{symptom: c.symptom, traits: c.traits}, nil
		case without.Verdict == r.Verdict && bundle.Blames(without):
			r = without
		}
	}
	return nil, r
}

// explain shrinks a failure, and returns as its cause the traits that are left.
func (h *hunter) explain(ctx context.Context, r *judge.Result, options judge.Options) (*Cause, error) {
	cause := causeOf(r)
	known := func(s *scene.Scene) bool {
		cause.traits = trait.Names(s)
		h.mutex.Lock()
		defer h.mutex.Unlock()
		return slices.ContainsFunc(h.Causes, func(c *Cause) bool { return c.explains(cause) && cause.explains(c) })
	}
	// Once it has just the traits of a known cause, there is no more to learn.
	shrinking, stop := context.WithCancel(ctx)
	defer stop()
	failure, err := bundle.Reducer{Judge: options, Budget: h.Budget, Progress: func(s *scene.Scene) {
		if known(s) {
			stop()
		}
	}}.Reduce(shrinking, r)
	if shrinking.Err() != nil {
		return cause, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	cause.Failure, cause.Title, cause.traits = failure, failure.Title(), trait.Names(failure.Scene)
	return cause, nil
}

// explains reports whether another cause has the same symptom and all of c's traits. It may have more,
// since a scene can need those just to make the bug visible. A single trait is too common for that, so
// a cause with only one must match exactly.
func (c *Cause) explains(other *Cause) bool {
	within := !slices.ContainsFunc(c.traits, func(name string) bool { return !slices.Contains(other.traits, name) })
	return c.symptom == other.symptom && within && (len(c.traits) > 1 || len(c.traits) == len(other.traits))
}

// count adds a result to the outcome, under its cause if it went wrong. A new cause absorbs the earlier
// ones that it explains.
func (h *hunter) count(index int, r *judge.Result, cause *Cause) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.Verdicts[r.Verdict]++
	if h.Judged != nil {
		h.Judged(r)
	}
	if cause == nil {
		return nil
	}
	if i := slices.IndexFunc(h.Causes, func(c *Cause) bool { return c.explains(cause) }); i >= 0 {
		h.Causes[i].Scenes = append(h.Causes[i].Scenes, index)
		return nil
	}
	cause.Scenes = []int{index}
	h.Causes = slices.DeleteFunc(h.Causes, func(earlier *Cause) bool {
		if !cause.explains(earlier) {
			return false
		}
		cause.Number, cause.Scenes = cmp.Or(cause.Number, earlier.Number), slices.Concat(earlier.Scenes, cause.Scenes)
		return true
	})
	if cause.Number == 0 {
		h.numbered++
		cause.Number = h.numbered
	}
	h.Causes = append(h.Causes, cause)
	return h.Found(cause)
}

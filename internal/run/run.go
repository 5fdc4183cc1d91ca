// Package run judges a list of cases in parallel, and keeps a journal from
// which a run that was killed can go on.
package run

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/judge/trace"
	"github.com/glcheck/glcheck/internal/output/baseline"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// DefaultTimeout is the time limit of a case, unless the user sets one.
const DefaultTimeout = 30 * time.Second

// Options say how to run cases. The zero value runs them on the reference alone.
type Options struct {
	Check    glcheck.Options
	Frames   trace.Frames // of each trace
	Jobs     int          // cases at a time; 0: one for each core
	Baseline *baseline.Baseline
	FailFast bool
	Strict   bool // a warning fails the run
	Journal  *Journal
	Memory   Memory

	// Inspect is given each result while it still has its captures, and may add to the [results.Case] that is
	// kept of it. It is called from many goroutines. An error ends the run.
	Inspect func(*judge.Result, *results.Case) error

	// InspectPart sees each result that has captures of its own: that of a scene, or of one part of a trace.
	InspectPart func(*judge.Result) error

	// Progress is told of each result, one at a time and in no fixed order.
	Progress func(*results.Case)

	// Activity is told what each case is busy with. It is called from many goroutines.
	Activity func(Activity)
}

// A Plan is a run before it has results.
type Plan struct {
	results.Run
	cases   []scene.Case
	indices []int // of the shard's cases
}

// NewPlan plans to run one shard of a list of cases.
func NewPlan(cases []scene.Case, shard results.Shard) *Plan {
	p := &Plan{cases: cases}
	ids := make([]string, len(cases))
	for i, c := range cases {
		ids[i] = c.ID
		if shard.Has(i) {
			p.indices = append(p.indices, i)
		}
	}
	p.Run = results.Run{Version: results.Version, Selection: results.Select(ids), Shard: shard, NotRun: len(p.indices)}
	return p
}

type runner struct {
	Options
	plan   *Plan
	memory *budget

	mutex    sync.Mutex
	finished []results.Case
	last     int // index of the last case to run; --fail-fast lowers it
}

// Execute runs the plan. The results are in the order of the cases, and do not
// depend on the number of jobs. After an error, or if ctx ends, it returns the
// results so far.
func (p *Plan) Execute(ctx context.Context, options Options) (*results.Run, error) {
	r := &runner{Options: options, plan: p, memory: newBudget(options.Memory, options.Check.Driver.Info() != nil), last: len(p.cases)}
	group, ctx := errgroup.WithContext(ctx)
	go r.memory.watch(ctx) // the group ends ctx
	group.SetLimit(cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)))
	// A case that was on the driver when an earlier attempt died may take the machine down again, so such
	// cases start last.
	for _, suspects := range []bool{false, true} {
		for _, index := range p.indices {
			if options.Journal.suspect(p.cases[index].ID) == suspects {
				group.Go(func() error { return r.run(ctx, index) })
			}
		}
	}
	err := group.Wait()

	run := p.Run
	run.Cases = slices.DeleteFunc(r.finished, func(c results.Case) bool { return c.Index > r.last })
	slices.SortFunc(run.Cases, func(a, b results.Case) int { return cmp.Compare(a.Index, b.Index) })
	run.NotRun -= len(run.Cases)
	run.PendingWaivers = results.WaiversOf(options.Check.Allow)
	run.SettleWaivers()
	return &run, err
}

func (r *runner) wanted(index int) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return index <= r.last
}

func (r *runner) run(ctx context.Context, index int) error {
	if ctx.Err() != nil || !r.wanted(index) {
		return nil
	}
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	t := &ticket{stop: stop}
	defer r.memory.release(t)
	return r.judge(ctx, limited, index, t)
}

// judge runs one case. The whole run ends with ctx. The case runs under limited, which also ends if it runs
// out of memory.
func (r *runner) judge(ctx, limited context.Context, index int, t *ticket) error {
	c := r.plan.cases[index]
	limited, options := r.follow(withCase(limited, c.ID), c.ID)
	var s *scene.Scene
	if catalog.IsTrace(c.ID) {
		if err := r.memory.admitTrace(ctx, t); err != nil {
			return nil // interrupted
		}
	} else {
		var loadErr error
		s, loadErr = r.memory.load(ctx, c, t, func() { enter(limited, Loading) })
		c.Load = func() (*scene.Scene, error) { return s, loadErr }
	}
	if kept, ok := r.Journal.recall(c.ID, s, r.Check.Timeout); ok {
		r.finish(index, kept)
		return nil
	}
	result, err := options.Case(limited, c)
	refusal := context.Cause(limited)
	switch {
	case ctx.Err() != nil:
		return nil // the interruption may have caused the verdict, so it is dropped
	case err != nil:
		return err
	case refusal != nil:
		result = judge.Refused(c.ID, refusal)
		s = nil // keeps it out of the journal: a resumed run may have more memory
	}
	kept := results.CaseOf(result)
	enter(limited, Reporting)
	if r.Inspect != nil {
		if err := r.Inspect(result, &kept); err != nil {
			return err
		}
	}
	r.finish(index, kept)
	return r.Journal.record(&kept, s, r.Check.Timeout)
}

// finish adds a result to the run.
func (r *runner) finish(index int, c results.Case) {
	c.Index, c.Strict, c.Standing = index, r.Strict, r.Baseline.Standing(&c, r.plan.Driver)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.finished = append(r.finished, c)
	if r.FailFast && c.ExitCode() != 0 {
		r.last = min(r.last, index)
	}
	if r.Progress != nil {
		r.Progress(&c)
	}
}

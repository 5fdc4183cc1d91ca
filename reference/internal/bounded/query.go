package bounded

import (
	"math"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/scene"
)

// This file bounds occlusion queries (17.3.5) and conditional rendering (10.9).

// A tally counts things that may or may not have happened.
type tally struct {
	own, least, most int64
	reason           interval.Word // has the owner and the cause of what is uncertain
}

func (t *tally) add(happens *interval.Word, count int) {
	if happens.Value != 0 {
		t.own += int64(count)
	}
	if !happens.Is(0) {
		t.most += int64(count)
	}
	switch {
	case happens.Is(arith.True):
		t.least += int64(count)
	case !happens.IsExact():
		t.addReason(happens)
	}
}

func (t *tally) addReason(reason *interval.Word) {
	if t.reason.IsExact() {
		t.reason = interval.Anything(0)
	}
	t.reason.Inherit(reason)
}

// An openQuery counts both ways that SM-18 allows.
type openQuery struct {
	samples   tally
	fragments tally // all samples of each fragment that has any

	// isPartial is set if some of its draws have not been run for all pixels.
	isPartial bool
}

type queries struct {
	openQuery
	next    int                   // the step after the last draw that was counted
	results map[int]interval.Word // by the step that ends a query

	// isSkipped is uncertain during a draw that may or may not run, and else false.
	isSkipped interval.Word
}

// count notes a sample that may have passed the tests.
func (f *fragmentStage) count(g *fragment, passes interval.Word) {
	if f.call.Query != nil {
		f.queries.samples.add(&passes, 1)
		g.hasPassed = interval.Or(g.hasPassed, passes)
	}
}

// startQuery goes before a draw with a query. It may be called again.
func (r *Run) startQuery(call *scene.Draw) {
	q := &r.queries
	switch {
	case q.next > r.step:
	case !call.Query.Continues:
		q.openQuery = openQuery{}
	case slices.ContainsFunc(r.Scene.Steps[q.next:r.step], func(s scene.Step) bool { return s.Draw != nil }):
		q.isPartial = true
	}
	q.next = r.step + 1
}

// finishQuery stores the result of a draw's query, unless the next draw continues it.
func (r *Run) finishQuery(call *scene.Draw) {
	r.startQuery(call) // for a draw that its condition has skipped
	if r.steps.QueryGoesOn(r.step) {
		return
	}
	q := &r.queries
	if q.results == nil {
		q.results = map[int]interval.Word{}
	}
	q.results[r.step] = r.queryResult(call.Query.Kind)
	r.stores[call.Query.Buffer].setBytes(call.Query.Offset, 4, q.results[r.step])
}

func (r *Run) queryResult(kind scene.QueryKind) interval.Word {
	q, largest := &r.queries, int64(1)
	if kind == scene.SamplesPassed {
		largest = math.MaxUint32
	}
	word := func(t tally) interval.Word {
		w := interval.Signed(uint32(min(t.own, largest)), min(t.least, largest), min(t.most, largest))
		w.Inherit(&t.reason)
		return w
	}
	if q.isPartial {
		reason := r.anything(Cause{Kind: Parameters, Step: r.step})
		reason.Owner = interval.Many
		return word(tally{q.samples.own, 0, largest, reason})
	}
	exact, generous := word(q.samples), word(tally{q.fragments.own, q.samples.least, q.fragments.most, q.fragments.reason})
	if kind == scene.AnySamplesPassedConservative {
		generous = interval.Exact(1)
	}
	if exact.Same(&generous) {
		return exact
	}
	isGenerous := r.chooser.choose(choice{ownerOf(uint32(r.step)), 0}, false, 0.5, r.cause(Counting))
	return interval.Select(&isGenerous, &generous, &exact)
}

// hasPassed returns whether the query of a condition has counted any sample.
func (r *Run) hasPassed(c *scene.Condition) interval.Word {
	isOverwritten := false
	for step := r.step - 1; step >= 0; step-- {
		draw := r.Scene.Steps[step].Draw
		if draw == nil || draw.Query == nil || draw.Query.Buffer != c.Buffer {
			isOverwritten = isOverwritten || slices.Contains(r.written(step), c.Buffer)
			continue
		}
		if draw.Query.Offset != c.Offset {
			isOverwritten = isOverwritten || r.commands[step] != nil && slices.Contains(r.commands[step].Writes, c.Buffer)
			continue
		}
		result, isKnown := r.queries.results[step]
		switch {
		case !isOverwritten: // the buffer may hold the driver's own result by now
			result = r.stores[c.Buffer].bytes(c.Offset, 4)
		case !isKnown:
			result = r.anything(Cause{Kind: Parameters, Step: step})
			result.Owner = interval.Many
		}
		return interval.Not(interval.Equal(&result, &interval.False))
	}
	return interval.False
}

// conditionally executes a step that has a condition. If that is uncertain, what the step writes may also stay as it was.
func (r *Run) conditionally(c *scene.Condition, execute func() error) error {
	runs := r.hasPassed(c)
	if c.Inverted {
		runs = interval.Not(runs)
	}
	if c.NoWait && !runs.Is(arith.True) {
		runs = interval.Or(runs, r.chooser.choose(choice{ownerOf(uint32(r.step)), 1}, false, 0.5, r.cause(Condition)))
	}
	switch {
	case runs.Is(0):
		return nil
	case runs.IsExact():
		return execute()
	case runs.Cause == 0:
		runs.Cause = r.cause(Condition)
	}
	draw := r.Scene.Steps[r.step].Draw
	if draw != nil && !r.compile(r.commands[r.step].Program.Vertex).hasEffects { // it is enough that each primitive may or may not exist
		r.queries.isSkipped = interval.Not(runs)
		defer func() { r.queries.isSkipped = interval.False }()
		return execute()
	}
	if draw != nil && draw.Query != nil {
		r.startQuery(draw)
		defer r.queries.undoPerhaps(r.queries.openQuery, &runs)
	}
	before := map[string]*store{}
	for _, name := range r.written(r.step) {
		before[name] = r.stores[name].snapshot()
	}
	err := execute()
	for name, old := range before {
		r.stores[name].undoPerhaps(old, &runs)
	}
	return err
}

// undoPerhaps lets the counts be as they were, unless a condition holds.
func (q *openQuery) undoPerhaps(old openQuery, isKept *interval.Word) {
	for now, was := range map[*tally]tally{&q.samples: old.samples, &q.fragments: old.fragments} {
		if isKept.Value == 0 {
			now.own = was.own
		}
		now.least = was.least
		now.addReason(isKept)
	}
}

// undoPerhaps lets every word be as it was, unless a condition holds.
func (s *store) undoPerhaps(old *store, isKept *interval.Word) {
	for cell := range s.cells {
		for channel := range s.width {
			if now, was := s.get(cell, channel), old.get(cell, channel); now != was {
				s.set(cell, channel, interval.Select(isKept, &now, &was))
			}
		}
	}
}

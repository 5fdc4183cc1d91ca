package replay

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// A list that overflows may hold any of the records that were meant for it, each
// once. No single run shows all these would-be records, so further runs make the shader
// write the rest: with a longer buffer, or else with a counter that starts below zero.

// These bound the work of finding the would-be records.
const (
	maxWouldBe = 1 << 22 // records
	maxWindows = 256
)

// choose returns the would-be records that correspond to a full list, in its
// order. If they cannot be found, the list is taken on trust.
func (r *Runner) choose(ctx context.Context, l *list, order compare.List) (chosen compare.List, isTrusted bool, err error) {
	candidates, _ := l.final(r.Base.Capture)
	if candidates.Lacks(order) > 0 {
		all, err := r.wouldBe(ctx, l)
		if all == nil {
			return order, true, err
		}
		candidates = *all
	}
	chosen = candidates.Clone()
	chosen.Arrange(order)
	return chosen, false, nil
}

// wouldBe returns every record that is meant for a full list, or nil if they cannot be found.
func (r *Runner) wouldBe(ctx context.Context, l *list) (*compare.List, error) {
	if l.isSought {
		return l.wouldBe, nil
	}
	profile := r.Profile
	var seen []*filling
	for _, schedule := range []scene.Schedule{scene.Reversed, scene.Shuffled, scene.InOrder} {
		profile.Schedule = schedule
		f, err := r.fill(ctx, l, r.Plan, profile, 0, l.check.Unordered.Capacity)
		if err != nil {
			return nil, err
		}
		seen = append(seen, f)
	}
	l.isSought = true
	for _, find := range []func(context.Context, *list, scene.Profile, *filling) (*compare.List, error){r.byRoom, r.byWindows} {
		all, err := find(ctx, l, profile, seen[len(seen)-1])
		if err != nil {
			return nil, err
		}
		// Those runs change what the shader sees, so their records must include all that the unchanged scene gave.
		if all != nil && !slices.ContainsFunc(seen, func(f *filling) bool { return all.Lacks(f.records) > 0 }) {
			l.wouldBe = all
			break
		}
	}
	return l.wouldBe, nil
}

// A filling is a list just after its last write.
type filling struct {
	records, before compare.List
	count           int
}

// wrote reports whether every record in a range has changed.
func (f *filling) wrote(first, end int) bool {
	for i := first; i < end; i++ {
		if bytes.Equal(f.records.Record(i), f.before.Record(i)) {
			return false
		}
	}
	return true
}

// fill runs the steps up to a list's last write, with a bias taken off its counter.
func (r *Runner) fill(ctx context.Context, l *list, plan *reference.Plan, profile scene.Profile, bias, room int) (*filling, error) {
	first, last := l.pins[0].next-1, l.pins[len(l.pins)-1].next
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var before compare.List
	var f *filling
	_, err := r.RunPlan(ctx, plan, reference.Options{Profile: profile, Between: func(next int, _ []string, resources map[string]scene.Words) {
		switch count, set := l.counter(next, resources); next {
		case first:
			before = l.in(resources[l.holders[next]], room).Clone()
			set(count - bias)
		case last:
			f = &filling{l.in(resources[l.holders[next]], room).Clone(), before, count}
			stop() // later steps would make nonsense of such a list
		}
	}})
	if f != nil {
		return f, nil
	}
	return nil, err
}

// byRoom runs with a longer buffer. That works for shaders that ask the buffer for its length.
func (r *Runner) byRoom(ctx context.Context, l *list, profile scene.Profile, plain *filling) (*compare.List, error) {
	capacity, holder := l.check.Unordered.Capacity, l.holders[l.pins[len(l.pins)-1].next]
	for room := max(plain.count+1, 8*capacity); room <= maxWouldBe; room *= 8 {
		roomy := *r.Scene
		roomy.Buffers = maps.Clone(roomy.Buffers)
		for _, name := range []string{l.check.Resource, holder} {
			longer := *r.Scene.Buffers[name]
			longer.Length += (room - capacity) * l.check.Unordered.Record
			roomy.Buffers[name] = &longer
		}
		plan, err := reference.Compile(&roomy, r.Driver)
		if err != nil {
			break
		}
		grown := *l
		grown.scene = &roomy
		f, err := r.fill(ctx, &grown, plan, profile, 0, room)
		if err != nil {
			return nil, err
		}
		if f.count < room {
			if f.count < capacity || f.count > min(f.records.Len(), f.before.Len()) || !f.wrote(capacity, f.count) {
				break
			}
			return new(f.records.First(f.count)), nil
		}
	}
	return nil, nil
}

// byWindows works for shaders that compare each slot with a fixed capacity. With
// n capacities taken off the counter, the slots that fit are the n-th window.
func (r *Runner) byWindows(ctx context.Context, l *list, profile scene.Profile, plain *filling) (*compare.List, error) {
	capacity, all := l.check.Unordered.Capacity, plain.records.Clone()
	if plain.count > min(maxWindows*capacity, maxWouldBe) {
		return nil, nil
	}
	for bias := capacity; bias < plain.count; bias += capacity {
		f, err := r.fill(ctx, l, r.Plan, profile, bias, capacity)
		if err != nil {
			return nil, err
		}
		fresh := min(capacity, plain.count-bias)
		if f.count != plain.count-bias || fresh > f.records.Len() || !f.wrote(0, fresh) {
			return nil, nil
		}
		all = all.Append(f.records.First(fresh))
	}
	return &all, nil
}

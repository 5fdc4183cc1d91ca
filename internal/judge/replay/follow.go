package replay

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// Follow reruns the scene with its lists, and its choice among legal errors, as in a capture.
func (r *Runner) Follow(ctx context.Context, leader *scene.Capture, profile scene.Profile, hazards bool) (*reference.Result, error) {
	lists, err := r.listsOf(ctx, leader)
	if err != nil {
		return nil, err
	}
	pinAll := func(next int, _ []string, resources map[string]scene.Words) {
		for _, l := range lists {
			at := slices.IndexFunc(l.Pins, func(p ruling.Pin) bool { return p.Next == next })
			if at < 0 {
				continue
			}
			if records := compare.ListOf(r.Scene, l.Check, resources[l.Pins[at].Holder], l.Pins[at].Records); l.Chosen != nil {
				records.Replace(*l.Chosen)
			} else {
				records.Arrange(l.Order)
			}
		}
	}
	return r.Run(ctx, reference.Options{Profile: profile, Hazards: hazards, Errors: r.errorsOf(leader), Between: pinAll})
}

// listsOf says how to put each list in the order of a capture.
func (r *Runner) listsOf(ctx context.Context, leader *scene.Capture) ([]ruling.List, error) {
	lists := make([]ruling.List, len(r.lists))
	for i, l := range r.lists {
		ours, full := l.final(r.Base.Capture)
		order, _ := l.final(leader)
		lists[i] = ruling.List{Check: l.check, Order: order}
		for _, p := range l.pins {
			lists[i].Pins = append(lists[i].Pins, ruling.Pin{Next: p.next, Holder: l.holders[p.next], Records: p.records})
		}
		if r.isUnpinned || len(l.pins) == 0 {
			lists[i].Pins = []ruling.Pin{{Next: len(r.Scene.Steps), Holder: l.check.Resource, Records: ours.Len()}}
		}
		if full && len(l.pins) > 0 {
			chosen, isTrusted, err := r.choose(ctx, l, order)
			if err != nil {
				return nil, err
			}
			lists[i].Chosen, lists[i].IsTrusted = &chosen, isTrusted
		}
	}
	return lists, nil
}

// errorsOf returns a capture's errors, as far as they are legal.
func (r *Runner) errorsOf(leader *scene.Capture) map[int]scene.GLError {
	taken := map[int]scene.GLError{}
	maps.Copy(taken, leader.Errors)
	for step, legal := range r.Base.LegalErrors {
		if !slices.Contains(legal.Errors, ErrorOf(leader, step)) {
			taken[step] = ErrorOf(r.Base.Capture, step)
		}
	}
	return taken
}

// needsReplay reports whether following a capture could change more than the order of the lists.
func (r *Runner) needsReplay(leader *scene.Capture) bool {
	for step, legal := range r.Base.LegalErrors {
		if code := ErrorOf(leader, step); code != ErrorOf(r.Base.Capture, step) && slices.Contains(legal.Errors, code) {
			return true
		}
	}
	return slices.ContainsFunc(r.lists, func(l *list) bool {
		ours, full := l.final(r.Base.Capture)
		theirs, _ := l.final(leader)
		return len(l.pins) > 0 && !bytes.Equal(ours.Bytes(), theirs.Bytes()) && (full || r.isFollowed(l))
	})
}

// isFollowed reports whether any step that reads something comes after a list's first write.
func (r *Runner) isFollowed(l *list) bool {
	return len(l.pins) > 0 && slices.ContainsFunc(r.Scene.Steps[l.pins[0].next:], func(step scene.Step) bool { return len(step.Reads()) > 0 })
}

// PinsLists reports whether reruns put any list in another order before the end.
func (r *Runner) PinsLists() bool {
	return !r.isUnpinned && slices.ContainsFunc(r.lists, func(l *list) bool { return len(l.pins) > 0 })
}

// ReadsLists reports whether the order of a list can reach another resource.
func (r *Runner) ReadsLists() bool {
	return !r.isUnpinned && slices.ContainsFunc(r.lists, r.isFollowed)
}

// Unpinned returns a runner that reorders the lists only after the last step.
func (r *Runner) Unpinned() *Runner {
	unpinned := *r
	unpinned.isUnpinned = true
	return &unpinned
}

// Unpin makes this runner one that reorders the lists only after the last step.
func (r *Runner) Unpin() {
	r.isUnpinned = true
	r.Revision++
}

// LearnSlotFields looks, under another order, for the fields of records that belong to
// their slots. It reports whether it has found new ones, which it adds to the scene's checks.
func (r *Runner) LearnSlotFields(ctx context.Context, profile scene.Profile) (learnt bool, err error) {
	rerun, err := r.Run(ctx, reference.Options{Profile: profile, Errors: r.errorsOf(r.Base.Capture)})
	if err != nil {
		return false, err
	}
	revised := *r.Scene
	revised.Checks = slices.Clone(revised.Checks)
	lists := r.lists
	for i := range revised.Checks {
		check := &revised.Checks[i]
		if check.Unordered == nil {
			continue
		}
		l := lists[0]
		lists = lists[1:]
		ours, _ := l.final(r.Base.Capture)
		theirs, _ := l.final(rerun.Capture)
		if fields := l.slotFields(r.Base.Capture, rerun.Capture); fields != 0 && check.SlotFields == 0 && ours.Lacks(theirs) > 0 {
			check.SlotFields, l.isSought, learnt = fields, false, true
		}
		l.check = check
	}
	if learnt {
		r.Scene = &revised
		r.Revision++
	}
	return learnt, nil
}

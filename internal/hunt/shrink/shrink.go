// Package shrink makes a scene smaller while some property of it holds.
//
// The passes know nothing of what is defined or of what went wrong. They offer
// valid scenes that are simpler, and the caller's test decides.
package shrink

import (
	"context"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/scene"
)

// FileName is the file that the positions in a [Standalone] scene refer to.
const FileName = "scene.yaml"

// Standalone returns a scene's text as one file, and the scene that this file holds.
func Standalone(s *scene.Scene) ([]byte, *scene.Scene, error) {
	text, err := s.Encode()
	if err != nil {
		return nil, nil, err
	}
	cases, err := scene.Loader{}.Parse(FileName, text)
	if err != nil {
		return nil, nil, err
	}
	s, err = cases[0].Load()
	return text, s, err
}

type shrinker struct {
	ctx      context.Context
	holds    func(*scene.Scene) bool
	best     *scene.Scene
	tried    map[string]bool // by digest
	accepted int
}

// Scene returns the smallest scene that it finds for which holds is true, before
// ctx ends. That is s itself, or the last one for which holds returned true.
func Scene(ctx context.Context, s *scene.Scene, holds func(*scene.Scene) bool) *scene.Scene {
	k := &shrinker{ctx: ctx, holds: holds, best: s, tried: map[string]bool{digest.Whole(s): true}}
	// Those that take most away come first: they make every later trial quicker.
	passes := []func(){
		k.dropChecks, k.shortenLongScene, k.dropSteps, k.dropUnused, k.lowerSamples, k.bakeSteps, k.simplifySteps, k.dropLinesEarly, k.simplifyCalls, k.dropRecords,
		k.dropPrimitives, k.lowerCounts, k.shrinkImages, k.dropLines, k.dropArguments, k.dropUnused, k.shrinkBuffers, k.dropWaivers,
	}
	for before := -1; before != k.accepted && ctx.Err() == nil; {
		before = k.accepted
		for _, pass := range passes {
			pass()
		}
	}
	return k.best
}

// try edits a copy of the best scene. If the property still holds, the copy becomes the best, and try returns true.
func (k *shrinker) try(edit func(*scene.Scene)) bool { return k.tryFrom(k.best, edit) }

// tryFrom is try for a copy of another scene. It never tests the same scene twice, so an edit that
// changes nothing costs no run, and edits that undo each other cannot go round for ever.
func (k *shrinker) tryFrom(base *scene.Scene, edit func(*scene.Scene)) bool {
	if k.ctx.Err() != nil {
		return false
	}
	candidate := clone(base)
	edit(candidate)
	repair(candidate)
	if candidate.Validate() != nil || maxExceedsBuffer(candidate) && !maxExceedsBuffer(base) {
		return false
	}
	sum := digest.Whole(candidate)
	isNew := !k.tried[sum]
	k.tried[sum] = true
	if !isNew || !k.holds(candidate) {
		return false
	}
	k.best = candidate
	k.accepted++
	return true
}

// thin removes as many items as it can, in runs that halve in length. Keep edits a
// copy of the scene as it was when thin was called, so that only some items remain.
func thin[T any](k *shrinker, items []T, keep func(s *scene.Scene, rest []T)) {
	thinCoarsely(k, items, 1, keep)
}

// thinCoarsely is [thin], but tries no run of fewer than shortest items.
func thinCoarsely[T any](k *shrinker, items []T, shortest int, keep func(s *scene.Scene, rest []T)) {
	base := k.best
	for run := len(items); run >= shortest; run /= 2 {
		for end := len(items); end > 0 && k.ctx.Err() == nil; end -= run {
			rest := slices.Concat(items[:max(end-run, 0)], items[end:])
			accepted := k.tryFrom(base, func(s *scene.Scene) { keep(s, rest) })
			if accepted {
				items = rest
			}
		}
	}
}

// thinMap is [thin] for the entries of one of a scene's maps.
func thinMap[T any](k *shrinker, of func(*scene.Scene) map[string]T) {
	thin(k, keys(of(k.best)), func(s *scene.Scene, rest []string) {
		kept := setOf(rest)
		maps.DeleteFunc(of(s), func(key string, _ T) bool { return !kept[key] })
	})
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// lower bisects for the lowest value of a number that keeps the property. It tries the floor first, and
// only values that are a multiple of unit above that.
func (k *shrinker) lower(value, floor, unit int, set func(s *scene.Scene, value int)) {
	low, high := 0, (value-floor+unit-1)/unit
	for middle := 0; low < high; middle = (low + high) / 2 {
		accepted := k.try(func(s *scene.Scene) { set(s, floor+middle*unit) })
		if accepted {
			high = middle
		} else {
			low = middle + 1
		}
	}
}

// dropWaivers removes the waivers whose findings have been shrunk away.
func (k *shrinker) dropWaivers() {
	thin(k, k.best.Allow, func(s *scene.Scene, rest []scene.Waiver) { s.Allow = rest })
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func keys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

// clone copies what the passes change in place. Contents and lines are shared: a pass replaces those.
func clone(s *scene.Scene) *scene.Scene {
	c := *s
	c.Buffers, c.Images, c.Programs = cloneMap(s.Buffers), cloneMap(s.Images), cloneMap(s.Programs)
	c.Steps, c.Checks = cloneSteps(s.Steps), slices.Clone(s.Checks)
	for _, p := range c.Programs {
		p.Shaders, p.Defines, p.Outputs = slices.Clone(p.Shaders), maps.Clone(p.Defines), maps.Clone(p.Outputs)
	}
	return &c
}

func cloneSteps(steps []scene.Step) []scene.Step {
	clones := make([]scene.Step, len(steps))
	for i := range steps {
		clones[i] = steps[i].Clone()
	}
	return clones
}

func cloneMap[T any](m map[string]*T) map[string]*T {
	c := make(map[string]*T, len(m))
	for name, value := range m {
		c[name] = new(*value)
	}
	return c
}

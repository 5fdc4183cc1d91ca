// Package shrink makes a scene smaller while some property of it holds.
//
// The passes know nothing of what is defined or of what went wrong. They offer
// valid scenes that are simpler, and the caller's test decides.
package shrink

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"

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
	tried    map[[sha256.Size]byte]bool
	accepted int
}

// Scene returns the smallest scene that it finds for which holds is true, before
// ctx ends. That is s itself, or the last one for which holds returned true.
func Scene(ctx context.Context, s *scene.Scene, holds func(*scene.Scene) bool) *scene.Scene {
	k := &shrinker{ctx: ctx, holds: holds, best: s, tried: map[[sha256.Size]byte]bool{}}
	if text, err := s.Encode(); err == nil {
		k.tried[sha256.Sum256(text)] = true
	}
	// Those that take most away come first: they make every later trial quicker.
	passes := []func(){
		k.dropChecks, k.dropSteps, k.dropUnused, k.lowerSamples, k.bakeSteps, k.simplifyState, k.dropLinesEarly, k.simplifyCalls, k.dropRecords,
		k.dropTriangles, k.lowerCounts, k.shrinkImages, k.dropLines, k.dropArguments, k.dropUnused, k.shrinkBuffers, k.dropWaivers,
	}
	for before := -1; before != k.accepted && ctx.Err() == nil; {
		before = k.accepted
		for _, pass := range passes {
			pass()
		}
	}
	return k.best
}

// try keeps an edit of the best scene if the property survives it.
func (k *shrinker) try(edit func(*scene.Scene)) bool { return k.tryFrom(k.best, edit) }

// tryFrom never tests the same scene twice, so an edit that changes nothing costs
// no run, and edits that undo each other cannot go round for ever.
func (k *shrinker) tryFrom(base *scene.Scene, edit func(*scene.Scene)) bool {
	if k.ctx.Err() != nil {
		return false
	}
	candidate := clone(base)
	edit(candidate)
	text, candidate, err := Standalone(candidate) // the reader refuses what is invalid
	if err != nil || k.tried[sha256.Sum256(text)] || overreaches(candidate) && !overreaches(base) {
		return false
	}
	k.tried[sha256.Sum256(text)] = true
	if !k.holds(candidate) {
		return false
	}
	k.best = candidate
	k.accepted++
	return true
}

// thin removes as many items as it can, in runs that halve in length. Keep edits a
// copy of the scene as it was when thin was called, so that only some items remain.
func thin[T any](k *shrinker, items []T, keep func(s *scene.Scene, rest []T)) {
	base := k.best
	for run := len(items); run > 0; run /= 2 {
		for end := len(items); end > 0 && k.ctx.Err() == nil; end -= run {
			rest := slices.Concat(items[:max(end-run, 0)], items[end:])
			if k.tryFrom(base, func(s *scene.Scene) { keep(s, rest) }) {
				items = rest
			}
		}
	}
}

// lower searches for a low value of a number, from a floor up in some unit.
func (k *shrinker) lower(value, floor, unit int, set func(s *scene.Scene, value int)) {
	low, high := 0, (value-floor+unit-1)/unit
	for middle := 0; low < high; middle = (low + high) / 2 {
		if k.try(func(s *scene.Scene) { set(s, floor+middle*unit) }) {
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

func copyOf[T any](pointer *T) *T {
	if pointer == nil {
		return nil
	}
	return new(*pointer)
}

// clone copies what the passes change in place. Contents, lines and parts of the
// state are shared: a pass replaces those.
func clone(s *scene.Scene) *scene.Scene {
	c := *s
	c.Buffers, c.Images, c.Programs = cloneMap(s.Buffers), cloneMap(s.Images), cloneMap(s.Programs)
	c.Steps, c.Checks = slices.Clone(s.Steps), slices.Clone(s.Checks)
	for _, p := range c.Programs {
		p.Shaders, p.Defines = slices.Clone(p.Shaders), maps.Clone(p.Defines)
	}
	for i := range c.Steps {
		step := &c.Steps[i]
		step.Dispatch, step.Draw = copyOf(step.Dispatch), copyOf(step.Draw)
		if call := step.Call(); call != nil {
			call.Bind, call.Uniforms = maps.Clone(call.Bind), maps.Clone(call.Uniforms)
		}
		if d := step.Draw; d != nil {
			d.Indirect, d.Color, d.Attributes = copyOf(d.Indirect), slices.Clone(d.Color), maps.Clone(d.Attributes)
		}
	}
	return &c
}

func cloneMap[T any](m map[string]*T) map[string]*T {
	c := make(map[string]*T, len(m))
	for name, value := range m {
		c[name] = copyOf(value)
	}
	return c
}

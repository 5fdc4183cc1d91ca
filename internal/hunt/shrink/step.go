package shrink

import (
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// dropChecks is the first pass, because nearly any other change makes a check's expected value wrong.
func (k *shrinker) dropChecks() {
	k.try(func(s *scene.Scene) { s.Control, s.Goldens = nil, nil })
	k.try(func(s *scene.Scene) {
		s.Checks = slices.DeleteFunc(s.Checks, func(c scene.Check) bool { return len(c.OneOf) > 0 && !c.Alternatives && c.Unordered == nil })
	})
	// Without a check that loosens the comparison, a legal result could pass for the failure.
	loosens := func(c scene.Check) bool { return c.Ignore || c.Alternatives || c.Tolerance > 0 || c.Unordered != nil }
	kept := slices.DeleteFunc(slices.Clone(k.best.Checks), func(c scene.Check) bool { return !loosens(c) })
	thin(k, slices.DeleteFunc(slices.Clone(k.best.Checks), loosens), func(s *scene.Scene, rest []scene.Check) { s.Checks = slices.Concat(kept, rest) })
}

// keepSteps is an edit for [thin], whose items are the indices of steps.
func keepSteps(s *scene.Scene, rest []int) {
	for i, index := range rest {
		s.Steps[i] = s.Steps[index]
	}
	s.Steps = s.Steps[:len(rest)]
}

func (k *shrinker) dropSteps() { thin(k, upTo(len(k.best.Steps)), keepSteps) }

// shortenLongScene is for traces, where a failing step may depend on hundreds before it. Dropping
// those one by one would take a run for each, so it drops long runs and then bakes (see bakeSteps).
func (k *shrinker) shortenLongScene() {
	const long, pieces = 64, 8
	if len(k.best.Steps) <= long {
		return
	}
	thinCoarsely(k, upTo(len(k.best.Steps)), len(k.best.Steps)/pieces, keepSteps)
	for steps := len(k.best.Steps) / 2; steps > 0 && len(k.best.Steps) > long; steps /= 2 {
		k.tryBaking(steps)
	}
}

// uses returns the resources that a step names. One that a draw names twice is there twice.
func uses(step *scene.Step) []string {
	d := step.Draw
	if d == nil {
		return slices.Compact(slices.Sorted(slices.Values(append(step.Reads(), step.Writes()...))))
	}
	names := slices.Concat(slices.Collect(maps.Values(d.Bind)), d.Attachments(), []string{d.Indices}, slices.Collect(maps.Values(d.Leftover)))
	for _, a := range d.Attributes {
		names = append(names, a.Buffer)
	}
	if d.Indirect != nil {
		names = append(names, d.Indirect.Commands, d.Indirect.Count)
	}
	if d.Query != nil {
		names = append(names, d.Query.Buffer)
	}
	if d.Condition != nil {
		names = append(names, d.Condition.Buffer)
	}
	return names
}

func (k *shrinker) dropUnused() {
	programs, resources := setOf(keys(k.best.Programs)), setOf(slices.Concat(keys(k.best.Buffers), keys(k.best.Images)))
	for _, step := range k.best.Steps {
		for _, name := range uses(&step) {
			delete(resources, name)
		}
		if call := step.Call(); call != nil {
			delete(programs, call.Program)
		}
	}
	thin(k, keys(programs), func(s *scene.Scene, rest []string) {
		kept := setOf(rest)
		maps.DeleteFunc(s.Programs, func(name string, _ *scene.Program) bool { return programs[name] && !kept[name] })
	})
	thin(k, keys(resources), func(s *scene.Scene, rest []string) {
		kept := setOf(rest)
		gone := func(name string) bool { return resources[name] && !kept[name] }
		maps.DeleteFunc(s.Buffers, func(name string, _ *scene.Buffer) bool { return gone(name) })
		maps.DeleteFunc(s.Images, func(name string, _ *scene.Image) bool { return gone(name) })
		s.Checks = slices.DeleteFunc(s.Checks, func(c scene.Check) bool { return gone(c.Resource) || c.Unordered != nil && gone(c.Unordered.Count) })
	})
}

// bakeSteps runs the first steps on the reference, drops them, and makes their result the resources' initial content.
func (k *shrinker) bakeSteps() {
	for steps := len(k.best.Steps) - 1; steps > 0; steps-- {
		baked := k.tryBaking(steps)
		if baked {
			return
		}
		steps -= steps / 4 // a long scene gets fewer trials than it has steps
	}
}

func (k *shrinker) tryBaking(steps int) bool {
	if k.ctx.Err() != nil || steps >= len(k.best.Steps) {
		return false
	}
	start := *k.best
	start.Steps = start.Steps[:steps]
	plan, err := reference.Compile(&start, nil)
	if err != nil {
		return false
	}
	result, err := plan.Run(k.ctx, reference.Options{Profile: start.DefaultProfile()})
	return err == nil && k.try(func(s *scene.Scene) { bake(s, steps, result.Capture) })
}

func bake(s *scene.Scene, steps int, capture *scene.Capture) {
	s.Steps = s.Steps[steps:]
	for name, b := range s.Buffers {
		if content := capture.Resources[name]; !slices.Equal(content, b.Initial()) {
			b.Data, b.Random = content, nil
		}
	}
	for name, m := range s.Images {
		switch content := capture.Resources[name]; {
		case slices.Equal(content, m.Initial()):
		case m.Samples == 1:
			m.Data, m.Fill = content, nil
		default: // a multisample image can start with only one value, so take the first sample's
			m.Fill = nil
			for _, channel := range m.Format.Channels() {
				m.Fill = append(m.Fill, channel.Value(channel.Get(content)))
			}
		}
	}
	// If the remaining steps only draw from an unordered list, its order is now fixed, and its check can go.
	s.Checks = slices.DeleteFunc(s.Checks, func(c scene.Check) bool {
		return c.Unordered != nil && !slices.ContainsFunc(s.Steps, func(step scene.Step) bool {
			return slices.Contains(uses(&step), c.Resource) && (step.Draw == nil || step.Binds(c.Resource))
		})
	})
}

func (k *shrinker) lowerCounts() {
	for i := range k.best.Steps {
		field := func(floor, unit int, of func(*scene.Step) *int) {
			k.lower(*of(&k.best.Steps[i]), floor, unit, func(s *scene.Scene, value int) { *of(&s.Steps[i]) = value })
		}
		switch step := k.best.Steps[i]; {
		case step.Dispatch != nil:
			for axis := range 3 {
				field(1, 1, func(s *scene.Step) *int { return &s.Dispatch.Groups[axis] })
			}
		case step.Draw == nil:
		case step.Draw.Indirect != nil:
			field(1, 1, func(s *scene.Step) *int { return &s.Draw.Indirect.Max })
		default:
			field(1, 1, func(s *scene.Step) *int { return &s.Draw.Vertices.Instances })
			size := corners(step.Draw.Topology)
			field(size, size, func(s *scene.Step) *int { return &s.Draw.Vertices.Count })
			k.try(func(s *scene.Scene) { s.Steps[i].Draw.Vertices.First = 0 })
			k.try(func(s *scene.Scene) { s.Steps[i].Draw.Vertices.BaseInstance = 0 })
			k.try(func(s *scene.Scene) { s.Steps[i].Draw.Vertices.BaseVertex = 0 })
		}
	}
}

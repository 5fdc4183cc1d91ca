package shrink

import (
	"maps"
	"slices"

	"github.com/glcheck/glcheck/internal/hunt/trait"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// dropChecks goes first: nearly any other change breaks an expectation.
func (k *shrinker) dropChecks() {
	k.try(func(s *scene.Scene) { s.Control = nil })
	k.try(func(s *scene.Scene) {
		s.Checks = slices.DeleteFunc(s.Checks, func(c scene.Check) bool { return len(c.OneOf) > 0 && !c.Alternatives && c.Unordered == nil })
	})
	// Without a check that loosens the comparison, a legal result could pass for the failure.
	loosens := func(c scene.Check) bool { return c.Ignore || c.Alternatives || c.Tolerance > 0 || c.Unordered != nil }
	kept := slices.DeleteFunc(slices.Clone(k.best.Checks), func(c scene.Check) bool { return !loosens(c) })
	thin(k, slices.DeleteFunc(slices.Clone(k.best.Checks), loosens), func(s *scene.Scene, rest []scene.Check) { s.Checks = slices.Concat(kept, rest) })
}

func (k *shrinker) dropSteps() {
	thin(k, k.best.Steps, func(s *scene.Scene, rest []scene.Step) { s.Steps = rest })
}

// uses returns the resources that a step names.
func uses(step *scene.Step) (names []string) {
	if call := step.Call(); call != nil {
		names = slices.Collect(maps.Values(call.Bind))
	}
	switch d := step.Draw; {
	case step.Clear != nil:
		return []string{step.Clear.Resource}
	case step.Copy != nil:
		return []string{step.Copy.From, step.Copy.To}
	case step.Resolve != nil:
		return []string{step.Resolve.From, step.Resolve.To}
	case step.Dispatch != nil:
		return append(names, step.Dispatch.Indirect)
	case d != nil:
		names = slices.Concat(names, d.Attachments(), []string{d.Indices}, slices.Collect(maps.Values(d.Leftover)))
		for _, a := range d.Attributes {
			names = append(names, a.Buffer)
		}
		if d.Indirect != nil {
			names = append(names, d.Indirect.Commands, d.Indirect.Count)
		}
	}
	return names
}

func (k *shrinker) dropUnused() {
	programs, resources := keys(k.best.Programs), slices.Concat(keys(k.best.Buffers), keys(k.best.Images))
	for _, step := range k.best.Steps {
		used := uses(&step)
		resources = slices.DeleteFunc(resources, func(name string) bool { return slices.Contains(used, name) })
		programs = slices.DeleteFunc(programs, func(name string) bool { return step.Call() != nil && step.Call().Program == name })
	}
	thin(k, programs, func(s *scene.Scene, rest []string) {
		maps.DeleteFunc(s.Programs, func(name string, _ *scene.Program) bool {
			return slices.Contains(programs, name) && !slices.Contains(rest, name)
		})
	})
	thin(k, resources, func(s *scene.Scene, rest []string) {
		gone := func(name string) bool { return slices.Contains(resources, name) && !slices.Contains(rest, name) }
		maps.DeleteFunc(s.Buffers, func(name string, _ *scene.Buffer) bool { return gone(name) })
		maps.DeleteFunc(s.Images, func(name string, _ *scene.Image) bool { return gone(name) })
		s.Checks = slices.DeleteFunc(s.Checks, func(c scene.Check) bool { return gone(c.Resource) || c.Unordered != nil && gone(c.Unordered.Count) })
	})
}

// bakeSteps replaces the first steps by the content that they give the resources.
func (k *shrinker) bakeSteps() {
	for steps := len(k.best.Steps) - 1; steps > 0 && k.ctx.Err() == nil; steps-- {
		start := clone(k.best)
		start.Steps = start.Steps[:steps]
		plan, err := reference.Compile(start, nil)
		if err != nil {
			return
		}
		result, err := plan.Run(k.ctx, reference.Options{Profile: start.DefaultProfile()})
		if err != nil || k.try(func(s *scene.Scene) { bake(s, steps, result.Capture) }) {
			return
		}
		steps -= steps / 4 // a long scene gets fewer trials than it has steps
	}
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
		default: // a multisample image can only start out plain
			m.Fill = nil
			for _, channel := range m.Format.Channels() {
				m.Fill = append(m.Fill, channel.Value(channel.Get(content)))
			}
		}
	}
	// A list that only draws now read has the order that it was given.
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
			field(3, 3, func(s *scene.Step) *int { return &s.Draw.Vertices.Count })
			k.try(func(s *scene.Scene) { s.Steps[i].Draw.Vertices.First = 0 })
			k.try(func(s *scene.Scene) { s.Steps[i].Draw.Vertices.BaseInstance = 0 })
			k.try(func(s *scene.Scene) { s.Steps[i].Draw.Vertices.BaseVertex = 0 })
		}
	}
}

// defaults each take something out of a draw.
var defaults = func() (resets []func(*scene.Draw)) {
	resets = append(resets, func(d *scene.Draw) { d.State = scene.State{} })
	for _, setting := range trait.Settings {
		resets = append(resets, setting.Reset)
	}
	return append(resets,
		func(d *scene.Draw) { d.Topology = scene.Triangles },
		func(d *scene.Draw) { d.State.Clockwise = false },
		func(d *scene.Draw) { d.State.NoDepthWrite = false },
		func(d *scene.Draw) { d.State.Viewport = nil },
		func(d *scene.Draw) { d.Depth = "" },
		func(d *scene.Draw) { d.Color = nil },
		func(d *scene.Draw) { d.Color = d.Color[:min(len(d.Color), 1)] },
	)
}()

func (k *shrinker) simplifyState() {
	for i, step := range k.best.Steps {
		if step.Draw == nil {
			continue
		}
		for _, reset := range defaults {
			k.try(func(s *scene.Scene) {
				d := s.Steps[i].Draw
				samples := s.SampleCount(d)
				if reset(d); len(d.Attachments()) == 0 {
					d.Samples = samples
				}
			})
		}
	}
}

// dropArguments removes what the shaders no longer use.
func (k *shrinker) dropArguments() {
	for i, step := range k.best.Steps {
		if step.Call() == nil {
			continue
		}
		for _, name := range keys(step.Call().Bind) {
			k.try(func(s *scene.Scene) { delete(s.Steps[i].Call().Bind, name) })
		}
		for _, name := range keys(step.Call().Uniforms) {
			k.try(func(s *scene.Scene) { delete(s.Steps[i].Call().Uniforms, name) })
		}
		if step.Draw != nil {
			for _, name := range keys(step.Draw.Attributes) {
				k.try(func(s *scene.Scene) { delete(s.Steps[i].Draw.Attributes, name) })
			}
		}
	}
}

package trace

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// sceneOf makes a valid scene of any entries, in order. Its resources start with the settled content.
func (h *history) sceneOf(entries []*entry) *scene.Scene {
	a := assembly{
		Scene:   &scene.Scene{Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{}, Programs: map[string]*scene.Program{}},
		content: h.content, fences: map[string]bool{}, queries: map[queryResult]bool{},
	}
	for _, e := range entries {
		step := e.step
		if e.gap != "" || !a.adapt(&step) {
			continue
		}
		a.Steps = append(a.Steps, step)
		for _, name := range slices.Concat(step.Reads(), step.Writes()) {
			a.declare(name, e.declared)
		}
		if call := step.Call(); call != nil {
			a.Programs[call.Program] = e.declared.Programs[call.Program]
		}
	}
	return a.Scene
}

// An assembly is a scene in the making.
type assembly struct {
	*scene.Scene
	content map[string]scene.Words

	fences    map[string]bool
	queries   map[queryResult]bool
	lastQuery *scene.Query // of the last draw
}

type queryResult struct {
	buffer string
	offset int
}

func (a *assembly) declare(name string, declared *scene.Scene) {
	content := a.content[name]
	if buffer := declared.Buffers[name]; buffer != nil && a.Buffers[name] == nil {
		a.Buffers[name] = new(*buffer)
		if content != nil {
			a.Buffers[name].Data = content
		}
	}
	if m := declared.Images[name]; m != nil && a.Images[name] == nil {
		a.Images[name] = new(*m)
		if content != nil {
			a.Images[name].Data, a.Images[name].Fill = content, nil
		}
	}
}

// adapt frees a step of what it needs from earlier steps that the scene lacks.
// It reports whether anything is left of it.
func (a *assembly) adapt(step *scene.Step) bool {
	if step.Fence != "" {
		a.fences[step.Fence] = true
	}
	if step.Wait != nil && step.Wait.Fence != "" && !a.fences[step.Wait.Fence] {
		return false // all that came before the fence is settled
	}
	if c := step.Condition(); c != nil && !a.queries[queryResult{c.Buffer, c.Offset}] {
		content := a.content[c.Buffer]
		if content != nil && (content[c.Offset/4] != 0) == c.Inverted {
			return false
		}
		*step = withoutCondition(step)
	}
	if step.Draw != nil {
		a.adaptQuery(step)
	}
	return true
}

func withoutCondition(step *scene.Step) scene.Step {
	clone := step.Clone()
	switch {
	case clone.Call() != nil:
		clone.Call().Condition = nil
	case clone.Blit != nil:
		clone.Blit.Condition = nil
	default:
		clone.ClearFramebuffer.Condition = nil
	}
	return clone
}

func (a *assembly) adaptQuery(step *scene.Step) {
	query, previous := step.Draw.Query, a.lastQuery
	a.lastQuery = query
	if query == nil {
		return
	}
	a.queries[queryResult{query.Buffer, query.Offset}] = true
	if query.Continues && (previous == nil || previous.Buffer != query.Buffer || previous.Offset != query.Offset) {
		*step = step.Clone()
		step.Draw.Query.Continues = false
	}
}

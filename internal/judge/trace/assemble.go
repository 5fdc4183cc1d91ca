package trace

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// sceneOf makes a valid scene of any sequence of entries. Its resources start with the settled content.
func (h *history) sceneOf(entries []*entry) *scene.Scene {
	a := assembly{
		Scene:   &scene.Scene{Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{}, Programs: map[string]*scene.Program{}},
		content: h.content, fences: map[string]bool{}, queries: map[queryResult]bool{},
	}
	for _, e := range entries {
		if e.gap != "" {
			continue
		}
		step, isNeeded := a.adapt(e.step)
		if !isNeeded {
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

// An assembly is a scene that is being built, with the fences and the queries that its steps so far have set.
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

// adapt returns a step that does not refer to a fence or a query which the scene lacks. The step
// is not needed if it waits for such a fence, or if the settled result of such a query skips it.
func (a *assembly) adapt(step scene.Step) (_ scene.Step, isNeeded bool) {
	if step.Fence != "" {
		a.fences[step.Fence] = true
	}
	if step.Wait != nil && step.Wait.Fence != "" && !a.fences[step.Wait.Fence] {
		return step, false // all that came before the fence is settled
	}
	if c := step.Condition(); c != nil && !a.queries[queryResult{c.Buffer, c.Offset}] {
		content := a.content[c.Buffer]
		if content != nil && (content[c.Offset/4] != 0) == c.Inverted {
			return step, false
		}
		step = withoutCondition(&step)
	}
	if step.Draw != nil {
		a.adaptQuery(&step)
	}
	return step, true
}

func withoutCondition(step *scene.Step) scene.Step {
	clone := step.Clone()
	clone.DropCondition()
	return clone
}

// adaptQuery makes a draw start its query anew if the draw that it continues is not in the scene.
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

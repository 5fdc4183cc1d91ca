package shrink

import (
	"maps"
	"math"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// repair removes what an edit has left dangling, such as a wait whose fence is gone or a condition whose
// query is. Otherwise the scene would be invalid, and the steps with that fence or query could never be dropped.
func repair(s *scene.Scene) {
	fences := map[string]bool{"": true}
	s.Steps = slices.DeleteFunc(s.Steps, func(step scene.Step) bool {
		fences[step.Fence] = true
		return step.Wait != nil && !fences[step.Wait.Fence]
	})
	queries := map[scene.Condition]bool{}
	var previous *scene.Query
	for i := range s.Steps {
		step := &s.Steps[i]
		if c := step.Condition(); c != nil && !queries[scene.Condition{Buffer: c.Buffer, Offset: c.Offset}] {
			step.DropCondition()
		}
		if call := step.Call(); call != nil {
			maps.DeleteFunc(call.Views, func(key string, _ scene.View) bool { return call.Bind[key] == "" })
		}
		d := step.Draw
		if d == nil {
			continue
		}
		fitAttachments(s, d)
		if q := d.Query; q != nil {
			q.Continues = q.Continues && previous != nil && previous.Buffer == q.Buffer && previous.Offset == q.Offset
			queries[scene.Condition{Buffer: q.Buffer, Offset: q.Offset}] = true
		}
		previous = d.Query
	}
}

// fitAttachments gives a draw the size that its attachments share.
func fitAttachments(s *scene.Scene, d *scene.Draw) {
	if len(d.Attachments()) == 0 {
		return
	}
	d.Width, d.Height = math.MaxInt, math.MaxInt
	color, depth := d.Framebuffer()
	for _, part := range append(color, depth) {
		if m := s.Images[part.Resource]; m != nil {
			width, height := m.Size(part.View.Level)
			d.Width, d.Height = min(d.Width, width), min(d.Height, height)
		}
	}
}

package tracker

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// apitrace reports the stores to a coherent mapping before a draw, a dispatch or a transfer of pixels, but
// not before a copy between buffers. So the bytes of a staging buffer arrive after the copy that read
// them, and would seem to race with it. This file moves them back to where the program stored them.

// A stagedCopy is a copy from a coherent mapping, with no draw or dispatch since.
type stagedCopy struct {
	from *store
	span
	to    *buffer
	step  scene.Step
	frame int
	index int // of the step within its frame
}

const maxStagedCopies = 4096

// noteCopy follows the step of a copy between buffers.
func (t *Tracker) noteCopy(from *buffer, r span, to *buffer) {
	steps := t.frame.Scene.Steps
	if m := from.mapping; m != nil && m.has(gl.MAP_COHERENT_BIT) && m.has(gl.MAP_WRITE_BIT) && len(steps) > 0 && steps[len(steps)-1].Copy != nil {
		t.staged = append(t.staged[max(len(t.staged)-maxStagedCopies, 0):], stagedCopy{from.store, r, to, steps[len(steps)-1], t.frameNumber(), len(steps) - 1})
	}
}

// write emits the stores to a range of a mapping. Each part comes before the first staged copy that reads it.
func (t *Tracker) write(b *buffer, r span, data []byte) {
	step := func(part span) scene.Step {
		return scene.Step{Write: &scene.Write{Buffer: t.declare(b), Offset: part.offset, Size: part.size, Data: toWords(data[part.offset-r.offset:][:part.size])}}
	}
	for rest := r; rest.size > 0; {
		part, first := rest, -1
		for i, c := range t.staged {
			switch {
			case c.from != b.store || !c.overlaps(part):
			case c.offset > part.offset:
				part.size = c.offset - part.offset
			case first < 0:
				part.size, first = min(part.end(), c.end())-part.offset, i
			}
		}
		rest = span{part.end(), rest.size - part.size}
		switch {
		case first < 0:
			t.emit(step(part))
		case t.staged[first].frame == t.frameNumber():
			t.emit(step(part))
			t.moveLastStep(t.staged[first].index)
		default:
			t.finish()
			t.emit(step(part))
			t.repeat(t.staged[first])
		}
	}
}

// moveLastStep puts the frame's last step at an earlier index.
func (t *Tracker) moveLastStep(index int) {
	steps := t.frame.Scene.Steps
	last := steps[len(steps)-1]
	copy(steps[index+1:], steps[index:])
	steps[index] = last
	for i, c := range t.staged {
		if c.frame == t.frameNumber() && c.index >= index {
			t.staged[i].index++
		}
	}
	for i, gap := range slices.Backward(t.frame.Gaps) {
		if gap.Before <= index {
			break
		}
		t.frame.Gaps[i].Before++
	}
}

// repeat emits a copy of an earlier frame again, now that its bytes are known. No draw has used its result.
func (t *Tracker) repeat(c stagedCopy) {
	if s := c.to.store; s != nil && s.resource != nil && s.resource.name == c.step.Copy.To && t.live[s.resource.name] {
		t.use(s.resource)
		t.emitFor(c.step.Origin, c.step)
	}
}

package hazard

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// A Feedback follows an image that a draw both samples and has attached (9.3.1).
// It remembers the texels that were rendered and read since the image was last detached.
type Feedback struct {
	name     string
	describe func(cell int) string
	isDepth  bool
	texels   []feedbackTexel
}

type feedbackTexel struct {
	rendered stamp // the first of the draw that last did, or 0
	read     stamp
	reader   Identity
	isShared bool // more than one invocation of that draw has read it
}

// NewFeedback returns the feedback of an image whose attached level has some texels.
func NewFeedback(name string, texels int, isDepth bool, describe func(cell int) string) *Feedback {
	return &Feedback{name, describe, isDepth, make([]feedbackTexel, texels)}
}

// Reset notes that the image is detached or replaced.
func (f *Feedback) Reset() { clear(f.texels) }

const feedbackMend = "sample a copy of the image, or keep to texels that are not being rendered; " +
	"a fragment may also read its own texel, if nothing else renders to it"

// Sampled notes that a lane reads a texel of an attachment.
func (w *Watcher) Sampled(site *ir.Site, f *Feedback, cell uint32, lane int) {
	if cell >= uint32(len(f.texels)) { // another level
		return
	}
	t, first := &f.texels[cell], w.running().first
	if t.rendered != 0 {
		step := w.actor(t.rendered).Step
		// The rule speaks of the outputs of fragment shaders, which an earlier draw's depth is not.
		// And a memory barrier is the nearest that a scene has to a texture barrier.
		isDoubtful := f.isDepth && t.rendered != first || t.rendered < w.horizonOf(scene.TextureFetchBarrier)
		w.feedbackLoop(site, f, isDoubtful, func() string {
			return fmt.Sprintf("%s reads %s, which step %d has rendered, and the image has stayed attached", w.who(lane), f.describe(int(cell)), step+1)
		})
	}
	me := w.identity(lane)
	if t.read >= first {
		t.isShared = t.isShared || t.reader != me || w.stage != Fragment
		return
	}
	t.read, t.reader, t.isShared = first+stamp(site.Index)<<flagBits, me, w.stage != Fragment
}

// Rendered notes that a fragment of a triangle writes a texel of an attachment. Pixel is as in [Identity.Group].
func (w *Watcher) Rendered(f *Feedback, cell, pixel, triangle uint32) {
	t, first := &f.texels[cell], w.running().first
	t.rendered = first
	isOwn := !t.isShared && t.reader.Group == pixel && (t.read < first || t.reader.Member == triangle)
	if t.read == 0 || isOwn {
		return
	}
	reader := w.actor(t.read)
	w.feedbackLoop(reader.site, f, t.read < first, func() string {
		return fmt.Sprintf("step %d renders to %s, which another invocation of step %d reads", w.running().Step+1, f.describe(int(cell)), reader.Step+1)
	})
}

func (w *Watcher) feedbackLoop(site *ir.Site, f *Feedback, isWarning bool, note func() string) {
	w.report(cause{rule: "VAL-5", subject: f.name, place: withoutColumn(site.Position()), isWarning: isWarning}, func() *Finding {
		return at(site.Pos, "VAL-5", fmt.Sprintf("`%s` is sampled where it is being rendered to, with no texture barrier", f.name), feedbackMend, note())
	})
}

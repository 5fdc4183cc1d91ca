package hazard

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A Feedback follows an image that a draw both samples and has attached (9.3.1). It remembers the
// texels that were rendered and read since their level and layer were attached, or since a texture barrier.
type Feedback struct {
	name     string
	describe func(cell int) string
	isDepth  bool
	surfaces map[int]*feedbackSurface // by their first cell
	attached []*feedbackSurface
}

// A feedbackSurface is one layer of one level.
type feedbackSurface struct {
	first  int
	texels []feedbackTexel
	since  stamp // what happened before is forgotten
}

type feedbackTexel struct {
	rendered stamp // the first stamp of the draw that last rendered it, or 0
	read     stamp
	reader   Identity
	isShared bool // more than one invocation of that draw has read it
}

// NewFeedback returns the feedback of an image that is not attached yet.
func NewFeedback(name string, isDepth bool, describe func(cell int) string) *Feedback {
	return &Feedback{name: name, describe: describe, isDepth: isDepth, surfaces: map[int]*feedbackSurface{}}
}

// Attach notes the surfaces of an image that the running draw has attached. Any others are detached.
func (d *Detector) Attach(f *Feedback, surfaces []zone.Box) {
	before := f.attached
	f.attached = nil
	for _, box := range surfaces {
		first := box.Cell(0, 0, 0)
		if f.surfaces[first] == nil {
			f.surfaces[first] = &feedbackSurface{first: first, texels: make([]feedbackTexel, box.Cells())}
		}
		s := f.surfaces[first]
		if !slices.Contains(before, s) {
			s.since = d.running().first
		}
		f.attached = append(f.attached, s)
	}
}

// texel returns nil for a cell that is not attached.
func (f *Feedback) texel(cell int) *feedbackTexel {
	for _, s := range f.attached {
		if cell < s.first || cell >= s.first+len(s.texels) {
			continue
		}
		t := &s.texels[cell-s.first]
		if max(t.rendered, t.read) < s.since {
			*t = feedbackTexel{}
		}
		return t
	}
	return nil
}

// Reset forgets some texels, which something other than a draw has replaced. The receiver may be nil.
func (f *Feedback) Reset(box zone.Box) {
	if f == nil {
		return
	}
	for _, s := range f.attached {
		for first, end := range box.Runs() {
			clear(s.texels[min(max(first-s.first, 0), len(s.texels)):min(max(end-s.first, 0), len(s.texels))])
		}
	}
}

const feedbackMend = "sample a copy of the image, or keep to texels that are not being rendered; " +
	"a fragment may also read its own texel, if nothing else renders to it"

// Sampled notes that a lane reads a texel of an attachment.
func (w *Watcher) Sampled(site *ir.Site, f *Feedback, cell uint32, lane int) {
	t, first := f.texel(int(cell)), w.running().first
	if t == nil {
		return
	}
	if t.rendered != 0 {
		step := w.actor(t.rendered).Step
		// Two cases are only warnings. The rule speaks of the outputs of fragment shaders, and an earlier
		// draw's depth is not one. And a GL_TEXTURE_FETCH_BARRIER_BIT makes drivers flush the same caches as a
		// texture barrier does.
		isWarning := f.isDepth && t.rendered != first || t.rendered < w.horizonOf(scene.TextureFetchBarrier)
		w.feedbackLoop(site, f, isWarning, t.rendered < first, func() string {
			return fmt.Sprintf("%s reads %s, which %s has rendered, and the image has stayed attached", w.who(lane), f.describe(int(cell)), w.StepName(step))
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
	t, first := f.texel(int(cell)), w.running().first
	if t == nil {
		return
	}
	t.rendered = first
	isOwn := !t.isShared && t.reader.Group == pixel && (t.read < first || t.reader.Member == triangle)
	if t.read == 0 || isOwn {
		return
	}
	reader := w.actor(t.read)
	w.feedbackLoop(reader.site, f, t.read < first, t.read < first, func() string {
		return fmt.Sprintf("%s renders to %s, which another invocation of %s reads", w.StepName(w.Step()), f.describe(int(cell)), w.StepName(reader.Step))
	})
}

func (w *Watcher) feedbackLoop(site *ir.Site, f *Feedback, isWarning, acrossDraws bool, note func() string) {
	w.report(cause{rule: "VAL-5", subject: f.name, place: withoutColumn(site.Position()), isWarning: isWarning}, func() *Finding {
		mend := feedbackMend
		if acrossDraws {
			mend = fmt.Sprintf(w.Advice("put a `texture_barrier` step before %s; or %s", "add `glTextureBarrier()` before %s; or %s"), w.stepPlace(w.Step()), mend)
		}
		return at(site.Pos, "VAL-5", w.scene.ResourceName(f.name)+" is sampled where it is being rendered to, with no texture barrier", mend, note())
	})
}

package trace

import (
	"context"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace"
)

// An entry is a step of a trace, or a call that has none.
type entry struct {
	step     scene.Step
	frame    int
	declared *scene.Scene // has the resources and the program that the step names, and no steps
	footprint

	gap string // why the reference cannot run the call; empty if it can
}

// isSynchronization reports whether the entry only orders others.
func (e *entry) isSynchronization() bool {
	kind := e.step.Kind()
	return e.gap == "" && (kind == scene.BarrierStep || kind == scene.TextureBarrierStep || kind == scene.FenceStep || kind == scene.WaitStep)
}

// A history is all that later frames can depend on: the content that old steps have
// left, and the steps since. Steps that nothing depends on are dropped without being run.
type history struct {
	content map[string]scene.Words // of the resources that settled steps have changed
	unknown pieceSet               // the pieces of that content that a gap has reached
	entries []*entry

	alive  pieceSet        // the resources that the application still has
	stored map[string]bool // those of them that a shader has stored to

	programs programs

	ignoresRaces bool // no step is kept only because it may race with a later frame
}

func newHistory() *history {
	return &history{content: map[string]scene.Words{}, unknown: pieceSet{}, alive: pieceSet{}, stored: map[string]bool{}, programs: programs{}}
}

// add appends a frame.
func (h *history) add(frame *apitrace.Frame, file string) {
	s := frame.Scene
	declared := &scene.Scene{Buffers: s.Buffers, Images: s.Images, Programs: s.Programs}
	gaps := frame.Gaps
	for i := 0; i <= len(s.Steps); i++ {
		for ; len(gaps) > 0 && gaps[0].Before <= i; gaps = gaps[1:] {
			h.entries = append(h.entries, gapEntry(gaps[0], frame.Number, declared, file))
		}
		if i < len(s.Steps) {
			step := &s.Steps[i]
			h.entries = append(h.entries, &entry{step: *step, frame: frame.Number, declared: declared, footprint: footprintOf(s, step, h.programs.stored(s, step))})
			for _, name := range h.entries[len(h.entries)-1].stored {
				h.stored[name] = true
			}
		}
	}
	for _, name := range slices.Concat(s.BufferNames(), s.ImageNames()) {
		h.alive[name] = piecesOf(s, name)
	}
	for _, name := range frame.Deleted {
		delete(h.alive, name)
	}
}

func gapEntry(gap apitrace.Gap, frame int, declared *scene.Scene, file string) *entry {
	e := &entry{frame: frame, declared: declared, gap: gap.Reason}
	e.step = scene.Step{Origin: &gap.Origin, Position: scene.Position{File: file, Line: gap.Origin.Number}}
	e.changed = pieceSet{}
	for _, name := range gap.Writes {
		e.changed[name] = piecesOf(declared, name)
	}
	return e
}

// A race can span frames. So that it is seen, the steps that may take part in one are
// judged again with the next part, for this many frames. Applications keep up to three in flight.
const (
	storeLeadIn   = 1
	mappingLeadIn = 3
)

// mayRaceInto reports whether an entry may conflict with a step of a later frame.
func (h *history) mayRaceInto(e *entry, frame int) bool {
	if e.frame < frame-mappingLeadIn {
		return false
	}
	if h.ignoresRaces {
		return e.isSynchronization()
	}
	for _, touched := range []pieceSet{e.inputs, e.changed} {
		for name := range touched {
			buffer := e.declared.Buffers[name]
			if buffer != nil && buffer.Mapping != "" || h.stored[name] && e.frame >= frame-storeLeadIn {
				return true
			}
		}
	}
	return e.isSynchronization()
}

// prune drops the entries before a frame on which neither it, nor a later one, can depend.
// If more frames are to come, they may read whatever is alive.
func (h *history) prune(frame int, hasFuture bool) {
	needed := pieceSet{}
	if hasFuture {
		needed.add(h.alive)
	}
	named := maps.Clone(h.alive)
	var kept []*entry
	for _, e := range slices.Backward(h.entries) {
		if e.frame < frame && !needed.meets(e.changed) && !h.mayRaceInto(e, frame) {
			if e.step.Draw != nil && e.frame >= frame-mappingLeadIn && (len(kept) == 0 || !kept[len(kept)-1].step.TextureBarrier) {
				kept = append(kept, e.asTextureBarrier())
			}
			continue
		}
		kept = append(kept, e)
		needed.remove(e.replaced)
		for _, touched := range []pieceSet{e.inputs, e.tested} {
			needed.add(touched)
			named.add(touched)
		}
		named.add(e.changed)
	}
	slices.Reverse(kept)
	h.entries = kept
	maps.DeleteFunc(h.content, func(name string, _ scene.Words) bool { return named[name] == 0 })
	maps.DeleteFunc(h.unknown, func(name string, _ pieces) bool { return named[name] == 0 })
	maps.DeleteFunc(h.stored, func(name string, _ bool) bool { return named[name] == 0 })
	h.programs.forgetAllBut(kept)
}

// asTextureBarrier stands in for a draw that is dropped. By binding another framebuffer,
// the draw may have ended a feedback loop between its neighbours.
func (e *entry) asTextureBarrier() *entry {
	return &entry{step: scene.Step{Position: e.step.Position, Origin: e.step.Origin, TextureBarrier: true}, frame: e.frame, declared: e.declared}
}

// settle runs the entries that can no longer race with a frame, and keeps their results in
// their place. It returns the gaps among them.
func (h *history) settle(ctx context.Context, frame int) (gaps []*entry, err error) {
	count := slices.IndexFunc(h.entries, func(e *entry) bool { return e.frame >= frame-mappingLeadIn })
	if count < 0 {
		count = len(h.entries)
	}
	old := h.entries[:count]
	h.findGaps(old)
	known, unknown := h.separate(old)
	if slices.ContainsFunc(known, func(e *entry) bool { return e.step.Invalidate == nil }) {
		if err := h.run(ctx, known); err != nil {
			return nil, err
		}
	}
	h.unknown, h.entries = unknown, slices.Concat(lastingInvalidations(old), h.entries[count:])
	return gapsAmong(old), nil
}

func gapsAmong(entries []*entry) []*entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.gap == "" })
}

// run uses the default profile, so that what a driver is given later does not depend on the driver.
func (h *history) run(ctx context.Context, entries []*entry) error {
	s := h.sceneOf(entries)
	plan, err := reference.Compile(s, nil)
	if err != nil {
		return err
	}
	result, err := plan.Run(ctx, reference.Options{Profile: s.DefaultProfile()})
	if err != nil {
		return err
	}
	for _, e := range entries {
		for name := range e.changed {
			if content := result.Capture.Resources[name]; content != nil {
				h.content[name] = content
			}
		}
	}
	return nil
}

// lastingInvalidations returns the invalidations that nothing has written over. Content
// cannot say that it is undefined, so these stay steps.
func lastingInvalidations(entries []*entry) (lasting []*entry) {
	written := pieceSet{}
	for _, e := range slices.Backward(entries) {
		if e.step.Invalidate != nil && e.gap == "" && !written.meets(e.changed) {
			lasting = append(lasting, e)
		}
		written.add(e.changed)
	}
	slices.Reverse(lasting)
	return lasting
}

// weight estimates the bytes that the entries hold.
func (h *history) weight() (bytes int) {
	const entryBytes = 2 << 10
	for _, e := range h.entries {
		bytes += entryBytes + uploadedBytes(&e.step)
	}
	return bytes
}

func uploadedBytes(step *scene.Step) int {
	switch {
	case step.Upload != nil:
		return 4 * len(step.Upload.Data)
	case step.Write != nil:
		return step.Write.Size
	}
	return 0
}

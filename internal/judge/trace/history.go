package trace

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace"
)

// An entry is a step of a trace, or a gap, whose step has only a position and an origin.
type entry struct {
	step     scene.Step
	frame    int
	declared *scene.Scene // declares the resources and the program that the step names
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
	unknown pieceSet               // the pieces of that content that depend on a gap
	entries []*entry

	alive  pieceSet        // the resources that the application still has
	stored map[string]bool // those of them that a shader has stored to

	programs programs

	ignoresRaces bool          // no step is kept only because it may race with a later frame
	frameTimeout time.Duration // for each frame whose steps are settled; 0: none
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

// A race can span frames. To see it, a part repeats the earlier steps that may take part in one: those that
// touch what shaders store to from the frame before, and those that touch mapped buffers from three, which is
// as many frames as applications keep in flight.
const (
	storeRaceFrames   = 1
	mappingRaceFrames = 3
)

// mayRaceInto reports whether an entry may conflict with a step of a later frame.
func (h *history) mayRaceInto(e *entry, frame int) bool {
	if e.frame < frame-mappingRaceFrames {
		return false
	}
	if h.ignoresRaces {
		return e.isSynchronization()
	}
	for _, touched := range []pieceSet{e.inputs, e.changed} {
		for name := range touched {
			buffer := e.declared.Buffers[name]
			if buffer != nil && buffer.Mapping != "" || h.stored[name] && e.frame >= frame-storeRaceFrames {
				return true
			}
		}
	}
	return e.isSynchronization()
}

// prune drops the entries of earlier frames that the given frame and later ones cannot depend on. It is a
// backward liveness pass. If more frames are to come, they may read any resource that is alive.
func (h *history) prune(frame int, hasFuture bool) {
	needed := pieceSet{}
	if hasFuture {
		needed.add(h.alive)
	}
	named := maps.Clone(h.alive) // whatever an entry that is kept may still refer to
	var kept []*entry
	for _, e := range slices.Backward(h.entries) {
		if e.frame < frame && !needed.overlaps(e.changed) && !h.mayRaceInto(e, frame) {
			if e.step.Draw != nil && e.frame >= frame-mappingRaceFrames && (len(kept) == 0 || !kept[len(kept)-1].step.TextureBarrier) {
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
	count := slices.IndexFunc(h.entries, func(e *entry) bool { return e.frame >= frame-mappingRaceFrames })
	if count < 0 {
		count = len(h.entries)
	}
	old := h.entries[:count]
	h.findGaps(old)
	known, unknown := h.knownEntries(old)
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

// run runs entries on the reference, and keeps what they change. It uses the default profile, so that what a
// driver is given later does not depend on the driver.
func (h *history) run(ctx context.Context, entries []*entry) error {
	s := h.sceneOf(entries)
	plan, err := reference.Compile(s, nil)
	if err != nil {
		return err
	}
	frames := slices.CompactFunc(slices.Clone(entries), func(a, b *entry) bool { return a.frame == b.frame })
	timeout := h.frameTimeout * time.Duration(len(frames))
	limited, cancel := device.WithTimeout(ctx, timeout)
	defer cancel()
	step := 0
	result, err := plan.Run(limited, reference.Options{
		Profile: s.DefaultProfile(),
		Between: func(next int, _ []string, _ map[string]scene.Words) { step = min(next, len(s.Steps)-1) },
	})
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		return &slowStep{scene.Finding{
			Position: s.Steps[step].Position,
			Message:  fmt.Sprintf("%s, which later frames depend on, was still running on the reference after %v", s.StepName(step), timeout),
			Mend:     "look for a loop that never ends; if the frames are just large, raise --timeout",
		}}
	}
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

// A slowStep is a step that outlasted the timeout while it was being settled.
type slowStep struct{ scene.Finding }

func (s *slowStep) Error() string { return s.Message }

// lastingInvalidations returns the invalidations that nothing has written over. They must remain steps, since
// initial content cannot be marked as undefined.
func lastingInvalidations(entries []*entry) (lasting []*entry) {
	written := pieceSet{}
	for _, e := range slices.Backward(entries) {
		if e.step.Invalidate != nil && e.gap == "" && !written.overlaps(e.changed) {
			lasting = append(lasting, e)
		}
		written.add(e.changed)
	}
	slices.Reverse(lasting)
	return lasting
}

// pendingBytes estimates the memory that the entries hold.
func (h *history) pendingBytes() (bytes int) {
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

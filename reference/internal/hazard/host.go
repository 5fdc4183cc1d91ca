package hazard

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// This file checks the host's writes to mapped memory. They wait for nothing, so every earlier
// command may still be running, unless the host has waited for a fence that came after it (TR-1).
//
// The witnesses of a shadow tell what shaders have used. All other uses are kept byte by byte,
// since 16-bit indices that are streamed share their words.

const usePageBytes = 1024

// A usePage holds the stamp of the latest use of each byte.
type usePage [usePageBytes]stamp

// FollowUses makes the shadow of a buffer remember what [Detector.HostWrite] needs.
func (s *Shadow) FollowUses() { s.uses = make([]*usePage, 4*s.cells/usePageBytes+1) }

// IsMapped reports whether the shadow follows uses. The receiver may be nil.
func (s *Shadow) IsMapped() bool { return s != nil && s.uses != nil }

// Use notes that the running step reads or writes some bytes of a buffer without a shader.
func (d *Detector) Use(s *Shadow, consumer Consumer, offset, size int) {
	if !s.IsMapped() {
		return
	}
	now := d.stampOf(consumer)
	for at := max(offset, 0); at < min(offset+size, 4*int(s.cells)); at++ {
		if s.uses[at/usePageBytes] == nil {
			s.uses[at/usePageBytes] = new(usePage)
		}
		s.uses[at/usePageBytes][at%usePageBytes] = now
	}
}

// Fence notes a glFenceSync.
func (d *Detector) Fence(name string) { d.fences[name] = d.next }

// Wait notes that the host waits for a fence, or with no name for all commands.
func (d *Detector) Wait(fence string) {
	if fence == "" {
		d.finished = d.next
	}
	d.finished = max(d.finished, d.fences[fence])
}

// HostWrite checks a write that changes some bytes of a mapped buffer.
func (d *Detector) HostWrite(s *Shadow, offset, size int) {
	for at := offset; at < offset+size; at++ {
		if page := s.uses[at/usePageBytes]; page != nil && page[at%usePageBytes] >= d.finished {
			d.stillInUse(s, at, witness{stamp: page[at%usePageBytes]})
			return
		}
	}
	for kind := range accessKinds {
		for _, p := range []*witnessTable{&s.latest[kind], &s.concurrent[kind]} {
			for cell, w := range s.witnesses(p, kind, zone.Bytes(offset, size), d.finished) {
				if w.stamp.stage() != FixedFunction {
					d.stillInUse(s, max(4*cell, offset), *w)
					return
				}
			}
		}
	}
	if d.scene.Buffers[s.name].Mapping == scene.FlushedMapping { // a fence alone makes no store reach such a mapping (6.3)
		d.Consume(s, hostMapping, zone.Bytes(offset, size))
	}
}

func (d *Detector) stillInUse(s *Shadow, at int, w witness) {
	c := cause{rule: "TR-1", subject: s.name, place: d.placeOf(d.Step())}
	if d.findings[c] != nil {
		return
	}
	user := d.actor(w.stamp)
	f := &Finding{Extent: Extent{Resource: s.name}}
	f.Position, f.Rule = d.steps[d.Step()].Position, c.rule
	f.Message = fmt.Sprintf("%s changes mapped memory of %s that %s may still be using",
		d.commandName(d.Step()), d.scene.ResourceName(s.name), d.scene.StepName(user.Step))
	use := "the command itself uses it"
	if user.site != nil {
		use = fmt.Sprintf("%s %s", w.describe(w.stamp.stage()), user.accessPhrase())
	}
	f.Notes = append([]string{fmt.Sprintf("byte %d: %s, and the host has not waited for a fence that came after", at, use)}, d.groupNotes(user.Step)...)
	f.Mend = fmt.Sprintf(d.Advice(
		"put a `fence` after %s and `wait` for it before %s, or write to another part of the buffer",
		"add `glFenceSync` after %s and wait for it with `glClientWaitSync` before %s, or write to another part of the buffer",
	), d.stepPlace(user.Step), d.stepPlace(d.Step()))
	d.add(c, 0, f)
}

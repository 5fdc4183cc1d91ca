package hazard

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
)

// This file gives advice on a race where the shader tries to hand data over through a flag or a lock.

// A handover is a store that the source passes on to another access through a flag or a lock.
type handover struct {
	store   *ir.Site
	storer  witness
	release *ir.Site
}

// findHandover looks for a signal after either access, and a read of that signal before the other.
func (c conflict) findHandover() (h handover, ok bool) {
	sites := c.running().Sites
	for _, pair := range [...][2]witness{{c.earlier, c.later}, {c.later, c.earlier}} {
		from, to := c.actor(pair[0].stamp).site, c.actor(pair[1].stamp).site
		if from == nil || to == nil || !from.Changes() {
			continue
		}
		for _, release := range sites[from.Index+1:] {
			acquires := func(s *ir.Site) bool {
				return s.Name == release.Name && (s.Tested || s.Relayed) && (s.Access == ir.Update || s.Signals)
			}
			isSignal := release.Access == ir.Update || release.BesideAtomic || release.Signals
			if isSignal && release.Changes() && release.Name != from.Name && release.Space != ir.SharedSpace &&
				slices.ContainsFunc(sites[:to.Index], acquires) {
				return handover{from, pair[0], release}, true
			}
		}
	}
	return h, false
}

// handoverAdvice says which link is missing from a handover.
func (c conflict) handoverAdvice(h handover) (message, mend string) {
	signal := fmt.Sprintf("`%s` (%s)", h.release.Name, line(h.release.Pos))
	incoherent, isFenced := c.incoherentSite(), h.store.Fenced && h.release.FencesBefore > h.store.FencesBefore
	switch {
	case !isFenced:
		mend = "call memoryBarrier() after the store, before the change to " + signal
		if incoherent != nil {
			mend += ", and " + declareCoherent(incoherent)
		}
		return fmt.Sprintf("is handed on through `%s` with no memory barrier after its store", h.release.Name), mend
	case incoherent != nil:
		return fmt.Sprintf("is handed on through `%s` but is not coherent", h.release.Name), declareCoherent(incoherent)
	case h.storer.stamp.stage() == Compute && c.isUnannounced(h.storer):
		return fmt.Sprintf("is handed on through `%s` by an invocation that has not waited for the one that stores it", h.release.Name),
			"call barrier() after the memory barrier, so that the whole workgroup has stored before one invocation changes " + signal
	}
	return fmt.Sprintf("is used before `%s` shows that it is ready", h.release.Name),
		"check the test on the value of " + signal + ": it must pass only once every store that it stands for is done"
}

// isUnannounced reports whether a storing invocation has made no release, while another of its workgroup has
// made one without waiting for it.
func (c conflict) isUnannounced(storer witness) bool {
	if c.signals == nil || len(c.signals.own[invocation{storer.Identity, Compute}]) > 0 || len(c.signals.byTeam[storer.Group]) > 0 {
		return false
	}
	for who := range c.signals.own {
		if who.Group == storer.Group {
			return true
		}
	}
	return false
}

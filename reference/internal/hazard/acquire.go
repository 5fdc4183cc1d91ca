package hazard

import (
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
)

// An acquired is what an invocation has acquired: for some sequences, their first so many changes. It is an
// immutable graph whose nodes hold one such prefix or the union of two sets, so that invocations and releases
// can share it. Nil is the empty set.
type acquired struct {
	sequence *sequence // nil in a union
	length   int
	rest     [2]*acquired
}

// with returns the set with all of a sequence so far.
func (a *acquired) with(seq *sequence) *acquired {
	switch {
	case a == nil || a.sequence != seq:
		return &acquired{seq, seq.length, [2]*acquired{a}}
	case a.length == seq.length:
		return a
	}
	return &acquired{seq, seq.length, a.rest}
}

func union(a, b *acquired) *acquired {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return &acquired{rest: [2]*acquired{a, b}}
}

// reachesBeyond reports whether the set may hold any sequence other than seq.
func (a *acquired) reachesBeyond(seq *sequence) bool {
	return a != nil && (a.sequence != seq || a.rest != [2]*acquired{})
}

// A search finds all that a set acquires, directly or through others, nearest first.
// It goes only as far as each question needs: a chained scan would otherwise take quadratic time.
type search struct {
	lengths map[*sequence]int
	queue   []*acquired
	seen    map[*acquired]bool
}

// An effort is how many steps a search may take for one question.
type effort int

const (
	quickSearch effort = 4  // for questions where a wrong "no" only keeps a witness for longer
	longSearch  effort = 16 // a search that took more is remembered in a shortcut
	fullSearch  effort = 1 << 30
)

func (s *search) visit(a *acquired) {
	if a != nil && !s.seen[a] {
		s.seen[a], s.queue = true, append(s.queue, a)
	}
}

func (s *search) step() {
	a := s.queue[0]
	s.queue = s.queue[1:]
	s.visit(a.rest[0])
	s.visit(a.rest[1])
	known := s.lengths[a.sequence]
	if a.length <= known {
		return
	}
	s.lengths[a.sequence] = a.length
	passed := a.sequence.passed
	from, _ := slices.BinarySearchFunc(passed, known, func(p passedOn, position int) int { return p.position - position })
	for ; from < len(passed) && passed[from].position < a.length; from++ {
		s.visit(passed[from].acquired)
	}
}

// hasAcquired reports whether a lane has acquired the first changes of a sequence.
func (w *Watcher) hasAcquired(lane int, seq *sequence, length int, steps effort) bool {
	a := w.batch.lanes[lane].acquired
	if a == nil {
		return false
	}
	if a.sequence == seq && a.length >= length {
		return true
	}
	if a.rest == [2]*acquired{} && (steps == quickSearch || len(a.sequence.passed) == 0) {
		return false
	}
	s := w.batch.searches[a]
	if s == nil {
		s = &search{lengths: map[*sequence]int{}, seen: map[*acquired]bool{}}
		s.visit(a)
		w.batch.searches[a] = s
	}
	var taken effort
	for ; s.lengths[seq] < length && len(s.queue) > 0 && taken < steps; taken++ {
		s.step()
	}
	isFound := s.lengths[seq] >= length
	if me := &w.batch.lanes[lane]; isFound && taken > longSearch {
		me.shortcuts = &acquired{seq, s.lengths[seq], [2]*acquired{me.shortcuts}}
	}
	return isFound
}

// An ordering is how well one access is ordered before another.
type ordering uint8

const (
	unordered ordering = iota

	// byBarrierAlone is a store that is followed by barrier() and then by another invocation's memory barrier
	// and release, but by no memory barrier of its own. MEM-5 does not promise that this publishes it, so it
	// is a race, with advice of its own.
	byBarrierAlone
	isOrdered
)

// signalled returns how releases and acquires order an access of this command before a lane's.
func (w *Watcher) signalled(earlier *witness, from *ir.Site, lane int, steps effort) (best ordering) {
	if w.signals == nil || from.Space&ir.WritableSpaces == 0 || w.batch.lanes[lane].acquired == nil {
		return unordered
	}
	if w.signals.releases > maxReleases {
		return isOrdered
	}
	space, then := bits.TrailingZeros32(uint32(from.Space)), earlier.time
	isNear := w.stage == Compute && earlier.Group == w.Groups[lane]
	covers := func(f *fences) bool { return f.device[space] > then || isNear && f.workgroup[space] > then }
	for _, r := range slices.Backward(w.signals.own[invocation{earlier.Identity, earlier.stamp.stage()}]) {
		if covers(&r.fenced) && w.hasAcquired(lane, r.sequence, r.position+1, steps) {
			return isOrdered
		}
	}
	for _, r := range slices.Backward(w.signals.byTeam[earlier.Group]) {
		met := &r.team.members[min(int(earlier.Member), len(r.team.members)-1)]
		passesOn, how := r.fenced.device[space] > then, isOrdered
		switch {
		case met.time <= then:
			continue
		case !from.Changes(), from.Space == ir.SharedSpace, covers(&met.fenced), passesOn && met.fenced.workgroup[space] > then:
		case passesOn:
			how = byBarrierAlone
		default:
			continue
		}
		if how > best && w.hasAcquired(lane, r.sequence, r.position+1, steps) {
			best = how
		}
	}
	return best
}

// hasReadLatest reports whether a lane has read the latest change of a cell. Its next
// access to that cell then comes after all changes so far.
func (w *Watcher) hasReadLatest(site *ir.Site, t touch) bool {
	seq := w.signals.sequences[w.signalWord(site, w.shadow, t.cell, int(t.lane))]
	return seq != nil && w.hasAcquired(int(t.lane), seq, seq.length, fullSearch)
}

package hazard

import (
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// Invocations order their work through words of memory, as in Vulkan's memory model.
// A change to such a word is a release: it publishes what its invocation did before
// a memory barrier, and what barrier() had ordered before that. A read is an acquire
// of all changes that led to the value which it sees.

// A sequence is the changes to one word, in the order in which they took effect.
type sequence struct {
	length int
	passed []passedOn // in the order of their positions
}

// A passedOn is what an invocation had acquired when it made a change. Whoever acquires that change acquires
// this too.
type passedOn struct {
	position int
	acquired *acquired
}

// A release is one change in a sequence, and what it publishes.
type release struct {
	sequence *sequence
	position int
	fenced   fences
	team     *team // nil unless a barrier() came before it
}

// fences hold the time of an invocation's latest memory barrier, for each space that a shader can write.
type fences struct{ workgroup, device [4]uint32 }

// A team holds, for each invocation of a workgroup, the last barrier that it shared with the invocation that
// makes a release. It has just one entry if they are all alike.
type team struct{ members []meeting }

// A meeting is a barrier() or a subgroupBarrier() that an invocation has passed.
type meeting struct {
	time   uint32
	fenced fences
}

// signals are the sequences and the releases of one command.
type signals struct {
	sequences map[signalWord]*sequence
	own       map[invocation][]release
	byTeam    map[uint32][]release // by workgroup
	releases  int
}

// maxReleases bounds the memory that a command takes. Past it, any acquire is taken to order an access.
const maxReleases = 1 << 21

type signalWord struct {
	shadow *Shadow
	cell   uint32
	group  uint32 // in shared memory, whose cells serve one workgroup after another
}

type invocation struct {
	Identity
	stage Stage
}

func newSignals() *signals {
	return &signals{sequences: map[signalWord]*sequence{}, own: map[invocation][]release{}, byTeam: map[uint32][]release{}}
}

// A signalLane is what an invocation of the batch in progress has done and learnt.
type signalLane struct {
	fenced              fences
	barrier, rendezvous meeting
	acquired            *acquired

	// shortcuts repeat what it took a long search to find, for those who acquire from this invocation.
	shortcuts *acquired
}

// A signalBatch is a watcher's share of the signals.
type signalBatch struct {
	lanes    []signalLane
	teams    map[teamKey]*team
	searches map[*acquired]*search
}

type teamKey struct{ firstLane, time uint32 }

func (w *Watcher) startSignals() {
	if w.signals == nil {
		return
	}
	if w.batch.lanes == nil {
		w.batch = signalBatch{make([]signalLane, len(w.Groups)), map[teamKey]*team{}, map[*acquired]*search{}}
	}
	clear(w.batch.lanes)
	clear(w.batch.teams)
	clear(w.batch.searches)
}

func (w *Watcher) signalWord(site *ir.Site, s *Shadow, cell uint32, lane int) signalWord {
	if site.Space == ir.SharedSpace {
		return signalWord{s, cell, w.Groups[lane]}
	}
	return signalWord{shadow: s, cell: cell}
}

// Signal notes one lane's access to a cell, by a site that [ir.Site.Signals]. The
// calls must come in the order in which the accesses take effect.
func (w *Watcher) Signal(site *ir.Site, s *Shadow, cell uint32, lane int, changes bool) {
	word, me := w.signalWord(site, s, cell, lane), &w.batch.lanes[lane]
	seq := w.signals.sequences[word]
	// A plain store starts a new sequence, unless its invocation has read the word, as the holder of a lock
	// has.
	restarts := site.Access == ir.Write && seq != nil && !w.hasAcquired(lane, seq, 1, fullSearch)
	if changes && (seq == nil || restarts) {
		seq = &sequence{}
		w.signals.sequences[word] = seq
	}
	if changes {
		w.release(seq, lane)
	}
	if seq != nil && (site.ResultUsed || site.Access == ir.Read) {
		me.acquired = me.acquired.with(seq)
	}
}

func (w *Watcher) release(seq *sequence, lane int) {
	me := &w.batch.lanes[lane]
	r := release{seq, seq.length, me.fenced, w.teamOf(lane)}
	seq.length++
	w.signals.releases++
	if w.signals.releases > maxReleases {
		return
	}
	if me.acquired.reachesBeyond(seq) {
		seq.passed = append(seq.passed, passedOn{r.position, union(me.shortcuts, me.acquired)})
	}
	if r.fenced != (fences{}) {
		who := invocation{w.identity(lane), w.stage}
		w.signals.own[who] = appendRelease(w.signals.own[who], r)
	}
	if r.team != nil {
		w.signals.byTeam[w.Groups[lane]] = appendRelease(w.signals.byTeam[w.Groups[lane]], r)
	}
}

// appendRelease leaves out a release that says no more than the one before it.
func appendRelease(releases []release, r release) []release {
	if n := len(releases); n > 0 {
		if last := releases[n-1]; last.sequence == r.sequence && last.fenced == r.fenced && last.team == r.team {
			return releases
		}
	}
	return append(releases, r)
}

func (w *Watcher) teamOf(lane int) *team {
	c, me := &w.clocks, &w.batch.lanes[lane]
	if w.stage != Compute || me.barrier.time == 0 && me.rendezvous.time == 0 {
		return nil
	}
	first := lane - lane%c.groupLanes
	key := teamKey{uint32(first), me.barrier.time}
	if me.rendezvous.time > me.barrier.time {
		key = teamKey{uint32(lane - lane%c.subgroupSize), me.rendezvous.time}
	}
	if t := w.batch.teams[key]; t != nil {
		return t
	}
	t, alike := &team{make([]meeting, len(c.laneOf))}, true
	for member, offset := range c.laneOf {
		otherLane := first + int(offset)
		other := &w.batch.lanes[otherLane]
		t.members[member] = other.barrier
		if otherLane/c.subgroupSize == lane/c.subgroupSize && other.rendezvous.time == key.time {
			t.members[member] = other.rendezvous
		}
		alike = alike && t.members[member] == t.members[0]
	}
	if alike {
		t.members = []meeting{t.members[0]}
	}
	w.batch.teams[key] = t
	return t
}

func (f *fences) note(spaces ir.Spaces, scope ir.Scope, now uint32) {
	for i := range f.device {
		if spaces&(1<<i) == 0 {
			continue
		}
		f.workgroup[i] = now
		if scope == ir.DeviceScope {
			f.device[i] = now
		}
	}
}

// pool shares what lanes have acquired: within each group of some width, every active lane gets all of it.
func (w *Watcher) pool(lanes simd.Mask, width int) {
	for first := 0; first < len(w.batch.lanes); first += width {
		group := w.batch.lanes[first:min(first+width, len(w.batch.lanes))]
		var all, previous *acquired
		for i := range group {
			if own := group[i].acquired; lanes.Has(first+i) && own != previous {
				all, previous = union(all, own), own
			}
		}
		for i := range group {
			if lanes.Has(first + i) {
				group[i].acquired = all
			}
		}
	}
}

// Exchange notes a subgroup operation, by which one lane can tell the others what it has read.
func (w *Watcher) Exchange(lanes simd.Mask, subgroupSize int) {
	if w.signals != nil {
		w.pool(lanes, subgroupSize)
	}
}

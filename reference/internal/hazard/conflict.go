package hazard

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// A conflict is two accesses to a cell that nothing orders.
type conflict struct {
	*Detector
	shadow         *Shadow
	cell           int
	earlier, later witness

	acrossBarrier bool // a barrier() lies between them
	isFenced      bool // and so does a memory barrier of the earlier invocation
	onlyBarrier   bool // see [byBarrierAlone]
}

// A flaw is the reason why nothing orders two accesses, or else a kind of finding that is no race. The values
// from noBarrier to otherWorkgroup are in the order of their scope, which [Finding.followsFrom] relies on.
type flaw uint8

const (
	noBarrierBit        flaw = iota + 1 // two commands lack the right glMemoryBarrier
	noLock                              // overlapping fragments have no interlock
	outsideSection                      // they have one, and an access is outside it
	incoherentUnderLock                 // both accesses are inside, and the data is not coherent
	otherPixel                          // the fragments are of different pixels
	otherSamples                        // they have no sample in common, under a sample interlock
	sameFragment                        // the invocations belong to one fragment
	noBarrier                           // one workgroup has no barrier() between them
	unpublished                         // it has, but no memory barrier, or the data is not coherent
	otherWorkgroup                      // the invocations are in different workgroups
	otherInvocation                     // any other pair, such as two vertices

	// These are no races.
	divergence   // barrier() is reached by part of a workgroup
	waiting      // a loop is stuck
	slowProgress // a loop waits, although this run gets through it
	badIndex     // an index is out of range
	extrapolated // a value is undefined only where an input is evaluated outside its triangle
)

// conflict reports that a lane's access is concurrent with a witness, unless the pair is harmless or a full
// search of the signals orders it.
func (w *Watcher) conflict(t touch, earlier witness) {
	later := w.witness(t.lane)
	first, second := w.actor(earlier.stamp), w.actor(later.stamp)
	if harmless(first, second) {
		return
	}
	c := conflict{Detector: w.Detector, shadow: w.shadow, cell: int(t.cell), earlier: earlier, later: later}
	if from, to := first.site, second.site; w.signals != nil && earlier.stamp >= w.first && from != nil && to != nil && canSee(from, to) {
		how := w.signalled(&earlier, from, int(t.lane), fullSearch)
		if how == isOrdered || from.Signals && from.Changes() && w.hasReadLatest(from, t) {
			return
		}
		c.onlyBarrier = how == byBarrierAlone
	}
	if w.stage == Compute && earlier.stamp >= w.first && earlier.Group == later.Group && first.site != nil {
		c.acrossBarrier, c.isFenced = w.clocks.between(&earlier, first.site, t.lane)
	}
	w.report(c.cause(), c.finding)
}

func (c conflict) flaw() flaw {
	a, b := c.earlier, c.later
	sameCommand, both := a.stamp >= c.running().first, a.stamp&b.stamp
	fragments := a.stamp.stage() == Fragment && b.stamp.stage() == Fragment
	switch {
	case !sameCommand && (both&inSection == 0 || a.Group != b.Group):
		return noBarrierBit
	case b.stamp.stage() == Compute && a.stamp.stage() == Compute:
		return c.computeFlaw()
	case !fragments:
		return otherInvocation
	case a.Group != b.Group:
		return otherPixel
	case sameCommand && a.Member == b.Member:
		return sameFragment
	case c.running().Interlock == "":
		return noLock
	case both&inSection == 0:
		return outsideSection
	case both&coherent == 0:
		return incoherentUnderLock
	}
	return otherSamples
}

func (c conflict) computeFlaw() flaw {
	switch {
	case c.earlier.Group != c.later.Group:
		return otherWorkgroup
	case c.acrossBarrier:
		return unpublished
	}
	return noBarrier
}

func (c conflict) cause() cause {
	earlier, later := c.actor(c.earlier.stamp), c.actor(c.later.stamp)
	k := cause{rule: "MEM-6", subject: c.shadow.name, flaw: c.flaw(), sites: [2]*ir.Site{earlier.site, later.site}}
	if later.site == nil {
		k.place = c.placeOf(later.Step)
	}
	switch k.flaw {
	case noBarrierBit:
		k.rule, k.barrier = "MEM-1", later.barrier()
		if !changes(earlier) {
			k.rule = "MEM-3"
		} else if later.site == nil {
			k.rule = consumers[later.consumer].rule
		}
		if fragments := c.earlier.stamp.stage() == Fragment && c.later.stamp.stage() == Fragment; !fragments || later.Interlock == "" {
			k.subject = "" // one bit mends every resource
		}
	case sameFragment:
		k.rule = "IL-7"
	case noLock, outsideSection, incoherentUnderLock, otherPixel, otherSamples:
		k.rule = "IL-6"
	case noBarrier, unpublished, otherWorkgroup:
		if later.site.Space == ir.SharedSpace {
			k.subject = later.site.Variable.Name
		}
	default:
	}
	return k
}

func (c conflict) finding() *Finding {
	earlier, later := c.actor(c.earlier.stamp), c.actor(c.later.stamp)
	if later.site != nil && later.site.Loaded != nil && changes(earlier) { // in a read-modify-write pair, the load is the first to go wrong
		later.site = later.site.Loaded
	}
	if c.flaw() == noBarrierBit {
		return c.missingBarrier(earlier, later)
	}
	site := later.site
	if site == nil || c.flaw() == incoherentUnderLock && site.Coherent {
		site = earlier.site
	}
	message, mend := c.advice(site)
	if c.onlyBarrier {
		message = "is handed on by another invocation than the one that stores it, with only barrier() between the two"
		mend = "call memoryBarrier() in every invocation that stores, before barrier()"
	} else if load := c.incoherentAtomicLoad(); load != nil {
		message, mend = "is tested while other invocations change it, but is not coherent", declareCoherent(load)
	} else if h, ok := c.findHandover(); ok && c.running().Interlock == "" && c.flaw() != unpublished && site.Space != ir.SharedSpace {
		message, mend = c.handoverAdvice(h)
	}
	f := at(site.Pos, c.cause().rule, fmt.Sprintf("`%s` %s", site.Name, message), mend, c.evidence(earlier, later))
	if c.flaw() == incoherentUnderLock {
		f.Notes = append(f.Notes, fmt.Sprintf("`%s` is declared at %s", site.Variable.APIName(), line(site.Variable.Pos)))
	}
	f.Race, f.Extent = earlier.site != nil && later.site != nil, c.extent()
	return f
}

// extent returns what the race leaves undefined. That is the resource alone if neither access reads it.
func (c conflict) extent() Extent {
	for _, site := range [...]*ir.Site{c.actor(c.earlier.stamp).site, c.actor(c.later.stamp).site} {
		if site == nil || site.Access == ir.Read || site.ResultUsed || site.Loaded != nil || site.Space == ir.SharedSpace {
			return Extent{}
		}
	}
	return Extent{Resource: c.shadow.name}
}

// evidence names the cell, both invocations and both instructions.
func (c conflict) evidence(earlier, later actor) string {
	place := fmt.Sprintf("%s of %s", c.shadow.describe(c.cell), c.scene.ResourceName(c.shadow.name))
	first, second := c.earlier.describe(c.earlier.stamp.stage()), c.later.describe(c.later.stamp.stage())
	switch flaw := c.flaw(); {
	case later.site != nil && later.site.Space == ir.SharedSpace:
		place = c.StepName(later.Step)
	case c.cause().rule == "IL-6" && flaw != otherPixel, flaw == sameFragment:
		place = c.later.pixel()
		first, second = fmt.Sprint("triangle ", c.earlier.triangle()), fmt.Sprint("triangle ", c.later.triangle())
		if flaw == sameFragment || flaw == otherSamples {
			first, second = fmt.Sprintf("%s (samples %#x)", first, c.earlier.Detail), fmt.Sprintf("%s (samples %#x)", second, c.later.Detail)
		}
	}
	if earlier.Command != later.Command {
		first += " of " + c.StepName(earlier.Step)
	}
	if c.isTrace && place != c.StepName(later.Step) {
		place = c.StepName(later.Step) + ", " + place
	}
	verb := "may not see"
	if changes(later) {
		verb = "races to change"
	}
	return fmt.Sprintf("%s: %s %s what %s %s", place, second, verb, first, earlier.accessPhrase())
}

func (a actor) accessPhrase() string {
	if a.site == nil {
		return "read"
	}
	return [...]string{ir.Read: "read", ir.Write: "stored", ir.Update: "updated"}[a.site.Access] + " at " + line(a.site.Pos)
}

func (c conflict) missingBarrier(earlier, later actor) *Finding {
	name, bit, step := c.shadow.name, later.barrier(), c.steps[later.Step]
	f := &Finding{Race: later.site != nil || consumers[later.consumer].rule == "MEM-2", Extent: c.extent()}
	f.Position, f.Rule = step.Position, c.cause().rule
	does := consumers[later.consumer].does
	if later.site != nil {
		f.Position, f.Excerpt = later.site.Position(), later.site.Excerpt()
		does = [...]string{ir.Read: "reads", ir.Write: "writes", ir.Update: "updates"}[later.site.Access]
	}
	did := "wrote"
	if !changes(earlier) {
		did = "reads"
	}
	f.Message = fmt.Sprintf("%s %s %s, which %s %s, with no `%s` barrier between them",
		c.commandName(later.Step), does, c.scene.ResourceName(name), c.StepName(earlier.Step), did, c.barrierName(bit))
	f.Notes = []string{fmt.Sprintf("%s: %s of %s %s",
		c.shadow.describe(c.cell), c.earlier.describe(c.earlier.stamp.stage()), c.StepName(earlier.Step), earlier.accessPhrase())}
	c.adviseBarrier(f, earlier.Step, later.Step, bit)
	f.Notes = append(f.Notes, c.groupNotes(earlier.Step)...)
	return f
}

// adviseBarrier says where a bit belongs, and what is wrong with the latest barrier.
func (d *Detector) adviseBarrier(f *Finding, earlier, later int, bit scene.Barrier) {
	f.Mend = fmt.Sprintf(d.Advice("put `barrier: [%s]` before %s", "add `glMemoryBarrier(%s)` before %s"), d.barrierName(bit), d.stepPlace(later))
	switch last := d.lastBarrier; {
	case last < 0:
	case last > earlier:
		f.Notes = append(f.Notes, fmt.Sprintf("the barrier of %s has only `%s`; a bit names the later use of the data, not the earlier one",
			d.StepName(last), d.barrierName(d.steps[last].Barrier)))
		f.Mend = d.Advice(fmt.Sprintf("add `%s` to the barrier of ", bit), f.Mend+", or add that bit to ") + d.stepPlace(last)
	case d.steps[last].Barrier&bit != 0:
		f.Notes = append(f.Notes, fmt.Sprintf("the barrier of %s has the bit, but comes before %s", d.StepName(last), d.StepName(earlier)))
	}
}

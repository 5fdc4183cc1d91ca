package hazard

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/ir"
)

// A conflict is two accesses to a cell that nothing orders.
type conflict struct {
	*Detector
	shadow         *Shadow
	cell           int
	earlier, later witness

	acrossBarrier bool // a barrier() lies between them
}

// A flaw is the reason why nothing does.
type flaw uint8

const (
	noBarrierBit flaw = iota + 1
	noLock
	outsideSection
	incoherentUnderLock
	otherPixel
	otherSamples
	sameFragment
	noBarrier
	unpublished
	otherWorkgroup
	otherInvocation

	// These are no races.
	divergence
	waiting
	badIndex
)

func (w *Watcher) conflict(t touch, earlier witness) {
	later := w.witness(t.lane)
	if harmless(w.actor(earlier.stamp), w.actor(later.stamp)) {
		return
	}
	acrossBarrier := w.clocks.now > 0 && w.clocks.lanes[t.lane].barrier > earlier.Detail
	c := conflict{w.Detector, w.shadow, int(t.cell), earlier, later, acrossBarrier}
	for _, party := range [...]witness{earlier, later} {
		if site := w.actor(party.stamp).site; site != nil && site.Polls && earlier.stamp >= w.first {
			w.waits(site.Pos, party.describe(party.stamp.stage()))
			return
		}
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
	k := cause{rule: "MEM-6", subject: c.shadow.name, flaw: c.flaw()}
	switch k.flaw {
	case noBarrierBit:
		if k.rule, k.barrier = "MEM-1", later.barrier(); !changes(earlier) {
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
	if later.site != nil && later.site.Loaded != nil && changes(earlier) { // the load is the first to go wrong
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
	f := at(site.Pos, c.cause().rule, fmt.Sprintf("`%s` %s", site.Name, message), mend, c.evidence(earlier, later))
	if c.flaw() == incoherentUnderLock {
		f.Notes = append(f.Notes, fmt.Sprintf("`%s` is declared at %s", site.Variable.APIName(), line(site.Variable.Pos)))
	}
	f.Race = earlier.site != nil && later.site != nil
	return f
}

func (c conflict) advice(site *ir.Site) (message, mend string) {
	switch c.flaw() {
	case noLock:
		return "is shared by overlapping fragments with no interlock",
			"declare it coherent and access it between beginInvocationInterlockARB() and endInvocationInterlockARB(), or use atomics"
	case outsideSection:
		return "is shared by overlapping fragments but is accessed outside the interlock's section",
			"move every access to it between the begin and end calls"
	case incoherentUnderLock:
		return "is read and written under the interlock but is not coherent", declareCoherent(site)
	case otherPixel:
		return "is shared by fragments of different pixels, which no interlock orders", "give each pixel its own data, or use atomics"
	case otherSamples:
		return "is shared by fragments with no sample in common, which a sample interlock does not order",
			"keep the data per sample and touch only the samples in gl_SampleMaskIn, or use a pixel interlock"
	case sameFragment:
		return "is shared by the invocations of one fragment, which the interlock does not keep apart",
			"keep the data per sample and touch only the samples in gl_SampleMaskIn, or use atomics"
	case noBarrier:
		if site.Space == ir.SharedSpace {
			return "is shared by invocations of a workgroup with no barrier() between them", "call barrier() between the two accesses, or make both atomic"
		}
		return "is shared by invocations with nothing to order them",
			"give each invocation its own element or make both accesses atomic; within a workgroup, declare it coherent and call memoryBarrier() and barrier() between them"
	case unpublished:
		return "is shared across a barrier(), which orders only shared variables",
			"within a workgroup, declare it coherent and call memoryBarrier() before barrier(); between workgroups, use two dispatches"
	case otherWorkgroup:
		return "is shared by workgroups, which nothing in a dispatch orders",
			"make both accesses atomic, or move one to another step with a barrier between them"
	default:
		return "is shared by invocations with nothing to order them", "make both accesses atomic, or move one to another step with a barrier between them"
	}
}

func declareCoherent(site *ir.Site) string {
	v := site.Variable
	if v.IsBlock {
		return fmt.Sprintf("declare it `coherent buffer %s`", v.APIName())
	}
	layout := ""
	if v.Format != "" {
		layout = fmt.Sprintf("layout(%s) ", v.Format)
	}
	return fmt.Sprintf("declare it `%scoherent uniform %s %s;`", layout, v.Type, v.Name)
}

// evidence names the cell, both invocations and both instructions.
func (c conflict) evidence(earlier, later actor) string {
	place := fmt.Sprintf("%s of `%s`", c.shadow.describe(c.cell), c.shadow.name)
	first, second := c.earlier.describe(c.earlier.stamp.stage()), c.later.describe(c.later.stamp.stage())
	switch flaw := c.flaw(); {
	case later.site != nil && later.site.Space == ir.SharedSpace:
		place = fmt.Sprintf("step %d", later.Step+1)
	case c.cause().rule == "IL-6" && flaw != otherPixel, flaw == sameFragment:
		place = c.later.pixel()
		first, second = fmt.Sprint("triangle ", c.earlier.triangle()), fmt.Sprint("triangle ", c.later.triangle())
		if flaw == sameFragment || flaw == otherSamples {
			first, second = fmt.Sprintf("%s (samples %#x)", first, c.earlier.Detail), fmt.Sprintf("%s (samples %#x)", second, c.later.Detail)
		}
	}
	if earlier.Command != later.Command {
		first += fmt.Sprint(" of step ", earlier.Step+1)
	}
	verb := "may not see"
	if changes(later) {
		verb = "races to change"
	}
	return fmt.Sprintf("%s: %s %s what %s %s", place, second, verb, first, earlier.deed())
}

func (a actor) deed() string {
	if a.site == nil {
		return "read"
	}
	return [...]string{ir.Read: "read", ir.Write: "stored", ir.Update: "updated"}[a.site.Access] + " at " + line(a.site.Pos)
}

func (c conflict) missingBarrier(earlier, later actor) *Finding {
	name, bit, step := c.shadow.name, later.barrier(), c.steps[later.Step]
	f := &Finding{Race: later.site != nil || consumers[later.consumer].rule == "MEM-2"}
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
	f.Message = fmt.Sprintf("the %s of step %d %s `%s`, which step %d %s, with no `%s` barrier between them",
		step.Kind(), later.Step+1, does, name, earlier.Step+1, did, bit)
	f.Notes = []string{fmt.Sprintf("%s: %s of step %d %s",
		c.shadow.describe(c.cell), c.earlier.describe(c.earlier.stamp.stage()), earlier.Step+1, earlier.deed())}
	f.Mend = fmt.Sprintf("put `barrier: [%s]` before step %d (%s)", bit, later.Step+1, step.Position)
	if len(c.barriers) > 0 {
		switch last := c.barriers[len(c.barriers)-1]; {
		case last > earlier.Step:
			f.Notes = append(f.Notes, fmt.Sprintf("the barrier of step %d has only `%s`; a bit names the later use of the data, not the earlier one",
				last+1, c.steps[last].Barrier))
			f.Mend = fmt.Sprintf("add `%s` to the barrier of step %d (%s)", bit, last+1, c.steps[last].Position)
		case c.steps[last].Barrier&bit != 0:
			f.Notes = append(f.Notes, fmt.Sprintf("the barrier of step %d has the bit, but comes before step %d", last+1, earlier.Step+1))
		}
	}
	return f
}

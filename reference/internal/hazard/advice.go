package hazard

import (
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/ir"
)

// advice returns what is wrong with the data of a site, and the mend.
func (c conflict) advice(site *ir.Site) (message, mend string) {
	if reader := c.siteThat(ir.Read); reader != nil && reader.Space == ir.TextureSpace { // nothing in a shader orders a sampler
		return c.Advice("is both sampled and stored to in one step", "is both sampled and stored to in one call"), c.separation()
	}
	switch c.flaw() {
	case noLock:
		mend = "access it between beginInvocationInterlockARB() and endInvocationInterlockARB(), or use atomics"
		if c.incoherentSite() != nil {
			mend = "declare it coherent and " + mend
		}
		return "is shared by overlapping fragments with no interlock", mend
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
			return "is shared by invocations of a workgroup with no barrier() between them", c.sharedMend()
		}
		return "is shared by invocations with nothing to order them", c.separation() + "; within a workgroup, " + c.missingInWorkgroup()
	case unpublished:
		return "is shared across a barrier(), which orders only shared variables", c.missingInWorkgroup()
	case otherWorkgroup:
		return "is shared by workgroups, which nothing in a dispatch orders", c.separation()
	default:
		return "is shared by invocations with nothing to order them", c.separation()
	}
}

// siteThat returns the one of the two sites that makes a kind of access, or nil.
func (c conflict) siteThat(access ir.Access) *ir.Site {
	for _, site := range [...]*ir.Site{c.actor(c.later.stamp).site, c.actor(c.earlier.stamp).site} {
		if site != nil && site.Access == access {
			return site
		}
	}
	return nil
}

// losesUpdate reports whether both sites store back what they have loaded. Only then
// do atomics mend a race: otherwise they hide it, and leave the result to the order.
func (c conflict) losesUpdate() bool {
	earlier, later := c.actor(c.earlier.stamp).site, c.actor(c.later.stamp).site
	return earlier != nil && later != nil && earlier.Loaded != nil && later.Loaded != nil
}

const useAtomic = "use an atomic function in place of the load and the store"

// sharedMend says how to order two accesses to a shared variable.
func (c conflict) sharedMend() string {
	const meet = "call barrier() between the two accesses"
	switch {
	case c.losesUpdate():
		return useAtomic + "; or if the invocations take turns, " + meet
	case c.siteThat(ir.Read) == nil && c.siteThat(ir.Update) == nil:
		return meet + ", or give each invocation its own element"
	}
	return meet
}

// separation advises how to separate two accesses that no barrier in the shader can order.
func (c conflict) separation() string {
	move := func(what string) string {
		return "move " + what + c.Advice(" to another step with a barrier between them", " to another call with a glMemoryBarrier between them")
	}
	reads, stores, updates := c.siteThat(ir.Read) != nil, c.siteThat(ir.Write) != nil, c.siteThat(ir.Update) != nil
	switch {
	case c.losesUpdate(), updates && stores && c.siteThat(ir.Write).Loaded != nil:
		return useAtomic
	case reads && stores:
		return fmt.Sprintf("if the old content is wanted, write the new to a second resource and not to %s; or else %s", c.scene.ResourceName(c.shadow.name), move("the read"))
	case reads:
		return move("the read")
	case updates && stores:
		return move("the plain store") + c.Advice("; a `clear` step can reset a counter", "; glClearBufferSubData can reset a counter")
	}
	return "give each invocation its own element, or " + move("one access")
}

// isVisible reports whether an access bypasses the caches that other invocations cannot see.
func isVisible(site *ir.Site) bool { return site.Coherent || site.Access == ir.Update }

// incoherentSite returns one of the two sites that needs `coherent` and lacks it, or nil.
func (c conflict) incoherentSite() *ir.Site {
	for _, site := range [...]*ir.Site{c.actor(c.later.stamp).site, c.actor(c.earlier.stamp).site} {
		if site != nil && !isVisible(site) && site.Space&ir.WritableSpaces != 0 {
			return site
		}
	}
	return nil
}

// incoherentAtomicLoad returns the one of the two sites that `coherent` would make an atomic load, or nil.
func (c conflict) incoherentAtomicLoad() *ir.Site {
	load, change := c.actor(c.earlier.stamp).site, c.actor(c.later.stamp).site
	if load != nil && load.Changes() {
		load, change = change, load
	}
	if load == nil || change == nil || load.Coherent || load.Space&ir.WritableSpaces == 0 {
		return nil
	}
	mended := *load
	mended.Coherent, mended.BesideAtomic = true, load.Name == change.Name
	if !isAtomicLoad(&mended, change) && !load.Waits {
		return nil
	}
	return load
}

// missingInWorkgroup lists what two invocations of a workgroup still need to share a buffer or an image.
func (c conflict) missingInWorkgroup() string {
	var steps []string
	if site := c.incoherentSite(); site != nil {
		steps = append(steps, declareCoherent(site))
	}
	switch {
	case !c.acrossBarrier && c.isFenced:
		steps = append(steps, "call barrier() after the memory barrier")
	case !c.acrossBarrier:
		steps = append(steps, "call memoryBarrier() and barrier() between them")
	case !c.isFenced:
		steps = append(steps, "call memoryBarrier() before barrier()")
	case len(steps) == 0:
		steps = append(steps, "move the memory barrier before barrier()")
	}
	return strings.Join(steps, ", and ")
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

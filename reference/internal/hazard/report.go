package hazard

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file words the findings that the machine and the pipeline detect by themselves.

// BadIndex reports an index that is not below its limit.
func (w *Watcher) BadIndex(origin, index, limit uint32, lane int) {
	o := w.running().Origins[origin]
	w.report(cause{rule: o.Rule, subject: o.What, flaw: badIndex, place: withoutColumn(o.Position())}, func() *Finding {
		f := at(o.Pos, o.Rule, o.What, o.Mend, fmt.Sprintf("%s: the index is %d, and there are %d", w.who(lane), int32(index), limit))
		if o.Interpolated && w.AtEdge.Has(lane) {
			f.Notes = append(f.Notes, "the pixel is partly covered, so an input that is not `centroid` may be evaluated outside its triangle (SM-14)")
		}
		return f
	})
}

// PastEnd reports an access at an address that a buffer of some words does not hold.
func (w *Watcher) PastEnd(site *ir.Site, buffer string, address, words uint32, lane int) {
	w.report(cause{rule: "MEM-7", subject: buffer, place: withoutColumn(site.Position())}, func() *Finding {
		note := fmt.Sprintf("it reaches byte %d of a buffer of %d", 4*(int(address)+slices.Max(site.Offsets)), 4*words)
		mend, room := "make the buffer larger, or test the index against the array's length()", max(int(words)-site.ArrayStart, 0)
		if site.ArrayStride > 0 {
			index := (int(address) - site.ArrayStart) / site.ArrayStride
			note = fmt.Sprintf("the index is %d, and the buffer has room for %d", index, room/site.ArrayStride)
			if int(address)+site.ArrayStride > ir.BeyondAnyBuffer {
				note = fmt.Sprintf("the index is negative or enormous, and the buffer has room for %d", room/site.ArrayStride)
			}
			if site.ElementWords < site.ArrayStride && room%site.ElementWords == 0 && index < room/site.ElementWords {
				mend = fmt.Sprintf("if the data is tightly packed, pad each element to the stride or declare an array of scalars in std430; "+
					"or else %s", mend)
				note += fmt.Sprintf(": the array's stride is %d bytes, although an element holds only %d", 4*site.ArrayStride, 4*site.ElementWords)
			}
		}
		message := fmt.Sprintf("`%s` is %s past the end of the buffer %s", site.Name, participle(site), w.scene.ResourceName(buffer))
		f := at(site.Pos, "MEM-7", message, mend, w.who(lane)+": "+note)
		f.Extent = outOfRangeExtent(site, buffer)
		return f
	})
}

// outOfRangeExtent returns what an access beyond a buffer, or beyond its bound range, leaves undefined.
func outOfRangeExtent(site *ir.Site, buffer string) Extent {
	switch {
	case site.Access == ir.Read:
		return Extent{Local: true}
	case site.ResultUsed:
		return Extent{}
	}
	return Extent{Resource: buffer}
}

// Unwritten reports an atomic on shared memory that holds nothing yet.
func (w *Watcher) Unwritten(site *ir.Site, lane int) {
	w.report(cause{rule: "MEM-6", subject: site.Name, place: withoutColumn(site.Position())}, func() *Finding {
		return at(site.Pos, "MEM-6", fmt.Sprintf("shared `%s` is updated before anything is stored in it", site.Name),
			"initialise it, and call barrier() before the first atomic", w.who(lane)+" is the first to touch it")
	})
}

// Diverged reports a barrier() that one lane reaches and another of its workgroup does not.
func (w *Watcher) Diverged(pos token.Pos, present, absent int) {
	w.report(cause{rule: "MEM-6", flaw: divergence, place: withoutColumn(pos.Position())}, func() *Finding {
		return at(pos, "MEM-6", "barrier() is reached by only a part of the workgroup",
			"let every invocation reach it: guard the work with a condition, and do not return or branch around the barrier",
			fmt.Sprintf("%s waits here, and invocation %d does not", w.who(present), w.Members[absent]))
	})
}

// Fault reports undefined behaviour of the running step as a whole.
func (w *Watcher) Fault(rule scene.RuleID, message, mend string, notes ...string) {
	w.report(cause{rule: rule, subject: message, place: w.placeOf(w.Step())}, func() *Finding {
		f := at(token.Pos{}, rule, message, mend, notes...)
		f.Position = w.steps[w.running().Step].Position
		return f
	})
}

// Misuse reports a site whose every access is undefined.
func (w *Watcher) Misuse(site *ir.Site, rule scene.RuleID, message, mend string) {
	w.report(cause{rule: rule, subject: message, place: withoutColumn(site.Position())}, func() *Finding {
		return at(site.Pos, rule, message, mend, "in "+w.StepName(w.Step()))
	})
}

// Misplaced reports undefined behaviour in the text of a shader, whether or not a step runs it.
func (d *Detector) Misplaced(pos token.Pos, rule scene.RuleID, message, mend string) {
	d.addAt(0, cause{rule: rule, subject: message, place: withoutColumn(pos.Position())}, 0, at(pos, rule, message, mend))
}

func participle(site *ir.Site) string {
	return [...]string{ir.Read: "read", ir.Write: "written", ir.Update: "updated"}[site.Access]
}

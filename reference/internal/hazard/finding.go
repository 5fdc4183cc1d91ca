package hazard

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Finding is the first occurrence of one cause of undefined behaviour.
type Finding struct {
	scene.Finding
	Step int
	Race bool // a plain data race

	rank uint64
}

// A cause is what one mend would remove.
type cause struct {
	rule    scene.RuleID
	subject string
	flaw    flaw
	barrier scene.Barrier
	pos     token.Pos
}

// Findings returns the findings in the order of their steps and lines.
func (d *Detector) Findings() []*Finding {
	var findings []*Finding
	for c, f := range d.findings {
		if !d.followsFromAnother(c, f) {
			findings = append(findings, f)
		}
	}
	slices.SortFunc(findings, func(a, b *Finding) int {
		return cmp.Or(a.Step-b.Step, cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column,
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), slices.Compare(a.Notes, b.Notes))
	})
	return findings
}

// followsFromAnother reports whether a race is a symptom of another finding.
func (d *Detector) followsFromAnother(c cause, f *Finding) bool {
	for other, g := range d.findings {
		switch sameSubject := other.subject == c.subject; {
		case !f.Race || other == c:
		case (other.flaw == badIndex || other.flaw == divergence) && g.Step == f.Step && c.flaw != noBarrierBit:
			return true // the run went on with a clamped index, or past a broken barrier
		case sameSubject && c.flaw == noBarrierBit && other.rule == "IL-6":
			return true // a sound lock needs no barrier (IL-5)
		case sameSubject && noBarrier <= c.flaw && c.flaw < other.flaw && other.flaw <= otherWorkgroup:
			return true // the wider race needs the stronger mend
		}
	}
	return false
}

func (d *Detector) add(c cause, rank uint64, f *Finding) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	f.Step, f.rank = d.running().Step, rank
	if old := d.findings[c]; old == nil || old.Step == f.Step && old.rank > rank {
		d.findings[c] = f
	}
}

// report builds a finding only the first time that this watcher meets its cause.
func (w *Watcher) report(c cause, finding func() *Finding) {
	if !w.reported[c] {
		w.reported[c] = true
		w.add(c, w.Rank, finding())
	}
}

func at(pos token.Pos, rule scene.RuleID, message, mend string, notes ...string) *Finding {
	return &Finding{Finding: scene.Finding{
		Position: pos.Position(), Excerpt: pos.Excerpt(), Rule: rule, Message: message, Mend: mend, Notes: notes,
	}}
}

// line returns a position without its column.
func line(pos token.Pos) string {
	position := pos.Position()
	position.Column = 0
	return position.String()
}

func (id Identity) pixel() string {
	return fmt.Sprintf("pixel (%d, %d)", id.Group%(1<<RowShift), id.Group>>RowShift)
}

func (id Identity) describe(stage Stage) string {
	switch stage {
	case Vertex:
		return fmt.Sprintf("vertex %d", id.Group)
	case Fragment:
		return fmt.Sprintf("triangle %d at %s", id.triangle(), id.pixel())
	case Compute:
		return fmt.Sprintf("invocation %d of workgroup %d", id.Member, id.Group)
	default:
		return "the command itself"
	}
}

func (w *Watcher) who(lane int) string {
	return fmt.Sprintf("step %d, %s", w.running().Step+1, w.identity(lane).describe(w.stage))
}

// Undefined reports that an undefined value reaches a sink, whose position may be unknown.
func (w *Watcher) Undefined(origin uint32, sink ir.Sink, pos token.Pos, lane int) {
	o := w.running().Origins[origin]
	w.report(cause{rule: o.Rule, subject: o.What, pos: o.Pos}, func() *Finding {
		note := fmt.Sprintf("%s: the undefined value reaches %s", w.who(lane), sink)
		if pos.Line != nil {
			note += " at " + line(pos)
		}
		return at(o.Pos, o.Rule, o.What, o.Mend, note)
	})
}

// BadIndex reports an index that is not below its limit.
func (w *Watcher) BadIndex(origin, index, limit uint32, lane int) {
	o := w.running().Origins[origin]
	w.report(cause{rule: o.Rule, subject: o.What, flaw: badIndex, pos: token.Pos{Line: o.Line}}, func() *Finding {
		return at(o.Pos, o.Rule, o.What, o.Mend, fmt.Sprintf("%s: the index is %d, and there are %d", w.who(lane), int32(index), limit))
	})
}

// PastEnd reports an access at an address that a buffer of some words does not hold.
func (w *Watcher) PastEnd(site *ir.Site, buffer string, address, words uint32, lane int) {
	w.report(cause{rule: "MEM-7", subject: buffer, pos: site.Variable.Pos}, func() *Finding {
		note := fmt.Sprintf("it reaches byte %d of a buffer of %d", 4*(int(address)+slices.Max(site.Offsets)), 4*words)
		if site.ArrayStride > 0 {
			index := fmt.Sprint((int(address) - site.ArrayStart) / site.ArrayStride)
			if int(address)+site.ArrayStride > ir.BeyondAnyBuffer {
				index = "negative or enormous"
			}
			note = fmt.Sprintf("the index is %s, and the buffer has room for %d", index, max(int(words)-site.ArrayStart, 0)/site.ArrayStride)
		}
		return at(site.Pos, "MEM-7", fmt.Sprintf("`%s` is %s past the end of the buffer `%s`", site.Name, participle(site), buffer),
			"make the buffer larger, or test the index against the array's length()", w.who(lane)+": "+note)
	})
}

// Unwritten reports an atomic on shared memory that holds nothing yet.
func (w *Watcher) Unwritten(site *ir.Site, lane int) {
	w.report(cause{rule: "MEM-6", subject: site.Name, pos: site.Pos}, func() *Finding {
		return at(site.Pos, "MEM-6", fmt.Sprintf("shared `%s` is updated before anything is stored in it", site.Name),
			"initialise it, and call barrier() before the first atomic", w.who(lane)+" is the first to touch it")
	})
}

// Diverged reports a barrier() that one lane reaches and another of its workgroup does not.
func (w *Watcher) Diverged(pos token.Pos, present, absent int) {
	w.report(cause{rule: "MEM-6", flaw: divergence}, func() *Finding {
		return at(pos, "MEM-6", "barrier() is reached by only a part of the workgroup",
			"let every invocation reach it: guard the work with a condition, and do not return or branch around the barrier",
			fmt.Sprintf("%s waits here, and invocation %d does not", w.who(present), w.Members[absent]))
	})
}

// Waits reports a loop that only another invocation's store could end.
func (w *Watcher) Waits(pos token.Pos, lane int) { w.waits(pos, w.identity(lane).describe(w.stage)) }

func (w *Watcher) waits(pos token.Pos, who string) {
	w.report(cause{rule: "MEM-6", flaw: waiting}, func() *Finding {
		return at(pos, "MEM-6", "this loop waits for another invocation, which need not run until it ends",
			"split the work into two commands with a barrier between them, or use an interlock",
			fmt.Sprintf("step %d, %s can wait for ever", w.running().Step+1, who))
	})
}

// Fault reports undefined behaviour of the running step as a whole.
func (w *Watcher) Fault(rule scene.RuleID, message, mend string, notes ...string) {
	w.report(cause{rule: rule, subject: message}, func() *Finding {
		f := at(token.Pos{}, rule, message, mend, notes...)
		f.Position = w.steps[w.running().Step].Position
		return f
	})
}

// Misuse reports a site whose every access is undefined.
func (w *Watcher) Misuse(site *ir.Site, rule scene.RuleID, message, mend string) {
	w.report(cause{rule: rule, subject: message}, func() *Finding {
		return at(site.Pos, rule, message, mend, fmt.Sprintf("in step %d", w.running().Step+1))
	})
}

func participle(site *ir.Site) string {
	return [...]string{ir.Read: "read", ir.Write: "written", ir.Update: "updated"}[site.Access]
}

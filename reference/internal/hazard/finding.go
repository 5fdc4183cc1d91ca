package hazard

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Finding is the first occurrence of one cause of undefined behaviour, or of a warning.
type Finding struct {
	scene.Finding
	Extent
	Step    int
	Warning bool
	Race    bool // a plain data race
	MayHang bool

	cause  cause
	rank   uint64
	serial int // in the order of discovery
}

// An Extent is what a finding leaves undefined. The zero value is all that its step writes.
type Extent struct {
	Resource string // just this one
	Local    bool   // just a value in the shader
}

// A cause is what one mend would remove, at one place.
type cause struct {
	rule      scene.RuleID
	subject   string
	flaw      flaw
	barrier   scene.Barrier
	place     scene.Position
	sites     [2]*ir.Site // of a race
	isWarning bool
}

func (d *Detector) add(c cause, rank uint64, f *Finding) { d.addAt(d.running().Step, c, rank, f) }

func (d *Detector) addAt(step int, c cause, rank uint64, f *Finding) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.added++
	f.Step, f.cause, f.rank, f.serial, f.Warning = step, c, rank, d.added, f.Warning || c.isWarning
	if old := d.findings[c]; old == nil || old.Step == f.Step && old.rank > rank {
		d.findings[c] = f
		if step < len(d.steps) {
			f.Notes = append(f.Notes, d.groupNotes(step)...)
		}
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

func withoutColumn(position scene.Position) scene.Position {
	position.Column = 0
	return position
}

func line(pos token.Pos) string { return withoutColumn(pos.Position()).String() }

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
	return fmt.Sprintf("%s, %s", w.StepName(w.Step()), w.identity(lane).describe(w.stage))
}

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
		if site.Access == ir.Read {
			f.Local = true
		} else if !site.ResultUsed {
			f.Resource = buffer
		}
		return f
	})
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

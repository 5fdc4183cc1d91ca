package hazard

import (
	"fmt"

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
	rank   uint64 // see [Watcher.Rank]
	serial int    // in the order of discovery
}

// An Extent is what a finding leaves undefined. The zero value is all that its step writes.
type Extent struct {
	Resource string // just this one
	Local    bool   // just a value in the shader
}

// A cause is the key by which findings are merged: what one mend would remove, at one place.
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

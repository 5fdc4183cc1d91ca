package hazard

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// This file checks how shaders choose among their bindings.

// An Instance is a dynamic instance of an instruction (GLSL 4.60, section 3.8.2).
type Instance struct {
	Instruction *ir.Instr
	Rounds      uint64 // a hash of the rounds that the loops around it are in
}

type groupInstance struct {
	Instance
	stage Stage
	group uint32
}

// Agree checks that an index is the same in all invocations of a workgroup, or of a
// draw. Each record of a multi-draw is a draw of its own.
func (w *Watcher) Agree(origin uint32, instance Instance, indices simd.Register, lanes simd.Mask) {
	groups := w.Draws
	if w.stage == Compute {
		groups = w.Groups
	}
	previous := -1
	for lane := range lanes.Lanes() {
		if previous >= 0 && groups[lane] == groups[previous] && indices[lane] == indices[previous] {
			continue
		}
		previous = lane
		if w.firstIndex(groupInstance{instance, w.stage, groups[lane]}, indices[lane]) == indices[lane] {
			continue
		}
		o := w.running().Origins[origin]
		w.report(cause{rule: o.Rule, subject: o.What, place: withoutColumn(o.Position())}, func() *Finding {
			among := "the primitives, vertices, instances or pixels of one draw"
			if w.stage == Compute {
				among = "the invocations of one workgroup"
			}
			return at(o.Pos, o.Rule, o.What, o.Mend, fmt.Sprintf("%s: it differs between %s", w.StepName(w.Step()), among))
		})
		return
	}
}

// firstIndex returns the index that an instance was first seen with.
func (d *Detector) firstIndex(key groupInstance, index uint32) uint32 {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if first, ok := d.indices[key]; ok {
		return first
	}
	d.indices[key] = index
	return index
}

type aliasedCell struct {
	shadow *Shadow
	cell   uint32
	stage  Stage
}

// checkAliases looks for a cell that a stage reaches through a restrict variable and
// through another one, and changes (GLSL 4.60, section 4.10).
func (w *Watcher) checkAliases(site *ir.Site, s *Shadow, cell uint32, lane int) {
	key, isKnown := aliasedCell{s, cell, w.stage}, false
	for _, other := range w.aliases[key] {
		isKnown = isKnown || other == site
		if other.Variable != site.Variable && (other.Restrict || site.Restrict) && (other.Changes() || site.Changes()) {
			w.aliased(site, other, func() string {
				return fmt.Sprintf("%s: both reach %s of %s", w.who(lane), s.describe(int(cell)), w.scene.ResourceName(s.name))
			})
		}
	}
	if !isKnown {
		w.aliases[key] = append(w.aliases[key], site)
	}
}

func (w *Watcher) aliased(site, other *ir.Site, note func() string) {
	if !site.Restrict {
		site, other = other, site
	}
	names := [...]string{site.Variable.APIName(), other.Variable.APIName()}
	subject := min(names[0], names[1]) + " " + max(names[0], names[1])
	w.report(cause{rule: "MEM-11", subject: subject}, func() *Finding {
		return at(site.Pos, "MEM-11", fmt.Sprintf("`%s` is declared restrict, but `%s` reaches the same memory", names[0], names[1]),
			"remove `restrict` from both, or bind different resources",
			note(), fmt.Sprintf("`%s` is %s at %s", other.Name, participle(other), line(other.Pos)))
	})
}

// ShortBlock reports a buffer of some bytes that is smaller than the block it is bound to.
func (w *Watcher) ShortBlock(block *glsl.Variable, buffer string, bytes, needed int, padding string, isWarning bool) {
	w.report(cause{rule: "MEM-7", subject: buffer, place: withoutColumn(block.Position()), isWarning: isWarning}, func() *Finding {
		f := at(block.Pos, "MEM-7", fmt.Sprintf("the buffer %s is shorter than the block `%s`", w.scene.ResourceName(buffer), block.APIName()),
			fmt.Sprintf("give the buffer %d bytes, and lay its data out as the block does: with its padding, and each array's stride", needed),
			fmt.Sprintf("%s: the block takes %d bytes, and the buffer has %d", w.StepName(w.Step()), needed, bytes))
		if padding != "" {
			f.Notes = append(f.Notes, "the data may be tightly packed: "+padding)
		}
		return f
	})
}

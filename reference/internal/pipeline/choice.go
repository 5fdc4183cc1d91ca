package pipeline

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Freedom is a set of fields of [scene.Profile]. Package reference documents them.
type Freedom uint8

// The parts of a profile that a run may consult.
const (
	UsesSchedule Freedom = 1 << iota
	UsesSubgroups
	UsesArithmetic
	UsesDoubts
	UsesShading
	UsesResolve
)

// A Choice is the first place in a step where a freedom can show.
type Choice struct {
	Freedom Freedom
	Step    int
	Rule    scene.RuleID
	Pos     token.Pos
	Mend    string
}

// noteChoices records what a command that runs leaves to the implementation.
func (r *run) noteChoices(c *command) {
	note := func(freedom Freedom, rule scene.RuleID, pos token.Pos, mend string) {
		r.Freedoms |= freedom
		if !slices.ContainsFunc(r.Choices, func(earlier Choice) bool { return earlier.Rule == rule && earlier.Pos == pos }) {
			r.Choices = append(r.Choices, Choice{freedom, r.step, rule, pos, mend})
		}
	}
	r.Freedoms |= UsesArithmetic
	if c.Derives {
		r.Readings |= scene.CoarseDerivatives
	}
	if i := slices.IndexFunc(c.Sites, isSwapTriedOnce); i >= 0 {
		note(UsesSchedule, "MEM-4", c.Sites[i].Pos, "the swap fails if another comes first, and nothing looks at its result: repeat it until it returns what it was compared with")
	} else if site := c.orderedAtomic(); site != nil {
		note(UsesSchedule, "MEM-4", site.Pos, "")
	}
	for _, s := range c.stages() {
		if mode := c.interlock(); s == c.fragment && mode != "" && !mode.IsOrdered() {
			note(UsesSchedule, "IL-3", s.find(func(in ir.Instr) bool { return in.Op == ir.Lock }), "")
		}
		if s.Subgroups > 0 {
			note(UsesSubgroups, "SG-1", s.find(func(in ir.Instr) bool { return in.Op == ir.Ballot || in.Op == ir.Scan || in.Op == ir.Shuffle }), "")
		}
	}
}

// isSwapTriedOnce reports whether a site swaps in an update of what was loaded, and drops the outcome.
func isSwapTriedOnce(s *ir.Site) bool { return s.SwapsLoaded && !s.ResultUsed }

// find returns the position of the first instruction that passes a test, or else of main.
func (s *stage) find(test func(ir.Instr) bool) token.Pos {
	if i := slices.IndexFunc(s.fast.Body, test); i >= 0 {
		return s.fast.Body[i].Pos
	}
	return s.Main.Pos
}

// orderedAtomic returns an atomic whose place in the schedule can change a result, or nil.
func (c *command) orderedAtomic() *ir.Site {
	combinations := map[string]ir.AtomicOp{} // by resource
	for _, site := range c.Sites {
		if site.Waits || site.IsFlag || site.BesideAtomic && site.Space != ir.SharedSpace {
			return site
		}
		if site.Access != ir.Update {
			continue
		}
		if site.ResultUsed || site.Changes() && site.Atomic.Kind != ir.Combine {
			return site
		}
		for _, name := range append(c.Resources(site), site.Name) {
			if op, ok := combinations[name]; ok && op != site.Atomic {
				return site
			}
			combinations[name] = site.Atomic
		}
	}
	return nil
}

// atomicsMeet reports whether two atomics in the source can reach one resource.
// A coherent load or store beside an atomic counts as one.
func (c *command) atomicsMeet() bool {
	var reached []string
	for _, site := range c.Sites {
		if site.IsFlag {
			return true
		}
		if site.Access != ir.Update && !site.BesideAtomic {
			continue
		}
		names := c.Resources(site)
		if slices.ContainsFunc(names, func(name string) bool { return slices.Contains(reached, name) }) {
			return true
		}
		reached = append(reached, names...)
	}
	return false
}

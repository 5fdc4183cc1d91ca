// Package waiver decides which findings the user has accepted. Waivers come from
// a scene's `allow` list, from comments in its shaders, from glcheck.yaml and from --allow.
package waiver

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
)

// UnusedRule is the rule of the warning about a waiver that has no effect.
const UnusedRule scene.RuleID = "CHK-3"

// A Set holds the waivers of one case. It is safe for use by many goroutines.
type Set struct {
	listed    []scene.Waiver // the scene's own
	extra     []scene.Waiver // from glcheck.yaml and --allow
	comments  []*commentWaiver
	malformed []scene.Finding

	mutex    sync.Mutex
	accepted []scene.Finding // one for each rule and position
}

// For gathers the waivers of a scene and its shaders, and adds extra ones.
func For(s *scene.Scene, extra []scene.Waiver) *Set {
	set := &Set{extra: slices.Clone(extra)}
	for _, w := range s.Allow {
		// A project's waivers serve many scenes, so it is no mistake if this one does not need them.
		if filepath.Base(w.Position.File) == project.FileName {
			set.extra = append(set.extra, w)
		} else {
			set.listed = append(set.listed, w)
		}
	}
	reader := commentReader{seen: map[commentKey]bool{}}
	for _, name := range s.ProgramNames() {
		for _, shader := range s.Programs[name].Shaders {
			reader.read(shader)
		}
	}
	set.comments, set.malformed = reader.waivers, reader.malformed
	return set
}

// Accepts reports whether a waiver covers a finding, and marks all that do as used.
func (s *Set) Accepts(f scene.Finding) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.accepts(f)
}

func (s *Set) accepts(f scene.Finding) bool {
	covers := func(w scene.Waiver) bool { return w.Accepts(f) }
	accepted := slices.ContainsFunc(s.listed, covers) || slices.ContainsFunc(s.extra, covers)
	for _, c := range s.comments {
		taken := c.take(f)
		accepted = accepted || taken
	}
	known := func(other scene.Finding) bool { return other.Rule == f.Rule && other.Position == f.Position }
	if accepted && !slices.ContainsFunc(s.accepted, known) {
		s.accepted = append(s.accepted, f)
	}
	return accepted
}

// Unused returns a warning for each malformed waiver, and for each of the scene's
// and its shaders' that has accepted nothing. The extra waivers serve a whole
// run, so they are left to [Unmatched]. A waiver of [UnusedRule] silences these warnings.
// Nothing is said of the waivers for rules that were not tested.
func (s *Set) Unused(untested ...scene.RuleID) []scene.Finding {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	listed := slices.DeleteFunc(slices.Clone(s.listed), func(w scene.Waiver) bool { return slices.Contains(untested, w.Rule) })
	warnings := slices.Concat(s.malformed, Unmatched(listed, s.accepted))
	used := map[copyKey]bool{}
	for _, c := range s.comments {
		used[c.copy] = used[c.copy] || c.usedHere || c.usedNext
	}
	for _, c := range s.comments {
		if !used[c.copy] && c.rule != UnusedRule && !slices.Contains(untested, c.rule) {
			warning := unusedWarning(c.position, c.rule, "on its line or the next")
			warning.Excerpt = excerpt(c.here)
			warnings = append(warnings, warning)
		}
	}
	return slices.DeleteFunc(warnings, s.accepts)
}

// Malformed returns only the warnings about comments that could not be read. It is
// for a caller that sees too few of the findings to tell which waivers are needed.
func (s *Set) Malformed() []scene.Finding {
	return slices.DeleteFunc(slices.Clone(s.malformed), s.Accepts)
}

// Unmatched returns a warning for each entry of a list that accepts none of some
// findings. An entry with several places needs a finding in only one of them.
func Unmatched(waivers []scene.Waiver, findings []scene.Finding) (warnings []scene.Finding) {
	type entry struct {
		scene.Position
		rule scene.RuleID
		why  string
	}
	settled := map[entry]bool{}
	for _, w := range waivers {
		if w.Rule == UnusedRule || slices.ContainsFunc(findings, w.Accepts) {
			settled[entry{w.Position, w.Rule, w.Why}] = true
		}
	}
	for _, w := range waivers {
		key := entry{w.Position, w.Rule, w.Why}
		if !settled[key] {
			settled[key] = true
			warnings = append(warnings, unusedWarning(w.Position, w.Rule, placeOf(w)))
		}
	}
	return warnings
}

func placeOf(w scene.Waiver) string {
	switch {
	case w.At == scene.Position{}:
		return "anywhere"
	case w.LastLine > w.At.Line:
		return fmt.Sprintf("at %s-%d", w.At, w.LastLine)
	}
	return "at " + w.At.String()
}

func unusedWarning(position scene.Position, rule scene.RuleID, place string) scene.Finding {
	return scene.Finding{
		Position: position, Rule: UnusedRule,
		Message: fmt.Sprintf("this waiver matches nothing: no finding of %s was made %s", rule, place),
		Mend:    "remove it, or correct its rule or its place",
	}
}

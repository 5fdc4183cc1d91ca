package machine

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
)

// mindsHelpers reports whether a shader can tell its helper invocations from the others.
func (c *Code) mindsHelpers() bool {
	return slices.ContainsFunc(c.Inputs, func(input ir.Input) bool {
		return input.Variable.Name == "gl_HelperInvocation" || input.Variable.Name == "gl_SampleMaskIn"
	})
}

// A driver may add helper invocations wherever it likes (MEM-10). So they count if this
// run has some at a site, and also if the shader has no way to keep them out.

// warnOfWaits does not ask whether a loop is entered: with no rival, a first try before it succeeds.
func (m *Machine) warnOfWaits() {
	for _, site := range m.waits {
		if site.Spins {
			m.Watcher.Spins(site)
		}
		if site.Retries && m.Watcher.ShadesFragments() && !m.mindsHelpers() {
			m.Watcher.HelpersRetry(site)
		}
	}
}

// checkHelpers looks at an atomic that a loop retries, or at an access that a subgroup leaves to one lane.
func (m *Machine) checkHelpers(site *ir.Site) {
	w, hasHelpers := m.Watcher, !slices.Equal(m.realLanes(), m.active)
	if site.Retries && hasHelpers {
		w.HelpersRetry(site)
	}
	if !site.Elected {
		return
	}
	if hasHelpers && m.hasElectedHelper() {
		w.ElectsHelper(site, true)
	} else if !m.mindsHelpers() {
		w.ElectsHelper(site, false)
	}
}

// hasElectedHelper reports whether a helper is the only active lane of a subgroup that has real ones.
func (m *Machine) hasElectedHelper() bool {
	for first, size := 0, m.Profile.SubgroupSize; first < m.lanes; first += size {
		end := min(first+size, m.lanes)
		isAlone := m.active.CountRange(first, end) == 1 && m.realLanes().CountRange(first, end) == 0
		if isAlone && m.alive.CountRange(first, end) > m.Helpers.CountRange(first, end) {
			return true
		}
	}
	return false
}

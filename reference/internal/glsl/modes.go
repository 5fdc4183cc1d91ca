package glsl

import "github.com/glcheck/glcheck/reference/internal/token"

// Merge adds the modes of a later declaration, and fails at it if they conflict.
func (m *Modes) Merge(pos token.Pos, later Modes) {
	if later.LocalSize != [3]int{} {
		if m.LocalSize != [3]int{} && m.LocalSize != later.LocalSize {
			pos.Fail("the workgroup size %v differs from the earlier %v", later.LocalSize, m.LocalSize)
		}
		m.LocalSize = later.LocalSize
	}
	if later.Interlock != "" {
		if m.Interlock != "" && m.Interlock != later.Interlock {
			pos.Break("IL-8", "a program has one interlock mode, not both %s and %s", m.Interlock, later.Interlock)
		}
		m.Interlock = later.Interlock
	}
	m.EarlyTests = m.EarlyTests || later.EarlyTests
	m.PostDepthCoverage = m.PostDepthCoverage || later.PostDepthCoverage
	m.OriginUpperLeft = m.OriginUpperLeft || later.OriginUpperLeft
	m.PixelCenterInteger = m.PixelCenterInteger || later.PixelCenterInteger
}

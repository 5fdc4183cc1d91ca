package machine

import (
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// A LastWrite remembers what last wrote one cell of a resource. Its methods do nothing on nil.
type LastWrite struct {
	Cell      uint32
	IsWritten bool
	Step      int
	Pos       token.Pos // in a shader; unknown if the step itself wrote
}

// Note notes a write to some cell.
func (w *LastWrite) Note(cell uint32, step int, pos token.Pos) {
	if w != nil && cell == w.Cell {
		w.IsWritten, w.Step, w.Pos = true, step, pos
	}
}

// noteStore notes a store by some lanes, each at its address plus an offset.
func (m *Machine) noteStore(s *step, b Binding, addresses simd.Register, offset int, lanes simd.Mask) {
	if b.LastWrite != nil {
		for lane := range lanes.Lanes() {
			b.LastWrite.Note(addresses[lane]+uint32(offset), m.Watcher.Step(), s.Site.Pos)
		}
	}
}

package machine

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// An Observer is told what a machine does to a few words, for `glcheck why`.
type Observer interface {
	// Noted gives the arguments of an [ir.Note], and then their taints.
	Noted(note uint32, arguments []simd.Register, active simd.Mask)

	// Stored tells of one lane's store or atomic on a spot, and what it has left there.
	Stored(spot *Spot, lane int, pos token.Pos, after []uint32)
}

// A Spot is the words of one element of a resource.
type Spot struct {
	First int
	Words []uint32 // the resource's own
}

func (m *Machine) note(s *step) {
	arguments := make([]simd.Register, len(s.Args))
	for i, arg := range s.Args {
		arguments[i] = m.value(arg)
	}
	if m.Observer != nil {
		m.Observer.Noted(s.N, arguments, m.realLanes())
	}
}

// observeAccess runs an instruction, and tells the observer what each lane did to the resource's spots.
func (m *Machine) observeAccess(s *step, b Binding, addresses simd.Register) {
	before := make([][]uint32, len(b.Spots))
	for i, spot := range b.Spots {
		before[i] = slices.Clone(spot.Words)
	}
	m.perform(s, b, addresses)
	var cells simd.Register
	if b.texture != nil {
		cells = m.cellsOf(b, addresses)
	} else {
		cells = m.rebased(b, addresses)
	}
	for i, spot := range b.Spots {
		var lanes []int
		for lane := range m.realLanes().Lanes() {
			if m.hits(s, b, spot, int(cells[lane])) {
				lanes = append(lanes, lane)
			}
		}
		words := before[i]
		for n, lane := range lanes {
			if n == len(lanes)-1 {
				copy(words, spot.Words)
			} else {
				m.leftBy(s, b, words, int(cells[lane])-spot.First, lane, lanes[n+1])
			}
			m.Observer.Stored(spot, lane, s.Site.Pos, slices.Clone(words))
		}
	}
}

// hits reports whether an access that starts at a cell reaches a spot.
func (m *Machine) hits(s *step, b Binding, spot *Spot, cell int) bool {
	within := func(word int) bool { return spot.First <= word && word < spot.First+len(spot.Words) }
	switch {
	case b.Image != nil:
		return cell*len(spot.Words) == spot.First
	case s.op == ir.StoreTexel:
		return cell < spot.First+len(spot.Words) && spot.First < cell+b.cellsPerTexel()
	}
	return slices.ContainsFunc(s.Site.Offsets, func(offset int) bool {
		word := cell + offset + int(b.bound.Offset)
		return within(word) && word < len(b.memory())
	})
}

// leftBy sets words to what they held after one lane's access, and before that of the next lane to hit them.
// Distance is from the first of the words to where the access starts.
func (m *Machine) leftBy(s *step, b Binding, words []uint32, distance, lane, next int) {
	set := func(at int, word uint32) {
		if 0 <= at && at < len(words) {
			words[at] = word
		}
	}
	if b.Image != nil {
		distance = 0
	}
	switch s.op {
	case ir.Atomic:
		set(distance+s.Site.Offsets[0]+int(b.bound.Offset), m.at(s.result)[next]) // what the next one found
	case ir.Store:
		for i, offset := range s.Site.Offsets {
			set(distance+offset, m.stored[i][lane])
		}
	default:
		for i, packed := range m.texels.Words[:b.texture.TexelWords()] {
			set(distance+i, packed[lane])
		}
	}
}

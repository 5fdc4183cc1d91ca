package machine

import (
	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
)

// A Binding is what a handle stands for.
type Binding struct {
	*Resource
	bound   *bind.Binding
	texture *texel.Texture // nil for a block or a counter
	parts   *parts         // nil unless texels that share words are watched
}

// Bind returns a binding for one command. The resource is nil if the binding has its own content.
func Bind(bound bind.Binding, resource *Resource) Binding {
	if resource == nil {
		resource = &Resource{Words: bound.Content}
	}
	b := Binding{Resource: resource, bound: &bound}
	switch {
	case bound.Texture == nil:
	case resource.Image != nil:
		b.texture = resource.Image.Through(bound.Texture)
	default:
		// The last texel may lie in a word that the buffer only partly fills.
		b.texture = texel.NewTexture(bound.Texture, resource.Words[bound.Start:bound.End:cap(resource.Words)])
		if resource.Shadow != nil && b.texture.SharesWords() {
			b.parts = newParts(resource, b.texture.Levels[0].Width)
		}
	}
	return b
}

var unbound bind.Binding

// resolved returns what package bind has found out about a handle.
func (m *Machine) resolved(handle uint32) *bind.Binding {
	if b, ok := m.Bindings[handle]; ok {
		return b.bound
	}
	return &unbound
}

// memory returns the words that a binding can reach, counted from the start of the resource.
func (b Binding) memory() []uint32 {
	if b.Image != nil {
		return b.Words
	}
	return b.Words[:b.bound.End]
}

// rebased turns addresses within a binding's range into words of its buffer.
func (m *Machine) rebased(b Binding, addresses simd.Register) simd.Register {
	if b.bound.Start == 0 {
		return addresses
	}
	words := m.cells[:m.lanes]
	for lane, address := range addresses {
		words[lane] = min(address, ir.BeyondAnyBuffer) + uint32(b.bound.Start)
	}
	return words
}

// cellsOf returns the first cell of each lane's texel: a texel or a block of an image, or a word of a buffer.
func (m *Machine) cellsOf(b Binding, texels simd.Register) simd.Register {
	t, cells := b.texture, m.cells[:m.lanes]
	if !t.IsBuffer() && !t.IsCompressed() {
		return texels
	}
	simd.Fill(cells, ir.BeyondAnyBuffer)
	for lane := range m.active.Lanes() {
		switch index := int(int32(texels[lane])); {
		case index < 0:
		case t.IsBuffer():
			cells[lane] = uint32(b.bound.Start + index*t.TexelBytes()/4)
		default:
			cell, _ := t.Cell(index)
			cells[lane] = uint32(cell)
		}
	}
	return cells
}

// checkUse reports a binding that is wrong for an instruction.
func (m *Machine) checkUse(s *step, b Binding) {
	misuse := b.bound.Misuse
	if m.Watcher != nil && misuse.Affects(s.op) && !m.realLanes().Empty() {
		m.Watcher.BadBinding(s.Site, misuse.Rule, misuse.Message, misuse.Mend, misuse.IsWarning)
	}
}

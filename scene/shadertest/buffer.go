package shadertest

import (
	"fmt"

	"github.com/glcheck/glcheck/scene"
)

func (p *player) boundTo(l *line, kind scene.UnitKind, index int) string {
	name := p.bound[scene.Unit{Kind: kind, Index: index}]
	if name == "" {
		l.fail("nothing has been made for %s unit %d", kind, index)
	}
	return name
}

// allocate binds a new buffer of zeros.
func (p *player) allocate(unit scene.Unit, bytes int) {
	name := p.newName(fmt.Sprint(unit.Kind, unit.Index), bytes)
	p.scene.Buffers[name], p.bound[unit] = &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: (bytes + 3) / 4}, name
}

func (p *player) atomicCounter(l *line) {
	if l.accept("buffer") {
		p.allocate(scene.Unit{Kind: scene.CounterUnit, Index: l.integer(0, maxUnit)}, 4*l.integer(1, maxCount))
		return
	}
	name := p.boundTo(l, scene.CounterUnit, l.integer(0, maxUnit))
	p.store(name, l.integer(0, p.scene.Buffers[name].Length-1), l.bits())
}

var elementTypes = map[string]scene.Number{"float": scene.Float, "int": scene.Int, "uint": scene.Uint}

func (p *player) storageBuffer(l *line) {
	index := l.integer(0, maxUnit)
	if !l.accept("subdata") {
		p.allocate(scene.Unit{Kind: scene.StorageUnit, Index: index}, l.integer(1, maxResourceBytes))
		return
	}
	name, number := p.boundTo(l, scene.StorageUnit, index), choose(l, "type", elementTypes)
	p.store(name, p.element(l, name), number.Code(l.number(number)))
}

// element reads a byte offset into a buffer, and returns the element there.
func (p *player) element(l *line, name string) int {
	offset := l.integer(0, p.scene.Buffers[name].Size()-4)
	if offset%4 != 0 {
		l.unsupported("offsets that are not multiples of 4")
	}
	return offset / 4
}

func (p *player) store(name string, element int, word uint32) {
	if p.inUse[name] {
		p.addWork(scene.Step{Upload: &scene.Upload{Resource: name, View: scene.View{Offset: 4 * element, Size: 4}, Data: scene.Words{word}}})
		return
	}
	buffer := p.scene.Buffers[name]
	if buffer.Data == nil {
		buffer.Data = buffer.Initial()
	}
	buffer.Data[element] = word
}

package lower

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// A place is where a variable, or a part of one, is kept.
type place struct {
	home home
	typ  *glsl.Type

	// The place starts at the word base+offset. The base is known at compile time, and the offset, if there is
	// one, is computed and at most maxOffset. Components lists where its words lie from there. If that is nil,
	// the layout says.
	base, maxOffset int
	offset          ir.Value
	components      []int
	layout          glsl.Layout

	values   value
	table    []uint32 // in place of values, for a constant that may be large
	variable *glsl.Variable
	memory   memory
}

// A home is a kind of storage.
type home uint8

const (
	inValues   home = iota // inputs, constants and intermediate results
	inSlots                // local, global and output variables
	inUniforms             // the default uniform block
	inBlocks               // the handles of an array of blocks
	inMemory               // the members of a block, and shared variables
)

// memory is what an access to a block or a shared variable needs besides the address.
type memory struct {
	space                   ir.Spaces
	handle                  ir.Value
	firstHandle, lastHandle int
	arrayStart, arrayStride int
	elementWords            int
}

func (p place) offsets() []int {
	if p.components != nil {
		return p.components
	}
	return p.layout.Offsets(nil, p.typ, 0)
}

// place evaluates the indices in an expression, and returns what it selects.
func (l *lowering) place(e glsl.Expr) place {
	var p place
	switch e := e.(type) {
	case *glsl.Ref:
		p = l.variable(e.Variable)
		if p.home == inBlocks {
			return l.enterBlock(p)
		}
		return p
	case *glsl.Member:
		p = l.place(e.X)
		field := p.typ.Fields[e.Field]
		p.base += p.layout.FieldOffsets(p.typ)[e.Field]
		p.layout, p.typ = p.layout.Of(field), field.Type
	case *glsl.Swizzle:
		p = l.place(e.X)
		all := p.offsets()
		p.components, p.typ = make([]int, len(e.Components)), e.Type
		for i, component := range e.Components {
			p.components[i] = all[component]
		}
		if e.Type.Base.IsWide() {
			p.components = all
		}
	case *glsl.Index:
		p = l.element(l.place(e.X), e)
	default:
		p = place{typ: e.Info().Type, values: l.expr(e)}
	}
	return p
}

func (l *lowering) element(p place, e *glsl.Index) place {
	index := l.expr(e.Index)[0]
	l.noteIndex(e, index)
	l.Pos = e.Pos
	if _, isConst := l.Known(index); !isConst && p.home == inValues {
		p = l.spill(p)
	}
	t := p.typ
	switch {
	case p.home == inBlocks:
		p = l.step(p, l.checkUniform(l.checkIndex(index, t.Length, e), e), t.Length, HandleWords(t.Element, true))
		p.typ = t.Element
		return l.enterBlock(p)
	case t.IsUnsized():
		stride := max(p.layout.Stride(t), 1)
		p.memory.arrayStart, p.memory.arrayStride, p.memory.elementWords = p.base, stride, t.Element.Words()
		p = l.step(p, l.Do(arith.UMin, index, l.int(ir.BeyondAnyBuffer/stride)), 0, stride)
		p.typ = t.Element
	case t.Kind == glsl.Array:
		index = l.checkIndex(index, t.Length, e)
		if kind := t.Innermost().Kind; kind == glsl.Sampler || kind == glsl.Image {
			index = l.checkUniform(index, e)
		}
		p = l.step(p, index, t.Length, p.layout.Stride(t))
		p.typ = t.Element
	case t.IsMatrix():
		columnStep, rowStep := p.layout.MatrixSteps(t)
		p = l.step(p, l.checkIndex(index, t.Columns, e), t.Columns, columnStep)
		p.typ, p.components = e.Type, []int{0, rowStep, 2 * rowStep, 3 * rowStep}[:t.Rows]
	default:
		offsets := p.offsets()
		index = l.checkIndex(index, t.Rows, e)
		offset := l.int(offsets[0])
		for i := 1; i < len(offsets); i++ {
			offset = l.choose(l.Do(arith.Equal, index, l.int(i)), l.int(offsets[i]), offset)
		}
		p = l.step(p, offset, slices.Max(offsets)+1, 1)
		p.typ, p.components = e.Type, nil
	}
	return p
}

// checkIndex checks an index, and returns it clamped, so that it is safe to use whatever it was.
func (l *lowering) checkIndex(index ir.Value, length int, e *glsl.Index) ir.Value {
	if !l.FoldInexact {
		what := fmt.Sprintf("an index into `%s` is out of range", glsl.Describe(e.X))
		origin := l.origin("MEM-7", what, "make room for every index that is meant; or else test the index first, or clamp it")
		l.Emit(ir.Instr{Op: ir.Bounds, N: origin, Args: []ir.Value{index, l.int(length)}})
	}
	return l.Do(arith.UMin, index, l.int(length-1))
}

// checkUniform checks that an index is dynamically uniform, and returns it.
func (l *lowering) checkUniform(index ir.Value, e *glsl.Index) ir.Value {
	if _, isConst := l.Known(index); !isConst {
		origin := l.origin("VAL-6", fmt.Sprintf("an index into `%s` is not dynamically uniform", glsl.Describe(e.X)),
			"loop over the elements and test the index, use an array texture or one block, or give each index a draw of its own")
		l.Emit(ir.Instr{Op: ir.Agree, N: origin, Args: []ir.Value{index}})
	}
	return index
}

// step moves a place on to one of count elements.
func (l *lowering) step(p place, index ir.Value, count, stride int) place {
	if word, ok := l.Known(index); ok {
		p.base += int(word) * stride
		return p
	}
	offset := l.imul(index, l.int(stride))
	if p.offset != 0 {
		offset = l.iadd(p.offset, offset)
	}
	p.offset, p.maxOffset = offset, p.maxOffset+max(count-1, 0)*stride
	return p
}

func (l *lowering) address(p place) ir.Value {
	if p.offset == 0 {
		return l.int(p.base)
	}
	return l.iadd(p.offset, l.int(p.base))
}

// enterBlock turns the handle of one block into the place of its content.
func (l *lowering) enterBlock(p place) place {
	if p.typ.Kind == glsl.Array {
		return p
	}
	v := p.variable
	m := memory{space: ir.StorageSpace, handle: l.address(p), firstHandle: p.base, lastHandle: p.base + p.maxOffset}
	if v.Storage == glsl.Uniform {
		m.space = ir.UniformSpace
	}
	return place{home: inMemory, typ: p.typ, variable: v, memory: m, layout: BlockLayout(v)}
}

// BlockLayout returns the layout of a block's members.
func BlockLayout(block *glsl.Variable) glsl.Layout {
	layout := glsl.Layout{Packing: glsl.Std140, RowMajor: block.Order == glsl.RowMajor}
	if block.Packing == glsl.Std430 {
		layout.Packing = glsl.Std430
	}
	return layout
}

// spill moves values to where a computed index can reach them.
func (l *lowering) spill(p place) place {
	v := l.load(p, nil)
	words, isConst := l.known(v)
	if !isConst {
		temporary := l.newSlots(p.typ)
		l.store(temporary, v, nil)
		return temporary
	}
	program, key := l.program, string(scene.Words(words).Bytes())
	if _, ok := program.tables[key]; !ok {
		program.tables[key] = len(program.Defaults)
		program.Defaults = append(program.Defaults, words...)
	}
	return place{home: inUniforms, typ: p.typ, base: program.tables[key]}
}

func (l *lowering) newSlots(t *glsl.Type) place {
	if l.Slots+t.Words() > maxSlots {
		l.Pos.Unsupported("more than %d words of variables in an invocation", maxSlots)
	}
	return place{home: inSlots, typ: t, base: int(l.NewSlots(t.Words()))}
}

// load reads a place. The expression that named it is needed for memory alone.
func (l *lowering) load(p place, e glsl.Expr) value {
	if p.typ.Words() > maxSlots {
		l.Pos.Unsupported("values of more than %d words", maxSlots)
	}
	if p.home == inMemory {
		return l.loadMemory(p, e)
	}
	offsets := p.offsets()
	return build(len(offsets), func(i int) ir.Value {
		word := p.base + offsets[i]
		switch {
		case p.table != nil:
			return l.Const(p.table[word])
		case p.home == inValues:
			return p.values[word]
		case p.home == inUniforms:
			return l.Emit(ir.Instr{Op: ir.Uniform, Args: []ir.Value{l.address(place{base: word, offset: p.offset})}, Results: 1})
		case p.offset == 0:
			return l.Emit(ir.Instr{Op: ir.Get, N: uint32(word), Span: 1, Results: 1})
		}
		return l.Emit(ir.Instr{Op: ir.GetAt, N: uint32(word), Span: uint32(p.maxOffset + 1), Args: []ir.Value{p.offset}, Results: 1})
	})
}

func (l *lowering) store(p place, v value, e glsl.Expr) {
	if p.home == inMemory {
		l.storeMemory(p, v, e)
		return
	}
	if p.home == inUniforms { // such a parameter is not copied, but stands for the uniform itself
		start(e).Unsupported("storing to a member of a parameter that holds a sampler or an image")
	}
	l.assigned[p.variable] = true
	for i, offset := range p.offsets() {
		in := ir.Instr{Op: ir.Set, N: uint32(p.base + offset), Span: 1, Args: []ir.Value{v[i]}}
		if p.offset != 0 {
			in.Op, in.Span, in.Args = ir.SetAt, uint32(p.maxOffset+1), append(in.Args, p.offset)
		}
		l.Emit(in)
	}
}

package lower

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// site records an access to the block member or shared variable that e names.
func (l *lowering) site(p place, e glsl.Expr, access ir.Access, offsets []int) *ir.Site {
	m, qualifiers := p.memory, glsl.MemoryOf(e)|p.variable.Memory
	site := &ir.Site{
		Pos: start(e), Index: len(l.program.Sites), Name: glsl.Describe(e), Variable: p.variable,
		Space: m.space, Access: access, Offsets: offsets, Needed: offsets,
		Restrict: qualifiers&glsl.Restrict != 0, Volatile: qualifiers&glsl.Volatile != 0,
		Coherent:    glsl.MemoryOf(e).IsCoherent() || m.space&(ir.SharedSpace|ir.CounterSpace) != 0,
		FirstHandle: m.firstHandle, LastHandle: m.lastHandle,
		ArrayStart: m.arrayStart, ArrayStride: m.arrayStride, ElementWords: m.elementWords,
	}
	l.program.Sites = append(l.program.Sites, site)
	return site
}

func (l *lowering) loadMemory(p place, e glsl.Expr) (v value) {
	args := []ir.Value{p.memory.handle, l.address(p)}
	load := func(offsets []int) value {
		return l.results(ir.Instr{Op: ir.Load, Site: l.site(p, e, ir.Read, offsets), Args: args, Results: len(offsets) + 1})
	}
	offsets := p.offsets()
	if p.memory.space != ir.SharedSpace {
		v = load(offsets)[:len(offsets)]
	} else {
		l.Pos = start(e)
		what := fmt.Sprintf("shared `%s` is read before anything is stored in it", glsl.Describe(e))
		v = build(len(offsets), func(i int) ir.Value {
			word := load(offsets[i : i+1])
			return l.undefinedIf(word[1], word[0], "MEM-6", what, "initialise it, and call barrier() before the first read")
		})
	}
	for i, base := range p.typ.Bases() {
		if base == glsl.Bool {
			v[i] = l.nonZero(v[i])
		}
	}
	return v
}

func (l *lowering) storeMemory(p place, v value, e glsl.Expr) {
	args := []ir.Value{p.memory.handle, l.address(p)}
	for i, base := range p.typ.Bases() {
		args = append(args, v[i])
		if base == glsl.Bool {
			args[2+i] = l.and(v[i], l.int(1))
		}
	}
	site := l.site(p, e, ir.Write, p.offsets())
	l.Emit(ir.Instr{Op: ir.Store, Site: site, Args: args, Pos: site.Pos})
}

// length returns the length of the array that ends a buffer block.
func (l *lowering) length(e *glsl.Length) value {
	p := l.place(e.X)
	if !p.typ.IsUnsized() {
		return value{l.int(p.typ.Length)}
	}
	words := l.extent(p.memory.handle, l.int(0)).width
	rest := l.Do(arith.SMax, l.isub(words, l.int(p.base)), l.int(0))
	return value{l.Do(arith.UDiv, rest, l.int(p.layout.Stride(p.typ)))}
}

// opaque returns the place of a sampler, an image or a counter, with its handle.
func (l *lowering) opaque(e glsl.Expr) place {
	p := l.place(e)
	space := map[glsl.Kind]ir.Spaces{glsl.Sampler: ir.TextureSpace, glsl.Image: ir.ImageSpace, glsl.Counter: ir.CounterSpace}[p.typ.Kind]
	p.memory = memory{space: space, handle: l.address(p), firstHandle: p.base, lastHandle: p.base + p.maxOffset}
	return p
}

// opaqueSite records an access through a sampler, an image or a counter. Behind
// a parameter, the site has the name and the coherence of the uniform.
func (l *lowering) opaqueSite(c *call, p place, access ir.Access) *ir.Site {
	site := l.site(p, c.Arguments[0], access, []int{0})
	site.Pos = c.Intrinsic.Pos
	if glsl.Root(c.Arguments[0]).Canonical() != p.variable {
		site.Name, site.Coherent = p.variable.Name, site.Coherent || p.variable.Memory.IsCoherent()
	}
	return site
}

// atomicOp returns the atomic with a name such as "Add".
func atomicOp(name string, base glsl.Base) ir.AtomicOp {
	switch name {
	case "Exchange":
		return ir.AtomicOp{Kind: ir.Exchange}
	case "CompSwap":
		return ir.AtomicOp{Kind: ir.CompareAndSwap}
	}
	return ir.AtomicOp{Fn: combination(name, base)}
}

// combination returns the operation that an atomic or a subgroup scan is named after.
func combination(name string, base glsl.Base) arith.Op {
	return map[string]byBase{
		"Add": {arith.IAdd, arith.IAdd, arith.FAdd}, "Mul": {arith.IMul, arith.IMul, arith.FMul},
		"Min": minimum, "Max": maximum,
		"And": operations["&"], "Or": operations["|"], "Xor": operations["^"],
	}[name].of(base)
}

// atomic emits an atomic at an address or a texel. Operands are as in GLSL: the
// comparand, if any, comes first.
func (l *lowering) atomic(site *ir.Site, op ir.AtomicOp, where [4]ir.Value, operands []value) value {
	site.Atomic = op
	args := append(where[:], operands[len(operands)-1][0], operands[0][0])
	results := l.results(ir.Instr{Op: ir.Atomic, Site: site, Args: args, Results: 2, Pos: site.Pos})
	if l.shader.Stage != scene.Fragment {
		return results[:1]
	}
	l.Pos = site.Pos
	return value{l.undefinedIf(results[1], results[0], "MEM-10",
		"an atomic in a helper invocation returns an undefined value", "skip it when gl_HelperInvocation is true")}
}

func (l *lowering) memoryAtomic(c *call, name string) value {
	p := l.place(c.Arguments[0])
	operands := l.exprs(c.Arguments[1:])
	site := l.site(p, c.Arguments[0], ir.Update, p.offsets())
	site.Pos = c.Intrinsic.Pos
	return l.atomic(site, atomicOp(name, p.typ.Base), [4]ir.Value{p.memory.handle, l.address(p), l.int(0), l.int(0)}, operands)
}

func (l *lowering) counterAtomic(c *call, name string) value {
	p := l.opaque(c.Arguments[0])
	op, operands := atomicOp("Add", glsl.Uint), l.exprs(c.Arguments[1:])
	switch name {
	case "":
		op, operands = ir.AtomicOp{Kind: ir.Peek}, []value{{l.int(0)}}
	case "Increment":
		operands = []value{{l.int(1)}}
	case "Decrement":
		operands = []value{{l.int(-1)}}
	case "Subtract":
		operands = []value{{l.isub(l.int(0), operands[0][0])}}
	default:
		op = atomicOp(name, glsl.Uint)
	}
	old := l.atomic(l.opaqueSite(c, p, ir.Update), op, [4]ir.Value{p.memory.handle, l.int(0), l.int(0), l.int(0)}, operands)
	if name == "Decrement" {
		return value{l.isub(old[0], l.int(1))}
	}
	return old
}

var fences = map[string]struct {
	spaces ir.Spaces
	scope  ir.Scope
}{
	"memoryBarrier":               {ir.WritableSpaces, ir.DeviceScope},
	"memoryBarrierBuffer":         {ir.StorageSpace, ir.DeviceScope},
	"memoryBarrierImage":          {ir.ImageSpace, ir.DeviceScope},
	"memoryBarrierAtomicCounter":  {ir.CounterSpace, ir.DeviceScope},
	"memoryBarrierShared":         {ir.SharedSpace, ir.WorkgroupScope},
	"groupMemoryBarrier":          {ir.WritableSpaces, ir.WorkgroupScope},
	"subgroupMemoryBarrier":       {ir.WritableSpaces, ir.SubgroupScope},
	"subgroupMemoryBarrierBuffer": {ir.StorageSpace, ir.SubgroupScope},
	"subgroupMemoryBarrierImage":  {ir.ImageSpace, ir.SubgroupScope},
	"subgroupMemoryBarrierShared": {ir.SharedSpace, ir.SubgroupScope},
}

var barriersAndLocks = map[string]ir.Op{
	"barrier": ir.Barrier, "subgroupBarrier": ir.Rendezvous,
	"beginInvocationInterlock": ir.Lock, "endInvocationInterlock": ir.Unlock,
	"beginFragmentShaderOrderingINTEL": ir.Lock,
}

// synchronization returns the instruction for a barrier or an interlock call, if name is one.
func synchronization(name string) (_ ir.Instr, ok bool) {
	if fence, ok := fences[name]; ok {
		return ir.Instr{Op: ir.Fence, N: uint32(fence.spaces), Span: uint32(fence.scope)}, true
	}
	op, ok := barriersAndLocks[name]
	return ir.Instr{Op: op}, ok
}

// Package bind resolves the names in a draw or a dispatch against its program,
// once, before anything runs.
//
// A driver ignores a name that it does not know. That is nearly always a typing
// error, so it is refused here, and so is a storage block with no buffer.
package bind

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Call is a draw or a dispatch with its names resolved.
type Call struct {
	Uniforms map[int]uint32 // the words of the default block that the step sets
	Bindings map[uint32]Binding

	// Attributes feed the locations of vertex inputs, each named by its first word.
	Attributes map[glsl.Word]scene.Attribute
	Constants  map[glsl.Word][]float64 // for the locations that no attribute feeds

	// Mismatches are bindings whose every use is undefined (MEM-8).
	Mismatches []Mismatch

	ShortBlocks []ShortBlock
}

// A Binding is what a handle stands for: a part of a resource, or else its own content.
type Binding struct {
	Resource string
	Content  scene.Words
	View     scene.View // as the step gives it

	// Start and End are the words of a buffer, or of the content, that are bound.
	Start, End int
	IsRange    bool   // they are not the whole buffer
	Offset     uint32 // of an atomic counter, in words from Start

	Texture *texel.View // nil for a block or a counter

	// Format is what an image is bound as, if that is not its own format but another of the same size (8.18, 8.26).
	Format scene.Format

	Misuse *Misuse // nil if all is well
}

// A Misuse is what is wrong with a binding. It counts once an invocation uses the binding.
type Misuse struct {
	Rule          scene.RuleID
	Message, Mend string
	IsWarning     bool // the result is defined all the same
	OnlyLookups   bool // a fetch is not affected
}

// Affects reports whether the misuse, which may be nil, concerns an instruction.
func (m *Misuse) Affects(op ir.Op) bool { return m != nil && (op != ir.LoadTexel || !m.OnlyLookups) }

// A Mismatch is a site and an image whose formats disagree.
type Mismatch struct {
	Site          *ir.Site
	Message, Mend string
}

// Resources returns the resources that a site can reach.
func (c *Call) Resources(site *ir.Site) (names []string) {
	for handle := site.FirstHandle; site.Space != ir.SharedSpace && handle <= site.LastHandle; handle++ {
		if name := c.Bindings[uint32(handle)].Resource; name != "" {
			names = append(names, name)
		}
	}
	return names
}

type binder struct {
	Call
	scene   *scene.Scene
	step    *scene.Step
	program *lower.Program

	slots map[uint32]slot // by handle
}

// A slot is one block, sampler, image or counter.
type slot struct {
	name     string
	unit     scene.Unit
	typ      *glsl.Type
	variable *glsl.Variable
	offset   int
	handle   int
	isUsed   bool // some site can reach it
}

// Resolve checks a step against its program. Errors are [*scene.Error].
func Resolve(s *scene.Scene, step *scene.Step, program *lower.Program) (_ *Call, err error) {
	defer token.Catch(&err)
	b := &binder{
		Call:  Call{Uniforms: map[int]uint32{}, Bindings: map[uint32]Binding{}},
		scene: s, step: step, program: program, slots: map[uint32]slot{},
	}
	for _, v := range program.Linked.Uniforms {
		b.listSlots(v, v.APIName(), v.Type, program.Addresses[v], new(int))
	}
	b.markUsed()
	b.bindSlots()
	b.setUniforms()
	for _, site := range program.Sites {
		b.checkBound(site)
	}
	if step.Draw != nil {
		b.bindAttributes()
	}
	return &b.Call, nil
}

func (b *binder) fail(format string, args ...any) {
	panic(&scene.Error{Position: b.step.Position, Message: fmt.Sprintf(format, args...)})
}

func (b *binder) failUnknown(kind, name string, known []string) {
	hint := "it has none"
	slices.Sort(known)
	if len(known) > 0 {
		const shown = 12
		known = slices.Compact(known)
		hint = "it has `" + strings.Join(known[:min(len(known), shown)], "`, `") + "`"
	}
	b.fail("the program `%s` has no %s `%s`; %s", b.step.Call().Program, kind, name, hint)
}

// listSlots finds the slots within a part of a variable. Count numbers them.
func (b *binder) listSlots(v *glsl.Variable, name string, t *glsl.Type, handle int, count *int) {
	switch {
	case !v.IsBlock && !t.Contains((*glsl.Type).IsOpaque):
	case t.Kind == glsl.Array:
		stride := lower.HandleWords(t.Element, v.IsBlock)
		for i := range t.Length {
			b.listSlots(v, fmt.Sprintf("%s[%d]", name, i), t.Element, handle+i*stride, count)
		}
	case t.Kind == glsl.Struct && !v.IsBlock:
		for i, field := range t.Fields {
			b.listSlots(v, name+"."+field.Name, field.Type, handle+t.FieldWord(i), count)
		}
	default:
		s := slot{name: name, typ: t, handle: handle, variable: v, unit: scene.Unit{Kind: unitKind(v, t), Index: v.Binding.Value}}
		if t.Kind == glsl.Counter {
			s.name, s.offset = v.Name, v.Offset.Value/4+*count
		} else if v.Binding.Given {
			s.unit.Index += *count
		}
		if unit, isChosen := b.chosenUnit(name); isChosen && !v.IsBlock {
			s.unit.Index = unit
		}
		b.slots[uint32(handle)] = s
		*count++
	}
}

// chosenUnit returns the unit that the step's uniforms give to a sampler or an image, or to the array that it is in.
func (b *binder) chosenUnit(name string) (unit int, isChosen bool) {
	uniforms, element := b.step.Call().Uniforms, 0
	if at := strings.LastIndexByte(name, '['); len(uniforms[name]) == 0 && strings.HasSuffix(name, "]") {
		element, _ = strconv.Atoi(name[at+1 : len(name)-1]) // listSlots has written it
		name = name[:at]
	}
	if element >= len(uniforms[name]) {
		return 0, false
	}
	return int(uniforms[name][element]), true
}

func (b *binder) markUsed() {
	for _, site := range b.program.Sites {
		for handle := uint32(site.FirstHandle); site.Space != ir.SharedSpace && handle <= uint32(site.LastHandle); handle++ {
			if s, isSlot := b.slots[handle]; isSlot && !s.isUsed {
				s.isUsed = true
				b.slots[handle] = s
			}
		}
	}
}

func unitKind(v *glsl.Variable, t *glsl.Type) scene.UnitKind {
	switch {
	case t.Kind == glsl.Sampler:
		return scene.TextureUnit
	case t.Kind == glsl.Image:
		return scene.ImageUnit
	case t.Kind == glsl.Counter:
		return scene.CounterUnit
	case v.Storage == glsl.Buffer:
		return scene.StorageUnit
	}
	return scene.UniformUnit
}

// parts returns what the step binds, by key. Counters of one binding point share what any of them is given.
func (b *binder) parts(slots []slot) map[string]scene.Part {
	call, parts := b.step.Call(), map[string]scene.Part{}
	for key, resource := range call.Bind {
		parts[key] = scene.Part{Resource: resource, View: call.Views[key]}
	}
	var names []string
	for _, s := range slots {
		names = append(names, s.name)
		part, isNamed := parts[s.name]
		if !isNamed || s.unit.Kind != scene.CounterUnit {
			continue
		}
		switch other, isTaken := parts[s.unit.String()]; {
		case isTaken && other.Resource != part.Resource:
			b.fail("the counters at binding %d share a buffer, but are bound to `%s` and `%s`", s.unit.Index, other.Resource, part.Resource)
		case isTaken && other != part:
			b.fail("the counters at binding %d share a range, but are bound to different parts of `%s`", s.unit.Index, part.Resource)
		}
		parts[s.unit.String()] = part
	}
	for _, key := range slices.Sorted(maps.Keys(call.Bind)) {
		if _, isUnit := scene.ParseUnit(key); !isUnit && !slices.Contains(names, key) {
			b.failUnknown("block, sampler, image or counter", key, names)
		}
	}
	return parts
}

func (b *binder) bindSlots() {
	slots := slices.SortedFunc(maps.Values(b.slots), func(a, b slot) int { return a.handle - b.handle })
	parts := b.parts(slots)
	for _, s := range slots {
		part := parts[s.name]
		isByName := part.Resource != ""
		if !isByName {
			part = parts[s.unit.String()]
		}
		switch handle, isTexture := uint32(s.handle), s.typ.Kind == glsl.Sampler || s.typ.Kind == glsl.Image; {
		case isTexture && part.Resource != "":
			b.Bindings[handle] = b.bindTexture(s, part, isByName)
		case isTexture:
			b.Bindings[handle] = unbound(s)
		case part.Resource != "":
			b.Bindings[handle] = b.bindBuffer(s, part)
		case s.unit.Kind == scene.UniformUnit:
			words := lower.BlockLayout(s.variable).Size(s.typ)
			b.Bindings[handle] = Binding{Content: make(scene.Words, words), End: words}
		}
	}
}

// invalid refuses what a slot is given, if the shader's code can reach it. If not, it returns an empty binding.
func (b *binder) invalid(s slot, format string, args ...any) Binding {
	if s.isUsed {
		b.fail(format, args...)
	}
	if s.variable.IsBlock || s.typ.Kind == glsl.Counter {
		return Binding{}
	}
	return unbound(s)
}

// checkBound refuses a site that has nothing to reach.
func (b *binder) checkBound(site *ir.Site) {
	if site.Space == ir.SharedSpace {
		return
	}
	for handle := site.FirstHandle; handle <= site.LastHandle; handle++ {
		if _, isBound := b.Bindings[uint32(handle)]; isBound {
			return
		}
	}
	b.fail("the program `%s` uses `%s` (%s), and `bind` gives it nothing",
		b.step.Call().Program, b.slots[uint32(site.FirstHandle)].name, site.Position())
}

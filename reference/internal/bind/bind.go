// Package bind resolves the names in a draw or a dispatch against its program,
// once, before anything runs.
//
// A driver ignores a name that it does not know, and gives an unbound variable
// some default. Both are nearly always typing errors, so they are refused here.
package bind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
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

// A Binding is what a handle stands for: a resource, or else a block's own content.
type Binding struct {
	Resource string
	Offset   uint32
	Content  scene.Words
	View     scene.View // as the step gives it

	// Format is what an image is bound as, if that is not its own format but another of the same size (8.26).
	Format scene.Format
}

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
	b.bindSlots()
	b.setUniforms()
	for _, site := range program.Sites {
		b.checkSite(site)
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
	if slices.Sort(known); len(known) > 0 {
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
		s := slot{name: name, typ: t, variable: v, unit: scene.Unit{Kind: unitKind(v, t), Index: v.Binding.Value}}
		if t.Kind == glsl.Counter {
			s.name, s.offset = v.Name, v.Offset.Value/4+*count
		} else if v.Binding.Given {
			s.unit.Index += *count
		}
		if chosen := b.step.Call().Uniforms[name]; len(chosen) > 0 && !v.IsBlock {
			s.unit.Index = int(chosen[0])
		}
		b.slots[uint32(handle)] = s
		*count++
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

func (b *binder) bindSlots() {
	bind, handles := maps.Clone(b.step.Call().Bind), slices.Sorted(maps.Keys(b.slots))
	var names []string
	for _, handle := range handles {
		s := b.slots[handle]
		names = append(names, s.name)
		if resource, ok := bind[s.name]; ok && s.unit.Kind == scene.CounterUnit { // counters of one binding share a buffer
			if other := cmp.Or(bind[s.unit.String()], resource); other != resource {
				b.fail("the counters at binding %d share a buffer, but are bound to `%s` and `%s`", s.unit.Index, other, resource)
			}
			bind[s.unit.String()] = resource
		}
	}
	for _, key := range slices.Sorted(maps.Keys(bind)) {
		if _, isUnit := scene.ParseUnit(key); !isUnit && !slices.Contains(names, key) {
			b.failUnknown("block, sampler, image or counter", key, names)
		}
	}
	for _, handle := range handles {
		s := b.slots[handle]
		if resource := cmp.Or(bind[s.name], bind[s.unit.String()]); resource != "" {
			b.Bindings[handle] = Binding{Resource: resource, Offset: uint32(s.offset), Format: b.viewFormat(s, resource)}
		} else if s.unit.Kind == scene.UniformUnit {
			b.Bindings[handle] = Binding{Content: make(scene.Words, lower.BlockLayout(s.variable).Size(s.typ))}
		}
	}
}

// checkSite checks the bindings that the shader's code can reach.
func (b *binder) checkSite(site *ir.Site) {
	if site.Space == ir.SharedSpace {
		return
	}
	bound := false
	for handle := uint32(site.FirstHandle); handle <= uint32(site.LastHandle); handle++ {
		s, isSlot := b.slots[handle]
		binding, ok := b.Bindings[handle]
		bound = bound || ok
		if isSlot && binding.Resource != "" {
			b.checkResource(site, s, binding.Resource)
		}
	}
	if !bound {
		b.fail("the program `%s` uses `%s` (%s), and `bind` gives it nothing",
			b.step.Call().Program, b.slots[uint32(site.FirstHandle)].name, site.Position())
	}
}

func (b *binder) checkResource(site *ir.Site, s slot, resource string) {
	image := b.scene.Images[resource]
	wantsImage := s.typ.Kind == glsl.Sampler || s.typ.Kind == glsl.Image
	switch {
	case wantsImage && image == nil:
		b.fail("`%s` needs an image, and `%s` is a buffer", s.name, resource)
	case wantsImage:
		b.checkImage(site, s, resource, image)
	case image != nil:
		b.fail("`%s` needs a buffer, and `%s` is an image", s.name, resource)
	case s.variable.IsBlock && s.variable.Packing != glsl.Std140 && s.variable.Packing != glsl.Std430:
		usual := lower.BlockLayout(s.variable)
		if !sameLayout(s.typ, usual, glsl.Layout{Packing: glsl.Std430, RowMajor: usual.RowMajor}) {
			s.variable.Fail("the layout of `%s` is the driver's to choose, so a buffer cannot be given for it; declare it std140 or std430", s.name)
		}
	case s.variable.IsBlock:
		b.checkSize(s, resource)
	}
}

func sameLayout(t *glsl.Type, a, b glsl.Layout) bool {
	switch {
	case t.IsMatrix():
		return a.Stride(t) == b.Stride(t)
	case t.Kind == glsl.Array:
		return a.Stride(t) == b.Stride(t) && sameLayout(t.Element, a, b)
	case t.Kind == glsl.Struct:
		count := len(t.Fields)
		return slices.Equal(a.FieldOffsets(t)[:count], b.FieldOffsets(t)[:count]) &&
			!slices.ContainsFunc(t.Fields, func(f glsl.Field) bool { return !sameLayout(f.Type, a.Of(f), b.Of(f)) })
	}
	return true
}

// viewFormat returns the [Binding.Format] of a slot.
func (b *binder) viewFormat(s slot, resource string) scene.Format {
	image, declared := b.scene.Images[resource], s.variable.Format
	if s.typ.Kind != glsl.Image || image == nil || declared == image.Format || !image.Format.CanBeBoundAs(declared) {
		return ""
	}
	return declared
}

func (b *binder) checkImage(site *ir.Site, s slot, resource string, image *scene.Image) {
	declared, sampler := s.variable.Format, image.Sampler
	switch isSampler := s.typ.Kind == glsl.Sampler; {
	case s.typ.Shape != image.Shape || s.typ.Multisample != (image.Samples > 1):
		b.fail("`%s` is declared %s, which does not suit the shape or the sample count of `%s`", s.name, s.typ, resource)
	case !isSampler && image.Format.IsDepth():
		b.fail("`%s` has a depth format, so only a sampler can read it", resource)
	case isSampler && image.Format.IsInteger() && image.Samples == 1 && slices.Contains([]scene.Filter{sampler.Min, sampler.Mag, sampler.Mip}, scene.Linear):
		b.fail("`%s` holds integers, which cannot be filtered linearly", resource)
	case b.viewFormat(s, resource) != "":
		if b.scene.BoundFormat(b.step.Call(), s.name, resource) != declared {
			s.variable.Unsupported("an image of another format than `%s` has, if conditions or macros with parameters hide the declaration", resource)
		}
	case s.typ.Base != glsl.BaseOf(image.Format):
		b.Mismatches = append(b.Mismatches, Mismatch{
			site, fmt.Sprintf("`%s` is declared %s, but `%s` has the format %s", s.name, s.typ, resource, image.Format), "make the type and the format agree",
		})
	case !isSampler && declared != "" && declared != image.Format:
		b.Mismatches = append(b.Mismatches, Mismatch{
			site, fmt.Sprintf("`%s` is declared %s, but `%s` has the format %s, whose texels are of another size", s.name, declared, resource, image.Format),
			fmt.Sprintf("declare it `layout(%s)`, or change the image's format", image.Format),
		})
	}
}

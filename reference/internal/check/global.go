package check

import (
	"cmp"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// commonKinds apply to a global variable of any storage.
const commonKinds = storageKind | preciseKind | precisionKind

// isVarying reports whether a storage class carries values from one stage to the next.
func (c *checker) isVarying(storage glsl.Storage) bool {
	return c.Stage != scene.Compute && (storage == glsl.Out && c.Stage != scene.Fragment || storage == glsl.In && c.Stage != scene.Vertex)
}

// canBeInvariant reports whether a storage class takes `invariant`. Inputs do before GLSL 4.20, where they had
// to repeat the qualifier of their outputs.
func (c *checker) canBeInvariant(storage glsl.Storage) bool {
	return storage == glsl.Out || c.isVarying(storage) && c.Version < 420
}

// directionKinds returns the qualifiers that a varying may have only as an input, or only as an output.
func directionKinds(storage glsl.Storage) kind {
	if storage == glsl.Out {
		return streamKind | xfbBufferKind | xfbOffsetKind
	}
	return passthroughKind | nonuniformKind
}

func (c *checker) checkGlobal(v *glsl.Variable, q *qualifiers) {
	for _, w := range q.written {
		if (w.Text == "in" || w.Text == "out") && c.Stage != scene.Geometry {
			c.need(w.Pos, w.String()+" outside a function", globalInOut)
		}
	}
	switch {
	case v.Storage == glsl.Private:
		q.allow("a plain global variable", commonKinds|constKind|nonuniformKind|c.handleKinds(v.Type))
	case v.Storage == glsl.Uniform:
		c.checkUniform(v, q)
	case v.Storage == glsl.Shared && c.Stage == scene.Compute:
		q.allow("a shared variable", commonKinds)
	case v.Storage == glsl.Buffer:
		v.Fail("a buffer variable must be a member of a block")
	case v.Storage == glsl.Shared, v.Storage == glsl.InOut, c.Stage == scene.Compute:
		v.Fail("a %s shader has no `%s` variables", StageName(c.Stage), v.Storage)
	case c.isVarying(v.Storage):
		q.allow("a varying", commonKinds|varyingKinds|invariantKind|locationKind|componentKind|directionKinds(v.Storage)|c.handleKinds(v.Type))
		c.checkVarying(v.Pos, v.Type, v.Qualifiers)
		c.checkLocation(v.Pos, v.Type, v.Qualifiers, varyingLocations)
		c.sizeByVertices(v)
		c.placeOutput(v.Pos, v.Type, c.withOutputDefaults(v.Qualifiers))
		c.Passthrough = c.Passthrough || q.Passthrough
	default:
		c.checkAttributeOrColor(v, q)
	}
}

// checkAttributeOrColor checks a vertex input or a fragment output.
func (c *checker) checkAttributeOrColor(v *glsl.Variable, q *qualifiers) {
	what, kinds := "a vertex input", commonKinds|locationKind|componentKind
	element := v.Type.Innermost()
	valid := isNumber(element) || isHandle(element)
	if v.Storage == glsl.Out {
		what, kinds = "a fragment output", kinds|invariantKind|indexKind
		valid = isNumber(element) && !element.IsMatrix() && !element.Base.IsWide()
	}
	q.allow(what, kinds|c.handleKinds(v.Type))
	switch {
	case !valid:
		v.Fail("%s cannot have the type %s", what, v.Type)
	case v.Index.Given && (v.Index.Value > 1 || !v.Location.Given):
		v.Fail("`index` is 0 or 1, and needs a location")
	case element.Base == glsl.Double:
		c.need(v.Pos, "a vertex input of doubles", doubleAttributes)
	case v.Storage == glsl.In && v.Type.Kind == glsl.Array:
		c.need(v.Pos, "an array of vertex inputs", glsl150)
	case isInteger(element):
		c.need(v.Pos, "an integer as "+what, glsl130)
	}
	c.checkLocation(v.Pos, v.Type, v.Qualifiers, attributeLocations)
}

func (c *checker) checkVarying(pos token.Pos, t *glsl.Type, q glsl.Qualifiers) {
	cannotBeInterpolated := func(part *glsl.Type) bool { return isInteger(part) || part.Base.IsWide() || part.IsOpaque() }
	switch {
	case hasBase(t, glsl.Bool):
		pos.Fail("a varying cannot hold booleans")
	case t.Contains(cannotBeInterpolated) && c.Stage == scene.Fragment && q.Interpolation != glsl.Flat:
		pos.Fail("a fragment input that holds integers, doubles or handles must be `flat`")
	case hasKind(t, glsl.Struct):
		c.need(pos, "a varying struct", glsl150)
	case hasBase(t, glsl.Int):
		c.need(pos, "a varying integer", glsl130)
	}
	c.checkPatch(pos, q)
	if q.Invariant && !c.canBeInvariant(q.Storage) {
		pos.Fail("since GLSL 4.20, only outputs can be invariant")
	}
}

func (c *checker) checkLocation(pos token.Pos, t *glsl.Type, q glsl.Qualifiers, f feature) {
	if q.Location.Given {
		c.need(pos, "a location here", f)
	}
	if !q.Component.Given {
		return
	}
	switch element := t.Innermost(); {
	case !q.Location.Given:
		pos.Fail("`component` needs a location")
	case element.Kind != glsl.Numeric || element.IsMatrix():
		pos.Fail("`component` applies only to scalars, vectors and arrays of them")
	case q.Component.Value+element.Words() > 4:
		pos.Fail("a %s from component %d on does not fit in a location", element, q.Component.Value)
	case q.Component.Value%element.Base.Words() != 0:
		pos.Fail("a %s starts at component 0 or 2", element)
	}
}

func (c *checker) checkUniform(v *glsl.Variable, q *qualifiers) {
	kinds := commonKinds | locationKind
	element := v.Type.Innermost()
	switch element.Kind {
	case glsl.Sampler:
		kinds |= bindingKind | handleKind
	case glsl.Image:
		kinds |= bindingKind | handleKind | memoryKind | formatKind
		c.checkImageUniform(v, q)
	case glsl.Counter:
		kinds = kinds&^locationKind | bindingKind | offsetKind
		c.placeCounter(v)
	case glsl.Subroutine:
		kinds |= subroutineKind
		if q.kinds&subroutineKind == 0 || q.subroutineTypes != nil {
			v.Fail("`%s` must be declared `subroutine uniform`", v.Name)
		}
	default:
		if hasKind(element, glsl.Counter) || hasKind(element, glsl.Subroutine) {
			v.Fail("a struct cannot hold atomic counters or subroutines")
		}
	}
	q.allow("a uniform of type "+v.Type.String(), kinds)
	c.checkLocation(v.Pos, v.Type, v.Qualifiers, uniformLocations)
}

// sizeFormats holds the formats of EXT_shader_image_load_store, without the suffix of a base type.
var sizeFormats = map[string]scene.Format{"size1x8": "r8", "size1x16": "r16", "size1x32": "r32", "size2x32": "rg32", "size4x32": "rgba32"}

func (c *checker) checkImageUniform(v *glsl.Variable, q *qualifiers) {
	if q.sizeFormat != "" {
		v.Format = sizeFormats[q.sizeFormat] + map[glsl.Base]scene.Format{glsl.Float: "f", glsl.Int: "i", glsl.Uint: "ui"}[v.Type.Innermost().Base]
	}
	c.checkFormat(glsl.Field{Pos: v.Pos, Name: v.Name, Type: v.Type, Qualifiers: v.Qualifiers})
}

// checkFormat checks the format of a uniform or a member, if that is an image.
func (c *checker) checkFormat(f glsl.Field) {
	switch image := f.Type.Innermost(); {
	case image.Kind != glsl.Image:
	case f.Format == "" && f.Memory&glsl.WriteOnly == 0 && !c.has(formattedLoads):
		f.Fail("the image `%s` needs a format, such as layout(rgba8), unless it is writeonly", f.Name)
	case f.Format != "" && (f.Format.Channels() == nil || glsl.BaseOf(f.Format) != image.Base):
		f.Fail("the format %s does not suit the type %s", f.Format, image)
	}
}

// setHandleModes records whether a shader's samplers and images are bindless, which it may say only one way.
func (c *checker) setHandleModes(pos token.Pos, modes []string) {
	for _, mode := range modes {
		_, of, _ := strings.Cut(mode, "_")
		if earlier := cmp.Or(c.handleModes[of], mode); earlier != mode {
			pos.Fail("`%s` contradicts the earlier `%s`", mode, earlier)
		}
		c.handleModes[of] = mode
	}
}

func (c *checker) placeCounter(v *glsl.Variable) {
	if !v.Binding.Given {
		v.Fail("the atomic counter `%s` needs a binding", v.Name)
	}
	if !v.Offset.Given {
		v.Offset = glsl.Optional{Value: c.counterOffsets[v.Binding.Value], Given: true}
	}
	if v.Offset.Value%4 != 0 {
		v.Fail("an atomic counter's offset must be a multiple of 4")
	}
	requireSized(v.Pos, v.Type)
	c.counterOffsets[v.Binding.Value] = v.Offset.Value + 4*v.Type.Words()
}

package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A kind is a set of classes of qualifiers. The first few are in the order
// that GLSL demands before version 4.20.
type kind uint32

const (
	preciseKind kind = 1 << iota
	invariantKind
	interpolationKind
	auxiliaryKind
	constKind
	storageKind
	precisionKind
	memoryKind

	locationKind
	componentKind
	indexKind
	bindingKind
	offsetKind
	alignKind
	packingKind
	orderKind
	formatKind
	originKind
	depthKind
	fragmentModeKind
	localSizeKind

	varyingKinds = interpolationKind | auxiliaryKind
)

// qualifiers are those of one declaration.
type qualifiers struct {
	glsl.Qualifiers
	glsl.Modes
	depth   string
	written []writtenQualifier
	kinds   kind
}

type writtenQualifier struct {
	token.Token
	kind kind
}

// allow fails on the first qualifier that is not of some kinds.
func (q *qualifiers) allow(where string, kinds kind) {
	for _, w := range q.written {
		if w.kind&kinds == 0 {
			w.Fail("%s does not apply to %s", w.Token, where)
		}
	}
}

func (q *qualifiers) checkPrecision(t *glsl.Type) {
	if t.Kind == glsl.Struct || t.Kind == glsl.Numeric && t.Base == glsl.Bool {
		q.allow("the type "+t.String(), ^precisionKind)
	}
}

func (c *checker) qualifiers(list []syntax.Qualifier) *qualifiers {
	q := &qualifiers{}
	for _, entry := range list {
		var k kind
		if entry.InLayout {
			if q.kinds&(auxiliaryKind|storageKind) != 0 {
				c.need(entry.Pos, "this order of qualifiers", pack420)
			}
			if k = c.layoutQualifier(q, entry); q.kinds&k&(locationKind|formatKind) != 0 && !c.has(enhancedLayouts) {
				c.need(entry.Pos, "a repeated layout qualifier", pack420)
			}
		} else if k = c.keywordQualifier(q, entry.Token); k != memoryKind {
			if q.kinds&k != 0 && (k != precisionKind || !c.has(pack420)) {
				entry.Fail("%s repeats or contradicts an earlier qualifier", entry.Token)
			}
			if q.kinds&(memoryKind-1) > k {
				c.need(entry.Pos, "this order of qualifiers", pack420)
			}
		}
		q.kinds |= k
		q.written = append(q.written, writtenQualifier{entry.Token, k})
	}
	return q
}

var memoryQualifiers = map[string]glsl.Memory{
	"coherent": glsl.Coherent, "volatile": glsl.Volatile, "restrict": glsl.Restrict, "readonly": glsl.ReadOnly, "writeonly": glsl.WriteOnly,
}

func (c *checker) keywordQualifier(q *qualifiers, word token.Token) kind {
	switch word.Text {
	case "const":
		q.Const = true
		return constKind
	case "in", "out", "inout", "uniform", "buffer", "shared":
		q.Storage = glsl.Storage(word.Text)
		return storageKind
	case "attribute", "varying":
		q.Storage = c.oldStorage(q, word)
		return storageKind
	case "smooth", "flat", "noperspective":
		q.Interpolation = glsl.Interpolation(word.Text)
		return interpolationKind
	case "centroid", "sample":
		q.Centroid, q.Sample = word.Text == "centroid", word.Text == "sample"
		return auxiliaryKind
	case "invariant":
		q.Invariant = true
		return invariantKind
	case "precise":
		return preciseKind
	case "lowp", "mediump", "highp":
		return precisionKind
	case "patch", "precision":
		word.Fail("%s has no place here", word)
	}
	q.Memory |= memoryQualifiers[word.Text]
	return memoryKind
}

func (c *checker) oldStorage(q *qualifiers, word token.Token) glsl.Storage {
	switch {
	case !c.hasOldNames():
		word.Fail("%s is not in the core profile of GLSL %s; write `in` or `out`", word, versionName(c.Version))
	case !c.atGlobalScope(), q.Interpolation != "", c.Stage == scene.Compute, word.Text == "attribute" && c.Stage != scene.Vertex:
		word.Fail("%s has no place here", word)
	case word.Text == "varying" && c.Stage == scene.Vertex:
		return glsl.Out
	}
	return glsl.In
}

func (c *checker) layoutQualifier(q *qualifiers, entry syntax.Qualifier) kind {
	name := strings.ToLower(entry.Text)
	if strings.HasPrefix(name, "xfb_") {
		c.need(entry.Pos, entry.String(), enhancedLayouts)
		entry.Unsupported("transform feedback")
	}
	if name == "set" || name == "push_constant" || name == "constant_id" {
		entry.Fail("%s is for Vulkan and SPIR-V; in GLSL for OpenGL it is not a layout qualifier", entry.Token)
	}
	if axis := slices.Index([]string{"local_size_x", "local_size_y", "local_size_z"}, name); axis >= 0 {
		if q.LocalSize[axis] = c.layoutValue(entry); q.LocalSize[axis] == 0 {
			entry.Fail("a workgroup's size must be greater than zero")
		}
		return localSizeKind
	}
	numbered := func(into *glsl.Optional, k kind, f feature) kind {
		c.need(entry.Pos, entry.String(), f)
		*into = glsl.Optional{Value: c.layoutValue(entry), Given: true}
		return k
	}
	switch name {
	case "location":
		return numbered(&q.Location, locationKind, feature{})
	case "component":
		return numbered(&q.Component, componentKind, enhancedLayouts)
	case "index":
		return numbered(&q.Index, indexKind, attributeLocations)
	case "binding":
		return numbered(&q.Binding, bindingKind, bindings)
	case "offset":
		return numbered(&q.Offset, offsetKind, feature{})
	case "align":
		return numbered(&q.Align, alignKind, enhancedLayouts)
	}
	k, f := c.layoutFlag(q, entry.Token, name)
	c.need(entry.Pos, entry.String(), f)
	if entry.Value != nil {
		entry.Fail("%s takes no value", entry.Token)
	}
	return k
}

func (c *checker) layoutValue(entry syntax.Qualifier) int {
	if entry.Value == nil {
		entry.Fail("%s needs a value", entry.Token)
	}
	if _, isLiteral := entry.Value.(*syntax.Literal); !isLiteral {
		c.need(entry.Value.Start(), "an expression in a layout qualifier", enhancedLayouts)
	}
	value := c.constantInt(entry.Value, "the value of "+entry.String())
	if value < 0 {
		entry.Fail("%s cannot be negative", entry.Token)
	}
	return value
}

func (c *checker) layoutFlag(q *qualifiers, word token.Token, name string) (kind, feature) {
	switch name {
	case "shared", "packed", "std140":
		q.Packing = glsl.Packing(name)
		return packingKind, feature{}
	case "std430":
		q.Packing = glsl.Std430
		return packingKind, storageBuffers
	case "row_major", "column_major":
		q.Order = glsl.Order(name)
		return orderKind, feature{}
	case "origin_upper_left":
		q.OriginUpperLeft = true
		return originKind, coordConventions
	case "pixel_center_integer":
		q.PixelCenterInteger = true
		return originKind, coordConventions
	case "depth_any", "depth_greater", "depth_less", "depth_unchanged":
		q.depth = name
		return depthKind, conservativeDepth
	case "early_fragment_tests":
		q.EarlyTests = true
		return fragmentModeKind, images
	case "post_depth_coverage":
		q.PostDepthCoverage = true
		q.EarlyTests = q.EarlyTests || c.extensions["GL_ARB_post_depth_coverage"]
		return fragmentModeKind, postDepthCoverage
	case "pixel_interlock_ordered", "pixel_interlock_unordered", "sample_interlock_ordered", "sample_interlock_unordered":
		q.Merge(word.Pos, glsl.Modes{Interlock: glsl.Interlock(name)})
		return fragmentModeKind, interlockModes
	}
	if q.Format = scene.Format(name); !imageFormat.MatchString(name) {
		word.Fail("%s is not a layout qualifier", word)
	}
	return formatKind, images
}

// imageFormat matches the formats that an image may be declared with (GLSL 4.60, section 4.4.7).
var imageFormat = regexp.MustCompile(`^((r|rg|rgba)((8|16)(|_snorm|i|ui)|16f|32(f|i|ui))|rgb10_a2(ui)?|r11f_g11f_b10f)$`)

package check

import (
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A kind is a class of qualifiers, or a set of such classes. Those before memoryKind are in the order that
// GLSL demands before version 4.20, and those from locationKind on are layout qualifiers. Comparisons rely on
// both.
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
	subroutineKind
	nonuniformKind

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
	inputModeKind // of the stage as a whole
	outputModeKind
	streamKind
	xfbBufferKind // xfb_buffer and xfb_stride
	xfbOffsetKind
	handleKind // bindless_sampler and its kin
	passthroughKind
	viewportKind

	varyingKinds = interpolationKind | auxiliaryKind
)

// A qualifiers holds the qualifiers of one declaration: what they mean, and how they were written.
type qualifiers struct {
	glsl.Qualifiers
	glsl.Modes
	depth           string
	localSize       [3]glsl.Optional
	sizeFormat      string // a format of EXT_shader_image_load_store, which the image's type completes
	handleModes     []string
	subroutineTypes []token.Token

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
	for i, entry := range list {
		var k kind
		switch {
		case entry.InLayout:
			if q.kinds&(auxiliaryKind|storageKind) != 0 {
				c.need(entry.Pos, "this order of qualifiers", pack420)
			}
			if entry.OpensLayout && q.kinds >= locationKind {
				c.need(entry.Pos, "a second layout()", pack420)
			}
			k = c.layoutQualifier(q, entry)
		case entry.Text == "varying" && c.has(geometryARB) && c.Stage == scene.Geometry && i+1 < len(list):
			continue // `varying in` and `varying out`
		default:
			k = c.keywordQualifier(q, entry.Token)
			c.checkOrder(q, entry.Token, k)
			q.subroutineTypes = append(q.subroutineTypes, entry.Types...)
		}
		q.kinds |= k
		q.written = append(q.written, writtenQualifier{entry.Token, k})
	}
	return q
}

// checkOrder checks a keyword against the qualifiers before it.
func (c *checker) checkOrder(q *qualifiers, word token.Token, k kind) {
	if k != memoryKind && q.kinds&k != 0 && (k != precisionKind || !c.has(pack420)) {
		word.Fail("%s repeats or contradicts an earlier qualifier", word)
	}
	if k < memoryKind && q.kinds&(memoryKind-1) > k {
		c.need(word.Pos, "this order of qualifiers", pack420)
	}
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
	case "centroid", "sample", "patch":
		q.Centroid, q.Sample, q.Patch = word.Text == "centroid", word.Text == "sample", word.Text == "patch"
		return auxiliaryKind
	case "invariant":
		q.Invariant = true
		return invariantKind
	case "precise":
		return preciseKind
	case "lowp", "mediump", "highp":
		return precisionKind
	case "subroutine":
		return subroutineKind
	case "nonuniformEXT":
		return nonuniformKind
	case "precision":
		word.Fail("%s has no place here", word)
	}
	q.Memory |= memoryQualifiers[word.Text]
	return memoryKind
}

func (c *checker) oldStorage(q *qualifiers, word token.Token) glsl.Storage {
	switch {
	case !c.hasOldNames():
		word.Fail("%s is not in the core profile of GLSL %s; write `in` or `out`", word, versionName(c.Version))
	case !c.atGlobalScope(), q.Interpolation != "", c.Stage != scene.Vertex && c.Stage != scene.Fragment, word.Text == "attribute" && c.Stage != scene.Vertex:
		word.Fail("%s has no place here", word)
	case word.Text == "varying" && c.Stage == scene.Vertex:
		return glsl.Out
	}
	return glsl.In
}

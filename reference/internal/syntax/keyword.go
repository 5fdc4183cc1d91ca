package syntax

import "strings"

type wordClass uint8

const (
	plainWord wordClass = iota
	controlWord
	qualifierWord
	reservedWord
)

// keywordGroups gives the version from which each keyword or reserved word exists, or the extensions that
// bring it earlier (GLSL 4.60, section 3.6). Before that it is an ordinary name. The first group that applies
// to a word decides. The names of types are left to the checker.
var keywordGroups = []struct {
	class             wordClass
	version           int
	extensions, words string
}{
	{controlWord, 110, "", "break continue do for while switch default if else discard return struct"},
	{controlWord, 130, "", "case"},
	{qualifierWord, 110, "", "const uniform attribute varying in out inout"},
	{qualifierWord, 120, "", "centroid invariant"},
	{qualifierWord, 130, "", "flat smooth noperspective lowp mediump highp precision"},
	{qualifierWord, 140, "", "layout"},
	{qualifierWord, 400, "ARB_gpu_shader5 NV_gpu_shader5", "sample precise"},
	{qualifierWord, 400, "ARB_tessellation_shader", "patch"},
	{qualifierWord, 400, "ARB_shader_subroutine", "subroutine"},
	{
		qualifierWord, 420, "ARB_shader_image_load_store EXT_shader_image_load_store ARB_shader_storage_buffer_object",
		"coherent volatile restrict readonly writeonly",
	},
	{qualifierWord, 430, "ARB_shader_storage_buffer_object", "buffer"},
	{qualifierWord, 430, "ARB_compute_shader", "shared"},
	{reservedWord, 110, "", "asm class union volatile enum typedef template this goto inline noinline public static extern external " +
		"interface long short half fixed unsigned input output hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 sampler3DRect sizeof cast namespace using"},
	{reservedWord, 120, "", "lowp mediump highp precision"},
	{reservedWord, 130, "", "common partition active superp filter"},
	{reservedWord, 420, "", "resource"},
}

// freedWords were reserved for a range of versions only.
var freedWords = []struct {
	first, last int
	words       string
}{
	{110, 130, "packed"},
	{130, 130, "row_major"},
	{130, 410, "image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow"},
}

func keywords(version int, extensions map[string]bool) map[string]wordClass {
	classes := map[string]wordClass{}
	for _, group := range keywordGroups {
		taken := version >= group.version
		for extension := range strings.FieldsSeq(group.extensions) {
			taken = taken || extensions["GL_"+extension]
		}
		for word := range strings.FieldsSeq(group.words) {
			if taken && classes[word] == plainWord {
				classes[word] = group.class
			}
		}
	}
	for _, group := range freedWords {
		for word := range strings.FieldsSeq(group.words) {
			if group.first <= version && version <= group.last {
				classes[word] = reservedWord
			}
		}
	}
	return classes
}

// atQualifier reports whether a qualifier comes next. For two words, that depends on whether a parenthesis
// follows.
func (p *parser) atQualifier() bool {
	opens := p.ahead(1).Text == "("
	switch word := p.peek().Text; word {
	case "layout": // many extensions bring it to earlier versions
		return opens || p.keywords[word] == qualifierWord
	case "nonuniformEXT": // also a constructor
		return !opens && p.extensions["GL_EXT_nonuniform_qualifier"]
	default:
		return p.keywords[word] == qualifierWord
	}
}

// HasPointers reports whether some extensions add pointers to the language. The parser does not read them.
func HasPointers(extensions map[string]bool) bool {
	return extensions["GL_NV_gpu_shader5"] || extensions["GL_NV_shader_buffer_load"]
}

package check

import (
	"regexp"

	"github.com/glcheck/glcheck/reference/internal/token"
)

// What GL_KHR_vulkan_glsl adds to the language. A shader that uses any of it is
// not wrong, but is not meant for OpenGL's compiler.
var (
	vulkanTypes      = regexp.MustCompile(`^(sampler(Shadow)?|[iu]?(subpassInput(MS)?|texture([123]D|Cube|Buffer)(Rect|MS)?(Array)?)|accelerationStructure\w+)$`)
	vulkanVariables  = regexp.MustCompile(`^gl_(VertexIndex|InstanceIndex|ViewIndex|DeviceIndex)$`)
	vulkanQualifiers = regexp.MustCompile(`^(set|push_constant|constant_id|input_attachment_index|local_size_[xyz]_id|buffer_reference)$`)
)

// refuseVulkan stops the compiler at a name that GLSL for OpenGL lacks, if it is one of Vulkan's.
func refuseVulkan(name token.Token, names *regexp.Regexp) {
	if names.MatchString(name.Text) {
		name.Unsupported("Vulkan GLSL, which %s belongs to", name)
	}
}

// refuseES recognizes GLSL ES 1.00, which needs no #version, by its precision statements.
func refuseES(tokens []token.Token) {
	for i, t := range tokens[:len(tokens)-1] {
		if next := tokens[i+1].Text; t.Text == "precision" && (next == "lowp" || next == "mediump" || next == "highp") {
			t.Unsupported("GLSL ES, which a shader with `precision` and no #version is written in")
		}
	}
}

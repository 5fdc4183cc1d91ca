package scene

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
)

// texelBits returns the size of a texel, or 0 for an unknown format.
func (f Format) texelBits() (bits int) {
	for _, channel := range f.Channels() {
		bits += int(channel.Bits)
	}
	return bits
}

// CanBeBoundAs reports whether an image of this format can be bound to an image
// unit with another format. Their texels must be of one size (OpenGL 4.6, section 8.26).
func (f Format) CanBeBoundAs(other Format) bool {
	return (f.SuitsImageUnits() || f == SRGB8Alpha8) && other.SuitsImageUnits() && f.texelBits() == other.texelBits()
}

// SuitsImageUnits reports whether an image variable can be declared with the format (OpenGL 4.6, table 8.26).
func (f Format) SuitsImageUnits() bool {
	channels := f.Channels()
	if channels == nil || f.IsDepth() || f.IsSRGB() || f.IsCompressed() {
		return false
	}
	return f == "r11f_g11f_b10f" || len(channels) != 3 && channels[0].Bits >= 8
}

// BoundFormat returns the format to bind an image with, for a uniform or a [Unit] of a call. That is the
// format which the shader declares, if the image can be bound as it.
//
// OpenGL has no query for a declared format, so it is read from the text of the shaders. If the text is
// ambiguous, the answer is the image's own format. The reference, which compiles the shaders, refuses a scene
// for which the answer is wrong.
func (s *Scene) BoundFormat(call *Call, key, image string) Format {
	own := s.Images[image].Format
	name, _, _ := strings.Cut(key, "[")
	unit, isUnit := ParseUnit(key)
	var formats []Format
	for _, shader := range s.Programs[call.Program].Sources() {
		if !namesAnotherFormat(shader.Text(), own) {
			continue
		}
		for _, u := range imageUniforms(shader.Text()) {
			if chosen := call.Uniforms[u.name]; len(chosen) > 0 {
				u.binding = int(chosen[0])
			}
			if u.name == name || isUnit && u.binding <= unit.Index && unit.Index < u.binding+u.length {
				formats = append(formats, u.formats...)
			}
		}
	}
	i := slices.IndexFunc(formats, own.CanBeBoundAs)
	if i < 0 || slices.Contains(formats, own) {
		return own
	}
	return formats[i]
}

// namesAnotherFormat is a quick test that spares most shaders the search for declarations.
func namesAnotherFormat(source string, own Format) bool {
	for format := range formatChannels {
		if format != own && own.CanBeBoundAs(format) && strings.Contains(source, string(format)) {
			return true
		}
	}
	return false
}

// An imageUniform is a declaration of an image, or of an array of them.
type imageUniform struct {
	name            string
	binding, length int
	formats         []Format // several if a macro has several definitions
}

var (
	objectMacro      = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.*)`)
	directiveLine    = regexp.MustCompile(`(?m)^[ \t]*#.*`)
	identifier       = regexp.MustCompile(`\w+`)
	imageStatement   = regexp.MustCompile(`([^;{}]*)\b[iu]?image(?:[123]D|Cube|Buffer)\w*\s+([^;(){}]+);`)
	bindingQualifier = regexp.MustCompile(`\bbinding\s*=\s*(\d+)`)
	imageName        = regexp.MustCompile(`(\w+)\s*(?:\[\s*(\d*)[^,]*)?`)
)

func imageUniforms(source string) (uniforms []imageUniform) {
	for _, statement := range imageStatement.FindAllStringSubmatch(expandMacros(comment.Strip(source)), -1) {
		var u imageUniform
		for _, word := range identifier.FindAllString(statement[1], -1) {
			if Format(word).Channels() != nil {
				u.formats = append(u.formats, Format(word))
			}
		}
		if binding := bindingQualifier.FindStringSubmatch(statement[1]); binding != nil {
			u.binding, _ = strconv.Atoi(binding[1])
		}
		for _, declarator := range imageName.FindAllStringSubmatch(statement[2], -1) {
			length, _ := strconv.Atoi(declarator[2])
			u.name, u.length = declarator[1], max(length, 1)
			uniforms = append(uniforms, u)
		}
	}
	return uniforms
}

// expandMacros drops the directives of a shader, and replaces each macro with no
// parameters by all its definitions. It stops early rather than let the text swell.
func expandMacros(source string) string {
	const deepest = 4
	macros := map[string]string{}
	for _, macro := range objectMacro.FindAllStringSubmatch(source, -1) {
		macros[macro[1]] += " " + macro[2]
	}
	source = directiveLine.ReplaceAllString(source, "")
	room := maxShaderBytes
	for depth := 0; depth < deepest && len(macros) > 0; depth++ {
		source = identifier.ReplaceAllStringFunc(source, func(word string) string {
			body, isMacro := macros[word]
			if !isMacro || len(body) > room {
				return word
			}
			room -= len(body)
			return body
		})
	}
	return source
}

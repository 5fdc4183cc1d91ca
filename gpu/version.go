package gpu

import (
	"regexp"
	"strconv"

	"github.com/glcheck/glcheck/scene"
)

var versionDirective = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*version[ \t]+(\d+)[ \t]*(\w*)`)

// lacksVersion returns a refusal if a program fails to link because the driver lacks its GLSL version.
// That is legal for versions before 1.40 and for the compatibility profile (OpenGL 4.6 core,
// section 1.3.1). It finds out by compiling a trivial shader with the same #version.
func (d *Device) lacksVersion(p *scene.Program) *scene.Refusal {
	const oldestPromised = 140
	for _, shader := range p.Shaders {
		directive, profile, version := "#version 110", "", 110
		if match := versionDirective.FindStringSubmatch(shader.Text()); match != nil {
			directive, profile = match[0], match[2]
			version, _ = strconv.Atoi(match[1]) // a number that is too large gives the largest
		}
		if version >= oldestPromised && profile != "compatibility" {
			continue
		}
		empty := scene.NewShader(scene.Vertex, directive+"\nvoid main() { gl_Position = vec4(0.0); }", scene.Position{})
		if _, err := d.program("empty", &scene.Program{Shaders: []scene.Shader{empty}}); err != nil {
			return &scene.Refusal{Reason: "the driver's core profile lacks GLSL of `" + directive + "`", Mend: "use a version from 140 on, in the core profile"}
		}
	}
	return nil
}

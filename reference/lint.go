package reference

import (
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lint"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Report is what shows in a shader without running it.
type Report struct {
	Findings []scene.Finding // mistakes

	// Warnings say that the shader is valid but is not a whole stage, as when it has no main function.
	Warnings []scene.Finding
}

// Review checks a shader with no scene around it. It knows all of desktop GLSL, in
// every stage, whether or not the reference could run the shader. One that does
// not compile gives a [*scene.Error], and so do GLSL ES and Vulkan GLSL, as unsupported.
func Review(source scene.Shader) (_ Report, err error) {
	defer token.Catch(&err)
	shader, err := link.Shader(source)
	if err != nil {
		return Report{}, err
	}
	return Report{Findings: lint.Shader(shader), Warnings: lint.Warnings(shader)}, nil
}

// Lint returns the findings of [Review].
func Lint(source scene.Shader) ([]scene.Finding, error) {
	report, err := Review(source)
	return report.Findings, err
}

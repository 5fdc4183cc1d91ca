package reference

import (
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lint"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// Lint checks a shader with no scene around it, and returns the mistakes that
// show without running it. A shader that does not compile gives a [*scene.Error].
func Lint(source scene.Shader) (findings []scene.Finding, err error) {
	defer token.Catch(&err)
	shader, err := link.Shader(source)
	if err != nil {
		return nil, err
	}
	return lint.Shader(shader), nil
}

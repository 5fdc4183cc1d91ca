package link

import (
	"github.com/glcheck/glcheck/reference/internal/check"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// CompileEach returns the first error that one of a program's shaders has by itself, before any linking.
func CompileEach(p *scene.Program) (err error) {
	defer token.Catch(&err)
	for _, source := range p.Sources() {
		if _, _, err := check.Shader(source, check.Target{CheckOnly: true}); err != nil {
			return err
		}
	}
	return nil
}

package reference

import (
	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/reference/internal/declare"
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/scene"
)

// Declarations links a program and returns what it declares. The program need not be
// one that the reference can run. Errors are [*scene.Error]. It serves glcheck's own
// importers, and is no part of the stable API.
func Declarations(p *scene.Program) (*declared.Program, error) { return DeclarationsFor(p, nil) }

// DeclarationsFor is [Declarations] for shaders that see a driver's extensions and
// limits. It is no part of the stable API either.
func DeclarationsFor(p *scene.Program, driver *scene.Driver) (*declared.Program, error) {
	linked, err := link.Whole(p, driver)
	if err != nil {
		return nil, err
	}
	return declare.Program(linked), nil
}

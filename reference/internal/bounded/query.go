package bounded

import "github.com/glcheck/glcheck/scene"

// conditionally executes a step that has a condition.
func (r *Run) conditionally(*scene.Condition, func() error) error {
	return r.unsupported("conditional rendering")
}

type queries struct{}

// finishQuery follows each draw that has a query, whether or not it has run.
func (*Run) finishQuery(*scene.Draw) {}

package bounded

import "github.com/glcheck/glcheck/scene"

// conditionally executes a step that has a condition.
func (r *Run) conditionally(*scene.Condition, func() error) error {
	return r.unsupported("conditional rendering")
}

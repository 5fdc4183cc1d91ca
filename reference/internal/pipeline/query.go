package pipeline

import "github.com/glcheck/glcheck/scene"

// passes reports whether a step with a condition runs.
func (r *run) passes(*scene.Condition) (bool, error) {
	return false, r.unsupported("the reference does not support conditional rendering")
}

package pipeline

import "github.com/glcheck/glcheck/scene"

// passes reports whether a step with a condition runs.
func (r *run) passes(*scene.Condition) (bool, error) {
	return false, r.unsupported("the reference does not support conditional rendering")
}

type queries struct{}

// finishQuery follows each draw that has a query, whether or not it has run.
func (*run) finishQuery(*scene.Draw) {}

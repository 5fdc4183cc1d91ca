// Package judge runs one case on the reference and on a device, and says whose
// fault a difference is. docs/verdicts.md has the reasoning.
package judge

import (
	"context"
	"time"

	"github.com/glcheck/glcheck/scene"
)

// Options say how to judge a case. The zero value runs the reference alone.
type Options struct {
	Device *Shared        // nil: the reference alone
	Absent *scene.Refusal // why there is no device

	Repeat    int           // runs on the driver; 0: several for a scene with a control, else one
	Timeout   time.Duration // for the case; 0: none
	Seed      uint64        // for the extra reruns that sample the legal spread
	Force     bool          // give an undefined scene to the driver all the same
	NoHazards bool          // look for undefined behaviour only after a difference
}

// Case judges a case. It may be called from many goroutines at once. If ctx
// ends first, the verdict is [Error] and says nothing about the case.
func Case(_ context.Context, c scene.Case, _ Options) *Result {
	return &Result{ID: c.ID, Verdict: Unsupported, Reason: "cases cannot be judged yet"}
}

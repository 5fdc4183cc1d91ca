package examine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/reference/internal/interval"
)

// In an application's frames, a driver rounds a good part of all pixels otherwise than the reference, and
// to bound them all can take minutes. Past a limit, those that are not visibly off are only sampled (CHK-7).
//
// Even a sample may need whole passes, as when mipmaps are made of what they draw. Past a second limit such
// passes may have written anything, which still leaves a bound on all that does not come from them. If
// that is too much work as well, nothing is bounded. What is visibly off is then unjudged.

const (
	// traceWork is that limit, in instructions of one invocation: a second or two.
	traceWork = 1 << 25

	// sampleWork is the second limit.
	sampleWork = 1 << 26

	// sampledCells is how many are kept of each frame: the farthest from the reference.
	sampledCells = 16

	// manyCells are too many to bound in one frame, or to try under ways and variants unless a verdict hangs on that.
	manyCells = 4096
)

// limits steer how much work is done. Tests change them.
type limits struct {
	all, sample int // the work that the first run may do in a trace: for all cells, and for a sample of them
	bracketed   int // see [leastBracketed]
}

// tryFirst holds all cells against the bounds of the driver's own profile, or as many as the limits allow.
func (e *examination) tryFirst(ctx context.Context, all map[string][]int) (*bounded.Run, error) {
	own := variant{profile: e.Profile}
	if !e.Scene.IsTrace() {
		return e.try(ctx, own, all, 0)
	}
	first, err := e.try(ctx, own, all, e.limits.all)
	if !errors.Is(err, bounded.ErrWorkLimit) {
		return first, err
	}
	e.isOverBudget = true
	cells := map[string][]int{}
	for _, r := range e.resources {
		cells[r.name] = r.sample(all[r.name])
	}
	for _, skips := range [...]bool{false, true} {
		e.options.SkipsWholePasses = skips
		first, err = e.try(ctx, own, cells, e.limits.sample)
		if !errors.Is(err, bounded.ErrWorkLimit) {
			return first, err
		}
	}
	for _, r := range e.resources {
		r.skip(cells[r.name])
	}
	return &bounded.Run{}, nil
}

// affordable returns the candidates that are worth trying under ways. It leaves them all unjudged if each
// way would take as long as the first run, or if no way can come close to them because a pass is left out.
func (e *examination) affordable(run *bounded.Run, candidates []*candidate) []*candidate {
	if !run.HasSkipped && (!e.isOverBudget || len(candidates) <= manyCells) {
		return candidates
	}
	for _, c := range candidates {
		if run.HasSkipped {
			c.cause = e.skipping(c.resource)
		}
		c.leaveUnjudged()
	}
	return nil
}

// skipping returns the cause for cells that the limits leave unjudged.
func (e *examination) skipping(r *resource) interval.Cause {
	return e.plan.Intern(bounded.Cause{Kind: bounded.Skipped, Step: e.plan.LastWrite(r.name)})
}

// skip gives up on some cells.
func (r *resource) skip(cells []int) {
	for _, cell := range cells {
		if r.isFaint(cell) {
			r.explain("CHK-7")
		} else {
			r.skipped = append(r.skipped, cell)
		}
	}
}

func (e *examination) suspects() (count int) {
	for _, r := range e.resources {
		count += len(r.suspects)
	}
	return count
}

// sample returns the cells that are visibly off and the farthest of the others, and excuses the rest.
// If even the first are too many, a part of them is kept, and the rest is skipped.
func (r *resource) sample(cells []int) []int {
	var visible, faint []int
	distances := make(map[int]float64, len(cells))
	for _, cell := range cells {
		distances[cell] = r.distance(cell)
		if r.isFaint(cell) {
			faint = append(faint, cell)
		} else {
			visible = append(visible, cell)
		}
	}
	scattered := func(a, b int) int { return cmp.Compare(arith.Hash(0, uint32(a)), arith.Hash(0, uint32(b))) }
	farthest := func(a, b int) int { return cmp.Or(cmp.Compare(distances[b], distances[a]), scattered(a, b)) }
	if len(faint) > sampledCells {
		slices.SortFunc(faint, farthest)
		r.explained["CHK-7"] += len(faint) - sampledCells
		faint = faint[:sampledCells]
	}
	if len(visible) > manyCells {
		slices.SortFunc(visible, farthest)
		slices.SortFunc(visible[sampledCells:], scattered)
		visible, r.skipped = visible[:4*sampledCells], visible[4*sampledCells:]
	}
	return slices.Sorted(slices.Values(slices.Concat(visible, faint)))
}

// isFaint reports whether the driver's value in a cell is too near the reference's for the difference to be seen.
func (r *resource) isFaint(cell int) bool {
	for channel := range r.Channels() {
		got, want := r.value(r.got, cell, channel), r.value(r.want, cell, channel)
		if got != want && (r.Number(cell, channel).IsInteger() || !interval.NearFloat(want, got, r.unit)) {
			return false
		}
	}
	return true
}

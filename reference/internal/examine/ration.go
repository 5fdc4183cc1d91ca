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

const (
	// traceWork is that limit, in instructions of one invocation: a second or two.
	traceWork = 1 << 25

	// sampledCells is how many are kept of each frame: the farthest from the reference.
	sampledCells = 16

	// manyCells are too many to bound in one frame, or to try under ways and variants unless a verdict hangs on that.
	manyCells = 4096
)

// tryFirst holds all cells against the bounds of the driver's own profile.
func (e *examination) tryFirst(ctx context.Context) (*bounded.Run, error) {
	own := variant{profile: e.Profile}
	if !e.Scene.IsTrace() {
		return e.try(ctx, own, e.Cells, 0)
	}
	first, err := e.try(ctx, own, e.Cells, traceWork)
	if !errors.Is(err, bounded.ErrTired) {
		return first, err
	}
	e.isRationed = true
	cells := map[string][]int{}
	for _, r := range e.resources {
		cells[r.name] = r.sample(e.Cells[r.name])
	}
	return e.try(ctx, own, cells, 0)
}

// ration leaves candidates unjudged at once, if each way would take as long as the first run.
func (e *examination) ration(candidates []*candidate) []*candidate {
	if !e.isRationed || len(candidates) <= manyCells {
		return candidates
	}
	for _, c := range candidates {
		c.leaveUnjudged()
	}
	return nil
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

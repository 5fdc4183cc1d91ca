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

	// manyCells are too many to try under ways and variants as well, unless a verdict hangs on that.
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
func (r *resource) sample(cells []int) (kept []int) {
	type ranked struct {
		cell     int
		distance float64
	}
	var faint []ranked
	for _, cell := range cells {
		if r.isFaint(cell) {
			faint = append(faint, ranked{cell, r.distance(cell)})
		} else {
			kept = append(kept, cell)
		}
	}
	slices.SortFunc(faint, func(a, b ranked) int { // the hash spreads equal ones over the picture
		return cmp.Or(cmp.Compare(b.distance, a.distance), cmp.Compare(arith.Hash(0, uint32(a.cell)), arith.Hash(0, uint32(b.cell))))
	})
	for i, f := range faint {
		if i < sampledCells {
			kept = append(kept, f.cell)
		} else {
			r.explain("CHK-7")
		}
	}
	slices.Sort(kept)
	return kept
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

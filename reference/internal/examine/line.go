package examine

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A driver may move a line's fragment to a neighbouring pixel, so each pixel alone may be drawn or
// not. But the fragment must be somewhere, and only once (RAS-9). So the cells that hang on
// the choices of one column, and on no others, are witnesses for each other: a way explains
// one only if it allows what the driver wrote in all of them.

// witnessDistance is how far witnesses are sought, in pixels. It spans all places of a column's fragments, unless the line is
// so wide that some pixels are drawn wherever it lies.
const witnessDistance = 12

// findWitnesses gives the candidates their witnesses. It returns a run of way 0 that has all those cells.
func (e *examination) findWitnesses(ctx context.Context, options bounded.Options, candidates []*candidate) (*bounded.Run, error) {
	hasLines := slices.ContainsFunc(e.Scene.Steps, func(s scene.Step) bool { return s.Draw != nil && assemble.Corners(s.Draw.Topology) == 2 })
	if !hasLines {
		return options.Like, nil
	}
	isShared := false
	for _, c := range candidates {
		c.witnesses = e.neighbours(c)
		isShared = isShared || len(c.witnesses) > 0
	}
	if !isShared {
		return options.Like, nil
	}
	options.Cells, options.Like = cellsOf(candidates), nil
	run, err := e.plan.Run(ctx, options)
	if err != nil {
		return nil, err
	}
	e.work += run.Work
	for _, c := range candidates {
		c.witnesses = slices.DeleteFunc(c.witnesses, func(cell int) bool {
			m := c.resource.measure(run, cell)
			return m.owner != c.owner || !m.holds
		})
	}
	return run, nil
}

// neighbours returns the cells near a candidate, in its row and in its column.
func (e *examination) neighbours(c *candidate) (cells []int) {
	m := e.Scene.Images[c.resource.name]
	if m == nil || c.owner == 0 || c.owner == interval.Many {
		return nil
	}
	at := zone.Locate(m, c.cell)
	level := m.Level(at.Level)
	for offset := -witnessDistance; offset <= witnessDistance; offset++ {
		if x := at.X + offset; offset != 0 && 0 <= x && x < level.Width {
			cells = append(cells, c.cell+offset)
		}
		if y := at.Y + offset; offset != 0 && 0 <= y && y < level.Height {
			cells = append(cells, c.cell+offset*level.Width)
		}
	}
	return cells
}

// isWitnessed reports whether a run allows what the driver wrote in all of a candidate's witnesses.
func (c *candidate) isWitnessed(run *bounded.Run) bool {
	return !slices.ContainsFunc(c.witnesses, func(cell int) bool { return !c.resource.measure(run, cell).holds })
}

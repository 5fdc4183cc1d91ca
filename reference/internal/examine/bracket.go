package examine

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// A bound costs hundreds of times what the reference spends on a pixel, and a driver rounds a good
// part of a frame otherwise. But only blame needs a bound. To show that a value is within it, two
// legal results on either side of the value are enough, since a bound is a range that holds them both.
//
// Two tilted runs of the reference, which are about as fast as its first, give such a bracket for
// nearly every pixel. What they do not explain goes on to the bounds, so no outcome depends on them.

const (
	// leastBracketed is the number of cells from which two more runs of the whole scene are worth it.
	leastBracketed = 2048

	// A tilted run reads what the driver has written, which may send a loop round for ever.
	// So it is given up after tiltedSlowdown times the first run, and tiltedGrace more.
	tiltedSlowdown = 20
	tiltedGrace    = 10 * time.Second
)

// explainBracketed explains the cells of images that lie between two tilted runs, and returns the other cells.
func (e *examination) explainBracketed(ctx context.Context, steps *pipeline.Plan) (map[string][]int, error) {
	images, count := map[string]*resource{}, 0
	for _, r := range e.resources {
		if r.canBracket() {
			images[r.name], count = r, count+len(e.Cells[r.name])
		}
	}
	if count < e.limits.bracketed || !e.takesListsAsGiven() {
		return e.Cells, nil
	}
	lows, left := map[string]scene.Words{}, maps.Clone(e.Cells)
	limited, cancel := context.WithTimeout(ctx, tiltedSlowdown*e.Want.Elapsed+tiltedGrace)
	defer cancel()
	err := e.runTilted(limited, steps, scene.PushDown, func(name string, content scene.Words) {
		if r := images[name]; r != nil {
			lows[name] = r.gather(content, e.Cells[name])
		}
	})
	if err == nil {
		_ = e.runTilted(limited, steps, scene.PushUp, func(name string, content scene.Words) { // if it fails, the bounds have more to do
			if r := images[name]; r != nil {
				left[name] = r.unbracketed(e.Cells[name], lows[name], content)
				r.explainRounded(len(e.Cells[name]) - len(left[name]))
			}
		})
	}
	return left, ctx.Err()
}

// takesListsAsGiven reports whether later steps find each unordered list in the driver's order just by reading what is given.
func (e *examination) takesListsAsGiven() bool {
	for _, l := range e.Lists {
		for _, pin := range l.Pins {
			isGiven := e.options.Given[pin.Holder] != nil && pin.Next > e.plan.LastWrite(pin.Holder)
			if !isGiven && pin.Next < len(e.Scene.Steps) {
				return false
			}
		}
	}
	return true
}

// runTilted hands over each resource after its last write. Later steps then read the driver's content, as in a bounded run.
func (e *examination) runTilted(ctx context.Context, steps *pipeline.Plan, side scene.Push, finished func(name string, content scene.Words)) error {
	between := func(next int, written []string, resources map[string]scene.Words) {
		for i, name := range written {
			if e.plan.LastWrite(name) != next-1 || slices.Contains(written[:i], name) {
				continue
			}
			finished(name, resources[name])
			if next < len(e.Scene.Steps) {
				copy(resources[name], e.options.Given[name])
			}
		}
	}
	_, err := steps.RunTilted(ctx, pipeline.Options{Profile: e.Profile, Errors: e.Errors, Between: between, SharesInputs: true}, side)
	return err
}

// canBracket reports whether the resource is an image whose first channel a tilt can move.
func (r *resource) canBracket() bool { return r.image != nil && !r.Number(0, 0).IsInteger() }

// gather returns the texels at some cells, one after the other.
func (r *resource) gather(content scene.Words, cells []int) scene.Words {
	size := r.image.Format.TexelWords()
	texels := make(scene.Words, len(cells)*size)
	for i, cell := range cells {
		for word := range size {
			texels[i*size+word] = content[cell*size+word]
		}
	}
	return texels
}

// unbracketed returns the cells that the tilted runs do not explain. Lows has the first run's texels, as [resource.gather] gives them.
func (r *resource) unbracketed(cells []int, lows, highs scene.Words) (left []int) {
	size, channels := r.image.Format.TexelWords(), r.image.Format.Channels()
	for i, cell := range cells {
		for _, c := range channels {
			if !r.isBracketed(c.Number, c.Get(lows[i*size:]), c.Get(highs[cell*size:]), c.Get(r.want[cell*size:]), c.Get(r.got[cell*size:])) {
				left = append(left, cell)
				break
			}
		}
	}
	return left
}

// isBracketed reports whether the driver's code for a channel lies between two legal ones, and close to the reference's.
// A shader may turn the two round. The integers between two legal ones need not be legal.
func (r *resource) isBracketed(number scene.Number, first, second, want, got uint32) bool {
	if got == want && (got == first || got == second) {
		return true
	}
	if number.IsInteger() {
		return false
	}
	a, b, x := number.Value(first), number.Value(second), number.Value(got)
	return (a <= x && x <= b || b <= x && x <= a) && r.isNear(number, number.Value(want), x, 0)
}

func (r *resource) explainRounded(cells int) {
	if cells > 0 {
		r.explained[r.roundingRule()] += cells
	}
}

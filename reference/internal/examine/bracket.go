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
// Further runs of the reference, which err on purpose, give such a bracket for nearly every
// pixel. What they do not explain goes on to the bounds, so no outcome depends on them.

const (
	// leastBracketed is the number of cells from which more runs of the whole scene can be worth it.
	leastBracketed = 2048

	// These runs read what the driver has written, which may send a loop round for ever.
	// So they are given up after bracketSlowdown times the first run, and bracketGrace more.
	bracketSlowdown = 100
	bracketGrace    = 10 * time.Second
)

// A legalRun is a way for the reference to err.
type legalRun struct {
	pipeline.Tilt
	arithmetic scene.Push
}

// A runPair errs to both sides. It is run if at least one in worthwhile of the images' cells is still in question.
type runPair struct {
	runs       [2]legalRun
	worthwhile int
}

func tilted(samplers, stores scene.Push) legalRun {
	return legalRun{Tilt: pipeline.Tilt{Samplers: samplers, Stores: stores}}
}

var runPairs = []runPair{
	// Most shaders give more for a brighter texel, and some give less. These runs are as fast as the first.
	{[2]legalRun{tilted(scene.PushDown, scene.PushDown), tilted(scene.PushUp, scene.PushUp)}, 1024},
	{[2]legalRun{tilted(scene.PushUp, scene.PushDown), tilted(scene.PushDown, scene.PushUp)}, 256},

	// An image of floats shows the shader's own rounding. Pushed arithmetic has no vector kernels.
	{[2]legalRun{{arithmetic: scene.PushDown}, {arithmetic: scene.PushUp}}, 16},
}

// A bracket follows the cells in question of one image.
type bracket struct {
	*resource
	channels   []scene.Channel
	texelWords int

	cells []int
	sides []sides // by cell
}

// sides has two bits for each channel: whether a legal result was seen at or below the driver's, and at or above it.
type sides uint8

const (
	below sides = 1 << iota
	above
)

func newBracket(r *resource, cells []int) *bracket {
	return &bracket{r, r.image.Format.Channels(), r.image.Format.TexelWords(), cells, make([]sides, len(cells))}
}

// explainBracketed explains the cells of images that lie between legal results, and returns the other cells.
func (e *examination) explainBracketed(ctx context.Context, steps *pipeline.Plan) (map[string][]int, error) {
	brackets, total := map[string]*bracket{}, 0
	for _, r := range e.resources {
		if r.image != nil && !r.Number(0, 0).IsInteger() && e.takesListsAsGiven() {
			brackets[r.name], total = newBracket(r, e.Cells[r.name]), total+r.Cells()
		}
	}
	limited, cancel := context.WithTimeout(ctx, bracketSlowdown*e.Want.Elapsed+bracketGrace)
	defer cancel()
	left := maps.Clone(e.Cells)
	for _, pair := range runPairs {
		count := 0
		for _, b := range brackets {
			count += len(b.cells)
		}
		isRepeat := pair.runs[0].Samplers != pair.runs[0].Stores && !steps.Filters()
		if count < e.limits.bracketed || count < total/pair.worthwhile || isRepeat {
			continue
		}
		for _, run := range pair.runs {
			_ = e.runLegal(limited, steps, run, brackets) // if it fails, the bounds have more to do
		}
		for name, b := range brackets {
			b.dropExplained()
			left[name] = b.cells
		}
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

// runLegal shows each image to its bracket after its last write. Later steps then read the driver's content, as in a bounded run.
func (e *examination) runLegal(ctx context.Context, steps *pipeline.Plan, run legalRun, brackets map[string]*bracket) error {
	options := pipeline.Options{Profile: e.Profile, Errors: e.Errors, SharesInputs: true}
	options.Profile.Arithmetic = run.arithmetic
	options.Between = func(next int, written []string, resources map[string]scene.Words) {
		for i, name := range written {
			if e.plan.LastWrite(name) != next-1 || slices.Contains(written[:i], name) {
				continue
			}
			if b := brackets[name]; b != nil {
				b.add(resources[name])
			}
			if next < len(e.Scene.Steps) {
				copy(resources[name], e.options.Given[name])
			}
		}
	}
	_, err := steps.RunTilted(ctx, options, run.Tilt)
	return err
}

// add notes on which side of the driver's values a legal content of the image lies.
func (b *bracket) add(legal scene.Words) {
	for channel, c := range b.channels {
		for i, cell := range b.cells {
			b.sides[i] |= sideOf(c.Number, c.Get(legal[cell*b.texelWords:]), c.Get(b.got[cell*b.texelWords:])) << (2 * channel)
		}
	}
}

// sideOf compares two codes. The integers between two legal ones need not be legal, so they have no order here.
func sideOf(number scene.Number, legal, got uint32) sides {
	if legal == got {
		return below | above
	}
	x, y := float64(legal), float64(got) // the codes of the common case are in order
	if number.Encoding != scene.Unorm {
		x, y = number.Value(legal), number.Value(got)
	}
	switch {
	case number.IsInteger():
	case x < y:
		return below
	case x > y:
		return above
	case x == y: // the two zeros
		return below | above
	}
	return 0
}

// dropExplained keeps the cells that lack a legal result on some side, or are not close to the reference's.
func (b *bracket) dropExplained() {
	var cells []int
	var seen []sides
	for i, cell := range b.cells {
		if b.sides[i] == 1<<(2*len(b.channels))-1 && b.isNearReference(cell) {
			continue
		}
		cells, seen = append(cells, cell), append(seen, b.sides[i])
	}
	if explained := len(b.cells) - len(cells); explained > 0 {
		b.explained[b.roundingRule()] += explained
		b.cells, b.sides = cells, seen
	}
}

func (b *bracket) isNearReference(cell int) bool {
	first := cell * b.texelWords
	for _, c := range b.channels {
		want, got := c.Get(b.want[first:]), c.Get(b.got[first:])
		if want != got && (c.IsInteger() || !b.isNear(c.Number, c.Value(want), c.Value(got), 0)) {
			return false
		}
	}
	return true
}

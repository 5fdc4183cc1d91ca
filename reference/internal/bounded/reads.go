package bounded

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// A pass that is sampled later would have to be bounded whole, for all that the slicer can tell. For a
// few cells it is cheaper to find out: a round runs each pass for the texels that are known to be read
// of it, and notes those that are read in fact. The round that reads nothing new is the result.

const (
	// fewCells is the share of a frame's pixels, as a divisor, up to which the rounds pay.
	fewCells = 32

	// maxPasses is the longest chain of passes that is followed.
	maxPasses = 24
)

// A version is the content that a step has left in an image.
type version struct {
	name   string
	writer int
}

// reads are the texels that draws are known to sample.
type reads struct {
	demands map[version]demand
	cells   int // that were in question when they were first sought
	grew    bool
}

// A reader collects the cells of a store that the running draw reads.
type reader struct {
	seen  simd.Mask
	cells []int
}

func (r *reader) note(cell int) {
	if !r.seen.Has(cell) {
		r.seen.Add(cell)
		r.cells = append(r.cells, cell)
	}
}

// Run runs as much of the scene as the cells in question depend on.
func (p *Plan) Run(ctx context.Context, options Options) (*Run, error) {
	cells := 0
	for _, list := range options.Cells {
		cells = max(cells, len(list))
	}
	if options.survey != nil || cells > p.regionSize.X*p.regionSize.Y/fewCells {
		return p.runOnce(ctx, options, nil, 0)
	}
	if p.reads == nil || cells < p.reads.cells/2 { // ways and variants mostly read what the last one did
		p.reads = &reads{demands: map[version]demand{}, cells: cells}
	}
	known, work := p.reads, 0
	for round := 0; ; round++ {
		if round == maxPasses {
			known = nil
		}
		p.reads.grew = false
		r, err := p.runOnce(ctx, options, known, work)
		if err != nil || !p.reads.grew {
			return r, err
		}
		work = r.Work
	}
}

// followed returns the version of an image that a step samples, if its reads are followed.
func (p *Plan) followed(step int, name string) (v version, isFollowed bool) {
	if p.Scene.Steps[step].Draw == nil || !p.isRendered[name] || slices.Contains(p.written(step), name) {
		return v, false
	}
	earlier, _ := slices.BinarySearch(p.writers[name], step)
	if earlier == 0 {
		return v, false
	}
	return version{name, p.writers[name][earlier-1]}, true
}

// noteRendering notes the images whose bounds take work to find.
func (p *Plan) noteRendering(index int) {
	step := &p.Scene.Steps[index]
	isCostly := step.Call() != nil || slices.ContainsFunc(step.Reads(), func(name string) bool { return p.isRendered[name] })
	for _, name := range p.written(index) {
		p.writers[name] = append(p.writers[name], index)
		if isCostly && p.Scene.Images[name] != nil {
			p.isRendered[name] = true
		}
	}
}

// followReads starts to collect what the running step samples, and returns the function that ends it.
func (r *Run) followReads(call *scene.Call) (end func()) {
	var versions []version
	for _, name := range call.Bind {
		v, isFollowed := r.followed(r.step, name)
		if s := r.stores[name]; isFollowed && s.reader == nil && r.finals[name] == nil { // what is given needs no steps
			if r.readers[name] == nil {
				r.readers[name] = &reader{seen: simd.NewMask(s.cells)}
			}
			s.reader, versions = r.readers[name], append(versions, v)
		}
	}
	return func() {
		for _, v := range versions {
			reader := r.readers[v.name]
			r.known.add(v, r.demandOf(v.name, reader.cells))
			clear(reader.seen)
			reader.cells, r.stores[v.name].reader = reader.cells[:0], nil
		}
	}
}

func (k *reads) add(v version, d demand) {
	if k.demands[v] == nil {
		k.demands[v] = demand{}
	}
	for surface, pixels := range d {
		old := k.demands[v][surface]
		if union := old.with(pixels); union != old {
			k.demands[v][surface], k.grew = union, true
		}
	}
}

package pipeline

import (
	"context"
	"runtime"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/scene"
)

// A small draw has too little work to share among goroutines. But if its vertices owe nothing to
// earlier steps, a second goroutine can shade them and set up its triangles while the first is still
// at the fragments of earlier draws. All that changes a resource stays on the first, in order.

const (
	// Draws are handed over in parcels, since waking a goroutine takes about as long as a small draw.
	parcelDraws = 16

	// parcelCount is how many there are: one that is filled, one that is drawn, and one to spare.
	parcelCount = 3

	// largestSmallDraw is in vertices. A larger draw sets up its triangles on several goroutines by itself.
	largestSmallDraw = 2 * 3 * sliceTriangles
)

// A lookahead prepares the small draws of a run, in the order in which they are run.
type lookahead struct {
	steps        []int // that are still to be drawn
	ready, spare chan *parcel
	current      *parcel
	stop         context.CancelFunc
}

type parcel struct {
	draws        [parcelDraws]preparedDraw
	count, taken int
	panicked     any // what stopped the goroutine after these draws
}

// A preparedDraw has its triangles set up.
type preparedDraw struct {
	*draw
	err      error
	freedoms Freedom
	readings scene.Reading

	// These serve one draw after another.
	geometry geometry
	uniforms []uint32
}

// startLookahead returns nil unless it is worth it. Hazards must be met in the order of the steps,
// and [Options.Between] may change any resource that is not shared.
func (r *run) startLookahead(ctx context.Context, order []int) *lookahead {
	if r.Hazards || r.inquiry != nil || r.Between != nil && !r.SharesInputs || runtime.GOMAXPROCS(0) == 1 || len(order) < 2*parcelDraws {
		return nil
	}
	steps := slices.DeleteFunc(slices.Clone(order), func(step int) bool { return !r.canPrepare(step) })
	if len(steps) < 2*parcelDraws {
		return nil
	}
	l := &lookahead{steps: steps, ready: make(chan *parcel, parcelCount), spare: make(chan *parcel, parcelCount)}
	for range parcelCount {
		l.spare <- &parcel{}
	}
	ctx, l.stop = context.WithCancel(ctx)
	preparer := &run{
		Plan: r.Plan, Options: r.Options, resources: r.resources, buffers: r.buffers,
		machines: map[machineKey]*machine.Machine{}, tilt: r.tilt, conversions: r.conversions,
	}
	go l.fillParcels(ctx, preparer, steps)
	return l
}

// canPrepare reports whether a step is a small draw whose triangles are the same whenever they are set up.
func (p *Plan) canPrepare(index int) bool {
	step, c := &p.scene.Steps[index], p.commands[index]
	if step.Draw == nil || c == nil || step.Draw.Indirect != nil || step.Condition() != nil || c.vertex.hasEffects {
		return false
	}
	record := assemble.Direct(step.Draw.Vertices)
	if uint64(record.Count)*uint64(record.Instances) > largestSmallDraw {
		return false
	}
	for _, b := range c.Bindings {
		if b.Texture != nil && b.Texture.IsCompressed() { // binding it decodes it
			return false
		}
	}
	return p.HasConstantVertices(index)
}

// HasConstantVertices reports whether a step is a draw whose vertex stage reads only resources that never change.
func (p *Plan) HasConstantVertices(index int) bool {
	step, c := &p.scene.Steps[index], p.commands[index]
	if step.Draw == nil || c == nil || step.Condition() != nil {
		return false
	}
	changes := func(name string) bool { return !p.IsConstant(name) }
	return !slices.ContainsFunc(FixedReads(step), changes) && !slices.ContainsFunc(c.vertex.checked.Body, func(in ir.Instr) bool {
		return in.Site != nil && slices.ContainsFunc(c.Resources(in.Site), changes)
	})
}

func (l *lookahead) fillParcels(ctx context.Context, preparer *run, steps []int) {
	defer close(l.ready)
	for some := range slices.Chunk(steps, parcelDraws) {
		select {
		case p := <-l.spare:
			p.fill(ctx, preparer, some)
			l.ready <- p
		case <-ctx.Done():
			return
		}
	}
}

func (p *parcel) fill(ctx context.Context, preparer *run, steps []int) {
	defer func() { p.panicked = recover() }()
	p.count, p.taken = 0, 0
	for i, step := range steps {
		prepared := &p.draws[i]
		prepared.geometry.reset()
		preparer.step, preparer.Result, preparer.geometry, preparer.uniforms = step, Result{}, &prepared.geometry, prepared.uniforms
		prepared.draw = preparer.newDraw(preparer.commands[step], preparer.scene.Steps[step].Draw)
		prepared.err = prepared.prepare(ctx)
		prepared.freedoms, prepared.readings, prepared.uniforms = preparer.Freedoms, preparer.Readings, preparer.uniforms
		for _, m := range prepared.vertices.machines {
			prepared.readings |= m.Consulted
		}
		p.count++
	}
}

// prepare takes a draw that fits one chunk up to its tiles.
func (d *draw) prepare(ctx context.Context) error {
	if err := d.assembleAll(ctx, 1); err != nil {
		return err
	}
	return d.setUpChunk(ctx)
}

// has reports whether a step is the next draw that is prepared.
func (l *lookahead) has(step int) bool { return l != nil && len(l.steps) > 0 && l.steps[0] == step }

// take waits for the next draw. It returns nil if the run's context has ended.
func (l *lookahead) take() *preparedDraw {
	if l.current != nil && l.current.taken == parcelDraws {
		l.spare <- l.current
		l.current = nil
	}
	if l.current == nil {
		l.current = <-l.ready
	}
	p := l.current
	if p == nil {
		return nil
	}
	if p.taken == p.count {
		panic(p.panicked) // it reaches the caller, as it would with one goroutine
	}
	l.steps = l.steps[1:]
	p.taken++
	return &p.draws[p.taken-1]
}

// finish waits until the goroutine no longer reads the run's resources.
func (l *lookahead) finish() {
	if l == nil {
		return
	}
	l.stop()
	for range l.ready { // the parcels are of no more use
	}
}

// drawPrepared shades the fragments of the next draw that is prepared.
func (r *run) drawPrepared(ctx context.Context) error {
	p := r.lookahead.take()
	switch {
	case p == nil:
		return ctx.Err()
	case p.err != nil:
		return p.err
	}
	p.run = r
	r.Freedoms, r.Readings = r.Freedoms|p.freedoms, r.Readings|p.readings
	p.noteDrawn()
	return p.shadeTiles(ctx)
}

package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/scene"
)

// Options say how to run a plan. Package reference documents them.
type Options struct {
	Profile scene.Profile
	Hazards bool
	Errors  map[int]scene.GLError
	Between func(next int, written []string, resources map[string]scene.Words)
	Writes  map[string]int

	SharesInputs bool
}

// A Result is the outcome of a run.
type Result struct {
	Capture     *scene.Capture
	Findings    []*hazard.Finding
	LegalErrors map[int]LegalErrors
	Freedoms    Freedom
	Choices     []Choice
	Readings    scene.Reading
	LastWrites  map[string]Write
}

// A Write is the step, and the place in it, that wrote a cell.
type Write struct {
	scene.Position
	Excerpt string
	Step    int
}

// A run is the state of one pass over the steps.
type run struct {
	*Plan
	Options
	Result

	step      int
	resources map[string]*machine.Resource
	buffers   map[string]elementSource // as yet with no size of an element
	uniforms  []uint32
	machines  map[machineKey]*machine.Machine

	detector  *hazard.Detector            // nil unless hazards are sought
	watcher   *hazard.Watcher             // for the fixed-function stages
	feedbacks map[string]*hazard.Feedback // of the images in [Plan.fedBack]
	feedback  map[string]*hazard.Feedback // those that the latest draw has attached
	unflushed map[string][]byteRange      // by mapped buffer
	follows   bool                        // the running command takes the code that follows undefined values out of memory

	inquiry *inquiry // nil in an ordinary run

	tilt        Tilt
	conversions arith.Pusher // rounds values to a format

	queries   queries
	geometry  *geometry // for the next draw
	bins      bins
	lookahead *lookahead // nil unless small draws are prepared ahead
	shaders   []*shader  // one for each goroutine so far
}

type machineKey struct {
	code          *machine.Code
	worker, lanes int
}

// Run runs the steps. It fails with the context's error, or with a [*scene.Error] for work past a limit.
// Beside an error it may return the findings so far.
func (p *Plan) Run(ctx context.Context, options Options) (*Result, error) {
	return p.start(options).finish(ctx)
}

func (p *Plan) start(options Options) *run {
	return p.newRun(options, func(name string) bool { return options.SharesInputs && p.IsConstant(name) })
}

// finish runs all steps.
func (r *run) finish(ctx context.Context) (*Result, error) {
	start := time.Now()
	var written []string
	order := r.order()
	r.lookahead = r.startLookahead(ctx, order)
	defer r.lookahead.finish()
	for next, step := range order {
		if r.Between != nil {
			r.Between(next, written, r.Capture.Resources)
		}
		r.step = step
		if err := r.execute(ctx); err != nil {
			return r.unfinished(), err
		}
		if r.Between != nil {
			written = r.Written(r.step)
		}
	}
	if r.Between != nil {
		r.Between(len(r.commands), written, r.Capture.Resources)
	}
	r.Capture.Elapsed = time.Since(start)
	for _, m := range r.machines {
		r.Readings |= m.Consulted
	}
	if r.detector != nil {
		r.conclude()
	}
	result := r.Result // or the caller would hold on to the machines and the shadows
	return &result, nil
}

// unfinished returns a result that holds only the findings so far.
func (r *run) unfinished() *Result {
	if r.detector == nil {
		return nil
	}
	return &Result{Findings: r.detector.Findings(func(site *ir.Site) bool { return r.live()[site] })}
}

// conclude gathers what the detector has found.
func (r *run) conclude() {
	r.reportLateExtensions()
	r.reportLeftovers()
	r.Findings = r.detector.Findings(func(site *ir.Site) bool { return r.live()[site] })
	r.LastWrites = map[string]Write{}
	for name, resource := range r.resources {
		switch w := resource.LastWrite; {
		case w == nil || !w.IsWritten:
		case w.Pos.Line == nil:
			r.LastWrites[name] = Write{Position: r.scene.Steps[w.Step].Position, Step: w.Step}
		default:
			r.LastWrites[name] = Write{w.Pos.Position(), w.Pos.Excerpt(), w.Step}
		}
	}
}

// order returns the steps as they are run. Sections of an unordered interlock
// may also change places across draws (IL-3), so the schedule applies to such
// draws if they follow each other and have no attachments.
func (r *run) order() []int {
	order, first := make([]int, len(r.commands)), 0
	for i, c := range r.commands {
		order[i] = i
		if r.Profile.Schedule == scene.InOrder || c == nil || c.interlock() == "" || c.interlock().IsOrdered() ||
			len(r.scene.Steps[i].Draw.Attachments()) > 0 {
			machine.Reorder(order[first:i], &r.Profile, uint32(i))
			first = i + 1
		}
	}
	machine.Reorder(order[first:], &r.Profile, 0)
	return order
}

func (r *run) execute(ctx context.Context) error {
	step, c := &r.scene.Steps[r.step], r.commands[r.step]
	if r.detector != nil {
		r.watch(step, c)
		defer r.settleTaints()
	}
	if step.Draw != nil && step.Draw.Query != nil {
		defer r.finishQuery(step.Draw)
	}
	if condition := step.Condition(); condition != nil && !r.passes(condition) {
		return ctx.Err()
	}
	switch kind := step.Kind(); kind {
	case scene.DrawStep, scene.DispatchStep:
		return r.call(ctx, step, c)
	case scene.ClearFramebufferStep:
		r.clearFramebuffer(step.ClearFramebuffer)
	case scene.ClearStep:
		r.clear(step.Clear)
	case scene.UploadStep:
		r.upload(step.Upload)
	case scene.CopyStep:
		r.copy(step.Copy)
	case scene.InvalidateStep:
		r.invalidate(step.Invalidate)
	case scene.WriteStep:
		r.write(step.Write)
	case scene.ResolveStep:
		r.blit(transfer.AsBlit(r.scene, step.Resolve))
	case scene.BlitStep:
		r.blit(step.Blit)
	case scene.GenerateMipmapsStep:
		return cmp.Or(r.generateMipmaps(step.GenerateMipmaps), ctx.Err())
	case scene.BarrierStep, scene.TextureBarrierStep, scene.FlushStep, scene.FenceStep, scene.WaitStep: // they only order other steps
	default:
		return r.unsupported("the reference does not support a step of the kind `%s`", kind)
	}
	return ctx.Err()
}

func (r *run) call(ctx context.Context, step *scene.Step, c *command) error {
	switch {
	case c == nil: // its program is rejected, as the scene expects
		return ctx.Err()
	case step.Dispatch != nil:
		return r.dispatch(ctx, c, step.Dispatch)
	case r.lookahead.has(r.step):
		return r.drawPrepared(ctx)
	}
	return r.draw(ctx, c, step.Draw)
}

// watch tells the detector of a step, and carries out those that do nothing but order others.
func (r *run) watch(step *scene.Step, c *command) {
	command := hazard.Command{Step: r.step}
	if c != nil {
		command.Sites, command.Origins, command.Interlock, command.HasAliases = c.Sites, c.Origins, c.interlock(), c.isAliased
	}
	r.detector.Begin(command)
	r.attach(step)
	switch {
	case step.Barrier != 0:
		r.detector.Barrier(r.step)
		if step.Barrier&scene.ClientMappedBufferBarrier != 0 {
			r.flushAll()
		}
	case step.Flush != nil:
		r.flushRange(step.Flush)
	case step.Fence != "":
		r.detector.Fence(step.Fence)
	case step.Wait != nil:
		r.detector.Wait(step.Wait.Fence)
	case c != nil:
		r.follows = r.meetsUndefined(c)
		for name, isExposed := range c.exposed {
			r.resources[name].Shadow.KeepsReads = isExposed
		}
		for _, m := range c.Mismatches {
			r.watcher.Misuse(m.Site, "MEM-8", m.Message, m.Mend)
		}
	}
}

// machine returns a worker's machine for a stage, and whether it is new.
func (r *run) machine(s *stage, worker, lanes int) (m *machine.Machine, isNew bool) {
	key := machineKey{r.code(s), worker, lanes}
	m = r.machines[key]
	if m != nil {
		return m, false
	}
	m = machine.New(r.code(s), lanes, &r.Profile)
	m.SamplerTilt, m.Conversions = arith.Pusher{Push: r.tilt.Samplers}, r.conversions
	if r.detector != nil {
		m.Watcher = r.detector.Watch(s.kind, lanes)
	}
	r.machines[key] = m
	return m, true
}

func (r *run) code(s *stage) *machine.Code {
	switch {
	case r.follows:
		return s.following()
	case r.Hazards:
		return s.checked
	}
	return s.fast
}

func (r *run) unsupported(format string, args ...any) error {
	return &scene.Error{Position: r.scene.Steps[r.step].Position, Message: fmt.Sprintf(format, args...), Unsupported: true}
}

package bounded

import (
	"context"
	"errors"
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/scene"
)

// Options say what a run is to find out.
type Options struct {
	Profile scene.Profile
	Errors  map[int]scene.GLError // that the driver raised

	// Cells are those in question, by resource. No other cell has a valid bound afterwards.
	Cells map[string][]int

	// Given holds the driver's final content of some resources. Once such a resource has
	// had its last write, later steps read this, so errors do not compound from pass to pass.
	Given map[string]scene.Words

	// Way selects the answers to the either-or choices, from 1 to [Ways]. Way 0 takes both.
	Way  int
	Seed uint64 // for the choices past those that the ways go through

	// Like, if set, is a run of way 0 that had these cells among its own. The triangles
	// that came near none of them are left out, unless another profile may move them.
	Like *Run

	// These may hold anything, because of findings that were waived: resources at any
	// time, and all that some steps write.
	UnknownResources map[string]Cause
	UnknownSteps     map[int]Cause

	// Between, if set, is called after each step. Next is the one that follows.
	Between func(next int, r *Run)

	// WorkLimit, unless it is 0, is the [Run.Work] past which the run fails with [ErrWorkLimit].
	WorkLimit int

	// SkipsWholePasses lets a draw or a dispatch that is needed whole write anything, in place of running it.
	SkipsWholePasses bool

	survey *survey
}

// A Run is one pass over the steps.
type Run struct {
	*Plan
	Options
	ctx     context.Context //nolint:containedctx // it lasts for one call of [Plan.Run]
	stepper pipeline.Stepper
	profile *scene.Profile
	chooser chooser
	queries queries

	foci    []focus // by step
	known   *reads  // nil unless reads are followed
	readers map[string]*reader

	step       int
	stores     map[string]*store
	finals     map[string]*store // of the resources that have been replaced by what is given
	machines   map[*code]*machine
	nearByStep map[int][]nearTriangle // by step, in order
	hulls      map[textureTile]*color

	// SeesGrouping is set if a shader can tell how samples are grouped into invocations,
	// and SeesClipping if clipping may also split such fragments.
	SeesGrouping, SeesClipping bool

	// HasSkipped is set if a pass was left out. The bounds hold, but the values beside them may be no legal result.
	HasSkipped bool

	// Work counts instructions of one invocation, and the like.
	Work int

	ownsByPixel bool // the choices about a sample belong to its pixel, since a shader sees all its samples at once
}

// ErrWorkLimit ends a run that has used up its work.
var ErrWorkLimit = errors.New("out of work")

// runOnce is one round of [Plan.Run]. A pass that a later draw samples is run only for the texels in known,
// or for all if that is nil. Work is what the earlier rounds have done.
func (p *Plan) runOnce(ctx context.Context, options Options, known *reads, work int) (*Run, error) {
	r := p.newRun(ctx, options)
	foci := p.slice(&options, known)
	r.known, r.foci, r.Work = known, foci, work
	lastRun := -1
	for step, pixels := range foci {
		if pixels.region != nil {
			lastRun, r.ownsByPixel = step, r.ownsByPixel || p.seesGrouping(step)
		}
	}
	r.SeesGrouping = r.ownsByPixel
	isAlike := r.likeTest()
	for step := range p.Scene.Steps {
		r.step = step
		if focus := foci[r.step]; focus.region != nil {
			r.Like = nil
			if isAlike(r.step) {
				r.Like = options.Like
			}
			if err := r.execute(focus); err != nil {
				return r, err
			}
		}
		if r.Between != nil {
			r.Between(r.step+1, r)
		}
		for _, name := range p.written(r.step) {
			if p.lastWrite[name] == r.step && r.step < lastRun {
				r.settle(name)
			}
		}
	}
	return r, nil
}

func (p *Plan) newRun(ctx context.Context, options Options) *Run {
	r := &Run{
		Plan: p, Options: options, ctx: ctx, stepper: p.steps.NewStepper(options.Profile, options.Errors),
		chooser: chooser{options.Way, options.Seed, map[choice]bool{}, map[interval.Owner]int{}},
		stores:  map[string]*store{}, finals: map[string]*store{}, machines: map[*code]*machine{}, hulls: map[textureTile]*color{},
		nearByStep: map[int][]nearTriangle{}, readers: map[string]*reader{},
	}
	r.profile = r.stepper.Profile()
	for name := range p.Scene.Buffers {
		content := r.stepper.Content(name)
		r.stores[name] = bufferStore(content, len(content))
	}
	for name, m := range p.Scene.Images {
		r.stores[name] = imageStore(m, r.stepper.Content(name))
	}
	return r
}

// settle replaces a resource that has had its last write by what is given.
func (r *Run) settle(name string) {
	if given := r.Given[name]; given != nil && r.finals[name] == nil {
		r.finals[name] = r.stores[name].replace(given)
	}
}

func (r *Run) execute(focus focus) (err error) {
	clear(r.hulls)
	step := &r.Scene.Steps[r.step]
	if r.known != nil && step.Draw != nil && focus.region != everything {
		defer r.followReads(step.Call())()
	}
	cause, isUnknown := r.UnknownSteps[r.step]
	if r.SkipsWholePasses && !isUnknown && step.Call() != nil && focus.region == everything {
		cause, isUnknown, r.HasSkipped = Cause{Kind: Skipped, Step: r.step}, true, true
	}
	switch condition := step.Condition(); {
	case isUnknown:
		r.forgetWrites(r.anything(cause))
	case condition != nil:
		err = r.conditionally(condition, func() error { return r.act(step, focus) })
	default:
		err = r.act(step, focus)
	}
	if step.Draw != nil && step.Draw.Query != nil && !isUnknown {
		r.finishQuery(step.Draw)
	}
	for _, name := range r.written(r.step) {
		if cause, isUnknown := r.UnknownResources[name]; isUnknown {
			r.stores[name].forget(r.anything(cause))
		}
	}
	return errors.Join(err, r.ctx.Err())
}

func (r *Run) act(step *scene.Step, focus focus) error {
	switch kind := step.Kind(); kind {
	case scene.DrawStep:
		return r.draw(step.Draw, focus)
	case scene.DispatchStep:
		return r.dispatch(step.Dispatch, focus)
	case scene.ClearFramebufferStep:
		return r.clearFramebuffer(step.ClearFramebuffer, focus.region)
	case scene.ClearStep:
		r.clear(step.Clear)
	case scene.UploadStep:
		r.upload(step.Upload)
	case scene.CopyStep:
		r.copy(step.Copy, focus.region)
	case scene.ResolveStep:
		r.blit(transfer.AsBlit(r.Scene, step.Resolve), focus.region)
	case scene.BlitStep:
		r.blit(step.Blit, focus.region)
	case scene.GenerateMipmapsStep:
		r.generateMipmaps(step.GenerateMipmaps)
	case scene.InvalidateStep:
		r.invalidate(step.Invalidate)
	case scene.WriteStep:
		r.stores[step.Write.Buffer].write(step.Write.Offset, step.Write.Data.Bytes()[:step.Write.Size])
	case scene.BarrierStep, scene.TextureBarrierStep, scene.FlushStep, scene.FenceStep, scene.WaitStep: // they only order other steps
	default:
		return r.unsupported(fmt.Sprintf("a step of the kind `%s`", kind))
	}
	return nil
}

func (r *Run) unsupported(what string) error {
	return &scene.Error{Position: r.Scene.Steps[r.step].Position, Message: "the reference cannot bound " + what, Unsupported: true}
}

// anything returns a word with no bound.
func (r *Run) anything(cause Cause) interval.Word {
	w := interval.Anything(0)
	w.Cause = r.Intern(cause)
	return w
}

// cause returns a cause that lies in the running step as a whole.
func (r *Run) cause(kind Kind) interval.Cause { return r.Intern(Cause{Kind: kind, Step: r.step}) }

// forgetWrites lets all that the running step can change be anything.
func (r *Run) forgetWrites(reason interval.Word) {
	for _, name := range r.written(r.step) {
		r.stores[name].forget(reason)
	}
}

// giveUpOnCommand lets the running command write anything, because a count or an index that steers it is uncertain.
func (r *Run) giveUpOnCommand(uncertain interval.Word) {
	reason := r.anything(Cause{Kind: Parameters, Step: r.step})
	if uncertain.Cause != 0 {
		reason.Cause = uncertain.Cause
	}
	reason.Owner = interval.Many
	r.forgetWrites(reason)
}

// Final returns the bound of a buffer's element or of a texel's channel, after the run.
func (r *Run) Final(name string, cell, channel int) interval.Word {
	s := r.finals[name]
	if s == nil {
		s = r.stores[name]
	}
	if s.image != nil {
		return s.get(cell, channel)
	}
	buffer := r.Scene.Buffers[name]
	return s.bytes(buffer.Offset(cell), int(buffer.Type(cell).Bits/8))
}

// Content returns the reference's own values in a resource, as they are now.
func (r *Run) Content(name string) scene.Words { return r.stores[name].own() }

// IsExact reports whether a resource has no uncertain word now.
func (r *Run) IsExact(name string) bool { return r.stores[name].isExact() }

// Bytes returns up to four bytes of a buffer, as they are now.
func (r *Run) Bytes(name string, offset, size int) interval.Word {
	return r.stores[name].bytes(offset, size)
}

// SetBytes replaces up to four bytes of a buffer.
func (r *Run) SetBytes(name string, offset, size int, w interval.Word) {
	r.stores[name].setBytes(offset, size, w)
}

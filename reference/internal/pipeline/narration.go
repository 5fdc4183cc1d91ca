package pipeline

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// A Noted is a note that an invocation has passed, with the words that it had there.
type Noted struct {
	*lower.Note
	Words     []uint32
	Undefined []string // for each word, why it is undefined; nil if none is
}

// MaxNoted is how many notes of an invocation are kept.
const MaxNoted = 20_000

// A narration follows one invocation.
type narration struct {
	account.Invocation
	isAlone bool // no other fragment can change what it does
	hasRun  bool
	stop    context.CancelFunc
	noted   []Noted
}

// CompileNarrated is [Compile] for [Plan.Narrate].
func CompileNarrated(s *scene.Scene, driver *scene.Driver) (*Plan, error) {
	return compileWith(s, driver, lower.Narrate)
}

// Narrate runs the plan's only step until an invocation has ended, and returns what that did.
func (p *Plan) Narrate(ctx context.Context, profile scene.Profile, invocation account.Invocation) ([]Noted, error) {
	profile.Schedule = scene.InOrder
	stoppable, stop := context.WithCancel(ctx)
	defer stop()
	n := &narration{Invocation: invocation, isAlone: p.isAlone(0, invocation), stop: stop}
	r := p.newRun(Options{Profile: profile, Hazards: true}, p.IsConstant)
	r.inquiry = &inquiry{run: r, narration: n}
	if err := r.execute(stoppable); err != nil && (!n.hasRun || ctx.Err() != nil) {
		return nil, err
	}
	return n.noted, nil
}

// isAlone reports whether an invocation of a step does the same with no other primitive drawn, whatever its attachments hold.
func (p *Plan) isAlone(step int, invocation account.Invocation) bool {
	c, call := p.commands[step], p.scene.Steps[step].Draw
	return invocation.Stage == scene.Fragment && len(c.writes) == 0 && c.fragment != nil && c.fragment.Subgroups == 0 && !c.fragment.EarlyTests &&
		!slices.ContainsFunc(call.Attachments(), p.scene.Steps[step].Binds)
}

// Inputs returns the resources that an invocation of a step depends on.
func (p *Plan) Inputs(step int, invocation account.Invocation) []string {
	inputs := p.scene.Steps[step].Reads()
	if !p.isAlone(step, invocation) {
		return inputs
	}
	return slices.DeleteFunc(inputs, func(name string) bool { return slices.Contains(p.scene.Steps[step].Draw.Attachments(), name) })
}

// confine drops the primitives of a chunk that the narrated invocation does not need.
func (q *inquiry) confine(g *geometry) {
	if n := q.narration; n != nil && n.isAlone {
		g.primitives = slices.DeleteFunc(g.primitives, func(p primitive) bool { return int(p.serial) != n.Serial })
	}
}

// find returns the invocation's lane in a batch, or -1. A batch after that one ends the run.
func (n *narration) find(lanes simd.Mask, identify func(lane int) account.Invocation) int {
	if n.hasRun {
		n.stop()
		return -1
	}
	for lane := range lanes.Lanes() {
		if identify(lane) == n.Invocation {
			n.hasRun = true
			return lane
		}
	}
	return -1
}

func (o *observer) Noted(note uint32, arguments []simd.Register, active simd.Mask) {
	if o.lane < 0 || !active.Has(o.lane) || len(o.narration.noted) > MaxNoted {
		return
	}
	count := len(arguments) / 2
	noted := Noted{Note: &o.commands[o.step].Notes[note], Words: make([]uint32, count)}
	for i := range count {
		noted.Words[i] = arguments[i][o.lane]
		if taint := arguments[count+i][o.lane]; taint >= ir.UndefinedTaint {
			if noted.Undefined == nil {
				noted.Undefined = make([]string, count)
			}
			noted.Undefined[i] = o.watcher.Explain(taint)
		}
	}
	o.narration.noted = append(o.narration.noted, noted)
}

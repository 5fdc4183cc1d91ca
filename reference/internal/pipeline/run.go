package pipeline

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// Options say how to run a plan. Package reference documents them.
type Options struct {
	Profile scene.Profile
	Hazards bool
	Errors  map[int]scene.GLError
	Between func(next int, written []string, resources map[string]scene.Words)
	Writes  map[string]int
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

	detector *hazard.Detector // nil unless hazards are sought
	watcher  *hazard.Watcher  // for the fixed-function stages
	feedback map[string]*hazard.Feedback
	follows  bool // the running command takes the code that follows undefined values out of memory

	geometry geometry
	shaders  []*shader // one for each goroutine so far
}

type machineKey struct {
	code          *machine.Code
	worker, lanes int
}

// Run runs the steps. It fails with the context's error, or with a [*scene.Error] for work past a limit.
// Beside an error it may return the findings so far.
func (p *Plan) Run(ctx context.Context, options Options) (*Result, error) {
	r := p.newRun(options, nil)
	start := time.Now()
	var written []string
	for next, step := range r.order() {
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
		r.Between(len(p.commands), written, r.Capture.Resources)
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

// newRun uses the given content for an image, if there is one.
func (p *Plan) newRun(options Options, images map[string]scene.Words) *run {
	r := &run{Plan: p, Options: options, resources: map[string]*machine.Resource{}, machines: map[machineKey]*machine.Machine{}}
	if r.Profile.SubgroupSize == 0 {
		r.Profile.SubgroupSize = scene.DefaultProfile().SubgroupSize
	}
	r.buffers = map[string]elementSource{}
	r.LegalErrors = map[int]LegalErrors{}
	r.Capture = &scene.Capture{Resources: map[string]scene.Words{}, Rejected: map[string]string{}, Errors: map[int]scene.GLError{}}
	for name, err := range p.Rejected {
		r.Capture.Rejected[name] = err.Error()
	}
	if r.Hazards {
		r.detector = hazard.New(p.scene.Steps)
		r.watcher = r.detector.Watch(hazard.FixedFunction, 1)
		r.feedback = map[string]*hazard.Feedback{}
	}
	for name, buffer := range p.scene.Buffers {
		words := buffer.Initial()
		r.add(&machine.Resource{Name: name, Words: words[:buffer.Size()/4]}, words, buffer.Size()/4)
		r.buffers[name] = elementSource{Resource: r.resources[name], bytes: words.Bytes()[:buffer.Size()]}
	}
	for name, image := range p.scene.Images {
		words := images[name]
		if words == nil {
			words = image.Initial()
		}
		r.add(&machine.Resource{Name: name, Words: words, Image: texel.NewImage(image, words)}, words, image.Texels())
	}
	return r
}

func (r *run) add(resource *machine.Resource, words scene.Words, cells int) {
	name := resource.Name
	r.resources[name], r.Capture.Resources[name] = resource, words
	if !r.Hazards {
		return
	}
	resource.Taints = hazard.NewTaints(cells * taintsPerCell(resource))
	if r.watched[name] {
		resource.Shadow = hazard.NewShadow(name, cells, cellNamer(resource))
	}
	if r.fedBack[name] {
		r.feedback[name] = hazard.NewFeedback(name, resource.Image.Extents[0].Texels(), resource.Image.Format.IsDepth(), cellNamer(resource))
	}
	if cell, ok := r.Writes[name]; ok && 0 <= cell && cell < cells {
		resource.LastWrite = &machine.LastWrite{Cell: uint32(cell)}
	}
}

func cellNamer(resource *machine.Resource) func(int) string {
	m := resource.Image
	if m == nil {
		return func(cell int) string { return fmt.Sprint("word ", cell) }
	}
	return func(cell int) string {
		name, plane := fmt.Sprintf("texel (%d, %d)", cell%m.Width, cell/m.Width%m.Height), cell/m.Width/m.Height
		switch {
		case m.Samples > 1:
			return fmt.Sprintf("sample %d of %s", plane, name)
		case m.Shape != scene.Flat:
			return fmt.Sprintf("%s in layer %d", name, plane)
		}
		return name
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
	}
	switch {
	case step.Clear != nil:
		r.clear(step.Clear)
	case step.Copy != nil:
		r.copy(step.Copy)
	case step.Resolve != nil:
		r.resolve(step.Resolve)
	case c != nil && step.Dispatch != nil:
		return r.dispatch(ctx, c, step.Dispatch)
	case c != nil:
		return r.draw(ctx, c, step.Draw)
	}
	return ctx.Err()
}

func (r *run) watch(step *scene.Step, c *command) {
	r.attach(step)
	switch {
	case step.Barrier != 0:
		r.detector.Barrier(r.step)
	case c == nil:
		r.detector.Begin(hazard.Command{Step: r.step})
	default:
		r.detector.Begin(hazard.Command{Step: r.step, Sites: c.Sites, Origins: c.Origins, Interlock: c.interlock(), HasAliases: c.isAliased})
		r.follows = r.meetsUndefined(c)
		for name := range r.watched {
			r.resources[name].Shadow.KeepsReads = c.exposed[name] != 0
		}
		for _, m := range c.Mismatches {
			r.watcher.Misuse(m.Site, "MEM-8", m.Message, m.Mend)
		}
	}
}

// Written returns the resources that a step can change.
func (p *Plan) Written(index int) []string {
	switch step, c := &p.scene.Steps[index], p.commands[index]; {
	case step.Clear != nil:
		return []string{step.Clear.Resource}
	case step.Copy != nil:
		return []string{step.Copy.To}
	case step.Resolve != nil:
		return []string{step.Resolve.To}
	case c != nil && step.Draw != nil:
		return append(slices.Sorted(maps.Keys(c.writes)), step.Draw.Attachments()...)
	case c != nil:
		return slices.Sorted(maps.Keys(c.writes))
	}
	return nil
}

// environment returns what the invocations of a command share. It is valid until the next call.
func (r *run) environment(c *command, settings map[lower.Setting]int) machine.Environment {
	r.uniforms = append(r.uniforms[:0], c.Defaults...)
	for address, word := range c.Uniforms {
		r.uniforms[address] = word
	}
	r.uniforms[lower.SubgroupSize], r.uniforms[lower.DerivativeOwn] = uint32(r.Profile.SubgroupSize), 3
	if r.Profile.Readings&scene.CoarseDerivatives != 0 {
		r.uniforms[lower.DerivativeOwn], r.uniforms[lower.DerivativeCorner] = 0, uint32(r.Profile.Seed&3)
	}
	for setting, value := range settings {
		r.uniforms[setting] = uint32(value)
	}
	env := machine.Environment{Uniforms: r.uniforms, Bindings: make(map[uint32]machine.Binding, len(c.Bindings)), Profile: &r.Profile}
	for handle, b := range c.Bindings {
		resource := r.resources[b.Resource]
		if resource == nil {
			resource = &machine.Resource{Words: b.Content}
		}
		if b.Format != "" {
			view := *resource
			view.Image = resource.Image.As(b.Format)
			resource = &view
		}
		env.Bindings[handle] = machine.Binding{Resource: resource, Offset: b.Offset, IsView: b.Format != ""}
	}
	return env
}

// machine returns a worker's machine for a stage, and whether it is new.
func (r *run) machine(s *stage, worker, lanes int) (m *machine.Machine, isNew bool) {
	key := machineKey{r.code(s), worker, lanes}
	if m = r.machines[key]; m != nil {
		return m, false
	}
	m = machine.New(r.code(s), lanes, &r.Profile)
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

// fetch notes that a fixed-function stage reads some bytes of a buffer.
func (r *run) fetch(consumer hazard.Consumer, buffer *machine.Resource, offset, size int) {
	if buffer.Shadow != nil {
		r.watcher.Fetch(consumer, buffer.Shadow, offset/4, (offset+size+3)/4)
	}
	if consumer != hazard.Attributes { // the vertex shader follows those
		r.demandDefined(buffer, offset/4, (offset+size+3)/4)
	}
}

func (r *run) unsupported(format string, args ...any) error {
	return &scene.Error{Position: r.scene.Steps[r.step].Position, Message: fmt.Sprintf(format, args...), Unsupported: true}
}

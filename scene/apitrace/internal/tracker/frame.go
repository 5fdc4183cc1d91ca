package tracker

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// A Frame is what the calls since the last swap have given. The public type explains its fields.
type Frame struct {
	Scene              *scene.Scene
	Results, Deleted   []string
	Gaps               []Gap
	Findings, Warnings []scene.Finding
}

// A Gap is a call that a scene cannot hold.
type Gap struct {
	Origin scene.Origin
	Before int
	Reason string
	Writes []string
}

func newFrame() *Frame {
	return &Frame{Scene: &scene.Scene{Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{}, Programs: map[string]*scene.Program{}}}
}

// IsEmpty reports whether the frame has nothing to judge or to tell. Waiting is no work.
func (f *Frame) IsEmpty() bool {
	works := slices.ContainsFunc(f.Scene.Steps, func(s scene.Step) bool { return s.Wait == nil && s.Fence == "" })
	return !works && len(f.Results)+len(f.Gaps)+len(f.Findings)+len(f.Warnings) == 0
}

func (t *Tracker) frameNumber() int { return t.swaps + 1 }

// EndFrame returns the frame so far, and starts the next.
func (t *Tracker) EndFrame() *Frame {
	t.observeMappings()
	frame := t.frame
	t.frame = newFrame()
	clear(t.observed)
	frame.Deleted = t.sweep()
	return frame
}

// A resource is a buffer or an image of the scenes.
type resource struct {
	name   string
	buffer *scene.Buffer
	image  *scene.Image
}

// maxResourceBytes is half of what a whole scene may hold.
const maxResourceBytes = 1 << 30

// newName returns a name that no resource or program of the trace has had.
func (t *Tracker) newName(kind string, number int) string {
	name := fmt.Sprintf("%s-%d", kind, number)
	t.uses[name]++
	if count := t.uses[name]; count > 1 {
		return fmt.Sprintf("%s.%d", name, count)
	}
	return name
}

// callResource names a resource that serves the current call alone. Such names are not
// counted in [Tracker.uses], which would grow with the trace.
func (t *Tracker) callResource(kind string) string {
	base := fmt.Sprintf("%s-%d", kind, t.call.Number)
	name := base
	for count := 2; t.live[name]; count++ {
		name = fmt.Sprintf("%s.%d", base, count)
	}
	return name
}

// use declares a resource in the frame, and returns its name.
func (t *Tracker) use(r *resource) string {
	if r.buffer != nil {
		t.frame.Scene.Buffers[r.name] = r.buffer
	} else {
		t.frame.Scene.Images[r.name] = r.image
	}
	t.live[r.name] = true
	return r.name
}

// callBuffer declares a buffer of the current call with some content.
func (t *Tracker) callBuffer(kind string, content []byte) string {
	b := newBuffer(max(len(content), 1))
	b.Data = toWords(content)
	return t.use(&resource{name: t.callResource(kind), buffer: b})
}

// callImage declares an image of the current call.
func (t *Tracker) callImage(kind string, image *scene.Image) string {
	return t.use(&resource{name: t.callResource(kind), image: image})
}

// newBuffer declares a buffer. A trace does not say what type its elements have.
func newBuffer(size int) *scene.Buffer {
	if size%4 == 0 {
		return &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: size / 4}
	}
	return &scene.Buffer{Record: []scene.Number{scene.Ubyte}, Length: size}
}

func toWords(content []byte) scene.Words {
	words := make(scene.Words, max(len(content)+3, 4)/4)
	copy(words.Bytes(), content)
	return words
}

func (t *Tracker) origin() *scene.Origin {
	origin := &scene.Origin{Number: t.call.Number, Name: t.call.Name}
	if t.context != nil {
		origin.Group = strings.Join(t.groups, " > ")
	}
	return origin
}

func (t *Tracker) callName() string { return fmt.Sprintf("call %d (%s)", t.call.Number, t.call.Name) }

// emit adds a step for the current call.
func (t *Tracker) emit(step scene.Step) { t.emitFor(t.origin(), step) }

// emitFor adds a step for a call, which is an earlier one if the step has waited for its resource's first use.
func (t *Tracker) emitFor(origin *scene.Origin, step scene.Step) {
	step.Origin, step.Position = origin, scene.Position{File: t.file, Line: origin.Number}
	if reason := t.refusal(step); reason != "" {
		if step.Call() != nil {
			t.gap("%s", reason) // the step would count all that it binds as written
		}
		t.addGapFor(origin, reason, step.Writes()...)
		return
	}
	t.frame.Scene.Steps = append(t.frame.Scene.Steps, step)
	t.emitted++
}

// refusal says why a scene cannot hold a step, or returns "". Drivers allow more than OpenGL
// promises, and the model's own rules are the one list of what glcheck can run.
func (t *Tracker) refusal(step scene.Step) string {
	if step.Wait != nil {
		return ""
	}
	all, alone := t.frame.Scene, newFrame().Scene
	for _, name := range slices.Concat(step.Reads(), step.Writes()) {
		if b := all.Buffers[name]; b != nil {
			alone.Buffers[name] = b
		} else {
			alone.Images[name] = all.Images[name]
		}
	}
	if call := step.Call(); call != nil {
		alone.Programs[call.Program] = all.Programs[call.Program]
	}
	alone.Steps = []scene.Step{withoutQueries(step)}
	if err, isRefused := errors.AsType[*scene.Error](alone.Validate()); isRefused {
		return "a scene cannot hold it: " + strings.TrimLeft(strings.TrimPrefix(err.Message, alone.StepName(0)), ":, ")
	}
	return ""
}

// withoutQueries returns a step that is valid with no step before it.
func withoutQueries(step scene.Step) scene.Step {
	switch {
	case step.Draw != nil:
		step.Draw = new(*step.Draw)
		step.Draw.Condition, step.Draw.Query = nil, nil
	case step.Condition() == nil:
	case step.Dispatch != nil:
		step.Dispatch = new(*step.Dispatch)
		step.Dispatch.Condition = nil
	case step.Blit != nil:
		step.Blit = new(*step.Blit)
		step.Blit.Condition = nil
	default:
		step.ClearFramebuffer = new(*step.ClearFramebuffer)
		step.ClearFramebuffer.Condition = nil
	}
	return step
}

// addGap records a gap for the current call, which goes on.
func (t *Tracker) addGap(reason string, writes ...string) { t.addGapFor(t.origin(), reason, writes...) }

func (t *Tracker) addGapFor(origin *scene.Origin, reason string, writes ...string) {
	slices.Sort(writes)
	t.frame.Gaps = append(t.frame.Gaps, Gap{Origin: *origin, Before: len(t.frame.Scene.Steps), Reason: reason, Writes: slices.Compact(writes)})
}

// observe marks a resource as one that the program can see.
func (t *Tracker) observe(name string) {
	if !t.observed[name] {
		t.frame.Results, t.observed[name] = append(t.frame.Results, name), true
	}
}

// warn adds a warning at the current call, unless its cause has had one.
func (t *Tracker) warn(cause string, warning scene.Finding) {
	if t.reported[cause] {
		return
	}
	t.reported[cause] = true
	warning.Position = scene.Position{File: t.file, Line: t.call.Number}
	if group := t.origin().Group; group != "" {
		warning.Notes = append(warning.Notes, "in the debug group "+group)
	}
	t.frame.Warnings = append(t.frame.Warnings, warning)
}

// sweep returns the resources that no object reaches any more, and forgets them. OpenGL keeps a
// deleted object while another context or a container still holds it, so deletion alone does not tell.
func (t *Tracker) sweep() (deleted []string) {
	m := marks{}
	for _, b := range t.mapped {
		m.buffer(b)
	}
	for _, w := range t.windows {
		m.window(w)
	}
	for _, c := range slices.AppendSeq(slices.Collect(maps.Values(t.contexts)), maps.Values(t.current)) {
		m.context(c)
	}
	for name := range t.live {
		if !m[name] {
			deleted = append(deleted, name)
			delete(t.live, name)
		}
	}
	slices.Sort(deleted)
	return deleted
}

// marks holds the names of the resources that can be reached. Its methods accept nil.
type marks map[string]bool

func (m marks) resource(r *resource) {
	if r != nil {
		m[r.name] = true
	}
}

func (m marks) buffer(b *buffer) {
	if b != nil && b.store != nil {
		m.resource(b.store.resource)
	}
}

func (m marks) texture(x *texture) {
	if x == nil {
		return
	}
	m.buffer(x.buffer.buffer)
	for _, image := range x.images {
		m.resource(image.store)
	}
}

func (m marks) framebuffer(f *framebuffer) {
	for _, a := range f.attachments {
		m.texture(a.texture)
	}
}

func (m marks) window(w *window) {
	if w != nil {
		m.framebuffer(w.framebuffer)
		m.texture(w.front)
	}
}

func (m marks) query(q *query) {
	if q != nil {
		m.resource(q.result)
	}
}

func each[K comparable, V any](all map[K]V, visit func(V)) {
	for _, v := range all {
		visit(v)
	}
}

func (m marks) context(c *context) {
	each(c.buffers, m.buffer)
	each(c.boundBuffers, m.buffer)
	each(c.indexedBuffers, func(r bufferRange) { m.buffer(r.buffer) })
	each(c.textures, m.texture)
	each(c.renderbuffers, m.texture)
	each(c.defaultTextures, m.texture)
	each(c.boundTextures, m.texture)
	each(c.imageUnits, func(u imageUnit) { m.texture(u.texture) })
	each(c.framebuffers, m.framebuffer)
	each(c.queries, m.query)
	each(c.activeQueries, m.query)
	each(c.feedbacks, func(f *feedback) { each(f.buffers, m.buffer) })
	each(c.vertexArrays, func(v *vertexArray) {
		m.buffer(v.elements)
		for _, binding := range v.bindings {
			m.buffer(binding.buffer)
		}
	})
	m.texture(c.renderbuffer)
	m.query(c.condition.query)
	m.window(c.drawWindow)
	m.window(c.readWindow)
}

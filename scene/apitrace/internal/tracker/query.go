package tracker

import (
	"maps"
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// A query is a query object. Only occlusion queries have a result in scenes: a buffer of one word for each glBeginQuery.
type query struct {
	object
	target gl.Enum
	result *resource

	frame     int  // the number of the frame of the first draw that it counts, or 0
	isUnknown bool // a gap may have added to it
	isRead    bool
	done      fence // set after its end, if a mapping can race
}

// A condition is the state of conditional rendering.
type condition struct {
	query            *query // as it was at the start; nil if rendering is not conditional
	inverted, noWait bool
}

// A feedback is a transform feedback object.
type feedback struct {
	buffers            map[int]*buffer
	isActive, isPaused bool
}

func newQuery(id int) *query    { return &query{object: object{id: id}} }
func newFeedback(int) *feedback { return &feedback{buffers: map[int]*buffer{}} }

var occlusionKinds = map[gl.Enum]scene.QueryKind{
	gl.SAMPLES_PASSED: scene.SamplesPassed, gl.ANY_SAMPLES_PASSED: scene.AnySamplesPassed, gl.ANY_SAMPLES_PASSED_CONSERVATIVE: scene.AnySamplesPassedConservative,
}

// querySlot reads a target, and an index if the function has one. The occlusion targets share a slot.
func querySlot(a *args, indexed bool) (gl.Enum, slot) {
	target := a.enum()
	key := slot{target: target}
	if indexed {
		key.index = a.int()
	}
	if occlusionKinds[target] != "" {
		key.target = gl.SAMPLES_PASSED
	}
	return target, key
}

func (t *Tracker) occlusionQuery() *query { return t.activeQueries[slot{target: gl.SAMPLES_PASSED}] }

func (t *Tracker) isActive(q *query) bool {
	return slices.Contains(slices.Collect(maps.Values(t.activeQueries)), q)
}

func (t *Tracker) beginQuery(a *args, indexed bool) {
	target, key := querySlot(a, indexed)
	q := t.queries.bindable(t, a.int(), newQuery)
	t.require(q != nil && !t.isActive(q) && t.activeQueries[key] == nil && (q.target == 0 || q.target == target),
		gl.INVALID_OPERATION, "the query or its target is in use, or it has another target")
	*q = query{object: q.object, target: target}
	if key.target == gl.SAMPLES_PASSED {
		q.result = &resource{name: t.newName("query", q.id), buffer: newBuffer(4)}
		q.result.buffer.Label = q.label
	}
	t.activeQueries[key] = q
}

func (t *Tracker) endQuery(a *args, indexed bool) {
	target, key := querySlot(a, indexed)
	q := t.activeQueries[key]
	t.require(q != nil && q.target == target, gl.INVALID_OPERATION, "no query is active")
	delete(t.activeQueries, key)
	t.markDone(q)
}

// markDone lets a later wait for a query's result count as a wait for the commands before it.
func (t *Tracker) markDone(q *query) {
	if t.hasRacingMapping {
		q.done = t.newFence()
	}
}

// countSamples returns the query of a draw that is about to be emitted, or nil.
func (t *Tracker) countSamples() *scene.Query {
	q := t.occlusionQuery()
	switch {
	case q == nil || q.isUnknown:
		return nil
	case q.frame != 0 && q.frame != t.frameNumber():
		q.isUnknown = true
		t.addGap("its occlusion query began in an earlier frame", t.use(q.result))
		return nil
	}
	continues := q.frame != 0
	q.frame = t.frameNumber()
	return &scene.Query{Kind: occlusionKinds[q.target], Buffer: t.use(q.result), Continues: continues}
}

// queryResult serves glGetQueryObject. With a buffer, the last argument is an offset into it.
func (t *Tracker) queryResult(q *query, b *buffer, size int, a *args) {
	t.require(q != nil && q.target != 0 && !t.isActive(q), gl.INVALID_OPERATION, "the query has no result")
	name, value := a.enum(), a.value()
	switch {
	case b != nil:
		t.requireUnmapped(b)
		t.require(toInt(value) >= 0 && toInt(value)+size <= b.size(), gl.INVALID_OPERATION, "the result would not be within the buffer")
		t.storeResult(q, name, b, span{toInt(value), size})
	case name == gl.QUERY_RESULT_AVAILABLE && value.Int() != 0:
		t.wait(q.done)
	case name == gl.QUERY_RESULT || name == gl.QUERY_RESULT_NO_WAIT:
		if name == gl.QUERY_RESULT {
			t.wait(q.done)
		}
		if q.result != nil && !q.isRead {
			q.isRead = true
			t.observe(t.use(q.result))
		}
	}
}

func (t *Tracker) storeResult(q *query, name gl.Enum, b *buffer, r span) {
	to := t.writeTo(b, r, nil)
	if q.result == nil || name != gl.QUERY_RESULT {
		b.store.unmodelled = &Gap{Origin: *t.origin(), Reason: "it stores a time, a statistic or a query's availability in a buffer that a later command reads"}
		return
	}
	if r.size > 4 {
		t.uploadBytes(b, r.offset+4, make([]byte, 4))
	}
	t.emit(scene.Step{Copy: &scene.Transfer{From: t.use(q.result), To: to, ToView: b.store.view(span{r.offset, 4})}})
}

func (t *Tracker) beginCondition(a *args) {
	q, mode := t.queries[a.int()], a.enum()
	t.require(q != nil, gl.INVALID_VALUE, "there is no such query")
	t.require(t.condition.query == nil && q.target != 0 && !t.isActive(q), gl.INVALID_OPERATION, "rendering is conditional already, or the query has no result")
	t.condition = condition{
		query:    t.inThisFrame(q),
		inverted: oneOf(mode, gl.QUERY_WAIT_INVERTED, gl.QUERY_NO_WAIT_INVERTED, gl.QUERY_BY_REGION_WAIT_INVERTED, gl.QUERY_BY_REGION_NO_WAIT_INVERTED),
		noWait:   oneOf(mode, gl.QUERY_NO_WAIT, gl.QUERY_BY_REGION_NO_WAIT, gl.QUERY_NO_WAIT_INVERTED, gl.QUERY_BY_REGION_NO_WAIT_INVERTED),
	}
}

// recount is a program that covers its framebuffer if a word is not 0.
var recount = &scene.Program{Shaders: []scene.Shader{
	scene.NewShader(scene.Vertex, `#version 330
in uint samples;
void main() { gl_Position = samples == 0u ? vec4(2, 2, 0, 1) : vec4(gl_VertexID == 1 ? 7 : -2, gl_VertexID == 2 ? 7 : -2, 0, 1); }`,
		scene.Position{File: "recount.vert", Line: 1}),
	scene.NewShader(scene.Fragment, "#version 330\nvoid main() {}", scene.Position{File: "recount.frag", Line: 1}),
}}

// inThisFrame returns a copy of a query that a condition in the current frame can use. A scene's condition
// needs a draw with its query in the same scene, and a frame may be judged without those before it. So the
// result of an earlier frame is carried over by a new draw, which covers one pixel if that result is not 0.
func (t *Tracker) inThisFrame(q *query) *query {
	open := t.occlusionQuery()
	if q.frame == 0 || q.frame == t.frameNumber() || q.isUnknown || open != nil && open.frame != 0 {
		return new(*q)
	}
	again := &query{frame: t.frameNumber(), result: &resource{name: t.callResource("recount"), buffer: newBuffer(4)}}
	t.frame.Scene.Programs["recount"] = recount
	t.emit(scene.Step{Draw: &scene.Draw{
		Call: scene.Call{Program: "recount"}, Width: 1, Height: 1, Topology: scene.Triangles, Vertices: scene.Vertices{Count: 3, Instances: 1},
		Attributes: map[string]scene.Attribute{"samples": {Buffer: t.use(q.result), Type: scene.Uint, Components: 1, Stride: 4, Divisor: 1}},
		Query:      &scene.Query{Kind: scene.AnySamplesPassed, Buffer: t.use(again.result)},
	}})
	return again
}

// currentCondition returns the condition of a command, or nil, and reports whether the command may run at all.
func (t *Tracker) currentCondition() (_ *scene.Condition, runs bool) {
	c := t.condition
	switch q := c.query; {
	case q == nil:
		return nil, true
	case q.result == nil || q.isUnknown:
		t.gap("it depends on a query whose result is not known")
	case q.frame == 0: // no draw, so no sample
		return nil, c.inverted
	case q.frame != t.frameNumber():
		t.gap("it depends on an occlusion query of an earlier frame")
	}
	return &scene.Condition{Buffer: t.use(c.query.result), Inverted: c.inverted, NoWait: c.noWait}, true
}

// feedbackWrites names the buffers that a draw captures vertices in, for a gap.
func (t *Tracker) feedbackWrites() (names []string) {
	f := t.feedback
	for _, index := range slices.Sorted(maps.Keys(f.buffers)) {
		if b := f.buffers[index]; f.isActive && !f.isPaused && b.size() > 0 {
			names = append(names, t.writeTo(b, span{0, b.size()}, nil))
		}
	}
	return names
}

func init() {
	on("glGenQueries", func(t *Tracker, a *args) { t.queries.generate(a, newQuery) })
	on("glCreateQueries", func(t *Tracker, a *args) {
		target := a.enum()
		t.queries.generate(a, func(id int) *query { return &query{object: object{id: id}, target: target} })
	})
	on("glDeleteQueries", func(t *Tracker, a *args) { t.queries.remove(a, func(*query) {}) })
	for suffix, indexed := range map[string]bool{"": false, "Indexed": true} {
		on("glBeginQuery"+suffix, func(t *Tracker, a *args) { t.beginQuery(a, indexed) })
		on("glEndQuery"+suffix, func(t *Tracker, a *args) { t.endQuery(a, indexed) })
	}
	on("glQueryCounter", func(t *Tracker, a *args) {
		q := t.queries.find(t, a.int())
		t.require(q.target == 0 || q.target == gl.TIMESTAMP, gl.INVALID_OPERATION, "the query has another target")
		q.target = gl.TIMESTAMP
		t.markDone(q)
	})
	for suffix, size := range map[string]int{"iv": 4, "uiv": 4, "i64v": 8, "ui64v": 8} {
		on("glGetQueryObject"+suffix, func(t *Tracker, a *args) { t.queryResult(t.queries[a.int()], t.boundBuffers[gl.QUERY_BUFFER], size, a) })
		on("glGetQueryBufferObject"+suffix, func(t *Tracker, a *args) { t.queryResult(t.queries[a.int()], t.namedBuffer(a), size, a) })
	}
	on("glBeginConditionalRender glBeginConditionalRenderNV", (*Tracker).beginCondition)
	on("glEndConditionalRender glEndConditionalRenderNV", func(t *Tracker, _ *args) { t.condition = condition{} })

	on("glGenTransformFeedbacks glCreateTransformFeedbacks", func(t *Tracker, a *args) { t.feedbacks.generate(a, newFeedback) })
	on("glDeleteTransformFeedbacks", func(t *Tracker, a *args) {
		t.feedbacks.remove(a, func(f *feedback) {
			if f == t.feedback {
				t.feedback = t.feedbacks[0]
			}
		})
	})
	on("glBindTransformFeedback", func(t *Tracker, a *args) { t.feedback = t.feedbacks.find(t, a.skip(1).int()) })
	on("glTransformFeedbackBufferBase glTransformFeedbackBufferRange", func(t *Tracker, a *args) {
		f, index := t.feedbacks.find(t, a.int()), t.index(a.int(), maxUnits)
		f.buffers[index] = t.buffers.optional(t, a.int())
	})
	on("glBeginTransformFeedback", func(t *Tracker, _ *args) { t.feedback.isActive, t.feedback.isPaused = true, false })
	on("glEndTransformFeedback", func(t *Tracker, _ *args) { t.feedback.isActive = false })
	on("glPauseTransformFeedback", func(t *Tracker, _ *args) { t.feedback.isPaused = true })
	on("glResumeTransformFeedback", func(t *Tracker, _ *args) { t.feedback.isPaused = false })
}

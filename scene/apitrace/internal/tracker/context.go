package tracker

import (
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
)

// The sizes of OpenGL's tables. They are at least those of any driver, whose own limits a trace need not show.
const (
	maxUnits      = 1024 // of textures, images, or one kind of buffer
	maxGroupDepth = 256
)

// An object is what all of OpenGL's objects have.
type object struct {
	id    int
	label string
}

func (o *object) base() *object { return o }

// A namespace holds the objects of one kind, by the numbers that OpenGL calls their names.
type namespace[T any] map[int]*T

// shared holds the objects that contexts can share.
type shared struct {
	buffers       namespace[buffer]
	textures      namespace[texture]
	renderbuffers namespace[texture]
	samplers      namespace[sampler]
	shaders       namespace[shader]
	programs      namespace[program]
	syncs         map[handle]fence
}

// A context is an OpenGL context.
type context struct {
	*shared
	config          *config
	isCore, isES    bool
	reportsNoErrors bool
	errors          errorLog
	groups          []string
	listMode        gl.Enum // 0 unless a display list is being compiled

	vertexArrays namespace[vertexArray] // 0 is the default one
	framebuffers namespace[framebuffer]
	pipelines    namespace[pipeline]
	queries      namespace[query]
	feedbacks    namespace[feedback] // 0 is the default one

	boundBuffers   map[gl.Enum]*buffer
	indexedBuffers map[slot]bufferRange

	activeTexture   int
	boundTextures   map[slot]*texture
	defaultTextures map[gl.Enum]*texture
	boundSamplers   map[int]*sampler
	imageUnits      map[int]imageUnit
	pack, unpack    pixel.Store

	vertexArray *vertexArray
	program     *program
	pipeline    *pipeline
	feedback    *feedback

	drawWindow, readWindow           *window
	drawFramebuffer, readFramebuffer *framebuffer // nil: the window's
	windowBuffers                    selection    // of the window, which belong to the context
	renderbuffer                     *texture

	activeQueries map[slot]*query
	condition     condition

	state
	compatibility
}

// A slot is a binding point: a target, and a unit or an index.
type slot struct {
	target gl.Enum
	index  int
}

func newContext(config *config, sharer *context) *context {
	c := &context{
		shared: &shared{
			buffers: namespace[buffer]{}, textures: namespace[texture]{}, renderbuffers: namespace[texture]{}, samplers: namespace[sampler]{},
			shaders: namespace[shader]{}, programs: namespace[program]{}, syncs: map[handle]fence{},
		},
		config:       config,
		vertexArrays: namespace[vertexArray]{0: newVertexArray(0)}, feedbacks: namespace[feedback]{0: newFeedback(0)},
		framebuffers: namespace[framebuffer]{}, pipelines: namespace[pipeline]{}, queries: namespace[query]{},
		boundBuffers: map[gl.Enum]*buffer{}, indexedBuffers: map[slot]bufferRange{},
		boundTextures: map[slot]*texture{}, defaultTextures: map[gl.Enum]*texture{}, boundSamplers: map[int]*sampler{}, imageUnits: map[int]imageUnit{},
		pack: pixel.Store{Alignment: 4}, unpack: pixel.Store{Alignment: 4},
		windowBuffers: selection{draw: []gl.Enum{gl.BACK}, read: gl.BACK},
		activeQueries: map[slot]*query{},
		state:         newState(), compatibility: newCompatibility(),
	}
	c.vertexArray, c.feedback = c.vertexArrays[0], c.feedbacks[0]
	if sharer != nil {
		c.shared = sharer.shared
	}
	return c
}

// generate serves glGen* and glCreate*, whose last argument holds the new names.
func (n namespace[T]) generate(a *args, create func(id int) *T) {
	for _, id := range a.skip(len(a.rest) - 1).ints() {
		if id != 0 {
			n[id] = create(id)
		}
	}
}

// remove serves glDelete*. Unbind lets the current context forget an object.
func (n namespace[T]) remove(a *args, unbind func(*T)) {
	for _, id := range a.skip(1).ints() {
		if o := n[id]; o != nil && id != 0 {
			unbind(o)
			delete(n, id)
		}
	}
}

// find returns the object of a name, or fails.
func (n namespace[T]) find(t *Tracker, id int) *T {
	if n[id] == nil {
		t.fail(gl.INVALID_OPERATION, "there is no object with the name %d", id)
	}
	return n[id]
}

// optional is like find, but 0 gives nil.
func (n namespace[T]) optional(t *Tracker, id int) *T {
	if id == 0 {
		return nil
	}
	return n.find(t, id)
}

// bindable is like optional, but outside the core profile a program may make names up.
func (n namespace[T]) bindable(t *Tracker, id int, create func(id int) *T) *T {
	if id != 0 && n[id] == nil && (!t.isCore || strings.HasSuffix(t.call.Name, "EXT")) {
		n[id] = create(id)
	}
	return n.optional(t, id)
}

// unbindFrom deletes the entries of a map that hold an object.
func unbindFrom[K, V comparable](bindings map[K]V, o V) {
	for key, bound := range bindings {
		if bound == o {
			delete(bindings, key)
		}
	}
}

// unbindOne clears a binding if it holds an object.
func unbindOne[T any](binding **T, o *T) {
	if *binding == o {
		*binding = nil
	}
}

// counted returns a string whose length is negative, or for some functions 0, if a zero byte ends it.
func counted(length int, text string) string {
	if 0 < length && length < len(text) {
		return text[:length]
	}
	return text
}

func (t *Tracker) objectLabel(a *args) {
	kind, id := a.enum(), a.int()
	var labelled interface{ base() *object }
	switch kind {
	case gl.BUFFER, gl.BUFFER_OBJECT_EXT:
		labelled = t.buffers.find(t, id)
	case gl.TEXTURE:
		labelled = t.textures.find(t, id)
	case gl.RENDERBUFFER:
		labelled = t.renderbuffers.find(t, id)
	case gl.SHADER, gl.SHADER_OBJECT_EXT:
		labelled = t.shaders.find(t, id)
	case gl.PROGRAM, gl.PROGRAM_OBJECT_EXT:
		labelled = t.programs.find(t, id)
	case gl.QUERY, gl.QUERY_OBJECT_EXT:
		labelled = t.queries.find(t, id)
	default:
		return // findings name no other object
	}
	labelled.base().label = oneLine(counted(a.int(), a.text()))
}

// oneLine makes a program's text fit to show in a message.
func oneLine(text string) string {
	const longest = 256 // the least GL_MAX_LABEL_LENGTH
	text = strings.ToValidUTF8(text[:min(len(text), longest)], "?")
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || '\x7f' <= r && r < '\u00a0' }), " ")
}

func (t *Tracker) pushGroup(a *args) {
	t.require(len(t.groups) < maxGroupDepth, gl.STACK_OVERFLOW, "debug groups are nested too deeply")
	t.groups = append(t.groups, oneLine(counted(a.int(), a.text())))
}

func (t *Tracker) popGroup(*args) { t.groups = t.groups[:max(len(t.groups)-1, 0)] }

// getString learns the profile, which a driver may choose for a context of version 3.1.
func (t *Tracker) getString(a *args) {
	switch version := string(t.call.Result.Bytes); {
	case a.enum() != gl.VERSION:
	case strings.HasPrefix(version, "OpenGL ES") && !t.isES:
		t.becomeES()
	case strings.Contains(version, "Core Profile"):
		t.isCore = true
	}
}

// becomeES turns on what OpenGL ES always has on. It is otherwise followed as a part of the compatibility profile.
func (c *context) becomeES() {
	c.isES, c.isCore = true, false
	for _, capability := range []gl.Enum{gl.FRAMEBUFFER_SRGB, gl.PROGRAM_POINT_SIZE, gl.TEXTURE_CUBE_MAP_SEAMLESS} {
		c.enabled[capability] = true
	}
}

func init() {
	on("glObjectLabel glLabelObjectEXT", (*Tracker).objectLabel)
	on("glPushDebugGroup", func(t *Tracker, a *args) { t.pushGroup(a.skip(2)) })
	on("glPushGroupMarkerEXT", (*Tracker).pushGroup)
	on("glPopDebugGroup glPopGroupMarkerEXT", (*Tracker).popGroup)
	on("glGetString", (*Tracker).getString)
}

// describe names an object in a message.
func (o *object) describe(kind string) string {
	if o.label != "" {
		return fmt.Sprintf("%s %d (%q)", kind, o.id, o.label)
	}
	return fmt.Sprintf("%s %d", kind, o.id)
}

package tracker

import (
	"maps"
	"slices"
)

// sweep returns the resources that no object reaches any more, and forgets them. OpenGL keeps a
// deleted object while another context or a container still holds it, so deletion alone does not tell.
func (t *Tracker) sweep() (deleted []string) {
	m := reachable{}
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

// A reachable is the set of resources that some object still refers to, by name. Its methods add what an
// object refers to, and accept nil.
type reachable map[string]bool

func (m reachable) resource(r *resource) {
	if r != nil {
		m[r.name] = true
	}
}

func (m reachable) buffer(b *buffer) {
	if b != nil && b.store != nil {
		m.resource(b.store.resource)
	}
}

func (m reachable) texture(x *texture) {
	if x == nil {
		return
	}
	m.buffer(x.buffer.buffer)
	for _, image := range x.images {
		m.resource(image.store)
	}
}

func (m reachable) framebuffer(f *framebuffer) {
	for _, a := range f.attachments {
		m.texture(a.texture)
	}
}

func (m reachable) window(w *window) {
	if w != nil {
		m.framebuffer(w.framebuffer)
		m.texture(w.front)
	}
}

func (m reachable) query(q *query) {
	if q != nil {
		m.resource(q.result)
	}
}

func each[K comparable, V any](all map[K]V, visit func(V)) {
	for _, v := range all {
		visit(v)
	}
}

func (m reachable) context(c *context) {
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

package tracker

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// A mapping is a range of a buffer that the host can reach through a pointer.
//
// A trace does not hold the program's stores. apitrace makes up a memcpy of the whole range before
// it is unmapped, of a range before it is flushed, and of the dirty pages of a coherent mapping
// before a command that may read them.
type mapping struct {
	span
	address handle
	access  int
	origin  *scene.Origin

	flushed  bool
	observed int // the tracker's step count when the buffer was last made a result
}

func (m *mapping) has(bit int) bool { return m.access&bit != 0 }

// sceneMapping says how to declare a buffer so that [scene.Write] can reach it.
func (b *buffer) sceneMapping() scene.Mapping {
	switch {
	case b.flags&gl.MAP_PERSISTENT_BIT == 0 && !b.streamed:
		return ""
	case b.flags&gl.MAP_PERSISTENT_BIT != 0 && b.flags&gl.MAP_COHERENT_BIT == 0:
		return scene.FlushedMapping
	}
	return scene.CoherentMapping
}

var mapAccess = map[gl.Enum]int{gl.READ_ONLY: gl.MAP_READ_BIT, gl.WRITE_ONLY: gl.MAP_WRITE_BIT, gl.READ_WRITE: gl.MAP_READ_BIT | gl.MAP_WRITE_BIT}

func (t *Tracker) mapBuffer(b *buffer, r span, access int) {
	m := &mapping{span: r, address: handle(t.call.Result.Int()), access: access, origin: t.origin()}
	t.require(m.address != 0 && r.size > 0 && b.mapping == nil, gl.INVALID_OPERATION, "the buffer cannot be mapped like that")
	isPersistent, isSynchronized := m.has(gl.MAP_PERSISTENT_BIT), !m.has(gl.MAP_UNSYNCHRONIZED_BIT)
	b.streamed = b.streamed || !isSynchronized
	t.hasRacingMapping = t.hasRacingMapping || b.sceneMapping() != ""
	switch {
	case m.has(gl.MAP_INVALIDATE_BUFFER_BIT):
		t.allocate(b, b.size(), nil)
	case b.store.resource != nil && b.store.resource.buffer.Mapping != "" && isSynchronized:
		t.finish() // the call waits for the commands that use the buffer
	}
	if m.has(gl.MAP_INVALIDATE_RANGE_BIT) && m.has(gl.MAP_FLUSH_EXPLICIT_BIT) && isSynchronized && !isPersistent {
		t.invalidateBuffer(b, r)
	}
	// Programs often ask to read a range that they only mean to fill.
	isWritten := slices.ContainsFunc(b.store.written, func(w gpuWrite) bool { return w.overlaps(r) })
	if m.has(gl.MAP_READ_BIT) && !isPersistent && (isWritten || b.store.isDefined && !m.has(gl.MAP_WRITE_BIT)) {
		t.readBuffer(b, r)
	}
	b.mapping, t.mapped = m, append(t.mapped, b)
	if isPersistent && m.has(gl.MAP_WRITE_BIT) && !m.has(gl.MAP_COHERENT_BIT|gl.MAP_FLUSH_EXPLICIT_BIT) {
		t.addGap("apitrace does not record writes to a persistent mapping that is neither coherent nor flushed explicitly", t.declare(b))
	}
}

func (t *Tracker) unmapBuffer(b *buffer, _ *args) {
	m := b.mapping
	t.require(m != nil, gl.INVALID_OPERATION, "the buffer is not mapped")
	t.checkFlushed(b)
	t.endMapping(b)
}

// checkFlushed warns of a mapping that has never been flushed, before its buffer is used. The trace
// lacks what the program stored, so the steps would show no more than stale or undefined bytes.
func (t *Tracker) checkFlushed(b *buffer) {
	if m := b.mapping; m.has(gl.MAP_FLUSH_EXPLICIT_BIT) && !m.flushed && !m.has(gl.MAP_COHERENT_BIT) {
		t.warn(fmt.Sprint("unflushed ", b.id), scene.Finding{
			Message: fmt.Sprintf("call %d (%s) maps %s with GL_MAP_FLUSH_EXPLICIT_BIT, and no byte of it is flushed before %s",
				m.origin.Number, m.origin.Name, b.describe("buffer"), t.callName()),
			Mend: "call glFlushMappedBufferRange for the bytes that were written",
		})
	}
}

func (t *Tracker) endMapping(b *buffer) {
	if b.mapping != nil {
		t.observeMapping(b)
		b.mapping, t.mapped = nil, slices.DeleteFunc(t.mapped, func(other *buffer) bool { return other == b })
	}
}

func (t *Tracker) observeMappings() {
	for _, b := range t.mapped {
		t.observeMapping(b)
	}
}

// observeMapping makes a result of a buffer that commands have written while the host could read it. The
// buffer itself is compared, since a copy of it would need a barrier that the host's reads do not.
func (t *Tracker) observeMapping(b *buffer) {
	m := b.mapping
	isNew := func(w gpuWrite) bool { return w.step > m.observed && w.overlaps(m.span) }
	if m.has(gl.MAP_READ_BIT) && m.has(gl.MAP_PERSISTENT_BIT) && slices.ContainsFunc(b.store.written, isNew) {
		t.observe(t.declare(b))
		m.observed = t.stepCount
	}
}

func (t *Tracker) flushMapping(b *buffer, a *args) {
	m, offset, size := b.mapping, a.int(), a.int()
	t.require(m != nil && m.has(gl.MAP_FLUSH_EXPLICIT_BIT), gl.INVALID_OPERATION, "the buffer is not mapped with GL_MAP_FLUSH_EXPLICIT_BIT")
	t.require(offset >= 0 && size >= 0 && offset+size <= m.size, gl.INVALID_VALUE, "the range is not within the mapping")
	m.flushed = true
	if r := b.store.resource; size > 0 && r != nil && r.buffer.Mapping == scene.FlushedMapping && b.writesAtOnce() {
		t.emit(scene.Step{Flush: &scene.Part{Resource: t.declare(b), View: b.store.view(span{m.offset + offset, size})}})
	}
}

// writesAtOnce reports whether stores to the buffer's mapping take effect at once, and so can race with
// earlier commands. Other stores are ordered like an upload.
func (b *buffer) writesAtOnce() bool {
	mapping := b.sceneMapping()
	if r := b.store.resource; r != nil {
		mapping = r.buffer.Mapping
	}
	if mapping == scene.FlushedMapping {
		return b.mapping.has(gl.MAP_PERSISTENT_BIT) && b.mapping.has(gl.MAP_FLUSH_EXPLICIT_BIT)
	}
	return mapping != "" && b.mapping.has(gl.MAP_PERSISTENT_BIT|gl.MAP_UNSYNCHRONIZED_BIT)
}

func (t *Tracker) memcpy(a *args) {
	address, data := a.handle(), a.value().Bytes
	i := slices.IndexFunc(t.mapped, func(b *buffer) bool { return uint64(address-b.mapping.address) < uint64(b.mapping.size) })
	if i < 0 {
		t.gap("the address is in no mapped buffer")
	}
	b := t.mapped[i]
	within := int(address - b.mapping.address)
	offset, data := b.mapping.offset+within, data[:min(len(data), b.mapping.size-within)]
	switch {
	case len(data) == 0:
	case !b.writesAtOnce():
		t.uploadBytes(b, offset, data)
	default:
		t.declare(b)
		for _, r := range t.changes(b.store, offset, data) {
			t.write(b, r, data[r.offset-offset:])
		}
		copy(b.store.hostBytes()[offset:], data)
	}
}

// changes returns the parts of a reported range that the program is taken to have stored. The report
// may cover bytes that it left alone, and that commands are still using. So a byte counts if it differs
// from the last report. It also counts if it has no earlier value, or if a command has since replaced that
// value and has finished: a program may reset a counter to what it stored there before.
func (t *Tracker) changes(s *store, offset int, data []byte) (runs []span) {
	const longestGap = 15 // between changed bytes that count as one store, such as two floats
	whole, old := span{offset, len(data)}, s.hostBytes()[offset:]
	stored := make([]bool, len(data))
	set := func(r span, value bool) {
		for i := max(r.offset, offset); i < min(r.end(), whole.end()); i++ {
			stored[i-offset] = value
		}
	}
	if !s.isDefined {
		set(whole, true)
		for _, r := range s.copied {
			set(r, false)
		}
		s.copied = addSpan(s.copied, whole)
	}
	for _, w := range s.written {
		set(w.span, w.step <= t.finishedSteps)
	}
	for i, value := range data {
		if value == old[i] && !stored[i] {
			continue
		}
		if last := len(runs) - 1; last >= 0 && offset+i-runs[last].end() <= longestGap {
			runs[last].size = offset + i + 1 - runs[last].offset
		} else {
			runs = append(runs, span{offset + i, 1})
		}
	}
	return runs
}

// addSpan adds a range to a set, and joins those that it touches.
func addSpan(set []span, added span) []span {
	set = slices.DeleteFunc(set, func(r span) bool {
		touches := r.offset <= added.end() && added.offset <= r.end()
		if touches {
			start := min(r.offset, added.offset)
			added = span{start, max(r.end(), added.end()) - start}
		}
		return touches
	})
	return append(set, added)
}

func init() {
	onBuffer("glMapBuffer", "glMapNamedBuffer", func(t *Tracker, b *buffer, a *args) {
		t.mapBuffer(b, span{0, b.size()}, translate(t, mapAccess, a.enum()))
	})
	onBuffer("glMapBufferRange", "glMapNamedBufferRange", func(t *Tracker, b *buffer, a *args) { t.mapBuffer(b, t.within(b, a.int(), a.int()), a.int()) })
	onBuffer("glUnmapBuffer", "glUnmapNamedBuffer", (*Tracker).unmapBuffer)
	onBuffer("glFlushMappedBufferRange", "glFlushMappedNamedBufferRange", (*Tracker).flushMapping)
	on("memcpy", (*Tracker).memcpy)
}

package tracker

import (
	"slices"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
)

// A store is the data store of a buffer. glBufferData makes a new one.
type store struct {
	resource *resource // nil until a step needs it
	size     int
	origin   *scene.Origin

	// host holds what the host has put into the store, or nil. While hostIsData is set, the scene's
	// declaration shares it, so a change needs a copy.
	host       scene.Words
	hostIsData bool
	isDefined  bool   // it starts with content
	copied     []span // if it does not: the ranges that apitrace has reported through a mapping

	written []gpuWrite

	// unmodelled is a call that stored bytes which a scene cannot compute. It becomes a gap only if a command reads them.
	unmodelled *Gap
}

// A span is a range of bytes.
type span struct{ offset, size int }

func (s span) end() int                 { return s.offset + s.size }
func (s span) overlaps(other span) bool { return s.offset < other.end() && other.offset < s.end() }

// A gpuWrite is a range that a command may have written.
type gpuWrite struct {
	span
	step  int             // counted through the whole trace
	block *declared.Block // that a shader wrote it through, or nil
}

// view returns a range of the store as a view.
func (s *store) view(r span) scene.View {
	if r.end() == s.size {
		return scene.View{Offset: r.offset}
	}
	return scene.View{Offset: r.offset, Size: r.size}
}

// hostBytes returns the host's content, ready to be changed.
func (s *store) hostBytes() []byte {
	if s.host == nil || s.hostIsData {
		host := make(scene.Words, (s.size+3)/4)
		copy(host, s.host)
		s.host, s.hostIsData = host, false
	}
	return s.host.Bytes()[:s.size]
}

// hostContent returns a range of the content if only the host has written it, or else nil.
func (s *store) hostContent(r span) []byte {
	if s == nil || s.host == nil || r.end() > s.size || slices.ContainsFunc(s.written, func(w gpuWrite) bool { return w.overlaps(r) }) {
		return nil
	}
	return s.host.Bytes()[r.offset:r.end()]
}

// declare names a buffer's store in the frame. The store must exist.
func (t *Tracker) declare(b *buffer) string {
	s := b.store
	if s.resource != nil {
		return t.use(s.resource)
	}
	declaration := newBuffer(s.size)
	declaration.Label, declaration.Mapping = b.label, b.sceneMapping()
	s.resource = &resource{name: t.newName("buffer", b.id), buffer: declaration}
	if s.isDefined {
		declaration.Data, s.hostIsData = s.host, true
	} else {
		t.emitFor(s.origin, scene.Step{Invalidate: &scene.Part{Resource: t.use(s.resource)}})
	}
	return t.use(s.resource)
}

// readFrom names a buffer that a command is about to read.
func (t *Tracker) readFrom(b *buffer) string {
	t.requireUnmapped(b)
	name := t.declare(b)
	if gap := b.store.unmodelled; gap != nil {
		t.addGapFor(&gap.Origin, gap.Reason, name)
		b.store.unmodelled = nil
	}
	return name
}

// writeTo names a buffer that the next step may write, and notes the range.
func (t *Tracker) writeTo(b *buffer, r span, block *declared.Block) string {
	const mostRanges = 256
	name, s := t.declare(b), b.store
	s.written = slices.DeleteFunc(s.written, func(w gpuWrite) bool { return r.offset <= w.offset && w.end() <= r.end() })
	if len(s.written) == mostRanges {
		s.written, r, block = nil, span{0, s.size}, nil
	}
	s.written = append(s.written, gpuWrite{r, t.stepCount + 1, block})
	return name
}

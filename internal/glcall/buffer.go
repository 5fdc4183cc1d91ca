package glcall

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/glcheck/glcheck/scene"
)

func (b *builder) createBuffers() {
	flushed := map[string]bool{}
	for i := range b.scene.Steps {
		if flush := b.scene.Steps[i].Flush; flush != nil {
			flushed[flush.Resource] = true
		}
	}
	for _, name := range b.scene.BufferNames() {
		buffer := b.scene.Buffers[name]
		content := buffer.Data
		switch {
		case content == nil:
			content = scene.Words{0}
		case 4*len(content) < buffer.Size():
			content = buffer.Initial()
		}
		var access Enum
		if buffer.Mapping != "" {
			access = anyOf("GL_MAP_WRITE_BIT", "GL_MAP_PERSISTENT_BIT", either(buffer.Mapping == scene.CoherentMapping, "GL_MAP_COHERENT_BIT", ""))
		}
		object := b.create("Buffers", name, "buffer")
		b.objects[name] = object
		data := &Data{Name: name, Record: buffer.Record, Pattern: content.Bytes(), Size: buffer.Size()}
		b.prepare.call("glNamedBufferStorage", object, Int(data.Size), data, anyOf("GL_DYNAMIC_STORAGE_BIT", access))
		if access != "" {
			b.mappings[name] = b.prepare.get(&Variable{Name: name, Role: "mapping", Type: Pointer},
				"glMapNamedBufferRange", object, ints(0, data.Size), anyOf(access, either(flushed[name], "GL_MAP_FLUSH_EXPLICIT_BIT", "")))
		}
	}
}

// bytesOf returns the range of a buffer that a part covers.
func (b *builder) bytesOf(part scene.Part) (offset, size int) {
	return part.View.Range(b.scene.Buffers[part.Resource])
}

// recordFrom returns the types of a buffer's elements from a byte on.
func (b *builder) recordFrom(name string, offset int) []scene.Number {
	buffer := b.scene.Buffers[name]
	first := sort.Search(buffer.Length, func(i int) bool { return buffer.Offset(i) >= offset }) % len(buffer.Record)
	return slices.Concat(buffer.Record[first:], buffer.Record[:first])
}

// rangeData returns the bytes for a range of a buffer.
func (b *builder) rangeData(name string, offset, size int, content scene.Words) *Data {
	return &Data{Name: name, Record: b.recordFrom(name, offset), Pattern: content.Bytes(), Size: size}
}

// clearFormats holds a texel format for each size of pattern that OpenGL can repeat.
var clearFormats = map[int]scene.Format{1: "r8ui", 2: "r16ui", 4: "r32ui", 8: "rg32ui", 12: "rgb32ui", 16: "rgba32ui"}

func (b *builder) clearBuffer(c *scene.Clear) {
	object := b.objects[c.Resource]
	offset, size := b.bytesOf(scene.Part{Resource: c.Resource, View: c.View})
	period := &scene.Buffer{Record: b.recordFrom(c.Resource, offset), Length: len(c.Value)}
	for period.Length%len(period.Record) != 0 {
		period.Length += len(c.Value)
	}
	data := &Data{Name: c.Resource, Record: period.Record, Pattern: period.Filled(c.Value).Bytes()[:period.Size()], Size: period.Size()}
	switch format := clearFormats[data.Size]; {
	case format == "" || offset%data.Size != 0 || size%data.Size != 0:
		data.Size = size
		b.call("glNamedBufferSubData", object, ints(offset, size), data)
	case size == b.scene.Buffers[c.Resource].Size():
		b.call("glClearNamedBufferData", object, InternalFormat(format), transferLayout(format), data)
	default:
		b.call("glClearNamedBufferSubData", object, InternalFormat(format), ints(offset, size), transferLayout(format), data)
	}
}

func (b *builder) write(w *scene.Write) {
	mapping := b.mappings[w.Buffer]
	if mapping == nil {
		b.refuse("a write to %s, which is not mapped", w.Buffer)
		return
	}
	b.call(Memcpy, plus(mapping, w.Offset), b.rangeData(w.Buffer, w.Offset, w.Size, w.Data), Int(w.Size))
}

func (b *builder) fence(name string) {
	b.fences[name] = b.current.get(&Variable{Name: name, Role: "fence", Type: Sync}, "glFenceSync", Enum("GL_SYNC_GPU_COMMANDS_COMPLETE"), Int(0))
	b.release.call("glDeleteSync", b.fences[name])
}

// longestWait is the timeout of glClientWaitSync, and outlasts any scene. Whoever runs the list has a time limit of its own.
const longestWait = 24 * time.Hour

func (b *builder) wait(fence string) {
	switch {
	case fence == "":
		b.call("glFinish")
	case b.fences[fence] == nil:
		b.refuse("a wait for %s, which no step has set", fence)
	default:
		b.call("glClientWaitSync", b.fences[fence], Enum("GL_SYNC_FLUSH_COMMANDS_BIT"), Int(longestWait.Nanoseconds()))
	}
}

// A resultPlace is where a query's result is stored. Conditions name queries by it.
type resultPlace struct {
	buffer string
	offset int
}

func (p resultPlace) String() string { return fmt.Sprintf("%s at byte %d", p.buffer, p.offset) }

// withinQuery adds the command of the draw at a step's index. If the draw has a query, it begins and ends that.
func (b *builder) withinQuery(index int, command func()) {
	q := b.scene.Steps[index].Draw.Query
	if q == nil {
		command()
		return
	}
	place, target := resultPlace{q.Buffer, q.Offset}, enum(q.Kind)
	query := b.queries[place]
	if !q.Continues || query == nil {
		query = b.create("Queries", q.Buffer, "query", target)
		b.call("glBeginQuery", target, query)
	}
	command() // its condition may name an earlier query of the same place
	b.queries[place] = query
	later := b.scene.Steps[index+1:]
	next := slices.IndexFunc(later, func(step scene.Step) bool { return step.Draw != nil })
	if next < 0 || later[next].Draw.Query == nil || !later[next].Draw.Query.Continues {
		b.call("glEndQuery", target)
		b.call("glGetQueryBufferObjectuiv", query, b.objects[q.Buffer], Enum("GL_QUERY_RESULT"), Int(q.Offset))
	}
}

// conditionally makes a command depend on a query, if there is a condition.
func (b *builder) conditionally(c *scene.Condition, command func()) {
	if c == nil {
		command()
		return
	}
	place := resultPlace{c.Buffer, c.Offset}
	if b.queries[place] == nil {
		b.refuse("a condition on %s, where no query has put a result", place)
		return
	}
	b.call("glBeginConditionalRender", b.queries[place], either(c.NoWait, "GL_QUERY_NO_WAIT", "GL_QUERY_WAIT")+either(c.Inverted, "_INVERTED", ""))
	command()
	b.call("glEndConditionalRender")
}

package pipeline

import (
	"iter"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// This file has the host's writes to mapped buffers. Only the bytes that a write changes can do
// harm: a tracer that watches pages records those around them too.

// A byteRange is the bytes from first up to end.
type byteRange struct{ first, end int }

func (r *run) write(w *scene.Write) {
	buffer, data := r.buffers[w.Buffer], w.Data.Bytes()[:w.Size]
	if r.detector != nil {
		r.watchWrite(w, buffer.Resource, changes(buffer.bytes[w.Offset:], data, w.Offset))
	}
	copy(buffer.bytes[w.Offset:], data)
}

// changes yields the runs of bytes in which new data, which goes to an offset, differs from the old.
func changes(old, data []byte, offset int) iter.Seq[byteRange] {
	return func(yield func(byteRange) bool) {
		for at := 0; at < len(data); at++ {
			first := at
			for at < len(data) && data[at] != old[at] {
				at++
			}
			if at > first && !yield(byteRange{offset + first, offset + at}) {
				return
			}
		}
	}
}

func (r *run) watchWrite(w *scene.Write, buffer *machine.Resource, changed iter.Seq[byteRange]) {
	var pending []byteRange
	needsFlush := r.scene.Buffers[w.Buffer].Mapping == scene.FlushedMapping && !r.isFlushedAtOnce(w)
	if needsFlush && buffer.Taints.Any(zone.Bytes(w.Offset, w.Size)) { // undefined bytes stay so until the flush, whatever is written
		for at := w.Offset; at < w.Offset+w.Size; at++ {
			if buffer.Taints.OfBytes(at, 1) != 0 {
				pending = appendRange(pending, byteRange{at, at + 1})
			}
		}
	}
	for bytes := range changed {
		r.detector.HostWrite(buffer.Shadow, bytes.first, bytes.end-bytes.first)
		r.overwrite(buffer, zone.Bytes(bytes.first, bytes.end-bytes.first))
		if needsFlush {
			pending = appendRange(pending, bytes)
		}
	}
	buffer.Taints.FillBytes(w.Offset, w.Size, 0)
	if len(pending) == 0 {
		return
	}
	taint := r.watcher.Source(ir.Origin{
		Pos: r.stepPos(), Rule: "TR-3", What: "bytes that are written to the mapping of " + r.scene.ResourceName(w.Buffer) + " are used with no flush",
		Mend: r.detector.Advice("put a `flush` of the range after the write, or map the buffer `coherent`",
			"call `glFlushMappedBufferRange` on the range after the write, or map the buffer with GL_MAP_COHERENT_BIT"),
	}, hazard.Extent{Resource: w.Buffer})
	for _, bytes := range pending {
		buffer.Taints.FillBytes(bytes.first, bytes.end-bytes.first, taint)
	}
	r.unflushed[w.Buffer] = append(r.unflushed[w.Buffer], pending...)
}

func appendRange(ranges []byteRange, next byteRange) []byteRange {
	if last := len(ranges) - 1; last >= 0 && ranges[last].end == next.first {
		ranges[last].end = next.end
		return ranges
	}
	return append(ranges, next)
}

// isFlushedAtOnce spares the usual write, which the next step flushes, the work of following its bytes.
func (r *run) isFlushedAtOnce(w *scene.Write) bool {
	if r.step+1 == len(r.scene.Steps) {
		return false
	}
	flush := r.scene.Steps[r.step+1].Flush
	if flush == nil || flush.Resource != w.Buffer {
		return false
	}
	offset, size := flush.View.Range(r.scene.Buffers[w.Buffer])
	return offset <= w.Offset && w.Offset+w.Size <= offset+size
}

// flushRange makes the host's writes to a range visible.
func (r *run) flushRange(part *scene.Part) {
	offset, size := part.View.Range(r.scene.Buffers[part.Resource])
	var rest []byteRange
	for _, bytes := range r.unflushed[part.Resource] {
		first, end := max(bytes.first, offset), min(bytes.end, offset+size)
		if first >= end {
			rest = append(rest, bytes)
			continue
		}
		r.resources[part.Resource].Taints.FillBytes(first, end-first, 0)
		for _, left := range [...]byteRange{{bytes.first, first}, {end, bytes.end}} {
			if left.first < left.end {
				rest = append(rest, left)
			}
		}
	}
	r.unflushed[part.Resource] = rest
}

func (r *run) flushAll() {
	for name := range r.unflushed {
		r.flushRange(&scene.Part{Resource: name})
		r.resources[name].Taints.Settle()
	}
	clear(r.unflushed)
}

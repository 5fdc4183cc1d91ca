package check

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// This file checks where outputs go: streams, and the layouts of transform feedback
// (GLSL 4.60, section 4.4.2.1). No scene captures outputs, so they change nothing in a run.

// The limits of transform feedback, as desktop drivers have them.
const (
	maxFeedbackBuffers    = 4
	maxFeedbackComponents = 128
)

type feedback struct {
	currentStream, currentBuffer int
	strides                      [maxFeedbackBuffers]stride
	captures                     []capture
}

type stride struct {
	token.Pos
	glsl.Optional
}

// A capture is the bytes that one output takes in each vertex of a buffer.
type capture struct {
	token.Pos
	buffer, start, end int
	isWide             bool
}

func (c *checker) checkStream(e glsl.Expr) {
	switch stream := uint(c.intValue(e)); {
	case stream >= maxVertexStreams:
		e.Info().Fail("there are only %d streams", maxVertexStreams)
	case stream > 0 && cmp.Or(c.OutputPrimitive, "points") != "points":
		e.Info().Fail("only a shader that emits points has more streams than one")
	}
}

func (c *checker) setOutputDefaults(pos token.Pos, q glsl.Qualifiers) {
	q = c.withOutputDefaults(q)
	c.placeOutput(pos, glsl.Void, q)
	c.currentStream, c.currentBuffer = q.Stream.Value, q.XfbBuffer.Value
}

func (c *checker) withOutputDefaults(q glsl.Qualifiers) glsl.Qualifiers {
	q.Stream = cmp.Or(q.Stream, glsl.Optional{Value: c.currentStream, Given: true})
	q.XfbBuffer = cmp.Or(q.XfbBuffer, glsl.Optional{Value: c.currentBuffer, Given: true})
	return q
}

// placeOutput checks the qualifiers of one output, and returns where its capture ends.
func (c *checker) placeOutput(pos token.Pos, t *glsl.Type, q glsl.Qualifiers) (end int) {
	buffer := q.XfbBuffer.Value
	switch {
	case q.Stream.Value >= maxVertexStreams:
		pos.Fail("there are only %d streams", maxVertexStreams)
	case buffer >= maxFeedbackBuffers:
		pos.Fail("there are only %d transform feedback buffers", maxFeedbackBuffers)
	case q.XfbStride.Given && cmp.Or(c.strides[buffer].Optional, q.XfbStride) != q.XfbStride:
		pos.Fail("the stride %d differs from the earlier %d of buffer %d", q.XfbStride.Value, c.strides[buffer].Value, buffer)
	case q.XfbStride.Given:
		c.strides[buffer] = stride{pos, q.XfbStride}
	}
	if !q.XfbOffset.Given {
		return 0
	}
	requireSized(pos, t)
	checkCaptureOffset(pos, t, q.XfbOffset.Value)
	end = q.XfbOffset.Value + capturedBytes(t)
	c.captures = append(c.captures, capture{pos, buffer, q.XfbOffset.Value, end, hasWide(t)})
	return end
}

func captureAlignment(t *glsl.Type) int {
	if hasWide(t) {
		return 8
	}
	return 4
}

func checkCaptureOffset(pos token.Pos, t *glsl.Type, offset int) {
	if offset%captureAlignment(t) != 0 {
		pos.Fail("the xfb_offset of the type %s must be a multiple of %d", t, captureAlignment(t))
	}
}

// alignCapture returns the first offset from one on at which a type can be captured.
func alignCapture(offset int, t *glsl.Type) int { return glsl.RoundUp(offset, captureAlignment(t)) }

func capturedBytes(t *glsl.Type) (size int) {
	switch t.Kind {
	case glsl.Array:
		return t.Length * capturedBytes(t.Element)
	case glsl.Struct:
		for _, f := range t.Fields {
			size = alignCapture(size, f.Type) + capturedBytes(f.Type)
		}
		return alignCapture(size, t)
	}
	return 4 * t.Words()
}

// placeOutputBlock is like placeOutput, for the members of a block. A block's offset captures all of them, in order.
func (c *checker) placeOutputBlock(pos token.Pos, t *glsl.Type, block glsl.Qualifiers) {
	block = c.withOutputDefaults(block)
	next := block.XfbOffset
	checkCaptureOffset(pos, t, next.Value)
	block.XfbOffset = glsl.Optional{}
	c.placeOutput(pos, t, block)
	for _, f := range t.Fields {
		if cmp.Or(f.Stream, block.Stream) != block.Stream || cmp.Or(f.XfbBuffer, block.XfbBuffer) != block.XfbBuffer {
			f.Fail("`%s` must have the stream and the xfb_buffer of its block", f.Name)
		}
		f.XfbBuffer = block.XfbBuffer
		if next.Given && !f.XfbOffset.Given {
			f.XfbOffset = glsl.Optional{Value: alignCapture(next.Value, f.Type), Given: true}
		}
		next.Value = c.placeOutput(f.Pos, f.Type, f.Qualifiers)
	}
}

// checkCaptures runs last, since a stride may be declared after the outputs that it holds.
func (c *checker) checkCaptures() {
	const maxBytes = 4 * maxFeedbackComponents
	for _, s := range c.strides {
		if s.Value%4 != 0 || s.Value > maxBytes {
			s.Fail("an xfb_stride must be a multiple of 4, and at most %d", maxBytes)
		}
	}
	slices.SortStableFunc(c.captures, func(a, b capture) int { return cmp.Or(a.buffer-b.buffer, a.start-b.start) })
	for i, this := range c.captures {
		switch s := c.strides[this.buffer]; {
		case i > 0 && c.captures[i-1].buffer == this.buffer && c.captures[i-1].end > this.start:
			this.Fail("this output overlaps the one at %s in transform feedback buffer %d", c.captures[i-1].Position(), this.buffer)
		case s.Given && this.end > s.Value:
			this.Fail("this output ends at byte %d, past the xfb_stride of %d", this.end, s.Value)
		case this.end > maxBytes:
			this.Fail("this output ends at byte %d, and a buffer has at most %d for each vertex", this.end, maxBytes)
		case this.isWide && s.Value%8 != 0:
			this.Fail("a buffer that captures doubles needs an xfb_stride that is a multiple of 8")
		}
	}
}

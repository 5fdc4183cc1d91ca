package check

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file has the rules of the stages that see whole primitives: geometry and tessellation.

// The limits of those stages: the highest that a desktop driver has.
const (
	maxPatchVertices       = 32
	maxGeometryVertices    = 1024
	maxGeometryInvocations = 127
	maxVertexStreams       = 4
)

var primitiveVertices = map[string]int{"points": 1, "lines": 2, "lines_adjacency": 4, "triangles": 3, "triangles_adjacency": 6}

// vertexCount returns the size of the per-vertex arrays of a storage class, or 0 until a layout qualifier gives it.
func (c *checker) vertexCount(storage glsl.Storage) int {
	switch {
	case c.Stage == scene.Geometry:
		return primitiveVertices[c.InputPrimitive]
	case storage == glsl.Out:
		return c.Vertices.Value
	}
	return maxPatchVertices
}

// sizeByVertices checks that a per-vertex input or output is an array of the
// right size, and gives it that size if it has none (GLSL 4.60, sections 4.3.4 and 4.3.6).
func (c *checker) sizeByVertices(v *glsl.Variable) {
	if !v.IsPerVertex(c.Stage) {
		return
	}
	if v.Type.Kind != glsl.Array {
		v.Fail("`%s` must be an array, with an element for each vertex", v.APIName())
	}
	switch count := c.vertexCount(v.Storage); {
	case count == 0 && v.Type.IsUnsized():
		c.runtimeSized[v.Type] = v.Storage == glsl.Out || c.has(geometryARB)
	case count == 0:
		c.matchEarlierSizes(v)
	case v.Type.IsUnsized():
		v.Type.Resize(v.Pos, count)
	case v.Type.Length != count:
		v.Fail("`%s` has %d elements, but there are %d vertices", v.APIName(), v.Type.Length, count)
	}
}

func (c *checker) matchEarlierSizes(v *glsl.Variable) {
	for _, earlier := range slices.Backward(c.Globals) {
		if earlier.Storage != v.Storage || !isVertexArray(earlier, c.Stage) || earlier.Type.IsUnsized() {
			continue
		}
		if earlier.Type.Length != v.Type.Length {
			v.Fail("`%s` has %d elements, but `%s` has %d", v.APIName(), v.Type.Length, earlier.APIName(), earlier.Type.Length)
		}
		return
	}
}

// isVertexArray reports whether a variable has an element for each vertex. Of the built-in ones, only gl_in
// and gl_out do.
func isVertexArray(v *glsl.Variable, stage scene.Stage) bool {
	return v.IsPerVertex(stage) && (!v.IsBuiltIn || v.IsBlock)
}

// namesVertexArray reports whether an expression is the whole of a per-vertex array.
func (c *checker) namesVertexArray(e glsl.Expr) bool {
	ref, ok := e.(*glsl.Ref)
	return ok && isVertexArray(ref.Variable, c.Stage) && !c.isParameter(ref.Variable)
}

// applyPrimitiveModes checks the modes that a declaration adds, and sizes the arrays that waited for them.
// It comes before they are merged.
func (c *checker) applyPrimitiveModes(pos token.Pos, added glsl.Modes) {
	var storage glsl.Storage
	var count int
	switch {
	case added.MaxVertices.Value > maxGeometryVertices:
		pos.Fail("a geometry shader emits at most %d vertices", maxGeometryVertices)
	case added.Invocations.Value > maxGeometryInvocations:
		pos.Fail("a geometry shader has at most %d invocations", maxGeometryInvocations)
	case added.Vertices.Value > maxPatchVertices:
		pos.Fail("a patch has at most %d vertices", maxPatchVertices)
	case added.Vertices.Given:
		storage, count = glsl.Out, added.Vertices.Value
	case c.Stage == scene.Geometry:
		storage, count = glsl.In, primitiveVertices[added.InputPrimitive]
	}
	if count == 0 || c.vertexCount(storage) != 0 {
		return
	}
	for _, v := range c.Globals {
		if v.Storage != storage || !isVertexArray(v, c.Stage) {
			continue
		}
		if !v.Type.IsUnsized() && v.Type.Length != count {
			pos.Fail("this gives %d vertices, but `%s` has %d elements", count, v.APIName(), v.Type.Length)
		}
		v.Type.Resize(pos, count)
	}
}

func (c *checker) checkPatch(pos token.Pos, q glsl.Qualifiers) {
	if q.Patch && (c.Stage != scene.TessControl || q.Storage != glsl.Out) && (c.Stage != scene.TessEvaluation || q.Storage != glsl.In) {
		pos.Fail("`patch` applies only to the outputs of a tessellation control shader and the inputs of an evaluation shader")
	}
}

// checkControlOutput lets a tessellation control shader write only its own vertex.
func (c *checker) checkControlOutput(target glsl.Expr) {
	v := glsl.Root(target)
	if v.Storage != glsl.Out || !isVertexArray(v, c.Stage) || c.isParameter(v) {
		return
	}
	for part := target; part != nil; part = glsl.Container(part) {
		if index, ok := part.(*glsl.Index); ok && c.namesVertexArray(index.X) {
			if ref, ok := index.Index.(*glsl.Ref); ok && ref.Variable.Name == "gl_InvocationID" {
				return
			}
		}
	}
	target.Info().Fail("`%s` can be written only with the index gl_InvocationID", v.Name)
}

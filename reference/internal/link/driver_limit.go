package link

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lint"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file checks the limits that a driver reports. A program past one is still valid GLSL, but the driver
// may refuse to link it, so it is not given the program. Each count is the highest that the specification lets
// a driver arrive at. A limit that the driver has not reported, as in an older recording, refuses nothing.

// A budget adds up what a program takes of each limit.
type budget struct {
	*linker
	spent map[scene.Limit]int
}

// need refuses a driver whose limit is below an amount.
func (b budget) need(pos token.Pos, limit scene.Limit, amount int) {
	if available, known := b.target.Driver.Limits[limit]; known && amount > available {
		b.refuse(pos, limit, amount, available)
	}
}

// spend adds an amount to the totals of some limits.
func (b budget) spend(pos token.Pos, amount int, limits ...scene.Limit) {
	for _, limit := range limits {
		b.spent[limit] += amount
		b.need(pos, limit, b.spent[limit])
	}
}

// refuse keeps the first reason not to give the driver the program.
func (l *linker) refuse(pos token.Pos, limit scene.Limit, needed, available int) {
	if l.refusal == nil {
		l.refusal = &scene.Refusal{
			Reason: fmt.Sprintf("%s needs a %s of %d, and the driver has %d", pos.Position(), limit, needed, available),
			Mend:   "use less, or a driver with a higher limit",
		}
	}
}

// checkDriverLimits must run before the stages' uniforms are joined, while each
// declaration still says whether its own stage uses it.
func (l *linker) checkDriverLimits(stages []*glsl.Shader) {
	if l.target.Driver == nil {
		return
	}
	b := budget{l, map[scene.Limit]int{}}
	bound := map[string]bool{}
	for _, s := range stages {
		b.spendResources(s)
		b.spendCounters(s)
		b.spendInterface(s)
		b.checkGathers(s)
		for _, v := range s.Globals {
			key := fmt.Sprint(v.Storage, v.IsBlock, v.APIName())
			if isActiveResource(v) && !bound[key] {
				bound[key] = true
				b.spendBindings(v)
			}
		}
	}
}

// isActiveResource reports whether a resource may count against a limit. A block may be active although
// nothing reads it (OpenGL 4.6, section 7.3.1).
func isActiveResource(v *glsl.Variable) bool {
	return isResource(v) && (v.IsBlock || v.IsUsed())
}

// blockCount returns the number of blocks in a block or an array of them.
func blockCount(v *glsl.Variable) int { return count(v.Type, glsl.Struct) }

// spendResources counts a resource once for every stage that uses it.
func (b budget) spendResources(s *glsl.Shader) {
	allComponents := s.Stage.CombinedUniformComponents()
	for _, v := range s.Globals {
		switch {
		case v.Storage == glsl.Shared && v.IsUsed():
			b.spend(v.Pos, 4*glsl.Layout{Packing: glsl.Std430}.Size(v.Type), scene.MaxSharedMemory)
		case !isActiveResource(v):
		case v.Storage == glsl.Buffer:
			b.spend(v.Pos, blockCount(v), scene.MaxCombinedStorageBlocks, scene.MaxCombinedOutputs)
		case v.IsBlock:
			b.spend(v.Pos, blockCount(v), scene.MaxCombinedUniformBlocks)
			b.spend(v.Pos, blockCount(v)*glsl.Layout{Packing: v.Packing}.Size(v.Type.Innermost()), allComponents)
		default:
			b.spend(v.Pos, count(v.Type, glsl.Sampler), scene.MaxCombinedTextureUnits)
			b.spend(v.Pos, count(v.Type, glsl.Image), scene.MaxCombinedImages, scene.MaxCombinedOutputs)
			b.spend(v.Pos, uniformComponents(v.Type), s.Stage.Limits().UniformComponents, allComponents)
		}
	}
}

// uniformComponents returns the most components that a uniform may take. Each row or column of a matrix may
// take four (OpenGL 4.6, section 7.6).
func uniformComponents(t *glsl.Type) (n int) {
	switch {
	case t.IsMatrix():
		return 4 * min(t.Rows, t.Columns)
	case t.Kind == glsl.Numeric:
		return t.Words()
	case t.Kind == glsl.Array:
		return t.Length * uniformComponents(t.Element)
	}
	for _, f := range t.Fields {
		n += uniformComponents(f.Type)
	}
	return n
}

// spendBindings counts binding points as the worker assigns them: one for every block and image, from 0 up,
// whatever the shader declares. Samplers get one too, but spendResources has already counted at least as many.
func (b budget) spendBindings(v *glsl.Variable) {
	switch {
	case v.Storage == glsl.Buffer:
		b.spend(v.Pos, blockCount(v), scene.MaxStorageBindings)
	case v.IsBlock:
		b.spend(v.Pos, blockCount(v), scene.MaxUniformBindings)
	default:
		b.spend(v.Pos, count(v.Type, glsl.Image), scene.MaxImageUnits)
		b.spend(v.Pos, uniformLocations(v.Type), scene.MaxUniformLocations)
	}
}

func (b budget) spendCounters(s *glsl.Shader) {
	buffers := map[int]bool{}
	for _, v := range s.Globals {
		counters := count(v.Type, glsl.Counter)
		if counters == 0 {
			continue
		}
		// Even an unused counter must lie within this size (GLSL 4.60, section 4.4.6).
		b.need(v.Pos, scene.MaxCounterBufferSize, v.Offset.Value+4*counters)
		if !v.IsUsed() {
			continue
		}
		b.spend(v.Pos, counters, scene.MaxCombinedCounters)
		if !buffers[v.Binding.Value] {
			buffers[v.Binding.Value] = true
			b.spend(v.Pos, 1, s.Stage.Limits().CounterBuffers, scene.MaxCombinedCounterBuffers)
		}
	}
}

// spendInterface counts inputs and outputs, with and without locations together.
func (b budget) spendInterface(s *glsl.Shader) {
	attributes := map[int]bool{} // by location: several inputs may share one
	for _, v := range s.Globals {
		if !v.IsUsed() || v.IsBuiltIn && v.Name != "gl_ClipDistance" && v.Name != "gl_CullDistance" && !v.Location.Given {
			continue
		}
		switch {
		case s.Stage == scene.Vertex && v.Storage == glsl.In:
			// The worker feeds each location from the vertex buffer binding of the same number.
			b.need(v.Pos, scene.MaxVertexAttribBindings, v.Location.Value+glsl.Locations(v.Type))
			for i := range glsl.Locations(v.Type) {
				if !v.Location.Given || !attributes[v.Location.Value+i] {
					b.spend(v.Pos, 1, scene.MaxVertexAttribs, scene.MaxVertexAttribBindings)
				}
				attributes[v.Location.Value+i] = attributes[v.Location.Value+i] || v.Location.Given
			}
		case s.Stage == scene.Vertex && v.Storage == glsl.Out:
			b.spend(v.Pos, v.Type.Words(), scene.MaxVertexOutputs)
		case s.Stage == scene.Fragment && v.Storage == glsl.In:
			b.spend(v.Pos, v.Type.Words(), scene.MaxFragmentInputs)
		case s.Stage == scene.Fragment && v.Storage == glsl.Out:
			b.spend(v.Pos, glsl.Locations(v.Type), scene.MaxCombinedOutputs)
		}
	}
}

// checkGathers refuses constant offsets outside the driver's range, where the
// texels that it fetches are undefined (ARB_gpu_shader5, textureGatherOffset).
func (b budget) checkGathers(s *glsl.Shader) {
	lowest, known := b.target.Driver.Limits[scene.MinGatherOffset]
	for _, e := range lint.GatherOffsets(s) {
		if !e.Info().IsConst {
			continue
		}
		for _, word := range lower.Constant(e) {
			offset := int(int32(word))
			b.need(e.Info().Pos, scene.MaxGatherOffset, offset)
			if known && offset < lowest {
				b.refuse(e.Info().Pos, scene.MinGatherOffset, offset, lowest)
			}
		}
	}
}

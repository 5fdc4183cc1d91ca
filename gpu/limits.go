package gpu

import (
	"slices"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

var runnableStages = []scene.Stage{scene.Vertex, scene.Fragment, scene.Compute}

// plainLimits are one integer each, and belong to no stage.
var plainLimits = []scene.Limit{
	scene.MaxTextureSize, scene.Max3DTextureSize, scene.MaxArrayTextureLayers, scene.MaxDrawBuffers,
	scene.MaxSamples, scene.MaxImageSamples, scene.MaxSampleMaskWords, scene.MaxImageUnits,
	scene.MaxStorageBlockSize, scene.MaxUniformBlockSize, scene.MaxVertexAttribs, scene.MaxVertexAttribStride,
	scene.MaxVaryingComponents, scene.MaxVertexOutputs, scene.MaxFragmentInputs, scene.MaxClipDistances,
	scene.MaxSharedMemory, scene.MaxWorkGroupInvocations, scene.MaxStorageBindings, scene.MaxUniformBindings,
	scene.MaxCounterBindings, scene.MaxCombinedTextureUnits, scene.MaxCombinedOutputs, scene.MaxUniformLocations,
	scene.MaxCombinedStorageBlocks, scene.MaxCombinedUniformBlocks, scene.MaxCombinedImages, scene.MaxCombinedCounters,
	scene.MaxCombinedCounterBuffers, scene.MaxCounterBufferSize, scene.MaxColorAttachments, scene.MaxFramebufferWidth,
	scene.MaxFramebufferHeight, scene.MaxFramebufferSamples, scene.MaxVertexAttribBindings, scene.MaxGatherOffset,
	scene.MinGatherOffset,
	scene.MaxCubeMapSize, scene.MaxRectangleSize, scene.MaxTextureBufferSize, scene.MaxDualSourceDrawBuffers,
	scene.UniformOffsetAlignment, scene.StorageOffsetAlignment, scene.TextureOffsetAlignment,
}

// realLimits are one real number or a range of two.
var realLimits = []scene.Limit{
	scene.MaxLODBias, scene.MaxAnisotropy, scene.MaxPointSize, scene.MaxLineWidth, scene.MaxSmoothLineWidth, scene.MaxViewportBound,
}

func (d *Device) limits() map[scene.Limit]int {
	values, asked := map[scene.Limit]int{}, slices.Clone(plainLimits)
	for _, stage := range runnableStages {
		l := stage.Limits()
		asked = append(asked, l.StorageBlocks, l.UniformBlocks, l.UniformComponents, l.Images, l.Textures, l.Counters, l.CounterBuffers,
			stage.CombinedUniformComponents())
	}
	for _, limit := range append(asked, realLimits...) {
		// If the query raises an error, the limit stays unknown. The error must not
		// be left pending, or it would be reported for the first scene.
		name, _ := enumValue(glcall.Enum(limit))
		var value int
		if slices.Contains(realLimits, limit) {
			var ends [2]float32
			gl.GetFloatv(name, &ends[0])
			value = int(max(ends[0], ends[1]))
		} else {
			value = integer(name)
		}
		code := d.takeError()
		if code == scene.NoError {
			values[limit] = value
		}
	}
	for _, limit := range []scene.Limit{scene.PointSizeSteps, scene.SmoothLineWidthSteps} {
		name, _ := enumValue(glcall.Enum(limit))
		var step float32
		gl.GetFloatv(name, &step)
		code := d.takeError()
		if code == scene.NoError && step > 0 {
			values[limit] = max(int(1/step+0.5), 1)
		}
	}
	for axis := range 3 {
		var size, count int32
		gl.GetIntegeri_v(gl.MAX_COMPUTE_WORK_GROUP_SIZE, uint32(axis), &size)
		gl.GetIntegeri_v(gl.MAX_COMPUTE_WORK_GROUP_COUNT, uint32(axis), &count)
		values[scene.MaxWorkGroupSize.Along(axis)], values[scene.MaxWorkGroupCount.Along(axis)] = int(size), int(count)
	}
	var viewport [2]int32
	gl.GetIntegerv(gl.MAX_VIEWPORT_DIMS, &viewport[0])
	for axis, size := range viewport {
		values[scene.MaxViewportDims.Along(axis)] = int(size)
	}
	return values
}

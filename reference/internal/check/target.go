package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/preprocess"
	"github.com/glcheck/glcheck/scene"
)

// A Target is the implementation whose extensions and limits a shader sees.
// Without a driver, it is the reference itself.
type Target struct {
	Driver *scene.Driver

	// CheckOnly says that the shader will not be run. It then also sees the macros of extensions that the
	// reference cannot run.
	CheckOnly bool
}

// Offers reports whether #extension can enable an extension. It follows the driver even for those that the
// checker does not know, so that both sides take the same branch of an #ifdef.
func (t Target) Offers(extension string) bool {
	if t.Driver != nil {
		return t.Driver.Has(extension)
	}
	return isKnown(extension)
}

// Advertised lists the extensions whose macros are defined. Without a driver it leaves out those that the
// reference cannot run, so that a shader with a fallback takes it.
func (t Target) Advertised() []string {
	if t.Driver != nil {
		return t.Driver.Extensions
	}
	names := slices.Collect(maps.Keys(runnableExtensions))
	if t.CheckOnly {
		names = slices.AppendSeq(names, maps.Keys(checkedExtensions))
	}
	return names
}

// refusal says which version or extension the shader needs and the driver lacks, or returns nil. An extension
// that is merely enabled counts only if the shader has failed to compile without it.
func (t Target) refusal(text *preprocess.Result, failed bool) *scene.Refusal {
	if t.Driver == nil {
		return nil
	}
	if text.Version > t.Driver.GLSL {
		return &scene.Refusal{
			Reason: fmt.Sprintf("the driver lacks GLSL %s", versionName(text.Version)),
			Mend:   fmt.Sprintf("use a newer driver, or `#version %d` with extensions", t.Driver.GLSL),
		}
	}
	for _, request := range text.Requests {
		if !t.Offers(request.Name) && (request.Required || failed && isKnown(request.Name)) {
			return &scene.Refusal{Reason: "the driver lacks " + request.Name, Mend: "use a driver that has it"}
		}
	}
	return nil
}

// Limit returns the value of an implementation-dependent maximum.
func (t Target) Limit(limit scene.Limit) int {
	if t.Driver != nil {
		if value, ok := t.Driver.Limits[limit]; ok {
			return value
		}
	}
	return ownLimits[limit]
}

// ownLimits are at least those of common desktop drivers.
var ownLimits = func() map[scene.Limit]int {
	limits := map[scene.Limit]int{
		scene.MaxDrawBuffers: 8, scene.MaxSamples: scene.MaxSampleCount, scene.MaxImageSamples: scene.MaxSampleCount,
		scene.MaxVertexAttribs: 32, scene.MaxClipDistances: 8,
		scene.MaxVaryingComponents: 128, scene.MaxVertexOutputs: 128, scene.MaxFragmentInputs: 128,
		scene.MaxSharedMemory: 64 << 10, scene.MaxWorkGroupInvocations: 2048,
		scene.MaxStorageBlockSize: 1<<31 - 1, scene.MaxUniformBlockSize: 1 << 27, scene.MaxUniformLocations: 1 << 17,
		scene.MaxImageUnits: 192, scene.MaxCombinedTextureUnits: 192, scene.MaxCounterBindings: 96,
		scene.MaxStorageBindings: 96, scene.MaxUniformBindings: 96, scene.MaxCombinedStorageBlocks: 96, scene.MaxCombinedOutputs: 192,
	}
	for axis, size := range []int{2048, 2048, 1024} {
		limits[scene.MaxWorkGroupSize.Along(axis)], limits[scene.MaxWorkGroupCount.Along(axis)] = size, 65535
	}
	for _, stage := range []scene.Stage{scene.Vertex, scene.Fragment, scene.Compute} {
		l := stage.Limits()
		limits[l.StorageBlocks], limits[l.UniformBlocks], limits[l.UniformComponents] = 32, 16, 1<<14
		limits[l.Images], limits[l.Textures], limits[l.Counters], limits[l.CounterBuffers] = 64, 32, 1<<14, 32
	}
	return limits
}()

package link

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// requireLimit stops the linker if the program needs more of something than the target has. That is an error
// if the program is only checked or is expected not to link. Otherwise the program is valid, and so it is
// unsupported.
func (l *linker) requireLimit(pos token.Pos, limit scene.Limit, needed int) {
	available := l.target.Limit(limit)
	if needed <= available {
		return
	}
	if l.target.CheckOnly { // the reference has at least as much as common drivers
		pos.Fail("this needs a %s of %d, and desktop drivers have at most %d", limit, needed, available)
	}
	err := pos.Errorf("the program needs a %s of %d, and the reference has %d", limit, needed, available)
	if l.source.ExpectLinkError {
		panic(err)
	}
	if l.target.Driver != nil {
		l.refuse(pos, limit, needed, available)
	}
	err.Unsupported = true
	panic(err)
}

// count returns how many values in a type are of a kind.
func count(t *glsl.Type, kind glsl.Kind) (n int) {
	switch t.Kind {
	case kind:
		return 1
	case glsl.Array:
		return t.Length * count(t.Element, kind)
	default:
		for _, f := range t.Fields {
			n += count(f.Type, kind)
		}
		return n
	}
}

func uniformLocations(t *glsl.Type) int {
	return count(t, glsl.Numeric) + count(t, glsl.Sampler) + count(t, glsl.Image)
}

// checkLimits counts what one stage mentions. A driver may get by with less.
func (l *linker) checkLimits(s *glsl.Shader) {
	limits, totals := s.Stage.Limits(), map[scene.Limit]int{}
	for _, v := range s.Globals {
		add := func(limit scene.Limit, n int) {
			totals[limit] += n
			l.requireLimit(v.Pos, limit, totals[limit])
		}
		switch {
		case v.IsBlock && isResource(v):
			blocks, size := limits.UniformBlocks, scene.MaxUniformBlockSize
			if v.Storage == glsl.Buffer {
				blocks, size = limits.StorageBlocks, scene.MaxStorageBlockSize
			}
			add(blocks, blockCount(v))
			l.requireLimit(v.Pos, size, 4*glsl.Layout{Packing: v.Packing}.Size(v.Type.Innermost()))
		case !v.IsUsed() || v.IsBuiltIn || v.Obstacle != "":
		case v.Storage == glsl.Shared:
			add(scene.MaxSharedMemory, 4*v.Type.Words())
		case v.Storage == glsl.Uniform:
			samplers, images, counters := count(v.Type, glsl.Sampler), count(v.Type, glsl.Image), count(v.Type, glsl.Counter)
			add(limits.Textures, samplers)
			add(limits.Images, images)
			add(limits.Counters, counters)
			add(limits.UniformComponents, v.Type.Words()-samplers-images-counters)
		case v.Storage == glsl.In && s.Stage == scene.Vertex && !v.Location.Given:
			add(scene.MaxVertexAttribs, glsl.Locations(v.Type))
		}
	}
	l.checkWorkGroup(s)
	if driver := l.target.Driver; driver != nil && s.KHRSubgroups && !slices.Contains(driver.SubgroupStages, s.Stage) {
		l.refusal = &scene.Refusal{Reason: fmt.Sprintf("the driver has no subgroup operations in %s shaders", s.Stage), Mend: "use a driver that has them"}
	}
}

func (l *linker) checkWorkGroup(s *glsl.Shader) {
	pos := s.Start
	if s.Main != nil {
		pos = s.Main.Pos
	}
	for axis, size := range s.LocalSize {
		l.requireLimit(pos, scene.MaxWorkGroupSize.Along(axis), size)
	}
	l.requireLimit(pos, scene.MaxWorkGroupInvocations, s.LocalSize[0]*s.LocalSize[1]*s.LocalSize[2])
}

// A span is a range of uniform locations, or of bytes in one atomic counter buffer.
type span struct {
	variable      *glsl.Variable
	binding       int // -1 for locations
	start, length int
}

func (l *linker) checkBindings(uniforms []*glsl.Variable) {
	var spans []span
	for _, v := range uniforms {
		element := v.Type.Innermost()
		limit, units := scene.MaxCombinedTextureUnits, count(v.Type, element.Kind)
		switch {
		case element.Kind == glsl.Counter:
			limit, units = scene.MaxCounterBindings, 1
			spans = append(spans, span{v, v.Binding.Value, v.Offset.Value, 4 * v.Type.Words()})
		case element.Kind == glsl.Image:
			limit = scene.MaxImageUnits
		case v.Storage == glsl.Buffer:
			limit = scene.MaxStorageBindings
		case v.IsBlock:
			limit = scene.MaxUniformBindings
		}
		if v.Binding.Given {
			l.requireLimit(v.Pos, limit, v.Binding.Value+units)
		}
		if v.Location.Given {
			locations := uniformLocations(v.Type)
			l.requireLimit(v.Pos, scene.MaxUniformLocations, v.Location.Value+locations)
			spans = append(spans, span{v, -1, v.Location.Value, locations})
		}
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.binding-b.binding, a.start-b.start) })
	for i := 1; i < len(spans); i++ {
		if a, b := spans[i-1], spans[i]; a.binding == b.binding && b.start < a.start+a.length {
			b.variable.Fail("`%s` overlaps `%s`", b.variable.Name, a.variable.Name)
		}
	}
}

package link

import (
	"cmp"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// placeOutputs gives every fragment output a location (OpenGL 4.6, section 15.2.3).
func (l *linker) placeOutputs(fragment *glsl.Shader) {
	outputs := userVariables(fragment, glsl.Out)
	used := 0
	for _, v := range outputs {
		if v.IsUsed() || v.Location.Given {
			used++
		}
	}
	for _, v := range outputs {
		switch {
		case v.Location.Given:
		case !v.IsUsed(): // past every attachment
			v.Location = glsl.Optional{Value: l.target.Limit(scene.MaxDrawBuffers), Given: true}
		case used > 1:
			construct := "several fragment outputs whose locations are left to the driver; give `" + v.Name + "` a layout(location = N)"
			fragment.Obstacle = cmp.Or(fragment.Obstacle, glsl.Obstacle{Pos: v.Pos, Construct: construct})
		default:
			v.Location.Given = true
			l.requireLimit(v.Pos, scene.MaxDrawBuffers, glsl.Locations(v.Type))
		}
	}
}

// applyBoundLocations follows glBindFragDataLocationIndexed, which a layout qualifier overrides.
// A name that the shader does not have is ignored, as OpenGL ignores it.
func (l *linker) applyBoundLocations(fragment *glsl.Shader) {
	for _, v := range userVariables(fragment, glsl.Out) {
		bound, ok := l.source.Outputs[v.Name]
		if !ok && v.Type.Kind == glsl.Array {
			bound, ok = l.source.Outputs[v.Name+"[0]"]
		}
		if ok && !v.Location.Given && v.IsUsed() {
			v.Location, v.Index = glsl.Optional{Value: bound.Location, Given: true}, glsl.Optional{Value: bound.Index, Given: true}
		}
	}
}

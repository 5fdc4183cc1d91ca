package link

import (
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// dualSourceBuffers is GL_MAX_DUAL_SOURCE_DRAW_BUFFERS, on every desktop driver.
const dualSourceBuffers = 1

// placeOutputs gives every fragment output a location (OpenGL 4.6, section 15.2.3).
func (l *linker) placeOutputs(fragment *glsl.Shader) {
	outputs := userVariables(fragment, glsl.Out)
	used := 0
	for _, v := range outputs {
		l.applyBoundLocation(v)
		if v.IsUsed() || v.Location.Given {
			used++
		}
	}
	l.locate(fragment, glsl.Out, scene.MaxDrawBuffers)
	for _, v := range outputs {
		switch {
		case v.Location.Given:
			if v.Index.Value > 0 && v.Location.Value+glsl.Locations(v.Type) > dualSourceBuffers {
				v.Fail("`%s` has the index 1, which only location 0 can have", v.Name)
			}
		case !v.IsUsed(): // past every attachment
			v.Location = glsl.Optional{Value: l.target.Limit(scene.MaxDrawBuffers), Given: true}
		case used > 1:
			v.Unsupported("several fragment outputs whose locations are left to the driver; give `%s` a layout(location = N)", v.Name)
		default:
			v.Location.Given = true
			l.limit(v.Pos, scene.MaxDrawBuffers, glsl.Locations(v.Type))
		}
	}
}

// applyBoundLocation follows glBindFragDataLocationIndexed, which a layout qualifier overrides.
// A name that the shader does not have is ignored, as OpenGL ignores it.
func (l *linker) applyBoundLocation(v *glsl.Variable) {
	bound, ok := l.source.Outputs[v.Name]
	if !ok && v.Type.Kind == glsl.Array {
		bound, ok = l.source.Outputs[v.Name+"[0]"]
	}
	if ok && !v.Location.Given && v.IsUsed() {
		v.Location, v.Index = glsl.Optional{Value: bound.Location, Given: true}, glsl.Optional{Value: bound.Index, Given: true}
	}
}

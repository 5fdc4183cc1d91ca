package link

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

func interpolation(p port) glsl.Varying {
	return glsl.Varying{Interpolation: cmp.Or(p.Interpolation, glsl.Smooth), Centroid: p.Centroid, Sample: p.Sample}
}

// connect matches fragment inputs with vertex outputs (OpenGL 4.6, section 7.4.1).
func (l *linker) connect(vertex, fragment *glsl.Shader) (varyings []glsl.Varying) {
	located := l.locate(vertex, glsl.Out, scene.MaxVertexOutputs)
	type name struct {
		text    string
		isBlock bool
	}
	named := map[name]*glsl.Variable{}
	for _, v := range userVariables(vertex, glsl.Out) {
		named[name{v.APIName(), v.IsBlock}] = v
	}
	components := 0
	for _, input := range userVariables(fragment, glsl.In) {
		inputs := ports(input, fragment.Stage)
		var outputs []port
		if output := named[name{input.APIName(), input.IsBlock}]; output != nil && (input.IsBlock || !input.Location.Given) {
			if !typesMatch(output.Type, input.Type) {
				input.Fail("`%s` differs in type from the vertex output at %s", input.APIName(), output.Position())
			}
			outputs = ports(output, vertex.Stage)
		}
		for i, in := range inputs {
			var out port
			if in.Location.Given {
				out = located[in.start()]
			} else if outputs != nil {
				out = outputs[i]
			}
			out.Invariant = out.Invariant || vertex.AllInvariant && in.Invariant
			varyings = append(varyings, l.connectPort(out, in)...)
		}
		if input.IsUsed() {
			components += input.Type.Words()
			l.requireLimit(input.Pos, scene.MaxVaryingComponents, components)
		}
	}
	return varyings
}

// typesMatch reports whether an output's type matches an input's. The names of structs do not count.
func typesMatch(out, in *glsl.Type) bool {
	switch {
	case out.Kind != in.Kind || out.Kind == glsl.Numeric || out.IsOpaque():
		return out == in
	case out.Kind == glsl.Array:
		return out.Length == in.Length && typesMatch(out.Element, in.Element)
	}
	return slices.EqualFunc(out.Fields, in.Fields, func(a, b glsl.Field) bool { return a.Name == b.Name && typesMatch(a.Type, b.Type) })
}

// connectPort connects an input with an output, which may be absent.
func (l *linker) connectPort(out, in port) []glsl.Varying {
	varying := interpolation(in)
	switch {
	case out.variable == nil && in.variable.IsUsed():
		in.Fail("no vertex output matches the fragment input `%s`", in.Name)
	case out.variable == nil:
	case !typesMatch(out.Type, in.Type):
		in.Fail("`%s` differs in type from the vertex output at %s", in.Name, out.Position())
	case l.version < 440 && interpolation(out).Interpolation != varying.Interpolation:
		in.Fail("before GLSL 4.40, `%s` must be interpolated like the vertex output at %s", in.Name, out.Position())
	case l.version < 430 && out.Sample != in.Sample:
		in.Fail("before GLSL 4.30, `%s` must be `sample` in both stages or in neither", in.Name)
	case l.version < 420 && out.Invariant != in.Invariant:
		in.Fail("before GLSL 4.20, `%s` must be invariant in both stages or in neither", in.Name)
	}
	varyings := make([]glsl.Varying, in.Type.Words())
	for i := range varyings {
		varyings[i] = varying
		varyings[i].From, varyings[i].To = glsl.Word{Variable: out.variable, Index: out.word + i}, glsl.Word{Variable: in.variable, Index: in.word + i}
	}
	return varyings
}

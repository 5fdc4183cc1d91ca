package link

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// A port is a user's input or output: a variable, or one member of one block.
type port struct {
	glsl.Field
	variable *glsl.Variable
	word     int // where it starts in the variable
}

func ports(v *glsl.Variable) (all []port) {
	if !v.IsBlock {
		return []port{{glsl.Field{Pos: v.Pos, Name: v.Name, Type: v.Type, Qualifiers: v.Qualifiers}, v, 0}}
	}
	block := v.Type.Innermost()
	for word, element := 0, 0; word < v.Type.Words(); element++ {
		for _, f := range block.Fields {
			f.Location.Value += element * glsl.Locations(block)
			all = append(all, port{f, v, word})
			word += f.Type.Words()
		}
	}
	return all
}

// A slot is one component of one location.
type slot struct{ location, component, index int }

func (p port) start() slot { return slot{p.Location.Value, p.Component.Value, p.Index.Value} }

func userVariables(s *glsl.Shader, storage glsl.Storage) (variables []*glsl.Variable) {
	for _, v := range s.Globals {
		if v.Storage == storage && !v.IsBuiltIn {
			variables = append(variables, v)
		}
	}
	return variables
}

// locate returns the ports that have locations, by their first slots. It refuses
// overlaps, and locations past a limit on components (GLSL 4.60, section 4.4.1).
func (l *linker) locate(s *glsl.Shader, storage glsl.Storage, limit scene.Limit) map[slot]port {
	starts, taken, sharing := map[slot]port{}, map[slot]port{}, map[slot]port{}
	for _, v := range userVariables(s, storage) {
		if v.Type.Words() > maxVaryingWords {
			l.limit(v.Pos, limit, v.Type.Words())
		}
		for _, p := range ports(v) {
			if !p.Location.Given {
				continue
			}
			count, element := glsl.Locations(p.Type), p.Type.Innermost()
			if end := p.Location.Value + count; limit == scene.MaxDrawBuffers {
				l.limit(p.Pos, limit, end)
			} else {
				l.limit(p.Pos, limit, 4*end)
			}
			starts[p.start()] = p
			for i := range count {
				at := slot{location: p.Location.Value + i, index: p.Index.Value}
				if other, ok := sharing[at]; ok && (other.Type.Innermost().Base.IsInteger() != element.Base.IsInteger() || interpolation(other) != interpolation(p)) {
					p.Fail("`%s` shares location %d with `%s`, but not its kind of number and its interpolation", p.Name, at.location, other.Name)
				}
				sharing[at] = p
				for component := range cmp.Or(element.Rows, 4) {
					at.component = p.Component.Value + component
					if other, ok := taken[at]; ok {
						p.Fail("`%s` overlaps `%s` at location %d", p.Name, other.Name, at.location)
					}
					taken[at] = p
				}
			}
		}
	}
	return starts
}

// maxVaryingWords is the size past which even an unused input or output counts against its limit.
const maxVaryingWords = 1 << 12

func interpolation(p port) glsl.Varying {
	return glsl.Varying{Interpolation: cmp.Or(p.Interpolation, glsl.Smooth), Centroid: p.Centroid, Sample: p.Sample}
}

// connect matches fragment inputs with vertex outputs (OpenGL 4.6, section 7.4.1).
func (l *linker) connect(vertex, fragment *glsl.Shader, located map[slot]port) (varyings []glsl.Varying) {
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
		inputs := ports(input)
		var outputs []port
		if output := named[name{input.APIName(), input.IsBlock}]; output != nil && (input.IsBlock || !input.Location.Given) {
			if !carries(output.Type, input.Type) {
				input.Fail("`%s` differs in type from the vertex output at %s", input.APIName(), output.Position())
			}
			outputs = ports(output)
		}
		for i, in := range inputs {
			var out port
			if in.Location.Given {
				out = located[in.start()]
			} else if outputs != nil {
				out = outputs[i]
			}
			varyings = append(varyings, l.wire(out, in)...)
		}
		if input.IsUsed() {
			components += input.Type.Words()
			l.limit(input.Pos, scene.MaxVaryingComponents, components)
		}
	}
	return varyings
}

// carries reports whether an output's type suits an input's. The names of structs do not count.
func carries(out, in *glsl.Type) bool {
	switch {
	case out.Kind != in.Kind || out.Kind == glsl.Numeric:
		return out == in
	case out.Kind == glsl.Array:
		return out.Length == in.Length && carries(out.Element, in.Element)
	}
	return slices.EqualFunc(out.Fields, in.Fields, func(a, b glsl.Field) bool { return a.Name == b.Name && carries(a.Type, b.Type) })
}

// wire connects an input with an output, which may be absent.
func (l *linker) wire(out, in port) []glsl.Varying {
	varying := interpolation(in)
	switch {
	case out.variable == nil && in.variable.IsUsed():
		in.Fail("no vertex output matches the fragment input `%s`", in.Name)
	case out.variable == nil:
	case !carries(out.Type, in.Type):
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

package link

import (
	"cmp"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

const (
	// maxVaryingWords is the size past which even an unused input or output counts against its limit.
	maxVaryingWords = 1 << 12

	// dualSourceBuffers is GL_MAX_DUAL_SOURCE_DRAW_BUFFERS, on every desktop driver.
	dualSourceBuffers = 1
)

// A port is a user's input or output: a variable, or one member of one block.
type port struct {
	glsl.Field
	variable *glsl.Variable
	word     int // where it starts in the variable
}

func ports(v *glsl.Variable, stage scene.Stage) (all []port) {
	t := v.PortType(stage)
	if !v.IsBlock {
		return []port{{glsl.Field{Pos: v.Pos, Name: v.Name, Type: t, Qualifiers: v.Qualifiers}, v, 0}}
	}
	block := t.Innermost()
	for word, element := 0, 0; word < t.Words(); element++ {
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

// components returns those that the port takes of its i-th location. A struct takes whole locations.
func (p port) components(i int) (first, end int) {
	element := p.Type.Innermost()
	words := cmp.Or(element.Rows*element.Base.Words(), 4)
	if words > 4 { // a dvec3 or a dvec4 goes on in the next location
		words = min(words-i%2*4, 4)
	}
	return p.Component.Value, p.Component.Value + words
}

// canShareLocation reports whether two ports may take different components of one location.
func canShareLocation(a, b port) bool {
	x, y := a.Type.Innermost().Base, b.Type.Innermost().Base
	return x.IsInteger() == y.IsInteger() && x.Bits() == y.Bits() && interpolation(a) == interpolation(b) && a.Patch == b.Patch
}

func userVariables(s *glsl.Shader, storage glsl.Storage) (variables []*glsl.Variable) {
	for _, v := range s.Globals {
		if v.Storage == storage && !v.IsBuiltIn {
			variables = append(variables, v)
		}
	}
	return variables
}

// checkLocations checks the inputs and outputs of a stage. Vertex inputs may overlap (OpenGL 4.6, section 11.1.1).
func (l *linker) checkLocations(s *glsl.Shader) {
	if s.Stage != scene.Vertex {
		l.locate(s, glsl.In, scene.MaxFragmentInputs)
	}
	for _, v := range userVariables(s, glsl.In) {
		if s.Stage == scene.Vertex && v.IsUsed() {
			// Here a vector takes one location, even if it is of doubles.
			l.requireLimit(v.Pos, scene.MaxVertexAttribs, v.Location.Value+count(v.Type, glsl.Numeric)*max(v.Type.Innermost().Columns, 1))
		}
	}
	if s.Stage != scene.Fragment {
		l.locate(s, glsl.Out, scene.MaxVertexOutputs)
		return
	}
	l.locate(s, glsl.Out, scene.MaxDrawBuffers)
	for _, v := range userVariables(s, glsl.Out) {
		if v.Index.Value > 0 && v.Location.Value+glsl.Locations(v.Type) > dualSourceBuffers {
			v.Fail("`%s` has the index 1, which only location 0 can have", v.Name)
		}
	}
}

// locate returns the ports that have locations, by their first slots. It refuses
// overlaps, and locations past a limit on components (GLSL 4.60, section 4.4.1).
func (l *linker) locate(s *glsl.Shader, storage glsl.Storage, limit scene.Limit) map[slot]port {
	starts, taken, sharing := map[slot]port{}, map[slot]port{}, map[slot]port{}
	for _, v := range userVariables(s, storage) {
		if words := v.PortType(s.Stage).Words(); words > maxVaryingWords {
			l.requireLimit(v.Pos, limit, words)
		}
		for _, p := range ports(v, s.Stage) {
			if !p.Location.Given {
				continue
			}
			if end := p.Location.Value + glsl.Locations(p.Type); limit == scene.MaxDrawBuffers {
				l.requireLimit(p.Pos, limit, end)
			} else {
				l.requireLimit(p.Pos, limit, 4*end)
			}
			starts[p.start()] = p
			p.take(taken, sharing)
		}
	}
	return starts
}

// take records the components and the locations that a port occupies, and fails if they clash with an earlier
// port's.
func (p port) take(components, locations map[slot]port) {
	for i := range glsl.Locations(p.Type) {
		at := slot{location: p.Location.Value + i, index: p.Index.Value}
		neighbour, isShared := locations[at]
		locations[at] = p
		first, end := p.components(i)
		for at.component = first; at.component < end; at.component++ {
			if other, ok := components[at]; ok {
				p.Fail("`%s` overlaps `%s` at location %d", p.Name, other.Name, at.location)
			}
			components[at] = p
		}
		if isShared && !canShareLocation(neighbour, p) {
			p.Fail("`%s` shares location %d with `%s`, but not its kind of number and its interpolation", p.Name, at.location, neighbour.Name)
		}
	}
}

package glcall

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// A setting gives values to some elements of a uniform.
type setting struct {
	first, count int
	values       []float64
}

func (s setting) equal(other setting) bool {
	sameBits := func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) } // -0 is not 0
	return s.first == other.first && slices.EqualFunc(s.values, other.values, sameBits)
}

// find returns the uniform that a key such as "list[2]" names, and a setting with as many of the values
// as fill whole elements of it. If the uniform is not active, the count is 0.
func (p *program) find(key string, values []float64) (name string, s setting) {
	name = key
	if _, whole := p.Uniforms[key]; !whole {
		name, s.first = splitElement(key)
	}
	if u, active := p.Uniforms[name]; active {
		s.count = max(min(len(values)/(u.Columns*u.Rows), u.Length-s.first), 0)
		s.values = values[:s.count*u.Columns*u.Rows]
	}
	return name, s
}

func (u Uniform) data(values []float64) *Data {
	if u.Boolean {
		values = slices.Clone(values)
		for i, value := range values {
			if value != 0 {
				values[i] = 1
			}
		}
	}
	data := array(u.Number, values...)
	data.Columns = u.Rows
	return data
}

func elementName(name string, element int) string {
	if element == 0 {
		return name
	}
	return fmt.Sprintf("%s[%d]", name, element)
}

// setUniforms sets the uniforms of the default block. Those that an earlier
// step has set, and this one does not, get their initial values back.
func (b *builder) setUniforms(p *program, uniforms map[string][]float64) {
	earlier := p.settings
	p.settings = map[string][]setting{}
	for _, key := range slices.Sorted(maps.Keys(uniforms)) {
		if name, s := p.find(key, uniforms[key]); s.count > 0 && p.Uniforms[name].Block == "" {
			p.settings[name] = append(p.settings[name], s)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(earlier)) {
		for _, s := range earlier[name] {
			for element := s.first; element < s.first+s.count; element++ {
				if !slices.ContainsFunc(p.settings[name], func(now setting) bool { return now.first <= element && element < now.first+now.count }) {
					b.assign(p, name, element, 1, b.initialValue(p, name, element))
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.settings)) {
		if slices.EqualFunc(earlier[name], p.settings[name], setting.equal) {
			continue
		}
		for _, s := range p.settings[name] {
			b.assign(p, name, s.first, s.count, p.Uniforms[name].data(s.values))
		}
	}
}

func (b *builder) assign(p *program, name string, first, count int, values Arg) {
	u, location := p.Uniforms[name], b.location(p, elementName(name, first))
	switch u.Columns {
	case 1:
		b.call(fmt.Sprint("glProgramUniform", u.Rows, vectorSuffix(u.Number)), p.Object, location, Int(count), values)
	case u.Rows:
		b.call(fmt.Sprintf("glProgramUniformMatrix%dfv", u.Rows), p.Object, location, Int(count), boolean(false), values)
	default:
		b.call(fmt.Sprintf("glProgramUniformMatrix%dx%dfv", u.Columns, u.Rows), p.Object, location, Int(count), boolean(false), values)
	}
}

// initialValue asks, before the first step, what the shader has initialised an element to.
func (b *builder) initialValue(p *program, name string, element int) *Memory {
	u, key := p.Uniforms[name], elementName(name, element)
	if p.initials[key] == nil {
		location := b.location(p, key)
		p.initials[key] = &Memory{Name: key + " initial", Size: 4 * u.Columns * u.Rows}
		b.prepare.callIf(location, "glGetUniform"+vectorSuffix(u.Number), p.Object, location, p.initials[key])
	}
	return p.initials[key]
}

func (b *builder) restoreKeptPrograms() {
	for _, name := range b.scene.ProgramNames() {
		if p := b.programs[name]; p != nil && p.Kept {
			b.setUniforms(p, nil)
		}
	}
	b.release = append(b.release, b.take()...)
}

// blockBuffer makes a buffer for a uniform block that a step binds nothing to. It holds the
// members that the step sets, and zeros elsewhere. In an array of blocks, a step says
// Block[1].member where OpenGL says Block.member.
func (b *builder) blockBuffer(p *program, block string, uniforms map[string][]float64) *Variable {
	type member struct {
		name string
		setting
	}
	var members []member
	family, _, inArray := strings.Cut(block, "[")
	for _, key := range slices.Sorted(maps.Keys(uniforms)) {
		rest, ours := strings.CutPrefix(key, block+".")
		openGLKey := key
		if inArray {
			openGLKey = family + "." + rest
		}
		if name, s := p.find(openGLKey, uniforms[key]); s.count > 0 && p.Uniforms[name].Block == family && (ours || !inArray) {
			members = append(members, member{name, s})
		}
	}
	type description struct {
		program        *program
		block, members string
	}
	return shared(b, description{p, block, fmt.Sprint(members)}, func() *Variable {
		index := b.resourceIndex(p, "GL_UNIFORM_BLOCK", block)
		size, buffer := b.property(p, "GL_UNIFORM_BLOCK", index, "GL_BUFFER_DATA_SIZE"), b.create("Buffers", block, "block")
		b.prepare.callIf(index, "glNamedBufferStorage", buffer, size, null, Enum("GL_DYNAMIC_STORAGE_BIT"))
		b.prepare.callIf(index, "glClearNamedBufferData", buffer, InternalFormat("r8ui"), transferLayout("r8ui"), null)
		for _, m := range members {
			b.storeMember(p, buffer, m.name, m.setting)
		}
		return buffer
	})
}

// storeMember writes values where the driver has laid a member out, one vector at a time.
func (b *builder) storeMember(p *program, buffer *Variable, name string, s setting) {
	u, index := p.Uniforms[name], b.resourceIndex(p, "GL_UNIFORM", name)
	vectors, length, between, within := u.Columns, u.Rows, u.Rows, 1 // the strides are those of the values
	if u.RowMajor && u.Columns > 1 {
		vectors, length, between, within = u.Rows, u.Columns, 1, u.Rows
	}
	for i := range s.count * vectors {
		element, vector := i/vectors, i%vectors
		offset := &Sum{}
		add := func(factor int, property Enum) {
			if factor != 0 {
				offset.Terms = append(offset.Terms, Term{factor, b.property(p, "GL_UNIFORM", index, property)})
			}
		}
		add(1, "GL_OFFSET")
		add(s.first+element, "GL_ARRAY_STRIDE")
		add(vector, "GL_MATRIX_STRIDE")
		values := make([]float64, length)
		for j := range values {
			values[j] = s.values[element*u.Columns*u.Rows+vector*between+j*within]
		}
		b.prepare.callIf(index, "glNamedBufferSubData", buffer, offset, Int(4*length), u.data(values))
	}
}

package glcall

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/glcheck/glcheck/scene"
)

// A Linker links a program with the calls of [Link], and describes the result. It may answer with
// a program that it has linked before. It returns nil for a program that does not link.
type Linker func(name string, p *scene.Program) *Program

// A Program is a linked program with what its shaders declare. It holds nothing that
// differs between drivers, except that it may leave out variables that are not active.
type Program struct {
	Object   *Variable
	Inputs   map[string]scene.Number // the type of each vertex input's components
	Uniforms map[string]Uniform      // an array has no subscript
	Bindings []Binding

	// Kept says that the program will serve other scenes, so its uniforms must get their initial values back.
	Kept bool
}

// A Uniform is a uniform that holds numbers, or an array of such.
type Uniform struct {
	Number        scene.Number // of its components; [scene.Uint] for booleans
	Boolean       bool
	Columns, Rows int
	Length        int // 1 unless it is an array

	Block    string // without a subscript; empty for the default block
	RowMajor bool
}

// A Binding is a block, a sampler, an image or an atomic counter, with the binding point that
// the shader declares. Each element of an array has one, except that counters share theirs.
type Binding struct {
	Name string
	Unit scene.Unit
}

var stageEnums = map[scene.Stage]Enum{
	scene.Vertex: "GL_VERTEX_SHADER", scene.Fragment: "GL_FRAGMENT_SHADER", scene.Compute: "GL_COMPUTE_SHADER",
	scene.Geometry: "GL_GEOMETRY_SHADER", scene.TessControl: "GL_TESS_CONTROL_SHADER", scene.TessEvaluation: "GL_TESS_EVALUATION_SHADER",
}

// A Linking is the calls that compile and link a program, with the objects that they make.
type Linking struct {
	Calls   []Call
	Program *Variable
	Shaders []*Variable // they live as long as the program
}

// Link returns the calls that compile and link a program.
func Link(name string, p *scene.Program) Linking {
	var calls sequence
	l := Linking{Program: calls.get(&Variable{Name: name, Role: "program", Type: Unsigned}, "glCreateProgram")}
	for _, source := range p.Sources() {
		shader := calls.get(&Variable{Name: name, Role: string(source.Stage), Type: Unsigned}, "glCreateShader", stageEnums[source.Stage])
		calls.call("glShaderSource", shader, Int(1), &Source{name + " " + string(source.Stage), inASCII(source.Text())}, null)
		calls.call("glCompileShader", shader)
		calls.call("glAttachShader", l.Program, shader)
		l.Shaders = append(l.Shaders, shader)
	}
	for _, output := range slices.Sorted(maps.Keys(p.Outputs)) {
		calls.call("glBindFragDataLocationIndexed", l.Program, ints(p.Outputs[output].Location, p.Outputs[output].Index), Text(output))
	}
	calls.call("glLinkProgram", l.Program)
	l.Calls = calls
	return l
}

// inASCII replaces NUL and all characters beyond ASCII. Only comments can hold them, but some drivers mishandle them there.
func inASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || r == 0 {
			return '?'
		}
		return r
	}, text)
}

// Identity returns a text that two programs share if and only if they are linked in the same way.
func Identity(p *scene.Program) string {
	var text strings.Builder
	for _, shader := range p.Sources() {
		fmt.Fprintf(&text, "%s %q\n", shader.Stage, shader.Text())
	}
	fmt.Fprint(&text, p.Outputs)
	return text.String()
}

// A program is a linked program while a scene is translated.
type program struct {
	*Program
	units    []int // the binding point that each of Bindings has been given; nil before the first use
	settings map[string][]setting
	initials map[string]*Memory // by the name of the element
	formats  map[[2]string]scene.Format
}

func (b *builder) linkPrograms() {
	linked := map[*Program]*program{} // a linker may answer with one object for several names
	for _, name := range b.scene.ProgramNames() {
		result := b.link(name, b.scene.Programs[name])
		if result != nil && linked[result] == nil {
			linked[result] = &program{Program: result, initials: map[string]*Memory{}, formats: map[[2]string]scene.Format{}}
		}
		b.programs[name] = linked[result]
	}
}

// ask returns the location or the index that a function gives for a name in a program.
func (b *builder) ask(p *program, name, role, function string, args ...Arg) *Variable {
	type question struct {
		program  *program
		function string
		args     [2]Arg
	}
	q := question{program: p, function: function}
	copy(q.args[:], args)
	return shared(b, q, func() *Variable {
		return b.prepare.get(&Variable{Name: name, Role: role, Type: Signed}, function, p.Object, group(args))
	})
}

func (b *builder) location(p *program, name string) *Variable {
	return b.ask(p, name, "location", "glGetUniformLocation", Text(name))
}

func (b *builder) resourceIndex(p *program, kind Enum, name string) *Variable {
	return b.ask(p, name, "index", "glGetProgramResourceIndex", kind, Text(name))
}

// property returns a property of the resource at an index.
func (b *builder) property(p *program, kind Enum, index *Variable, property Enum) *Variable {
	type question struct {
		index    *Variable
		property Enum
	}
	return shared(b, question{index, property}, func() *Variable {
		value := &Variable{Name: index.Name, Role: strings.TrimPrefix(string(property), "GL_"), Type: Signed}
		b.prepare.callIf(index, "glGetProgramResourceiv", p.Object, kind, index, Int(1), Enums{property}, Int(1), null, Address{value})
		return value
	})
}

// splitElement splits "list[2]" into "list" and 2. A name with no subscript at its end is element 0.
func splitElement(name string) (array string, element int) {
	open := strings.LastIndexByte(name, '[')
	if open < 0 || !strings.HasSuffix(name, "]") {
		return name, 0
	}
	element, _ = strconv.Atoi(name[open+1 : len(name)-1]) // what is no number counts as 0
	return name[:open], element
}

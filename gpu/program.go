package gpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// keptPrograms is how many programs outlive their scene. Compiling is most of a
// small case's time, and repeats and neighbouring cases share their shaders.
const keptPrograms = 16

// program returns a linked program. Its error is the driver's log.
func (d *Device) program(shaders []scene.Shader) (*program, error) {
	var source strings.Builder
	for _, shader := range shaders {
		fmt.Fprintf(&source, "%s %q\n", shader.Stage, shader.Text())
	}
	var p *program
	if i := slices.IndexFunc(d.linked, func(p *program) bool { return p.source == source.String() }); i >= 0 {
		p = d.linked[i]
		d.linked = slices.Delete(d.linked, i, i+1)
	} else {
		id, err := link(shaders)
		if err != nil {
			return nil, err
		}
		p = inspect(id)
		p.source = source.String()
	}
	d.linked = append(d.linked, p)
	return p, nil
}

func (d *Device) dropOldPrograms() {
	old := max(len(d.linked)-keptPrograms, 0)
	for _, p := range d.linked[:old] {
		gl.DeleteProgram(p.id)
	}
	d.linked = slices.Delete(d.linked, 0, old)
}

// link compiles and links shaders. Its error is the driver's log.
func link(shaders []scene.Shader) (uint32, error) {
	id := gl.CreateProgram()
	for _, shader := range shaders {
		object := gl.CreateShader(stageEnums[shader.Stage].shader)
		// Only comments can hold other characters, and some drivers stumble over them there.
		source, free := gl.Strs(strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII || r == 0 {
				return '?'
			}
			return r
		}, shader.Text()) + "\x00")
		gl.ShaderSource(object, 1, source, nil)
		free()
		gl.CompileShader(object)
		gl.AttachShader(id, object)
		gl.DeleteShader(object) // it lives as long as the program
		if err := status(object, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); err != nil {
			gl.DeleteProgram(id)
			return 0, fmt.Errorf("%s shader: %w", shader.Stage, err)
		}
	}
	gl.LinkProgram(id)
	if err := status(id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		gl.DeleteProgram(id)
		return 0, fmt.Errorf("link: %w", err)
	}
	return id, nil
}

func status(object, name uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(object, name, &ok); ok != gl.FALSE {
		return nil
	}
	var log [4096]byte
	getLog(object, int32(len(log)), &length, &log[0])
	return errors.New(strings.TrimSpace(string(log[:length])))
}

// A program is a linked program with its active resources, as the driver lists them.
type program struct {
	id            uint32
	source        string
	uniforms      map[string]uniform // by every name that reaches one: a, a[0], a[1]
	opaques       []opaque
	uniformBlocks []block
	storageBlocks []block
	counters      map[string]int        // binding point by name
	initial       map[int32]scene.Words // of the uniforms that steps have set, by location
	changed       []setting             // the uniforms that the last step set, with their initial values
}

type block struct {
	name          string
	binding, size int
}

// An opaque is one sampler or image, or one element of an array of them.
type opaque struct {
	name     string
	location int32
	unit     scene.Unit // as the shader declares it
}

func inspect(id uint32) *program {
	p := &program{id: id, uniforms: map[string]uniform{}, counters: map[string]int{}, initial: map[int32]scene.Words{}}
	for kind, blocks := range map[uint32]*[]block{gl.UNIFORM_BLOCK: &p.uniformBlocks, gl.SHADER_STORAGE_BLOCK: &p.storageBlocks} {
		p.eachResource(kind, func(name string, get func(uint32) int) {
			*blocks = append(*blocks, block{name, get(gl.BUFFER_BINDING), get(gl.BUFFER_DATA_SIZE)})
		})
	}
	p.eachResource(gl.UNIFORM, p.addUniform)
	return p
}

func (p *program) eachResource(kind uint32, visit func(name string, get func(property uint32) int)) {
	var count, longest int32
	gl.GetProgramInterfaceiv(p.id, kind, gl.ACTIVE_RESOURCES, &count)
	gl.GetProgramInterfaceiv(p.id, kind, gl.MAX_NAME_LENGTH, &longest)
	name := make([]byte, longest+1)
	for index := range uint32(count) {
		var length int32
		gl.GetProgramResourceName(p.id, kind, index, int32(len(name)), &length, &name[0])
		visit(string(name[:length]), func(property uint32) int { return p.property(kind, index, property) })
	}
}

func (p *program) property(kind, index, property uint32) int {
	var value int32
	gl.GetProgramResourceiv(p.id, kind, index, 1, &property, 1, nil, &value)
	return int(value)
}

func (p *program) addUniform(name string, get func(uint32) int) {
	base, isArray := strings.CutSuffix(name, "[0]")
	kind, size := uint32(get(gl.TYPE)), get(gl.ARRAY_SIZE)
	if kind == gl.UNSIGNED_INT_ATOMIC_COUNTER {
		buffer := uint32(get(gl.ATOMIC_COUNTER_BUFFER_INDEX))
		base, _, _ = strings.Cut(base, "[")
		p.counters[base] = p.property(gl.ATOMIC_COUNTER_BUFFER, buffer, gl.BUFFER_BINDING)
		return
	}
	shape, isValue := uniformShapes[kind]
	u := uniform{shape: shape, block: get(gl.BLOCK_INDEX), arrayStride: get(gl.ARRAY_STRIDE), matrixStride: get(gl.MATRIX_STRIDE), rowMajor: get(gl.IS_ROW_MAJOR) != 0}
	offset, locations := get(gl.OFFSET), make([]int32, size)
	for i := range size {
		element := base
		if isArray {
			element = fmt.Sprintf("%s[%d]", base, i)
		}
		locations[i] = gl.GetUniformLocation(p.id, gl.Str(element+"\x00"))
		if isValue {
			u.locations, u.offset = locations[i:], offset+i*u.arrayStride
			p.uniforms[element] = u
		} else if locations[i] >= 0 {
			p.addOpaque(element, locations[i], kind)
		}
	}
	if isValue && isArray {
		p.uniforms[base] = p.uniforms[name]
	}
}

func (p *program) addOpaque(name string, location int32, kind uint32) {
	var index int32
	gl.GetUniformiv(p.id, location, &index)
	unit := scene.Unit{Kind: scene.TextureUnit, Index: int(index)}
	if gl.IMAGE_1D <= kind && kind <= gl.UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY {
		unit.Kind = scene.ImageUnit
	}
	p.opaques = append(p.opaques, opaque{name, location, unit})
}

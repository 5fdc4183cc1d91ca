package gpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

// keptPrograms is how many programs outlive their scene. Compiling is most of a
// small case's time, and repeats and neighbouring cases share their shaders.
const keptPrograms = 20

type keptProgram struct {
	*glcall.Program
	identity string
}

// program returns a linked program. Its error is the driver's log.
func (d *Device) program(name string, p *scene.Program) (*glcall.Program, error) {
	kept := keptProgram{identity: glcall.Identity(p)}
	if i := slices.IndexFunc(d.linked, func(other keptProgram) bool { return other.identity == kept.identity }); i >= 0 {
		kept = d.linked[i]
		d.linked = slices.Delete(d.linked, i, i+1)
	} else {
		object, err := d.link(name, p)
		if err != nil {
			return nil, err
		}
		kept.Program = inspect(object)
	}
	d.linked = append(d.linked, kept)
	return kept.Program, nil
}

func (d *Device) dropOldPrograms() {
	old := max(len(d.linked)-keptPrograms, 0)
	for _, p := range d.linked[:old] {
		gl.DeleteProgram(objectName(p.Object))
	}
	d.linked = slices.Delete(d.linked, 0, old)
}

func objectName(v *glcall.Variable) uint32 { return uint32(v.Value()) }

// link compiles and links a program. Its error is the driver's log.
func (d *Device) link(name string, p *scene.Program) (*glcall.Variable, error) {
	linking := glcall.Link(name, p)
	err := d.execute(linking.Calls)
	for i, shader := range linking.Shaders {
		if log := status(objectName(shader), gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); log != nil && err == nil {
			err = fmt.Errorf("%s shader: %w", p.Shaders[i].Stage, log)
		}
		gl.DeleteShader(objectName(shader)) // it lives as long as the program
	}
	id := objectName(linking.Program)
	if log := status(id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); log != nil && err == nil {
		err = fmt.Errorf("link: %w", log)
	}
	if err != nil {
		gl.DeleteProgram(id)
		return nil, err
	}
	return linking.Program, nil
}

func status(object, name uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	get(object, name, &ok)
	if ok != gl.FALSE {
		return nil
	}
	var log [4096]byte
	getLog(object, int32(len(log)), &length, &log[0])
	return errors.New(strings.TrimSpace(string(log[:length])))
}

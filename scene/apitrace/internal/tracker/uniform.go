package tracker

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// A uniforms holds what a program can set in an executable: the values of uniforms and the bindings of blocks.
// The driver chooses most locations and indices, so they are learnt from its answers to the program's queries.
type uniforms struct {
	declarations *declared.Program
	names        []string // of [globalNames]

	variables map[string]*variable
	locations map[int]element

	bindings map[slotName]int // of blocks
	indices  map[slot]string  // the names of resources, by interface and index
	unnamed  map[slot]int     // the locations of resources, whose names the program may ask for later
}

// A slotName is a block's name within its kind.
type slotName struct {
	kind scene.UnitKind
	name string
}

// A variable is a uniform of the default block, or an array of them.
type variable struct {
	base          declared.Base
	columns, rows int
	length        int // 1 if it is no array
	isArray       bool
	isOpaque      bool

	values     []float64 // nil while it has its initial value
	isShared   bool      // a step holds values, so a change needs a copy
	initial    []float64
	isLocated  bool
	isInactive bool // the driver has given it no location
}

type element struct {
	*variable
	index int
}

// readDeclarations gives an executable its uniforms, unless it has them.
func (t *Tracker) readDeclarations(e *executable) {
	if e.uniforms != nil {
		return
	}
	whole := &linked{vertex: e, fragment: e}
	t.build(whole, t.sources(e))
	e.gapReason = cmp.Or(e.gapReason, whole.gapReason)
	e.uniforms = &uniforms{
		declarations: whole.Program, names: globalNames(whole.Program),
		variables: map[string]*variable{}, locations: map[int]element{}, bindings: map[slotName]int{}, indices: map[slot]string{}, unnamed: map[slot]int{},
	}
	add := func(name string, location, length int, v *variable) {
		v.length, v.isArray, e.variables[name] = max(length, 1), length > 0, v
		if location != declared.None {
			e.locate(element{v, 0}, location)
		}
	}
	for _, u := range whole.Uniforms {
		add(u.Name, u.Location, u.Length, &variable{base: u.Type.Base, columns: u.Type.Columns, rows: u.Type.Rows, initial: u.Initializer})
	}
	for _, x := range whole.Textures {
		v := &variable{base: declared.Int, columns: 1, rows: 1, isOpaque: true, initial: make([]float64, max(x.Length, 1))}
		for i := range v.initial {
			if x.Binding != declared.None {
				v.initial[i] = float64(x.Binding + i)
			}
		}
		add(x.Name, x.Location, x.Length, v)
	}
	for _, b := range whole.Blocks {
		e.bindings[slotName{b.Kind, b.Name}] = max(b.Binding, 0)
	}
}

// locate notes the location of an element. Drivers give those after it the next locations, and programs rely on that.
func (u *uniforms) locate(at element, location int) {
	at.isLocated = true
	for i := at.index; i < at.length; i++ {
		if _, isTaken := u.locations[location+i-at.index]; !isTaken || i == at.index {
			u.locations[location+i-at.index] = element{at.variable, i}
		}
	}
}

// learnLocation notes the driver's answer for a name, such as weights[2].
func (u *uniforms) learnLocation(name string, location int) {
	at := element{variable: u.variables[name]}
	if open := strings.LastIndex(name, "["); at.variable == nil && open > 0 && strings.HasSuffix(name, "]") {
		index, err := strconv.ParseUint(name[open+1:len(name)-1], 10, 31)
		if v := u.variables[name[:open]]; v != nil && err == nil && int(index) < v.length {
			at = element{v, int(index)}
		}
	}
	switch {
	case at.variable == nil:
	case location >= 0:
		u.locate(at, location)
	case at.index == 0:
		at.isInactive = true
	}
}

// executableOf reads the name of a linked program.
func (t *Tracker) executableOf(a *args) *executable {
	p := t.linkedProgram(a)
	t.require(p != nil, gl.INVALID_VALUE, "there is no program 0")
	t.readDeclarations(p.executable)
	return p.executable
}

func (t *Tracker) currentExecutable(*args) *executable {
	p := t.program
	if p == nil && t.pipeline != nil {
		p = t.pipeline.active
	}
	t.require(p != nil && p.executable != nil, gl.INVALID_OPERATION, "no program is in use")
	t.readDeclarations(p.executable)
	return p.executable
}

// elementAt returns the uniform at a location. It has no variable if the call has no effect.
func (t *Tracker) elementAt(e *executable, location int) element {
	at, isKnown := e.locations[location]
	if isKnown || location == -1 || e.gapReason != "" {
		return at
	}
	var unlocated []*variable
	for _, v := range e.variables {
		if !v.isLocated && !v.isInactive {
			unlocated = append(unlocated, v)
		}
	}
	t.require(len(unlocated) > 0 && location >= 0, gl.INVALID_OPERATION, "the program has no uniform at that location")
	if len(e.variables) > 1 || location != 0 {
		e.gapReason = fmt.Sprintf("%s sets the uniform at location %d, and the program never asked which that is", t.callName(), location)
		return at
	}
	e.locate(element{unlocated[0], 0}, location)
	return e.locations[location]
}

// A uniformType is what a function such as glUniform3f sets.
type uniformType struct {
	base          declared.Base
	columns, rows int
	isVector      bool // the values come in an array
}

func (t *Tracker) setUniform(e *executable, typ uniformType, a *args) {
	at, size := t.elementAt(e, a.int()), typ.columns*typ.rows
	var values []float64
	if typ.isVector {
		count, transposed := a.int(), typ.columns > 1 && a.bool()
		t.require(count >= 0, gl.INVALID_VALUE, "the count is negative")
		values = a.value().Floats()
		values = values[:min(count, len(values)/size)*size]
		if transposed {
			values = transpose(values, typ.columns, typ.rows)
		}
	} else {
		for range size {
			values = append(values, a.float())
		}
	}
	if at.variable == nil {
		return
	}
	t.require(at.columns == typ.columns && at.rows == typ.rows && (at.base == typ.base || at.base == declared.Bool),
		gl.INVALID_OPERATION, "the function does not suit the type of the uniform")
	t.require(len(values) <= size || at.isArray, gl.INVALID_OPERATION, "the uniform is no array")
	values = values[:min(len(values), (at.length-at.index)*size)]
	t.require(!at.isOpaque || !slices.ContainsFunc(values, func(unit float64) bool { return !(0 <= unit && unit < maxUnits) }), gl.INVALID_VALUE, "there is no such unit")
	if at.values == nil || at.isShared {
		own := make([]float64, at.length*size)
		copy(own, at.current())
		at.values, at.isShared = own, false
	}
	copy(at.values[at.index*size:], values)
}

func (v *variable) current() []float64 {
	if v.values == nil {
		return v.initial
	}
	return v.values
}

// transpose turns matrices that go row by row into ones that go column by column.
func transpose(values []float64, columns, rows int) []float64 {
	size, result := columns*rows, make([]float64, len(values))
	for i := range values {
		within := i % size
		result[i] = values[i-within+within%rows*columns+within/rows]
	}
	return result
}

var blockKinds = map[gl.Enum]scene.UnitKind{gl.UNIFORM_BLOCK: scene.UniformUnit, gl.SHADER_STORAGE_BLOCK: scene.StorageUnit}

// block returns the block with an index, or nil if the trace does not show which that is.
func (u *uniforms) block(kind gl.Enum, index int) *declared.Block {
	name, isKnown := u.indices[slot{kind, index}]
	var candidates []*declared.Block
	for i := range u.declarations.Blocks {
		b := &u.declarations.Blocks[i]
		if b.Kind == blockKinds[kind] && (b.Name == name || b.Name == name+"[0]" || !isKnown && index == 0) {
			candidates = append(candidates, b)
		}
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

func (t *Tracker) blockBinding(kind gl.Enum, a *args) {
	e, index, binding := t.executableOf(a), a.int(), t.index(a.int(), maxUnits)
	t.require(uint32(index) != gl.INVALID_INDEX, gl.INVALID_VALUE, "the program has no such block")
	if b := e.block(kind, index); b != nil {
		e.bindings[slotName{b.Kind, b.Name}] = binding
	} else if e.gapReason == "" {
		e.gapReason = fmt.Sprintf("%s binds block %d, and the program never asked which that is", t.callName(), index)
	}
}

// learnProperty notes the driver's answer about a resource of a program.
func (e *executable) learnProperty(kind gl.Enum, index int, property gl.Enum, value int) {
	const padding = 16 // that a driver may add at the end of a block
	switch b := e.block(kind, index); {
	case property == gl.LOCATION:
		e.learnResourceLocation(kind, e.indices[slot{kind, index}], value)
		e.unnamed[slot{kind, index}] = value
	case b != nil && property == gl.BUFFER_DATA_SIZE && e.gapReason == "":
		if size := b.Size + b.Stride; value <= size-padding || value >= size+padding {
			e.gapReason = fmt.Sprintf("the traced driver gives the block `%s` a layout of its own", b.Name)
		}
	}
}

func (e *executable) learnResourceLocation(kind gl.Enum, name string, location int) {
	switch {
	case kind == gl.UNIFORM:
		e.learnLocation(name, location)
	case kind == gl.PROGRAM_INPUT && 0 <= location && location < genericAttributes:
		e.attributes[strings.TrimSuffix(name, "[0]")] = location
	}
}

// onQuery is for a function that asks about a linked program. One that fails changes nothing, and is no fault.
func onQuery(names string, h func(t *Tracker, e *executable, a *args)) {
	on(names, func(t *Tracker, a *args) {
		if p := t.programs[a.int()]; p != nil && p.executable != nil && !p.isRefused {
			t.readDeclarations(p.executable)
			h(t, p.executable, a)
		}
	})
}

func init() {
	register := func(suffix string, typ uniformType) {
		h := func(t *Tracker, e *executable, a *args) { t.setUniform(e, typ, a) }
		onObject("glUniform"+suffix, (*Tracker).currentExecutable, h)
		onObject("glProgramUniform"+suffix, (*Tracker).executableOf, h)
	}
	for letters, base := range map[string]declared.Base{
		"f": declared.Float, "d": declared.Double, "i": declared.Int, "ui": declared.Uint, "i64": declared.Int64, "ui64": declared.Uint64,
	} {
		for rows := 1; rows <= 4; rows++ {
			register(fmt.Sprint(rows, letters), uniformType{base, 1, rows, false})
			register(fmt.Sprint(rows, letters, "v"), uniformType{base, 1, rows, true})
			for columns := 2; columns <= 4 && rows > 1 && (letters == "f" || letters == "d"); columns++ {
				shape := strings.TrimSuffix(fmt.Sprintf("%dx%d", columns, rows), fmt.Sprint("x", columns))
				register("Matrix"+shape+letters+"v", uniformType{base, columns, rows, true})
			}
		}
	}
	on("glUniformBlockBinding", func(t *Tracker, a *args) { t.blockBinding(gl.UNIFORM_BLOCK, a) })
	on("glShaderStorageBlockBinding", func(t *Tracker, a *args) { t.blockBinding(gl.SHADER_STORAGE_BLOCK, a) })

	onQuery("glGetUniformLocation", func(t *Tracker, e *executable, a *args) { e.learnLocation(a.text(), toInt(t.call.Result)) })
	onQuery("glGetAttribLocation", func(t *Tracker, e *executable, a *args) {
		e.learnResourceLocation(gl.PROGRAM_INPUT, a.text(), toInt(t.call.Result))
	})
	onQuery("glGetProgramResourceLocation", func(t *Tracker, e *executable, a *args) {
		e.learnResourceLocation(a.enum(), a.text(), toInt(t.call.Result))
	})
	onQuery("glGetUniformBlockIndex", func(t *Tracker, e *executable, a *args) {
		e.indices[slot{gl.UNIFORM_BLOCK, toInt(t.call.Result)}] = a.text()
	})
	onQuery("glGetProgramResourceIndex", func(t *Tracker, e *executable, a *args) {
		kind, name := a.enum(), a.text()
		e.indices[slot{kind, toInt(t.call.Result)}] = name
	})
	onQuery("glGetActiveUniformBlockName", func(_ *Tracker, e *executable, a *args) {
		index := a.int()
		e.indices[slot{gl.UNIFORM_BLOCK, index}] = string(a.last().Bytes)
	})
	onQuery("glGetProgramResourceName", func(_ *Tracker, e *executable, a *args) {
		key := slot{a.enum(), a.int()}
		e.indices[key] = string(a.last().Bytes)
		if location, isPending := e.unnamed[key]; isPending {
			e.learnResourceLocation(key.target, e.indices[key], location)
		}
	})
	onQuery("glGetProgramResourceiv", func(_ *Tracker, e *executable, a *args) {
		kind, index, properties, values := a.enum(), a.int(), a.skip(1).ints(), a.skip(2).ints()
		for i := range min(len(properties), len(values)) {
			if properties[i] == gl.ACTIVE_VARIABLES { // it has any number of values
				return
			}
			e.learnProperty(kind, index, gl.Enum(properties[i]), values[i])
		}
	})
}

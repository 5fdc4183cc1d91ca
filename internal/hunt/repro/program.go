package repro

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/glcheck/glcheck/scene"
)

// programs links every program before the first step. Uniforms and bindings stay
// in a program object, so steps that set different ones each get their own.
func (w *writer) programs() {
	for _, name := range w.Scene.ProgramNames() {
		p := w.Scene.Programs[name]
		sources := each(p.Sources(), func(shader scene.Shader) string { return w.source(name, shader) })
		variables := map[string]string{}
		for i, step := range w.Scene.Steps {
			if call := step.Call(); call != nil && call.Program == name && !p.ExpectLinkError && !slices.Contains(w.Rejected, name) {
				if variables[settings(call)] == "" {
					variables[settings(call)] = w.link(name, sources)
				}
				w.linked[i] = variables[settings(call)]
			}
		}
		if len(variables) == 0 {
			w.link(name, sources)
		}
	}
}

func settings(call *scene.Call) string {
	lengths := map[string]int{}
	for name, values := range call.Uniforms {
		lengths[name] = len(values)
	}
	return fmt.Sprint(slices.Sorted(maps.Keys(call.Bind)), lengths)
}

func (w *writer) source(program string, shader scene.Shader) string {
	variable := w.variable(program, string(shader.Stage))
	fmt.Fprintf(&w.data, "static const char %s[] =", variable)
	for _, line := range shader.Lines {
		text := strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII || r == 0 { // as the driver got it from glcheck
				return '?'
			}
			return r
		}, line.Text)
		w.data.WriteString("\n    " + quoted(text+"\n"))
	}
	if len(shader.Lines) == 0 {
		w.data.WriteString(` ""`)
	}
	w.data.WriteString(";\n\n")
	return variable
}

func (w *writer) link(name string, sources []string) string {
	p, variable := w.Scene.Programs[name], w.variable(name, "program")
	w.body.WriteByte('\n')
	w.line("GLuint %s = glCreateProgram();", variable)
	for i, shader := range p.Shaders {
		w.line("add_shader(%s, %s_SHADER, %s);", variable, enum(shader.Stage), sources[i])
	}
	switch what := quoted("link status of " + name); {
	case p.ExpectLinkError:
		w.line("expect(%s, link_program(%s), GL_FALSE, GL_FALSE);", what, variable)
	case slices.Contains(w.Rejected, name):
		w.line("expect(%s, link_program(%s), GL_TRUE, GL_TRUE);", what, variable)
	default:
		w.line(`if (!link_program(%s)) cannot_run("a program does not link");`, variable)
	}
	return variable
}

var uniformBlock = regexp.MustCompile(`\buniform\s+(?:(?:layout\s*\([^)]*\)|//.*|/\*.*?\*/)\s*)*(\w+)\s*(?:(?://.*|/\*.*?\*/)\s*)*\{`)

// uniformBlocks returns the names of the uniform blocks that a program's text declares.
func uniformBlocks(p *scene.Program) (names []string) {
	for _, shader := range p.Sources() {
		for _, match := range uniformBlock.FindAllStringSubmatch(shader.Text(), -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// use makes a program current with the uniforms and bindings of a step.
func (w *writer) use(program string, call *scene.Call) {
	w.line("glUseProgram(%s);", program)
	blocks := uniformBlocks(w.Scene.Programs[call.Program])
	if slices.ContainsFunc(blocks, func(block string) bool { return call.Bind[block] == "" }) {
		w.members(program, call, blocks)
	} else {
		for _, name := range slices.Sorted(maps.Keys(call.Uniforms)) {
			w.line("set_uniform(%s, %s, %s);", program, quoted(name), counted(call.Uniforms[name]))
		}
	}
	w.bind(program, call)
}

func counted(values []float64) string {
	return fmt.Sprintf("%d, %s", len(values), array("double", values, double))
}

// members sets the uniforms of a program that has a block with no buffer.
func (w *writer) members(program string, call *scene.Call, blocks []string) {
	var given uint64
	for key := range call.Bind {
		if unit, ok := scene.ParseUnit(key); ok && unit.Kind == scene.UniformUnit {
			given |= 1 << unit.Index
		}
	}
	w.line("zero_uniform_blocks(%s, 0x%X);", program, given)
	for _, name := range slices.Sorted(maps.Keys(call.Uniforms)) {
		element, member := "NULL", name
		owner, rest, _ := strings.Cut(name, ".")
		if family, _, inArray := strings.Cut(owner, "["); inArray && slices.Contains(blocks, family) {
			element, member = quoted(owner), family+"."+rest
		}
		w.line("set_member(%s, %s, %s, %s);", program, element, quoted(member), counted(call.Uniforms[name]))
	}
}

// bind gives each name the next binding point that the step does not fill by number.
func (w *writer) bind(program string, call *scene.Call) {
	var nextBuffer, nextTexture int
	take := func(next *int, kinds ...scene.UnitKind) int {
		for slices.ContainsFunc(kinds, func(kind scene.UnitKind) bool { return call.Bind[scene.Unit{Kind: kind, Index: *next}.String()] != "" }) {
			*next++
		}
		*next++
		return *next - 1
	}
	// Images have the fewest binding points, so the names that may be one come first.
	keys := slices.SortedFunc(maps.Keys(call.Bind), func(a, b string) int {
		return cmp.Or(cmp.Compare(w.rank(call, a), w.rank(call, b)), cmp.Compare(a, b))
	})
	for _, key := range keys {
		object, m := w.objects[call.Bind[key]], w.Scene.Images[call.Bind[key]]
		format := func() string { return internalFormat(w.Scene.BoundFormat(call, key, call.Bind[key])) }
		switch unit, numbered := scene.ParseUnit(key); {
		case !numbered && m == nil:
			w.line("bind_buffer(%s, %s, %d, %s);", program, quoted(key), take(&nextBuffer, scene.StorageUnit, scene.UniformUnit), object)
		case !numbered:
			w.line("bind_texture(%s, %s, %d, %s, %s, %s);", program, quoted(key), take(&nextTexture, scene.TextureUnit, scene.ImageUnit),
				object, boolean(m.Shape != scene.Flat), format())
		case unit.Kind == scene.TextureUnit:
			w.line("glBindTextureUnit(%d, %s);", unit.Index, object)
		case unit.Kind == scene.ImageUnit:
			w.line("glBindImageTexture(%d, %s, 0, %s, 0, GL_READ_WRITE, %s);", unit.Index, object, boolean(m.Shape != scene.Flat), format())
		default:
			target := map[scene.UnitKind]string{scene.UniformUnit: "UNIFORM", scene.StorageUnit: "SHADER_STORAGE", scene.CounterUnit: "ATOMIC_COUNTER"}[unit.Kind]
			w.line("glBindBufferBase(GL_%s_BUFFER, %d, %s);", target, unit.Index, object)
		}
	}
}

func (w *writer) rank(call *scene.Call, key string) int {
	if _, numbered := scene.ParseUnit(key); numbered {
		return 0
	}
	name, _, _ := strings.Cut(key, "[")
	for _, shader := range w.Scene.Programs[call.Program].Shaders {
		if slices.ContainsFunc(shader.Lines, func(l scene.Line) bool { return strings.Contains(l.Text, "image") && strings.Contains(l.Text, name) }) {
			return 1
		}
	}
	return 2
}

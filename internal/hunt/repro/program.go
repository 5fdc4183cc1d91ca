package repro

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// link writes the calls that link a program, unless it has written them before. It is a [glcall.Linker].
func (w *writer) link(name string, p *scene.Program) *glcall.Program {
	mustFail, rejected := p.ExpectLinkError, slices.Contains(w.Rejected, name)
	identity := glcall.Identity(p)
	if w.programs[identity] != nil && !mustFail && !rejected {
		return w.programs[identity]
	}
	linking := glcall.Link(name, p)
	w.calls(linking.Calls)
	what, status := quoted("link status of "+name), "link_status("+w.names[linking.Program]+")"
	if mustFail || rejected {
		w.needLanguage(p)
		w.line("expect(%s, %s, %s, %[3]s);", what, status, map[bool]string{true: "GL_FALSE", false: "GL_TRUE"}[mustFail])
		return nil
	}
	w.line(`if (!%s) cannot_run("a program does not link");`, status)
	w.programs[identity] = describe(p, w.Driver)
	w.programs[identity].Object = linking.Program
	return w.programs[identity]
}

var (
	version460    = regexp.MustCompile(`(?m)^\s*#\s*version\s+460`)
	usedExtension = regexp.MustCompile(`(?m)^\s*#\s*extension\s+(\w+)\s*:\s*(?:require|enable|warn)`)
)

// needLanguage stops the test on a driver that lacks a part of GLSL which the program uses and the
// faulty driver has. There the program would fail to link, whether or not the bug is present.
func (w *writer) needLanguage(p *scene.Program) {
	var text strings.Builder
	for _, shader := range p.Shaders {
		text.WriteString(shader.Text() + "\n")
	}
	if version460.MatchString(text.String()) {
		w.line("need_glsl_460();")
	}
	needed := map[string]bool{}
	for _, match := range usedExtension.FindAllStringSubmatch(text.String(), -1) {
		name := match[1]
		if w.Driver != nil && !w.Driver.Has(name) {
			continue
		}
		if strings.HasPrefix(name, subgroupExtension) { // OpenGL has one name for all its parts
			name = subgroupExtension
		}
		needed[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		w.line("need_extension(%s);", quoted(name))
	}
}

const subgroupExtension = "GL_KHR_shader_subgroup"

// describe returns what a program declares and uses. It does not ask the faulty driver:
// that may have crashed, or dropped a variable that a correct one needs.
func describe(p *scene.Program, driver *scene.Driver) *glcall.Program {
	described := &glcall.Program{Inputs: map[string]scene.Number{}, Uniforms: map[string]glcall.Uniform{}}
	d, err := reference.DeclarationsFor(p, driver)
	if err != nil { // no step of a judged scene uses such a program
		return described
	}
	bind := func(use declared.Use, name string, kind scene.UnitKind, index int) {
		if use.Used {
			described.Bindings = append(described.Bindings, glcall.Binding{Name: name, Unit: scene.Unit{Kind: kind, Index: max(index, 0)}})
		}
	}
	for _, input := range d.Inputs {
		described.Inputs[input.Name] = uniformOf(input.Type.Innermost(), 0).Number
	}
	for _, u := range d.Uniforms {
		described.Uniforms[u.Name] = uniformOf(u.Type, u.Length)
	}
	for _, block := range d.Blocks {
		bind(block.Use, block.Name, block.Kind, block.Binding)
		if block.Kind == scene.UniformUnit {
			addBlock(described, &block)
		}
	}
	for _, counter := range d.Counters {
		bind(counter.Use, counter.Name, scene.CounterUnit, counter.Binding)
	}
	for _, texture := range d.Textures {
		for i, name := range texture.ElementNames() {
			if texture.Binding == declared.None {
				i = 0
			}
			bind(texture.Use, name, texture.Kind, texture.Binding+i)
		}
	}
	return described
}

var numbers = map[declared.Base]scene.Number{declared.Float: scene.Float, declared.Int: scene.Int, declared.Uint: scene.Uint, declared.Bool: scene.Uint}

func uniformOf(t *declared.Type, length int) glcall.Uniform {
	return glcall.Uniform{
		Number: numbers[t.Base], Boolean: t.Base == declared.Bool, Columns: t.Columns, Rows: t.Rows, Length: max(length, 1), RowMajor: t.RowMajor,
	}
}

// addBlock adds the members of a uniform block, by the names that OpenGL gives them (7.3.1.1).
func addBlock(p *glcall.Program, block *declared.Block) {
	family, _, _ := strings.Cut(block.Name, "[")
	var add func(name string, t *declared.Type)
	add = func(name string, t *declared.Type) {
		switch {
		case t.Members != nil:
			for _, member := range t.Members {
				add(name+"."+member.Name, member.Type)
			}
		case t.Element != nil && t.Element.Base == "":
			for i := range t.Length {
				add(fmt.Sprintf("%s[%d]", name, i), t.Element)
			}
		default:
			u := uniformOf(t.Innermost(), t.Length)
			u.Block = family
			p.Uniforms[name] = u
		}
	}
	for _, member := range block.Members {
		if block.Instance == "" {
			add(member.Name, member.Type)
		} else {
			add(family+"."+member.Name, member.Type)
		}
	}
}

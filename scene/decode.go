package scene

import (
	"errors"
	"io"
	"math/bits"
	"regexp"
	"strings"

	"github.com/glcheck/glcheck/internal/rules"
)

// A decoder builds a Scene from the nodes of one case, and checks everything
// that can be checked without compiling a shader.
type decoder struct {
	loader Loader
	file   string
	scene  *Scene
	source sourceSize
	bytes  int // of all resources so far

	// fills make the resources' content. They run last, so that a scene past a
	// limit is refused before it takes any memory.
	fills        []func()
	contentBytes int // that they make
}

var sceneKeys = []string{
	"version", "about", "rules", "matrix", "when", "buffers", "images", "programs",
	"steps", "checks", "control", "subgroup_sizes", "allow", "$schema",
}

func (d *decoder) decode(root *node) {
	f := root.fields(sceneKeys...)
	s := &Scene{Buffers: map[string]*Buffer{}, Images: map[string]*Image{}, Programs: map[string]*Program{}}
	d.scene = s
	if about := f.optional("about"); about != nil {
		s.About = strings.TrimSpace(about.name())
	}
	for _, rule := range f.optional("rules").oneOrMore() {
		s.Rules = append(s.Rules, ruleID(rule))
	}
	for name, value := range f.optional("buffers").entries() {
		s.Buffers[name.text] = d.buffer(value)
	}
	for name, value := range f.optional("images").entries() {
		if s.Buffers[name.text] != nil {
			name.fail("`%s` names both a buffer and an image", name.text)
		}
		s.Images[name.text] = d.image(value)
	}
	for name, value := range f.optional("programs").entries() {
		s.Programs[name.text] = d.program(value)
	}
	for _, step := range f.optional("steps").leaves() {
		s.Steps = append(s.Steps, d.step(step))
	}
	if len(s.Steps) == 0 && len(s.Programs) == 0 {
		root.fail("the scene has no steps and no programs, so it would test nothing")
	}
	for _, check := range f.optional("checks").leaves() {
		if check.get("golden") != nil {
			s.Goldens = append(s.Goldens, d.golden(check))
		} else {
			s.Checks = append(s.Checks, d.check(check))
		}
	}
	if control := f.optional("control"); control != nil {
		s.Control = defines(control.fields("defines").required("defines"))
	}
	for _, item := range f.optional("subgroup_sizes").oneOrMore() {
		size := item.integer(1, MaxSubgroupSize)
		if bits.OnesCount(uint(size)) != 1 {
			item.fail("a subgroup size is a power of two, and %d is not", size)
		}
		s.SubgroupSizes = append(s.SubgroupSizes, size)
	}
	s.Allow = waivers(f.optional("allow"), true)
}

func ruleID(n *node) RuleID {
	rule, ok := rules.Find(n.name())
	if !ok {
		n.fail("there is no rule `%s`; `glcheck explain` lists them", n.text)
	}
	return RuleID(rule.ID)
}

func (d *decoder) program(n *node) *Program {
	f := n.fields("compute", "vertex", "fragment", "defines", "expect", "outputs")
	program := &Program{Position: n.position(), Defines: defines(f.optional("defines"))}
	if expect := f.optional("expect"); expect != nil {
		program.ExpectLinkError = enum(expect, "link", "link_error") == "link_error"
	}
	for name, n := range f.optional("outputs").entries() {
		if program.Outputs == nil {
			program.Outputs = map[string]OutputLocation{}
		}
		place := append(n.integers(1, 2, 0, MaxDrawBufferCount-1), 0)
		program.Outputs[name.text] = OutputLocation{place[0], place[1]}
	}
	if f.exactlyOne("compute", "vertex") == "compute" {
		f.forbid("cannot share a program with `compute`", "fragment")
	}
	for _, stage := range []Stage{Compute, Vertex, Fragment} {
		for _, source := range f.optional(string(stage)).oneOrMore() {
			program.Shaders = append(program.Shaders, d.shader(stage, source))
		}
	}
	return program
}

func (d *decoder) shader(stage Stage, n *node) Shader {
	var shader Shader
	switch source := n.name(); {
	case n.block:
		shader = NewShader(stage, source, n.blockStart())
	case strings.Contains(source, "\n"): // a quoted string: all of it is on one line of the file
		shader = NewShader(stage, source, n.position())
		for i := range shader.Lines {
			shader.Lines[i].Origin = Position{File: d.file, Line: int(n.line)}
		}
	default:
		file := d.loader.beside(d.file, source)
		text, err := d.loader.read(file, maxShaderBytes)
		if err != nil {
			n.fail("cannot read %s: %v", file, err)
		}
		shader = NewShader(stage, string(text), Position{file, 1, 1})
	}
	shader, err := d.loader.expand(shader, &d.source)
	if err != nil {
		panic(err)
	}
	return shader
}

// withFile gives the file that a node names, and its size, to a reader.
func (d *decoder) withFile(n *node, read func(r io.Reader, size int) error) {
	name := d.loader.beside(d.file, n.name())
	file, err := d.loader.open(name)
	if err != nil {
		n.fail("cannot read %s: %v", name, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	if err == nil {
		err = read(file, int(info.Size()))
	}
	if err != nil {
		n.fail("cannot read %s: %v", name, withoutPath(err))
	}
}

var macroName = regexp.MustCompile(`^[A-Za-z_]\w*(\([\w, ]*\))?$`)

func defines(n *node) map[string]string {
	macros := map[string]string{}
	for name, value := range n.entries() {
		if !macroName.MatchString(name.text) {
			name.fail("`%s` cannot be the name of a macro", name.text)
		}
		macros[name.text] = spliced(value)
	}
	return macros
}

func (d *decoder) bufferName(n *node) string {
	if d.scene.Images[n.name()] != nil {
		n.fail("`%s` is an image, and a buffer is needed here", n.text)
	}
	return declared(n, "buffer", d.scene.Buffers)
}

func (d *decoder) imageName(n *node) string {
	if d.scene.Buffers[n.name()] != nil {
		n.fail("`%s` is a buffer, and an image is needed here", n.text)
	}
	return declared(n, "image", d.scene.Images)
}

func (d *decoder) resourceName(n *node) string {
	if s := d.scene; s.Buffers[n.name()] == nil && s.Images[n.text] == nil {
		n.fail("no buffer or image is named `%s`; %s", n.text, Suggest(n.text, append(s.BufferNames(), s.ImageNames()...)))
	}
	return n.text
}

func declared[T any](n *node, kind string, among map[string]*T) string {
	if among[n.name()] == nil {
		n.fail("no %s is named `%s`; %s", kind, n.text, Suggest(n.text, sortedKeys(among)))
	}
	return n.text
}

// values reads numbers, each of which must fit the type at its index.
func values(n *node, typeAt func(int) Number) []float64 {
	var numbers []float64
	for i, leaf := range n.leaves() {
		value := leaf.number()
		if number := typeAt(i); !number.holds(value) {
			leaf.fail("%s does not fit an integer of %d bits", leaf.text, number.Bits)
		}
		numbers = append(numbers, value)
	}
	if len(numbers) == 0 {
		n.fail("expected at least one number")
	}
	return numbers
}

func channelValues(n *node, format Format) []float64 {
	channels := format.Channels()
	if count := len(n.leaves()); count > 4 {
		n.fail("a texel has at most 4 channels, not %d", count)
	}
	numbers := values(n, func(i int) Number { return channels[min(i, len(channels)-1)].Number })
	if format.IsDepth() {
		n.leaves()[0].between(0, 1)
	}
	return numbers[:min(len(numbers), len(channels))]
}

package scene

import (
	"strings"

	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// key names a value in a table, and describes it for editors.
var key = codec.K

// root is the top level of a scene file. Programs are read first, since a buffer
// may be laid out as a struct of theirs.
func (c *coder) root() codec.Table {
	s := c.scene
	about := codec.Scalar(&s.About, func(n *tree.Node) string { return strings.TrimSpace(n.Name()) }, emit.Prose, codec.NameSchema)
	paths := codec.List(new([]string), codec.Name).Alias() // see readSourceSettings
	control := codec.Object(key("defines", c.defines(&s.Control).Required(), "")).OmitIf(len(s.Control) == 0)
	return codec.Table{Keys: []codec.Key{
		key("version", codec.Int(new(FormatVersion)).Required(), "The version of the format: 1."),
		key("about", about, "One line on what the scene shows."),
		key("rules", codec.List(&s.Rules, c.rule), "Ids of the rules that the scene tests, such as IL-6."),
		key("matrix", codec.Described(codec.Anything), "Names and their values. There is one case for each combination, with ${name} replaced."),
		key("when", codec.Bool(new(false)), "Keeps only those combinations of the matrix for which this is true."),
		key("must_compile", codec.Bool(&s.MustCompile), "A program that is expected not to link must still compile."),
		key("subgroup_sizes", codec.List(&s.SubgroupSizes, codec.Int), "The subgroup sizes that the scene is meant for; all by default."),
		key("include_paths", paths, "Folders in which the shaders' includes are sought."),
		key("prelude", paths, "Files that go at the top of every shader. They may carry the #version."),
		key("programs", declarations(&s.Programs, c.program), "Programs by name."),
		key("buffers", declarations(&s.Buffers, c.buffer), "Buffers by name. They hold zeros unless they are given content."),
		key("images", declarations(&s.Images, c.image), "Textures by name. They hold zeros unless they are given content."),
		key("steps", c.steps(), "They run in order, with no barrier between them."),
		key("checks", c.checkList(), "Expectations that hold for both sides. Every resource is compared without being named here."),
		key("control", control, "Removes the scene's protection, to show that it can race."),
		key("allow", c.waivers(), "Waivers: findings and warnings that are accepted, so that the case goes on."),
		key("$schema", codec.Described(codec.NameSchema), "For editors; glcheck passes over it."),
	}}
}

// declarations is a map of things by name, each on a line of its own.
func declarations[T any](p *map[string]*T, of func(name string, declared *T) codec.Value) codec.Value {
	each := func(name string, declared **T) codec.Value {
		return codec.Pointer(declared, func(declared *T) codec.Value { return of(name, declared) })
	}
	return codec.Map(p, each).WrittenBy(func() emit.Text { return codec.MapEntries(*p, each).Block() })
}

func (c *coder) rule(id *RuleID) codec.Value {
	return codec.Name(id).Then(func(n *tree.Node) {
		c.enforce(n, func(v *validator) { v.rule(*id) })
		rule, _ := rules.Find(n.Text)
		*id = RuleID(rule.ID)
	})
}

func (c *coder) defines(macros *map[string]string) codec.Value {
	body := func(text *string) codec.Value { return codec.Scalar(text, tree.Spliced, emit.Quote, codec.Anything) }
	return codec.Map(macros, codec.AnyKey(body)).Then(func(n *tree.Node) {
		for name := range n.Entries() {
			c.enforce(name, func(v *validator) { v.macro(name.Text) })
		}
	})
}

func (c *coder) program(_ string, p *Program) codec.Value {
	expect := codec.Either(&p.ExpectLinkError, "link", "link_error")
	output := func(o *OutputLocation) codec.Value {
		return codec.Tuple(1, codec.Int(&o.Location), codec.Int(&o.Index))
	}
	keys := []codec.Key{
		key("expect", expect, "link_error: the program must fail to compile or link."),
		key("defines", c.defines(&p.Defines), "Macros that are defined after the #version line."),
		key("outputs", codec.Map(&p.Outputs, codec.AnyKey(output)), "The location, or [location, index], of fragment outputs that have no layout qualifier."),
	}
	for _, stage := range stages {
		keys = append(keys, key(string(stage), c.shaders(p, stage), "A path, or the source itself if it has a line break. A list links several."))
	}
	return codec.Table{Keys: keys, Block: true, Finish: func(n *tree.Node) {
		p.Position = positionOf(n)
		ensure(&p.Defines)
	}}.Value()
}

// ensure replaces a nil map by an empty one, so that a Go program can add to a loaded scene.
func ensure[K comparable, V any](m *map[K]V) {
	if *m == nil {
		*m = map[K]V{}
	}
}

// shaders is the value of a stage's key: the program's shaders of that stage.
func (c *coder) shaders(p *Program, stage Stage) codec.Value {
	shaders := p.shadersOf(stage)
	source := func(shader *Shader) codec.Value {
		return codec.Value{
			Read:   func(n *tree.Node) { p.Shaders = append(p.Shaders, c.shader(p, stage, n)) },
			Write:  func() emit.Text { return emit.Literal(shader.Text()) },
			Schema: codec.NameSchema,
		}
	}
	return codec.List(&shaders, source).WrittenBy(func() emit.Text {
		texts := codec.Each(shaders, source)
		if len(texts) == 1 {
			return texts[0]
		}
		return emit.Bullets(texts...)
	})
}

// bufferName is the name of a buffer that the scene declares.
func (c *coder) bufferName(name *string) codec.Value {
	return codec.Name(name).Then(func(n *tree.Node) { c.enforce(n, func(v *validator) { v.bufferNamed(*name) }) })
}

func (c *coder) imageName(name *string) codec.Value {
	return codec.Name(name).Then(func(n *tree.Node) { c.enforce(n, func(v *validator) { v.imageNamed(*name) }) })
}

// resourceKeys are the two ways to name a resource. The table must ask for exactly one.
func (c *coder) resourceKeys(name *string) []codec.Key {
	isImage := c.scene.Images[*name] != nil
	return []codec.Key{key("buffer", c.bufferName(name).OmitIf(isImage), ""), key("image", c.imageName(name).OmitIf(!isImage), "")}
}

func rectangle(r *Rect) codec.Value {
	return codec.Tuple(4, codec.Int(&r.X), codec.Int(&r.Y), codec.Int(&r.Width), codec.Int(&r.Height)).Named("rectangle")
}

func optionalRectangle(r **Rect) codec.Value { return codec.Pointer(r, rectangle).OrOff() }

func formatName(f *Format) codec.Value { return codec.Enum(f, formats...).Named("format") }

func elementType(number *Number) codec.Value { return codec.Words(number, elementTypes) }

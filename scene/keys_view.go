package scene

import (
	"cmp"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// A viewUse is what a step does with a view. It decides what `layer` alone means.
type viewUse int

const (
	forShaders   viewUse = iota // the shader sees that layer as a 1D or 2D texture
	forTransfers                // only that layer is touched
	forAttaching                // nothing more, since an attachment is always one layer
)

// viewTable returns the keys that name a resource and a view of it, followed by more keys of the step.
func (c *coder) viewTable(name *string, v *View, use viewUse, more ...codec.Key) codec.Table {
	layers := codec.CountOrAll(&v.Layers)
	if v.Layers == 0 && v.Layer != 0 && v.Shape == "" && use != forAttaching {
		layers = layers.OmitIf(false).WrittenBy(func() emit.Text { return "all" })
	}
	sampler := func(s *Sampler) codec.Value {
		m := cmp.Or(c.scene.Images[*name], &Image{})
		return codec.Table{Keys: samplerKeys(s, m), Finish: func(n *tree.Node) { s.fillDefaults(n, m) }}.Value()
	}
	keys := append(c.resourceKeys(name),
		key("offset", codec.Int(&v.Offset), "The first byte of a buffer."),
		key("size", codec.Between(&v.Size, 1, maxResourceBytes), "In bytes. By default the range reaches to the end."),
		key("level", codec.Int(&v.Level), "The first mip level."),
		key("levels", codec.CountOrAll(&v.Levels), "How many mip levels; all the rest by default."),
		key("layer", codec.Int(&v.Layer), "A layer, a face of a cube or a slice. With layers or shape, the first."),
		key("layers", layers, "How many layers."),
		key("shape", codec.Enum(&v.Shape, shapes...).Named("shape"), "How a shader sees the image."),
		key("format", formatName(&v.Format), "Reinterprets an image's bits, or makes a buffer texture."),
		key("sampler", codec.Pointer(&v.Sampler, sampler).Named("sampler"), "Takes the place of the image's own."),
		key("swizzle", swizzle(&v.Swizzle), "Four of r, g, b, a, 0 and 1, as in bgr1."),
		key("stencil", codec.Bool(&v.Stencil), "A sampler reads stencil, not depth."),
	)
	return codec.Table{Keys: append(keys, more...), Finish: func(n *tree.Node) {
		n.ExactlyOne("buffer", "image")
		c.enforce(n, func(rules *validator) { rules.part(Part{*name, *v}) })
		if m := c.scene.Images[*name]; m != nil && n.Has("layer") && !n.Has("layers") && !n.Has("shape") {
			v.pickLayer(m, use)
		}
	}}
}

func (v *View) pickLayer(m *Image, use viewUse) {
	switch {
	case use == forAttaching:
	case use == forTransfers:
		v.Layers = 1
	case m.Shape == RowArray:
		v.Shape = Row
	case m.Shape != Row && m.Shape != Rectangle:
		v.Shape = Flat
	}
}

// part is the name of a resource, or a map that stands for a view of one.
func (c *coder) part(name *string, v *View, use viewUse) codec.Value {
	whole := codec.Name(name).Then(func(n *tree.Node) { c.enforce(n, func(v *validator) { v.resourceNamed(*name) }) })
	// The table is made only when it is needed, which is seldom.
	view := codec.Value{
		Read:   func(n *tree.Node) { c.viewTable(name, v, use).Read(n) },
		Schema: func() codec.Schema { return c.viewTable(name, v, use).Value().Schema() },
	}
	return whole.Or((*tree.Node).IsMap, view).Named("view").WrittenBy(func() emit.Text {
		if *v == (View{}) {
			return whole.Write()
		}
		return c.viewTable(name, v, use).Value().Write()
	})
}

func (c *coder) transferPart(p *Part) codec.Value { return c.part(&p.Resource, &p.View, forTransfers) }

func swizzle(p *[4]Swizzle) codec.Value {
	read := func(n *tree.Node) (sources [4]Swizzle) {
		var letters strings.Builder
		for _, item := range n.OneOrMore() {
			letters.WriteString(strings.ToLower(item.Name()))
		}
		if letters.Len() != len(sources) {
			n.Fail("a swizzle is four of r, g, b, a, 0 and 1, as in bgr1")
		}
		for i := range sources {
			sources[i] = Swizzle(letters.String()[i : i+1])
		}
		return sources
	}
	write := func(sources [4]Swizzle) (text emit.Text) {
		for i, source := range sources {
			text += emit.Text(cmp.Or(source, swizzles[i]))
		}
		return text
	}
	return codec.Scalar(p, read, write, codec.Nested("names", codec.NameSchema))
}

// attachmentKeys are the colour and depth attachments of a draw or a clear.
func (c *coder) attachmentKeys(names *[]string, views *[]View, depth *string, depthView *View) []codec.Key {
	parts := colorParts(*names, *views)
	isNone := func(n *tree.Node) bool { return n.IsOff() && c.scene.Images[n.Text] == nil }
	attachment := func(p *Part) codec.Value {
		v := c.part(&p.Resource, &p.View, forAttaching)
		if p.Resource == "" {
			v = v.WrittenBy(c.noneText)
		}
		return v.Or(isNone, codec.Off)
	}
	color := codec.List(&parts, attachment).Then(func(*tree.Node) {
		for i, p := range parts {
			*names = append(*names, p.Resource)
			if p.View != (View{}) {
				*views = append(append(*views, make([]View, i-len(*views))...), p.View)
			}
		}
	})
	return []codec.Key{
		key("color", color, "Colour attachments by draw buffer; none skips one."),
		key("depth", c.part(depth, depthView, forAttaching).Or(isNone, codec.Off), "The attachment with depth, stencil or both."),
	}
}

// noneText writes a draw buffer with no attachment, even if an image is called none.
func (c *coder) noneText() emit.Text {
	if c.scene.Images["none"] != nil {
		return "null"
	}
	return "none"
}

// bindings is what a call binds, with the views.
func (c *coder) bindings(call *Call) codec.Value {
	parts := make(map[string]Part, len(call.Bind))
	for name, resource := range call.Bind {
		parts[name] = Part{resource, call.Views[name]}
	}
	binding := func(p *Part) codec.Value { return c.part(&p.Resource, &p.View, forShaders) }
	return codec.Map(&parts, codec.AnyKey(binding)).Then(func(*tree.Node) {
		ensure(&call.Bind)
		for name, p := range parts {
			call.Bind[name] = p.Resource
			if p.View != (View{}) {
				ensure(&call.Views)
				call.Views[name] = p.View
			}
		}
	})
}

// samplerKeys describe how an image is sampled. The table must call [Sampler.fillDefaults].
func samplerKeys(s *Sampler, m *Image) []codec.Key {
	filter := func(f *Filter) codec.Value { return codec.Enum(f, filters...) }
	both := []Filter{s.Min, s.Mag}
	minAndMag := codec.Uniform(both, filter).Then(func(*tree.Node) { s.Min, s.Mag = both[0], both[1] })
	mip := codec.Words(&s.Mip, map[string]Filter{"nearest": Nearest, "linear": Linear, "none": ""})
	wrap := codec.Uniform(s.Wrap[:], func(w *Wrap) codec.Value { return codec.Enum(w, wraps...).Named("wrap") })
	lod := func(r *LODRange) codec.Value { return codec.Tuple(2, codec.Float(&r.Min), codec.Float(&r.Max)) }
	return []codec.Key{
		key("filter", minAndMag.OmitIf(s.Min == Nearest && s.Mag == Nearest), "One filter, or [minifying, magnifying]."),
		key("mip_filter", mip.OmitIf(s.Mip == s.defaultMip(m)), "Between mip levels. It follows filter by default."),
		key("wrap", wrap.OmitIf(s.Wrap == defaultWrap(m)), "One mode, or one for each axis."),
		key("border", codec.Color(&s.Border), "The colour for clamp_to_border."),
		key("compare", comparison(&s.Compare).OrOff(), "For shadow samplers."),
		key("bias", codec.Float(&s.Bias), "Added to the level of detail."),
		key("lod", codec.Pointer(&s.LODRange, lod).OrOff(), "[min, max] of the level of detail."),
		key("anisotropy", codec.Float(&s.Anisotropy).OrOff(), "The most that a driver may use."),
	}
}

// fillDefaults sets what a file left out, once the image's shape and levels are known.
func (s *Sampler) fillDefaults(n *tree.Node, m *Image) {
	s.Min, s.Mag = cmp.Or(s.Min, Nearest), cmp.Or(s.Mag, Nearest)
	if !n.Has("mip_filter") {
		s.Mip = s.defaultMip(m)
	}
	if s.Wrap[0] == "" {
		s.Wrap = defaultWrap(m)
	}
}

func (s *Sampler) defaultMip(m *Image) Filter {
	if m.Levels > 1 {
		return s.Min
	}
	return ""
}

func defaultWrap(m *Image) [3]Wrap {
	if m.Shape == Rectangle {
		return [3]Wrap{ClampToEdge, ClampToEdge, ClampToEdge}
	}
	return [3]Wrap{Repeat, Repeat, Repeat}
}

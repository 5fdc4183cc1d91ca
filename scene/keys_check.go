package scene

import (
	"slices"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// A checkEntry is an item of `checks`. It stands for a golden image, or for one or more checks.
type checkEntry struct {
	Check
	golden        string
	sample, layer *int
}

func (c *coder) checkList() codec.Value {
	entries := make([]checkEntry, len(c.scene.Checks))
	for i, check := range c.scene.Checks {
		e := &entries[i]
		e.Check = check
		switch m := c.scene.Images[check.Resource]; {
		case m == nil || check.Plane == EveryPlane || len(check.OneOf) == 0:
		case m.Samples > 1 && m.Layers > 1:
			e.layer, e.sample = new(check.Plane/m.Samples), new(check.Plane%m.Samples)
		case m.planeKey() == "sample":
			e.sample = new(check.Plane)
		default:
			e.layer = new(check.Plane)
		}
	}
	return codec.Leaves("checks", &entries, c.check)
}

func (c *coder) check(e *checkEntry) codec.Value {
	place := ""
	if e.Region != nil {
		place = e.Region.checkKey()
	}
	pixel := func(r *Rect) codec.Value {
		return codec.Tuple(2, codec.Int(&r.X), codec.Int(&r.Y)).Then(func(*tree.Node) { r.Width, r.Height = 1, 1 })
	}
	plane := func(p *int) codec.Value { return codec.Between(p, 0, maxImageSide) }
	equals := codec.Value{Write: func() emit.Text { return emit.Decimals(e.OneOf[0]) }, Schema: elementsSchema}
	oneOf := codec.Value{Write: func() emit.Text { return emit.Sequence(e.OneOf, emit.Decimals) }, Schema: elementsSchema}
	saysNothing := len(e.OneOf) == 0 && e.Unordered == nil && !e.Ignore
	keys := append(c.resourceKeys(&e.Resource),
		key("at", codec.Int(&e.At), "The first element."),
		key("record", codec.Described(codec.IntegerSchema), "In place of at: the first record."),
		key("level", codec.Int(&e.Level), "The mip level."),
		key("pixel", codec.Pointer(&e.Region, pixel).OmitIf(place != "pixel"), "[x, y], from the bottom left."),
		key("region", optionalRectangle(&e.Region).OmitIf(place != "region"), "[x, y, width, height]."),
		key("sample", codec.Pointer(&e.sample, plane), ""),
		key("layer", codec.Pointer(&e.layer, plane), "A layer, a face of a cube or a slice."),
		key("equals", equals.OmitIf(e.Alternatives || len(e.OneOf) == 0), "Elements of a buffer, or the leading channels of an image."),
		key("one_of", oneOf.OmitIf(!e.Alternatives), "Several legal values, in place of equals."),
		key("unordered", codec.Pointer(&e.Unordered, e.list), "A list whose records may come in any order."),
		key("golden", codec.Name(&e.golden), "A PNG file that the reference's image must equal. --update-golden writes it."),
		key("ignore", codec.Bool(&e.Ignore), "Scratch data."),
		key("tolerance", e.tolerance().OmitIf(e.Tolerance == 0 && !saysNothing), "Extra absolute tolerance on floats; in an expected texel, also one for each channel."),
	)
	return codec.Table{Keys: keys, Finish: func(n *tree.Node) {
		e.Position = positionOf(n)
		if n.Has("golden") {
			c.addGolden(e, n)
		} else {
			c.addChecks(e, n)
		}
	}}.Value()
}

func (e *checkEntry) tolerance() codec.Value {
	each := codec.Color(&e.ChannelTolerances).Then(func(*tree.Node) { e.Tolerance = slices.Max(e.ChannelTolerances[:]) })
	v := codec.Float(&e.Tolerance).Or((*tree.Node).IsList, each)
	if !each.Omit() {
		return v.WrittenBy(each.Write)
	}
	return v
}

func (e *checkEntry) list(l *List) codec.Value {
	return codec.Object(
		key("record", codec.Default(&l.Record, new(1), codec.Int).OmitIf(false), "Elements in a record."),
		key("count", codec.Name(&l.Count).Required(), "The buffer that holds the number of records."),
		key("at", codec.Int(&e.At).Alias(), "The list's first element."),
		key("count_at", codec.Int(&l.CountAt), "The counter's element."),
		key("capacity", codec.Between(&l.Capacity, 1, maxResourceBytes), "Records that fit, if the list may overflow."),
	)
}

func (c *coder) addGolden(e *checkEntry, n *tree.Node) {
	n.Forbid("does not go with `golden`", "buffer", "equals", "one_of", "at", "record", "level", "pixel", "region", "sample", "layer", "unordered", "ignore")
	n.Required("image")
	if n.Get("tolerance").IsList() {
		n.Get("tolerance").Fail("a golden image has one tolerance")
	}
	golden := Golden{Position: e.Position, Image: e.Resource, File: c.loader.beside(c.file, e.golden), Tolerance: e.Tolerance}
	c.enforce(n, func(v *validator) { v.golden(golden) })
	c.loader.observe(golden.File)
	c.scene.Goldens = append(c.scene.Goldens, golden)
}

func (c *coder) addChecks(e *checkEntry, n *tree.Node) {
	if n.ExactlyOne("buffer", "image") == "buffer" {
		n.Forbid("is for an image", "level", "pixel", "region", "sample", "layer")
		c.countInRecords(e, n)
	} else {
		n.Forbid("is for a buffer", "at", "record", "unordered")
		n.AtMostOne("pixel", "region")
	}
	switch n.AtMostOne("equals", "one_of", "unordered") {
	case "equals":
		if n.Has("buffer") && holdsRecords(n.Get("equals")) {
			c.add(n, c.memberChecks(e, n.Get("equals"))...)
			return
		}
		e.OneOf = [][]float64{codec.ReadNumbers(n.Get("equals"))}
	case "one_of":
		e.Alternatives = true
		for _, alternative := range n.Get("one_of").List() {
			e.OneOf = append(e.OneOf, codec.ReadNumbers(alternative))
		}
	case "":
		if !n.Has("tolerance") && !n.Has("ignore") {
			n.Fail("a check needs `equals`, `one_of`, `unordered`, `golden`, `tolerance` or `ignore`")
		}
		n.Forbid("needs `equals` or `one_of`: a tolerance and `ignore` hold for a whole resource", "at", "record", "level", "pixel", "region", "sample", "layer")
	}
	for _, plane := range c.planes(e, n) {
		check := e.Check
		check.Plane = plane
		c.add(n, check)
	}
}

func (c *coder) add(n *tree.Node, checks ...Check) {
	for _, check := range checks {
		c.scene.Checks, c.checks = append(c.scene.Checks, check), append(c.checks, n)
	}
}

// countInRecords turns `record` into an element, and makes a struct the record of an unordered list.
func (c *coder) countInRecords(e *checkEntry, n *tree.Node) {
	b := c.scene.Buffers[e.Resource]
	if n.AtMostOne("at", "record") == "record" {
		e.At = len(b.Record) * n.Get("record").Integer(0, (b.Length-1)/len(b.Record))
	}
	if e.Unordered != nil && c.structs.of[b] != nil && !n.Get("unordered").Has("record") {
		e.Unordered.Record = len(b.Record)
	}
}

// planes returns the planes that an entry names, one check for each. Only a multisample array gives several: a
// layer stands for all its samples, and a sample for all layers.
func (c *coder) planes(e *checkEntry, n *tree.Node) (planes []int) {
	m := c.scene.Images[e.Resource]
	if e.sample == nil && e.layer == nil {
		return []int{EveryPlane}
	}
	if m.Samples == 1 || m.Layers == 1 {
		return []int{n.Get(n.AtMostOne("sample", "layer")).Integer(0, maxImageSide)}
	}
	span := func(key string, count int) (first, end int) {
		if !n.Has(key) {
			return 0, count
		}
		first = n.Get(key).Integer(0, count-1)
		return first, first + 1
	}
	firstLayer, endLayer := span("layer", m.Layers)
	firstSample, endSample := span("sample", m.Samples)
	for layer := firstLayer; layer < endLayer; layer++ {
		for sample := firstSample; sample < endSample; sample++ {
			planes = append(planes, layer*m.Samples+sample)
		}
	}
	return planes
}

package scene

import (
	"math"
	"path"
	"strings"
)

var checkKeys = []string{"buffer", "image", "equals", "one_of", "at", "pixel", "region", "sample", "layer", "unordered", "tolerance", "ignore", "golden", "level"}

func (d *decoder) golden(n *node) Golden {
	f := n.fields(checkKeys...)
	f.forbid("does not go with `golden`", "buffer", "equals", "one_of", "at", "pixel", "region", "sample", "layer", "unordered", "ignore")
	file := f.required("golden")
	if !strings.EqualFold(path.Ext(file.name()), ".png") {
		file.fail("a golden image is a .png file")
	}
	g := Golden{Position: n.position(), Image: d.imageName(f.required("image")), File: d.loader.beside(d.file, file.text)}
	if tolerance := f.optional("tolerance"); tolerance != nil {
		g.Tolerance = tolerance.between(0, math.MaxFloat32)
	}
	return g
}

func (d *decoder) check(n *node) Check {
	f := n.fields(checkKeys...)
	c := Check{Position: n.position(), Plane: EveryPlane, Ignore: f.optional("ignore").boolean(false)}
	if tolerance := f.optional("tolerance"); tolerance != nil {
		c.Tolerance = tolerance.between(0, math.MaxFloat32)
	}
	var expected []*node
	switch f.atMostOne("equals", "one_of", "unordered") {
	case "equals":
		expected = []*node{f.required("equals")}
	case "one_of":
		if expected, c.Alternatives = f.required("one_of").list(), true; len(expected) == 0 {
			f.required("one_of").fail("`one_of` needs at least one alternative")
		}
	case "":
		if f.optional("tolerance") == nil && f.optional("ignore") == nil {
			n.fail("a check needs `equals`, `one_of`, `unordered`, `golden`, `tolerance` or `ignore`")
		}
		f.forbid("needs `equals` or `one_of`: a tolerance and `ignore` hold for a whole resource", "at", "pixel", "region", "sample", "layer")
	}
	if f.exactlyOne("buffer", "image") == "buffer" {
		d.bufferCheck(&c, f, expected)
	} else {
		d.imageCheck(&c, f, expected)
	}
	for i, alternative := range c.OneOf {
		if len(alternative) != len(c.OneOf[0]) {
			expected[i].fail("the alternatives of `one_of` have one length")
		}
	}
	return c
}

func (d *decoder) bufferCheck(c *Check, f fields, expected []*node) {
	f.forbid("is for an image", "pixel", "region", "sample", "layer")
	c.Resource = d.bufferName(f.required("buffer"))
	buffer := d.scene.Buffers[c.Resource]
	c.At = f.optional("at").integerOr(0, 0, buffer.Length-1)
	for _, n := range expected {
		numbers := values(n, func(i int) Number { return buffer.Type(c.At + i) })
		if c.At+len(numbers) > buffer.Length {
			n.fail("%d values from index %d run past the %d elements of `%s`", len(numbers), c.At, buffer.Length, c.Resource)
		}
		c.OneOf = append(c.OneOf, numbers)
	}
	if unordered := f.optional("unordered"); unordered != nil {
		d.listCheck(c, unordered, buffer)
	}
}

func (d *decoder) listCheck(c *Check, n *node, buffer *Buffer) {
	f := n.fields("record", "count", "at", "count_at", "capacity")
	c.At = f.optional("at").integerOr(c.At, 0, buffer.Length-1)
	list := &List{Record: f.optional("record").integerOr(1, 1, buffer.Length-c.At), Count: d.bufferName(f.required("count"))}
	counter := d.scene.Buffers[list.Count]
	list.CountAt = f.optional("count_at").integerOr(0, 0, counter.Length-1)
	list.Capacity = f.optional("capacity").integerOr(0, 1, (buffer.Length-c.At)/list.Record)
	if !counter.Type(list.CountAt).IsInteger() {
		f.required("count").fail("the counter of a list is an integer")
	}
	for i := range len(buffer.Record) {
		if buffer.Type(c.At+i) != buffer.Type(c.At+i+list.Record) {
			n.fail("records of %d elements do not line up with the `type` of `%s`", list.Record, c.Resource)
		}
	}
	c.Unordered = list
}

func (d *decoder) imageCheck(c *Check, f fields, expected []*node) {
	f.forbid("is for a buffer", "at", "unordered")
	c.Resource = d.imageName(f.required("image"))
	m := d.scene.Images[c.Resource]
	for _, n := range expected {
		if count, channels := len(n.leaves()), len(m.Format.Channels()); count > channels {
			n.fail("%s has %d channels, not %d", m.Format, channels, count)
		}
		for i, leaf := range n.leaves() {
			if m.Format.Channels()[i].Encoding == Unorm {
				leaf.between(0, 1) // 255 would be taken for 1
			}
		}
		c.OneOf = append(c.OneOf, channelValues(n, m.Format))
	}
	c.Level = f.optional("level").integerOr(0, 0, m.Levels-1)
	level := m.Level(c.Level)
	if m.Samples > 1 && m.Layers > 1 && (f.optional("sample") != nil || f.optional("layer") != nil) {
		c.Plane = f.required("layer").integer(0, m.Layers-1)*m.Samples + f.required("sample").integer(0, m.Samples-1)
	} else {
		c.Plane = f.optional(f.atMostOne("sample", "layer")).integerOr(EveryPlane, 0, level.Planes-1)
	}
	place := f.atMostOne("pixel", "region")
	switch place {
	case "pixel":
		pixel := f.required("pixel").integers(2, 2, 0, maxImageSide)
		c.Region = &Rect{pixel[0], pixel[1], 1, 1}
	case "region":
		c.Region = rect(f.required("region"), 0)
	}
	if r := c.Region; r != nil && (r.Width*r.Height == 0 || r.X+r.Width > level.Width || r.Y+r.Height > level.Height) {
		f.required(place).fail("this is not within `%s`, which is %d by %d", c.Resource, level.Width, level.Height)
	}
}

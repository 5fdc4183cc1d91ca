package scene

import (
	"math"
	"path"
	"slices"
	"strings"
)

func (v *validator) golden(g Golden) {
	v.at("image").imageNamed(g.Image)
	if !strings.EqualFold(path.Ext(g.File), ".png") {
		v.at("golden").fail("a golden image is a .png file")
	}
	v.at("tolerance").within(g.Tolerance, 0, math.MaxFloat32)
}

func (v *validator) check(c *Check) {
	v.resourceNamed(c.Resource)
	v.at("tolerance").within(c.Tolerance, 0, math.MaxFloat32)
	if c.ChannelTolerances != [4]float64{} {
		v.at("tolerance").channelTolerances(c)
	}
	switch {
	case c.Alternatives && len(c.OneOf) == 0:
		v.at("one_of").fail("`one_of` needs at least one alternative")
	case !c.Alternatives && len(c.OneOf) > 1:
		v.fail("a check with several acceptable values must set Alternatives")
	case c.Unordered != nil && len(c.OneOf) > 0:
		v.fail("`unordered` and expected values exclude each other")
	case c.Unordered == nil && len(c.OneOf) == 0 && (c.At != 0 || c.Region != nil || c.Level != 0 || c.Plane > 0):
		v.fail("a place needs `equals` or `one_of`: a tolerance and `ignore` hold for a whole resource")
	}
	for i, values := range c.OneOf {
		if len(values) == 0 {
			v.expected(c, i).fail("expected at least one number")
		}
		if len(values) != len(c.OneOf[0]) {
			v.expected(c, i).fail("the alternatives of `one_of` have one length")
		}
	}
	if b := v.Buffers[c.Resource]; b != nil {
		v.bufferCheck(c, b)
	} else {
		v.imageCheck(c, v.Images[c.Resource])
	}
}

func (v *validator) channelTolerances(c *Check) {
	if v.Images[c.Resource] == nil || len(c.OneOf) == 0 {
		v.fail("a tolerance for each channel needs an image, and `equals` or `one_of`")
	}
	for i, tolerance := range c.ChannelTolerances {
		v.leaf(i).within(tolerance, 0, math.MaxFloat32)
	}
	if c.Tolerance != slices.Max(c.ChannelTolerances[:]) {
		v.fail("Tolerance must be the largest of ChannelTolerances")
	}
}

// expected returns the place of one of a check's acceptable values.
func (v *validator) expected(c *Check, index int) *validator {
	if c.Alternatives {
		return v.at("one_of").item(index)
	}
	return v.at("equals")
}

func (v *validator) bufferCheck(c *Check, b *Buffer) {
	if c.Region != nil || c.Level != 0 || c.Plane != 0 && c.Plane != EveryPlane {
		v.fail("`%s` is a buffer, and has no pixels, samples, layers or levels", c.Resource)
	}
	v.at("at").between(c.At, 0, b.Length-1)
	for i, values := range c.OneOf {
		v.expected(c, i).fits(values, func(i int) Number { return b.Type(c.At + i) })
		if c.At+len(values) > b.Length {
			v.expected(c, i).fail("%d values from index %d run past the %d elements of `%s`", len(values), c.At, b.Length, c.Resource)
		}
	}
	if c.Unordered != nil {
		v.at("unordered").list(c, b)
	}
}

func (v *validator) list(c *Check, b *Buffer) {
	list := c.Unordered
	v.at("record").between(list.Record, 1, b.Length-c.At)
	counter := v.at("count").bufferNamed(list.Count)
	v.at("count_at").between(list.CountAt, 0, counter.Length-1)
	v.at("capacity").between(list.Capacity, 0, (b.Length-c.At)/list.Record)
	if !counter.Type(list.CountAt).IsInteger() {
		v.at("count").fail("the counter of a list is an integer")
	}
	for i := range len(b.Record) {
		if b.Type(c.At+i) != b.Type(c.At+i+list.Record) {
			v.fail("records of %d elements do not line up with the `type` of `%s`", list.Record, c.Resource)
		}
	}
}

func (v *validator) imageCheck(c *Check, m *Image) {
	if c.At != 0 || c.Unordered != nil {
		v.fail("`%s` is an image, and `at` and `unordered` are for a buffer", c.Resource)
	}
	channels := m.Format.Channels()
	for i, values := range c.OneOf {
		at := v.expected(c, i)
		if len(values) > len(channels) {
			at.fail("%s has %d channels, not %d", m.Format, len(channels), len(values))
		}
		at.texel(values, m.Format)
		for j, value := range values {
			if channels[j].Encoding == Unorm {
				at.leaf(j).within(value, 0, 1) // 255 would be taken for 1
			}
		}
	}
	v.at("level").between(c.Level, 0, m.Levels-1)
	if c.Plane != EveryPlane {
		v.at(m.planeKey()).between(c.Plane, 0, m.Level(c.Level).Planes-1)
	}
	if r := c.Region; r != nil {
		at := v.at(r.checkKey())
		at.region(r, c.Resource, c.Level)
		if r.Width == 0 || r.Height == 0 {
			at.fail("the region is empty, so the check could not fail")
		}
	}
}

// planeKey returns what a check calls the planes of an image.
func (m *Image) planeKey() string {
	if m.Shape == Flat {
		return "sample"
	}
	return "layer"
}

// checkKey returns what a check calls a rectangle.
func (r *Rect) checkKey() string {
	if r.Width == 1 && r.Height == 1 {
		return "pixel"
	}
	return "region"
}

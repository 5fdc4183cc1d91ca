package scene

import "slices"

// A Check adds an expectation that holds for both sides, or changes how one
// resource is compared.
type Check struct {
	Position Position
	Resource string

	// OneOf holds the acceptable values: elements from At in a buffer, the
	// leading channels in an image. A plain expectation has one entry. With
	// Alternatives set, these elements are not compared between the sides.
	OneOf        [][]float64
	Alternatives bool

	At     int   // first element of a buffer
	Region *Rect // nil: every pixel
	Plane  int   // sample or layer; EveryPlane for all
	Level  int   // mip level

	Unordered *List

	// SlotFields has a bit for each of a record's first 64 elements. A set bit means that the element depends
	// on the record's place in the unordered list, as a slot number does. No file can set it: glcheck works it
	// out.
	SlotFields uint64

	// Tolerance is an extra absolute tolerance on floats: for this
	// expectation if there is one, else for the whole resource.
	Tolerance float64
	Ignore    bool

	// ChannelTolerances, unless all are zero, holds each channel of an expected texel to
	// a tolerance of its own. Tolerance is then the largest of them.
	ChannelTolerances [4]float64
}

// ToleranceOf returns how far a channel may be from the expected value.
func (c *Check) ToleranceOf(channel int) float64 {
	if c.ChannelTolerances == [4]float64{} {
		return c.Tolerance
	}
	return c.ChannelTolerances[channel]
}

// A Golden asks for an image, as the reference renders it by default, to equal a PNG file.
type Golden struct {
	Position  Position
	Image     string
	File      string
	Tolerance float64 // absolute, for each channel
}

// Ignores reports whether a check marks a resource as scratch data.
func (s *Scene) Ignores(resource string) bool {
	return slices.ContainsFunc(s.Checks, func(c Check) bool { return c.Ignore && c.Resource == resource })
}

// EveryPlane makes a check hold for all samples or layers.
const EveryPlane = -1

// A List declares that records from [Check.At] on may come in any order.
type List struct {
	Record   int    // elements in a record
	Count    string // the buffer that holds the number of records
	CountAt  int
	Capacity int // records that fit when the count overflows; 0 if it never does
}

// Records returns how many records of an unordered check a capture holds, and
// whether more may have been meant for the list.
func (s *Scene) Records(check *Check, capture *Capture) (records int, full bool) {
	list := check.Unordered
	count := int(s.Buffers[list.Count].Get(capture.Resources[list.Count], list.CountAt))
	if list.Capacity > 0 && count >= list.Capacity {
		return list.Capacity, true
	}
	return min(count, (s.Buffers[check.Resource].Length-check.At)/list.Record), false
}

package assemble

import "github.com/glcheck/glcheck/scene"

// A Component is where one component of an attribute lies, and what its bits stand for (10.3.2, 10.3.8).
type Component struct {
	scene.Number      // normalized if the attribute is
	Offset, Size int  // of the bytes that hold it, within an element
	Shift        uint // of its bits, within those bytes
	ElementSize  int  // the bytes of all components
}

var packedWidths = map[scene.Packing][4]uint8{
	scene.Int2101010: {10, 10, 10, 2}, scene.Uint2101010: {10, 10, 10, 2}, scene.Float10F11F11F: {11, 11, 10},
}

var packedEncodings = map[scene.Packing]scene.Encoding{
	scene.Int2101010: scene.Signed, scene.Uint2101010: scene.Unsigned, scene.Float10F11F11F: scene.Floating,
}

// ComponentOf locates a component of an attribute. It reports false for one that the attribute lacks.
func ComponentOf(a *scene.Attribute, component int) (c Component, ok bool) {
	if component >= a.Components {
		return c, false
	}
	if a.BGRA && component%2 == 0 {
		component = 2 - component
	}
	size := int(a.Type.Bits / 8)
	c = Component{Number: a.Type, Offset: component * size, Size: size, ElementSize: a.Components * size}
	if a.Packing != "" {
		widths := packedWidths[a.Packing]
		c = Component{Number: scene.Number{Encoding: packedEncodings[a.Packing], Bits: widths[component]}, Size: 4, ElementSize: 4}
		for _, bits := range widths[:component] {
			c.Shift += uint(bits)
		}
	}
	switch {
	case a.Normalized && c.Encoding == scene.Unsigned:
		c.Encoding = scene.Unorm
	case a.Normalized && c.Encoding == scene.Signed:
		c.Encoding = scene.Snorm
	}
	return c, c.Bits > 0
}

// Element returns the element of an attribute that a vertex reads (10.3.4).
func Element(a *scene.Attribute, vertex, instance, baseInstance uint32) int {
	if a.Divisor > 0 {
		return int(instance)/a.Divisor + int(baseInstance)
	}
	return int(vertex)
}

// Default returns a component that no array supplies: that of a constant, which may be nil, or else of (0, 0, 0, 1).
func Default(constant []float64, component int, isFloat bool) uint32 {
	value := float64(component / 3)
	if component < len(constant) {
		value = constant[component]
	}
	if isFloat {
		return scene.Float.Code(value)
	}
	return uint32(int64(value))
}

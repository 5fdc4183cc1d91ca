package pipeline

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// This file feeds the inputs of a vertex shader (10.2, 10.3).

// fetchAttribute reads one component of an attribute.
func (d *draw) fetchAttribute(words simd.Register, input glsl.Word, batch []vertex) {
	location, index := bind.Location(input)
	a, isFloat := d.Attributes[location], input.Variable.Type.Innermost().Base == glsl.Float
	c, ok := assemble.ComponentOf(&a, index)
	if !ok {
		simd.Fill(words, assemble.Default(d.Constants[location], index, isFloat))
		return
	}
	source := d.elements(a.Buffer, c.Size)
	isPlain := c.Bits == 32 && (a.Offset|a.Stride)%4 == 0 && (c.Number == scene.Float || !isFloat) && a.Divisor == 0 && source.Shadow == nil
	isCopied := isPlain && copyAttribute(words, batch, source.Words, &a, c.Offset/4)
	if isCopied {
		return
	}
	for lane := range batch {
		element := batch[lane].element(&a)
		offset := a.Offset + element*a.Stride
		if offset+c.ElementSize > len(source.bytes) {
			words[lane] = 0
			if int32(batch[lane].id) >= 0 { // or it has its own finding
				d.attributePastEnd(&a, input, element)
			}
			continue
		}
		d.fetch(hazard.Attributes, source.Resource, offset+c.Offset, c.Size)
		words[lane] = convert(source.read(offset+c.Offset)>>c.Shift&c.Mask(), c.Number, isFloat)
	}
}

// convert returns a component as an input of the shader has it. An integer input is never normalized.
func convert(code uint32, number scene.Number, isFloat bool) uint32 {
	switch unused := 32 - number.Bits; {
	case isFloat && number != scene.Float:
		return arith.Word(float32(number.Value(code)))
	case number.Encoding == scene.Signed || number.Encoding == scene.Snorm:
		return uint32(int32(code) << unused >> unused)
	}
	return code
}

// copyAttribute fetches a component that is an aligned word and needs no conversion. It gives up at a vertex past the end.
func copyAttribute(words simd.Register, batch []vertex, buffer scene.Words, a *scene.Attribute, component int) (isDone bool) {
	first, end, stride := a.Offset/4+component, len(buffer)-(a.Components-1-component), a.Stride/4
	if first >= end {
		return false
	}
	buffer, words = buffer[first:end], words[:len(batch)]
	for lane := range batch {
		at := uint(batch[lane].id) * uint(stride)
		if at >= uint(len(buffer)) {
			return false
		}
		words[lane] = buffer[at]
	}
	return true
}

func (d *draw) attributePastEnd(a *scene.Attribute, input glsl.Word, element int) {
	if d.watcher != nil {
		d.watcher.Fault("MEM-7", fmt.Sprintf("the attribute `%s` is read past the end of %s", input.Variable.Name, d.scene.ResourceName(a.Buffer)),
			"make the buffer larger, or draw fewer vertices or instances", fmt.Sprintf("it is read at index %d", element))
	}
}

// unsetInputs returns the words of integer vertex inputs that nothing feeds. The
// current value of an attribute starts as floats, which they cannot read (10.2.1).
func (c *command) unsetInputs() (words []glsl.Word) {
	if c.vertex == nil {
		return nil
	}
	for _, input := range c.vertex.fast.Inputs {
		if c.isUnset(input.Word) {
			words = append(words, input.Word)
		}
	}
	return words
}

func (c *command) isUnset(input glsl.Word) bool {
	if input.Variable.IsBuiltIn || input.Variable.Type.Innermost().Base == glsl.Float {
		return false
	}
	location, _ := bind.Location(input)
	return c.Attributes[location].Buffer == "" && c.Constants[location] == nil
}

// attributeTaints sets the taints of one component of a vertex input.
func (d *draw) attributeTaints(taints simd.Register, input glsl.Word, batch []vertex) {
	clear(taints)
	if d.isUnset(input) {
		simd.Fill(taints, d.watcher.Source(ir.Origin{
			Pos: input.Variable.Pos, Rule: "VAL-1",
			Mend: d.detector.Advice("feed it from a buffer in the draw's `attributes`", "enable its array, or give it a value with glVertexAttribI"),
			What: fmt.Sprintf("the integer input `%s` has no attribute, and the default value is defined only for floats", input.Variable.Name),
		}, hazard.Extent{}))
		return
	}
	location, index := bind.Location(input)
	a := d.Attributes[location]
	if c, ok := assemble.ComponentOf(&a, index); ok {
		for lane := range batch {
			taints[lane] = d.resources[a.Buffer].Taints.OfBytes(a.Offset+batch[lane].element(&a)*a.Stride+c.Offset, c.Size)
		}
	}
}

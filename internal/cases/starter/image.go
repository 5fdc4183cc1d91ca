package starter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
)

const (
	minSide   = 4
	cubeFaces = 6
	samples   = 4 // every driver offers this many for formats that are not integer
)

// extent returns the width, height and layers that give each invocation a texel.
func (d *draft) extent(shape scene.Shape) [3]int {
	width, height, layers := max(d.grid[0], minSide), max(d.grid[1], minSide), max(d.grid[2], minSide)
	switch shape {
	case scene.Row, scene.RowArray:
		height = 1
	case scene.Cube, scene.CubeArray:
		width = max(width, height)
		height, layers = width, cubeFaces
	case scene.Flat, scene.Array, scene.Volume, scene.Rectangle:
	}
	return [3]int{width, height, layers}
}

// formatFor returns a format for a sampler, an output, or an image that declares none.
func formatFor(base declared.Base) scene.Format {
	return cmp.Or(map[declared.Base]scene.Format{declared.Int: "rgba32i", declared.Uint: "rgba32ui"}[base], "rgba32f")
}

func (d *draft) addTexture(t declared.Texture) {
	name := ""
	for _, element := range t.ElementNames() {
		// The elements of an array can share what none of them writes.
		if name == "" || t.Written {
			name = d.newResource(element, t.Use)
			d.addTexels(name, t)
		}
		binding := quote(name)
		if t.Shape == "" {
			binding = fmt.Sprintf("{buffer: %s, format: %s}", binding, cmp.Or(t.Format, formatFor(t.Base)))
		}
		d.bind = append(d.bind, quote(element)+": "+binding)
	}
}

func (d *draft) addTexels(name string, t declared.Texture) {
	if t.Shape == "" {
		const texelWords = 4 // at most
		r := newRecord(wordBytes)
		d.describeWords(r, bareName(t.Name), &declared.Type{Name: string(t.Base), Base: t.Base, Columns: 1, Rows: 1}, 0)
		words := texelWords * d.invocations() * d.plan.elementsEach
		d.buffers = append(d.buffers, fmt.Sprintf("%s: {length: %d, %s} # %s", quote(name), words, d.content(name, r, t.Use, words), t.TypeName))
		return
	}
	isSampler := t.Kind == scene.TextureUnit
	format := cmp.Or(t.Format, formatFor(t.Base))
	switch {
	case t.Shadow:
		format = "depth32f"
	case isSampler && t.Base == declared.Float:
		format = "rgba16f"
	}
	scale := pick(d, "size "+name, 1, 2, 4)
	if !t.Written { // a source is often larger than its target, or read beside the invocation's own texel
		scale *= pick(d, "source scale", 1, 2, 4)
	}
	fields := append([]string{"format: " + string(format)}, shapeFields(t.Shape, d.extent(t.Shape), scale)...)
	if t.Multisample {
		fields = append(fields, fmt.Sprintf("samples: %d, round_up: true", samples))
	}
	content := d.texels(name, t, format)
	if content != "" {
		fields = append(fields, content)
	}
	if isSampler && !t.Multisample {
		fields = append(fields, d.samplerFields(name, t)...)
	}
	d.images = append(d.images, fmt.Sprintf("%s: {%s} # %s", quote(name), strings.Join(fields, ", "), t.TypeName))
}

func shapeFields(shape scene.Shape, extent [3]int, scale int) []string {
	size := []int{extent[0] * scale, extent[1] * scale}
	if shape == scene.Row || shape == scene.RowArray {
		size[1] = 1
	}
	if shape == scene.Volume {
		size = append(size, extent[2]*scale)
	}
	fields := []string{"size: " + inlineList(size)}
	if shape != scene.Flat && shape != scene.Array && shape != scene.Volume {
		fields = append(fields, "shape: "+string(shape))
	}
	if shape == scene.Array || shape == scene.RowArray || shape == scene.CubeArray {
		fields = append(fields, fmt.Sprint("layers: ", extent[2]))
	}
	return fields
}

// texels returns the key that gives an image its content, or "" for zeros.
func (d *draft) texels(name string, t declared.Texture, format scene.Format) string {
	fill := func(values ...float64) string { return "fill: " + inlineList(values[:len(format.Channels())]) }
	var options []string
	switch {
	case t.WriteOnly:
		return ""
	case t.Base != declared.Float && t.Written:
		options = []string{"", fill(1, 1, 1, 1)}
	case t.Base != declared.Float:
		options = []string{d.random(1), fill(1, 1, 1, 1), ""}
	default:
		options = []string{d.random(1), fill(0.25, 0.5, 0.75, 1), fill(1, 1, 1, 1), ""}
	}
	if t.Multisample { // OpenGL can clear a multisample image, but not upload to it
		options = slices.DeleteFunc(options, func(option string) bool { return option == d.random(1) })
	}
	return pick(d, "content "+name, options...)
}

func (d *draft) samplerFields(name string, t declared.Texture) (fields []string) {
	hasMipmaps := t.Shape != scene.Rectangle && pick(d, "levels "+name, false, true)
	if hasMipmaps {
		fields = append(fields, "mipmaps: true")
	}
	if t.Base == declared.Float {
		fields = append(fields, "filter: linear")
	}
	if t.Shadow {
		fields = append(fields, "compare: lequal")
	}
	return append(fields, "wrap: clamp_to_edge")
}

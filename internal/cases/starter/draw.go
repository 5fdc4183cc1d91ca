package starter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
)

// The values of the vertices of one triangle. No edge passes through the centre of a pixel.
var (
	positions    = [][4]float64{{-0.875, -0.75, 0, 1}, {0.8125, -0.625, 0, 1}, {-0.125, 0.875, 0, 1}}
	normals      = [][4]float64{{0, 0, 1, 1}, {0, 0.6, 0.8, 1}, {0.6, 0, 0.8, 1}}
	tangents     = [][4]float64{{1, 0, 0, 1}, {1, 0, 0, 1}, {0.8, 0, -0.6, 1}}
	otherFloats  = [][4]float64{{0.125, 0.25, 0.75, 1}, {0.875, 0.25, 0.5, 1}, {0.5, 0.75, 0.25, 1}}
	otherNumbers = make([][4]float64, len(positions))
)

func (d *draft) addDraw() {
	d.addAttachments()
	// A shader with no inputs often makes a quad from gl_VertexID.
	vertices := len(positions)
	if !slices.ContainsFunc(d.Inputs, func(input declared.Port) bool { return input.Used }) {
		vertices = pick(d, "vertices", 3, 6)
	}
	d.step = append(d.step, fmt.Sprintf("vertices: {count: %d}", vertices))
	var attributes []string
	for _, input := range d.Inputs {
		if input.Used {
			attributes = append(attributes, d.addInput(input)...)
		}
	}
	if attributes != nil {
		d.step = slices.Concat(d.step, []string{"attributes:"}, attributes)
	}
}

func (d *draft) addAttachments() {
	size := inlineList([]int{drawSide, drawSide})
	var colors []string
	attach := func(location int, variable string, base declared.Base) {
		for len(colors) <= location {
			colors = append(colors, "none")
		}
		if colors[location] == "none" {
			name := d.newResource(variable, declared.Use{Written: true})
			d.images = append(d.images, fmt.Sprintf("%s: {format: %s, size: %s}", quote(name), attachmentFormat(base, d.channels(location)), size))
			colors[location] = quote(name)
		}
	}
	for _, output := range d.Outputs {
		for i := range output.Locations {
			if output.Written && output.Index == 0 {
				attach(max(output.Location, 0)+i, output.Name, output.Type.Innermost().Base)
			}
		}
	}
	if d.mentions["gl_FragColor"]+d.mentions["gl_FragData"] > 0 {
		attach(0, "color", declared.Float)
	}
	if colors != nil {
		d.step = append(d.step, "color: ["+strings.Join(colors, ", ")+"]")
	}
	switch {
	case d.mentions["gl_FragDepth"] > 0 || colors == nil && d.written == nil:
		name := d.newResource("depth", declared.Use{Written: true})
		d.images = append(d.images, fmt.Sprintf("%s: {format: depth32f, size: %s, fill: 1}", quote(name), size))
		d.step = append(d.step, "depth: "+quote(name), "state: {depth_test: lequal}")
	case colors == nil:
		d.step = append(d.step, "size: "+size)
	}
}

// channels returns how many channels the outputs at a location have. Any further one would be undefined.
func (d *draft) channels(location int) (count int) {
	for _, output := range d.Outputs {
		if first := max(output.Location, 0); output.Written && first <= location && location < first+output.Locations {
			count = max(count, output.Component+output.Type.Innermost().Rows)
		}
	}
	return cmp.Or(count, 4)
}

func attachmentFormat(base declared.Base, channels int) scene.Format {
	switch {
	case channels == 3 && base == declared.Float:
		return "r11f_g11f_b10f"
	case channels == 4 && base == declared.Float:
		return "rgba16f"
	}
	// Three integer channels cannot be drawn to on every driver, so the last is dropped.
	return scene.Format([]string{"r", "rg", "rg", "rgba"}[channels-1] + strings.TrimPrefix(string(formatFor(base)), "rgba"))
}

// addInput returns the lines under `attributes`. An array or a matrix has one for each location.
func (d *draft) addInput(input declared.Port) (lines []string) {
	t := input.Type.Innermost()
	for i := range input.Locations {
		variable, vertices := input.Name, d.vertexValues(input)
		if input.Locations > 1 {
			variable = fmt.Sprintf("%s[%d]", input.Name, i)
		}
		rows := make([]string, len(vertices))
		for v, values := range vertices {
			if t.Columns > 1 {
				copy(values[:], identity(t)[i%t.Columns*t.Rows:])
			}
			rows[v] = inlineList(values[:t.Rows])
		}
		name := d.newResource(variable, declared.Use{})
		d.buffers = append(d.buffers, fmt.Sprintf("%s: {type: %s, data: %s}", quote(name), cmp.Or(elementTypes[t.Base], "uint"), inlineList(rows)))
		lines = append(lines, fmt.Sprintf("  %s: {buffer: %s, components: %d}", quote(variable), quote(name), t.Rows))
	}
	return lines
}

func (d *draft) vertexValues(input declared.Port) [][4]float64 {
	isPosition := func(p declared.Port) bool {
		return hasWord(p.Name, "pos position vertex") && !hasWord(p.Name, "normal color uv tex coord")
	}
	switch {
	case !isFloat(input.Type.Innermost().Base):
		return otherNumbers
	case hasWord(input.Name, "normal"):
		return normals
	case hasWord(input.Name, "tangent"):
		return tangents
	case isPosition(input) || !slices.ContainsFunc(d.Inputs, isPosition) && input.Name == d.Inputs[0].Name:
		return pick(d, "input "+input.Name, positions, otherFloats)
	}
	return pick(d, "input "+input.Name, otherFloats, positions)
}

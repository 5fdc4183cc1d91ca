package gpu

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// The probes measure a device's profile. Each is an ordinary scene. They report
// what they see; whether that is legal is for the caller to judge.

const rectangleVertex = `#version 450
uniform vec2 size;
in vec4 rectangle; // left, bottom, right, top, in pixels

void main() {
    vec2 corner = vec2(gl_VertexID % 2 == 0 ? rectangle.x : rectangle.z, gl_VertexID < 2 ? rectangle.y : rectangle.w);
    gl_Position = vec4(corner / size * 2.0 - 1.0, 0.0, 1.0);
}
`

// A probe's fragment shader is attachedFragment or bareFragment, with white or maskNibbles as its colour.
const (
	attachedFragment = `#version 450
uniform int shift;
out vec4 color;
void main() { color = %s; }
`
	// With no attachment, a buffer is filled as the image would be.
	bareFragment = `#version 450
uniform int shift;
uniform vec2 size;
layout(std430) writeonly buffer Target { uint target[]; };
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), extent = ivec2(size);
    for (int s = 0; s < 32; s++)
        if ((gl_SampleMaskIn[0] >> s & 1) != 0) target[(s * extent.y + pixel.y) * extent.x + pixel.x] = packUnorm4x8(%s);
}
`
	white = "vec4(1.0)"

	// Four bits of the mask go into the top of each 8-bit channel. Adding 8 keeps rounding from changing them.
	maskNibbles = "vec4(((ivec4(gl_SampleMaskIn[0]) >> (shift + ivec4(0, 4, 8, 12))) & 15) * 16 + 8) / 255.0"

	subgroupCompute = `#version 450
#extension GL_ARB_shader_ballot : require
layout(local_size_x = 1) in;
layout(std430) buffer Size { uint size; };
void main() { size = gl_SubGroupSizeARB; }
`
)

// wordSamples is how many samples gl_SampleMaskIn[0] can show.
const wordSamples = 32

// rectangleScene draws rectangles of a colour into a resource named target, laid out as an rgba8 image.
func rectangleScene(width, height int, layout scene.Layout, color string, rectangles []float64) *scene.Scene {
	buffer := &scene.Buffer{Record: []scene.Number{scene.Float}, Length: len(rectangles)}
	buffer.Data = buffer.Filled(rectangles)
	draw := &scene.Draw{
		Call:  scene.Call{Program: "probe", Uniforms: map[string][]float64{"size": {float64(width), float64(height)}}},
		Width: width, Height: height, Topology: scene.TriangleStrip,
		Attributes: map[string]scene.Attribute{"rectangle": {Buffer: "rectangles", Type: scene.Float, Components: 4, Stride: 16, Divisor: 1}},
		Vertices:   scene.Vertices{Count: 4, Instances: len(rectangles) / 4},
	}
	s, fragment := &scene.Scene{Buffers: map[string]*scene.Buffer{"rectangles": buffer}, Steps: []scene.Step{{Draw: draw}}}, attachedFragment
	if layout.Bare {
		s.Buffers["target"] = &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: width * height * wordSamples}
		fragment, draw.Samples, draw.Bind = bareFragment, layout.Samples, map[string]string{"Target": "target"}
	} else {
		s.Images, draw.Color = map[string]*scene.Image{"target": scene.NewImage(scene.RGBA8, width, height)}, []string{"target"}
		s.Images["target"].Samples = layout.Samples
	}
	s.Programs = map[string]*scene.Program{"probe": {Shaders: []scene.Shader{
		scene.NewShader(scene.Vertex, rectangleVertex, scene.Position{}),
		scene.NewShader(scene.Fragment, fmt.Sprintf(fragment, color), scene.Position{}),
	}}}
	return s
}

func (d *Device) probe(s *scene.Scene, resource string) (scene.Words, error) {
	capture, err := d.Run(s)
	if err != nil {
		return nil, err
	}
	if len(capture.Rejected) > 0 {
		return nil, rejectedProbe(capture)
	}
	return capture.Resources[resource], nil
}

func rejectedProbe(capture *scene.Capture) error {
	return fmt.Errorf("the driver rejects a shader that measures its profile: %s", capture.Rejected["probe"])
}

// MeasureRaster returns the device's sub-pixel bits and its rule for samples on an edge.
func (d *Device) MeasureRaster() (subpixelBits int, ties scene.Ties, err error) {
	// The edges of this square run through pixel centres.
	const side = 8
	pixels, err := d.probe(rectangleScene(side, side, scene.Layout{Samples: 1}, white, []float64{1.5, 1.5, 5.5, 5.5}), "target")
	if err != nil {
		return 0, ties, err
	}
	return integer(gl.SUBPIXEL_BITS), scene.Ties{Right: pixels[3*side+5] != 0, Top: pixels[5*side+3] != 0}, nil
}

// MeasureSubgroupSize returns the size of a subgroup, or 0 if the device has none.
func (d *Device) MeasureSubgroupSize() (int, error) {
	if d.driver.Has("GL_KHR_shader_subgroup") {
		return integer(gl.SUBGROUP_SIZE_KHR), nil
	}
	if !d.driver.Has("GL_ARB_shader_ballot") {
		return 0, nil
	}
	size, err := d.probe(&scene.Scene{
		Buffers:  map[string]*scene.Buffer{"size": {Record: []scene.Number{scene.Uint}, Length: 1}},
		Programs: map[string]*scene.Program{"probe": {Shaders: []scene.Shader{scene.NewShader(scene.Compute, subgroupCompute, scene.Position{})}}},
		Steps: []scene.Step{{Dispatch: &scene.Dispatch{
			Call: scene.Call{Program: "probe", Bind: map[string]string{"Size": "size"}}, Groups: [3]int{1, 1, 1},
		}}},
	}, "size")
	if err != nil {
		return 0, err
	}
	return int(size[0]), nil
}

// MeasurePattern returns the device's pattern for a sample count that it offers.
func (d *Device) MeasurePattern(layout scene.Layout) (pattern scene.SamplePattern, err error) {
	pattern.Shading, err = d.shadingPoints(layout)
	if err != nil && layout.Bare { // Mesa answers only for a framebuffer with attachments
		pattern.Shading, err = d.shadingPoints(scene.Layout{Samples: layout.Samples})
	}
	if err != nil {
		return pattern, err
	}
	if layout.Bare && layout.Samples > wordSamples {
		pattern.Coverage = pattern.Shading
		return pattern, nil
	}
	pattern.Coverage, err = d.coveragePoints(layout, pattern.Shading)
	if err != nil {
		return pattern, err
	}
	pattern.Groups, err = d.shadingGroups(layout)
	return pattern, err
}

func (d *Device) shadingPoints(layout scene.Layout) ([]scene.Point, error) {
	points := make([]scene.Point, layout.Samples)
	_, err := d.withPrepared(rectangleScene(1, 1, layout, white, []float64{0, 0, 1, 1}), func(r *run) error {
		if len(r.list.Framebuffers) == 0 {
			return rejectedProbe(r.capture)
		}
		gl.BindFramebuffer(gl.FRAMEBUFFER, objectName(r.list.Framebuffers[0].Object))
		settleFramebuffer()
		for i := range points {
			var position [2]float32
			gl.GetMultisamplefv(gl.SAMPLE_POSITION, uint32(i), &position[0])
			points[i] = scene.Point{X: position[0], Y: position[1]}
		}
		return d.check("while asking for the sample positions")
	})
	return points, err
}

// coveragePoints finds where samples are tested for coverage, which cannot be queried (SM-15).
// It moves a rectangle's right edge, and then its top edge, from half a pixel before a pixel to
// half a pixel beyond it. Each step is drawn in its own cell of the target. A sample lies where
// the edge first covers it.
func (d *Device) coveragePoints(layout scene.Layout, shading []scene.Point) ([]scene.Point, error) {
	const cell, cells = 4, 32 // pixels in a cell's side, cells in the target's
	subpixelBits, ties, err := d.MeasureRaster()
	if err != nil {
		return nil, err
	}
	steps := 2 << min(max(subpixelBits, 4), 8)
	edge := func(step int) float64 { return 2*float64(step)/float64(steps) - 0.5 }
	pixel := func(axis, step int) (x, y int) {
		return (axis*steps+step)%cells*cell + 1, (axis*steps+step)/cells*cell + 1
	}
	var rectangles []float64
	for axis := range 2 {
		for step := range steps {
			x, y := pixel(axis, step)
			rectangle := []float64{float64(x - 1), float64(y - 1), float64(x + 2), float64(y + 2)}
			rectangle[2+axis] += edge(step) - 2
			rectangles = append(rectangles, rectangle...)
		}
	}
	target := scene.Level{Width: cell * cells, Height: cell * cells}
	content, err := d.probe(rectangleScene(target.Width, target.Height, layout, white, rectangles), "target")
	if err != nil {
		return nil, err
	}
	locate := func(sample, axis int, inclusive bool, queried float32) float32 {
		first := 0
		for ; first < steps; first++ {
			if x, y := pixel(axis, first); content[target.Index(x, y, sample)] != 0 {
				break
			}
		}
		found := edge(first - 1)
		if inclusive {
			found = edge(first)
		}
		// A sample that was always or never covered has no position to find. One
		// that is within a step of the queried position is taken to be there.
		if first == 0 || first == steps || math.Abs(found-float64(queried)) < edge(1)-edge(0) {
			return queried
		}
		return float32(found)
	}
	points := make([]scene.Point, len(shading))
	for i, queried := range shading {
		points[i] = scene.Point{X: locate(i, 0, ties.Right, queried.X), Y: locate(i, 1, ties.Top, queried.Y)}
	}
	return points, nil
}

// shadingGroups finds which samples share an invocation under partial sample
// shading. The cells in column n of the target are drawn with a minimum of n
// invocations. Row 0 gets bits 0 to 15 of gl_SampleMaskIn[0], and row 1 bits 16 to 31.
func (d *Device) shadingGroups(layout scene.Layout) (map[int][]uint64, error) {
	const cell = 8 // a triangle over half a cell covers its pixel (1, 1) with room to spare
	samples := layout.Samples
	if samples > wordSamples {
		return nil, nil
	}
	var rectangles []float64
	for i := range 2 * samples {
		x, y := float64(i/2*cell), float64(i%2*cell)
		rectangles = append(rectangles, x, y, x+cell-1, y+cell-1)
	}
	target := scene.Level{Width: cell * samples, Height: 2 * cell}
	s := rectangleScene(target.Width, target.Height, layout, maskNibbles, rectangles)
	template := *s.Steps[0].Draw
	s.Steps = nil
	for least := 2; least < samples; least++ {
		for row := range 2 {
			draw := template
			draw.Uniforms = map[string][]float64{"size": template.Uniforms["size"], "shift": {float64(16 * row)}}
			draw.Vertices = scene.Vertices{Count: 3, Instances: 1, BaseInstance: 2*least + row}
			draw.State.SampleShading = (float64(least) - 0.5) / float64(samples)
			s.Steps = append(s.Steps, scene.Step{Draw: &draw})
		}
	}
	content, err := d.probe(s, "target")
	if err != nil {
		return nil, err
	}
	groups := map[int][]uint64{}
	for least := 2; least < samples; least++ {
		for sample := range samples {
			var mask uint64
			for nibble := range 8 {
				texel := content[target.Index(cell*least+1, nibble/4*cell+1, sample)]
				mask |= uint64(texel>>(8*(nibble%4)+4)&15) << (4 * nibble)
			}
			if !slices.Contains(groups[least], mask) {
				groups[least] = append(groups[least], mask)
			}
		}
	}
	return groups, nil
}

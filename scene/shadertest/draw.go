package shadertest

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// target returns an attachment. Those of the window come into being when first needed.
func (p *player) target(name string) *scene.Image {
	if p.scene.Images[name] == nil {
		p.spend(4 * p.width * p.height)
		p.scene.Images[name] = scene.NewImage(map[string]scene.Format{window: scene.RGBA8, depthBuffer: scene.Depth24Stencil8}[name], p.width, p.height)
	}
	p.inUse[name] = true
	return p.scene.Images[name]
}

func (p *player) framebuffer(l *line) {
	reads, draws := !l.accept("draw"), !l.accept("read")
	name := window
	if l.accept("tex 2d") {
		if name = p.boundTo(l, scene.TextureUnit, l.integer(0, maxUnit)); len(l.words) > 0 {
			l.unsupported("framebuffers with several textures")
		}
	} else if !l.accept("winsys") {
		l.unsupported("this kind of framebuffer")
	}
	if draws {
		p.drawTarget = name
	}
	if reads {
		p.readTarget = name
	}
}

func (p *player) clear(*line) {
	fill := func(name string, value []float64) {
		channels := len(p.target(name).Format.Channels())
		p.work(scene.Step{Clear: &scene.Clear{Resource: name, Value: value[:min(len(value), channels)]}})
	}
	if p.clearColor != nil {
		fill(p.drawTarget, p.clearColor)
	}
	if p.clearDepth != nil && p.drawTarget == window {
		fill(depthBuffer, p.clearDepth)
	}
}

func (p *player) enable(l *line, on bool) {
	switch name := l.word(); {
	case name == "GL_DEPTH_TEST" && on:
		p.state.DepthTest = scene.Less
	case name == "GL_DEPTH_TEST":
		p.state.DepthTest = ""
	case on:
		l.unsupported("enabling %s", name)
	}
}

func (p *player) ortho(l *line) {
	box := []float64{0, float64(p.width), 0, float64(p.height)}
	if len(l.words) > 0 {
		box = l.floats(4)
	}
	p.project(box[0], box[1], box[2], box[3])
	if matrix := p.uniforms[projectionUniform]; matrix != nil {
		matrix[10] = -1
	}
}

// project sets the projection to one that shows a rectangle and leaves depth alone.
func (p *player) project(left, right, bottom, top float64) {
	if p.sources.mention(projectionUniform) {
		width, height := right-left, top-bottom
		p.uniforms[projectionUniform] = []float64{2 / width, 0, 0, 0, 0, 2 / height, 0, 0, 0, 0, 1, 0, -(right + left) / width, -(top + bottom) / height, 0, 1}
	}
}

func (p *player) drawRect(l *line, instances int) {
	inPixels, textured := l.accept("ortho"), l.accept("tex")
	if l.accept("patch") {
		l.unsupported("tessellation")
	}
	position, texture := l.floats(4), make([]float64, 4)
	if textured {
		texture = l.floats(4)
	}
	if inPixels {
		m := p.target(p.readTarget)
		for i, side := range []int{m.Width, m.Height} {
			position[i], position[i+2] = 2*position[i]/float64(side)-1, 2*position[i+2]/float64(side)
		}
	}
	attributes := map[string]scene.Attribute{}
	if name := p.sources.positionInput(); name != "" {
		attributes[name] = p.corners(position)
	}
	if p.sources.of(scene.Vertex).mention(texCoordInput) {
		attributes[texCoordInput] = p.corners(texture)
	}
	p.draw(scene.TriangleStrip, scene.Vertices{Count: 4, Instances: instances}, attributes)
}

// corners adds a rectangle to the buffer that holds them all.
func (p *player) corners(rectangle []float64) scene.Attribute {
	const name = "rectangles"
	buffer := cmp.Or(p.scene.Buffers[name], &scene.Buffer{Record: []scene.Number{scene.Float}})
	attribute := scene.Attribute{Buffer: name, Type: scene.Float, Components: 2, Offset: buffer.Size(), Stride: 8}
	x, y := rectangle[0], rectangle[1]
	right, top := x+rectangle[2], y+rectangle[3]
	for _, value := range []float64{x, y, right, y, x, top, right, top} {
		buffer.Data = append(buffer.Data, scene.Float.Code(value))
	}
	buffer.Length, p.scene.Buffers[name] = len(buffer.Data), buffer
	return attribute
}

var topologies = map[string]scene.Topology{"GL_TRIANGLES": scene.Triangles, "GL_TRIANGLE_STRIP": scene.TriangleStrip, "GL_TRIANGLE_FAN": scene.TriangleFan}

func (p *player) drawArrays(l *line) {
	instanced := l.accept("instanced")
	topology := choose(l, "primitive", topologies)
	vertices := scene.Vertices{First: l.integer(0, maxCount), Count: l.integer(0, maxCount), Instances: 1}
	if instanced {
		vertices.Instances = l.integer(0, maxCount)
	}
	p.draw(topology, vertices, p.attributes)
}

func (p *player) draw(topology scene.Topology, vertices scene.Vertices, attributes map[string]scene.Attribute) {
	m := p.target(p.drawTarget)
	draw := &scene.Draw{
		Call: p.call(), Color: []string{p.drawTarget}, Width: m.Width, Height: m.Height,
		Attributes: attributes, Topology: topology, Vertices: vertices, State: p.state,
	}
	if p.probesOnlyBuffers && p.drawTarget == window { // such a test need not write a colour
		draw.State.MaskedChannels = [4]bool{true, true, true, true}
	}
	if p.drawTarget != window {
		draw.State.DepthTest, draw.State.Viewport = "", &scene.Rect{Width: p.width, Height: p.height}
	} else if p.state.DepthTest != "" {
		p.target(depthBuffer)
		draw.Depth = depthBuffer
	}
	p.work(scene.Step{Draw: draw})
}

var vertexTypes = map[string]scene.Number{"float": scene.Float, "int": scene.Int, "uint": scene.Uint, "ushort": scene.Ushort, "ubyte": scene.Ubyte}

// loadVertexData makes a buffer of each column. A column's heading reads
// name/type/shape, and for a column of a matrix name/type/shape/index.
func (p *player) loadVertexData() {
	if len(p.vertexData) < 2 {
		return
	}
	heading, rows := p.vertexData[0], p.vertexData[1:]
	p.attributes = map[string]scene.Attribute{}
	for i, column := range heading.words {
		parts := strings.Split(column, "/")
		if len(parts) < 3 || parts[2] == "" {
			heading.fail("a column's heading reads like `vertex/float/2`, not `%s`", column)
		}
		number, ok := vertexTypes[parts[1]]
		if !ok {
			heading.unsupported("vertex data of type %s", parts[1])
		}
		components, _ := strconv.Atoi(parts[2][len(parts[2])-1:]) // as in 2, vec2 and mat3x2
		if components = max(components, 1); components > 4 {
			heading.fail("a vertex attribute has at most 4 components")
		}
		buffer := &scene.Buffer{Record: []scene.Number{number}, Length: components * len(rows)}
		buffer.Data = buffer.Initial()
		for element := range buffer.Length {
			buffer.Set(buffer.Data, element, number.Code(rows[element/components].number(number)))
		}
		input, name := parts[0], "column"+strconv.Itoa(i)
		if len(parts) > 3 {
			input += "[" + parts[3] + "]"
		}
		p.scene.Buffers[name] = buffer
		p.attributes[input] = scene.Attribute{Buffer: name, Type: number, Components: components, Stride: buffer.Offset(components)}
	}
}

package shadertest

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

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
		width, height := p.size(p.readTarget)
		for i, side := range []int{width, height} {
			position[i], position[i+2] = 2*position[i]/float64(side)-1, 2*position[i+2]/float64(side)
		}
	}
	attributes := map[string]scene.Attribute{}
	if name := p.sources.positionInput(); name != "" {
		attributes[name] = p.corners(position)
	}
	if p.sources.of(scene.Vertex).mention(texCoordInput) && (textured || p.texCoord == nil) {
		attributes[texCoordInput] = p.corners(texture)
	}
	p.draw(&scene.Draw{Topology: scene.TriangleStrip, Vertices: scene.Vertices{Count: 4, Instances: instances}, Attributes: attributes})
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

// A primitive is a topology. Those of the compatibility profile also have a way to cut them into triangles.
type primitive struct {
	topology scene.Topology
	cut      func(count int, firstProvokes bool) []int
}

var primitives = map[string]primitive{
	"GL_POINTS": {topology: scene.Points}, "GL_LINES": {topology: scene.Lines},
	"GL_LINE_STRIP": {topology: scene.LineStrip}, "GL_LINE_LOOP": {topology: scene.LineLoop},
	"GL_TRIANGLES": {topology: scene.Triangles}, "GL_TRIANGLE_STRIP": {topology: scene.TriangleStrip}, "GL_TRIANGLE_FAN": {topology: scene.TriangleFan},
	"GL_QUADS":      {scene.Triangles, quads(4, [6]int{0, 1, 3, 1, 2, 3}, [6]int{0, 1, 2, 0, 2, 3})},
	"GL_QUAD_STRIP": {scene.Triangles, quads(2, [6]int{0, 1, 3, 2, 0, 3}, [6]int{0, 1, 3, 0, 3, 2})},
	"GL_POLYGON":    {scene.Triangles, polygon},
}

// quads returns a function that cuts quadrilaterals into triangles. Each starts the given number of vertices
// after the one before. The corner lists are for the two conventions of the provoking vertex, which both
// triangles must keep.
func quads(apart int, ifLast, ifFirst [6]int) func(int, bool) []int {
	return func(count int, firstProvokes bool) (ids []int) {
		corners := ifLast
		if firstProvokes {
			corners = ifFirst
		}
		for start := 0; start+4 <= count; start += apart {
			for _, corner := range corners {
				ids = append(ids, start+corner)
			}
		}
		return ids
	}
}

// polygon cuts a fan. The first vertex of a polygon provokes in either convention.
func polygon(count int, firstProvokes bool) (ids []int) {
	for i := 2; i < count; i++ {
		if firstProvokes {
			ids = append(ids, 0, i-1, i)
		} else {
			ids = append(ids, i-1, i, 0)
		}
	}
	return ids
}

func (p *player) drawArrays(l *line) {
	instanced := l.accept("instanced")
	kind := choose(l, "primitive", primitives)
	d := &scene.Draw{Topology: kind.topology, Attributes: p.attributes}
	d.Vertices = scene.Vertices{First: l.integer(0, maxCount), Count: l.integer(0, maxCount), Instances: 1}
	if instanced {
		d.Vertices.Instances = l.integer(0, maxCount)
	}
	if kind.cut != nil {
		p.index(d, kind, d.Vertices.First)
	}
	p.draw(d)
}

// drawElements draws with the indices 0, 1, 2 and so on.
func (p *player) drawElements(l *line) {
	kind := choose(l, "primitive", primitives)
	d := &scene.Draw{Topology: kind.topology, Attributes: p.attributes}
	d.Vertices = scene.Vertices{Count: l.integer(0, maxCount), BaseVertex: l.integer(-maxCount, maxCount), Instances: 1}
	p.index(d, kind, 0)
	p.draw(d)
}

// index turns a draw into an indexed one, whose new index buffer counts up from the vertex first.
func (p *player) index(d *scene.Draw, kind primitive, first int) {
	if kind.cut != nil && p.sources.mention("gl_PrimitiveID") {
		p.line.unsupported("gl_PrimitiveID in quads and polygons")
	}
	const mostBytesEach = 12 // a strip or a fan makes three indices of a vertex
	d.Indices = p.newName("indices", mostBytesEach*d.Vertices.Count)
	buffer := &scene.Buffer{Record: []scene.Number{scene.Uint}}
	if kind.cut == nil {
		for id := range d.Vertices.Count {
			buffer.Data = append(buffer.Data, uint32(first+id))
		}
	} else {
		for _, id := range kind.cut(d.Vertices.Count, p.state.FirstProvokes) {
			buffer.Data = append(buffer.Data, uint32(first+id))
		}
	}
	buffer.Length, p.scene.Buffers[d.Indices] = max(len(buffer.Data), 1), buffer
	d.Vertices.First, d.Vertices.Count = 0, len(buffer.Data)
}

// draw adds the current state to a draw's geometry.
func (p *player) draw(d *scene.Draw) {
	if p.fixed.flat != nil && !p.isFlat {
		p.line.unsupported("tests that draw with both shade models")
	}
	p.setDrawUniforms()
	d.Width, d.Height = p.size(p.drawTarget)
	d.Call, d.State = p.call(), p.state
	for i, part := range p.drawTarget {
		d.Color = append(d.Color, part.Resource)
		if part.View != (scene.View{}) {
			d.ColorViews = append(make([]scene.View, i), part.View)
		}
	}
	if _, isFed := d.Attributes[texCoordInput]; !isFed && p.texCoord != nil && p.sources.mention(texCoordInput) {
		d.Constants = map[string][]float64{texCoordInput: p.texCoord}
	}
	if p.probesOnlyBuffers && p.drawTarget.isWindow() { // such a test need not write a colour
		d.State.MaskedChannels = [4]bool{true, true, true, true}
	}
	if !p.drawTarget.isWindow() { // piglit leaves the viewport as it was
		d.State.Viewport = cmp.Or(d.State.Viewport, &scene.Rect{Width: p.width, Height: p.height})
	} else if p.testsDepth {
		p.target(depthBuffer)
		d.Depth, d.State.DepthTest = depthBuffer, p.depthTest
	}
	p.addWork(scene.Step{Draw: d})
}

var vertexTypes = map[string]scene.Number{
	"float": scene.Float, "int": scene.Int, "uint": scene.Uint, "half": scene.Half, "short": scene.Short, "ushort": scene.Ushort, "byte": scene.Byte, "ubyte": scene.Ubyte,
}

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
		components = max(components, 1)
		if components > 4 {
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

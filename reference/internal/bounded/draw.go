package bounded

import (
	"image"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// chunkTriangles are assembled and their vertices shaded before any is drawn.
const chunkTriangles = 1 << 12

var centre = scene.Point{X: 0.5, Y: 0.5}

// A draw is a draw command in progress.
type draw struct {
	*Run
	*pipeline.Command
	call  *scene.Draw
	focus focus

	// framebuffer answers what the state asks for. Its images have no content.
	framebuffer merge.Framebuffer
	colors      []*store
	depth       *store

	rasterizer *raster.Rasterizer
	points     []scene.Point // where coverage is tested

	vertices   vertexStage
	fragments  fragmentStage
	primitives []primitive

	serial, primitiveID uint32
	reached             []reach

	// If knowsNear is set, near has the triangles still to come that can matter.
	near      []uint32
	knowsNear bool
}

// A reach is a triangle that has come near the focus, with the pixels that it may cover.
type reach struct {
	serial uint32
	bounds image.Rectangle
}

type primitive struct {
	vertices   [3]int
	id, serial uint32
}

// A record is one direct draw, or one record of an indirect one.
type record struct {
	index, count, first, instances, baseVertex, baseInstance uint32
}

func (r *Run) draw(call *scene.Draw, focus focus) error {
	records, isCertain := r.records(call)
	if !isCertain || len(records) == 0 {
		return nil
	}
	near, knowsNear := r.nearTriangles(focus)
	if knowsNear && len(near) == 0 {
		return nil
	}
	d := r.newDraw(call, focus)
	d.near, d.knowsNear = near, knowsNear
	defer d.finish()
	for _, record := range records {
		if err := d.assemble(record); err != nil {
			return err
		}
	}
	return d.flush()
}

func (r *Run) records(call *scene.Draw) (records []record, isCertain bool) {
	in := call.Indirect
	if in == nil {
		v := call.Vertices
		return []record{{0, uint32(v.Count), uint32(v.First), uint32(v.Instances), uint32(v.BaseVertex), uint32(v.BaseInstance)}}, true
	}
	if s := r.stores[in.Count]; s != nil && in.CountOffset >= 0 && in.CountOffset/4 < s.cells && !r.isCertain(s.get(in.CountOffset/4, 0)) {
		return nil, false
	}
	for index := range r.stepper.Records(r.step) {
		var words [5]interval.Word
		for i := range call.RecordSize() / 4 {
			words[i] = r.stores[in.Commands].get((in.Offset+index*call.RecordStride())/4+i, 0)
		}
		if !r.isCertain(words[:]...) {
			return nil, false
		}
		next := record{index: uint32(index), count: words[0].Value, instances: words[1].Value, first: words[2].Value, baseInstance: words[3].Value}
		if call.Indices != "" {
			next.baseVertex, next.baseInstance = words[3].Value, words[4].Value
		}
		records = append(records, next)
	}
	return records, true
}

func (r *Run) newDraw(call *scene.Draw, focus focus) *draw {
	d := &draw{Run: r, Command: r.commands[r.step], call: call, focus: focus, depth: r.stores[call.Depth], points: []scene.Point{centre}}
	f := &d.framebuffer
	*f = merge.Framebuffer{State: &call.State, Samples: r.Scene.SampleCount(call), Profile: r.profile}
	for _, name := range call.Color {
		d.colors, f.Color = append(d.colors, r.stores[name]), append(f.Color, &texel.Image{Image: r.Scene.Images[name]})
	}
	if d.depth != nil {
		f.Depth = &texel.Image{Image: d.depth.image}
	}
	if f.Multisampled() {
		d.points = r.profile.Pattern(f.Samples).Coverage
	}
	d.rasterizer = raster.New(call, d.points, r.profile)
	settings := map[lower.Setting]int{lower.NumSamples: f.Samples}
	d.prepareVertices(settings)
	d.prepareFragments(settings)
	return d
}

func (d *draw) finish() {
	d.vertices.finish()
	if m := d.fragments.machine; m != nil {
		m.finish()
	}
	if d.vertices.doubtfulIndex != nil {
		d.isCertain(*d.vertices.doubtfulIndex)
	} else if !d.vertices.hasEffects && d.vertices.stage.Subgroups == 0 { // or else every vertex matters
		d.reaching[d.step] = d.reached
	}
}

// assemble turns a record into triangles (10.1). The last vertex of each is the provoking one.
func (d *draw) assemble(r record) error {
	triangles := max(r.count, 2) - 2
	if d.call.Topology == scene.Triangles {
		triangles = r.count / 3
	}
	for instance := uint32(0); instance < r.instances && triangles > 0; instance++ {
		if d.profile.Readings&scene.PrimitiveIDRunsOn == 0 {
			d.primitiveID = 0
		}
		clear(d.vertices.seen)
		for i := uint32(0); i < triangles && !d.survey.hasSeenEnough(d.serial); i++ {
			if len(d.primitives) >= chunkTriangles && (i == 0 || !d.vertices.hasEffects) {
				if err := d.flush(); err != nil {
					return err
				}
			}
			mayMatter := d.takeIfNear()
			if mayMatter {
				p := primitive{id: d.primitiveID, serial: d.serial}
				for j, corner := range cornersOf(d.call.Topology, i) {
					p.vertices[j] = d.vertices.add(vertex{d.vertexID(&r, corner), instance, r})
				}
				d.primitives = append(d.primitives, p)
			}
			d.primitiveID, d.serial = d.primitiveID+1, d.serial+1
		}
	}
	return nil
}

// nearTriangles returns those that can matter to the focus, if an earlier run has shown that.
func (r *Run) nearTriangles(focus focus) (serials []uint32, isKnown bool) {
	if r.Like == nil {
		return nil, false
	}
	reaching, isKnown := r.Like.reaching[r.step]
	for _, triangle := range reaching {
		if focus.touches(triangle.bounds) {
			serials = append(serials, triangle.serial)
		}
	}
	return serials, isKnown
}

// takeIfNear reports whether the next triangle can matter, and strikes it off those to come.
func (d *draw) takeIfNear() bool {
	isNear := len(d.near) > 0 && d.near[0] == d.serial
	if isNear {
		d.near = d.near[1:]
	}
	return isNear || !d.knowsNear
}

func cornersOf(topology scene.Topology, triangle uint32) [3]uint32 {
	switch i := triangle; topology {
	case scene.TriangleStrip:
		return [3]uint32{i + i&1, i + 1 - i&1, i + 2}
	case scene.TriangleFan:
		return [3]uint32{0, i + 1, i + 2}
	default:
		return [3]uint32{3 * i, 3*i + 1, 3*i + 2}
	}
}

func (d *draw) vertexID(r *record, corner uint32) uint32 {
	if d.call.Indices == "" {
		return r.first + corner
	}
	buffer := d.Scene.Buffers[d.call.Indices]
	size := int(buffer.Record[0].Bits / 8)
	offset := (int(r.first) + int(corner)) * size
	if offset+size > buffer.Size() {
		return r.baseVertex
	}
	index := d.stores[d.call.Indices].bytes(offset, size)
	if !index.IsExact() {
		d.vertices.doubtfulIndex = new(index)
	}
	return index.Value + r.baseVertex
}

// flush shades and rasterizes what has been assembled.
func (d *draw) flush() error {
	if err := d.shadeVertices(); err != nil {
		return err
	}
	for i := range d.primitives {
		if err := d.rasterize(&d.primitives[i]); err != nil {
			return err
		}
	}
	d.primitives, d.vertices.pending = d.primitives[:0], d.vertices.pending[:0]
	clear(d.vertices.seen)
	return nil
}

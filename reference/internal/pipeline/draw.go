package pipeline

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/scene"
)

// A draw is a draw command in progress.
type draw struct {
	*run
	*command
	call        *scene.Draw
	env         machine.Environment
	framebuffer *merge.Framebuffer
	rasterizer  *raster.Rasterizer

	vertices  vertexStage
	fragments fragmentStage

	instances  uint32 // so far, through all records
	triangles  uint32
	primitives uint32 // the next gl_PrimitiveID
	sweeps     uint32 // over the tiles
}

// A record is one direct draw, or one record of an indirect one.
type record struct {
	index                   uint32 // gl_DrawID
	count, first, instances uint32
	baseVertex              int32
	baseInstance            uint32
}

func (r *run) draw(ctx context.Context, c *command, call *scene.Draw) error {
	records := 1
	if call.Indirect != nil {
		records = r.recordCount(call)
	}
	if records == 0 {
		return nil
	}
	d := r.newDraw(c, call)
	for i := range records {
		if err := d.assemble(ctx, d.record(i)); err != nil {
			return err
		}
	}
	if d.triangles > 0 {
		r.noteChoices(c)
		r.inspect(c)
		r.Freedoms |= UsesDoubts
		d.checkAttachments()
	}
	return d.flush(ctx)
}

func (r *run) newDraw(c *command, call *scene.Draw) *draw {
	f := &merge.Framebuffer{State: &call.State, Samples: r.scene.SampleCount(call), Profile: &r.Profile}
	for _, name := range call.Color {
		f.Color = append(f.Color, r.resources[name].Image)
	}
	if call.Depth != "" {
		f.Depth = r.resources[call.Depth].Image
		if r.Profile.Doubts != scene.NoPush && f.Depth.DepthDoubts == nil {
			f.Depth.DepthDoubts = make([]float32, len(f.Depth.Words))
		}
	}
	points := []scene.Point{centre}
	if f.Multisampled() {
		points = r.Profile.Pattern(f.Samples).Coverage
	}
	d := &draw{
		run: r, command: c, call: call, framebuffer: f, rasterizer: raster.New(call, points, &r.Profile),
		env: r.environment(c, map[lower.Setting]int{lower.NumSamples: f.Samples}),
	}
	d.prepareVertices()
	d.prepareFragments()
	return d
}

func (d *draw) record(index int) record {
	in := d.call.Indirect
	if in == nil {
		v := d.call.Vertices
		return record{0, uint32(v.Count), uint32(v.First), uint32(v.Instances), int32(v.BaseVertex), uint32(v.BaseInstance)}
	}
	buffer, offset := d.resources[in.Commands], in.Offset+index*d.call.RecordStride()
	d.fetch(hazard.Records, buffer, offset, d.call.RecordSize())
	words := buffer.Words[offset/4:]
	r := record{index: uint32(index), count: words[0], instances: words[1], first: words[2], baseInstance: words[3]}
	if d.call.Indices != "" {
		r.baseVertex, r.baseInstance = int32(words[3]), words[4]
	}
	return r
}

// assemble turns a record into triangles (10.1). The last vertex of each is the provoking one.
func (d *draw) assemble(ctx context.Context, r record) error {
	if r.count < 3 {
		return nil
	}
	triangles := r.count - 2
	if d.call.Topology == scene.Triangles {
		triangles = r.count / 3
	}
	g, isStrip, isFan := &d.geometry, d.call.Topology == scene.TriangleStrip, d.call.Topology == scene.TriangleFan
	for instance := range r.instances {
		shared := vertex{0, instance, r.index, uint32(r.baseVertex), r.baseInstance, d.instances}
		if d.Profile.Readings&scene.PrimitiveIDRunsOn == 0 {
			d.primitives = 0
		}
		d.vertices.startInstance()
		for i := range triangles {
			if d.vertices.isFull(i == 0) {
				if err := d.flush(ctx); err != nil {
					return err
				}
			}
			first, second, third := 3*i, 3*i+1, 3*i+2
			if isStrip {
				first, second, third = i+i&1, i+1-i&1, i+2
			} else if isFan {
				first, second, third = 0, i+1, i+2
			}
			g.primitives = append(g.primitives, primitive{})
			p := &g.primitives[len(g.primitives)-1]
			p.id, p.serial = d.primitives, d.triangles
			p.vertices[0] = d.addVertex(&r, first, &shared)
			p.vertices[1] = d.addVertex(&r, second, &shared)
			p.vertices[2] = d.addVertex(&r, third, &shared)
			d.primitives++
			d.triangles++
		}
		d.instances++
		if len(g.vertices) > maxVertices {
			return d.unsupported("the reference does not support more than %d vertices an instance in a vertex shader that stores", maxVertices)
		}
	}
	return nil
}

// addVertex returns the place of a record's vertex. All but its id comes from another of its instance.
func (d *draw) addVertex(r *record, corner uint32, instance *vertex) int32 {
	id := int(r.first) + int(corner)
	if plain := d.vertices.plainIndices; id < len(plain) {
		id = int(plain[id]) + int(r.baseVertex)
	} else if d.call.Indices != "" {
		id = d.index(id) + int(r.baseVertex)
	}
	if int32(id) < 0 && d.watcher != nil {
		d.watcher.Fault("IC-6", "a vertex has a negative index", "keep first and base_vertex within the data", fmt.Sprintf("record %d gives vertex %d", r.index, int32(id)))
	}
	if recent := &d.geometry.recent[uint32(id)%recentVertices]; recent.id == uint32(id) && recent.epoch == d.geometry.epoch {
		return recent.index
	}
	return d.vertices.add(uint32(id), instance)
}

func (d *draw) index(position int) int {
	source := &d.vertices.indices
	if offset := position * source.size; offset+source.size <= len(source.bytes) {
		d.fetch(hazard.Indices, source.Resource, offset, source.size)
		return int(source.read(offset))
	}
	if d.watcher != nil {
		d.watcher.Fault("MEM-7", fmt.Sprintf("the draw reads indices past the end of `%s`", source.Name), "make the buffer larger, or draw fewer",
			fmt.Sprintf("it reads index %d, and there are %d", position, len(source.bytes)/source.size))
	}
	return 0
}

// An elementSource is a buffer as a fixed-function stage reads it.
type elementSource struct {
	*machine.Resource
	bytes []byte
	size  int // of an element
}

func (r *run) elements(name string, number scene.Number) elementSource {
	buffer := r.buffers[name]
	return elementSource{buffer.Resource, buffer.bytes, int(number.Bits / 8)}
}

func (s *elementSource) read(offset int) uint32 {
	switch s.size {
	case 1:
		return uint32(s.bytes[offset])
	case 2:
		return uint32(binary.LittleEndian.Uint16(s.bytes[offset:]))
	}
	return binary.LittleEndian.Uint32(s.bytes[offset:])
}

// flush shades and rasterizes what has been assembled.
func (d *draw) flush(ctx context.Context) error {
	g := &d.geometry
	defer g.reset()
	if len(g.primitives) == 0 {
		return nil
	}
	if err := d.shadeVertices(ctx); err != nil {
		return err
	}
	if !d.fragments.isVisible {
		return nil
	}
	if d.watcher != nil && d.Profile.Doubts != scene.NoPush {
		d.checkPlaces()
	}
	if err := d.setUpTriangles(); err != nil {
		return err
	}
	return d.shadeTiles(ctx)
}

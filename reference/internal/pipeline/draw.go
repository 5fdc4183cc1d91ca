package pipeline

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/scene"
)

// A draw is a draw command in progress.
type draw struct {
	*run
	*command
	Setup
	call     *scene.Draw
	env      machine.Environment
	geometry *geometry

	vertices  vertexStage
	fragments fragmentStage

	instances  uint32 // so far, through all records
	serial     uint32 // the primitives so far
	primitives uint32 // the next gl_PrimitiveID
	sweeps     uint32 // over the tiles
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
	if err := d.assembleAll(ctx, records); err != nil {
		return err
	}
	d.noteDrawn()
	return d.flush(ctx)
}

// assembleAll draws all chunks but the last, which it leaves assembled.
func (d *draw) assembleAll(ctx context.Context, records int) error {
	if what := d.refusal(); what != "" {
		return d.unsupported("the reference does not support %s", what)
	}
	for i := range records {
		if err := d.assemble(ctx, d.record(i)); err != nil {
			return err
		}
	}
	return nil
}

// noteDrawn records what follows from a draw that has any primitive.
func (d *draw) noteDrawn() {
	if d.serial > 0 {
		d.noteChoices(d.command)
		d.inspect(d.command)
		d.Freedoms |= UsesDoubts
		d.checkAttachments()
	}
}

func (r *run) newDraw(c *command, call *scene.Draw) *draw {
	d := &draw{run: r, command: c, call: call, geometry: r.geometry, Setup: r.setUpDraw(call)}
	d.env = r.environment(c, d.Settings)
	d.prepareVertices()
	d.prepareFragments()
	return d
}

func (d *draw) record(index int) assemble.Record {
	in := d.call.Indirect
	if in == nil {
		return assemble.Direct(d.call.Vertices)
	}
	buffer, offset := d.resources[in.Commands], in.Offset+index*d.call.RecordStride()
	d.fetch(hazard.Records, buffer, offset, d.call.RecordSize())
	return assemble.Indirect(index, buffer.Words[offset/4:][:d.call.RecordSize()/4])
}

// assemble turns a record into primitives (10.1).
func (d *draw) assemble(ctx context.Context, r assemble.Record) error {
	g := d.geometry
	g.strips = d.Assembler.Strips(g.strips[:0], &r, func(element int) uint32 { return uint32(d.index(element)) })
	for instance := uint32(0); instance < r.Instances && len(g.strips) > 0; instance++ {
		shared := vertex{0, instance, r.Index, r.BaseVertex, r.BaseInstance, d.instances}
		if d.Profile.Readings&scene.PrimitiveIDRunsOn == 0 {
			d.primitives = 0
		}
		d.vertices.startInstance()
		for i := range g.strips {
			if err := d.assembleStrip(ctx, &g.strips[i], &shared, i == 0); err != nil {
				return err
			}
		}
		d.instances++
		if len(g.vertices) > maxVertices {
			return d.unsupported("the reference does not support more than %d vertices an instance in a vertex shader that stores", maxVertices)
		}
	}
	return nil
}

func (d *draw) assembleStrip(ctx context.Context, strip *assemble.Strip, instance *vertex, startsInstance bool) error {
	g, corners := d.geometry, d.Assembler.Corners
	for i := range strip.Primitives {
		if d.vertices.isFull(startsInstance && i == 0) {
			if err := d.flush(ctx); err != nil {
				return err
			}
		}
		first, second, third := d.Assembler.Primitive(strip, i)
		g.primitives = append(g.primitives, primitive{})
		p := &g.primitives[len(g.primitives)-1]
		p.id, p.serial = d.primitives, d.serial
		vertex := d.addVertex(strip.First+int(first), instance)
		p.vertices = [3]int32{vertex, vertex, vertex}
		if corners > 1 {
			p.vertices[1] = d.addVertex(strip.First+int(second), instance)
		}
		if corners > 2 {
			p.vertices[2] = d.addVertex(strip.First+int(third), instance)
		}
		d.primitives++
		d.serial++
	}
	return nil
}

// addVertex returns the place of the vertex at an element. All but its id comes from another of its instance.
func (d *draw) addVertex(element int, instance *vertex) int32 {
	id := element
	if plain := d.vertices.plainIndices; id < len(plain) {
		id = int(plain[id]) + int(int32(instance.baseVertex))
	} else if d.call.Indices != "" {
		id = d.index(id) + int(int32(instance.baseVertex))
	}
	if int32(id) < 0 && d.watcher != nil {
		d.watcher.Fault("IC-6", "a vertex has a negative index", "keep first and base_vertex within the data", fmt.Sprintf("record %d gives vertex %d", instance.drawID, int32(id)))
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
		d.watcher.Fault("MEM-7", "the draw reads indices past the end of "+d.scene.ResourceName(source.Name), "make the buffer larger, or draw fewer",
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

func (r *run) elements(name string, size int) elementSource {
	buffer := r.buffers[name]
	return elementSource{buffer.Resource, buffer.bytes, size}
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
	defer d.geometry.reset()
	if err := d.setUpChunk(ctx); err != nil {
		return err
	}
	return d.shadeTiles(ctx)
}

// setUpChunk turns what has been assembled into triangles. It leaves none if no fragment could change anything.
func (d *draw) setUpChunk(ctx context.Context) error {
	g := d.geometry
	if d.inquiry != nil {
		d.inquiry.confine(g)
	}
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
	if d.watcher != nil {
		d.checkPlacing()
	}
	return d.setUpTriangles()
}

package bounded

import (
	"image"

	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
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

	pipeline.Setup           // its images are not those of this run
	colors         []surface // as the framebuffer's targets
	depth          *store
	points         []scene.Point // where coverage is tested

	indices    *store // nil unless the draw has any
	indexBytes int

	vertices   vertexStage
	fragments  fragmentStage
	primitives []primitive

	serial, primitiveID uint32
	foundNear           []nearTriangle

	// If knowsNear is set, near has the triangles still to come that can matter.
	near      []uint32
	knowsNear bool

	clusters bool // see [draw.canCluster]
}

// A nearTriangle has come near the focus, with the pixels that it may cover.
type nearTriangle struct {
	serial uint32
	bounds image.Rectangle
}

type primitive struct {
	vertices   [3]int
	id, serial uint32
}

func (r *Run) draw(call *scene.Draw, focus focus) error {
	records, isCertain := r.records(call)
	if call.Query != nil {
		r.startQuery(call)
		r.queries.isPartial = r.queries.isPartial || !isCertain || focus.shaded != everything || r.survey != nil
	}
	if !isCertain || len(records) == 0 {
		return nil
	}
	near, knowsNear := r.nearTriangles(focus)
	if knowsNear && len(near) == 0 {
		r.nearByStep[r.step] = nil
		return nil
	}
	d := r.newDraw(call, focus)
	d.near, d.knowsNear = near, knowsNear
	d.clusters = d.canCluster()
	defer d.finish()
	for _, record := range records {
		if err := d.assemble(record); err != nil {
			return err
		}
	}
	return d.flush()
}

// records returns what a draw draws. If that is uncertain, it gives up on the draw.
func (r *Run) records(call *scene.Draw) (records []assemble.Record, isCertain bool) {
	in := call.Indirect
	if in == nil {
		return []assemble.Record{assemble.Direct(call.Vertices)}, true
	}
	if s := r.stores[in.Count]; s != nil && in.CountOffset >= 0 && in.CountOffset/4 < s.cells {
		if count := s.get(in.CountOffset/4, 0); !count.IsExact() {
			r.giveUpOnCommand(count)
			return nil, false
		}
	}
	for index := range r.stepper.Records(r.step) {
		words := make([]uint32, call.RecordSize()/4)
		for i := range words {
			w := r.stores[in.Commands].get((in.Offset+index*call.RecordStride())/4+i, 0)
			if !w.IsExact() {
				r.giveUpOnCommand(w)
				return nil, false
			}
			words[i] = w.Value
		}
		records = append(records, assemble.Indirect(index, words))
	}
	return records, true
}

func (r *Run) newDraw(call *scene.Draw, focus focus) *draw {
	d := &draw{Run: r, Command: r.commands[r.step], call: call, focus: focus, Setup: r.stepper.Setup(r.step), depth: r.stores[call.Depth]}
	for _, target := range d.Framebuffer.Color {
		d.colors = append(d.colors, r.surface(target.Attachment))
	}
	if call.Indices != "" {
		d.indices, d.indexBytes = r.stores[call.Indices], r.Scene.Buffers[call.Indices].Size()
	}
	d.points = d.Framebuffer.CoveragePoints()
	d.prepareVertices()
	d.prepareFragments()
	return d
}

func (d *draw) finish() {
	d.vertices.finish()
	if m := d.fragments.machine; m != nil {
		m.finish()
	}
	if d.vertices.uncertainIndex != nil {
		d.giveUpOnCommand(*d.vertices.uncertainIndex)
		d.queries.isPartial = true
	} else if !d.vertices.hasEffects && d.vertices.stage.Subgroups == 0 { // or else every vertex matters
		d.nearByStep[d.step] = d.foundNear
	}
}

// assemble turns a record into primitives (10.1).
func (d *draw) assemble(r assemble.Record) error {
	strips := d.Assembler.Strips(nil, &r, d.index)
	for instance := uint32(0); instance < r.Instances && len(strips) > 0 && !d.survey.hasSeenEnough(d.serial); instance++ {
		if d.profile.Readings&scene.PrimitiveIDRunsOn == 0 {
			d.primitiveID = 0
		}
		clear(d.vertices.seen)
		for i := range strips {
			if err := d.assembleStrip(&strips[i], vertex{instance: instance, record: r}, i == 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *draw) assembleStrip(strip *assemble.Strip, v vertex, startsInstance bool) error {
	for first := uint32(0); first < strip.Primitives && !d.survey.hasSeenEnough(d.serial); first += clusterTriangles {
		if len(d.primitives) >= chunkTriangles && (startsInstance && first == 0 || !d.vertices.hasEffects) {
			if err := d.flush(); err != nil {
				return err
			}
		}
		count := min(clusterTriangles, strip.Primitives-first)
		isFar := d.knowsNear && (len(d.near) == 0 || d.near[0] >= d.serial+count)
		if d.clusters && count >= fewestClustered {
			var err error
			isFar, err = d.isFar(strip, first, first+count, v)
			if err != nil {
				return err
			}
		}
		if isFar {
			d.primitiveID, d.serial = d.primitiveID+count, d.serial+count
			continue
		}
		for i := range count {
			d.assemblePrimitive(strip, first+i, v)
		}
	}
	return nil
}

func (d *draw) assemblePrimitive(strip *assemble.Strip, index uint32, v vertex) {
	p := primitive{id: d.primitiveID, serial: d.serial}
	mayMatter := d.takeIfNear()
	d.primitiveID, d.serial = d.primitiveID+1, d.serial+1
	if !mayMatter {
		return
	}
	first, second, third := d.Assembler.Primitive(strip, index)
	for i, corner := range [...]uint32{first, second, third} {
		p.vertices[i] = p.vertices[0]
		if i < d.Assembler.Corners {
			v.id = d.vertexID(&v.record, strip.First+int(corner))
			p.vertices[i] = d.vertices.add(v)
		}
	}
	d.primitives = append(d.primitives, p)
}

// nearTriangles returns those that can matter to the focus, if an earlier run has shown that.
func (r *Run) nearTriangles(focus focus) (serials []uint32, isKnown bool) {
	if r.Like == nil {
		return nil, false
	}
	nearByStep, isKnown := r.Like.nearByStep[r.step]
	for _, triangle := range nearByStep {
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

func (d *draw) vertexID(r *assemble.Record, element int) uint32 {
	if d.indices == nil {
		return uint32(element)
	}
	return d.index(element) + r.BaseVertex
}

func (d *draw) index(element int) uint32 {
	size := d.Assembler.IndexSize
	if (element+1)*size > d.indexBytes {
		return 0
	}
	index := d.indices.bytes(element*size, size)
	if !index.IsExact() {
		d.vertices.uncertainIndex = new(index)
	}
	return index.Value
}

// flush shades and rasterizes what has been assembled.
func (d *draw) flush() error {
	if err := d.shadeVertices(); err != nil {
		return err
	}
	for i := 0; i < len(d.primitives) && !d.Rasterizer.Discards; i++ {
		if err := d.rasterize(&d.primitives[i]); err != nil {
			return err
		}
	}
	d.primitives, d.vertices.pending = d.primitives[:0], d.vertices.pending[:0]
	clear(d.vertices.seen)
	return nil
}

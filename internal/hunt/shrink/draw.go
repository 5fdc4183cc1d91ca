package shrink

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/glcheck/glcheck/scene"
)

// mostItems bounds the triangles or records that are picked from one by one.
// Above it, lowerCounts has to cut the draw down first.
const mostItems = 1 << 18

// records returns what an indirect draw draws if no step changes its buffers.
func records(s *scene.Scene, d *scene.Draw) (list []scene.Vertices) {
	in, size := d.Indirect, d.RecordSize()/4
	count := in.Max
	if b := s.Buffers[in.Count]; b != nil && 0 <= in.CountOffset && in.CountOffset+4 <= b.Size() {
		count = min(count, int(b.Initial()[in.CountOffset/4]))
	}
	words, stride := s.Buffers[in.Commands].Initial(), cmp.Or(in.Stride/4, size)
	for at := in.Offset / 4; len(list) < min(count, mostItems) && 0 <= at && at+size <= len(words); at += stride {
		v := scene.Vertices{Count: int(words[at]), Instances: int(words[at+1]), First: int(words[at+2]), BaseInstance: int(words[at+size-1])}
		if size == 5 {
			v.BaseVertex = int(int32(words[at+3]))
		}
		list = append(list, v)
	}
	return list
}

// Triangles counts those of a scene's draws, taking indirect ones as their buffers start out.
func Triangles(s *scene.Scene) (triangles int) {
	for _, step := range s.Steps {
		d := step.Draw
		if d == nil {
			continue
		}
		list := []scene.Vertices{d.Vertices}
		if d.Indirect != nil {
			list = records(s, d)
		}
		for _, v := range list {
			if d.Topology == scene.Triangles {
				triangles += v.Count / 3 * v.Instances
			} else {
				triangles += max(v.Count-2, 0) * v.Instances
			}
		}
	}
	return triangles
}

// own returns the name under which a step may store a new buffer in place of one:
// the same if nothing else has a use for it.
func own(s *scene.Scene, step int, name string) string {
	shared := s.Images[name] != nil || slices.ContainsFunc(s.Checks, func(c scene.Check) bool { return c.Resource == name })
	for i := range s.Steps {
		others := slices.DeleteFunc(uses(&s.Steps[i]), func(used string) bool { return used != name })
		shared = shared || len(others) > 1 || len(others) == 1 && i != step
	}
	fresh := name
	for n := 2; shared && (s.Buffers[fresh] != nil || s.Images[fresh] != nil); n++ {
		fresh = name + strconv.Itoa(n)
	}
	return fresh
}

func wordBuffer(words scene.Words) *scene.Buffer {
	return &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: len(words), Data: words}
}

// setRecords gives an indirect draw a packed list of its own.
func setRecords(s *scene.Scene, step int, list []scene.Vertices) {
	d := s.Steps[step].Draw
	var words scene.Words
	for _, v := range list {
		if words = append(words, uint32(v.Count), uint32(v.Instances), uint32(v.First)); d.Indices != "" {
			words = append(words, uint32(v.BaseVertex))
		}
		words = append(words, uint32(v.BaseInstance))
	}
	if len(words) == 0 {
		return
	}
	in := d.Indirect
	in.Commands, in.Offset, in.Stride, in.Max = own(s, step, in.Commands), 0, 0, len(list)
	s.Buffers[in.Commands] = wordBuffer(words)
}

// simplifyCalls tries the plainer ways to draw or dispatch the same.
func (k *shrinker) simplifyCalls() {
	for i, step := range k.best.Steps {
		if d := step.Dispatch; d != nil && d.Indirect != "" {
			k.try(func(s *scene.Scene) {
				if words := s.Buffers[d.Indirect].Initial(); 0 <= d.IndirectOffset && d.IndirectOffset/4+3 <= len(words) {
					words = words[d.IndirectOffset/4:]
					*s.Steps[i].Dispatch = scene.Dispatch{Call: d.Call, Groups: [3]int{int(words[0]), int(words[1]), int(words[2])}}
				}
			})
		}
		if step.Draw == nil || step.Draw.Indirect == nil {
			continue
		}
		list := records(k.best, step.Draw)
		if len(list) == 1 && k.try(func(s *scene.Scene) { s.Steps[i].Draw.Indirect, s.Steps[i].Draw.Vertices = nil, list[0] }) {
			continue
		}
		k.try(func(s *scene.Scene) {
			if in := s.Steps[i].Draw.Indirect; in.Count != "" {
				in.Count, in.CountOffset, in.Max = "", 0, len(list)
			}
		})
	}
}

func (k *shrinker) dropRecords() {
	for i, step := range k.best.Steps {
		if step.Draw == nil || step.Draw.Indirect == nil {
			continue
		}
		k.try(func(s *scene.Scene) { setRecords(s, i, records(s, s.Steps[i].Draw)) })
		thin(k, records(k.best, k.best.Steps[i].Draw), func(s *scene.Scene, rest []scene.Vertices) { setRecords(s, i, rest) })
		for r := range min(len(records(k.best, k.best.Steps[i].Draw)), 64) {
			k.lowerRecord(i, r)
		}
	}
}

func (k *shrinker) lowerRecord(step, index int) {
	current := func() scene.Vertices {
		return append(records(k.best, k.best.Steps[step].Draw), scene.Vertices{})[index]
	}
	edit := func(change func(*scene.Vertices, int)) func(*scene.Scene, int) {
		return func(s *scene.Scene, value int) {
			list := records(s, s.Steps[step].Draw)
			change(&list[index], value)
			setRecords(s, step, list)
		}
	}
	k.lower(current().Instances, 1, 1, edit(func(v *scene.Vertices, n int) { v.Instances = n }))
	k.lower(current().Count, 0, 3, edit(func(v *scene.Vertices, n int) { v.Count = n }))
	k.lower(current().Count, 3, 3, edit(func(v *scene.Vertices, n int) { v.First, v.Count = v.First+(v.Count-n)/3*3, n }))
	k.lower(min(current().First, 1), 0, 1, edit(func(v *scene.Vertices, _ int) { v.First = 0 }))
	k.lower(min(current().BaseInstance, 1), 0, 1, edit(func(v *scene.Vertices, _ int) { v.BaseInstance = 0 }))
}

// A triangle is three vertex ids, without the base vertex.
type triangle [3]int

// triangles assembles those of a direct draw. Each keeps its winding and its last vertex.
func triangles(s *scene.Scene, d *scene.Draw) (list []triangle) {
	v, indices := d.Vertices, s.Buffers[d.Indices]
	if d.Indirect != nil || v.First < 0 || v.Count > 3*mostItems || indices != nil && v.First+v.Count > indices.Length {
		return nil
	}
	id := func(i int) int { return v.First + i }
	if indices != nil {
		content := indices.Initial()
		id = func(i int) int { return int(indices.Get(content, v.First+i)) }
	}
	for i := 2; i < v.Count; i++ {
		switch {
		case d.Topology == scene.TriangleFan:
			list = append(list, triangle{id(0), id(i - 1), id(i)})
		case d.Topology == scene.TriangleStrip:
			list = append(list, triangle{id(i - 2 + i%2), id(i - 1 - i%2), id(i)})
		case i%3 == 2:
			list = append(list, triangle{id(i - 2), id(i - 1), id(i)})
		}
	}
	return list
}

// setTriangles makes a draw draw some triangles, through indices unless their vertices are in a row.
func setTriangles(s *scene.Scene, step int, list []triangle) {
	d := s.Steps[step].Draw
	var ids scene.Words
	inRow := true
	for _, t := range list {
		for _, id := range t {
			inRow = inRow && id == list[0][0]+len(ids)
			ids = append(ids, uint32(id))
		}
	}
	switch {
	case len(list) == 0:
		return
	case inRow && d.Indices == "":
		d.Vertices.First = list[0][0]
	default:
		d.Indices, d.Vertices.First = own(s, step, cmp.Or(d.Indices, "indices")), 0
		s.Buffers[d.Indices] = wordBuffer(ids)
	}
	d.Topology, d.Vertices.Count = scene.Triangles, len(ids)
}

func (k *shrinker) dropTriangles() {
	const fewTriangles = 64
	for i, step := range k.best.Steps {
		if step.Draw == nil {
			continue
		}
		thin(k, triangles(k.best, step.Draw), func(s *scene.Scene, rest []triangle) { setTriangles(s, i, rest) })
		d := k.best.Steps[i].Draw
		if list := triangles(k.best, d); len(list) > 0 && len(list) <= fewTriangles && (d.Indices != "" || d.Vertices.First > 0) {
			k.try(func(s *scene.Scene) { gather(s, i, list) })
			k.gatherPulled(i)
		}
	}
}

// gather copies the attributes of some triangles into buffers of their own, and draws those as arrays.
func gather(s *scene.Scene, step int, list []triangle) {
	d := s.Steps[step].Draw
	for _, name := range keys(d.Attributes) {
		a := d.Attributes[name]
		if a.Divisor != 0 {
			continue
		}
		from := s.Buffers[a.Buffer].Initial().Bytes()
		to := &scene.Buffer{Record: []scene.Number{a.Type}, Length: 3 * len(list) * a.Components}
		to.Data = to.Initial()
		size := to.Offset(a.Components)
		for i := range 3 * len(list) {
			if at := a.Offset + (list[i/3][i%3]+d.Vertices.BaseVertex)*a.Stride; 0 <= at && at+size <= len(from) {
				copy(to.Data.Bytes()[i*size:], from[at:at+size])
			}
		}
		a.Buffer, a.Offset, a.Stride = own(s, step, a.Buffer), 0, size
		d.Attributes[name], s.Buffers[a.Buffer] = a, to
	}
	d.Indices, d.Topology = "", scene.Triangles
	d.Vertices.Count, d.Vertices.First, d.Vertices.BaseVertex = 3*len(list), 0, 0
}

// gatherPulled does the same for vertices that a shader reads from a buffer by
// their ids. It has to guess the buffer, and the words in a vertex.
func (k *shrinker) gatherPulled(step int) {
	d := k.best.Steps[step].Draw
	list := triangles(k.best, d)
	for _, block := range keys(d.Bind) {
		b := k.best.Buffers[d.Bind[block]]
		for words := 4; words >= 2 && b != nil && len(b.Record) == 1 && b.Record[0].Bits == 32 && (d.Indices != "" || d.Vertices.First > 0); words-- {
			if k.try(func(s *scene.Scene) {
				draw := s.Steps[step].Draw
				draw.Attributes = maps.Collect(maps.All(draw.Attributes))
				draw.Attributes[block] = scene.Attribute{Buffer: d.Bind[block], Type: b.Record[0], Components: words, Stride: 4 * words}
				delete(draw.Bind, block)
				gather(s, step, list)
				draw.Bind[block] = draw.Attributes[block].Buffer
				delete(draw.Attributes, block)
			}) {
				return
			}
		}
	}
}

// overreaches reports whether an indirect draw's maximum goes past its buffer. That
// has two readings (IC-4), and has cost a real driver its context.
func overreaches(s *scene.Scene) bool {
	return slices.ContainsFunc(s.Steps, func(step scene.Step) bool {
		if step.Draw == nil || step.Draw.Indirect == nil {
			return false
		}
		in := step.Draw.Indirect
		return in.Offset+in.Max*step.Draw.RecordStride() > s.Buffers[in.Commands].Size()
	})
}

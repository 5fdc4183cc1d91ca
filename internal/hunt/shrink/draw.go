package shrink

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/glcheck/glcheck/scene"
)

// mostItems is the most primitives or records that are listed to be dropped one by one.
// A larger draw is first cut down by lowerCounts.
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

// Triangles counts the triangles that a scene draws. For an indirect draw it goes by the buffers' initial content.
// A point or a line counts as one.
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
			if size := corners(d.Topology); d.Topology == separate[size] {
				triangles += v.Count / size * v.Instances
			} else {
				triangles += max(v.Count+1-size, 0) * v.Instances
			}
		}
	}
	return triangles
}

// replacementName returns the name for a buffer that replaces another in one step. That is the old
// name if nothing else uses the old buffer, and otherwise a new one.
func replacementName(s *scene.Scene, step int, name string) string {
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
		words = append(words, uint32(v.Count), uint32(v.Instances), uint32(v.First))
		if d.Indices != "" {
			words = append(words, uint32(v.BaseVertex))
		}
		words = append(words, uint32(v.BaseInstance))
	}
	if len(words) == 0 {
		return
	}
	in := d.Indirect
	in.Commands, in.Offset, in.Stride, in.Max = replacementName(s, step, in.Commands), 0, 0, len(list)
	s.Buffers[in.Commands] = wordBuffer(words)
}

// simplifyCalls tries to make indirect draws and dispatches direct, or else to do without the parameter buffer.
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
		if len(list) == 1 {
			isDirect := k.try(func(s *scene.Scene) { s.Steps[i].Draw.Indirect, s.Steps[i].Draw.Vertices = nil, list[0] })
			if isDirect {
				continue
			}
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
	size := corners(k.best.Steps[step].Draw.Topology)
	edit := func(change func(*scene.Vertices, int)) func(*scene.Scene, int) {
		return func(s *scene.Scene, value int) {
			list := records(s, s.Steps[step].Draw)
			change(&list[index], value)
			setRecords(s, step, list)
		}
	}
	k.lower(current().Instances, 1, 1, edit(func(v *scene.Vertices, n int) { v.Instances = n }))
	k.lower(current().Count, 0, size, edit(func(v *scene.Vertices, n int) { v.Count = n }))
	k.lower(current().Count, size, size, edit(func(v *scene.Vertices, n int) { v.First, v.Count = v.First+(v.Count-n)/size*size, n }))
	k.lower(min(current().First, 1), 0, 1, edit(func(v *scene.Vertices, _ int) { v.First = 0 }))
	k.lower(min(current().BaseInstance, 1), 0, 1, edit(func(v *scene.Vertices, _ int) { v.BaseInstance = 0 }))
}

// maxExceedsBuffer reports whether an indirect draw's maxdrawcount reaches past the end of its buffer.
// Shrinking must not bring that about: a driver may draw or raise an error (IC-4), and some lose their context.
func maxExceedsBuffer(s *scene.Scene) bool {
	return slices.ContainsFunc(s.Steps, func(step scene.Step) bool {
		if step.Draw == nil || step.Draw.Indirect == nil {
			return false
		}
		in := step.Draw.Indirect
		return in.Offset+in.Max*step.Draw.RecordStride() > s.Buffers[in.Commands].Size()
	})
}

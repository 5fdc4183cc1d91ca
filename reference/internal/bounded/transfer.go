package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/scene"
)

// The steps that move data without a shader.

func (r *Run) clear(c *scene.Clear) {
	s := r.stores[c.Resource]
	s.reset()
	if s.image == nil {
		copy(s.content, r.Scene.Buffers[c.Resource].Filled(c.Value))
		return
	}
	texels := s.image.Level(0).Texels()
	s.own()[:texels*s.texelWords].Repeat(s.image.Format.Texel(c.Value))
	for channel, value := range c.Value[:min(len(c.Value), len(s.channels))] {
		number := s.channels[channel].Number
		if number.IsInteger() || number.Bits > 16 || float32(number.Value(number.Code(value))) == float32(value) {
			continue
		}
		either := interval.Stored(interval.Exact(arith.Word(float32(value))), number) // NUM-5
		for cell := range texels {
			s.set(cell, channel, either)
		}
	}
}

func (r *Run) copy(t *scene.Transfer) {
	from, to := r.stores[t.From], r.stores[t.To]
	var cells, bytes int
	if from.image != nil {
		cells = from.image.Level(0).Texels()
		bytes = 4 * cells * from.texelWords
	} else {
		bytes = min(r.Scene.Buffers[t.From].Size(), r.Scene.Buffers[t.To].Size())
		cells = bytes / 4
	}
	if from.isExact() && to.isExact() {
		copy(to.own().Bytes(), from.content.Bytes()[:bytes])
		return
	}
	for cell := range cells {
		for channel := range from.width {
			to.set(cell, channel, from.get(cell, channel))
		}
	}
	if rest := bytes % 4; rest > 0 {
		to.setBytes(4*cells, rest, from.bytes(4*cells, rest))
	}
}

// resolve lets a float lie anywhere among the samples. An integer comes from the sample that the profile names (SM-17).
func (r *Run) resolve(t *scene.Transfer, focus *region) {
	from, to, cause := r.stores[t.From], r.stores[t.To], r.cause(Resolving)
	m := from.image
	pixels, taken := m.Width*m.Height, max(r.profile.Resolve-1, 0)%m.Samples
	for pixel := range pixels {
		if !focus.has(pixel%m.Width, pixel/m.Width) {
			continue
		}
		for channel, c := range from.channels {
			w, sum := from.get(taken*pixels+pixel, channel), 0.0
			if !c.IsInteger() {
				for sample := range m.Samples {
					other := from.get(sample*pixels+pixel, channel)
					w, sum = interval.Join(&w, &other), sum+other.Float()
				}
			}
			if !c.IsInteger() && !w.IsExact() {
				if r.profile.Resolve == 0 && !m.Format.IsDepth() {
					w.Value = arith.Word(float32(sum / float64(m.Samples)))
				}
				low, high := w.FloatRange()
				w = interval.Stored(interval.Widen(w, float64(m.Samples)*conversionError*max(-low, high)), c.Number)
				mark(&w, cause)
			}
			to.set(pixel, channel, w)
		}
	}
}

// mark names a place as the cause, if a word has become wide there.
func mark(w *interval.Word, cause interval.Cause) {
	if w.Cause == 0 && w.IsWide() {
		w.Cause = cause
	}
}

package shrink

import (
	"math"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// commonSamples is the one count above 1 that every driver has. A scene with two
// samples could not be tried on most others.
const commonSamples = 4

func (k *shrinker) lowerSamples() {
	for _, samples := range []int{1, commonSamples, 8, 16} {
		lowered := func(before int) int {
			if before == 2 && samples == commonSamples {
				return samples
			}
			return min(before, samples)
		}
		k.try(func(s *scene.Scene) {
			for _, m := range s.Images {
				m.Samples = lowered(m.Samples)
			}
			for _, step := range s.Steps {
				if step.Draw != nil {
					step.Draw.Samples = lowered(step.Draw.Samples)
				}
			}
		})
	}
}

func (k *shrinker) shrinkBuffers() {
	for _, name := range keys(k.best.Buffers) {
		k.try(func(s *scene.Scene) { s.Buffers[name].Mapping = "" })
		columns := k.best.Columns(name)
		k.lower(k.best.Buffers[name].Length, columns, columns, func(s *scene.Scene, length int) {
			b := s.Buffers[name]
			content := b.Initial()
			b.Length = length
			b.Data = slices.Clone(content[:(b.Size()+3)/4])
			clear(b.Data.Bytes()[b.Size():])
		})
		k.try(func(s *scene.Scene) { s.Buffers[name].Data, s.Buffers[name].Random = nil, nil })
		k.clearStretches(name)
		k.roundFloats(name)
	}
}

// clearStretches cuts a long buffer into 32 stretches, and zeroes those that the failure does not need.
func (k *shrinker) clearStretches(name string) {
	const shortBuffer, stretches = 64, 32
	content := k.best.Buffers[name].Initial()
	if len(content) <= shortBuffer || k.best.Buffers[name].Data == nil {
		return
	}
	unit := k.best.Columns(name) // whole vertices: one with only its w zeroed would mislead a reader
	if unit == 1 {
		unit = 4
	}
	bound := func(stretch int) int { return min((stretch*len(content)/stretches+unit-1)/unit*unit, len(content)) }
	thin(k, upTo(stretches), func(s *scene.Scene, rest []int) {
		kept := make(scene.Words, len(content))
		for _, i := range rest {
			copy(kept[bound(i):bound(i+1)], content[bound(i):])
		}
		s.Buffers[name].Data, s.Buffers[name].Random = kept, nil
	})
}

// roundFloats makes a buffer's numbers short enough to read.
func (k *shrinker) roundFloats(name string) {
	for _, grid := range []float64{1, 4, 16} {
		b := k.best.Buffers[name]
		rounded := b.Initial()
		for i := range b.Length {
			if b.Type(i) == scene.Float {
				b.Set(rounded, i, scene.Float.Code(math.Round(scene.Float.Value(b.Get(rounded, i))*grid)/grid+0))
			}
		}
		if slices.Equal(rounded, b.Initial()) {
			return
		}
		accepted := k.try(func(s *scene.Scene) { s.Buffers[name].Data, s.Buffers[name].Random = rounded, nil })
		if accepted {
			return
		}
	}
}

package hazard_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

func TestTaintsOfABufferAreExactToTheByte(t *testing.T) {
	const size = 64
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		taints, want := hazard.NewTaints(size/4), make([]uint32, size)
		for range 30 {
			offset := random.IntN(size)
			count := random.IntN(size - offset + 1)
			switch random.IntN(8) {
			case 0: // a shader stores a defined word
				taints.Open()[offset/4] = 0
				clear(want[offset&^3:][:4])
			case 1:
				copied := hazard.NewTaints(size / 4)
				copied.CopyBytes(size-count, taints, offset, count)
				taints, want = copied, append(make([]uint32, size-count), want[offset:][:count]...)
			default:
				taint := uint32(random.IntN(3))
				taints.FillBytes(offset, count, taint)
				copy(want[offset:], slices.Repeat([]uint32{taint}, count))
			}
			taints.Settle()
			for at := range size {
				end := min(at+1+at%5, size)
				if got := taints.OfBytes(at, end-at); got != slices.Max(want[at:end]) {
					t.Fatalf("seed %d: bytes %d to %d have the taint %d, want those of %v", seed, at, end, got, want[at:end])
				}
			}
			if taints.IsEmpty() != (slices.Max(want) == 0) {
				t.Fatalf("seed %d: IsEmpty is %v for %v", seed, taints.IsEmpty(), want)
			}
		}
	}
}

func TestTaintsOfAnImageKeepToTheirBoxAndChannels(t *testing.T) {
	m := scene.NewImage(scene.RGBA8, 8, 8)
	m.Shape, m.Layers, m.Levels = scene.Array, 2, 3
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		box := func() zone.Box {
			area := scene.Rect{X: random.IntN(5) - 2, Y: random.IntN(5) - 2, Width: random.IntN(12), Height: random.IntN(12)}
			return zone.Layers(m, scene.View{Level: random.IntN(3), Layer: random.IntN(2)}, &area)
		}
		taints, want := hazard.NewTexelTaints(m.Texels()), make([]uint32, m.Texels()*hazard.TexelTaints)
		for round := range 12 {
			filled, taint, channel := box(), uint32(random.IntN(2)), random.IntN(4)
			var channels [4]bool
			channels[channel] = true
			taints.Fill(filled, [...]uint32{taint, taint, taint, taint}, channels)
			for _, cell := range filled.Each() {
				want[cell*hazard.TexelTaints+channel] = taint
			}
			asked, isTainted := box(), false
			for _, cell := range asked.Each() {
				isTainted = isTainted || slices.Max(want[cell*hazard.TexelTaints:][:hazard.TexelTaints]) > 0
			}
			if taints.Any(asked) != isTainted || round >= 8 && !slices.Equal(taints.Open(), want) {
				t.Fatalf("seed %d: the taints are wrong after round %d", seed, round)
			}
		}
	}
}

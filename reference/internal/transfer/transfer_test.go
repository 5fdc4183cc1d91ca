package transfer_test

import (
	"math"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/scene"
)

func row(values ...float32) (*scene.Image, scene.Words) {
	var content scene.Words
	for _, value := range values {
		content = append(content, math.Float32bits(value))
	}
	return scene.NewImage("r32f", len(values), 1), content
}

func TestABlitMapsTheCentresOfPixels(t *testing.T) {
	for name, c := range map[string]struct {
		source, destination [2]int
		filter              scene.Filter
		want                []float32
	}{
		"flipped":             {[2]int{4, -4}, [2]int{0, 4}, "", []float32{24, 16, 8, 0}},
		"flipped twice":       {[2]int{4, -4}, [2]int{4, -4}, "", []float32{0, 8, 16, 24}},
		"from outside":        {[2]int{2, 4}, [2]int{0, 4}, "", []float32{16, 24, -1, -1}},
		"clipped, not scaled": {[2]int{0, 4}, [2]int{-4, 8}, "", []float32{16, 16, 24, 24}},
		"linear":              {[2]int{1, 2}, [2]int{0, 4}, scene.Linear, []float32{6, 10, 14, 18}},
		"halved":              {[2]int{0, 4}, [2]int{1, 2}, scene.Linear, []float32{-1, 4, 20, -1}},
		"empty":               {[2]int{1, 0}, [2]int{0, 4}, "", []float32{-1, -1, -1, -1}},
	} {
		from, source := row(0, 8, 16, 24)
		to, got := row(-1, -1, -1, -1)
		transfer.NewBlit(&scene.Scene{Images: map[string]*scene.Image{"from": from, "to": to}}, &scene.Blit{
			From: "from", To: "to", Filter: c.filter,
			Source:      scene.Rect{X: c.source[0], Width: c.source[1], Height: 1},
			Destination: scene.Rect{X: c.destination[0], Width: c.destination[1], Height: 1},
		}, &scene.Profile{}).Apply(source, got, arith.Pusher{})
		if _, want := row(c.want...); !slices.Equal(got, want) {
			t.Errorf("%s: got %#x, want %v", name, got, c.want)
		}
	}
}

func TestKernelsHalveAnOddSize(t *testing.T) {
	for kernel, values := range map[transfer.Kernel][]float32{
		transfer.Bilinear:  {0.25*0 + 0.75*20, 0.75*60 + 0.25*80},       // at 1.25 and 3.75
		transfer.Weighted:  {(0 + 20 + 20) / 2.5, (20 + 60 + 80) / 2.5}, // each has half of the middle one
		transfer.Truncated: {10, 50},
	} {
		m, content := row(0, 20, 40, 60, 80)
		m.Levels, content = 2, append(content, 0, 0)
		transfer.Mipmaps(m, scene.View{}, kernel)[0].Apply(content, content, arith.Pusher{})
		if _, want := row(values...); !slices.Equal(content[5:], want) {
			t.Errorf("kernel %d: got %#x, want %v", kernel, content[5:], values)
		}
	}
}

func TestMipmapsMixSRGBAsLight(t *testing.T) {
	m := scene.NewImage(scene.SRGB8Alpha8, 2, 1)
	m.Levels = 2
	content := scene.Words{0, 0xFEFFFFFF, 0}
	transfer.Mipmaps(m, scene.View{}, transfer.Bilinear)[0].Apply(content, content, arith.Pusher{})
	if content[2] != 0x7FBCBCBC { // 255 × (1.055 × 0.5^(1/2.4) − 0.055) = 187.5
		t.Errorf("got %#x", content[2])
	}
}

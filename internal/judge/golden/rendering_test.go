package golden

import (
	"image/color"
	"image/png"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/scene"
)

// twoSamples is an image of one pixel whose second sample holds a value in every channel.
func twoSamples(format scene.Format, value float64) rendering {
	m := scene.NewImage(format, 1, 1)
	m.Samples = 2
	return rendering{m, append(format.Texel(nil), format.Texel([]float64{value, value, value, value})...)}
}

func store(t *testing.T, r rendering) string {
	file := filepath.Join(t.TempDir(), "golden.png")
	picture, err := r.picture()
	if err == nil {
		err = atomicfile.Write(file, func(w io.Writer) error { return png.Encode(w, picture) })
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEveryFormatMatchesItselfAndNoOther(t *testing.T) {
	for _, format := range scene.Formats() {
		value, next := 0.3, 0.3+max(format.Channels()[0].Step(0.3), 2.0/0xFFFF)
		// A compressed format is stored as the words of its blocks.
		exact := format.Channels()[0].IsInteger()
		if exact {
			value, next = 2, 3
		}
		file := store(t, twoSamples(format, value))
		if err := twoSamples(format, value).compare(file, 0); err != nil {
			t.Errorf("%s: %v", format, err)
		}
		err := twoSamples(format, next).compare(file, 0)
		if err == nil || !strings.Contains(err.Error(), "1 of 2 texels differ; at pixel (0, 0), sample or layer 1, channel 0") {
			t.Errorf("%s with a changed sample: %v", format, err)
		}
		if err := twoSamples(format, next).compare(file, 1); (err != nil) != exact {
			t.Errorf("%s with a tolerance: %v", format, err)
		}
	}
}

func TestLaterSamplesAreOnTop(t *testing.T) {
	picture, _ := twoSamples(scene.RGBA8, 0.2).picture()
	if got := picture.At(0, 0); got != (color.NRGBA{R: 51, G: 51, B: 51, A: 51}) {
		t.Errorf("the top pixel is %v", got)
	}
}

func TestValuesOutOfRangeAreRefused(t *testing.T) {
	for format, value := range map[scene.Format]float64{"r32f": 1.5, "r8_snorm": -0.5, "r32ui": 256} {
		if _, err := twoSamples(format, value).picture(); err == nil {
			t.Errorf("%v in %s was clamped", value, format)
		}
	}
}

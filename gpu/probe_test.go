package gpu

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/scene"
)

var layouts = []scene.Layout{{Samples: 4}, {Samples: 4, Bare: true}}

func TestProbesFindWhatLlvmpipeDoes(t *testing.T) {
	d := open(t)
	if !strings.Contains(d.Driver().Renderer, "llvmpipe") {
		t.Skip("the best device is not llvmpipe")
	}
	if bits, ties, err := d.MeasureRaster(); bits != 8 || ties != (scene.Ties{}) || err != nil {
		t.Errorf("raster: %d bits, ties %+v, %v", bits, ties, err)
	}
	if size, err := d.MeasureSubgroupSize(); !slices.Contains([]int{4, 8, 16}, size) || err != nil {
		t.Errorf("subgroup size: %d, %v", size, err)
	}
	if got := []int{d.SampleCount(scene.RGBA8, 2), d.SampleCount("", 4), d.SampleCount(scene.RGBA8, 64)}; !slices.Equal(got, []int{4, 4, 0}) {
		t.Errorf("sample counts for 2, 4 and 64: %v", got)
	}
	want := scene.DefaultProfile().Pattern(4)
	want.Groups = map[int][]uint64{2: {1, 2, 4, 8}, 3: {1, 2, 4, 8}}
	for _, layout := range layouts {
		if got, err := d.MeasurePattern(layout); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%+v: %v\n%s", layout, err, cmp.Diff(want, got))
		}
	}
}

func TestCoveragePointsAreMeasuredAndNotQueried(t *testing.T) {
	d := open(t)
	if d.SampleCount(scene.RGBA8, 4) != 4 {
		t.Skip("the device has no 4x multisampling")
	}
	for _, layout := range layouts {
		pattern, err := d.MeasurePattern(layout)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := d.coveragePoints(layout, make([]scene.Point, 4)); err != nil || !slices.Equal(got, pattern.Coverage) {
			t.Errorf("with false positions: %v, %v; want %v", got, err, pattern.Coverage)
		}
	}
}

func TestADeviceThatDoesNotExistIsRefused(t *testing.T) {
	_, err := Open(EGL, 63)
	if refusal, ok := errors.AsType[*scene.Refusal](err); !ok || refusal.Mend == "" {
		t.Errorf("got %v", err)
	}
}

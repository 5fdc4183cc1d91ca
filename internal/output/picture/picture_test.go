package picture

import (
	"bytes"
	"image/color"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

func TestFilesShowEachSampleRightWayUp(t *testing.T) {
	m := scene.NewImage(scene.RGBA8, 2, 2)
	m.Samples = 2
	reference, driver := m.Initial(), m.Initial()
	wrong, excused := m.Level(0).Index(0, 0, 1), m.Level(0).Index(1, 1, 0)
	driver[wrong], driver[excused] = 0x000000FF, 0x00000100
	files := Files(&judge.Result{
		Scene:       &scene.Scene{Images: map[string]*scene.Image{"color": m}},
		Reference:   &scene.Capture{Resources: map[string]scene.Words{"color": reference}},
		Driver:      &scene.Capture{Resources: map[string]scene.Words{"color": driver}},
		Compared:    true,
		Differences: []compare.Difference{{Resource: "color", Cells: []int{wrong}}},
	})
	// Each pixel is 64 wide, and sample 1 starts at 132.
	for i, want := range []struct {
		name                 string
		bottomLeft, topRight color.RGBA // of samples 1 and 0
	}{
		{"color.reference.png", color.RGBA{A: 255}, color.RGBA{A: 255}},
		{"color.driver.png", color.RGBA{R: 255, A: 255}, color.RGBA{G: 1, A: 255}},
		{"color.difference.png", markColors[Wrong].opaque(), markColors[Allowed].opaque()},
	} {
		picture, err := png.Decode(bytes.NewReader(files[i].Content))
		if err != nil {
			t.Fatal(err)
		}
		bottomLeft, topRight := color.RGBAModel.Convert(picture.At(132, 127)), color.RGBAModel.Convert(picture.At(127, 0))
		if files[i].Name != want.name || bottomLeft != want.bottomLeft || topRight != want.topRight {
			t.Errorf("%s has %v and %v, want %v", files[i].Name, bottomLeft, topRight, want)
		}
	}
}

func TestNearValuesCanBeToldApart(t *testing.T) {
	for format, values := range map[scene.Format][]float64{scene.R32UI: {0, 1, 2, 3, 15, 1 << 31}, scene.Depth32F: {0.9990, 0.9995, 1}} {
		var content scene.Words
		for _, value := range values {
			content = append(content, format.Texel([]float64{value})...)
		}
		palette := PaletteOf(scene.NewImage(format, len(values), 1), content)
		for i := range values {
			for j := range i {
				a, b := palette.color(format.Channels(), content[i:]), palette.color(format.Channels(), content[j:])
				if max(a[0]-b[0], b[0]-a[0], a[1]-b[1], b[1]-a[1], a[2]-b[2], b[2]-a[2]) < 24 {
					t.Errorf("%s: %v is %v and %v is %v", format, values[i], a, values[j], b)
				}
			}
		}
	}
}

func TestFileNamesAreHarmlessAndDistinct(t *testing.T) {
	harmless, seen := regexp.MustCompile(`^[a-z0-9_=,-]{1,120}$`), map[string]bool{"nul": true}
	for _, text := range []string{"color", "Color", "../color", `..\color`, "", "..", "nul", "é", "è", "<b>", strings.Repeat("a", 300), strings.Repeat("a", 301)} {
		name := FileName(text)
		if !harmless.MatchString(name) || seen[name] {
			t.Errorf("%.20q becomes %q", text, name)
		}
		seen[name] = true
	}
}

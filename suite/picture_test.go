package suite_test

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

var updatePicture = flag.Bool("update-picture", false, "draw the README's picture anew")

const pictureFile = "../docs/city.png"

// drawCity has the reference draw the town at a size that is worth looking at.
func drawCity(t *testing.T) *image.RGBA {
	const width, height = 1280, 640
	s, err := cases(t, "combined/city/camera=street,glass=locked")[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range s.Images {
		m.Width, m.Height = width, height
	}
	draws(func(_ *scene.Scene, d *scene.Draw) { d.Width, d.Height = width, height })(s)
	plan, err := reference.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Run(t.Context(), reference.Options{Profile: scene.DefaultProfile()})
	if err != nil {
		t.Fatal(err)
	}
	picture, rows := image.NewRGBA(image.Rect(0, 0, width, height)), result.Capture.Resources["picture"].Bytes()
	for y := range height {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], rows[(height-1-y)*picture.Stride:])
	}
	return picture
}

func TestPictureShowsTheCity(t *testing.T) {
	want := drawCity(t)
	if *updatePicture {
		var file bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, want); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(pictureFile, file.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(pictureFile)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	got, opaque := decoded.(*image.RGBA)
	if !opaque || got.Rect != want.Rect {
		t.Fatalf("%s is not an opaque picture of %v", pictureFile, want.Rect)
	}
	differing := 0
	for i, value := range want.Pix {
		if max(value, got.Pix[i])-min(value, got.Pix[i]) > 2 {
			differing++
		}
	}
	if differing > len(want.Pix)/100 { // it is an illustration, and rounding and edges may drift
		t.Errorf("%s no longer shows the scene: run this test with -update-picture", pictureFile)
	}
}

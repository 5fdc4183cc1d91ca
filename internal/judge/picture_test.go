package judge_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

func TestANumberThatAPictureLosesIsAWarning(t *testing.T) {
	wide, narrow := image.NewGray16(image.Rect(0, 0, 1, 1)), image.NewGray(image.Rect(0, 0, 1, 1))
	wide.Set(0, 0, color.Gray16{Y: 1000})
	narrow.Set(0, 0, color.Gray{Y: 200})
	for _, test := range []struct {
		picture image.Image
		keys    string
		want    []scene.RuleID
	}{
		{wide, "format: r16ui", []scene.RuleID{"CHK-8"}}, {wide, "format: r16ui, exact: true", nil}, {wide, "format: r16", nil},
		{narrow, "format: r8i", []scene.RuleID{"CHK-8"}}, {narrow, "format: r8ui", nil},
	} {
		var file bytes.Buffer
		if err := png.Encode(&file, test.picture); err != nil {
			t.Fatal(err)
		}
		text := fmt.Sprintf("version: 1\nimages: {m: {%s, file: m.png}}\nbuffers: {b: {length: 1}}\nsteps: [clear: {buffer: b, value: 1}]", test.keys)
		cases, err := scene.Loader{FS: fstest.MapFS{"m.png": {Data: file.Bytes()}}}.Parse("s.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		r := judge.Case(t.Context(), cases[0], judge.Options{})
		expect(t, r, "reference-only")
		expectWarnings(t, r, test.want...)
	}
}

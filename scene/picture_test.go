package scene

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
)

func TestExactValuesOfAPicture(t *testing.T) {
	picture := image.NewGray16(image.Rect(0, 0, 1, 1))
	picture.SetGray16(0, 0, color.Gray16{Y: 1000})
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	with := func(keys string) files {
		return files{"s.yaml": "version: 1\nsteps: [barrier: all]\nimages: {i: {file: a.png, " + keys + "}}", "a.png": encoded.String()}
	}
	for keys, want := range map[string]uint32{"format: r16ui": 4, "format: r16ui, exact: true": 1000, "format: r16, exact: true": 1000} {
		if got := with(keys).mustLoad(t).Images["i"].Data[0]; got != want {
			t.Errorf("%s gives %d, want %d", keys, got, want)
		}
	}
	if fault := with("format: r8i, exact: true").mustFail(t); !strings.Contains(fault.Message, "1000 at pixel (0, 0), which does not fit r8i") {
		t.Error(fault)
	}
}

package pixel

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// The expected texels follow tables 8.5 to 8.12 of OpenGL 4.6.
func TestConvert(t *testing.T) {
	for _, test := range []struct {
		name                  string
		internal, format, typ gl.Enum
		pixel                 string
		want                  scene.Words
	}{
		{"the same bits", gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, "\x01\x02\x03\x04", scene.Words{0x04030201}},
		{"BGRA", gl.RGBA8, gl.BGRA, gl.UNSIGNED_BYTE, "\x01\x02\x03\x04", scene.Words{0x04010203}},
		{"red in the highest bits", gl.RGBA8, gl.RGBA, gl.UNSIGNED_INT_8_8_8_8, "\x01\x02\x03\x04", scene.Words{0x01020304}},
		{"alpha is 1 if missing", gl.RGBA8, gl.RG, gl.UNSIGNED_BYTE, "\x01\x02", scene.Words{0xFF000201}},
		{"alpha is dropped", gl.RGB, gl.RGBA, gl.UNSIGNED_BYTE, "\x01\x02\x03\x04", scene.Words{0x030201}},
		{"luminance spreads", gl.RGBA8, gl.LUMINANCE_ALPHA, gl.UNSIGNED_BYTE, "\x07\x09", scene.Words{0x09070707}},
		{"an alpha texture", gl.ALPHA, gl.RGBA, gl.UNSIGNED_BYTE, "\x01\x02\x03\x04", scene.Words{4}},
		{"a luminance-alpha texture", gl.LUMINANCE_ALPHA, gl.RGBA, gl.UNSIGNED_BYTE, "\x01\x02\x03\x04", scene.Words{0x0401}},
		{"5_6_5", gl.RGBA8, gl.RGB, gl.UNSIGNED_SHORT_5_6_5, "\x00\xF8", scene.Words{0xFF0000FF}},
		{"5_6_5 reversed", gl.RGBA8, gl.RGB, gl.UNSIGNED_SHORT_5_6_5_REV, "\x00\xF8", scene.Words{0xFFFF0000}},
		{"1_5_5_5 reversed", gl.RGBA8, gl.BGRA, gl.UNSIGNED_SHORT_1_5_5_5_REV, "\x1F\x80", scene.Words{0xFFFF0000}},
		{"3_3_2", gl.RGBA8, gl.RGB, gl.UNSIGNED_BYTE_3_3_2, "\xE1", scene.Words{0xFF5500FF}},
		{"a float is clamped", gl.RG8, gl.RG, gl.FLOAT, "\x00\x00\x00\x40\x00\x00\x80\xBF", scene.Words{0x00FF}},
		{"a float to a half", gl.R16F, gl.RED, gl.FLOAT, "\x00\x00\x00\x40", scene.Words{0x4000}},
		{"a signed byte is a fraction", gl.R32F, gl.RED, gl.BYTE, "\x80", scene.Words{0xBF800000}},
		{"an integer is clamped", gl.RG8I, gl.RG_INTEGER, gl.SHORT, "\x00\x10\x00\xF0", scene.Words{0x807F}},
		{"integer alpha is 1", gl.RGBA8UI, gl.RED_INTEGER, gl.UNSIGNED_BYTE, "\x05", scene.Words{0x01000005}},
		{"a shared exponent", gl.RGB32F, gl.RGB, gl.UNSIGNED_INT_5_9_9_9_REV, "\x00\x01\x00\x80", scene.Words{0x3F800000, 0, 0}}, // 256 × 2^(16-15-9)
		{"depth and stencil", gl.DEPTH32F_STENCIL8, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8, "\x05\xFF\xFF\xFF", scene.Words{0x3F800000, 5}},
		{"depth of 24 bits", gl.DEPTH_COMPONENT, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, "\xFF\xFF", scene.Words{0xFFFFFF00}},
	} {
		layout, code := NewLayout(test.format, test.typ)
		got := make(scene.Words, len(test.want))
		layout.Convert(got, LookUp(test.internal), []byte(test.pixel), false)
		if code != gl.NO_ERROR || layout.Bytes != len(test.pixel) || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %08x from %d bytes (%v), want %08x", test.name, got, layout.Bytes, code, test.want)
		}
	}
}

func TestSwappedBytes(t *testing.T) {
	layout, _ := NewLayout(gl.RG, gl.UNSIGNED_SHORT)
	got := scene.Words{0}
	layout.Convert(got, LookUp(gl.RG16), []byte{1, 2, 3, 4}, true)
	if got[0] != 0x03040102 {
		t.Errorf("got %08x", got)
	}
}

func TestLayoutsThatAreErrors(t *testing.T) {
	for _, test := range [][3]gl.Enum{
		{gl.RGBA8, gl.UNSIGNED_BYTE, gl.INVALID_ENUM}, {gl.RGBA, gl.DOUBLE, gl.INVALID_ENUM},
		{gl.RGBA, gl.UNSIGNED_SHORT_5_6_5, gl.INVALID_OPERATION}, {gl.RED_INTEGER, gl.FLOAT, gl.INVALID_OPERATION},
		{gl.RG, gl.UNSIGNED_INT_24_8, gl.INVALID_OPERATION},
	} {
		if _, code := NewLayout(test[0], test[1]); code != test[2] {
			t.Errorf("%v: got %v", test, code)
		}
	}
}

func TestArrange(t *testing.T) {
	rgb, _ := NewLayout(gl.RGB, gl.UNSIGNED_BYTE)
	got := Store{Alignment: 4, RowLength: 5, ImageHeight: 3, SkipPixels: 1, SkipRows: 1, SkipImages: 1}.Arrange(&rgb, 2, 2, 2)
	want := Arrangement{Start: 48 + 16 + 3, RowBytes: 6, RowStride: 16, ImageStride: 48, Rows: 2, Images: 2}
	if got != want || got.End() != 67+48+16+6 || got.IsTight() {
		t.Errorf("got %+v, which ends at %d", got, got.End())
	}
}

func TestEveryFormatOfScenesHasAnInternalFormat(t *testing.T) {
	for _, format := range scene.Formats() {
		if len(plainFormats[format]) == 0 {
			t.Errorf("nothing maps to %s", format)
		}
	}
	for enum, internal := range internals {
		if internal.Format.Channels() == nil {
			t.Errorf("%v maps to %q", enum, internal.Format)
		}
	}
}

package glsltest_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/glsltest"
)

func TestEachMarkedLineIsPutBackAloneAndInItsPlace(t *testing.T) {
	const wrong, beyond = "b // error: no b", "c // unsupported: no c"
	file := filepath.Join(t.TempDir(), "a.frag")
	if err := os.WriteFile(file, []byte("a\n"+wrong+"\n"+beyond), 0o600); err != nil {
		t.Fatal(err)
	}
	want := []glsltest.Variant{
		{File: file, Source: "a\n\n"},
		{File: file, Source: "a\n" + wrong + "\n", Line: 2, Want: "no b"},
		{File: file, Source: "a\n\n" + beyond, Line: 3, Unsupported: true, Want: "no c"},
	}
	if got := glsltest.Variants(t, file); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

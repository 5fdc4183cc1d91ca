//go:build linux

package gpu

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEachMesaGetsAShaderCacheOfItsOwn(t *testing.T) {
	home := t.TempDir()
	mapped := func(folder, content string) string {
		file := filepath.Join(home, folder, "libEGL_mesa.so.0")
		if os.MkdirAll(filepath.Dir(file), 0o777) != nil || os.WriteFile(file, []byte(content), 0o666) != nil {
			t.Fatal("cannot write ", file)
		}
		return "7f00-7f01 r-xp 00000000 08:01 42    " + file + "\n"
	}
	first := mapped("a b", "22")
	name := installation(first)
	if again := installation(first + first + "7f02-7f03 r-xp 00000000 08:01 43    /bin/sh\n"); again != name {
		t.Errorf("the same Mesa is %s and %s", name, again)
	}
	if installation(mapped("other", "22")) == name || installation(mapped("a b", "26.2")) == name {
		t.Error("a Mesa in another place, or one that has been upgraded, shares the cache")
	}

	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv(cacheVariable, "")
	candidates(EGL, AnyDevice)
	if folder := os.Getenv(cacheVariable); filepath.Dir(folder) != filepath.Join(home, "glcheck") {
		t.Errorf("the cache is %q", folder)
	}
	t.Setenv(cacheVariable, "the user's")
	candidates(EGL, AnyDevice)
	if folder := os.Getenv(cacheVariable); folder != "the user's" {
		t.Errorf("the user's cache has become %q", folder)
	}
}

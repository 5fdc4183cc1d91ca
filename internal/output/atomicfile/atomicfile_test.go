package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "results.json")
	must(t, WriteBytes(file, []byte("old")))
	err := Write(file, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<16))
		return &os.PathError{Op: "write", Path: "temporary", Err: syscall.ENOSPC}
	})
	if err == nil || !strings.HasSuffix(err.Error(), "results.json: no space left on device") {
		t.Errorf("the error is %v", err)
	}
	content, _ := os.ReadFile(file)
	if entries, _ := os.ReadDir(folder); string(content) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %.10q, and the folder %v", content, entries)
	}
}

func TestALinkAndAModeSurvive(t *testing.T) {
	file, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(file, nil, 0o600))
	must(t, os.Symlink(file, link))
	must(t, WriteBytes(link, []byte("new")))
	content, _ := os.ReadFile(file)
	if info, _ := os.Stat(file); string(content) != "new" || info.Mode() != 0o600 {
		t.Errorf("the file holds %q with mode %v", content, info.Mode())
	}
}

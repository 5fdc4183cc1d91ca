package results

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Claim checks that writing the named files into a folder would overwrite only files that glcheck has written.
// It knows those by the word "glcheck" near their start.
func Claim(folder string, names ...string) error {
	for _, name := range names {
		file := filepath.Join(folder, name)
		if start := startOf(file); len(start) == 0 || bytes.Contains(start, []byte("glcheck")) {
			continue
		}
		if _, err := Read(file); err != nil {
			return fmt.Errorf("%s was not written by glcheck; move it, or choose another --out", file)
		}
	}
	return nil
}

// startOf returns the first bytes of a file, or nil if it cannot be read. Writing the file then gives a better
// error.
func startOf(name string) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1024))
	return start
}

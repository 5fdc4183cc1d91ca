// Package textfile reads the text files that people write: scenes, shaders and settings.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// MaxShaderBytes is the limit on a shader, also with its includes expanded.
const MaxShaderBytes = 4 << 20

// Read returns the content of an open file, and closes it.
// Its errors do not repeat the file's name.
func Read(file fs.File, limit int) ([]byte, error) {
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(content) > limit {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", limit>>20)
	}
	if err := CheckEncoding(content); err != nil {
		return nil, err
	}
	return content, WithoutPath(err)
}

// ReadFile is [Read] for a file of the operating system.
func ReadFile(name string, limit int) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, WithoutPath(err)
	}
	return Read(file, limit)
}

// Absolute is like [filepath.Abs], but resolves links in the working directory first. If that was reached
// through a link, ".." means the parent of its target, and not of the link.
func Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	folder, _ := os.Getwd() // without one, no relative path can be read either
	resolved, _ := filepath.EvalSymlinks(folder)
	return filepath.Join(resolved, path)
}

// WithoutPath drops the operation and the file's name from an error.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// wideEncoding returns "UTF-16" or "UTF-32" for such text, and else "". It goes by the byte-order mark, or by
// the zero bytes in the first two characters.
func wideEncoding(text []byte) string {
	switch {
	case bytes.HasPrefix(text, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(text, []byte("\x00\x00\xfe\xff")):
		return "UTF-32"
	case bytes.HasPrefix(text, []byte("\xff\xfe")), bytes.HasPrefix(text, []byte("\xfe\xff")),
		len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0):
		return "UTF-16"
	}
	return ""
}

// CheckEncoding returns an error for UTF-16 and UTF-32 text.
func CheckEncoding(text []byte) error {
	if encoding := wideEncoding(text); encoding != "" {
		return fmt.Errorf("the file is %s text; save it as UTF-8", encoding)
	}
	return nil
}

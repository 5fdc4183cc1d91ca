// Package atomicfile replaces files so that a reader, or a restart after a
// crash, finds either the old content or the new.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file with what write produces, making its folder if need be.
// After an error the old file is untouched and nothing is left beside it.
func Write(file string, write func(io.Writer) error) error {
	err := replace(file, write)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path is the temporary one
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	return nil
}

// WriteBytes is [Write] for content that is at hand.
func WriteBytes(file string, content []byte) error {
	return Write(file, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func replace(file string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(file); err == nil {
		if !info.Mode().IsRegular() {
			return errors.New("it is not a regular file")
		}
		mode = info.Mode().Perm()
		file, err = filepath.EvalSymlinks(file)
		if err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	name := filepath.Join(filepath.Dir(file), ".glcheck-"+rand.Text()[:8])
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(temporary)
	// All four calls are made, in this order, and the first error is kept.
	err = cmp.Or(write(buffered), buffered.Flush(), temporary.Sync(), temporary.Close())
	if err == nil {
		err = os.Rename(name, file)
	}
	if err != nil {
		_ = os.Remove(name) // the first error says more
	}
	return err
}

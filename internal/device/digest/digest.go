// Package digest hashes a scene, to tell whether it has changed since a recording or a journal was written. It
// walks the scene by reflection, because no standard encoder will do: JSON has no NaN, and gob writes maps in
// any order.
package digest

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
)

// Whole identifies everything in a scene, down to its comments and line numbers.
func Whole(s *scene.Scene) string { return sum(true, s) }

// Work identifies what a driver is given of a scene, and which resources are read back. It stays the same when
// the file moves, a comment or a label is reworded, or an expected value changes. Recordings store it, so its
// recipe must never change.
func Work(s *scene.Scene, asked []string) string {
	return sum(false, s.Buffers, s.Images, s.Programs, s.Steps, s.Control, asked)
}

func sum(whole bool, parts ...any) string {
	hash := sha256.New()
	w := bufio.NewWriter(hash)
	for _, part := range parts {
		describer{w, whole}.describe(reflect.ValueOf(part))
	}
	_ = w.Flush() // writing to a hash cannot fail
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// A describer writes values as text for the hash. Unless whole is set, it leaves out what a driver never sees.
type describer struct {
	io.Writer
	whole bool
}

// describe writes a value unambiguously. It leaves out fields that are zero or
// empty, so that adding one to the scene format does not make old recordings stale.
func (d describer) describe(v reflect.Value) {
	switch value := v.Interface().(type) {
	case scene.Words:
		fmt.Fprintf(d, "%d words:", len(value))
		_, _ = d.Write(value.Bytes())
		return
	case scene.Shader:
		if !d.whole {
			fmt.Fprintf(d, "%s %q", value.Stage, code(value.Text()))
			return
		}
	}
	fmt.Fprint(d, "(")
	switch v.Kind() {
	case reflect.Pointer:
		d.describe(v.Elem())
	case reflect.Struct:
		fields := slices.SortedFunc(v.Type().Fields(), func(a, b reflect.StructField) int { return cmp.Compare(a.Name, b.Name) })
		for _, field := range fields {
			if value := v.FieldByIndex(field.Index); field.IsExported() && d.counts(field.Name, value) {
				fmt.Fprint(d, field.Name)
				d.describe(value)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			d.describe(v.Index(i))
		}
	case reflect.Map:
		for _, key := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			d.describe(key)
			d.describe(v.MapIndex(key))
		}
	default:
		fmt.Fprintf(d, "%#v", v)
	}
	fmt.Fprint(d, ")")
}

// counts reports whether a struct's field is part of the digest.
func (d describer) counts(name string, field reflect.Value) bool {
	if name == "Label" && !d.whole {
		return false
	}
	switch field.Interface().(type) {
	case scene.Position, *scene.Random, *scene.Origin:
		return d.whole && !field.IsZero()
	}
	if field.Kind() == reflect.Map || field.Kind() == reflect.Slice {
		return field.Len() > 0
	}
	return !field.IsZero()
}

// code strips a shader of comments, indentation and blank lines, unless its meaning depends on its line
// numbers.
func code(source string) string {
	if strings.Contains(source, "__LINE__") {
		return source
	}
	var lines []string
	for line := range strings.Lines(comment.Strip(source)) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

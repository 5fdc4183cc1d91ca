package recording

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// digest identifies all that a driver is given of a scene. Moving the file,
// rewording a comment or changing an expected value keeps a recording fresh.
func digest(s *scene.Scene) string {
	hash := sha256.New()
	w := bufio.NewWriter(hash)
	for _, part := range []any{s.Buffers, s.Images, s.Programs, s.Steps, s.Control, keptResources(s)} {
		describe(w, reflect.ValueOf(part))
	}
	_ = w.Flush() // a hash takes everything
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// describe writes a value unambiguously. It leaves out fields that are zero or
// empty, so that adding one to the scene format keeps old recordings fresh.
func describe(w io.Writer, v reflect.Value) {
	switch value := v.Interface().(type) {
	case scene.Words:
		fmt.Fprintf(w, "%d words:", len(value))
		_, _ = w.Write(value.Bytes())
		return
	case scene.Shader:
		fmt.Fprintf(w, "%s %q", value.Stage, code(value.Text()))
		return
	}
	fmt.Fprint(w, "(")
	switch v.Kind() {
	case reflect.Pointer:
		describe(w, v.Elem())
	case reflect.Struct:
		fields := slices.SortedFunc(v.Type().Fields(), func(a, b reflect.StructField) int { return cmp.Compare(a.Name, b.Name) })
		for _, field := range fields {
			if value := v.FieldByIndex(field.Index); field.IsExported() && reachesDriver(value) {
				fmt.Fprint(w, field.Name)
				describe(w, value)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			describe(w, v.Index(i))
		}
	case reflect.Map:
		for _, key := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			describe(w, key)
			describe(w, v.MapIndex(key))
		}
	default:
		fmt.Fprintf(w, "%#v", v)
	}
	fmt.Fprint(w, ")")
}

func reachesDriver(field reflect.Value) bool {
	switch field.Interface().(type) {
	case scene.Position, *scene.Random:
		return false
	}
	if field.Kind() == reflect.Map || field.Kind() == reflect.Slice {
		return field.Len() > 0
	}
	return !field.IsZero()
}

var comment = regexp.MustCompile(`//(\\\n|[^\n])*|/\*(?s:.*?)\*/`)

// code strips a shader of comments, indentation and blank lines.
func code(source string) string {
	if strings.Contains(source, "__LINE__") {
		return source
	}
	var lines []string
	for line := range strings.Lines(comment.ReplaceAllString(source, " ")) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

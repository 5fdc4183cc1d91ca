package protocol

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// wireFields lists every field of every type that is sent, one a line.
func wireFields() string {
	var lines []string
	seen := map[reflect.Type]bool{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		switch t.Kind() {
		case reflect.Struct:
			for field := range t.Fields() {
				lines = append(lines, fmt.Sprintf("%s.%s %s\n", t, field.Name, field.Type))
				visit(field.Type)
			}
		case reflect.Map:
			visit(t.Key())
			visit(t.Elem())
		case reflect.Pointer, reflect.Slice, reflect.Array:
			visit(t.Elem())
		default:
			if t.PkgPath() != "" {
				lines = append(lines, fmt.Sprintf("%s %s\n", t, t.Kind()))
			}
		}
	}
	for _, t := range []reflect.Type{reflect.TypeFor[Request](), reflect.TypeFor[Reply](), reflect.TypeFor[appendix]()} {
		visit(t)
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// dialect is what both sides must agree on: the version, and a checksum of the types that are sent. Gob
// silently drops a field that its receiver lacks. Without the checksum, a worker built from another commit
// could run a different scene than it was sent, and the driver would get the blame.
var dialect = sync.OnceValue(func() string {
	return fmt.Sprintf("%d.%08x", Version, crc32.ChecksumIEEE([]byte(wireFields())))
})

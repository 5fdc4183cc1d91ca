package run

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// digest identifies everything in a scene. No standard encoder will do: JSON
// has no NaN, and gob writes maps in any order.
func digest(s *scene.Scene) string {
	hash := sha256.New()
	w := bufio.NewWriter(hash)
	describe(w, reflect.ValueOf(s))
	_ = w.Flush() // a hash takes everything
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

func describe(w *bufio.Writer, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		describe(w, v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			describe(w, field)
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
		for _, key := range keys {
			describe(w, key)
			describe(w, v.MapIndex(key))
		}
	case reflect.Slice:
		if words, ok := reflect.TypeAssert[scene.Words](v); ok {
			_, _ = w.Write(words.Bytes())
			break
		}
		for _, item := range v.Seq2() {
			describe(w, item)
		}
	default:
		fmt.Fprint(w, v)
	}
	_ = w.WriteByte(0)
}

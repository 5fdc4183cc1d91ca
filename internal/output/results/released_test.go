package results

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// leaves adds each scalar of a JSON value under its path.
func leaves(into map[string]any, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			leaves(into, path+"."+key, member)
		}
	case []any:
		for i, item := range value {
			leaves(into, fmt.Sprintf("%s[%d]", path, i), item)
		}
	default:
		into[path] = value
	}
}

func leavesOf(t *testing.T, text []byte) map[string]any {
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	all := map[string]any{}
	leaves(all, "", value)
	return all
}

func TestReleasedResultsLoseNothing(t *testing.T) {
	files, _ := filepath.Glob("../../../testdata/released/*/results/results.json")
	if len(files) == 0 {
		t.Fatal("there are no released results")
	}
	for _, file := range files {
		old, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		run, err := Read(file)
		if err != nil {
			t.Fatal(err)
		}
		var written bytes.Buffer
		if err := run.Write(&written); err != nil {
			t.Fatal(err)
		}
		got := leavesOf(t, written.Bytes())
		for path, want := range leavesOf(t, old) {
			if got[path] != want {
				t.Errorf("%s: %s was %v, and is %v", file, path, want, got[path])
			}
		}
	}
}

package sarif

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/scene"
)

func TestResults(t *testing.T) {
	root := t.TempDir()
	for _, folder := range []string{".git", "work"} {
		if err := os.Mkdir(filepath.Join(root, folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(root, "work"))
	var text bytes.Buffer
	err := Write(&text, "v1", []Finding{
		{Finding: scene.Finding{Position: scene.Position{File: "a b#é.frag", Line: 3, Column: 2}, Rule: "IL-6", Message: "{0} [a](b)", Mend: "this"}, Waived: true},
		{Finding: scene.Finding{Position: scene.Position{File: "../c.glsl"}, Message: "no stage"}, Label: "warning", IsWarning: true},
	})
	var got log
	if err == nil {
		err = json.Unmarshal(text.Bytes(), &got)
	}
	if err != nil {
		t.Fatal(err)
	}
	at := func(uri string, r region) []location {
		return []location{{physicalLocation{artifactLocation{uri, sourceRoot}, r}}}
	}
	want := []result{
		{"IL-6", 0, "error", message{"{{0}} [a\\](b)\nmend: this"}, at("work/a%20b%23%C3%A9.frag", region{3, 2}), []suppression{{"inSource"}}},
		{"warning", 1, "warning", message{"no stage"}, at("c.glsl", region{StartLine: 1}), []suppression{}},
	}
	if diff := cmp.Diff(want, got.Runs[0].Results); diff != "" {
		t.Error(diff)
	}
	if rules := got.Runs[0].Tool.Driver.Rules; len(rules) != 2 || rules[1].ID != "warning" {
		t.Errorf("the rules are %v", rules)
	}
}

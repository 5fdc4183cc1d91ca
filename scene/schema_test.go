package scene

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/glcheck/glcheck/scene/internal/tree"
)

func compileSchema(t *testing.T) *jsonschema.Schema {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(Schema))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("scene", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("scene")
}

// asJSON returns a tree as an editor sees it.
func asJSON(n *tree.Node) any {
	switch {
	case n.Absent():
		return nil
	case n.IsList():
		items := []any{}
		for _, item := range n.List() {
			items = append(items, asJSON(item))
		}
		return items
	case n.IsMap():
		entries := map[string]any{}
		for key, value := range n.Entries() {
			entries[key.Text] = asJSON(value)
		}
		return entries
	}
	if _, err := strconv.ParseFloat(n.Text, 64); err == nil && json.Valid([]byte(n.Text)) {
		return json.Number(n.Text)
	} else if n.Text == "true" || n.Text == "false" {
		return n.Text == "true"
	}
	return n.Text
}

func TestSchemaAcceptsEveryScene(t *testing.T) {
	schema := compileSchema(t)
	var names []string
	for _, glob := range []string{"testdata/*.yaml", "../testdata/scenes/*/*.yaml", "../suite/*/*.yaml", "../testdata/features/*/*.yaml", "../internal/cases/starter/scenes/*/*.yaml"} {
		found, _ := filepath.Glob(glob)
		names = append(names, found...)
	}
	if len(names) < 50 {
		t.Fatalf("found only %d scenes", len(names))
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(asJSON(parseScene(name, text))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSchemaRejectsSlips(t *testing.T) {
	schema := compileSchema(t)
	for _, text := range []string{
		"stpes: []", "images: {i: {format: rgba9}}", "images: {i: {size: [1, 1]}}", "steps: [clear: {image: i, level: top}]",
		draw("state: {depth_range: 1}"), draw("state: {cul: back}"), draw("bind: {a: {image: i, shape: ball}}"),
		"steps: [repeat: {times: 2, steps: [[barrier: storage]]}]",
	} {
		if schema.Validate(asJSON(tree.Parse("", "version: 1\n"+text))) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}

func TestEveryKeyIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../docs/scene-format.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := map[string]bool{}
	for _, code := range regexp.MustCompile("`[^`\n]+`").FindAll(page, -1) {
		for _, word := range regexp.MustCompile(`[\w$]+`).FindAll(code, -1) {
			documented[string(word)] = true
		}
	}
	keys := schemaWords(t, "properties")
	for _, key := range keys {
		if !documented[key] {
			t.Errorf("docs/scene-format.md lacks the key `%s`", key)
		}
	}
	if len(keys) < 100 {
		t.Errorf("found only %d keys", len(keys))
	}
}

// schemaWords returns the keys of the format, for "properties", or its named values, for "enum".
func schemaWords(t *testing.T, keyword string) []string {
	words := map[string]bool{}
	var walk func(n *tree.Node)
	walk = func(n *tree.Node) {
		for key, value := range n.Entries() {
			for _, item := range value.Leaves() {
				if item.IsMap() {
					walk(item)
				} else if key.Text == keyword && item.IsScalar() {
					words[item.Text] = true
				}
			}
			if key.Text == keyword && value.IsMap() {
				for name := range value.Entries() {
					words[name.Text] = true
				}
			}
		}
	}
	walk(tree.Parse("", Schema))
	if len(words) == 0 {
		t.Fatalf("the schema has no %s", keyword)
	}
	return sortedKeys(words)
}

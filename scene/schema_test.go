package scene

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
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
func asJSON(n *node) any {
	switch n.kind {
	case nullNode:
		return nil
	case listNode:
		items := []any{}
		for _, item := range n.items {
			items = append(items, asJSON(item))
		}
		return items
	case mapNode:
		entries := map[string]any{}
		for key, value := range n.entries() {
			entries[key.text] = asJSON(value)
		}
		return entries
	}
	if _, err := strconv.ParseFloat(n.text, 64); err == nil && json.Valid([]byte(n.text)) {
		return json.Number(n.text)
	} else if n.text == "true" || n.text == "false" {
		return n.text == "true"
	}
	return n.text
}

func TestSchemaAcceptsEveryScene(t *testing.T) {
	schema := compileSchema(t)
	var names []string
	for _, glob := range []string{"testdata/*.yaml", "../testdata/scenes/*/*.yaml", "../suite/*/*.yaml", "../internal/cases/starter/scenes/*/*.yaml"} {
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
		if err := schema.Validate(asJSON(parseYAML(name, string(text)))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// alternatives returns a schema and all that it may stand for.
func alternatives(schemas ...*jsonschema.Schema) (all []*jsonschema.Schema) {
	for _, s := range schemas {
		if s != nil {
			all = append(append(append(all, s), alternatives(s.Ref)...), alternatives(s.AnyOf...)...)
		}
	}
	return all
}

// The reader lists its choices when it meets a name far from all of them. So
// such a name is put in each place in turn, and the list held against the schema.
func TestSchemaOffersWhatTheReaderTakes(t *testing.T) {
	folder := everyKey(t)
	root := parseYAML("s.yaml", folder["s.yaml"])
	readerChoices := func(n *node) (choices []string) {
		var err error
		defer func(text string) {
			if n.text = text; err != nil {
				_, list, _ := strings.Cut(err.Error(), "The choices: ")
				choices = strings.Fields(strings.ReplaceAll(list, ",", ""))
			}
		}(n.text)
		defer catch(&err)
		n.text = "zzzzzzzzzz"
		(&decoder{loader: folder.loader(), file: "s.yaml"}).decode(combinations(root)[0].scene(root))
		return nil
	}
	compared := 0
	compare := func(n *node, offered []string) {
		if taken := readerChoices(n); !slices.Equal(slices.Sorted(slices.Values(taken)), slices.Sorted(slices.Values(offered))) {
			t.Errorf("at %v the reader takes %v, and the schema offers %v", n.position(), taken, offered)
		}
		compared += len(offered)
	}
	var walk func(n *node, schemas []*jsonschema.Schema)
	walk = func(n *node, schemas []*jsonschema.Schema) {
		schemas = alternatives(schemas...)
		var keys, values []string
		for _, s := range schemas {
			keys = slices.AppendSeq(keys, maps.Keys(s.Properties))
			if s.Enum != nil && !slices.Contains(s.Enum.Values, "off") {
				for _, value := range s.Enum.Values {
					values = append(values, value.(string))
				}
			}
		}
		if n.kind == scalarNode && n != root.get("when") && !n.hasMatrix {
			compare(n, values)
		} else if n.kind == mapNode {
			compare(n.keys[0], keys)
		}
		for i, item := range n.items {
			var next []*jsonschema.Schema
			for _, s := range schemas {
				if other, _ := s.AdditionalProperties.(*jsonschema.Schema); n.kind == mapNode {
					next = append(next, s.Properties[n.keys[i].text], other)
				} else {
					next = append(next, s.Items2020)
				}
			}
			if item != root.get("matrix") {
				walk(item, next)
			}
		}
	}
	walk(root, []*jsonschema.Schema{compileSchema(t)})
	if compared < 500 {
		t.Errorf("only %d names were compared", compared)
	}
}

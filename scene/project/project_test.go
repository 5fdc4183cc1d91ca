package project

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// inProject moves to a folder that holds settings and one shader.
func inProject(t *testing.T, settings, file, shader string) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{FileName: settings, file: shader} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStageOfName(t *testing.T) {
	for name, want := range map[string]scene.Stage{
		"a.FRAG": scene.Fragment, "a.vs.glsl": scene.Vertex, "a.geo.glsl": scene.Geometry, "a.tese": scene.TessEvaluation,
		"x/compute.glsl": scene.Compute, "debugCompute.glsl": scene.Compute, "vertex_shader.glsl": scene.Vertex, "fs_blur.glsl": scene.Fragment,
		"GeometryPass.glsl": "", "vertex.h": "", "compute.mesh.glsl": "", "refs.glsl": "", ".glsl": "",
	} {
		if got := stageOfName(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestGlobs(t *testing.T) {
	for pattern, paths := range map[string][2]string{ // those that match, and those that do not
		"*.glsl":         {"a.glsl x/y/A.GLSL a.glsl#Vertex", "a.glsl2 aglsl"},
		"lib":            {"lib/a.vert x/lib/y/a.vert", "mylib/a.vert"},
		`.\lib\*.vert`:   {"lib/a.vert", "x/lib/a.vert lib/x/a.vert"},
		"x/**/a.{vs,fs}": {"x/a.vs x/y/z/a.fs", "x/ya.vs x/a.gs"},
		"a?[!0-4].vert":  {"ab5.vert", "ab4.vert a/5.vert"},
		"a.glsl#Frag*":   {"a.glsl#Fragment.Plain", "a.glsl a.glsl#Vertex"},
		"(é)+[":          {"(é)+[", "éé["},
	} {
		g := readGlobs(tree.Parse("", fmt.Sprintf("%q", pattern)))
		for i, list := range paths {
			for path := range strings.FieldsSeq(list) {
				if g.match(path) != (i == 0) {
					t.Errorf("%s on %s: got %t", pattern, path, i != 0)
				}
			}
		}
	}
}

const everyKey = `version: 1
$schema: glcheck.schema.json
include_paths: [.]
prelude: []
defines: {A: 1, "F(x)": x}
stage_defines: {vertex: [V, W=2]}
permutations: [{B: [undefined, 1]}, [C, D=2]]
include_once: true
hoist_extensions: true
rewrite: {match: 'Insert\((\w+)\)', with: $1}
stages: {geometry: "*#Grass"}
exclude: "*#Old"
shaders:
  - {files: "*.glsl", sections: "-- "}
  - {files: "a.glsl#Grass", permutations: {C: 3}, defines: {A: undefined}}
allow: {rule: IL-6, at: a.glsl, why: a reason}
`

func TestUnits(t *testing.T) {
	const shader = "shared\n-- Old\n-- FetchVertex\nInsert(x)\n-- Grass // a comment\n"
	for form, settings := range map[string]string{"plain": everyKey, "Windows": "\ufeff" + strings.ReplaceAll(everyKey, "\n", "\r\n")} {
		inProject(t, settings, "a.glsl", shader)
		units, err := new(Finder).Units("a.glsl", "")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, u := range units {
			expanded, _ := scene.Loader{}.Expand(u.Source, nil)
			text := slices.DeleteFunc(strings.Split(expanded.Text(), "\n"), func(line string) bool {
				return line == "" || strings.HasPrefix(line, "#ifndef") || line == "#endif"
			})
			got = append(got, fmt.Sprintln(u.Name(), u.Source.Stage, u.Permutations, text, len(u.Source.Allow)))
		}
		want := []string{
			"a.glsl#FetchVertex vertex [map[] map[B:1] map[C:1 D:2]] [#define A 1 #define F(x) x #define V 1 #define W 2 shared x] 1\n",
			"a.glsl#Grass geometry [map[C:3] map[B:1 C:3] map[C:3 D:2]] [#define F(x) x shared] 1\n",
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got\n%s", form, got)
		}
	}
}

func TestFaultySettings(t *testing.T) {
	for text, want := range map[string]string{
		"":                                        "starts with `version: 1`",
		"defines: A":                              "1:1: `version` is missing",
		"version: 2\nnew_key: 1":                  "1:10: this glcheck reads settings of version 1, not 2",
		"version: 1\nstages: {fragmnet: a}":       "2:10: unknown value `fragmnet`; did you mean `fragment`",
		"version: 1\ndefines: {A: [1, 2]}":        "belong under `permutations`",
		"version: 1\ndefines: 1A":                 "cannot be the name of a macro",
		"version: 1\npermutations: []":            "no permutation",
		"version: 1\nshaders: {defines: A}":       "`files` is missing",
		"version: 1\nrewrite: {match: (, with: }": "missing closing )",
		"version: 1\nexclude: '[9-0]'":            "not a valid pattern",
		"version: 1\ninclude_paths: none/**":      "2:16: cannot read none",
		"version: 1\nallow: {rule: IL-6}":         "no reason",
		"\xff\xfev\x00":                           "UTF-16",
		"version: 1\npermutations: {A: &n [1, 2, 3, 4, 5, 6, 7, 8, 9], B: *n, C: *n, D: *n}": "6561 permutations",
	} {
		inProject(t, text, "a.vert", "")
		if _, err := new(Finder).Units("a.vert", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestASceneMayHaveTheName(t *testing.T) {
	inProject(t, "version: 1\nsteps: []", "a.vert", "")
	if root, err := new(Finder).Root("."); root != "" || err != nil || IsSettings(FileName) {
		t.Errorf("got %q, %v", root, err)
	}
}

func TestSchemaAndDocsHaveEveryKey(t *testing.T) {
	var described struct{ Properties map[string]json.RawMessage }
	if err := json.Unmarshal([]byte(Schema), &described); err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(maps.Keys(described.Properties)); !slices.Equal(got, slices.Sorted(slices.Values(topKeys))) {
		t.Errorf("the schema has the keys %s", got)
	}
	page, _ := os.ReadFile(filepath.Join("..", "..", "docs", "lint.md"))
	for _, key := range topKeys {
		if key != "$schema" && !strings.Contains(string(page), "`"+key+"`") {
			t.Errorf("docs/lint.md lacks the key `%s`", key)
		}
	}
	schema := jsonschema.NewCompiler().MustCompile("glcheck.schema.json")
	for text, valid := range map[string]bool{everyKey: true, "{version: 1, stages: {pixel: a}}": false} {
		var settings any
		if err := yaml.Unmarshal([]byte(text), &settings); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(settings); (err == nil) != valid {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(everyKey)
	f.Fuzz(func(t *testing.T, settings string) {
		if strings.Contains(settings, "**") { // it could search the whole disk
			t.Skip()
		}
		inProject(t, settings, "a.glsl", "-- Vertex\nvoid main() {}")
		_, _ = new(Finder).Units("a.glsl", "")
	})
}

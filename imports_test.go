package glcheck_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/glcheck/glcheck/"

// mayImport lists, for the folders that are restricted, what else of the module
// they may import. Above all, gpu and reference share no logic that decides a
// result, or one bug could hide on both sides.
var mayImport = map[string][]string{
	"internal/rules":           {},
	"internal/device/protocol": {"scene"},
	"shaders":                  {},
	"scene":                    {"internal/comment"},
	"internal/comment":         {},
	"suite":                    {"scene", "shaders"},
	"gpu":                      {"scene", "internal/glcall"},
	"internal/glcall":          {"scene"},
	"scene/internal/rewrite":   {"scene", "internal/comment"},
	"scene/apitrace":           {"scene", "reference", "internal/cases/declared"},
	"internal/cases/declared":  {"scene"},
	"reference":                {"scene", "compare", "internal/judge/ruling", "internal/cases/declared", "internal/why/account"},
	"internal/why/account":     {"scene"},
	"internal/judge/ruling":    {"scene", "compare"},
	"compare":                  {"scene"},
	"cmd/glcheck-gpu":          {"gpu", "internal/device/protocol", "scene"},
}

// native is what needs a C compiler or a GL library.
var native = []string{"C", "github.com/go-gl/gl", "github.com/go-gl/glfw", "github.com/ebitengine/purego"}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

func allowed(folder, imported string) bool {
	ours, isOurs := strings.CutPrefix(imported, module)
	if within(imported, native...) || isOurs && within(ours, "gpu") {
		return within(folder, "gpu", "cmd/glcheck-gpu")
	}
	for restricted := folder; isOurs && restricted != "."; restricted = path.Dir(restricted) { // the innermost rule counts
		if others, isListed := mayImport[restricted]; isListed {
			return within(ours, append(others, restricted)...) || ours == "internal/rules" && restricted != "shaders"
		}
	}
	return true
}

func TestImportRules(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || name[0] == '.' {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !allowed(path.Dir(filepath.ToSlash(name)), imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}

func TestImportRulesCanFail(t *testing.T) {
	for _, pair := range [][2]string{
		{"gpu", module + "reference"}, {"reference/internal/raster", module + "gpu"}, {"scene", module + "shaders"},
		{"internal/judge", module + "gpu"}, {"cmd/glcheck", "C"}, {"glchecktest", "github.com/go-gl/gl/v4.6-core/gl"},
	} {
		if allowed(pair[0], pair[1]) {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

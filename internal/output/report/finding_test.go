package report

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/scene"
)

func TestFinding(t *testing.T) {
	at := func(line, column int) scene.Position {
		return scene.Position{File: "a.frag", Line: line, Column: column}
	}
	for name, test := range map[string]struct {
		finding scene.Finding
		want    string
	}{
		"whole": {
			scene.Finding{
				Position: at(11, 18), Rule: "IL-6", Message: "`canvas` is not coherent",
				Excerpt: "    vec4 below = imageLoad(canvas, pixel);", Notes: []string{"pixel (3, 7)"}, Mend: "declare it coherent",
			},
			"a.frag:11:18: undefined (IL-6): `canvas` is not coherent\n" +
				"   11 |     vec4 below = imageLoad(canvas, pixel);\n" +
				"      |                  ^\n" +
				"  pixel (3, 7)\n" +
				"  mend: declare it coherent\n",
		},
		"no place":  {scene.Finding{Message: "one\ntwo\n"}, "undefined: one\n    two\n"},
		"no column": {scene.Finding{Position: at(2, 0), Message: "m", Excerpt: "x"}, "a.frag:2: undefined: m\n    2 | x\n"},
		"tabs and accents": {
			scene.Finding{Position: at(1, 8), Message: "m", Excerpt: "\t/*é*/ x"},
			"a.frag:1:8: undefined: m\n    1 | \t/*é*/ x\n      | \t      ^\n",
		},
		"escape codes": {scene.Finding{Message: "\x1b[2J"}, "undefined: \ufffd[2J\n"},
		"long line": {
			scene.Finding{Position: at(1, 501), Message: "m", Excerpt: strings.Repeat("a", 500) + strings.Repeat("b", 500)},
			"a.frag:1:501: undefined: m\n    1 | ..." + strings.Repeat("a", 100) + strings.Repeat("b", 100) + "...\n      | " + strings.Repeat(" ", 103) + "^\n",
		},
	} {
		var got strings.Builder
		Finding(&got, "undefined", test.finding)
		if diff := cmp.Diff(test.want, got.String()); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

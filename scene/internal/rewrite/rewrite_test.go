package rewrite_test

import (
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/rewrite"
)

// In each text, a line of its own shows where the prologue belongs.
func TestWhereThePrologueGoes(t *testing.T) {
	const declaration, macro = "int added;\n", "#define ADDED\n"
	for _, text := range []string{
		declaration + "void main() {}\n",
		"#version 130\n#define A 1\n" + declaration + "\nvoid main() {}\n",
		"#version 130\n" + declaration + "#\nvoid main() {}\n",
		"#version 130\n" + declaration + "#if A\nint a;\n#endif\n",
		"#if A\n#extension X : enable\n#endif\n" + declaration + "int a;\n",
		"#define A \\\n  1\n" + declaration + "int a;\n",
		"#version 130 /* a\n b */\n" + macro + "int a;\n",
		"#version 130 // a \\\n b\n" + macro + "int a;\n",
		"#version 130\n#extension X : enable /* a\n b */\n" + declaration + "int a;\n",
		"#version 130\n#define A \\\n  if (a) b;\n#extension X : enable\n" + declaration + "int a;\n",

		// Recordings depend on these positions, although later ones would do.
		"#version 130\n" + declaration + "#define A \\\n  if (a) b;\nint a;\n",
		"#version 130\n" + macro + "#define A \\\n  if (a) b;\n#extension X : enable\nint a;\n",
		"#version 130\n" + declaration + "#define A /* a\n b */\nint a;\n",
	} {
		added := macro
		if strings.Contains(text, declaration) {
			added = declaration
		}
		s := rewrite.New(scene.NewShader(scene.Vertex, strings.Replace(text, added, "", 1), scene.Position{}), 110)
		s.Add("%s", strings.TrimSpace(added))
		if got := s.Finish().Text(); got != text {
			t.Errorf("got\n%swant\n%s", got, text)
		}
	}
}

func TestRemovedNamesAreReplacedFromVersion420(t *testing.T) {
	const body = "\nvarying vec2 p; // gl_FragData\nvoid main() { gl_FragColor = texture2DProj(s, p); }"
	for version, want := range map[string]string{
		"410": "",
		"420": "#define varying in|#define texture2DProj textureProj|#define gl_FragColor new_FragColor|out vec4 new_FragColor;",
	} {
		s := rewrite.New(scene.NewShader(scene.Fragment, "#version "+version+body, scene.Position{}), 110)
		s.ReplaceRemoved(rewrite.Removed{Prefix: "new_", DrawBuffers: "8", TextureShapes: []string{"2D"}})
		if got := strings.Join(s.Prologue, "|"); got != want {
			t.Errorf("version %s: got %q, want %q", version, got, want)
		}
	}
}

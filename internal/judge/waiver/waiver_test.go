package waiver_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/internal/hunt/shrink"
	"github.com/glcheck/glcheck/internal/judge/waiver"
	"github.com/glcheck/glcheck/scene"
)

// load makes a scene whose two programs share a shader, which may include util.glsl.
func load(tb testing.TB, keys, shader, util string) *scene.Scene {
	text := "version: 1\nprograms: {a: {compute: s.comp}, b: {compute: s.comp}}\n" + keys
	folder := fstest.MapFS{"s.yaml": {Data: []byte(text)}, "s.comp": {Data: []byte(shader)}, "util.glsl": {Data: []byte(util)}}
	cases, err := scene.Loader{FS: folder}.Load("s.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func at(file string, line int) scene.Finding {
	return scene.Finding{Rule: "VAL-3", Position: scene.Position{File: file, Line: line, Column: 1}}
}

func TestCommentsCoverTheirLineOrTheNext(t *testing.T) {
	for source, want := range map[string][]int{
		"a;\n// glcheck:allow VAL-3 flat\nb;\nc;":                          {2, 3},
		"\ufeffa;\r\n//GLCHECK: allow val3: égal\r\nb;\r\nc;":              {2, 3},
		"a; /* glcheck:allow VAL-3 flat */ b;\nc;\nd;":                     {1, 2},
		"/* about\n * glcheck:allow VAL-3\n * flat */\na;\nb;":             {2, 4},
		"// glcheck:allow VAL-3 flat\n// glcheck:allow MEM-7 lost\na;\nb;": {1, 3},
		"// glcheck:allow MEM-7, VAL-3 both\na;":                           {1, 2},
		"// glcheck:allow VAL-3 flat\n\na;":                                {1},
		"// glcheck:allow MEM-7 another rule\na;":                          nil,
		"// glcheck:allow VAL-3\na;":                                       nil,
		"glcheck:allow VAL-3 no comment\na;":                               nil,
	} {
		var got []int
		for line := 1; line <= 6; line++ {
			if waiver.For(load(t, "", source, ""), nil).Accepts(at("s.comp", line)) {
				got = append(got, line)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q covers the lines %v, not %v", source, got, want)
		}
	}
}

func TestOneFindingDoesNotHideTheNext(t *testing.T) {
	set := waiver.For(load(t, "", "a; // glcheck:allow VAL-3 flat\nb;", ""), nil)
	if !set.Accepts(at("s.comp", 1)) || set.Accepts(at("s.comp", 2)) {
		t.Error("a waiver that served its own line went on to the next")
	}
}

func TestIncludedAndInlineWaivers(t *testing.T) {
	s := load(t, "", "#include \"util.glsl\"\nmain();", "// glcheck:allow VAL-3 flat\nutil();")
	set := waiver.For(s, nil)
	if unused := set.Unused(); len(unused) != 1 || unused[0].Position.String() != "util.glsl:1:4" {
		t.Errorf("two programs with one waiver give %v", unused)
	}
	if set.Accepts(at("s.comp", 2)) || !set.Accepts(at("util.glsl", 2)) || len(set.Unused()) > 0 {
		t.Error("the waiver does not cover exactly its own file")
	}

	_, inline, err := shrink.Standalone(s)
	if err != nil {
		t.Fatal(err)
	}
	set = waiver.For(inline, nil)
	if !set.Accepts(at(shrink.FileName, inline.Programs["b"].Shaders[0].Lines[1].Origin.Line)) || len(set.Unused()) > 0 {
		t.Errorf("written inline, the waiver fails or its copy warns: %v", set.Unused())
	}
}

func TestUnused(t *testing.T) {
	const keys = "allow:\n- {rule: VAL-3, at: [s.comp:1, s.comp:9], why: used}\n- {rule: MEM-7, why: stale}\n"
	const shader = "a;\n// glcheck:allow\n// glcheck:allow XY-1 why\n/* glcheck:allow MEM-1 */\n// see glcheck:allow in the manual\n"
	set := waiver.For(load(t, keys, shader, ""), []scene.Waiver{{Rule: "MEM-2", Why: "of the whole run"}})
	if !set.Accepts(at("s.comp", 1)) || !set.Accepts(scene.Finding{Rule: "MEM-2"}) || set.Accepts(scene.Finding{}) {
		t.Error("the wrong findings are accepted")
	}
	want := []string{"names no rule", "no rule `XY-1`", "gives no reason", "no finding of MEM-7"}
	if got := set.Unused(); !slices.EqualFunc(got, want, func(f scene.Finding, part string) bool {
		return f.Rule == "CHK-3" && f.Line > 0 && strings.Contains(f.Message, part)
	}) {
		t.Errorf("got %v", got)
	}
	if got := waiver.For(load(t, keys, shader, ""), []scene.Waiver{{Rule: "CHK-3"}}).Unused(); len(got) > 0 {
		t.Errorf("a waiver of CHK-3 leaves %v", got)
	}
}

func TestWaiversLeaveRecordingsFresh(t *testing.T) {
	plain := load(t, "", "a;\nb;\n", "")
	waived := load(t, "allow: {rule: MEM-7, why: lost}", "// glcheck:allow VAL-3 flat\na;\nb; /* glcheck:allow VAL-3 flat */\n", "")
	if digest.Work(plain, nil) != digest.Work(waived, nil) || digest.Whole(plain) == digest.Whole(waived) {
		t.Error("waivers must change the journal's digest, and not a recording's")
	}
}

func FuzzComments(f *testing.F) {
	f.Add("a; // glcheck:allow VAL-3, MEM-7 flat \\\n glcheck:allow\r\n/* é glcheck:allow x1 \n*/ b; /* glcheck:allow")
	f.Fuzz(func(t *testing.T, source string) {
		shader := scene.NewShader(scene.Compute, source, scene.Position{File: "s", Line: 1, Column: 1})
		s := &scene.Scene{Programs: map[string]*scene.Program{"p": {Shaders: []scene.Shader{shader}}}}
		for _, warning := range waiver.For(s, nil).Unused() {
			if !strings.Contains(strings.ToLower(shader.Lines[warning.Line-1].Text), "allow") {
				t.Fatalf("%v is not on the line of a waiver", warning)
			}
		}
	})
}

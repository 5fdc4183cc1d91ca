package scene

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestWaiversCoverTheirPlace(t *testing.T) {
	for _, test := range []struct {
		at      string
		finding Position
		want    bool
	}{
		{"cull.comp:31", Position{"game/cull.comp", 31, 5}, true},
		{"cull.comp:31:9", Position{"cull.comp", 31, 5}, true},
		{"cull.comp:31", Position{"game/precull.comp", 31, 5}, false},
		{"cull.comp:31", Position{"game/cull.comp", 32, 5}, false},
		{"cull.comp:31", Position{}, false},
		{"./game/cull.comp:31", Position{`my\game\cull.comp`, 31, 5}, true},
		{"other/cull.comp:31", Position{"game/cull.comp", 31, 5}, false},
		{"../glsl/cull.comp:31", Position{"glsl/cull.comp", 31, 5}, true},
		{`C:\game\é.comp:31`, Position{`C:\game\é.comp`, 31, 5}, true},
		{"cull.comp:30-32", Position{"cull.comp", 32, 1}, true},
		{"cull.comp:30-32", Position{"cull.comp", 33, 1}, false},
		{"cull.comp", Position{"game/cull.comp", 7, 1}, true},
		{"~", Position{}, true},
	} {
		list, err := files{"ci/allow.yaml": "\ufeff- rule: mem7\r\n  at: " + test.at + "\r\n  why: déjà vu\r\n"}.loader().LoadWaivers("ci/allow.yaml")
		if err != nil {
			t.Fatal(err)
		}
		if got := list[0].Accepts(Finding{Rule: "MEM-7", Position: test.finding}); got != test.want {
			t.Errorf("at %s accepts %v: %t", test.at, test.finding, got)
		}
		if list[0].Accepts(Finding{Rule: "MEM-1", Position: test.finding}) {
			t.Errorf("at %s accepts another rule", test.at)
		}
	}
}

func TestShapesOfAWaiverFile(t *testing.T) {
	for text, want := range map[string]int{
		"# none yet\n": 0, "[]": 0, "allow:\n": 0, "{rule: MEM-7, why: a}": 1,
		"version: 1\nallow: [{rule: MEM-7, at: [a:1, b:2], why: a}]": 2,
	} {
		if list, err := (files{"a": text}).loader().LoadWaivers("a"); err != nil || len(list) != want {
			t.Errorf("%q gives %v, %v", text, list, err)
		}
	}
	_, err := files{"a": "\n- {rule: MEM-7, at: 31, why: a}"}.loader().LoadWaivers("a")
	if err == nil || !strings.HasPrefix(err.Error(), "a:2:21: `at` needs a file") {
		t.Errorf("a line without a file gives %v", err)
	}
}

func TestEncodeMovesWaiversWithTheirLines(t *testing.T) {
	cases, err := files{
		"s.yaml": `version: 1
allow:
  - {rule: MEM-7, at: shared.comp:3, why: "dropped, twice"}
  - {rule: VAL-3, at: util.glsl, why: flat}
  - {rule: MEM-1, at: 9, why: a step}
  - {rule: MEM-2, at: gone.comp:1, why: stale}
programs: {a: {compute: shared.comp}, b: {compute: shared.comp}}
steps:
  - barrier: all
`,
		"shared.comp": "#version 450\n#include \"util.glsl\"\nracy();\nsound();\n",
		"util.glsl":   "first();\nsecond();\n",
	}.loader().Load("s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	for range 2 { // a written file can be written again
		var text string
		s, text = reload(t, s)
		var covered []string
		for i, line := range strings.Split(text, "\n") {
			for _, w := range s.Allow {
				if w.covers(Position{"written.yaml", i + 1, 1}) {
					covered = append(covered, string(w.Rule)+" "+strings.TrimSpace(line))
				}
			}
		}
		program := []string{"VAL-3 first();", "VAL-3 second();", "MEM-7 racy();"}
		if want := slices.Concat(program, program, []string{"MEM-1 - barrier: [all]"}); !slices.Equal(covered, want) {
			t.Fatalf("the waivers cover %q in\n%s", covered, text)
		}
	}
}

func FuzzLoadWaivers(f *testing.F) {
	f.Add("- {rule: MEM-7, at: [cull.comp:31, 'a:1-2', b], why: dropped}")
	f.Add("version: 1\nallow: {rule: val3, why: a}")
	f.Fuzz(func(t *testing.T, text string) {
		list, err := files{"a": text}.loader().LoadWaivers("a")
		if fault, ok := errors.AsType[*Error](err); err != nil && (!ok || fault.File != "a") {
			t.Fatalf("the error has no place: %v", err)
		}
		for _, w := range list {
			if w.Why == "" || !w.Accepts(Finding{Rule: w.Rule, Position: w.At}) {
				t.Fatalf("%+v has no reason, or misses its own place", w)
			}
		}
	})
}

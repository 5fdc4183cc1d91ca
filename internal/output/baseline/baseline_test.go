package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

var llvmpipe = &results.Driver{Renderer: "llvmpipe (LLVM 15)", Version: "4.5 Mesa 22.3.6"}

// caseOf reads "VERDICT[/BLAME] ID".
func caseOf(text string) results.Case {
	outcome, id, _ := strings.Cut(text, " ")
	verdict, blame, _ := strings.Cut(outcome, "/")
	return results.Case{ID: id, Verdict: judge.Verdict(verdict), Blame: judge.Blame(blame)}
}

func runOf(cases ...string) *results.Run {
	run := &results.Run{Version: results.Version, Driver: llvmpipe}
	for _, text := range cases {
		run.Cases = append(run.Cases, caseOf(text))
	}
	return run
}

func fileOf(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "known.txt")
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestStanding(t *testing.T) {
	b, err := Read(fileOf(t, "\ufeffversion 1\r\n\r\nFAIL/driver mask/*  # Why.\r\nflaky race\r\nundefined .\\dir\\a.yaml\r\n"+
		"crash \"a #1.yaml\"\r\ndriver llvmpipe*Mesa 22\r\ntimeout here\r\ndriver NVIDIA\r\nfail elsewhere"))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]results.Standing{
		"fail/driver mask/a/b":       {Known: true, Reason: "Why."},
		"fail/scene mask/a":          {},
		"crash/driver mask/a":        {},
		"pass mask/a":                {Fixed: true, Reason: "Why."},
		"reference-only mask/a":      {},
		"fail/driver race":           {Known: true, Flaky: true},
		"pass race":                  {Flaky: true},
		"undefined/scene dir/a.yaml": {Known: true},
		"reference-only dir/a.yaml":  {Fixed: true},
		"crash/driver a #1.yaml":     {Known: true},
		"timeout/driver here":        {Known: true},
		"fail/driver elsewhere":      {},
	} {
		if c := caseOf(text); b.Standing(&c, llvmpipe) != want {
			t.Errorf("%s: got %+v, want %+v", text, b.Standing(&c, llvmpipe), want)
		}
	}
}

func TestBadLines(t *testing.T) {
	for text, want := range map[string]string{
		"# a\nfial a":                    "known.txt:2: a line starts with the way that a case goes wrong, not with `fial`; did you mean `fail`?",
		"mask/a":                         "known.txt:1: a line of a baseline reads `VERDICT ID`",
		"version 3":                      "upgrade it",
		"fail a findings=MEM-7:0a1b2c3d": "known.txt:1: only a line that starts with `undefined`",
		"undefined a findings=MEM-7":     "known.txt:1: `MEM-7` is not the fingerprint",
		"f\x00a\x00":                     "save it as UTF-8",
		`{"version":1}`:                  "not glcheck's results",
	} {
		if _, err := Read(fileOf(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestUpdate(t *testing.T) {
	for name, test := range map[string]struct {
		old  string
		run  *results.Run
		want string
	}{
		"new":                       {"", runOf("pass a", "fail/driver b c", "error d"), "version 1\nfail/driver \"b c\"\n"},
		"only a byte-order mark":    {"\ufeff", runOf("fail/driver b"), "version 1\nfail/driver b\n"},
		"quotes wildcards in an id": {"", runOf("fail/driver a/op=*", "pass a/op=+"), "version 1\nfail/driver a/op=[*]\n"},
		"keeps a quoted id":         {"fail a/op=[*]\n", runOf("fail/driver a/op=*", "fail/driver a/op=+"), "fail a/op=[*]\nfail/driver a/op=+\n"},
		"keeps an id as the first release wrote it": {"fail a/op=\n", runOf("fail/driver a/op=/"), "fail a/op=\n"},
		"keeps what the run says nothing about": {
			"# Mine.\r\nfail/driver fixed\r\nfail/driver not-run\r\nfail/driver no-driver\r\nflaky lucky\r\nfail/driver worse\r\n",
			runOf("pass fixed", "reference-only no-driver", "pass lucky", "crash/driver worse"),
			"# Mine.\r\nfail/driver not-run\r\nfail/driver no-driver\r\nflaky lucky\r\ncrash/driver worse\r\n",
		},
		"splits a glob that is partly fixed": {"fail a/*  # Why.\n", runOf("pass a/1", "fail/driver a/2"), "fail a/2  # Why.\n"},
		"leaves another driver alone": {
			"driver NVIDIA\nfail a\n", runOf("pass a", "fail/driver b"),
			"driver NVIDIA\nfail a\n\ndriver llvmpipe (LLVM 15), OpenGL 4.5 Mesa 22.3.6\nfail/driver b\n",
		},
	} {
		file := fileOf(t, test.old)
		if err := Update(file, test.run); err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(file)
		if diff := cmp.Diff(test.want, string(got)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestResultsAsABaseline(t *testing.T) {
	file := filepath.Join(t.TempDir(), "known.json")
	first := runOf("fail/driver fixed", "fail/driver not-run", "fail/driver race")
	first.Cases[2].Runs, first.Cases[2].Failures = 5, 2
	for _, run := range []*results.Run{first, runOf("pass fixed", "pass race")} {
		if err := Update(file, run); err != nil {
			t.Fatal(err)
		}
	}
	b, err := Read(file)
	if err != nil {
		t.Fatal(err)
	}
	b.Apply(first)
	for i, want := range []results.Standing{{}, {Known: true}, {Known: true, Flaky: true}} {
		if c := first.Cases[i]; c.Standing != want {
			t.Errorf("%s: got %+v, want %+v", c.ID, c.Standing, want)
		}
	}
}

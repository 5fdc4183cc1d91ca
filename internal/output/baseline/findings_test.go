package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

func overrun(buffer string, line int, code string) scene.Finding {
	return scene.Finding{Position: scene.Position{File: "a.comp", Line: line}, Rule: "MEM-7", Message: "`" + buffer + "` is read past the end", Excerpt: code}
}

func undefinedRun(findings ...scene.Finding) *results.Run {
	run := runOf()
	run.Cases = append(run.Cases, results.CaseOf(&judge.Result{ID: "my a.yaml", Verdict: judge.Undefined, Blame: judge.BlameScene, Findings: findings}))
	return run
}

func standingIn(t *testing.T, file string, run *results.Run) results.Standing {
	b, err := Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return b.Standing(&run.Cases[0], llvmpipe)
}

func TestAnEntryCoversItsOwnFindings(t *testing.T) {
	a, b := overrun("a", 3, "x = a[i] + c[i];"), overrun("b", 4, "y = b[i];")
	for _, name := range []string{"known.txt", "known.json"} {
		file := filepath.Join(t.TempDir(), name)
		if err := Update(file, undefinedRun(a, b)); err != nil {
			t.Fatal(err)
		}
		for what, test := range map[string]struct {
			run *results.Run
			new string
		}{
			"moved":        {undefinedRun(overrun("b", 9, "\ty=b[ i ]; // checked"), a), ""},
			"one mended":   {undefinedRun(b), ""},
			"another line": {undefinedRun(a, overrun("b", 4, "z = b[j];")), "MEM-7 at a.comp:4"},
			"another name": {undefinedRun(b, overrun("c", 3, a.Excerpt)), "MEM-7 at a.comp:3"},
			"once more":    {undefinedRun(a, b, overrun("b", 7, b.Excerpt)), "MEM-7 at a.comp:7"},
		} {
			if got := standingIn(t, file, test.run); got.New != test.new || got.Known != (test.new == "") {
				t.Errorf("%s, %s: got %+v", name, what, got)
			}
		}
		if err := Update(file, undefinedRun(b)); err != nil {
			t.Fatal(err)
		}
		if standingIn(t, file, undefinedRun(a, b)).Known {
			t.Errorf("%s: a finding that was mended comes back unseen", name)
		}
	}
}

// The fingerprint is the start of the SHA-256 of "`b`\ny=b[i];". Users' files hold it.
func TestUpdateKeepsTheReasonAndRaisesTheVersion(t *testing.T) {
	file := fileOf(t, "version 1 # Ours.\r\nundefined \"my a.yaml\" findings=mem-7:0A1B2C3D  # Why.\r\n")
	if err := Update(file, undefinedRun(overrun("b", 4, "y = b[i];"))); err != nil {
		t.Fatal(err)
	}
	const want = "version 2 # Ours.\r\nundefined \"my a.yaml\" findings=MEM-7:3d60b3f2  # Why.\r\n"
	if got, _ := os.ReadFile(file); string(got) != want {
		t.Errorf("got %q", got)
	}
}

// The files were written by the first release, whose entries cover any finding.
func TestFilesOfVersion1(t *testing.T) {
	run, err := results.Read("testdata/version1/results.json")
	if err != nil || len(run.Cases) != 3 || run.ExitCode() != 1 {
		t.Fatalf("got %+v, %v", run, err)
	}
	for _, file := range []string{"testdata/version1/known.txt", "testdata/version1/results.json"} {
		b, err := Read(file)
		if err != nil {
			t.Fatal(err)
		}
		for i := range run.Cases {
			run.Cases[i].Findings = undefinedRun(overrun("new", 1, "x = new[i];")).Cases[0].Findings
		}
		b.Apply(run)
		if run.ExitCode() != 0 {
			t.Errorf("%s does not cover %+v", file, run.Cases)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("version 2\ndriver x*\nundefined \"a b\" findings=MEM-7:0a1b2c3d,:00000000 # why\nflaky c/*")
	f.Fuzz(func(t *testing.T, text string) {
		lines, err := parse("known.txt", text)
		if err != nil && !strings.HasPrefix(err.Error(), "known.txt:") {
			t.Fatalf("the error has no place: %v", err)
		}
		for _, l := range lines {
			if l.entry == nil || l.entry.findings == nil {
				continue
			}
			written := formatEntry(l.entry.outcome, "id", l.entry.findings, l.entry.reason)
			again, err := parse("known.txt", written)
			if err != nil || len(again[0].entry.findings) != len(l.entry.findings) {
				t.Fatalf("%q does not read back: %v", written, err)
			}
		}
	})
}

package htmlreport

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

func wantEvidence(t *testing.T, folder string, cases ...results.Case) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(folder, FileName))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if c.Evidence == "" || !strings.Contains(string(page), "\n"+c.Evidence+" ") {
			t.Errorf("the page lacks the evidence of %s", c.ID)
		}
	}
}

func about(id string) *judge.Result {
	r := failure(id)
	r.Scene.About = id
	return r
}

func TestMergeTakesEvidenceFromEachPage(t *testing.T) {
	first, a := writeRun(t, nil, about("a"))
	second, b := writeRun(t, nil, about("b"))
	merged, folder := &results.Run{Cases: append(a.Cases, b.Cases...)}, t.TempDir()
	if err := Write(folder, merged, Options{Merged: []string{first, second, t.TempDir()}}); err != nil {
		t.Fatal(err)
	}
	wantEvidence(t, folder, merged.Cases...)
}

func TestResumedRunKeepsItsEvidence(t *testing.T) {
	folder, run := writeRun(t, nil, about("interrupted"))
	add := func(id string) {
		r := about(id)
		kept := results.CaseOf(r)
		if err := NewCollector(folder, 3).Add(r, &kept); err != nil {
			t.Fatal(err)
		}
		run.Cases = append(run.Cases, kept)
	}
	add("killed")
	spool := filepath.Join(folder, spoolName)
	content, err := os.ReadFile(spool)
	if err == nil {
		err = os.WriteFile(spool, append(content, content[:len(content)/2]...), 0o666) // a line torn by the kill
	}
	if err != nil {
		t.Fatal(err)
	}
	add("resumed")
	if err := Write(folder, run, Options{}); err != nil {
		t.Fatal(err)
	}
	wantEvidence(t, folder, run.Cases...)
	if left, _ := os.ReadDir(folder); len(left) != 1 {
		t.Errorf("the folder holds %v, want the page alone", left)
	}
}

func TestEvidenceKeepsToItsLimit(t *testing.T) {
	r, random := failure("noise"), rand.New(rand.NewPCG(5, 6))
	r.Scene.Images["noise"] = scene.NewImage(scene.RGBA32F, 200, 100)
	noise := r.Scene.Images["noise"].Initial()
	for i := range noise {
		noise[i] = random.Uint32()
	}
	r.Reference.Resources["noise"] = noise
	for _, limit := range []int{smallestShare, 50_000, largestShare} {
		if size := len(evidenceOf(r, limit)); size > limit || size < min(limit, 4*len(noise))/8 {
			t.Errorf("%d bytes of evidence for a limit of %d", size, limit)
		}
	}
}

func TestFailuresComeFirstInAFullPage(t *testing.T) {
	run, byKey := &results.Run{}, map[string][]byte{}
	for i := range 20 {
		run.Cases = append(run.Cases, results.Case{Verdict: judge.Pass, Evidence: fmt.Sprint("key", i)})
		byKey[run.Cases[i].Evidence] = make([]byte, maxEvidence/10)
	}
	run.Cases[19].Verdict = judge.Fail
	if lines := evidenceLines(run, byKey); len(lines) > maxEvidence || !strings.HasPrefix(lines, "key19 ") {
		t.Errorf("%d bytes that start with %.6q; want at most %d, and the failure first", len(lines), lines, maxEvidence)
	}
}

package report

import (
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/run"
)

// watchCase returns what is drawn at some times after a case has started.
func watchCase(columns int, id string) (p *Progress, at func(time.Duration) string) {
	var out strings.Builder
	p = newProgress(&out, columns, 2)
	p.Note(run.Activity{Case: id, Phase: run.Reference, Step: 2, Steps: 9})
	start := p.running[id].since
	return p, func(age time.Duration) string {
		out.Reset()
		p.draw(start.Add(age))
		return out.String()
	}
}

func TestALongCaseShowsItsStepAndMoves(t *testing.T) {
	p, at := watchCase(80, "city.yaml")
	if got := at(frameTime); strings.Contains(got, "city") {
		t.Errorf("a short case is shown: %q", got)
	}
	first, second := at(2*time.Second), at(2*time.Second+frameTime)
	if !strings.Contains(first, "0/2 [    ===    ] city.yaml: reference, step 3 of 9, 2s") || !strings.Contains(second, "[     ===   ]") {
		t.Errorf("the lines are %q and %q", first, second)
	}
	p.Add(&results.Case{ID: "city.yaml"})
	if got := at(3 * time.Second); strings.Contains(got, "city") || !strings.Contains(got, "1/2") {
		t.Errorf("after the case, the line is %q", got)
	}
}

func TestALineFitsTheTerminal(t *testing.T) {
	for _, columns := range []int{1, 20, 60} {
		_, at := watchCase(columns, strings.Repeat("folder/", 30)+"city.yaml")
		got := at(time.Minute)
		if line := got[strings.LastIndex(got, "\r")+1:]; len([]rune(line)) >= columns {
			t.Errorf("%d columns get %q", columns, line)
		}
	}
}

func TestALogGetsALineNowAndThen(t *testing.T) {
	_, at := watchCase(0, "city.yaml")
	got := at(time.Second) + at(30*time.Second) + at(31*time.Second) + at(time.Minute)
	if want := "still running city.yaml: reference, step 3 of 9, 30s\nstill running city.yaml: reference, step 3 of 9, 1m0s\n"; got != want {
		t.Errorf("the log is %q", got)
	}
}

package scene

import (
	"strings"
	"testing"
)

func TestAMatrixNameMayBeAKeywordOfGo(t *testing.T) {
	cases, err := Loader{}.Parse("", []byte(`{version: 1, matrix: {range: [2], case: [{name: map, type: int}]}, steps: [barrier: all],
about: '${case.type} ${range + 1} ${case == "map"}'}`))
	if err != nil {
		t.Fatal(err)
	}
	if s, err := cases[0].Load(); err != nil || s.About != "int 3 true" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestRepeatsNestAndCount(t *testing.T) {
	s := files{"s.yaml": `version: 1
matrix: {way: [{name: own, steps: [repeat: {times: 1, as: i, from: 9, steps: [fence: own${i}]}]}]}
steps:
  repeat:
    times: 3
    as: i
    steps:
      - repeat: {times: ${i}, as: j, from: ${10 * i}, steps: {fence: f${j}}}
      - repeat: {times: ${i == 1}, steps: ${way.steps}}
      - fence: end${i}`}.mustLoad(t)
	var fences []string
	for _, step := range s.Steps {
		fences = append(fences, step.Fence)
	}
	if got, want := strings.Join(fences, " "), "end0 f10 own9 end1 f20 f21 end2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

package scene

import "testing"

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

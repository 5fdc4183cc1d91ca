package repro

import (
	"testing"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
)

func TestARoundedSampleCountIsNoBug(t *testing.T) {
	workertest.Open(t)
	cases, err := catalog.Loader().Parse("bare.yaml", []byte(`
version: 1
programs:
  p:
    vertex: "#version 450\nvoid main() { gl_Position = vec4(0, 0, 0, 1); }"
    fragment: "#version 450\nvoid main() {}"
steps:
  - draw: {program: p, size: [1, 1], samples: 4, topology: points, vertices: {count: 1}}
`))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	wantExit(t, &Bug{Scene: s, Runs: 1}, 0, "PASS")
	s.Steps[0].Draw.Samples = 3 // drivers give 4
	wantExit(t, &Bug{Scene: s, Runs: 1}, 2, "lacks this sample count")
}

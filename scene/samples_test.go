package scene_test

import (
	"path/filepath"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

func TestSampleScenesLoad(t *testing.T) {
	files, _ := filepath.Glob("../testdata/scenes/*/*.yaml")
	if len(files) < 21 {
		t.Fatalf("found only %d scenes", len(files))
	}
	for _, file := range files {
		cases, err := scene.Loader{}.Load(file)
		if err != nil {
			t.Error(err)
		}
		for _, c := range cases {
			s, err := c.Load()
			if err != nil {
				t.Errorf("%s: %v", c.ID, err)
			} else if s.About == "" || len(s.Steps) == 0 || len(s.Programs) == 0 {
				t.Errorf("%s lost its description, steps or programs", c.ID)
			}
		}
	}
}

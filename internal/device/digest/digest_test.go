package digest

import (
	"testing"

	"github.com/glcheck/glcheck/scene"
)

func TestLabelsAndOriginsAreNoPartOfTheWork(t *testing.T) {
	build := func(change func(*scene.Scene)) *scene.Scene {
		s := &scene.Scene{
			Buffers: map[string]*scene.Buffer{"b": {Record: []scene.Number{scene.Uint}, Length: 4}},
			Images:  map[string]*scene.Image{"m": scene.NewImage(scene.RGBA8, 1, 1)},
			Steps:   []scene.Step{{Clear: &scene.Clear{Resource: "b", Value: []float64{1}}}},
		}
		change(s)
		return s
	}
	plain := build(func(*scene.Scene) {})
	for what, test := range map[string]struct {
		change   func(*scene.Scene)
		sameWork bool
	}{
		"a buffer's label": {func(s *scene.Scene) { s.Buffers["b"].Label = "lights" }, true},
		"an image's label": {func(s *scene.Scene) { s.Images["m"].Label = "shadow map" }, true},
		"an origin":        {func(s *scene.Scene) { s.Steps[0].Origin = &scene.Origin{Number: 7} }, true},
		"a range":          {func(s *scene.Scene) { s.Steps[0].Clear.View.Offset = 4 }, false},
	} {
		changed := build(test.change)
		if same := Work(changed, nil) == Work(plain, nil); same != test.sameWork || Whole(changed) == Whole(plain) {
			t.Errorf("with %s, the work is the same: %v", what, same)
		}
	}
}

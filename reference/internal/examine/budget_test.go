package examine

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/scene"
)

func TestTooManyVisibleCellsAreSkippedAndNotExcused(t *testing.T) {
	s := &scene.Scene{Images: map[string]*scene.Image{"frame": scene.NewImage("r8", 100, 100)}}
	got, cells := slices.Repeat(scene.Words{50}, 10000), make([]int, 10000)
	for cell := range cells {
		cells[cell] = cell
	}
	got[777] = 200
	r := frame(s, got)
	if kept := r.sample(cells); !slices.Contains(kept, 777) || len(kept) > 100 || len(kept)+len(r.skipped) != len(cells) || len(r.explained) > 0 {
		t.Errorf("kept %v, skipped %d and excused %v", kept, len(r.skipped), r.explained)
	}
}

func frame(s *scene.Scene, got scene.Words) *resource {
	return newResource(&ruling.Request{
		Scene: s,
		Want:  &scene.Capture{Resources: map[string]scene.Words{"frame": s.Initial("frame")}},
		Got:   &scene.Capture{Resources: map[string]scene.Words{"frame": got}},
	}, "frame")
}

func TestASampleKeepsAllThatIsVisibleAndTheFarthestOfTheRest(t *testing.T) {
	s := &scene.Scene{Images: map[string]*scene.Image{"frame": scene.NewImage("r8", 100, 1)}}
	got, cells := slices.Repeat(scene.Words{1}, 100), make([]int, 100)
	for cell := range cells {
		cells[cell] = cell
		if cell < 30 {
			got[cell] = 9
		}
	}
	got[77] = 8
	r := frame(s, got)
	kept := r.sample(cells)
	if len(kept) != 30+sampledCells || !slices.Equal(kept[:30], cells[:30]) || !slices.Contains(kept, 77) || r.explained["CHK-7"] != 100-len(kept) {
		t.Errorf("kept %v, and excused %v", kept, r.explained)
	}
}

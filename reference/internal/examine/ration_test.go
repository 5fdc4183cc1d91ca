package examine

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/scene"
)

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
	r := newResource(&ruling.Request{
		Scene: s,
		Want:  &scene.Capture{Resources: map[string]scene.Words{"frame": s.Initial("frame")}},
		Got:   &scene.Capture{Resources: map[string]scene.Words{"frame": got}},
	}, "frame")
	kept := r.sample(cells)
	if len(kept) != 30+sampledCells || !slices.Equal(kept[:30], cells[:30]) || !slices.Contains(kept, 77) || r.explained["CHK-7"] != 100-len(kept) {
		t.Errorf("kept %v, and excused %v", kept, r.explained)
	}
}

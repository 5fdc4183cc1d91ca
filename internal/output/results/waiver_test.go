package results

import (
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

func TestAnUnusedWaiverIsReportedOnceForAllShards(t *testing.T) {
	allow := WaiversOf([]scene.Waiver{
		{Position: scene.Position{File: "allow.yaml", Line: 1}, Rule: "MEM-7", At: scene.Position{File: "b.comp", Line: 4}, Why: "used"},
		{Position: scene.Position{File: "allow.yaml", Line: 2}, Rule: "VAL-3", Why: "stale"},
	})
	waived := []Finding{{Rule: "MEM-7", File: "glsl/b.comp", Line: 4}}
	var shards []*Run
	for i, c := range []Case{{ID: "a", Verdict: judge.Pass}, {ID: "b", Index: 1, Verdict: judge.Pass, Waived: waived}} {
		shard := &Run{Version: Version, Selection: Select([]string{"a", "b"}), Shard: Shard{i + 1, 2}, Cases: []Case{c}, PendingWaivers: allow}
		shard.SettleWaivers()
		var text strings.Builder
		if err := shard.Write(&text); err != nil || !strings.Contains(text.String(), `"warnings": []`) {
			t.Fatalf("a shard cannot know what the others use, but wrote %s (%v)", &text, err)
		}
		read, err := parse([]byte(text.String()))
		if err != nil {
			t.Fatal(err)
		}
		shards = append(shards, read)
	}
	merged, err := Merge(shards)
	if err != nil {
		t.Fatal(err)
	}
	if first := merged.Cases[0].Warnings; len(first) != 1 || first[0].Line != 2 || len(merged.Cases[1].Warnings)+len(merged.PendingWaivers) > 0 {
		t.Errorf("got %+v", merged)
	}
}

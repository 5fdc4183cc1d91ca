package results

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/glcheck/glcheck/internal/judge"
)

func split(cases, parts int) (whole *Run, shards []*Run) {
	whole = &Run{Version: Version, Driver: &Driver{Renderer: "one"}, Selection: Selection{cases, "digest"}}
	for i := range cases {
		whole.Cases = append(whole.Cases, Case{ID: fmt.Sprint(i), Index: i, Verdict: judge.Pass})
	}
	for number := 1; number <= parts; number++ {
		shard := &Run{Version: Version, Driver: whole.Driver, Selection: whole.Selection, Shard: Shard{number, parts}}
		for i, c := range whole.Cases {
			if shard.Shard.Has(i) {
				shard.Cases = append(shard.Cases, c)
			}
		}
		shards = append(shards, shard)
	}
	return whole, shards
}

func TestShardsMergeIntoTheWhole(t *testing.T) {
	for cases := 1; cases < 12; cases++ {
		for parts := 1; parts < 7; parts++ {
			whole, shards := split(cases, parts)
			merged, err := Merge(rapid.Permutation(shards).Example(cases))
			if diff := cmp.Diff(whole, merged); err != nil || diff != "" {
				t.Fatalf("%d cases in %d parts: %v\n%s", cases, parts, err, diff)
			}
		}
	}
}

func TestMergeNoticesWhatIsOdd(t *testing.T) {
	_, shards := split(10, 3)
	if merged, _ := Merge(shards[1:]); merged.NotRun != 4 {
		t.Errorf("without the first shard, %d cases have not run", merged.NotRun)
	}
	if _, err := Merge(append(shards, shards[0])); err == nil {
		t.Error("a shard was taken twice")
	}
	shards[1].Driver, shards[2].Driver = &Driver{Renderer: "two"}, nil
	merged, _ := Merge(shards)
	for i, want := range []string{"one", "two"} {
		if got := merged.DriverFor(&merged.Cases[i]).Renderer; got != want {
			t.Errorf("case %d ran on %s, want %s", i, got, want)
		}
	}
}

package results

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/pattern"
)

// A Selection identifies the list of cases that a run was asked for, so that a
// merge can tell whether its shards belong together and whether one is missing.
type Selection struct {
	Cases  int    `json:"cases"`
	Digest string `json:"digest"`
}

// Select returns the selection of a list of ids.
func Select(ids []string) Selection {
	hash := sha256.New()
	for _, id := range ids {
		fmt.Fprintf(hash, "%q", pattern.Normal(id))
	}
	return Selection{len(ids), hex.EncodeToString(hash.Sum(nil)[:8])}
}

// A Shard is one of several parts of a selection. Its zero value is the whole.
type Shard struct {
	Number int `json:"number"` // from 1
	Of     int `json:"of"`
}

// Has reports whether the shard has the case at an index. Cases are dealt out
// in turn, which spreads each family, and so the work, evenly.
func (s Shard) Has(index int) bool { return s.Of == 0 || index%s.Of == s.Number-1 }

func (s Shard) String() string {
	if s.Of == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Number, s.Of)
}

// Set reads I/N. With Type, it makes a shard a command-line flag.
func (s *Shard) Set(text string) error {
	number, of, _ := strings.Cut(text, "/")
	s.Number, _ = strconv.Atoi(number) // 0 is refused below
	s.Of, _ = strconv.Atoi(of)
	if s.Number < 1 || s.Number > s.Of {
		return fmt.Errorf("a shard reads I/N with I from 1 to N, as in 1/4")
	}
	return nil
}

// Type names the flag's value in help.
func (*Shard) Type() string { return "I/N" }

// Merge joins runs. The shards of a selection come out as if it had been run
// whole, with the cases that none of them holds counted as not run. Runs of
// different selections follow each other.
func Merge(runs []*Run) (*Run, error) {
	runs = slices.Clone(runs)
	slices.SortStableFunc(runs, func(a, b *Run) int { return cmp.Compare(a.Shard.Number, b.Shard.Number) })
	merged := &Run{Version: Version, Glcheck: runs[0].Glcheck}
	var selections []Selection
	cases := map[Selection][]Case{}
	seen := map[string]bool{}
	for _, run := range runs {
		merged.Driver = cmp.Or(merged.Driver, run.Driver)
		if !slices.Contains(selections, run.Selection) {
			selections = append(selections, run.Selection)
		}
		for _, w := range run.PendingWaivers {
			if !slices.Contains(merged.PendingWaivers, w) {
				merged.PendingWaivers = append(merged.PendingWaivers, w)
			}
		}
		for _, c := range run.Cases {
			id := pattern.Normal(c.ID)
			if seen[id] {
				return nil, fmt.Errorf("%s has more than one result; give each shard once, and all of one split", c.ID)
			}
			seen[id] = true
			c.Driver = run.DriverFor(&c)
			if c.Driver.String() == merged.Driver.String() {
				c.Driver = nil
			}
			cases[run.Selection] = append(cases[run.Selection], c)
		}
	}
	var digests []string
	total := 0
	for _, selection := range selections {
		part := cases[selection]
		slices.SortStableFunc(part, func(a, b Case) int { return cmp.Compare(a.Index, b.Index) })
		for _, c := range part {
			c.Index += total
			merged.Cases = append(merged.Cases, c)
		}
		total += max(selection.Cases, len(part))
		digests = append(digests, selection.Digest)
	}
	merged.Selection, merged.NotRun = Selection{total, strings.Join(digests, "+")}, total-len(merged.Cases)
	merged.SettleWaivers()
	return merged, nil
}

package shrink_test

import (
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/hunt/shrink"
	"github.com/glcheck/glcheck/internal/judge/waiver"
	"github.com/glcheck/glcheck/scene"
)

func TestWaiversFollowTheirLines(t *testing.T) {
	cases, err := scene.Loader{}.Parse("big.yaml", []byte(`version: 1
allow:
  - {rule: MEM-7, at: big.yaml:11, why: needed}
  - {rule: MEM-1, why: not needed}
buffers: {unused: {length: 4}}
programs:
  p:
    compute: |
      #version 450
      filler;
      racy MEM-7;
      filler;
      // glcheck:allow VAL-3 needed
      racy VAL-3;
steps: [barrier: all]
`))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	bothWaived := func(s *scene.Scene) bool {
		if s.Programs["p"] == nil {
			return false
		}
		waivers, waived := waiver.For(s, nil), 0
		for _, line := range s.Programs["p"].Shaders[0].Lines {
			rule, racy := strings.CutPrefix(strings.TrimSuffix(line.Text, ";"), "racy ")
			if racy && waivers.Accepts(scene.Finding{Position: line.Origin, Rule: scene.RuleID(rule)}) {
				waived++
			}
		}
		return waived == 2
	}
	text, small, err := shrink.Standalone(shrink.Scene(t.Context(), s, bothWaived))
	if err != nil || !bothWaived(small) || strings.Contains(string(text), "filler") || strings.Contains(string(text), "not needed") {
		t.Errorf("got %v and\n%s", err, text)
	}
}

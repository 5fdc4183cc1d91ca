package judge_test

import (
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

const tickets = `version: 1
buffers: {counter: {length: 1}, shown: {length: 64}}
programs:
  take:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) buffer Counter { uint next; };
      layout(std430) buffer Shown { uint shown[]; };
      void main() { shown[atomicAdd(next, 1u)] = gl_LocalInvocationIndex; }
steps:
  - dispatch: {program: take, groups: [1], bind: {Counter: counter, Shown: shown}}
`

func TestTheOrderOfAtomicsIsOnlyAWarningInATrace(t *testing.T) {
	reversed := newMimic()
	reversed.profile.Schedule = scene.Reversed
	expect(t, judge.Case(t.Context(), parse(t, tickets), on(reversed)), "undefined/scene/MEM-4")

	traced := edited(parse(t, tickets), func(s *scene.Scene) { s.Steps[0].Origin = &scene.Origin{Number: 77, Name: "glDispatchCompute"} })
	r := judge.Case(t.Context(), traced, on(reversed))
	expect(t, r, "pass")
	expectWarnings(t, r, "MEM-4")
	if text := text(r); !strings.Contains(text, "call 77 (glDispatchCompute)") || strings.Contains(text, "`unordered`") {
		t.Errorf("want the call, and no advice on scene files, in\n%s", text)
	}
}

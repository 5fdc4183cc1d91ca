package hazard_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

const preamble = `version: 1
buffers:
  commands: {data: [1, 1, 1, 0], label: indirect commands}
  mapped: {type: ushort, data: [0, 1, 2, 0, 0, 0, 0, 0], mapping: coherent}
  flushed: {length: 4, mapping: flushed}
  out: {length: 4}
images:
  m: {format: rgba8, size: [2, 2]}
programs:
  store:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Words { uint words[]; };
      void main() { words[0] = 1u; }
  idle:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      void main() {}
  paint:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
    fragment: |
      #version 450
      out vec4 color;
      void main() { color = vec4(1); }
steps:
`

var callNames = map[scene.StepKind]string{
	scene.DispatchStep: "glDispatchCompute", scene.DrawStep: "glDrawElements", scene.BarrierStep: "glMemoryBarrier", scene.WriteStep: "memcpy",
	scene.InvalidateStep: "glBufferData", scene.CopyStep: "glCopyBufferSubData", scene.UploadStep: "glBufferSubData",
}

// traced returns the findings of some steps that an application repeats for three frames. Call 10 is the first.
func traced(t *testing.T, steps string) []*hazard.Finding {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", []byte(preamble+strings.Repeat(steps, 3)))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	for i := range s.Steps {
		step := &s.Steps[i]
		step.Origin = &scene.Origin{Number: 10 * (i + 1), Name: callNames[step.Kind()], Group: fmt.Sprint("frame > pass ", i)}
		step.Position = scene.Position{File: "app.trace", Line: step.Origin.Number}
	}
	plan, err := pipeline.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Run(t.Context(), pipeline.Options{Profile: scene.DefaultProfile(), Hazards: true})
	if err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

func TestACauseInEveryFrameIsReportedOnceInOpenGLsWords(t *testing.T) {
	for _, c := range []struct {
		rule  scene.RuleID
		steps string
		want  []string
	}{
		{"MEM-1", `
  - dispatch: {program: store, groups: [1], bind: {Words: commands}}
  - barrier: [shader_storage, uniform]
  - dispatch: {program: idle, indirect: {buffer: commands}}
  - barrier: all`, []string{
			"app.trace:30 call 30 (glDispatchCompute) takes its commands from `commands` (\"indirect commands\"), which call 10 (glDispatchCompute) wrote",
			"add `glMemoryBarrier(GL_COMMAND_BARRIER_BIT)` before call 30", "only `GL_SHADER_STORAGE_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT`",
			`call 10 is in the debug group "frame > pass 0"`, `call 30 is in the debug group "frame > pass 2"`, "stored at test.yaml:15",
		}},
		{"MEM-2", `
  - upload: {buffer: out, data: [0]}
  - dispatch: {program: store, groups: [1], bind: {Words: out}}`, []string{"add `glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT)` before call 30"}},
		{"TR-1", `
  - draw: {program: paint, color: [m], indices: mapped, vertices: {count: 3}}
  - write: {buffer: mapped, offset: 4, data: [3]}
  - write: {buffer: mapped, offset: 4, data: [2]}`, []string{"call 20 (memcpy)", "call 10 (glDrawElements) may still be using", "byte 4", "glClientWaitSync"}},
		{"TR-2", `
  - invalidate: commands
  - dispatch: {program: idle, indirect: {buffer: commands}}`, []string{"app.trace:10", "left undefined by glBufferData", "steers call 20 (glDispatchCompute)"}},
		{"TR-3", `
  - wait: all
  - write: {buffer: flushed, data: [1]}
  - copy: {from: flushed, to: out}`, []string{"`flushed` are used with no flush", "glFlushMappedBufferRange"}},
	} {
		findings := traced(t, c.steps)
		if len(findings) != 1 || findings[0].Rule != c.rule || findings[0].Warning {
			t.Errorf("want one finding of %s, got %d: %+v", c.rule, len(findings), findings)
			continue
		}
		f := findings[0]
		text := fmt.Sprintln(f.Position, f.Message, f.Notes, f.Mend)
		for _, want := range c.want {
			if !strings.Contains(text, want) || strings.Contains(text, "step") {
				t.Errorf("want %q, and no word of steps, in %s", want, text)
			}
		}
	}
}

func TestSoundUsesOfMappedMemoryAreQuiet(t *testing.T) {
	for name, steps := range map[string]string{
		"the other half of a word of indices": `
  - draw: {program: paint, color: [m], indices: mapped, vertices: {count: 3}}
  - write: {buffer: mapped, offset: 6, data: [7]}`,
		"a whole page, with the bytes in use as they are": `
  - draw: {program: paint, color: [m], indices: mapped, vertices: {count: 3}}
  - write: {buffer: mapped, data: [0, 1, 2, 3, 4, 5, 6, 7]}`,
		"a later fence": `
  - draw: {program: paint, color: [m], indices: mapped, vertices: {count: 3}}
  - fence: first
  - fence: second
  - wait: second
  - write: {buffer: mapped, data: [1, 0]}
  - write: {buffer: mapped, data: [0, 1]}`,
		"flushes in parts": `
  - wait: all
  - write: {buffer: flushed, data: [0x01010101, 2]}
  - flush: {buffer: flushed, offset: 3}
  - flush: {buffer: flushed, size: 3}
  - copy: {from: flushed, to: out}`,
		"a barrier in place of the flush": `
  - wait: all
  - write: {buffer: flushed, data: [1]}
  - barrier: client_mapped_buffer
  - copy: {from: flushed, to: out}`,
	} {
		for _, f := range traced(t, steps) {
			t.Errorf("%s: %+v", name, f.Finding)
		}
	}
}

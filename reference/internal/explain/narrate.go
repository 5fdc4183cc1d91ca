package explain

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// narrate runs the step of the chosen event alone: once as it was, and twice more with
// every inexact result rounded down and up, to see what is uncertain.
func (x explainer) narrate(ctx context.Context, a *account.Account) error {
	invocation := *a.Narrated.Invocation
	alone, err := x.stepAlone(ctx, a.Narrated.Step, invocation)
	if err != nil {
		return err
	}
	plan, err := pipeline.CompileNarrated(alone, x.Driver)
	if err != nil {
		return err
	}
	noted, err := plan.Narrate(ctx, x.Profile, invocation)
	if err != nil {
		return err
	}
	a.IsCut = len(noted) > pipeline.MaxNoted
	a.Lines = linesOf(noted[:min(len(noted), pipeline.MaxNoted)])
	for _, push := range []scene.Push{scene.PushDown, scene.PushUp} {
		profile := x.Profile
		profile.Arithmetic = push
		pushed, err := plan.Narrate(ctx, profile, invocation)
		if err != nil {
			return err
		}
		markUncertain(a.Lines, noted, pushed)
	}
	return nil
}

// stepAlone returns a scene of one step, whose resources start with what an invocation of it has read.
func (x explainer) stepAlone(ctx context.Context, index int, invocation account.Invocation) (*scene.Scene, error) {
	var content map[string]scene.Words
	if steps := x.stepsBefore(index, x.plan.Inputs(index, invocation)); len(steps) > 0 {
		_, capture, err := x.plan.Follow(ctx, x.Profile, steps, nil, 0)
		if err != nil {
			return nil, err
		}
		content = capture.Resources
	}
	step := x.scene.Steps[index].Clone()
	step.Call().Condition = nil
	if step.Draw != nil {
		step.Draw.Query = nil
	}
	program := step.Call().Program
	alone := &scene.Scene{
		Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{},
		Programs: map[string]*scene.Program{program: x.scene.Programs[program]}, Steps: []scene.Step{step},
	}
	for _, name := range step.Reads() {
		if buffer := x.scene.Buffers[name]; buffer != nil {
			alone.Buffers[name] = new(*buffer)
		} else {
			alone.Images[name] = new(*x.scene.Images[name])
		}
		switch {
		case content == nil:
		case alone.Buffers[name] != nil:
			alone.Buffers[name].Data = content[name]
		default:
			alone.Images[name].Data = content[name]
		}
	}
	return alone, nil
}

func linesOf(noted []pipeline.Noted) []account.Line {
	lines := make([]account.Line, len(noted))
	rounds := map[int]int{} // of the loop at each depth
	for i, n := range noted {
		indices := make([]any, n.Indices)
		for j := range indices {
			indices[j] = int32(n.Words[j])
		}
		line := account.Line{Position: n.Position(), Excerpt: n.Excerpt(), Depth: n.Depth, Kind: n.Kind, Name: fmt.Sprintf(n.Name, indices...), Value: valueOf(n)}
		switch n.Kind {
		case account.Loop:
			rounds[n.Depth+1] = 0
		case account.Round:
			rounds[n.Depth]++
			line.Value = strconv.Itoa(rounds[n.Depth])
		default:
		}
		if first := slices.IndexFunc(n.Undefined, func(why string) bool { return why != "" }); first >= 0 {
			line.Undefined = n.Undefined[first]
		}
		lines[i] = line
	}
	return lines
}

// valueOf writes a value as GLSL would, with a ? for each undefined component.
func valueOf(n pipeline.Noted) string {
	if n.Type == nil {
		return ""
	}
	var parts []string
	for i, base := range basesOf(n.Type, len(n.Words)-n.Indices) {
		word := n.Words[n.Indices+i]
		switch {
		case n.Undefined != nil && n.Undefined[n.Indices+i] != "":
			parts = append(parts, "?")
		case base == glsl.Float:
			parts = append(parts, strconv.FormatFloat(float64(arith.Float(word)), 'g', -1, 32))
		case base == glsl.Bool:
			parts = append(parts, strconv.FormatBool(word != 0))
		case base == glsl.Int:
			parts = append(parts, strconv.Itoa(int(int32(word))))
		default:
			parts = append(parts, strconv.FormatUint(uint64(word), 10))
		}
	}
	if n.Type.Words() == 1 {
		return strings.Join(parts, "")
	}
	if len(parts) < n.Type.Words() {
		parts = append(parts, "...")
	}
	return fmt.Sprintf("%s(%s)", n.Type, strings.Join(parts, ", "))
}

// basesOf returns the types of a value's first words.
func basesOf(t *glsl.Type, count int) (bases []glsl.Base) {
	switch t.Kind {
	case glsl.Array:
		for i := 0; i < t.Length && len(bases) < count; i++ {
			bases = append(bases, basesOf(t.Element, count-len(bases))...)
		}
	case glsl.Struct:
		for _, field := range t.Fields {
			bases = append(bases, basesOf(field.Type, count-len(bases))...)
		}
	default:
		bases = slices.Repeat([]glsl.Base{t.Base}, min(t.Words(), count))
	}
	return bases
}

// markUncertain compares a run with other rounding, up to the line at which it takes another path.
func markUncertain(lines []account.Line, noted, pushed []pipeline.Noted) {
	for i := range min(len(lines), len(pushed)) {
		if pushed[i].Note != noted[i].Note {
			return
		}
		if other := valueOf(pushed[i]); lines[i].Undefined == "" && other != lines[i].Uncertain && differsVisibly(noted[i], pushed[i]) {
			lines[i].Uncertain = strings.TrimPrefix(lines[i].Uncertain+" or "+other, " or ")
		}
	}
}

func differsVisibly(a, b pipeline.Noted) bool {
	if a.Type == nil {
		return false
	}
	for i, base := range basesOf(a.Type, len(a.Words)-a.Indices) {
		x, y := a.Words[a.Indices+i], b.Words[a.Indices+i]
		value, other := float64(arith.Float(x)), float64(arith.Float(y))
		if x != y && (base != glsl.Float || !(math.Abs(value-other) <= ruling.Visible*max(math.Abs(value), 1))) {
			return true
		}
	}
	return false
}

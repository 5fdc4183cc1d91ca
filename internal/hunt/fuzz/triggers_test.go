package fuzz

import (
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// A listedBug is one of docs/driver-bugs.md that random scenes can meet.
type listedBug struct {
	heading string
	drivers *regexp.Regexp // matches the renderer and version of those that have it

	// avoid takes the bug's trigger out of a step, and reports whether it was there. It changes
	// as little as it can, so that it hides no other bug.
	avoid func(*scene.Scene, scene.Step) bool
}

const (
	nvidia     = `^NVIDIA`
	llvmpipe22 = `^llvmpipe.*Mesa 22\.`
	llvmpipe26 = `^llvmpipe.*Mesa 26\.`
	zink       = `^zink`
)

func on(drivers ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(drivers, "|")) }

var listedBugs = []listedBug{
	// Avoiding these leaves the legal results as they are, or narrows them.
	{"The alpha steps run for an integer target", on(nvidia, llvmpipe26, zink), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		if len(d.Color) == 0 || !s.Images[d.Color[0]].Format.IsInteger() || !d.State.AlphaToCoverage && !d.State.AlphaToOne {
			return false
		}
		d.State.AlphaToCoverage, d.State.AlphaToOne = false, false
		return true
	})},
	{"A leftover parameter buffer limits a plain multi-draw", on(llvmpipe22, llvmpipe26, zink), inDraws(func(_ *scene.Scene, d *scene.Draw) bool {
		return d.Indirect != nil && len(d.Leftover) > 0 && set(&d.Leftover, nil)
	})},
	{"A count outlives its draw", on(zink), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		if d.Indirect == nil || d.Indirect.Count != "" || len(d.Leftover) > 0 || !followsCountedDraw(s, d) {
			return false
		}
		s.Buffers["unlimited"] = &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: 1, Data: scene.Words{1 << 20}}
		d.Indirect.Count = "unlimited"
		return true
	})},
	{"An unordered lock reorders the outputs", on(nvidia), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		return len(d.Attachments()) > 0 && rewrite(s, &d.Call, "_interlock_unordered", "_interlock_ordered")
	})},
	{"Partial sample shading loses bits of the input mask", on(nvidia), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		asksForOne := d.State.SampleShading > 0 && d.State.SampleShading*float64(s.SampleCount(d)) <= 1
		return asksForOne && s.SampleCount(d) > 1 && mentions(s, &d.Call, "gl_SampleMaskIn") && set(&d.State.SampleShading, 0)
	})},
	{"Sample inputs ignore that multisampling is off", on(nvidia, zink), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		if !multisamplingIsOff(s, d) {
			return false
		}
		hadMask, hadID := rewrite(s, &d.Call, "gl_SampleMaskIn[0]", "1"), rewrite(s, &d.Call, "gl_SampleID", "0")
		return hadMask || hadID
	})},

	// Avoiding these changes the result.
	{"Writing the mask or the depth switches alpha-to-one off", on(llvmpipe22, llvmpipe26, zink), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		mask, depth := mentions(s, &d.Call, "gl_SampleMask[0] ="), mentions(s, &d.Call, "gl_FragDepth =")
		affected := len(d.Color) == 1 && (mask || depth) || len(d.Color) == 2 && mask && depth
		return affected && d.State.AlphaToOne && set(&d.State.AlphaToOne, false)
	})},
	{"Only sample 0 gets depth and stencil with multisampling off", on(llvmpipe22, llvmpipe26), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		if !multisamplingIsOff(s, d) || d.State.DepthTest == "" && d.State.Stencil == nil {
			return false
		}
		d.State.DepthTest, d.State.Stencil = "", nil
		return true
	})},
	{"A query counts one sample with multisampling off", on(llvmpipe22, llvmpipe26), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		return multisamplingIsOff(s, d) && d.Query != nil && d.Query.Kind == scene.SamplesPassed && set(&d.Query.Kind, scene.AnySamplesPassed)
	})},
	{"The scissor box is half a pixel off with multisampling", on(llvmpipe22), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		return s.SampleCount(d) > 1 && d.State.Scissor != nil && set(&d.State.Scissor, nil)
	})},
	{"Alpha-to-coverage takes one sample's alpha for all", on(llvmpipe22), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		return d.State.AlphaToCoverage && mentions(s, &d.Call, "gl_SampleID") && set(&d.State.AlphaToCoverage, false)
	})},
	{"Inputs at a sample are not perspective-correct", on(llvmpipe22), inDraws(func(s *scene.Scene, d *scene.Draw) bool {
		return !mentions(s, &d.Call, "noperspective") && rewrite(s, &d.Call, "sample in ", "noperspective sample in ") && rewrite(s, &d.Call, "sample out ", "noperspective sample out ")
	})},
	{"The depth clamp keeps an earlier range", on(llvmpipe22, llvmpipe26), inDraws(func(_ *scene.Scene, d *scene.Draw) bool {
		isWhole := !d.State.ZeroToOneDepth && d.State.DepthRange == nil
		isUpperHalf := d.State.ZeroToOneDepth && d.State.DepthRange != nil && d.State.DepthRange.Near == 0.5
		return d.State.DepthClamp && (isWhole || isUpperHalf) && set(&d.State.DepthClamp, false)
	})},
	{"The bits of a sign are counted as 64", on(llvmpipe26, zink), func(s *scene.Scene, step scene.Step) bool {
		if step.Call() == nil {
			return false
		}
		hadCount := rewrite(s, step.Call(), "bitCount(uint(sign(", "findLSB(uint(sign(")
		hadHighest := rewrite(s, step.Call(), "findMSB(uint(sign(", "findLSB(uint(sign(")
		return hadCount || hadHighest
	}},
	{"A masked stencil clear writes 0", on(zink), func(_ *scene.Scene, step scene.Step) bool {
		c := step.ClearFramebuffer
		return c != nil && c.StencilValue != nil && c.State.Stencil != nil && set(&c.State.Stencil, nil)
	}},
}

func inDraws(avoid func(*scene.Scene, *scene.Draw) bool) func(*scene.Scene, scene.Step) bool {
	return func(s *scene.Scene, step scene.Step) bool { return step.Draw != nil && avoid(s, step.Draw) }
}

func set[T any](field *T, value T) bool {
	*field = value
	return true
}

func multisamplingIsOff(s *scene.Scene, d *scene.Draw) bool {
	return d.State.NoMultisample && s.SampleCount(d) > 1
}

func followsCountedDraw(s *scene.Scene, d *scene.Draw) bool {
	index := slices.IndexFunc(s.Steps, func(step scene.Step) bool { return step.Draw == d })
	return slices.ContainsFunc(s.Steps[:index], func(step scene.Step) bool {
		return step.Draw != nil && step.Draw.Indirect != nil && step.Draw.Indirect.Count != ""
	})
}

func mentions(s *scene.Scene, call *scene.Call, text string) bool {
	for _, shader := range s.Programs[call.Program].Shaders {
		if strings.Contains(shader.Text(), text) {
			return true
		}
	}
	return false
}

// rewrite replaces text in a command's shaders, and reports whether they had it.
func rewrite(s *scene.Scene, call *scene.Call, from, to string) bool {
	had := mentions(s, call, from)
	for _, shader := range s.Programs[call.Program].Shaders {
		for i := range shader.Lines {
			shader.Lines[i].Text = strings.ReplaceAll(shader.Lines[i].Text, from, to)
		}
	}
	return had
}

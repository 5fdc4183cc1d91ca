package suite_test

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// This file has the means to make a driver misbehave: a wrapper that changes
// each scene on its way there.

// A change edits a copy of a scene.
type change func(*scene.Scene)

type wrapper struct {
	judge.Device
	change change
}

func (w wrapper) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	changed := clone(s)
	w.change(changed)
	capture, err := w.Device.Run(ctx, changed)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(capture.Resources, func(name string, _ scene.Words) bool { return s.Buffers[name] == nil && s.Images[name] == nil })
	maps.DeleteFunc(capture.Rejected, func(name string, _ string) bool { return s.Programs[name] == nil })
	errors := map[int]scene.GLError{}
	for i, code := range capture.Errors { // steps may have moved
		errors[slices.IndexFunc(s.Steps, func(step scene.Step) bool { return step.Position == changed.Steps[i].Position })] = code
	}
	capture.Errors = errors
	return capture, nil
}

func clone(s *scene.Scene) *scene.Scene {
	c := *s
	c.Buffers, c.Images, c.Steps, c.Programs = maps.Clone(s.Buffers), maps.Clone(s.Images), slices.Clone(s.Steps), map[string]*scene.Program{}
	for name, program := range s.Programs {
		c.Programs[name] = &scene.Program{Shaders: program.Sources(), ExpectLinkError: program.ExpectLinkError, Outputs: program.Outputs}
	}
	for i := range c.Steps {
		c.Steps[i] = c.Steps[i].Clone()
	}
	return &c
}

func all(changes ...change) change {
	return func(s *scene.Scene) {
		for _, apply := range changes {
			apply(s)
		}
	}
}

func steps(edit func(*scene.Scene, *scene.Step)) change {
	return func(s *scene.Scene) {
		for i := range s.Steps {
			edit(s, &s.Steps[i])
		}
	}
}

func draws(edit func(*scene.Scene, *scene.Draw)) change {
	return steps(func(s *scene.Scene, step *scene.Step) {
		if step.Draw != nil {
			edit(s, step.Draw)
		}
	})
}

func clears(edit func(*scene.ClearFramebuffer)) change {
	return steps(func(_ *scene.Scene, step *scene.Step) {
		if step.ClearFramebuffer != nil {
			edit(step.ClearFramebuffer)
		}
	})
}

func queries(edit func(*scene.Query)) change {
	return draws(func(_ *scene.Scene, d *scene.Draw) {
		if d.Query != nil {
			edit(d.Query)
		}
	})
}

// view edits the views that are bound under a name.
func view(name string, edit func(*scene.View)) change {
	return steps(func(_ *scene.Scene, step *scene.Step) {
		if step.Call() == nil {
			return
		}
		if v, bound := step.Call().Views[name]; bound {
			edit(&v)
			step.Call().Views[name] = v
		}
	})
}

func state(edit func(*scene.State)) change {
	return draws(func(_ *scene.Scene, d *scene.Draw) { edit(&d.State) })
}

// counted edits the arguments of the counted draws.
func counted(edit func(*scene.Indirect)) change {
	return draws(func(_ *scene.Scene, d *scene.Draw) {
		if d.Indirect != nil && d.Indirect.Count != "" {
			edit(d.Indirect)
		}
	})
}

// when makes a change only in the scenes that have a draw of some kind.
func when(kind func(*scene.Scene, *scene.Draw) bool, apply change) change {
	return func(s *scene.Scene) {
		if slices.ContainsFunc(s.Steps, func(step scene.Step) bool { return step.Draw != nil && kind(s, step.Draw) }) {
			apply(s)
		}
	}
}

func editSources(program *scene.Program, edit func(string) string) {
	for i, shader := range program.Shaders {
		program.Shaders[i] = scene.NewShader(shader.Stage, edit(shader.Text()), scene.Position{File: "wrapper", Line: 1})
	}
}

func sources(edit func(string) string) change {
	return func(s *scene.Scene) {
		for _, program := range s.Programs {
			editSources(program, edit)
		}
	}
}

func rewrite(pattern, replacement string) change {
	compiled := regexp.MustCompile(pattern)
	return sources(func(text string) string { return compiled.ReplaceAllString(text, replacement) })
}

// afterMask runs GLSL when a shader that assigns gl_SampleMask is done.
func afterMask(code string) change {
	return sources(func(text string) string {
		if !strings.Contains(text, "gl_SampleMask[0]") {
			return text
		}
		return strings.Replace(text, "void main()", "void original()", 1) +
			"void main() { original(); int mask = gl_SampleMask[0]; " + code + " gl_SampleMask[0] = mask; }\n"
	})
}

// stage rewrites the shaders of one stage.
func stage(which scene.Stage, pattern, replacement string) change {
	compiled := regexp.MustCompile(pattern)
	return func(s *scene.Scene) {
		for _, program := range s.Programs {
			for i, shader := range program.Shaders {
				if shader.Stage == which {
					program.Shaders[i] = scene.NewShader(which, compiled.ReplaceAllString(shader.Text(), replacement), scene.Position{})
				}
			}
		}
	}
}

// uses picks the draws whose shaders hold some text.
func uses(text string) func(*scene.Scene, *scene.Draw) bool {
	return func(s *scene.Scene, d *scene.Draw) bool {
		return slices.ContainsFunc(s.Programs[d.Program].Shaders, func(shader scene.Shader) bool { return strings.Contains(shader.Text(), text) })
	}
}

var writesMask = uses("gl_SampleMask[0]")

func colorless(_ *scene.Scene, d *scene.Draw) bool { return len(d.Color) == 0 }

func topology(which scene.Topology) func(*scene.Scene, *scene.Draw) bool {
	return func(_ *scene.Scene, d *scene.Draw) bool { return d.Topology == which }
}

// patchList gives each counted draw a copy of its count and its records, which some GLSL has worked on.
func patchList(code string) change {
	return func(s *scene.Scene) {
		for i, step := range slices.Backward(s.Steps) {
			if step.Draw == nil || step.Draw.Indirect == nil || step.Draw.Indirect.Count == "" {
				continue
			}
			call, words, stride := step.Draw.Indirect, step.Draw.RecordSize()/4, step.Draw.RecordStride()/4
			name := fmt.Sprint("patched", i)
			commands, count := name+"Commands", name+"Count"
			s.Buffers[commands], s.Buffers[count] = s.Buffers[call.Commands], s.Buffers[call.Count]
			s.Programs[name] = &scene.Program{Shaders: []scene.Shader{scene.NewShader(scene.Compute, fmt.Sprintf(`#version 450
				layout(local_size_x = 1) in;
				layout(std430) buffer Commands { int commands[]; };
				layout(std430) buffer Count { int counts[]; };
				#define count counts[%d]
				#define word(record, index) commands[%d + (record) * %d + (index)]
				const int WORDS = %d, MAX = %d;
				void main() { int drawn = min(count, MAX); %s }`, call.CountOffset/4, call.Offset/4, stride, words, call.Max, code), scene.Position{})}}
			s.Steps = slices.Insert(s.Steps, i,
				scene.Step{Barrier: scene.AllBarriers},
				scene.Step{Copy: &scene.Transfer{From: call.Commands, To: commands}},
				scene.Step{Copy: &scene.Transfer{From: call.Count, To: count}},
				scene.Step{Dispatch: &scene.Dispatch{
					Call:   scene.Call{Program: name, Bind: map[string]string{"Commands": commands, "Count": count}},
					Groups: [3]int{1, 1, 1},
				}},
				scene.Step{Barrier: scene.AllBarriers})
			call.Commands, call.Count = commands, count
		}
	}
}

// serialLock gives llvmpipe the ARB interlock. It shades each pixel's fragments
// one at a time and in order anyway, so the lock has nothing to do.
type serialLock struct{ judge.Device }

const interlock = "GL_ARB_fragment_shader_interlock"

func (l serialLock) Driver() *scene.Driver {
	driver := *l.Device.Driver()
	driver.Extensions = append(slices.Clip(driver.Extensions), interlock)
	return &driver
}

func (l serialLock) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	return wrapper{l.Device, func(s *scene.Scene) {
		for _, program := range s.Programs {
			if !program.ExpectLinkError { // those fail for want of the extension
				editSources(program, removeLock)
			}
		}
	}}.Run(ctx, s)
}

var lockSyntax = regexp.MustCompile(`#extension ` + interlock + `.*|(begin|end)InvocationInterlockARB\(\)|layout\((INTERLOCK_MODE|\w+_interlock_\w+)\) in;`)

func removeLock(text string) string { return lockSyntax.ReplaceAllString(text, "") }

// A simulator is a device made of the reference. It stands in where llvmpipe
// cannot: for KHR subgroups, high sample counts, and choices that llvmpipe does not make.
type simulator struct {
	driver  *scene.Driver
	profile scene.Profile
}

// simulate returns a device with a driver's limits, every extension that the suite uses, and a profile.
func simulate(like *scene.Driver, edit func(*scene.Profile)) simulator {
	driver, profile := *like, scene.DefaultProfile()
	driver.GLSL, driver.Limits, driver.SubgroupStages = 460, maps.Clone(like.Limits), []scene.Stage{scene.Compute}
	driver.Limits[scene.MaxSamples], driver.Limits[scene.MaxImageSamples], driver.Limits[scene.MaxSampleMaskWords] = 64, 64, 2
	driver.Extensions = append(slices.Clip(driver.Extensions), interlock, "GL_NV_fragment_shader_interlock", "GL_INTEL_fragment_shader_ordering",
		"GL_ARB_post_depth_coverage", "GL_EXT_post_depth_coverage",
		"GL_KHR_shader_subgroup", "GL_KHR_shader_subgroup_basic", "GL_KHR_shader_subgroup_ballot", "GL_KHR_shader_subgroup_arithmetic")
	edit(&profile)
	if profile.SubgroupSize > 64 {
		driver.Extensions = slices.DeleteFunc(driver.Extensions, func(name string) bool { return name == "GL_ARB_shader_ballot" })
	}
	return simulator{&driver, profile}
}

func (d simulator) Driver() *scene.Driver { return d.driver }

func (d simulator) Raster(context.Context) (int, scene.Ties, error) {
	return d.profile.SubpixelBits, d.profile.Ties, nil
}

func (simulator) Reset() {}

func (d simulator) SubgroupSize(context.Context) (int, error) { return d.profile.SubgroupSize, nil }

func (d simulator) SampleCount(_ context.Context, _ scene.Format, asked int) (int, error) {
	return asked, nil
}

func (d simulator) Pattern(_ context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	return d.profile.Pattern(layout.Samples), nil
}

func (d simulator) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	plan, err := reference.Compile(s, d.driver)
	if err != nil {
		return nil, err
	}
	result, err := plan.Run(ctx, reference.Options{Profile: d.profile})
	if err != nil {
		return nil, err
	}
	return result.Capture, nil
}

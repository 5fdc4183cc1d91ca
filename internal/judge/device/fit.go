package device

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// A Fitted is a scene as one device will run it.
type Fitted struct {
	Scene   *scene.Scene // with the sample counts that the driver gives
	Plan    *reference.Plan
	Profile scene.Profile
}

// Fit compiles a scene for the device and measures the profile that it needs.
// It fails with a [*scene.Refusal] if the device cannot be given the scene, and
// with a [*Breach] if a probe finds an illegal choice. With despiteProbe, illegal
// partial sample shading is left out of the profile instead.
func (s Session) Fit(ctx context.Context, asked *scene.Scene, despiteProbe bool) (*Fitted, error) {
	plan, err := CompileFor(asked, s.Driver())
	if err != nil {
		return nil, err
	}
	given, err := s.withSampleCounts(ctx, asked)
	if err == nil && given != asked {
		plan, err = CompileFor(given, s.Driver())
	}
	if err != nil {
		return nil, err
	}
	profile, err := s.profile(ctx, given, plan.MaxSubgroupSize > 0, despiteProbe)
	if err != nil {
		return nil, err
	}
	size := profile.SubgroupSize
	if plan.MaxSubgroupSize > 0 && (!given.MeantFor(size) || size == 0 || size > plan.MaxSubgroupSize) {
		return nil, &scene.Refusal{
			Reason: fmt.Sprintf("the driver's subgroups have %d lanes, and the scene is not meant for that", size),
			Mend:   "make its shaders right for that size, and list it in `subgroup_sizes`",
		}
	}
	return &Fitted{given, plan, profile}, nil
}

// CompileFor fails with a refusal if a driver cannot be given the scene.
func CompileFor(s *scene.Scene, driver *scene.Driver) (*reference.Plan, error) {
	plan, err := reference.Compile(s, driver)
	switch {
	case err != nil: // it is reported as the scene's own if it arises without a driver too
		return nil, &scene.Refusal{
			Reason: "with this driver's extensions and limits, " + err.Error(),
			Mend:   "say `require` in the #extension lines that the shader cannot do without",
		}
	case plan.Refusal != nil:
		return nil, plan.Refusal
	}
	return plan, checkLimits(s, driver)
}

// checkLimits holds resources and steps against a driver's limits. Those of the
// programs are the compiler's to check.
func checkLimits(s *scene.Scene, driver *scene.Driver) (err error) {
	need := func(limit scene.Limit, amount int) {
		if most, known := driver.Limits[limit]; known && amount > most && err == nil {
			err = &scene.Refusal{
				Reason: fmt.Sprintf("the scene needs %d for %s, and the driver has %d", amount, limit, most),
				Mend:   "make the scene smaller, or use another driver",
			}
		}
	}
	for _, name := range s.ImageNames() {
		switch m := s.Images[name]; m.Shape {
		case scene.Volume:
			need(scene.Max3DTextureSize, max(m.Width, m.Height, m.Layers))
		default:
			need(scene.MaxTextureSize, max(m.Width, m.Height))
			need(scene.MaxArrayTextureLayers, m.Layers)
		}
	}
	for _, step := range s.Steps {
		if call := step.Call(); call != nil {
			for _, name := range slices.Sorted(maps.Values(call.Bind)) {
				if buffer := s.Buffers[name]; buffer != nil {
					need(scene.MaxStorageBlockSize, buffer.Size())
				} else if samples := s.Images[name].Samples; samples > 1 && mentions(s.Programs[call.Program], "image2DMS") {
					need(scene.MaxImageSamples, samples)
				}
			}
		}
		if d := step.Dispatch; d != nil {
			for axis, groups := range d.Groups {
				need(scene.MaxWorkGroupCount.Along(axis), groups)
			}
		}
		if d := step.Draw; d != nil {
			need(scene.MaxDrawBuffers, len(d.Color))
			for _, name := range slices.Sorted(maps.Keys(d.Attributes)) {
				need(scene.MaxVertexAttribStride, d.Attributes[name].Stride)
			}
		}
	}
	return err
}

func mentions(program *scene.Program, word string) bool {
	return slices.ContainsFunc(program.Sources(), func(s scene.Shader) bool { return strings.Contains(s.Text(), word) })
}

// withSampleCounts returns the scene with the sample counts that the driver
// gives (SM-16). It is the same scene if they are those asked for.
func (s Session) withSampleCounts(ctx context.Context, asked *scene.Scene) (*scene.Scene, error) {
	given := *asked
	given.Images = maps.Clone(asked.Images)
	for _, name := range asked.ImageNames() {
		m := *asked.Images[name]
		samples, err := s.grant(ctx, m.Format, m.Samples, m.RoundUp)
		if err != nil {
			return nil, err
		}
		if samples != m.Samples {
			given.Images[name], m.Samples = &m, samples
		}
	}
	for _, step := range given.Steps {
		var together []string
		switch {
		case step.Draw != nil:
			if _, err := s.grant(ctx, "", step.Draw.Samples, false); err != nil {
				return nil, err
			}
			together = step.Draw.Attachments()
		case step.Copy != nil && given.Images[step.Copy.From] != nil:
			together = []string{step.Copy.From, step.Copy.To}
		}
		if slices.ContainsFunc(together, func(name string) bool { return given.Images[name].Samples != given.Images[together[0]].Samples }) {
			return nil, &scene.Refusal{Reason: "the driver gives images that are used together different sample counts", Mend: sampleCountMend}
		}
	}
	if maps.Equal(given.Images, asked.Images) {
		return asked, nil
	}
	return &given, nil
}

const sampleCountMend = "use a count that `glcheck info` lists"

func (s Session) grant(ctx context.Context, format scene.Format, asked int, roundUp bool) (int, error) {
	if asked <= 1 {
		return asked, nil
	}
	given, err := s.sampleCount(ctx, format, asked)
	switch {
	case err != nil:
		return 0, err
	case given == 0 || given > scene.MaxSampleCount:
		return 0, &scene.Refusal{Reason: fmt.Sprintf("the driver does not offer %d samples for the scene's formats", asked), Mend: sampleCountMend}
	case given != asked && !roundUp:
		return 0, &scene.Refusal{
			Reason: fmt.Sprintf("the driver rounds %d samples up to %d", asked, given),
			Mend:   sampleCountMend + ", or give the images `round_up: true`",
		}
	}
	return given, nil
}

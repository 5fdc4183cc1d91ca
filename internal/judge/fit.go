package judge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// prepare compiles the scene and chooses the profile: the device's if it can
// run the scene, and otherwise the same as with no device at all.
func (t *trial) prepare(ctx context.Context) (err error) {
	if t.Device != nil {
		if err = t.fitDevice(ctx); !t.withdrawDevice(err) {
			return err
		}
	}
	t.profile = t.scene.DefaultProfile()
	t.plan, err = reference.Compile(t.scene, nil)
	return err
}

// withdrawDevice reports whether an error is a refusal, and if so goes on without the device.
func (t *trial) withdrawDevice(err error) bool {
	refusal, refused := errors.AsType[*scene.Refusal](err)
	if refused {
		t.Device, t.Absent = nil, refusal
	}
	return refused
}

func (t *trial) session() session { return session{t.Device, t.Timeout} }

func (t *trial) fitDevice(ctx context.Context) error {
	plan, err := compileFor(t.scene, t.Device.Driver())
	if err != nil {
		return err
	}
	s, err := t.session().withSampleCounts(ctx, t.scene)
	if err == nil && s != t.scene {
		plan, err = compileFor(s, t.Device.Driver())
	}
	if err != nil {
		return err
	}
	profile, err := t.session().profile(ctx, s, plan.MaxSubgroupSize > 0, t.DespiteProbe)
	if err != nil {
		return err
	}
	if size := profile.SubgroupSize; plan.MaxSubgroupSize > 0 && (!s.MeantFor(size) || size == 0 || size > plan.MaxSubgroupSize) {
		return &scene.Refusal{
			Reason: fmt.Sprintf("the driver's subgroups have %d lanes, and the scene is not meant for that", size),
			Mend:   "make its shaders right for that size, and list it in `subgroup_sizes`",
		}
	}
	t.scene, t.plan, t.profile = s, plan, profile
	return nil
}

// compileFor fails with a refusal if a driver cannot be given the scene.
func compileFor(s *scene.Scene, driver *scene.Driver) (*reference.Plan, error) {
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
func (s session) withSampleCounts(ctx context.Context, asked *scene.Scene) (*scene.Scene, error) {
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

func (s session) grant(ctx context.Context, format scene.Format, asked int, roundUp bool) (int, error) {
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

// driver returns what the shaders are compiled for: nil without a device.
func (t *trial) driver() *scene.Driver {
	if t.Device == nil {
		return nil
	}
	return t.Device.Driver()
}

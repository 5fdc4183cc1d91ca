package device

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"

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
	if plan.MaxSubgroupSize > 0 && size == 0 { // the driver has only vote functions, which do not reveal the size
		return nil, &scene.Refusal{
			Reason: "the driver lacks GL_KHR_shader_subgroup and GL_ARB_shader_ballot, so the size of its subgroups cannot be measured",
			Mend:   "use a driver that has one of them",
		}
	}
	if plan.MaxSubgroupSize > 0 && (!given.MeantFor(size) || size > plan.MaxSubgroupSize) {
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
	case err != nil: // the judge blames the scene instead if it does not compile without a driver either
		return nil, explainCompileError(s, driver, err)
	case plan.Refusal != nil:
		return nil, plan.Refusal
	}
	return plan, checkNeeds(s, driver)
}

// explainCompileError says why a scene does not compile for a driver. Shaders see limits in built-in constants
// and in the lengths of built-in arrays. So it removes the driver's limits, in a binary search for one whose
// removal makes the scene compile. If there is none, the extensions are the cause.
func explainCompileError(s *scene.Scene, driver *scene.Driver, err error) *scene.Refusal {
	limits := slices.Sorted(maps.Keys(driver.Limits))
	compilesWithout := func(last int) bool {
		other := *driver
		other.Limits = maps.Clone(driver.Limits)
		maps.DeleteFunc(other.Limits, func(limit scene.Limit, _ int) bool { return limit <= limits[last] })
		_, err := reference.Compile(s, &other)
		return err == nil
	}
	if len(limits) == 0 || !compilesWithout(len(limits)-1) {
		return &scene.Refusal{
			Reason: "with this driver's extensions, " + err.Error(),
			Mend:   "say `require` in the #extension lines that the shader cannot do without",
		}
	}
	limit := limits[sort.Search(len(limits)-1, compilesWithout)]
	return &scene.Refusal{
		Reason: fmt.Sprintf("the driver has only %d for %s, so %v", driver.Limits[limit], limit, err),
		Mend:   "use a driver with a higher limit",
	}
}

// withSampleCounts returns the scene with the sample counts that the driver
// gives (SM-16). It is the same scene if they are those asked for.
func (s Session) withSampleCounts(ctx context.Context, asked *scene.Scene) (*scene.Scene, error) {
	given := *asked
	given.Images = maps.Clone(asked.Images)
	for _, name := range asked.ImageNames() {
		m := *asked.Images[name]
		samples, err := s.givenSamples(ctx, m.Format, m.Samples, m.RoundUp)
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
			if _, err := s.givenSamples(ctx, "", step.Draw.Samples, false); err != nil {
				return nil, err
			}
			together = step.Draw.Attachments()
		case step.ClearFramebuffer != nil:
			together = step.Writes()
		case step.Copy != nil || step.Blit != nil:
			together = slices.DeleteFunc(append(step.Reads(), step.Writes()...), func(name string) bool {
				return given.Images[name] == nil || given.Images[name].Samples == 1
			})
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

// givenSamples returns the sample count that the driver gives for a request. It refuses another count than
// the one asked for, unless roundUp is set.
func (s Session) givenSamples(ctx context.Context, format scene.Format, asked int, roundUp bool) (int, error) {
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

package device

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"time"

	"github.com/glcheck/glcheck/scene"
)

// Each measurement is checked against the rules before it enters a profile. Otherwise the reference
// would copy an illegal choice, and agree with the driver that made it.

// A Breach is a measured choice that the rules do not allow.
type Breach struct{ scene.Finding }

func (b *Breach) Error() string { return b.Message }

func breachOf(rule scene.RuleID, format string, arguments ...any) error {
	return &Breach{scene.Finding{Rule: rule, Message: fmt.Sprintf(format, arguments...)}}
}

// raster returns a profile with the sub-pixel bits and the tie rule.
func (s Session) raster(ctx context.Context) (scene.Profile, error) {
	p, err := measure(ctx, s, probe{of: "raster"}, func(ctx context.Context) (p scene.Profile, err error) {
		p.SubpixelBits, p.Ties, err = s.device.Raster(ctx)
		return p, err
	})
	if err == nil && p.SubpixelBits < 4 {
		err = breachOf("RAS-1", "the driver has %d sub-pixel bits, and must have at least 4", p.SubpixelBits)
	}
	return p, err
}

// sizes returns the sizes of points or lines that the driver supports. What it does not report stays 0.
func (s Session) sizes(most, steps scene.Limit) scene.SizeRange {
	limits := s.Driver().Limits
	sizes := scene.SizeRange{Max: float64(limits[most])}
	if limits[steps] > 0 {
		sizes.Step = 1 / float64(limits[steps])
	}
	return sizes
}

// subgroupSize returns 0 for a driver without subgroups.
func (s Session) subgroupSize(ctx context.Context) (int, error) {
	size, err := measure(ctx, s, probe{of: "subgroup size"}, s.device.SubgroupSize)
	offered := s.Driver().Has("GL_KHR_shader_subgroup") || s.Driver().Has("GL_ARB_shader_ballot")
	if err == nil && (offered || size != 0) && (bits.OnesCount(uint(size)) != 1 || uint(size) > scene.MaxSubgroupSize) {
		err = breachOf("SG-1", "the driver's subgroups have %d lanes, which is not a power of two up to %d", size, scene.MaxSubgroupSize)
	}
	return size, err
}

// sampleCount returns 0 if the driver rejects the request.
func (s Session) sampleCount(ctx context.Context, format scene.Format, asked int) (int, error) {
	given, err := measure(ctx, s, probe{"sample count", format, scene.Layout{Samples: asked}}, func(ctx context.Context) (int, error) {
		return s.device.SampleCount(ctx, format, asked)
	})
	if err == nil && given != 0 && given < asked {
		err = breachOf("SM-16", "the driver gives %d samples where %d were asked for; it may only round up", given, asked)
	}
	return given, err
}

func (s Session) pattern(ctx context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	samples := layout.Samples
	pattern, err := measure(ctx, s, probe{of: "pattern", layout: layout}, func(ctx context.Context) (scene.SamplePattern, error) {
		return s.device.Pattern(ctx, layout)
	})
	if err != nil {
		return pattern, err
	}
	if len(pattern.Shading) != samples || len(pattern.Coverage) != samples {
		return pattern, breachOf("SM-15", "the driver has %d positions for %d samples", min(len(pattern.Shading), len(pattern.Coverage)), samples)
	}
	for i, p := range pattern.Shading {
		if !(0 <= p.X && p.X <= 1 && 0 <= p.Y && p.Y <= 1) {
			return pattern, breachOf("SM-15", "the driver puts sample %d of %d at (%v, %v), outside the pixel", i, samples, p.X, p.Y)
		}
	}
	return pattern, nil
}

// checkGroups checks how a pixel's samples are shared out among invocations, when sample
// shading asks for a minimum number of those.
func checkGroups(pattern scene.SamplePattern, least int) error {
	groups, measured := pattern.Groups[least]
	if !measured {
		return nil
	}
	samples := len(pattern.Shading)
	var union uint64
	var sum int
	for _, group := range groups {
		union, sum = union|group, sum+bits.OnesCount64(group)
	}
	if union != 1<<samples-1 || sum != samples || slices.Contains(groups, 0) {
		return breachOf("SM-7", "asked for %d invocations on %d samples, the driver gives them the masks %#x; each sample must be in exactly one",
			least, samples, groups)
	}
	if len(groups) < least {
		return breachOf("SM-9", "asked for at least %d invocations on %d samples, the driver runs %d", least, samples, len(groups))
	}
	return nil
}

func withLegalGroups(pattern scene.SamplePattern) scene.SamplePattern {
	pattern.Groups = maps.Clone(pattern.Groups)
	maps.DeleteFunc(pattern.Groups, func(least int, _ []uint64) bool { return checkGroups(pattern, least) != nil })
	return pattern
}

// profile measures as much of the device as a scene needs, so that a faulty
// probe costs only the cases that rely on it.
func (s Session) profile(ctx context.Context, work *scene.Scene, subgroups, despiteProbe bool) (p scene.Profile, err error) {
	p = scene.DefaultProfile()
	for _, step := range work.Steps {
		if step.Draw == nil {
			continue
		}
		raster, err := s.raster(ctx)
		if err != nil {
			return p, err
		}
		p.SubpixelBits, p.Ties = raster.SubpixelBits, raster.Ties
		p.PointSizes, p.LineWidths = s.sizes(scene.MaxPointSize, scene.PointSizeSteps), s.sizes(scene.MaxLineWidth, "")
		p.SmoothLineWidths = s.sizes(scene.MaxSmoothLineWidth, scene.SmoothLineWidthSteps)
		if samples := work.SampleCount(step.Draw); samples > 1 {
			pattern, err := s.pattern(ctx, scene.Layout{Samples: samples, Bare: len(step.Draw.Attachments()) == 0})
			if despiteProbe {
				pattern = withLegalGroups(pattern)
			}
			if state := step.Draw.State; err == nil && !state.NoMultisample {
				err = checkGroups(pattern, int(math.Ceil(state.SampleShading*float64(samples))))
			}
			if err != nil {
				return p, err
			}
			if other, ok := p.Patterns[samples]; ok && !reflect.DeepEqual(other, pattern) {
				return p, &scene.Refusal{
					Reason: fmt.Sprintf("the driver places %d samples in one way with attachments and in another without", samples),
					Mend:   "give every multisampled draw an attachment",
				}
			}
			p = p.WithPattern(pattern)
		}
	}
	if subgroups {
		p.SubgroupSize, err = s.subgroupSize(ctx)
	}
	return p, err
}

// Measurements are a device's whole profile.
type Measurements struct {
	Profile scene.Profile // SubgroupSize is 0 on a device without subgroups

	// SampleCounts maps each count that was asked of an rgba8 image to the
	// count that the driver gave. Counts that it has none for are absent.
	SampleCounts map[int]int

	Findings []scene.Finding // choices that the rules do not allow, and probes that failed
}

const probeTimeout = 30 * time.Second

// Measure runs every probe on a device. It fails only if ctx ends.
func Measure(ctx context.Context, device Device) (*Measurements, error) {
	s, m := Share(device).Session(probeTimeout), &Measurements{SampleCounts: map[int]int{}}
	note := func(err error) {
		if b, ok := errors.AsType[*Breach](err); ok {
			m.Findings = append(m.Findings, b.Finding)
		} else if err != nil {
			m.Findings = append(m.Findings, scene.Finding{Message: "a probe failed: " + err.Error()})
		}
	}
	var err error
	m.Profile, err = s.raster(ctx)
	note(err)
	m.Profile.SubgroupSize, err = s.subgroupSize(ctx)
	note(err)
	for asked := 2; asked <= scene.MaxSampleCount; asked *= 2 {
		given, err := s.sampleCount(ctx, scene.RGBA8, asked)
		note(err)
		if err == nil && given != 0 {
			m.SampleCounts[asked] = given
		}
	}
	for _, samples := range slices.Compact(slices.Sorted(maps.Values(m.SampleCounts))) {
		pattern, err := s.pattern(ctx, scene.Layout{Samples: samples})
		note(err)
		if err != nil {
			continue
		}
		m.Profile = m.Profile.WithPattern(pattern)
		for least := 2; least < samples; least++ {
			if err := checkGroups(pattern, least); err != nil {
				note(err)
				break // one finding for each sample count is enough
			}
		}
	}
	return m, ctx.Err()
}

package examine

import (
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/scene"
)

// A variant is one set of the choices that a driver makes for a whole draw or once and for all.
type variant struct {
	profile scene.Profile
	rule    scene.RuleID // of the last choice that departs from the reference's

	// varies is set if that choice changes how often a shader runs. A driver may make it
	// anew for each fragment or vertex, so a count may lie between those of the variants.
	varies bool
}

func (v variant) liesBetween(r *resource) bool { return v.varies && r.canCount }

// variants returns the combinations of the choices that can matter, with the likelier ones first.
func (e *examination) variants(first *bounded.Run) []variant {
	if e.OnlyRounding {
		return nil
	}
	all := []variant{{profile: e.Profile}}
	families := []func(variant) []variant{finerVertices, e.otherReadings, e.resolves, func(v variant) []variant { return e.shadingRates(v, first.SeesGrouping) }}
	if first.SeesClipping {
		families = append(families, clippings)
	}
	for _, family := range families {
		for _, v := range all {
			all = append(all, family(v)...)
		}
	}
	return all[1:]
}

// finerVertices is for a driver that places vertices more finely than it says, as Zink does.
func finerVertices(v variant) []variant {
	usual := scene.DefaultProfile().SubpixelBits
	if v.profile.SubpixelBits >= usual {
		return nil
	}
	v.profile.SubpixelBits, v.rule = usual, "RAS-1"
	return []variant{v}
}

var readingRules = map[scene.Reading]scene.RuleID{
	scene.MaskWithoutMultisample: "SM-5",
	scene.EarlyTestsWriteLate:    "SM-6",
	scene.CentralSampleTests:     "SM-19",
	scene.PerSampleDepth:         "SM-19",
	scene.PrimitiveIDRunsOn:      "IC-10",
	scene.DescendingScans:        "SG-6",
	scene.VertexShaderReruns:     "MEM-9",
	scene.AlphaToOneFirstOnly:    "SM-12",
	scene.AlphaToIntegerOne:      "SM-12",
	scene.OtherLineInputs:        "RAS-9",
	scene.UnclampedComplements:   "NUM-6",
	scene.AlphaToFloatOne:        "SM-12",
}

// otherReadings lists every combination of the readings that the scene has met.
func (e *examination) otherReadings(v variant) (variants []variant) {
	met := e.Readings &^ (scene.CoarseDerivatives | scene.MissingTexelOpaque) // a bound holds both readings of these
	for set := met & -met; set != 0; set = (set - met) & met {
		v.profile.Readings = set
		variants = append(variants, variant{v.profile, readingRules[1<<(bits.Len16(uint16(set))-1)], set&scene.VertexShaderReruns != 0})
	}
	return variants
}

func (e *examination) resolves(v variant) (variants []variant) {
	samples := 0
	for _, step := range e.Scene.Steps {
		if step.Resolve != nil {
			samples = max(samples, e.Scene.Images[step.Resolve.From].Samples)
		}
		if step.Blit != nil && e.Scene.Images[step.Blit.From].Samples > 1 {
			samples = max(samples, e.Scene.Images[step.Blit.From].Samples)
		}
	}
	for v.profile.Resolve = 1; v.profile.Resolve <= samples; v.profile.Resolve++ {
		variants = append(variants, variant{v.profile, "SM-17", v.varies})
	}
	return variants
}

// shadingRates lists the ways to group samples into invocations. If no shader can tell,
// one is left, which takes the inputs elsewhere.
func (e *examination) shadingRates(v variant, isSeen bool) (variants []variant) {
	samples, draws := 0, 0
	for _, step := range e.Scene.Steps {
		if d := step.Draw; d != nil && e.Scene.SampleCount(d) > 1 && !d.State.NoMultisample {
			samples, draws = max(samples, e.Scene.SampleCount(d)), draws+1
		}
	}
	add := func(shading scene.Shading, seed uint64) {
		v.profile.Shading, v.profile.Seed = shading, seed
		variants = append(variants, variant{v.profile, "SM-8", isSeen})
	}
	if draws > 0 {
		add(scene.Shading{Invocations: scene.MaxSampleCount, Location: scene.FirstSample}, 0)
	}
	if !isSeen {
		return variants
	}
	add(scene.Shading{Invocations: 1}, 0)
	for invocations := 2; invocations < samples; invocations *= 2 {
		add(scene.Shading{Invocations: invocations}, 0)
		add(scene.Shading{Invocations: invocations, Interleaved: true}, 0)
	}
	for seed := range uint64(min(4*(draws-1), 16)) { // a driver may decide draw by draw
		add(scene.Shading{Invocations: scene.AnyInvocations}, seed)
	}
	return variants
}

// clippings cut triangles into other pieces, whose inner edges split multisampled fragments in two.
// They are tried at the shading rate that was measured on the driver.
func clippings(v variant) (variants []variant) {
	if v.profile.Shading.Invocations != 0 {
		return nil
	}
	const depthClipped, sideClipped = 5, 7 // the most vertices that a triangle gets from two planes, and from four
	for i := 1; i < depthClipped+sideClipped; i++ {
		v.profile.Clipping = scene.Clipping{Fan: i}
		if i >= depthClipped {
			v.profile.Clipping = scene.Clipping{AtViewport: true, Fan: i - depthClipped}
		}
		variants = append(variants, variant{v.profile, "RAS-3", true})
	}
	return variants
}

package judge

import (
	"context"
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// Which variants a spread tries, and when it gives up. The common excuses come
// first, and each stage is skipped once no suspect is left.

var (
	downAndUp = [2]scene.Push{scene.PushDown, scene.PushUp}
	seeded    = [2]scene.Push{scene.PushSeeded, scene.PushOpposite}
)

// Seeded reruns come in pairs. The first rounds have fixed seeds and are always
// made. Later ones take --seed, and go on while every suspect is nearly excused.
const (
	doubtRounds    = 4
	roundingRounds = 8
	maxRounds      = 32
)

func (s *spread) first() variant { return variant{s.profile, s.want} }

// tryRounding tries arithmetic alone.
func (s *spread) tryRounding(ctx context.Context) error {
	s.release(false)
	if err := s.round(ctx, s.first(), downAndUp); err != nil {
		return err
	}
	for round := 0; round < maxRounds && s.remaining() > 0 && (round == 0 || s.hopeful()); round++ {
		from := s.first()
		from.profile.Seed = uint64(round)
		if err := s.round(ctx, from, seeded); err != nil {
			return err
		}
	}
	return nil
}

func (s *spread) tryEverything(ctx context.Context) error {
	s.release(false)
	if err := s.round(ctx, s.first(), downAndUp); err != nil {
		return err
	}
	// A driver has habits, such as shading every sample. The variant that shares
	// most of them is the one that its edges and its rounding are sought around.
	centres := []variant{s.first()}
	for _, family := range []func(scene.Profile) []choice{s.otherReadings, s.shadingRates, s.clippings, s.inputLocations, s.innerLocations, s.resolves, s.orders} {
		for _, from := range slices.Backward(slices.Clone(centres)) {
			centre, err := s.tryFamily(ctx, from, family)
			if err != nil {
				return err
			}
			if centre != nil {
				centres = append(centres[:1], *centre)
			}
		}
	}
	err := s.sample(ctx, centres)
	s.releaseTails()
	return err
}

// A choice is a variant that has not been run.
type choice struct {
	profile scene.Profile
	freedom
}

// tryFamily returns the variant that excused most, or nil if none excused any.
func (s *spread) tryFamily(ctx context.Context, from variant, family func(scene.Profile) []choice) (best *variant, err error) {
	most := 0
	for _, c := range family(from.profile) {
		before := s.remaining()
		if before == 0 {
			break
		}
		v, err := s.try(ctx, from, c.profile, c.freedom)
		if err != nil {
			return nil, err
		}
		if excused := before - s.remaining(); excused > most {
			best, most = &v, excused
		}
	}
	return best, nil
}

// sample tries the choices that are made anew for every sample and every operation.
func (s *spread) sample(ctx context.Context, centres []variant) error {
	inDoubt := false // whether doubts change anything in this scene
	for round := 0; round < maxRounds && s.remaining() > 0; round++ {
		seed, pushes, hopeful := uint64(round), seeded, round >= doubtRounds && s.hopeful()
		switch {
		case round == 0:
			pushes = downAndUp
		case round >= roundingRounds && !hopeful:
			return nil
		case round >= roundingRounds:
			seed += s.Seed * maxRounds
		}
		for _, centre := range centres {
			if !reliesOnSeed(centre.profile) {
				centre.profile.Seed = seed
			}
			// A sliver may show no doubt for some rounds: both its sides must move outwards at once.
			if s.freedoms&reference.UsesDoubts != 0 && (round < 2 || inDoubt && round < doubtRounds || hopeful) {
				changed, err := s.tryDoubts(ctx, centre, pushes, hopeful)
				if err != nil {
					return err
				}
				inDoubt = inDoubt || changed
			}
			if err := s.round(ctx, centre, seeded); err != nil {
				return err
			}
		}
		if round >= doubtRounds-1 {
			s.release(true)
		}
	}
	return nil
}

// reliesOnSeed reports whether another seed would change more than the pushes.
func reliesOnSeed(p scene.Profile) bool {
	return p.Schedule == scene.Shuffled || p.Lanes == scene.LanesShuffled ||
		p.Shading.Invocations == scene.AnyInvocations || p.Readings&scene.CoarseDerivatives != 0
}

func (s *spread) tryDoubts(ctx context.Context, from variant, pushes [2]scene.Push, thoroughly bool) (changed bool, err error) {
	f := freedom{"RAS-1", doubtful}
	if slices.ContainsFunc(s.scene.Steps, func(step scene.Step) bool {
		return step.Draw != nil && (step.Draw.State.AlphaToCoverage || step.Draw.State.SampleCoverage != nil)
	}) {
		f.rule = "SM-11"
	}
	profile := from.profile
	if thoroughly && slices.ContainsFunc(s.excuses(), func(e Excuse) bool { return e.Rule == locationFreedom.rule }) {
		profile.Shading.Location = scene.BottomLeft + scene.Location(profile.Seed%4) // the driver has its own place for inputs
	}
	for _, profile.Doubts = range pushes {
		if s.remaining() == 0 {
			break
		}
		v, err := s.try(ctx, from, profile, f)
		if err != nil {
			return false, err
		}
		changed = changed || !sameOutcome(v.capture, from.capture)
		if thoroughly && s.movesFloats(v, from) {
			if err := s.round(ctx, v, seeded); err != nil {
				return false, err
			}
		}
	}
	return changed, nil
}

// fewSuspects is how many may be left for a rare combination of choices to
// explain, as when an edge and an alpha-to-coverage pattern must both go one way.
const fewSuspects = 8

// hopeful reports whether more reruns could still excuse every suspect.
func (s *spread) hopeful() bool {
	allowance := 0
	if s.freedoms&reference.UsesDoubts != 0 {
		allowance = fewSuspects
		for _, e := range s.excuses() {
			allowance += int(tailShare * float64(e.Cells))
		}
	}
	return !s.any(func(c *claim) bool {
		if c.margin *= 4; !c.has(doubtful) && c.excuse() == "" {
			allowance--
		}
		// In an attachment, what rounding flips may be a depth tie that no doubt has broken yet.
		return allowance < 0 || c.unstable() && !c.attachment
	})
}

var readingFreedoms = map[scene.Reading]freedom{
	scene.MaskWithoutMultisample: {"SM-5", nothingElse},
	scene.EarlyTestsWriteLate:    {"SM-6", nothingElse},
	scene.CentralSampleTests:     {"SM-19", nothingElse},
	scene.PerSampleDepth:         {"SM-19", nothingElse},
	scene.PrimitiveIDRunsOn:      {"IC-10", nothingElse},
	scene.MissingTexelOpaque:     {"MEM-8", nothingElse},
	scene.DescendingScans:        {"SG-6", nothingElse},
	scene.CoarseDerivatives:      {"RAS-4", nothingElse},
	scene.VertexShaderReruns:     {"MEM-9", counts},
	scene.AlphaToOneFirstOnly:    {"SM-12", nothingElse},
	scene.AlphaToIntegerOne:      {"SM-12", nothingElse},
	scene.AlphaToFloatOne:        {"SM-12", nothingElse},
}

// otherReadings lists every combination of the readings that the runs consulted.
func (s *spread) otherReadings(p scene.Profile) (choices []choice) {
	for set := s.readings & -s.readings; set != 0; set = (set - s.readings) & s.readings {
		seeds := uint64(1)
		if set&scene.CoarseDerivatives != 0 {
			seeds = 4 // the corners of a quad
		}
		for p.Readings, p.Seed = set, 0; p.Seed < seeds; p.Seed++ {
			choices = append(choices, choice{p, readingFreedoms[1<<(bits.Len16(uint16(set))-1)]})
		}
	}
	return choices
}

func (s *spread) mostSamples() (samples int) {
	for _, m := range s.scene.Images {
		samples = max(samples, m.Samples)
	}
	for _, step := range s.scene.Steps {
		if step.Draw != nil {
			samples = max(samples, step.Draw.Samples)
		}
	}
	return samples
}

func (s *spread) shadingRates(p scene.Profile) (choices []choice) {
	if s.freedoms&reference.UsesShading == 0 {
		return nil
	}
	add := func(invocations int, interleaved bool, seed uint64) {
		p := p
		p.Shading.Invocations, p.Shading.Interleaved, p.Seed = invocations, interleaved, p.Seed+seed
		choices = append(choices, choice{p, freedom{"SM-8", counts}})
	}
	add(scene.MaxSampleCount, false, 0)
	atSample := choices[0]
	atSample.profile.Shading.Location = scene.FirstSample
	choices = append(choices, atSample)
	add(1, false, 0)
	for invocations := 2; invocations < s.mostSamples(); invocations *= 2 {
		add(invocations, false, 0)
		add(invocations, true, 0)
	}
	draws := 0
	for _, step := range s.scene.Steps {
		if step.Draw != nil && s.scene.SampleCount(step.Draw) > 1 {
			draws++
		}
	}
	for seed := range uint64(min(4*(draws-1), 16)) { // a driver may decide draw by draw
		add(scene.AnyInvocations, false, seed)
	}
	return choices
}

// clippings cut triangles into other pieces. Their inner edges split multisampled
// fragments in two, and their new vertices are snapped anew.
func (s *spread) clippings(p scene.Profile) (choices []choice) {
	// A cell that neither the shading nor the rounding moves is out of their reach.
	if s.freedoms&reference.UsesDoubts == 0 || !s.any(func(c *claim) bool { return c.evidence != &noEvidence }) {
		return nil
	}
	const depthClipped, sideClipped = 5, 7 // the most vertices that a triangle gets from two planes, and from four
	for i := 1; i < depthClipped+sideClipped; i++ {
		if p.Clipping = (scene.Clipping{Fan: i}); i >= depthClipped {
			p.Clipping = scene.Clipping{AtViewport: true, Fan: i - depthClipped}
		}
		choices = append(choices, choice{p, freedom{"RAS-3", counts}})
	}
	return choices
}

var locationFreedom = freedom{"SM-14", allBetween}

func (s *spread) inputLocations(p scene.Profile) (choices []choice) {
	for p.Shading.Location = scene.Centre; p.Shading.Location < scene.Inside && s.freedoms&reference.UsesShading != 0; p.Shading.Location++ {
		choices = append(choices, choice{p, locationFreedom})
	}
	return choices
}

// innerLocations are for results that do not lie between those at the corners, as of a texture.
func (s *spread) innerLocations(p scene.Profile) (choices []choice) {
	if !s.any(func(c *claim) bool { return c.has(allBetween) }) {
		return nil
	}
	for p.Shading.Location = scene.Inside; p.Shading.Location < scene.Inside+scene.InsideLocations; p.Shading.Location++ {
		choices = append(choices, choice{p, locationFreedom})
	}
	return choices
}

func (s *spread) resolves(p scene.Profile) (choices []choice) {
	for p.Resolve = 1; p.Resolve <= s.mostSamples() && s.freedoms&reference.UsesResolve != 0; p.Resolve++ {
		choices = append(choices, choice{p, freedom{"SM-17", floatsBetween}})
	}
	return choices
}

// orders vary the order of float sums. An integer that they change makes the scene undefined instead.
func (s *spread) orders(p scene.Profile) (choices []choice) {
	if !s.suspectsOnlyFloats() {
		return nil
	}
	for _, other := range s.otherChoices(brief) {
		if other.Shading != s.profile.Shading {
			continue
		}
		p.Schedule, p.SubgroupSize, p.Lanes, p.Seed = other.Schedule, other.SubgroupSize, other.Lanes, other.Seed
		choices = append(choices, choice{p, freedom{"NUM-3", sampledFloats}})
	}
	return choices
}

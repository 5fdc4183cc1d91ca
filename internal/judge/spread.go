package judge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// A spread asks what the rules allow for the cells in which a capture differs.
// It reruns the reference under legal variants of the profile (variants.go) and
// notes how each moves those cells (evidence.go), until none is left to explain.
type spread struct {
	*trial
	want, got *scene.Capture
	lineups   []*lineup // in the order in which their resources are settled

	// What any of the runs has consulted.
	freedoms reference.Freedom
	readings scene.Reading
}

// A variant is a run of the reference with its lists in the order of the capture in question.
type variant struct {
	profile scene.Profile
	capture *scene.Capture
}

func (t *trial) newSpread(replay *reference.Result, got *scene.Capture) *spread {
	s := &spread{trial: t, got: got, freedoms: replay.Freedoms, readings: replay.Readings}
	s.want = s.arranged(replay.Capture)
	for _, d := range compare.Captures(t.scene, s.want, got) {
		l := s.lineupOf(d.Resource)
		l.differing, l.suspects = d.Cells, make([]suspect, len(d.Cells))
		for i, cell := range d.Cells {
			l.suspects[i].cell = cell
		}
	}
	return s
}

func (s *spread) arranged(capture *scene.Capture) *scene.Capture {
	result := *capture
	result.Resources = maps.Clone(capture.Resources)
	for _, l := range s.lists {
		result.Resources[l.check.Resource] = compare.Arranged(s.scene, l.check.Resource, capture, s.got)
	}
	return &result
}

func (s *spread) lineupOf(name string) *lineup {
	if i := slices.IndexFunc(s.lineups, func(l *lineup) bool { return l.name == name }); i >= 0 {
		return s.lineups[i]
	}
	_, written := s.lastWrite[name]
	l := &lineup{
		Resource: compare.ResourceOf(s.scene, name), name: name, want: s.want.Resources[name], got: s.got.Resources[name],
		initial: sync.OnceValue(func() scene.Words { return s.scene.Initial(name) }),
		margin:  margin, image: s.scene.Images[name] != nil, inexact: written && s.freedoms&reference.UsesArithmetic != 0,
	}
	l.attachment = l.image && !slices.ContainsFunc(s.scene.Steps, func(step scene.Step) bool {
		return step.Draw != nil && s.scene.SampleCount(step.Draw) > 1 && step.Binds(name)
	})
	s.lineups = append(s.lineups, l)
	slices.SortStableFunc(s.lineups, func(a, b *lineup) int { return cmp.Compare(s.writerOf(a.name), s.writerOf(b.name)) })
	return l
}

// addMisses adds the cells that miss a check. Where the reference has the same
// value, the check did not foresee a legal choice that the reference has copied.
func (s *spread) addMisses(misses []compare.Difference) {
	for _, miss := range misses {
		l := s.lineupOf(miss.Resource)
		if check := miss.Check; check.Alternatives && !l.image { // its elements stand or fall together
			miss.Cells = nil
			for i := range check.OneOf[0] {
				miss.Cells = append(miss.Cells, check.At+i)
			}
		}
		l.misses = append(l.misses, miss)
		for _, cell := range miss.Cells {
			l.suspects = append(l.suspects, suspect{cell: cell, missed: true})
		}
	}
	for _, l := range s.lineups {
		if len(l.misses) == 0 {
			continue
		}
		slices.Reverse(l.suspects) // of the entries for one cell, a miss is kept
		slices.SortStableFunc(l.suspects, func(a, b suspect) int { return cmp.Compare(a.cell, b.cell) })
		l.suspects = slices.CompactFunc(l.suspects, func(a, b suspect) bool { return a.cell == b.cell })
		l.suspects = slices.DeleteFunc(l.suspects, func(c suspect) bool {
			agreed := l.value(l.got, c.cell).equals(l.value(l.want, c.cell))
			if agreed {
				l.count(s.copiedChoice(), false)
			}
			return agreed
		})
	}
}

// copiedChoice names the likeliest of the driver's choices that the reference took over.
func (s *spread) copiedChoice() scene.RuleID {
	for step := range s.scene.Steps {
		if errorOf(s.got, step) != errorOf(s.base.Capture, step) {
			return s.legalErrors(step).Rule
		}
	}
	switch {
	case s.needsReplay(s.got):
		return "MEM-4"
	case len(s.profile.Patterns) > 0:
		return "SM-15"
	}
	return "RAS-2"
}

func (s *spread) remaining() (suspects int) {
	for _, l := range s.lineups {
		suspects += len(l.suspects)
	}
	return suspects
}

func (s *spread) any(test func(*claim) bool) bool {
	return slices.ContainsFunc(s.lineups, func(l *lineup) bool { return l.any(test) })
}

func (s *spread) suspectsOnlyFloats() bool {
	return !s.any(func(c *claim) bool {
		for i, number := range c.numbers {
			if number.IsInteger() && c.got[i] != c.want[i] {
				return true
			}
		}
		return false
	})
}

func (s *spread) release(outright bool) {
	for _, l := range s.lineups {
		l.release(outright)
	}
}

func (s *spread) rerun(ctx context.Context, profile scene.Profile) (variant, error) {
	result, err := s.follow(ctx, s.got, profile, false)
	if err != nil {
		return variant{}, err
	}
	s.freedoms, s.readings = s.freedoms|result.Freedoms, s.readings|result.Readings
	return variant{profile, s.arranged(result.Capture)}, nil
}

// round reruns a variant with its arithmetic pushed both ways.
func (s *spread) round(ctx context.Context, from variant, pushes [2]scene.Push) error {
	if s.remaining() == 0 || s.freedoms&reference.UsesArithmetic == 0 {
		return nil
	}
	profile, moved := from.profile, false
	for _, profile.Arithmetic = range pushes {
		pushed, err := s.rerun(ctx, profile)
		if err != nil {
			return err
		}
		var room [4]scene.Number
		for _, l := range s.lineups {
			l.eachMoved(pushed.capture.Resources[l.name], from.capture.Resources[l.name], func(c *suspect, to, from value) {
				c.addRounding(to, from, l.numbers(c.cell, &room))
				moved = true
			})
		}
	}
	if moved {
		s.release(false)
	}
	return nil
}

// try reruns a variant with one more choice made otherwise.
func (s *spread) try(ctx context.Context, from variant, profile scene.Profile, f freedom) (variant, error) {
	v, err := s.rerun(ctx, profile)
	if err != nil {
		return v, err
	}
	moved, newFloats := false, false
	for _, l := range s.lineups {
		l.eachMoved(v.capture.Resources[l.name], from.capture.Resources[l.name], func(c *suspect, to, _ value) {
			isNew := c.add(to, l.value(l.want, c.cell), f)
			moved, newFloats = true, newFloats || isNew && !l.Number(c.cell, 0).IsInteger()
		})
	}
	if moved {
		s.release(false)
	}
	if newFloats { // another outcome has its own rounding: it may have more layers
		err = s.round(ctx, v, downAndUp)
	}
	return v, err
}

// movesFloats reports whether two variants differ in a suspect that rounding could move further.
func (s *spread) movesFloats(to, from variant) (moved bool) {
	for _, l := range s.lineups {
		l.eachMoved(to.capture.Resources[l.name], from.capture.Resources[l.name], func(c *suspect, _, _ value) {
			moved = moved || !l.Number(c.cell, 0).IsInteger()
		})
	}
	return moved
}

func (s *spread) differences() (differences []compare.Difference) {
	for _, l := range s.lineups {
		differences = append(differences, l.differences()...)
	}
	return differences
}

func (s *spread) releaseTails() {
	for _, l := range s.lineups {
		l.releaseTail()
	}
}

func (s *spread) excuses() (excuses []Excuse) {
	for _, l := range s.lineups {
		excuses = append(excuses, l.excused...)
	}
	return excuses
}

// unstableInteger describes a suspect that legal arithmetic flips, as in a
// borderline cull. A scene with one has no single right answer.
func (s *spread) unstableInteger() (scene.Finding, bool) {
	for _, l := range s.lineups {
		i := slices.IndexFunc(l.suspects, func(c suspect) bool { return c.evidence != nil && c.unstable() })
		if i < 0 {
			continue
		}
		c := l.suspects[i]
		return scene.Finding{
			Position: s.stepPosition(s.writerOf(l.name)), Rule: "NUM-1",
			Message: fmt.Sprintf("integers in `%s` depend on how floats are rounded", l.name),
			Notes: []string{fmt.Sprintf("%s is %s when results are rounded to nearest, and %s under other legal rounding; the driver has %s",
				l.Place(c.cell), l.Text(l.want, c.cell), l.Format(c.cell, c.flips[0][:l.Channels()]), l.Text(l.got, c.cell))},
			Mend: "keep the data clear of the thresholds that decide them, or store the floats themselves",
		}, true
	}
	return scene.Finding{}, false
}

package scene

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/scene/internal/emit"
)

// A move says on which line of a written file something of the scene has ended up.
type move struct {
	from Position
	to   int
}

// movesTo pairs the places of a scene with those of the same scene, written and read again.
func (s *Scene) movesTo(written *Scene) (moves []move) {
	for i, step := range s.Steps {
		moves = append(moves, move{step.Position, written.Steps[i].Position.Line})
	}
	for i, check := range s.Checks {
		moves = append(moves, move{check.Position, written.Checks[i].Position.Line})
	}
	for name, program := range s.Programs {
		after := written.Programs[name]
		if after == nil { // its name could not be written as it was
			continue
		}
		moves = append(moves, move{program.Position, after.Position.Line})
		for _, stage := range stages {
			before, now := program.shadersOf(stage), after.shadersOf(stage)
			for i := range min(len(before), len(now)) {
				for line := range min(len(before[i].Lines), len(now[i].Lines)) {
					moves = append(moves, move{before[i].Lines[line].Origin, now[i].Lines[line].Origin.Line})
				}
			}
		}
	}
	return moves
}

func (p *Program) shadersOf(stage Stage) []Shader {
	return slices.DeleteFunc(slices.Clone(p.Shaders), func(s Shader) bool { return s.Stage != stage })
}

// encodeWaivers points each waiver at the lines of the written file that hold
// what it covered. One whose place holds nothing of the scene is left out.
func (s *Scene) encodeWaivers(written *Scene) (entries []emit.Text) {
	moves := s.movesTo(written)
	for rest := s.Allow; len(rest) > 0; {
		entry := rest[:entryLength(rest)]
		rest = rest[len(entry):]
		var m emit.Map
		m.Put("rule", emit.Quote(entry[0].Rule))
		if entry[0].At != (Position{}) {
			var lines []int
			for _, moved := range moves {
				if slices.ContainsFunc(entry, func(w Waiver) bool { return w.covers(moved.from) }) {
					lines = append(lines, moved.to)
				}
			}
			if len(lines) == 0 {
				continue
			}
			ranges := lineRanges(lines)
			m.PutIf(len(ranges) == 1, "at", ranges[0])
			m.PutIf(len(ranges) > 1, "at", emit.List(ranges...))
		}
		m.Put("why", sentence(entry[0].Why))
		entries = append(entries, m.Value())
	}
	return entries
}

// entryLength counts the leading waivers that one entry with several places gave.
func entryLength(waivers []Waiver) int {
	first, n := waivers[0], 1
	for n < len(waivers) && first.At != (Position{}) {
		next := waivers[n]
		if next.Position != first.Position || next.Rule != first.Rule || next.Why != first.Why || next.At == (Position{}) {
			break
		}
		n++
	}
	return n
}

// sentence is like prose, for a text that may stand between braces, where a comma would end it.
func sentence(text string) emit.Text {
	if slices.Contains([]byte(text), ',') {
		return emit.Quote(text)
	}
	return emit.Prose(text)
}

// lineRanges writes each run of consecutive lines as FIRST-LAST.
func lineRanges(lines []int) (ranges []emit.Text) {
	slices.Sort(lines)
	lines = slices.Compact(lines)
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && lines[n] == lines[0]+n {
			n++
		}
		if n == 1 {
			ranges = append(ranges, emit.Whole(lines[0]))
		} else {
			ranges = append(ranges, emit.Text(fmt.Sprintf("%d-%d", lines[0], lines[n-1])))
		}
		lines = lines[n:]
	}
	return ranges
}

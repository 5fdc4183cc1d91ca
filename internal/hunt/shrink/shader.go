package shrink

import (
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// dropLines removes lines and blocks of GLSL, last first, since a line can go only
// after those that need it. It does not parse: the test turns down what does not compile.
func (k *shrinker) dropLines() {
	for _, name := range keys(k.best.Programs) {
		p := k.best.Programs[name]
		if p.ExpectLinkError { // it would soon fail for another reason
			continue
		}
		for i := range slices.Backward(p.Shaders) {
			for line := len(k.best.Programs[name].Shaders[i].Lines) - 1; line >= 0 && k.ctx.Err() == nil; line-- {
				k.dropAt(name, i, line)
			}
		}
		for _, define := range keys(p.Defines) {
			k.try(func(s *scene.Scene) { delete(s.Programs[name].Defines, define) })
		}
	}
}

// dropLinesEarly drops lines before the targets shrink, if the scene is small enough to try quickly. With
// only a pixel or two left, any change to a shader's values may hide the failure.
func (k *shrinker) dropLinesEarly() {
	const fewTriangles = 64
	if Triangles(k.best) <= fewTriangles {
		k.dropLines()
	}
}

// dropAt tries to remove the statement or block that starts at a line, or else only the block's first and last lines.
func (k *shrinker) dropAt(program string, shader, first int) {
	lines := k.best.Programs[program].Shaders[shader].Lines
	if first >= len(lines) || strings.HasPrefix(strings.TrimSpace(lines[first].Text), "#version") {
		return
	}
	keep := func(parts ...[]scene.Line) bool {
		return k.try(func(s *scene.Scene) { s.Programs[program].Shaders[shader].Lines = slices.Concat(parts...) })
	}
	last := blockEnd(lines, first)
	if last < 0 {
		return
	}
	dropped := keep(lines[:first], lines[last+1:])
	if !dropped && last > first {
		keep(lines[:first], lines[first+1:last], lines[last+1:])
	}
}

var (
	opening = regexp.MustCompile(`[{(]|^\s*#\s*if|/\*`)
	closing = regexp.MustCompile(`[})]|^\s*#\s*endif|\*/`)
	header  = regexp.MustCompile(`^\s*(if|for|while|else)\b[^;{]*(\(.*\))?\s*$`)
)

// blockEnd returns the last line of the statement or block that starts at a line. It returns -1 if that
// never ends, or if the line closes an earlier block.
func blockEnd(lines []scene.Line, first int) int {
	depth := 0
	for i := first; i < len(lines); i++ {
		code, _, _ := strings.Cut(lines[i].Text, "//")
		depth += len(opening.FindAllString(code, -1)) - len(closing.FindAllString(code, -1))
		if depth < 0 {
			break
		}
		if depth == 0 && !header.MatchString(code) {
			return i
		}
	}
	return -1
}

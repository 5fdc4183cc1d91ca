package scene

import (
	"maps"
	"slices"
	"strings"
)

// An include under a false condition is not read, since its text would end up in reports. The first release
// did expand it, and its recordings hold digests of the expanded text. So each such directive is kept as a
// comment, from which that text can be made again.

const skippedPrefix = "// not compiled: "

func skippedInclude(s statement) Line {
	return Line{skippedPrefix + "#include " + s.argument, s.lines[0].Origin}
}

func isSkippedInclude(line Line) bool { return strings.HasPrefix(line.Text, skippedPrefix+"#include ") }

// WithSkippedIncludes returns a copy of a loaded scene in which the includes under false
// conditions are expanded too. It returns nil if there are none, or if they cannot be read.
// It serves to look a scene up in old recordings, and is no part of the stable API.
func (l Loader) WithSkippedIncludes(s *Scene) *Scene {
	var whole *Scene
	for name, program := range s.Programs {
		for i, shader := range program.Shaders {
			if !slices.ContainsFunc(shader.Lines, isSkippedInclude) {
				continue
			}
			expanded, err := l.expandSkipped(shader, program.Defines)
			if err != nil {
				return nil
			}
			if whole == nil {
				whole = new(*s)
				whole.Programs = maps.Clone(s.Programs)
			}
			changed := *whole.Programs[name]
			changed.Shaders = slices.Clone(changed.Shaders)
			changed.Shaders[i], whole.Programs[name] = expanded, &changed
		}
	}
	return whole
}

func (l Loader) expandSkipped(shader Shader, defines map[string]string) (Shader, error) {
	shader.Lines = slices.Clone(shader.Lines)
	for i, line := range shader.Lines {
		if isSkippedInclude(line) {
			shader.Lines[i].Text = strings.TrimPrefix(line.Text, skippedPrefix)
		}
	}
	return l.expand(expansion{Source: Source{Shader: shader}, total: new(sourceSize), defines: defines, skipped: expandAll})
}

// A skipPolicy says which includes under a false condition are expanded.
type skipPolicy uint8

const (
	expandNone  skipPolicy = iota
	expandKnown            // those of the library, and those that the shader has compiled elsewhere
	expandAll
)

package scene

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/tree"
)

// sourceSettings are what a scene file says about all its shaders.
type sourceSettings struct {
	includePaths []string
	prelude      []Line
	varying      []string // the macros of the control
	size         sourceSize
}

// readSourceSettings must come before the programs are read.
func (c *coder) readSourceSettings(root *tree.Node) {
	for _, n := range root.Get("include_paths").OneOrMore() {
		c.source.includePaths = append(c.source.includePaths, c.loader.beside(c.file, n.Name()))
	}
	for _, n := range root.Get("prelude").OneOrMore() {
		c.source.prelude = append(c.source.prelude, Line{`#include "` + n.Name() + `"`, Position{File: c.file, Line: n.Position().Line}})
	}
	if control := root.Get("control"); control.IsMap() {
		for name := range control.Get("defines").Entries() {
			c.source.varying = append(c.source.varying, name.Text)
		}
	}
}

// shader reads a shader of a program whose defines have been read.
func (c *coder) shader(p *Program, stage Stage, n *tree.Node) Shader {
	job, err := c.prepareShader(stage, n)
	if err != nil {
		panic(err)
	}
	job.total, job.defines, job.varying = &c.source.size, p.Defines, c.source.varying
	job.IncludePaths, job.Prelude = slices.Concat(c.source.includePaths, job.IncludePaths), slices.Concat(job.Prelude, c.source.prelude)
	if job.IncludePaths != nil || job.Prelude != nil {
		job.skipped = expandNone
	}
	shader, err := c.loader.expand(job)
	if err != nil {
		panic(err)
	}
	for _, w := range job.Allow {
		covers := func(line Line) bool { return w.covers(line.Origin) }
		if !slices.Contains(c.scene.Allow, w) && (w.namesFile(c.file) || slices.ContainsFunc(shader.Lines, covers)) {
			c.scene.Allow = append(c.scene.Allow, w)
		}
	}
	return shader
}

func (c *coder) prepareShader(stage Stage, n *tree.Node) (expansion, error) {
	switch source := n.Name(); {
	case n.Block:
		return c.loader.prepareInline(NewShader(stage, source, Position(n.BlockStart())))
	case strings.Contains(source, "\n"): // a quoted string: all of it is on one line of the file
		shader := NewShader(stage, source, positionOf(n))
		for i := range shader.Lines {
			shader.Lines[i].Origin = Position{File: c.file, Line: n.Position().Line}
		}
		return c.loader.prepareInline(shader)
	default:
		file := c.loader.beside(c.file, source)
		content, section, err := c.loader.readShader(stage, file)
		if err != nil {
			n.Fail("cannot read %s: %v", file, err)
		}
		return c.loader.prepareFile(content, section)
	}
}

package scene

import (
	"strings"

	"github.com/glcheck/glcheck/scene/internal/condition"
)

// A Project knows what an application does to its shaders before OpenGL gets them.
// Package project has one that follows glcheck.yaml files. Both methods return nil
// for a shader that belongs to no project.
type Project interface {
	// File prepares the content of a shader file. Section is what follows a # in the file's name.
	File(content Shader, section string) (*Source, error)

	// Inline prepares a shader that is written in a scene file.
	Inline(shader Shader) (*Source, error)
}

// A Source is a shader as it was written, with the way to expand it.
type Source struct {
	Shader

	// Prelude goes after the #version line. Its own #version counts only if the shader has none.
	Prelude []Line

	IncludePaths    []string
	IncludeOnce     bool                     // every file acts as if it had #pragma once
	HoistExtensions bool                     // #extension directives move up to the #version line
	Rewrite         func(line string) string // if set, it edits the lines of the shader and its includes

	Allow []Waiver // the project's
}

// Expand returns a shader with its prelude and its includes in place. Defines must be
// those of the program that it will be part of, since they decide what is included.
func (l Loader) Expand(source *Source, defines map[string]string) (Shader, error) {
	return l.expand(expansion{Source: *source, defines: defines, total: new(sourceSize)})
}

// An expansion holds all that is needed to expand one shader.
type expansion struct {
	Source
	total *sourceSize // of all the scene's shaders so far

	defines   map[string]string
	varying   []string // macros that only some runs define: those of a control
	openEnded bool     // the caller may add any define later

	skipped skipPolicy
}

func (e expansion) newTracker() *condition.Tracker {
	tracker := &condition.Tracker{OpenEnded: e.openEnded}
	for name, value := range e.defines {
		tracker.Directive("define", name+" "+value)
	}
	for _, name := range e.varying {
		tracker.Forget(name)
	}
	return tracker
}

// newExpansion takes what a project has made of a shader, which may be nil.
func newExpansion(shader Shader, prepared *Source) expansion {
	if prepared == nil {
		return expansion{Source: Source{Shader: shader}, skipped: expandKnown}
	}
	return expansion{Source: *prepared}
}

// readShader reads a file whose name may end in #SECTION.
func (l Loader) readShader(stage Stage, name string) (content Shader, section string, err error) {
	if at := strings.LastIndexByte(name, '#'); at > 0 && l.Project != nil && !l.exists(name) {
		name, section = name[:at], name[at+1:]
	}
	text, err := l.read(name, maxShaderBytes)
	return NewShader(stage, string(text), Position{name, 1, 1}), section, err
}

func (l Loader) prepareFile(content Shader, section string) (_ expansion, err error) {
	var prepared *Source
	if l.Project != nil {
		prepared, err = l.Project.File(content, section)
	}
	return newExpansion(content, prepared), err
}

func (l Loader) prepareInline(shader Shader) (_ expansion, err error) {
	var prepared *Source
	if l.Project != nil {
		prepared, err = l.Project.Inline(shader)
	}
	return newExpansion(shader, prepared), err
}

package scene

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/glcheck/glcheck/scene/internal/condition"
)

// Includes are expanded here, once, so that the driver and the reference get the same text and no driver needs
// an include extension. All other directives are left for the compilers.
//
// An include may stand under a condition that only a driver can decide, such as #ifdef GL_ARB_shader_ballot.
// Its text then goes under that condition. If its file cannot be read, an #error takes its place, which
// matters only if the condition turns out true.

// A commentTracker follows block comments from line to line.
type commentTracker struct{ open bool }

// code returns a line without its comments.
func (c *commentTracker) code(line string) string {
	var code strings.Builder
	for i := 0; i < len(line); i++ {
		switch pair := line[i:min(i+2, len(line))]; {
		case c.open && pair == "*/", !c.open && pair == "/*":
			c.open = !c.open
			code.WriteByte(' ')
			i++
		case c.open:
		case pair == "//":
			return code.String()
		default:
			code.WriteByte(line[i])
		}
	}
	return code.String()
}

// directive splits a line without comments into the name and the rest of its directive, if it is one.
func directive(code string) (name, argument string) {
	rest, found := strings.CutPrefix(strings.TrimSpace(code), "#")
	if !found {
		return "", ""
	}
	rest = strings.TrimSpace(rest)
	after := strings.TrimLeftFunc(rest, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return rest[:len(rest)-len(after)], strings.TrimSpace(after)
}

// A statement is the lines that backslashes join. A directive also takes in the lines
// of a block comment that starts within it.
type statement struct {
	lines          []Line
	name, argument string // of a directive

	startsInComment, endsInComment bool
}

// statement reads the first statement of some lines.
func (c *commentTracker) statement(lines []Line) statement {
	s := statement{startsInComment: c.open}
	var code, joined strings.Builder
	isDirective := false
	for i, line := range lines {
		s.lines = lines[:i+1]
		piece, continued := strings.CutSuffix(line.Text, `\`)
		joined.WriteString(piece)
		if continued && i+1 < len(lines) {
			continue
		}
		code.WriteString(c.code(joined.String()))
		joined.Reset()
		if !isDirective {
			name, _ := directive(code.String())
			isDirective = name == "if" || name == "elif" || name == "define"
		}
		if !c.open || !isDirective {
			break
		}
	}
	s.name, s.argument = directive(code.String())
	s.endsInComment = c.open
	return s
}

var (
	includeArgument  = regexp.MustCompile(`^(?:"([^"]+)"|<([^>]+)>)\s*;?$`) // engines that expand includes themselves pass over a semicolon
	includeExtension = regexp.MustCompile(`^GL_(GOOGLE_include_directive|ARB_shading_language_include)\b`)
)

// A sourceSize counts the GLSL of a scene.
type sourceSize struct{ bytes, lines int }

// An includer builds the expanded text of one shader.
type includer struct {
	expansion
	files      *includeFinder
	conditions *condition.Tracker

	lines []Line
	size  int

	version    []Line // the prelude's #version, if the shader has none
	extensions []Line // the #extension lines that are hoisted
	top        int    // the index in lines at which both are inserted
	hasVersion bool

	inPrelude, hadPrelude bool

	compiled map[string]bool // the files that have been included outside false conditions
	once     map[string]*onceMark
}

// A onceMark records the #pragma once of a file that has been expanded.
type onceMark struct {
	line    int               // its index in the expanded text
	within  *condition.Branch // the innermost branch around it that only a driver can decide, or nil
	skipped bool              // it lies under a false condition
}

// expand returns the shader with each #include replaced by the file.
func (l Loader) expand(e expansion) (Shader, error) {
	files := newIncludeFinder(l, e)
	start := func() *includer {
		return &includer{expansion: e, files: files, conditions: e.newTracker(), compiled: map[string]bool{}, once: map[string]*onceMark{}}
	}
	root, before := files.root(), *e.total
	in := start()
	err := in.add(root, nil)
	// The prelude goes after the #version line, which may come from an include. If there turned out to be
	// none, start again with the prelude first.
	if len(e.Prelude) > 0 && !in.hadPrelude {
		in, *e.total = start(), before
		err = in.addPrelude()
		if err == nil {
			err = in.add(root, nil)
		}
	}
	return Shader{e.Stage, slices.Insert(in.lines, in.top, slices.Concat(in.version, in.extensions)...)}, err
}

func (in *includer) addPrelude() error {
	in.inPrelude, in.hadPrelude = true, true
	defer func() { in.inPrelude = false }()
	return in.add(&includedFile{lines: in.Prelude}, nil)
}

// add appends a file. Parents holds the identities of the files that are being included, outermost first.
func (in *includer) add(file *includedFile, parents []string) error {
	var comments commentTracker
	endsVersion := false
	for rest := file.lines; len(rest) > 0; {
		s := comments.statement(rest)
		rest = rest[len(s.lines):]
		if err := in.count(s.lines); err != nil {
			return err
		}
		endsVersion = endsVersion || s.name == "version" && !in.hasVersion && !in.hadPrelude && in.conditions.Compiled() != condition.False
		if err := in.addStatement(s, file, parents); err != nil {
			return err
		}
		if endsVersion && !comments.open {
			endsVersion, in.hasVersion, in.top = false, true, len(in.lines)
			if err := in.addPrelude(); err != nil {
				return err
			}
		}
	}
	return nil
}

// count adds lines to the sizes of the shader and the scene, and enforces their limits.
func (in *includer) count(lines []Line) error {
	for _, line := range lines {
		in.size += len(line.Text) + 1
		in.total.bytes += len(line.Text)
		in.total.lines++
		switch {
		case in.size > maxShaderBytes:
			return &Error{Position: line.Origin, Message: fmt.Sprintf("with its includes the shader is over the limit of %d MiB", maxShaderBytes>>20)}
		case in.total.lines > maxSourceLines || in.total.bytes > maxSourceBytes:
			return &Error{Position: line.Origin, Message: fmt.Sprintf("the scene's shaders are over the limit of %d lines or %d MiB", maxSourceLines, maxSourceBytes>>20)}
		}
	}
	return nil
}

func (in *includer) addStatement(s statement, file *includedFile, parents []string) (err error) {
	origin := s.lines[0].Origin
	moved := Line{"#" + s.name + " " + s.argument, Position{File: origin.File, Line: origin.Line}}
	switch {
	case s.name == "include", s.name == "extension" && includeExtension.MatchString(s.argument):
	case s.name == "extension" && in.HoistExtensions && in.conditions.Compiled() == condition.True:
		in.extensions = append(in.extensions, moved)
	case s.name == "version" && in.inPrelude && in.conditions.Compiled() != condition.False:
		if !in.hasVersion {
			in.version, in.hasVersion = []Line{moved}, true
		}
	default:
		if s.name == "pragma" && s.argument == "once" {
			in.markOnce(in.files.identityOf(origin.File, file))
		}
		in.conditions.Directive(s.name, s.argument)
		in.lines = append(in.lines, s.lines...)
		return nil
	}
	// A line that is taken out must leave block comments as it found them.
	if s.startsInComment {
		in.lines = append(in.lines, Line{"*/", origin})
	}
	if s.name == "include" {
		err = in.include(s, file, parents)
	}
	if s.endsInComment {
		in.lines = append(in.lines, Line{"/*", origin})
	}
	return err
}

// markOnce notes that the next line is a file's #pragma once.
func (in *includer) markOnce(identity string) {
	skipped := in.conditions.Compiled() == condition.False
	if earlier := in.once[identity]; earlier == nil || earlier.skipped || !skipped && earlier.within.Ended() {
		in.once[identity] = &onceMark{line: len(in.lines), within: in.conditions.UnknownBranch(), skipped: skipped}
	}
}

// refuse reports an include that cannot be expanded. Under a condition that may be false, it leaves an #error
// for the compilers instead.
func (in *includer) refuse(line Line, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if in.conditions.Compiled() == condition.True {
		return &Error{Position: line.Origin, Message: message, Excerpt: line.Text}
	}
	in.lines = append(in.lines, Line{"#error " + strings.NewReplacer(`"`, "", "'", "", `\`, "/").Replace(message), line.Origin})
	return nil
}

func (in *includer) include(s statement, from *includedFile, parents []string) error {
	line, skipped := s.lines[0], in.conditions.Compiled() == condition.False
	if skipped && in.skipped == expandNone {
		return nil
	}
	argument := s.argument
	if value, isMacro := in.conditions.Value(argument); isMacro && !skipped {
		argument = value
	}
	match := includeArgument.FindStringSubmatch(argument)
	if match == nil {
		return in.refuse(line, `#include needs a "file" or a <file>%s`, macroHint(argument, skipped))
	}
	name := match[1] + match[2]
	file, err := in.files.find(request{from: line.Origin.File, inLibrary: from.inLibrary, name: name, angled: match[2] != ""})
	if err == nil && skipped && in.skipped == expandKnown && !file.inLibrary && !in.compiled[file.identity] {
		in.lines = append(in.lines, skippedInclude(s))
		return nil
	}
	if err == nil {
		err = in.files.load(file)
	}
	if err != nil {
		return in.refuse(line, "cannot include %s: %v%s", name, err, in.files.hint(line.Origin.File, name, in.conditions.Compiled()))
	}
	mark := in.once[file.identity]
	// A file may include itself once, directly or not: its include guard then makes it empty.
	first := slices.Index(parents, file.identity)
	switch {
	case mark != nil && (skipped || first >= 0 || !mark.skipped && !mark.within.Ended()):
		return nil
	case first >= 0 && slices.Contains(parents[first+1:], file.identity):
		return in.refuse(line, "%s includes itself", name)
	case len(parents) >= maxIncludeDepth:
		return in.refuse(line, "includes nest deeper than the limit of %d", maxIncludeDepth)
	}
	in.compiled[file.identity] = in.compiled[file.identity] || !skipped
	if mark != nil && !mark.skipped {
		return in.addGuarded(file, mark, line.Origin, parents)
	}
	return in.addFile(file, line.Origin, parents)
}

var plainName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func macroHint(argument string, skipped bool) string {
	if skipped || !plainName.MatchString(argument) {
		return ""
	}
	return ", or a macro that is defined as one"
}

func (in *includer) addFile(file *includedFile, origin Position, parents []string) error {
	if in.IncludeOnce {
		in.markOnce(file.identity)
		in.lines = append(in.lines, Line{"#pragma once", origin})
	}
	return in.add(file, append(parents, file.identity))
}

// addGuarded includes a file with #pragma once a second time, because only a driver can tell whether the first
// copy is compiled. The pragma is replaced by an include guard, so that exactly one copy is.
func (in *includer) addGuarded(file *includedFile, earlier *onceMark, origin Position, parents []string) error {
	guard := fmt.Sprint("GLCHECK_ONCE_", file.number)
	pragma := &in.lines[earlier.line]
	pragma.Text = pragmaOnce.ReplaceAllLiteralString(pragma.Text, "#define "+guard)
	in.lines = append(in.lines, Line{"#ifndef " + guard, origin})
	in.conditions.Forget(guard)
	in.conditions.Directive("ifndef", guard)
	err := in.addFile(file, origin, parents)
	in.conditions.Directive("endif", "")
	in.lines = append(in.lines, Line{"#endif", origin})
	in.once[file.identity].within = in.conditions.UnknownBranch() // one copy or the other has been compiled
	return err
}

var pragmaOnce = regexp.MustCompile(`#\s*pragma\s+once`)

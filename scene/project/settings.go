package project

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/textfile"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// This file reads glcheck.yaml. docs/lint.md describes its keys.

const (
	maxFileBytes    = 1 << 20
	maxPermutations = 4096 // of one shader

	// undefined is the value that leaves a macro out.
	undefined = "undefined"
)

var (
	settingKeys = []string{"include_paths", "prelude", "defines", "stage_defines", "permutations", "sections", "rewrite", "include_once", "hoist_extensions"}
	topKeys     = append([]string{"version", "stages", "exclude", "shaders", "allow", "$schema"}, settingKeys...)
)

// A config is the content of one glcheck.yaml.
type config struct {
	folder   string // as the user would write it
	absolute string // the same folder, for matching paths

	stages  map[scene.Stage]globs
	exclude globs
	allow   []scene.Waiver
	top     settings
	rules   []rule
}

// A rule is an entry of `shaders`.
type rule struct {
	files globs
	settings
}

// settings say how to prepare a shader.
type settings struct {
	includePaths []string
	prelude      []scene.Line
	defines      []define
	sections     string // the prefix of a line that starts a section
	rewrites     []rewrite

	includeOnce, hoistExtensions *bool

	// permutations holds lists of sets of defines. A permutation takes one set from each list.
	permutations [][]map[string]string
}

type define struct {
	name, value string
	stage       scene.Stage // empty: all
	position    scene.Position
}

type rewrite struct {
	match *regexp.Regexp
	with  string
}

// with returns the settings with later ones added.
func (s settings) with(later settings) settings {
	if later.prelude != nil {
		s.prelude = later.prelude
	}
	s.includePaths, s.defines = slices.Concat(later.includePaths, s.includePaths), slices.Concat(s.defines, later.defines)
	s.rewrites, s.permutations = slices.Concat(s.rewrites, later.rewrites), slices.Concat(s.permutations, later.permutations)
	s.sections = cmp.Or(later.sections, s.sections)
	s.includeOnce, s.hoistExtensions = cmp.Or(later.includeOnce, s.includeOnce), cmp.Or(later.hoistExtensions, s.hoistExtensions)
	return s
}

// settingsFor returns the settings of a shader. Its path is from the project's root, and may end in #SECTION.
func (c *config) settingsFor(path string) settings {
	s := c.top
	for _, r := range c.rules {
		if r.files.match(path) {
			s = s.with(r.settings)
		}
	}
	return s
}

// catch recovers the panic that reports a mistake in the file, and stores it as a [*scene.Error].
func catch(err *error) {
	switch recovered := recover().(type) {
	case nil:
	case *tree.Error:
		*err = &scene.Error{Position: scene.Position(recovered.Position), Message: recovered.Message, Excerpt: recovered.Excerpt}
	default:
		panic(recovered)
	}
}

// readConfig reads a file of settings. It returns nil if the file is a scene that happens to have the same
// name.
func readConfig(file string) (c *config, err error) {
	text, err := textfile.ReadFile(file, maxFileBytes)
	if err != nil {
		return nil, &scene.Error{Position: scene.Position{File: file}, Message: err.Error()}
	}
	defer catch(&err)
	normalized := scene.NewShader("", string(text), scene.Position{}).Text() // drops carriage returns and a byte-order mark
	root := tree.Parse(file, normalized)
	switch {
	case !root.IsMap():
		return nil, &scene.Error{Position: scene.Position{File: file}, Message: "the settings are a map that starts with `version: 1`"}
	case root.Has("steps") || root.Has("programs"):
		return nil, nil
	}
	// The version comes first, since a later one may have other keys.
	if version := root.Get("version"); version != nil && version.Integer(1, 1<<30) != FormatVersion {
		version.Fail("this glcheck reads settings of version %d, not %s: upgrade it", FormatVersion, version.Text)
	}
	root.Only(topKeys...).Required("version")
	c = &config{folder: filepath.Dir(file), stages: map[scene.Stage]globs{}, exclude: readGlobs(root.Get("exclude"))}
	c.absolute, c.top = textfile.Absolute(c.folder), c.readSettings(root)
	for stage, patterns := range root.Get("stages").Entries() {
		c.stages[tree.Choice(stage, Stages()...)] = readGlobs(patterns)
	}
	for _, entry := range root.Get("shaders").OneOrMore() {
		entry.Only(append([]string{"files"}, settingKeys...)...)
		c.rules = append(c.rules, rule{readGlobs(entry.Required("files")), c.readSettings(entry)})
	}
	if root.Has("allow") {
		c.allow, err = scene.Loader{}.LoadWaivers(file)
	}
	return c, err
}

func (c *config) readSettings(n *tree.Node) settings {
	s := settings{defines: readDefines(n.Get("defines"), ""), prelude: readPrelude(n.Get("prelude"))}
	for _, folder := range n.Get("include_paths").Leaves() {
		s.includePaths = append(s.includePaths, c.readFolders(folder)...)
	}
	for stage, defines := range n.Get("stage_defines").Entries() {
		s.defines = append(s.defines, readDefines(defines, tree.Choice(stage, Stages()...))...)
	}
	if n.Has("permutations") {
		s.permutations = append(s.permutations, readPermutations(n.Get("permutations")))
	}
	if n.Has("sections") {
		s.sections = n.Get("sections").Name()
	}
	for _, entry := range n.Get("rewrite").OneOrMore() {
		s.rewrites = append(s.rewrites, readRewrite(entry))
	}
	if n.Has("include_once") {
		s.includeOnce = new(n.Get("include_once").Boolean(false))
	}
	if n.Has("hoist_extensions") {
		s.hoistExtensions = new(n.Get("hoist_extensions").Boolean(false))
	}
	return s
}

// readFolders reads an include path. One that ends in ** stands for a folder and all below it.
func (c *config) readFolders(n *tree.Node) (folders []string) {
	name, recursive := strings.CutSuffix(slashed(n.Name()), "**")
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.folder, name)
	}
	if !recursive {
		return []string{name}
	}
	err := fs.WalkDir(os.DirFS(name), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case path != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		folders = append(folders, filepath.Join(name, path))
		return nil
	})
	if err != nil {
		n.Fail("cannot read %s: %v", name, textfile.WithoutPath(err))
	}
	return folders
}

// readPrelude reads a prelude. An item is GLSL if it has a line break or starts with #, and otherwise the name
// of a file.
func readPrelude(list *tree.Node) (lines []scene.Line) {
	if list != nil {
		lines = []scene.Line{} // an empty list replaces an earlier prelude
	}
	for _, n := range list.Leaves() {
		switch text := n.Name(); {
		case n.Block:
			lines = append(lines, scene.NewShader("", text, scene.Position(n.BlockStart())).Lines...)
		case strings.Contains(text, "\n") || text[0] == '#':
			for _, line := range scene.NewShader("", text, scene.Position{}).Lines {
				lines = append(lines, scene.Line{Text: line.Text, Origin: lineOf(n)})
			}
		default:
			lines = append(lines, scene.Line{Text: `#include "` + text + `"`, Origin: lineOf(n)})
		}
	}
	return lines
}

// lineOf returns the position for GLSL that is generated from a node. It has no column, since the generated
// text is not what the file holds.
func lineOf(n *tree.Node) scene.Position {
	return scene.Position{File: n.Position().File, Line: n.Position().Line}
}

var macroName = regexp.MustCompile(`^[A-Za-z_]\w*(\([\w, ]*\))?$`)

func readName(n *tree.Node, name string) string {
	if !macroName.MatchString(name) {
		n.Fail("`%s` cannot be the name of a macro", name)
	}
	return name
}

func readValue(n *tree.Node) string {
	if n.IsMap() || n.IsList() {
		n.Fail("expected the value of a macro, found %s; several values belong under `permutations`", n.Describe())
	}
	return strings.ReplaceAll(strings.TrimSpace(n.Text), "\n", " ")
}

// SplitDefine reads NAME or NAME=VALUE, as a compiler's -D does.
func SplitDefine(text string) (name, value string) {
	name, value, hasValue := strings.Cut(text, "=")
	if !hasValue {
		value = "1"
	}
	return name, value
}

// readDefines reads a map, or a list of NAME[=VALUE].
func readDefines(n *tree.Node, stage scene.Stage) (defines []define) {
	if n.IsMap() {
		for name, value := range n.Entries() {
			defines = append(defines, define{readName(name, name.Text), readValue(value), stage, lineOf(name)})
		}
		return defines
	}
	for _, item := range n.Leaves() {
		name, value := SplitDefine(readValue(item))
		defines = append(defines, define{readName(item, name), value, stage, lineOf(item)})
	}
	return defines
}

// readPermutations reads a list of sets of defines. A map whose values are lists gives every combination.
func readPermutations(list *tree.Node) (all []map[string]string) {
	for _, entry := range list.OneOrMore() {
		sets := []map[string]string{{}}
		if entry.IsMap() {
			sets = readCombinations(entry)
		} else {
			for _, d := range readDefines(entry, "") {
				sets[0][d.name] = d.value
			}
		}
		all = append(all, sets...)
		if len(all) > maxPermutations {
			entry.Fail("there are more permutations than the limit of %d", maxPermutations)
		}
	}
	if len(all) == 0 {
		list.Fail("there is no permutation, so nothing would be checked")
	}
	return all
}

func readCombinations(n *tree.Node) []map[string]string {
	sets := []map[string]string{{}}
	for name, values := range n.Entries() {
		choices := []*tree.Node{values}
		if values.IsList() {
			choices = values.List()
		}
		if len(choices) == 0 || len(sets)*len(choices) > maxPermutations {
			values.Fail("this gives %d permutations; there may be 1 to %d", len(sets)*len(choices), maxPermutations)
		}
		var axis []map[string]string
		for _, choice := range choices {
			axis = append(axis, map[string]string{readName(name, name.Text): readValue(choice)})
		}
		sets = product(sets, axis)
	}
	return sets
}

// product joins each of some sets with each of some later ones.
func product(sets, later []map[string]string) (joined []map[string]string) {
	for _, set := range sets {
		for _, more := range later {
			both := maps.Clone(set)
			maps.Copy(both, more)
			joined = append(joined, both)
		}
	}
	return joined
}

func readRewrite(n *tree.Node) rewrite {
	n.Only("match", "with")
	match, err := regexp.Compile(n.Required("match").Name())
	if err != nil {
		n.Get("match").Fail("%v", err)
	}
	with := n.Required("with")
	if !with.IsScalar() || strings.Contains(with.Text, "\n") {
		with.Fail("expected one line of text; put it in quotes")
	}
	return rewrite{match, with.Text}
}

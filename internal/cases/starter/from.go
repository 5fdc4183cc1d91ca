package starter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
)

// A Request asks for a scene around the user's shaders.
type Request struct {
	Shaders []string    // a compute shader, or a vertex and a fragment shader; each may end in #SECTION
	Stage   scene.Stage // of a single shader whose name does not give it
	Target  string      // a scene file, or the folder for one

	Defines      map[string]string
	IncludePaths []string
	Prelude      string

	Loader scene.Loader // it must find the project's settings as `glcheck run` will
}

// An Outcome is a scene that has been written.
type Outcome struct {
	Scene string
	Files []string // the scene among them

	Result    *judge.Result // of the reference alone
	Unchanged []string      // the resources that the shaders may write, but with these values do not
	Ignored   []string      // those that follow the order of the invocations, and so are not compared
}

// A subject is the program that a scene is written for.
type subject struct {
	*declared.Program
	loader scene.Loader

	file, name string                 // of the scene and of its program
	files      map[scene.Stage]string // as the scene names them
	defines    map[string]string
	settings   []string       // top-level lines of the scene
	mentions   map[string]int // how often each identifier occurs in the shaders
}

func (s *subject) isCompute() bool { return s.files[scene.Compute] != "" }

// From writes a scene that runs some shaders, and the schema beside it. It changes no file.
func From(ctx context.Context, r Request) (*Outcome, error) {
	units, err := r.units()
	if err != nil {
		return nil, err
	}
	s := &subject{loader: r.Loader, name: programName(units[len(units)-1].File), files: map[scene.Stage]string{}}
	s.file = filepath.Join(r.Target, s.name+".yaml")
	if IsSceneFile(r.Target) {
		s.file = r.Target
	}
	for _, unit := range units {
		s.files[unit.Source.Stage] = s.relative(unit.File) + strings.TrimPrefix(unit.Name(), unit.File)
	}
	var folders []string
	for _, folder := range r.IncludePaths {
		folders = append(folders, quote(s.relative(folder)))
	}
	if folders != nil {
		s.settings = append(s.settings, "include_paths: "+inlineList(folders))
	}
	if r.Prelude != "" {
		s.settings = append(s.settings, "prelude: "+quote(s.relative(r.Prelude)))
	}
	if err := s.declare(units, r.Defines); err != nil {
		return nil, err
	}
	best := s.search(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	outcome := &Outcome{Scene: s.file, Result: best.result, Ignored: best.ignored}
	if best.result.Verdict == judge.ReferenceOnly {
		outcome.Unchanged = best.unchanged()
	}
	contents := map[string][]byte{s.file: best.text()}
	addSchema(contents, filepath.Dir(s.file))
	outcome.Files, err = writeNew(contents, "name another scene file or folder, as in `glcheck init --from "+r.Shaders[0]+" other.yaml`")
	return outcome, err
}

// IsSceneFile reports whether a target names the scene itself, and not its folder.
func IsSceneFile(target string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(target)))
}

// units returns one shader for each stage, in the order of the pipeline.
func (r Request) units() (ordered []project.Unit, err error) {
	byStage := map[scene.Stage]project.Unit{}
	for _, shader := range r.Shaders {
		file, section := shader, ""
		if _, err := os.Stat(shader); err != nil {
			file, section, _ = strings.Cut(shader, "#")
		}
		units, err := new(project.Finder).Units(file, r.Stage)
		if err != nil {
			return nil, err
		}
		units = slices.DeleteFunc(units, func(u project.Unit) bool {
			return u.Optional || section != "" && !strings.EqualFold(u.Section, section)
		})
		if len(units) == 0 {
			return nil, fmt.Errorf("%s has no section `%s`", file, section)
		}
		for _, unit := range units {
			if other, taken := byStage[unit.Source.Stage]; taken {
				return nil, fmt.Errorf("%s and %s are both %s shaders; name one", other.Name(), unit.Name(), unit.Source.Stage)
			}
			byStage[unit.Source.Stage] = unit
		}
	}
	var stages []string
	for _, stage := range project.Stages() {
		if unit, ok := byStage[stage]; ok {
			ordered, stages = append(ordered, unit), append(stages, string(stage))
		}
	}
	has := func(stage scene.Stage) bool { return byStage[stage].Source != nil }
	isRunnable := len(ordered) == 1 && (has(scene.Compute) || has(scene.Vertex)) || len(ordered) == 2 && has(scene.Vertex) && has(scene.Fragment)
	if !isRunnable {
		return nil, fmt.Errorf("a scene runs a compute shader, or a vertex and a fragment shader, and this is a %s shader", strings.Join(stages, " and a "))
	}
	return ordered, nil
}

// programName drops a file's suffixes. A file that is called only after its stage takes its folder's name.
func programName(file string) string {
	name, _, _ := strings.Cut(filepath.Base(file), ".")
	if slices.Contains(project.Stages(), scene.Stage(strings.ToLower(name))) {
		absolute, _ := filepath.Abs(file)
		name = filepath.Base(filepath.Dir(absolute))
	}
	if name == "" || name+".yaml" == project.FileName {
		return "scene"
	}
	return name
}

// relative returns the path by which the scene reaches a file.
func (s *subject) relative(file string) string {
	from, _ := filepath.Abs(filepath.Dir(s.file))
	to, _ := filepath.Abs(file)
	relative, err := filepath.Rel(from, to)
	if err != nil { // it is on another drive
		relative = to
	}
	return filepath.ToSlash(relative)
}

func (s *subject) load(text []byte) (*scene.Scene, error) {
	cases, err := s.loader.Parse(s.file, text)
	if err != nil {
		return nil, err
	}
	return cases[0].Load()
}

var identifier = regexp.MustCompile(`\w+`)

// declare finds out what the program declares. It uses the first of the project's permutations under which the
// program links, and returns the first error if there is none.
func (s *subject) declare(units []project.Unit, defines map[string]string) (first error) {
	for _, permutation := range units[len(units)-1].Permutations {
		s.defines = maps.Clone(units[0].Permutations[0])
		maps.Copy(s.defines, permutation)
		maps.Copy(s.defines, defines)
		text := fmt.Sprintf("version: %d\n%s\nprograms:\n  main:\n    %s\n", scene.FormatVersion, strings.Join(s.settings, "\n"), strings.Join(s.programLines(), "\n    "))
		loaded, err := s.load([]byte(text))
		if err == nil {
			s.Program, err = reference.Declarations(loaded.Programs["main"])
		}
		if err != nil {
			first = cmp.Or(first, err)
			continue
		}
		s.mentions = map[string]int{}
		for _, shader := range loaded.Programs["main"].Shaders {
			for _, word := range identifier.FindAllString(comment.Strip(shader.Text()), -1) {
				s.mentions[word]++
			}
		}
		return nil
	}
	return first
}

package project

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// Stages lists the stages that a shader can have, in the order of the pipeline.
func Stages() []scene.Stage {
	return []scene.Stage{scene.Vertex, scene.TessControl, scene.TessEvaluation, scene.Geometry, scene.Fragment, scene.Compute}
}

// stageWords holds what people call each stage, in suffixes, names of files and names of sections.
var stageWords = map[scene.Stage][]string{
	scene.Vertex:         {"vert", "vs", "vsh", "vertex", "vshader", "glslv"},
	scene.TessControl:    {"tesc", "tcs", "tesscontrol", "tessctrl", "control", "hull"},
	scene.TessEvaluation: {"tese", "tes", "tessevaluation", "tesseval", "evaluation", "domain"},
	scene.Geometry:       {"geom", "gs", "gsh", "geometry", "geo", "gshader"},
	scene.Fragment:       {"frag", "fs", "fsh", "fragment", "fshader", "glslf", "pixel", "ps"},
	scene.Compute:        {"comp", "cs", "csh", "compute"},
}

// A file with one of these suffixes is a shader whatever it holds. With any other suffix, it must have a main.
var unambiguousSuffixes = []string{"vert", "vs", "vsh", "tesc", "tese", "geom", "frag", "fs", "fsh", "comp", "csh"}

// The suffixes of stages that OpenGL 4.6 lacks.
var unsupportedSuffixes = []string{"mesh", "task", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall"}

func stageOfWord(word string) scene.Stage {
	for stage, words := range stageWords {
		if slices.Contains(words, strings.ToLower(word)) {
			return stage
		}
	}
	return ""
}

// suffix returns the last part of a file's name, or the part before .glsl.
func suffix(file string) string {
	return strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(file), ".glsl")), ".")
}

func hasGeneralSuffix(file string) bool {
	return slices.Contains([]string{".glsl", ".shader"}, strings.ToLower(filepath.Ext(file)))
}

// HasShaderSuffix reports whether a file is named like a shader. A bare .cs is more likely C#.
func HasShaderSuffix(file string) bool {
	known := stageOfWord(suffix(file)) != "" || slices.Contains(unsupportedSuffixes, suffix(file))
	return hasGeneralSuffix(file) || known && !strings.EqualFold(filepath.Ext(file), ".cs")
}

var wordPattern = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

// stageOfName goes by a file's suffix, or else by the last or first word of a name such as blurCompute.glsl.
func stageOfName(file string) scene.Stage {
	if stage := stageOfWord(suffix(file)); stage != "" || !hasGeneralSuffix(file) || slices.Contains(unsupportedSuffixes, suffix(file)) {
		return stage
	}
	words := wordPattern.FindAllString(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), -1)
	words = slices.DeleteFunc(words, func(word string) bool { return strings.EqualFold(word, "shader") })
	if len(words) == 0 {
		return ""
	}
	// A word such as "pixel" or "geometry" may name what a shader works on, as in geometryPass.glsl. So the
	// first word counts only if it is an abbreviation.
	if stage := stageOfWord(words[len(words)-1]); stage != "" || len(words[0]) > len("frag") {
		return stage
	}
	return stageOfWord(words[0])
}

// stageOfSection takes the first word that names a stage, as in FetchVertex or Fragment.Plain.
func stageOfSection(name string) scene.Stage {
	for _, word := range wordPattern.FindAllString(name, -1) {
		if stage := stageOfWord(word); stage != "" {
			return stage
		}
	}
	return ""
}

// Package check turns the source of one shader into a typed [glsl.Shader].
//
// It makes one pass over the syntax tree, since GLSL declares everything before its use, and stops at the
// first error. Each part of the language is tied to a feature: the version and the extensions that bring it.
// The built-in functions are tables of signatures with placeholders.
//
// It checks the whole of desktop GLSL. Valid code that the reference cannot run becomes a [glsl.Obstacle],
// which the linker refuses only if main can reach it.
//
// Where drivers accept more than the specification does, the checker follows the specification. If it let such
// a shader through, a driver that refused it would get the blame.
package check

import (
	"errors"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/preprocess"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A checker holds the shader so far, and what is known at the current place in it.
type checker struct {
	*glsl.Shader
	target     Target
	extensions map[string]bool

	symbols map[string][]symbol // by name, innermost last
	scopes  [][]string          // the names that each open scope declares

	builtIns       map[string]*glsl.Variable        // those mentioned so far, by core name
	perVertex      map[glsl.Storage]map[string]bool // the members of a redeclared gl_PerVertex
	blocks         map[blockName]bool
	blockDefaults  map[glsl.Storage]glsl.Qualifiers
	counterOffsets map[int]int         // by binding: where the next atomic counter goes
	runtimeSized   map[*glsl.Type]bool // the arrays with no size that take any index
	constantWords  int                 // computed so far
	handleModes    map[string]string   // by "sampler" and "image": the default of ARB_bindless_texture

	feedback
	subroutineUses
	body
}

// Shader checks a shader. Beside any error, it reports what the shader asks for
// and the target's driver lacks.
func Shader(source scene.Shader, target Target) (*glsl.Shader, *scene.Refusal, error) {
	var text preprocess.Result
	shader, err := compile(source, target, &text)
	refusal := target.refusal(&text, err != nil)
	if err == nil {
		return shader, refusal, nil
	}
	// What looks like a mistake may be a feature of an extension that we do not know.
	if failure, ok := errors.AsType[*scene.Error](err); ok && !failure.Unsupported && failure.Rule == "" {
		for _, request := range text.Requests {
			if !isKnown(request.Name) && (target.Driver == nil || target.Driver.Has(request.Name)) {
				failure.Message += "; the reference does not support the extension " + request.Name
				failure.Unsupported = true
				break
			}
		}
	}
	return nil, refusal, err
}

func compile(source scene.Shader, target Target, text *preprocess.Result) (_ *glsl.Shader, err error) {
	defer token.Catch(&err)
	preprocess.Run(source, target, text)
	c := newChecker(source, target, text)
	c.enable(text.Requests)
	if !c.IsEmpty {
		c.need(c.Start, "a "+StageName(c.Stage)+" shader", stageFeatures[c.Stage])
	}
	if !text.HasVersion {
		refuseES(text.Tokens)
	}
	for _, declaration := range syntax.Parse(text.Tokens, c.Version, c.extensions) {
		switch d := declaration.(type) {
		case *syntax.Function:
			c.declareFunction(d)
		case *syntax.Interface:
			c.declareBlock(d)
		case *syntax.Declaration:
			c.declaration(d)
		}
	}
	c.checkBuiltInUses()
	c.checkCaptures()
	c.addSubroutineCalls()
	return c.Shader, nil
}

func newChecker(source scene.Shader, target Target, text *preprocess.Result) *checker {
	c := &checker{
		Shader: &glsl.Shader{
			Stage: source.Stage, Version: text.Version, IsEmpty: len(text.Tokens) == 1, AllInvariant: text.AllInvariant,
			Redeclared: map[string]string{}, LateExtensions: text.LateExtensions,
		},
		target: target, extensions: text.Extensions,
		symbols: map[string][]symbol{}, scopes: [][]string{nil},
		builtIns: map[string]*glsl.Variable{}, perVertex: map[glsl.Storage]map[string]bool{}, blocks: map[blockName]bool{},
		blockDefaults: map[glsl.Storage]glsl.Qualifiers{}, counterOffsets: map[int]int{}, runtimeSized: map[*glsl.Type]bool{},
		handleModes: map[string]string{},
	}
	if len(source.Lines) > 0 {
		c.Start.Line = &source.Lines[0]
	}
	if c.Version < 140 || text.Compatibility.Line != nil {
		c.extensions[fixedFunction.extensions[0]] = true
	}
	// The worker opens a core context, and does not enable an include extension.
	if text.Compatibility.Line != nil {
		c.cannotRun(text.Compatibility, "the compatibility profile")
	}
	if text.NamedLine.Line != nil {
		c.cannotRun(text.NamedLine, "file names in #line")
	}
	return c
}

var stageFeatures = map[scene.Stage]feature{
	scene.Compute: computeShaders, scene.Geometry: geometryShaders, scene.TessControl: tessellation, scene.TessEvaluation: tessellation,
}

// StageName returns a stage's name as the specification has it.
func StageName(stage scene.Stage) string {
	return strings.Replace(string(stage), "tess_", "tessellation ", 1)
}

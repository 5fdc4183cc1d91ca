package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// EveryBuiltInCall returns a shader for each family of built-in functions, which calls its
// overloads: all of them, or those that the reference is meant to run.
func EveryBuiltInCall(t *testing.T, onlyRunnable bool) (shaders []scene.Shader) {
	t.Helper()
	type group struct {
		*family
		base glsl.Base // of any sampler, since a stage has too few for all
	}
	calls := map[group][]string{}
	for _, overloads := range builtInFunctions() {
		for _, o := range overloads() {
			isUnrunnable := func(p *glsl.Variable) bool { return numberObstacle(p.Type) != "" }
			if !onlyRunnable || o.obstacle() == "" && numberObstacle(o.Result) == "" && !slices.ContainsFunc(o.Parameters, isUnrunnable) {
				g := group{family: o.family}
				if len(o.Parameters) > 0 && o.Parameters[0].Type.Kind == glsl.Sampler {
					g.base = o.Parameters[0].Type.Base
				}
				calls[g] = append(calls[g], callOf(o))
			}
		}
	}
	for f, statements := range calls {
		stage, text := cmp.Or(f.stage, scene.Fragment), "#version 460\n"
		if f.isOld {
			text = "#version 410\n"
		}
		if strings.Contains(statements[0], "Interlock") && strings.Contains(statements[0], "end") {
			statements[0], statements[1] = statements[1], statements[0]
		}
		body := strings.Join(statements, "\n")
		extensions := []string{"GL_ARB_gpu_shader_int64"}
		if f.version == extensionOnly && f.extensions[0] == fixedFunction.extensions[0] {
			text = "#version 460 compatibility\n"
		} else if f.version == extensionOnly {
			extensions = append(extensions, f.extensions[0])
		}
		if strings.Contains(body, "f16vec") {
			extensions = append(extensions, "GL_"+explicitTypes)
		}
		for _, extension := range extensions {
			text += "#extension " + extension + " : require\n"
		}
		if stage == scene.Compute {
			text += "layout(local_size_x = 1) in;\n"
		}
		shaders = append(shaders, scene.NewShader(stage, text+globalsFor(body)+"void main() {\n"+body+"\n}", scene.Position{File: "call", Line: 1, Column: 1}))
	}
	return shaders
}

func callOf(o overload) string {
	var locals, arguments []string
	for i, p := range o.Parameters {
		argument := fmt.Sprint("a", i)
		switch {
		case p.Type.IsOpaque():
			argument = "the_" + p.Type.Name
		case p.Storage == glsl.InOut:
			argument = "stored_" + p.Type.Name
		case i == 0 && strings.HasPrefix(o.Name, "interpolateAt"):
			argument = "input_" + p.Type.Name
		case p.Type.Kind == glsl.Array:
			argument = "ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))"
		case p.Const:
			argument = p.Type.Name + "(1)"
		default:
			locals = append(locals, fmt.Sprintf("%s %s;", p.Type, argument))
		}
		arguments = append(arguments, argument)
	}
	result := ""
	if o.Result != glsl.Void {
		result = o.Result.Name + " result = "
	}
	return fmt.Sprintf("{ %s %s%s(%s); }", strings.Join(locals, " "), result, o.Name, strings.Join(arguments, ", "))
}

func globalsFor(body string) string {
	var text strings.Builder
	for name, t := range glsl.Keywords {
		declare := func(prefix, format string) {
			if strings.Contains(body, prefix+name+",") || strings.Contains(body, prefix+name+")") {
				fmt.Fprintf(&text, format+"\n", name)
			}
		}
		layout := map[glsl.Kind]string{
			glsl.Counter: "layout(binding = 0) ",
			glsl.Image:   "layout(r32" + map[glsl.Base]string{glsl.Float: "f", glsl.Int: "i", glsl.Uint: "ui"}[t.Base] + ") ",
		}[t.Kind]
		declare("the_", layout+"uniform %s the_%[1]s;")
		declare("stored_", "buffer Block_%s { %[1]s stored_%[1]s; };")
		declare("input_", "in %s input_%[1]s;")
	}
	return text.String()
}

package check

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// EveryBuiltInCall returns a shader for each family of built-in functions, which calls all their overloads.
func EveryBuiltInCall(t *testing.T) (shaders []scene.Shader) {
	t.Helper()
	calls := map[*family][]string{}
	for _, overloads := range builtInFunctions() {
		for _, o := range overloads() {
			calls[o.family] = append(calls[o.family], callOf(o))
		}
	}
	for f, statements := range calls {
		if f.obstacle != "" {
			continue
		}
		stage, text := scene.Fragment, "#version 460\n"
		if f.isOld {
			text = "#version 410\n"
		}
		for _, extension := range append([]string{"GL_ARB_gpu_shader_int64"}, f.extensions...) {
			if f.version == never {
				text += "#extension " + extension + " : require\n"
			}
		}
		if f.stage == scene.Compute {
			stage, text = scene.Compute, text+"layout(local_size_x = 1) in;\n"
		}
		if strings.Contains(statements[0], "Interlock") && strings.Contains(statements[0], "end") {
			statements[0], statements[1] = statements[1], statements[0]
		}
		body := strings.Join(statements, "\n")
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

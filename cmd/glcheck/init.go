package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/cases/starter"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
)

type initFlags struct {
	from []string
	shaderFlags
}

func initCommand() *cobra.Command {
	var f initFlags
	command := &cobra.Command{
		Use:   "init " + strings.Join(starter.Kinds, "|") + " [FOLDER]",
		Short: "Write a small working scene, or one that runs your own shaders",
		Long: `Init writes a scene, its shaders and the JSON Schema for editors into a folder,
which is named after the kind unless you name one. It never changes a file.

  blend   programmable blending under fragment shader interlock
  mask    coverage control with gl_SampleMask
  cull    compute culling into a counted indirect draw
  hiz     two-pass occlusion culling with a Hi-Z pyramid

With --from it writes a scene around a compute shader, or a vertex and a fragment
shader. Resources, bindings and uniforms follow their declarations. The scene goes
into the working directory, unless you name a folder or a .yaml file.`,
		Example: `  glcheck init blend
  glcheck init cull tests/scenes
  glcheck init --from cull.comp
  glcheck init --from sprite.vert sprite.frag tests/scenes`,
		ValidArgs: starter.Kinds,
		RunE: func(command *cobra.Command, arguments []string) error {
			if f.from != nil {
				return f.fromShaders(command, arguments)
			}
			return writeStarter(command, arguments)
		},
	}
	command.Flags().StringArrayVar(&f.from, "from", nil, "write a scene that runs `SHADER`; a second shader may follow")
	f.add(command)
	return command
}

func writeStarter(command *cobra.Command, arguments []string) error {
	switch {
	case len(arguments) == 0 || len(arguments) > 2:
		return errors.New("say what to start with: glcheck " + command.Use + ", or glcheck init --from SHADER")
	case project.HasShaderSuffix(arguments[0]):
		return fmt.Errorf("to start from a shader, use `glcheck init --from %s`", strings.Join(arguments, " "))
	}
	folder := arguments[len(arguments)-1]
	files, err := starter.Write(strings.ToLower(arguments[0]), folder)
	if err == nil {
		fmt.Fprintf(command.OutOrStdout(), "wrote %s\nnext: glcheck run %s\n", strings.Join(files, "\nwrote "), folder)
	}
	return err
}

func (f *initFlags) fromShaders(command *cobra.Command, arguments []string) error {
	request := starter.Request{
		Stage: f.givenStage(), Defines: f.macros(), IncludePaths: f.includePaths, Prelude: f.prelude, Loader: catalog.Loader(),
	}
	request.Loader.Observer = nil // the user has just named these files
	for _, from := range f.from {
		if _, err := os.Stat(from); err == nil {
			request.Shaders = append(request.Shaders, from)
		} else {
			request.Shaders = append(request.Shaders, strings.Split(from, ",")...)
		}
	}
	for _, argument := range arguments {
		switch {
		case isShaderArgument(argument):
			request.Shaders = append(request.Shaders, argument)
		case request.Target != "":
			return fmt.Errorf("both %s and %s would be the place for the scene; name one", request.Target, argument)
		default:
			request.Target = argument
		}
	}
	outcome, err := starter.From(command.Context(), request)
	if fault, ok := errors.AsType[*scene.Error](err); ok {
		refused := judge.Refused("", fault)
		report.Finding(command.ErrOrStderr(), string(refused.Verdict), refused.Findings[0])
		return exitError{code: exitInvalid}
	}
	if err == nil {
		printOutcome(command.OutOrStdout(), outcome)
	}
	return err
}

// isShaderArgument tells a further shader of --from from the place to write the scene to.
func isShaderArgument(argument string) bool {
	file, _, _ := strings.Cut(argument, "#")
	if info, err := os.Stat(file); err == nil {
		return !info.IsDir() && !starter.IsSceneFile(file)
	}
	return project.HasShaderSuffix(file)
}

// printOutcome says how the scene fares on the reference, unless all is well.
func printOutcome(w io.Writer, o *starter.Outcome) {
	fmt.Fprintf(w, "wrote %s\n", strings.Join(o.Files, "\nwrote "))
	switch {
	case o.Result.Verdict == judge.Unsupported:
		fmt.Fprintf(w, "the scene is unsupported: %s\n", o.Result.Reason)
	case o.Result.Verdict != judge.ReferenceOnly:
		fmt.Fprintf(w, "with every value that was tried, the verdict is `%s`: %s\n", o.Result.Verdict, o.Result.Reason)
		fmt.Fprintln(w, "the shaders may need other values, or have a mistake")
	case len(o.Unchanged) > 0:
		fmt.Fprintf(w, "with these values the shaders leave %s unchanged; put in your own\n", strings.Join(o.Unchanged, ", "))
	}
	if len(o.Ignored) > 0 {
		fmt.Fprintf(w, "the order of the invocations decides %s, so the scene does not compare that\n", strings.Join(o.Ignored, ", "))
	}
	fmt.Fprintf(w, "next: glcheck run %s\n", o.Scene)
}

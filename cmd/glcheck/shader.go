package main

import (
	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
)

// shaderFlags say how to compile bare shaders, besides what glcheck.yaml says.
type shaderFlags struct {
	includePaths, defines []string
	prelude               string
	stage                 scene.Stage
}

const autoStage scene.Stage = "auto"

func (f *shaderFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVarP(&f.includePaths, "include-path", "I", nil, "search `FOLDER` for includes")
	flags.StringArrayVarP(&f.defines, "define", "D", nil, "define a macro, as `NAME[=VALUE]`")
	flags.StringVar(&f.prelude, "prelude", "", "put `FILE` at the top of every shader; it may carry the #version")
	choiceVar(command, &f.stage, "stage", "the stage of every file; auto goes by its name", append([]scene.Stage{autoStage}, project.Stages()...)...)
}

func (f *shaderFlags) givenStage() scene.Stage {
	if f.stage == autoStage {
		return ""
	}
	return f.stage
}

func (f *shaderFlags) macros() map[string]string {
	macros := map[string]string{}
	for _, define := range f.defines {
		name, value := project.SplitDefine(define)
		macros[name] = value
	}
	return macros
}

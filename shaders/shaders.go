// Package shaders embeds glcheck's GLSL library: blending under fragment
// interlock, sample masks, and compaction and culling for indirect draws.
//
// The files need nothing of glcheck, so they can be copied into an engine. In a
// scene, a shader reaches them by #include, as in
//
//	#include "mask/coverage.glsl"
package shaders

import (
	"embed"
	"io/fs"
)

//go:embed */*
var files embed.FS

// Library returns the GLSL files. It is what a scene loader searches for an
// #include that is not beside the including file.
func Library() fs.FS { return files }

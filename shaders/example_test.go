package shaders_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/glcheck/glcheck/shaders"
)

func ExampleLibrary() {
	files, err := fs.Glob(shaders.Library(), "cull/*")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(files)
	// Output: [cull/farthest_depth.comp cull/frustum.glsl cull/occlusion.glsl]
}

package project_test

import (
	"fmt"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
)

// The glcheck.yaml in testdata gives its shaders a #version and an include path.
func ExampleFinder() {
	loader := scene.Loader{Project: new(project.Finder)}
	shader, err := loader.LoadShader(scene.Compute, "testdata/empty.comp")
	if err != nil {
		panic(err)
	}
	fmt.Print(shader.Text())
	// Output:
	// #version 450
	// layout(local_size_x = 64) in;
	// void main() {}
}

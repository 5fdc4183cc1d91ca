package glcheck_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/scene"
)

func shader(stage scene.Stage, file, source string) scene.Shader {
	return scene.NewShader(stage, source, scene.Position{File: file, Line: 1})
}

// A camera looks at a square, which fills the middle half of the picture.
func Example() {
	projection := mgl64.Perspective(mgl64.DegToRad(90), 1, 0.1, 10)
	view := mgl64.LookAt(0, 0, 2, 0, 0, 0, 0, 1, 0)
	camera := projection.Mul4(view)

	s := &scene.Scene{
		Images: map[string]*scene.Image{"color": scene.NewImage(scene.RGBA8, 8, 8)},
		Programs: map[string]*scene.Program{"square": {Shaders: []scene.Shader{
			shader(scene.Vertex, "square.vert", `#version 450
				uniform mat4 camera;
				void main() { gl_Position = camera * vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1); }`),
			shader(scene.Fragment, "square.frag", `#version 450
				out vec4 color;
				void main() { color = vec4(1); }`),
		}}},
		Steps: []scene.Step{{Draw: &scene.Draw{
			Call:  scene.Call{Program: "square", Uniforms: map[string][]float64{"camera": camera[:]}},
			Color: []string{"color"}, Width: 8, Height: 8,
			Topology: scene.TriangleStrip, Vertices: scene.Vertices{Count: 4, Instances: 1},
		}}},
	}
	result, err := glcheck.Check(context.Background(), s, glcheck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict)
	fmt.Printf("%x\n", result.Reference.Resources["color"][4*8:][:8]) // the fifth row
	// Output:
	// reference-only
	// [0 0 ffffffff ffffffff ffffffff ffffffff 0 0]
}

// counting returns a scene in which 64 invocations each run a statement on one counter.
func counting(statement string) *scene.Scene {
	return &scene.Scene{
		Buffers: map[string]*scene.Buffer{"total": {Record: []scene.Number{scene.Uint}, Length: 1}},
		Programs: map[string]*scene.Program{"count": {Shaders: []scene.Shader{shader(scene.Compute, "count.comp", `#version 450
			layout(local_size_x = 64) in;
			layout(std430) buffer Total { uint total; };
			void main() { `+statement+` }`)}}},
		Steps: []scene.Step{{Dispatch: &scene.Dispatch{
			Call: scene.Call{Program: "count", Bind: map[string]string{"Total": "total"}}, Groups: [3]int{1, 1, 1},
		}}},
	}
}

// A race is found with no GPU.
func ExampleCheck() {
	result, err := glcheck.Check(context.Background(), counting("total++;"), glcheck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	first := result.Findings[0]
	fmt.Println(result.Verdict, result.Blame, first.Rule, first.File, first.Line)
	// Output: undefined scene MEM-6 count.comp 4
}

// Where there is a driver, the scene is compared with it too.
func ExampleOpenDriver() {
	ctx := context.Background()
	driver, err := glcheck.OpenDriver(ctx, glcheck.DriverOptions{})
	if _, isAbsent := errors.AsType[*scene.Refusal](err); err != nil && !isAbsent {
		log.Fatal(err)
	}
	defer driver.Close()

	result, err := glcheck.Check(ctx, counting("atomicAdd(total, 1u);"), glcheck.Options{Driver: driver})
	fmt.Println(result.OK(), err, result.Reference.Resources["total"])
	// Output: true <nil> [64]
}

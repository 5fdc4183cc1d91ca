package reference_test

import (
	"context"
	"fmt"
	"log"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func ExamplePlan_Run() {
	cases, err := scene.Loader{}.Parse("count.yaml", []byte(`version: 1
buffers:
  totals: {length: 2}
programs:
  count:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) buffer Totals { uint safe, racy; };
      void main() {
          atomicAdd(safe, 1u);
          racy += 1u;
      }
steps:
  - dispatch: {program: count, groups: [1], bind: {Totals: totals}}
`))
	if err != nil {
		log.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		log.Fatal(err)
	}
	plan, err := reference.Compile(s, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := plan.Run(context.Background(), reference.Options{Profile: scene.DefaultProfile(), Hazards: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("safe:", result.Capture.Resources["totals"][0])
	for _, hazard := range result.Hazards {
		fmt.Printf("%s: %s: %s\n", hazard.Position, hazard.Rule, hazard.Message)
	}
	// Output:
	// safe: 64
	// count.yaml:12:11: MEM-6: `racy` is shared by invocations with nothing to order them
}

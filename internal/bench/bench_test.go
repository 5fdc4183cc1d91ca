package bench

import (
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// BenchmarkReference is for profiling. `glcheck bench` gives the ratios.
func BenchmarkReference(b *testing.B) {
	for _, name := range Workloads {
		for mode, hazards := range map[string]bool{"plain": false, "hazards": true} {
			b.Run(name+"/"+mode, func(b *testing.B) {
				s, err := Workload(name)
				if err != nil {
					b.Fatal(err)
				}
				plan, err := reference.Compile(s, nil)
				if err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					if _, err := plan.Run(b.Context(), reference.Options{Profile: scene.DefaultProfile(), Hazards: hazards}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

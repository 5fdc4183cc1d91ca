package suite_test

import (
	"fmt"
	"log"

	"github.com/glcheck/glcheck/suite"
)

func ExampleCases() {
	cases, err := suite.Cases()
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range cases {
		if c.ID != "interlock/order/mode=pixel,samples=4" {
			continue
		}
		s, err := c.Load()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(s.Rules, s.About)
	}
	// Output: [IL-1 IL-2 IL-3] 128 layers reach every sample one at a time, in the order of their triangles.
}

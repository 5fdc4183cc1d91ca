package suite_test

import (
	"testing"

	"github.com/glcheck/glcheck/suite"
)

func TestEveryCaseLoads(t *testing.T) {
	cases, err := suite.Cases()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if _, err := c.Load(); err != nil {
			t.Errorf("%s: %v", c.ID, err)
		}
	}
}

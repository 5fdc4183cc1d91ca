package glchecktest

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

// A test that must fail runs in a child process.
func TestWarningsFailOnlyIfStrict(t *testing.T) {
	if mode := os.Getenv("WARNING_MODE"); mode != "" {
		warnings := []results.Finding{{Rule: "CHK-3", Message: "it matches nothing"}}
		conclude(t, &results.Case{ID: "a", Verdict: judge.Pass, Warnings: warnings, Strict: mode == "strict"})
		return
	}
	for mode, fails := range map[string]bool{"lenient": false, "strict": true} {
		child := exec.Command(os.Args[0], "-test.v", "-test.run=^TestWarningsFailOnlyIfStrict$")
		child.Env = append(os.Environ(), "WARNING_MODE="+mode)
		output, err := child.CombinedOutput()
		if (err != nil) != fails || !strings.Contains(string(output), "warning (CHK-3): it matches nothing") {
			t.Errorf("%s: got %v and\n%s", mode, err, output)
		}
	}
}

package glchecktest_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/glchecktest"
)

func TestStarters(t *testing.T) { glchecktest.Run(t, "../internal/cases/starter/scenes") }

// Tests that must fail run in a child process.
func TestOutcomes(t *testing.T) {
	tests := map[string]struct {
		options glchecktest.Options
		path    string
		fails   bool
		want    []string
	}{
		"plain": {glchecktest.Options{GPU: glchecktest.Off}, "testdata", true, []string{
			"--- PASS: TestOutcomes/testdata/double.yaml/factor=2", "--- FAIL: TestOutcomes/testdata/double.yaml/factor=3", "testdata/double.yaml:16:",
			"passed over testdata/other.json: ",
		}},
		"known":     {glchecktest.Options{Baseline: "testdata/known.txt"}, "testdata", false, []string{"--- SKIP", "known: It triples."}},
		"no worker": {glchecktest.Options{GPU: glchecktest.Require, Worker: "exit 1"}, "testdata", true, []string{"no driver could be opened"}},
		"no scenes": {glchecktest.Options{}, "nowhere", true, []string{"matches no case"}},
	}
	if test, isChild := tests[os.Getenv("OUTCOME")]; isChild {
		test.options.Run(t, test.path)
		return
	}
	for name, test := range tests {
		child := exec.Command(os.Args[0], "-test.v", "-test.run=^TestOutcomes$")
		child.Env = append(os.Environ(), "OUTCOME="+name, "GLCHECK_GPU=")
		output, err := child.CombinedOutput()
		for _, want := range test.want {
			if (err != nil) != test.fails || !strings.Contains(string(output), want) {
				t.Errorf("%s: got %v, and want %q in\n%s", name, err, want, strings.ReplaceAll(string(output), "--- ", "    "))
			}
		}
	}
}

func TestTheEnvironmentIsNotMisread(t *testing.T) {
	child := exec.Command(os.Args[0], "-test.run=^TestStarters$")
	child.Env = append(os.Environ(), "GLCHECK_STRICT=yes")
	if output, err := child.CombinedOutput(); err == nil || !strings.Contains(string(output), `GLCHECK_STRICT is 1 or 0, not "yes"`) {
		t.Errorf("got %v and\n%s", err, output)
	}
}

func Example() {
	// In a _test.go file, this is func TestShaders(t *testing.T).
	_ = func(t *testing.T) {
		glchecktest.Run(t, "testdata/scenes")
		glchecktest.Options{GPU: glchecktest.Require, Baseline: "testdata/known.txt"}.Run(t, "interlock")
	}
}

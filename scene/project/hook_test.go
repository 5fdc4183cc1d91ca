package project

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The hook is skipped, and so passes, if a commit changes no file that it knows.
func TestThePreCommitHookKnowsEverySuffix(t *testing.T) {
	hooks, err := os.ReadFile("../../.pre-commit-hooks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	_, pattern, found := strings.Cut(string(hooks), "files: ")
	if !found {
		t.Fatal("the hook has no `files`")
	}
	files := regexp.MustCompile(strings.TrimSpace(pattern))
	for _, words := range stageWords {
		for _, word := range words {
			if name := "shaders/a." + word; files.MatchString(name) != HasShaderSuffix(name) {
				t.Errorf("lint and the hook disagree on %s", name)
			}
		}
	}
}

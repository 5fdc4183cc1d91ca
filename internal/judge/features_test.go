package judge_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

const features = "../../testdata/features/"

// The README of the feature scenes explains these comments.
var (
	undefinedComment = regexp.MustCompile(`(?m)^# undefined: (\S+) *(.*)`)
	warnsComment     = regexp.MustCompile(`(?m)^# warns: (\S+)`)
	failsComment     = regexp.MustCompile(`(?m)^# fails on: (.*?)(?: in (\S+))?$`)
)

func TestFeatures(t *testing.T) {
	t.Parallel()
	driver := workertest.Open(t)
	options := on(driver)
	err := fs.WalkDir(os.DirFS(features), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".yaml") {
			t.Run(name, func(t *testing.T) { testFeature(t, features+name, options) })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func testFeature(t *testing.T, file string, options judge.Options) {
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range load(t, file) {
		if comment := undefinedComment.FindStringSubmatch(string(source)); comment != nil {
			r := judge.Case(t.Context(), c, judge.Options{})
			expect(t, r, "undefined/scene/"+comment[1])
			if !regexp.MustCompile(comment[2]).MatchString(text(r)) {
				t.Errorf("%s: want %q in\n%s", c.ID, comment[2], text(r))
			}
			continue
		}
		r := judge.Case(t.Context(), c, options)
		switch {
		case r.Verdict == judge.ReferenceOnly:
			t.Logf("%s is reference-only: %s", c.ID, r.Reason)
		case isKnownToFail(string(source), c.ID, options.Device.Driver()):
			if r.Blame != judge.BlameDriver {
				expect(t, r, "fail/driver")
			}
			continue
		default:
			expect(t, r, "pass")
		}
		var warnings []scene.RuleID
		for _, comment := range warnsComment.FindAllStringSubmatch(string(source), -1) {
			warnings = append(warnings, scene.RuleID(comment[1]))
		}
		expectWarnings(t, r, warnings...)
	}
}

func isKnownToFail(source, id string, driver *scene.Driver) bool {
	return slices.ContainsFunc(failsComment.FindAllStringSubmatch(source, -1), func(comment []string) bool {
		return regexp.MustCompile(comment[1]).MatchString(driver.Renderer+" "+driver.Version) && regexp.MustCompile(comment[2]).MatchString(id)
	})
}

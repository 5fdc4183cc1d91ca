package judge_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/scene"
)

const shipped = "../../testdata/shipped/"

// An algorithm is a row of expected.tsv. The README beside it explains the columns.
type algorithm struct {
	name             string
	flagged          string
	rule             scene.RuleID
	text             *regexp.Regexp
	allowed          []string
	from, to, faulty string
}

func algorithms(t *testing.T) (list []algorithm) {
	t.Helper()
	for _, f := range table(t, shipped+"expected.tsv") {
		list = append(list, algorithm{f[0], f[1], scene.RuleID(f[2]), regexp.MustCompile(f[3]), strings.Fields(f[4]), f[5], f[6], f[7]})
	}
	files, _ := filepath.Glob(shipped + "*.yaml")
	if len(files) != len(list) {
		t.Fatalf("there are %d scenes and %d rows", len(files), len(list))
	}
	return list
}

func (a algorithm) twin(t *testing.T, name string) scene.Case {
	t.Helper()
	return find(t, shipped+a.name+".yaml", "twin="+name)
}

func printed(findings ...scene.Finding) string {
	var all strings.Builder
	for _, f := range findings {
		report.Finding(&all, "finding", f)
	}
	return all.String()
}

// unexpected returns the warnings that the sound twin may not have.
func (a algorithm) unexpected(r *judge.Result) []scene.Finding {
	return slices.DeleteFunc(slices.Clone(r.Warnings), func(w scene.Finding) bool { return slices.Contains(a.allowed, string(w.Rule)) })
}

func (a algorithm) expectSound(t *testing.T, r *judge.Result, want string) {
	t.Helper()
	expect(t, r, want)
	if warnings := a.unexpected(r); len(warnings) > 0 {
		t.Errorf("%s has needless warnings:\n%s", r.ID, printed(warnings...))
	}
}

func TestShippedAlgorithmsWithNoDriver(t *testing.T) {
	t.Parallel()
	for _, a := range algorithms(t) {
		t.Run(a.name, func(t *testing.T) {
			a.expectSound(t, judge.Case(t.Context(), a.twin(t, "sound"), judge.Options{}), "reference-only")

			r := judge.Case(t.Context(), a.twin(t, "mistaken"), judge.Options{})
			expect(t, r, map[string]string{"undefined": "undefined/scene", "warning": "reference-only"}[a.flagged])
			all := slices.Concat(r.Findings, r.Warnings)
			if len(all) == 0 || all[0].Rule != a.rule || !a.text.MatchString(printed(all[0])) {
				t.Errorf("want %s with %q first, and got:\n%s", a.rule, a.text, printed(all...))
			}
		})
	}
}

// A standIn runs the scenes for which llvmpipe lacks the interlock or subgroups.
type standIn struct{ *mimic }

func (s standIn) Driver() *scene.Driver {
	d := s.mimic.Driver()
	d.SubgroupStages = append(d.SubgroupStages, scene.Fragment)
	return d
}

// judgeOn judges a case on a driver, or on the stand-in if the driver lacks an extension for it.
func judgeOn(t *testing.T, c scene.Case, driver judge.Device, options func(judge.Device) judge.Options) *judge.Result {
	t.Helper()
	r := judge.Case(t.Context(), c, options(driver))
	if r.Verdict != judge.ReferenceOnly || !regexp.MustCompile("interlock|subgroup").MatchString(r.Reason) {
		return r
	}
	m := newMimic()
	m.profile.Schedule = scene.Reversed
	return judge.Case(t.Context(), c, options(standIn{m}))
}

func TestShippedAlgorithmsPassOnADriver(t *testing.T) {
	t.Parallel()
	driver := workertest.Open(t)
	for _, a := range algorithms(t) {
		t.Run(a.name, func(t *testing.T) { a.expectSound(t, judgeOn(t, a.twin(t, "sound"), driver, on), "pass") })
	}
}

func TestShippedAlgorithmsShowAFaultyDriver(t *testing.T) {
	t.Parallel()
	driver := workertest.Open(t)
	for _, a := range algorithms(t) {
		t.Run(a.name, func(t *testing.T) {
			r := judgeOn(t, a.twin(t, "sound"), driver, func(device judge.Device) judge.Options {
				options := on(miscompiler{device, a.from, a.to})
				options.VerdictOnly = a.faulty == "fail"
				return options
			})
			if a.faulty == "fail" || r.Verdict != judge.Pass || len(a.unexpected(r)) == 0 {
				expect(t, r, "fail/driver")
			}
		})
	}
}

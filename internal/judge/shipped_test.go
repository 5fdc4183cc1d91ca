package judge_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/report"
	"github.com/glcheck/glcheck/internal/worker/workertest"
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
	table, err := os.ReadFile(shipped + "expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		f := strings.Split(row, "\t")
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

// expectSound checks the verdict on the sound twin, and that it has no warning but those allowed.
func (a algorithm) expectSound(t *testing.T, r *judge.Result, want string) {
	t.Helper()
	expect(t, r, want)
	for _, w := range r.Warnings {
		if !slices.Contains(a.allowed, string(w.Rule)) {
			t.Errorf("%s has a needless warning:\n%s", r.ID, printed(w))
		}
	}
}

func TestShippedAlgorithmsWithNoDriver(t *testing.T) {
	for _, a := range algorithms(t) {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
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

// A miscompiler is a device that replaces some text in every shader.
type miscompiler struct {
	judge.Device
	from, to string
}

func (m miscompiler) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	spoilt := *s
	spoilt.Programs = map[string]*scene.Program{}
	for name, original := range s.Programs {
		p := *original
		p.Shaders = slices.Clone(p.Shaders)
		for i := range p.Shaders {
			lines := slices.Clone(p.Shaders[i].Lines)
			for j := range lines {
				lines[j].Text = strings.ReplaceAll(lines[j].Text, m.from, m.to)
			}
			p.Shaders[i].Lines = lines
		}
		spoilt.Programs[name] = &p
	}
	return m.Device.Run(ctx, &spoilt)
}

// A standIn runs the scenes for which llvmpipe lacks the interlock or subgroups.
type standIn struct{ *mimic }

func (s standIn) Driver() *scene.Driver {
	d := s.mimic.Driver()
	d.SubgroupStages = append(d.SubgroupStages, scene.Fragment)
	return d
}

func TestShippedAlgorithmsOnASoundAndAFaultyDriver(t *testing.T) {
	llvmpipe := workertest.Open(t)
	for _, a := range algorithms(t) {
		t.Run(a.name, func(t *testing.T) {
			var device judge.Device = llvmpipe
			c := a.twin(t, "sound")
			r := judge.Case(t.Context(), c, on(device))
			if r.Verdict == judge.ReferenceOnly && regexp.MustCompile("interlock|subgroup").MatchString(r.Reason) {
				m := newMimic()
				m.profile.Schedule = scene.Reversed
				device = standIn{m}
				r = judge.Case(t.Context(), c, on(device))
			}
			a.expectSound(t, r, "pass")

			options := on(miscompiler{device, a.from, a.to})
			options.VerdictOnly = a.faulty == "fail"
			faulty := judge.Case(t.Context(), c, options)
			if a.faulty == "warned" && faulty.Verdict == judge.Pass && len(faulty.Warnings) > len(r.Warnings) {
				return
			}
			expect(t, faulty, "fail/driver")
		})
	}
}

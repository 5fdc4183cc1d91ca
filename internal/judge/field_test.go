package judge_test

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

const field = "../../testdata/field/"

// table returns the rows of a file of tab-separated values, without its heading.
func table(t *testing.T, file string) (rows [][]string) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

// A miscompiler is a driver that compiles one piece of a shader as another.
type miscompiler struct {
	judge.Device
	from, to string
}

func (m miscompiler) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	changed := *s
	changed.Programs = map[string]*scene.Program{}
	for name, program := range s.Programs {
		changed.Programs[name] = &scene.Program{Shaders: program.Sources()}
		for i, shader := range changed.Programs[name].Shaders {
			changed.Programs[name].Shaders[i] = scene.NewShader(shader.Stage, strings.ReplaceAll(shader.Text(), m.from, m.to), program.Position)
		}
	}
	return m.Device.Run(ctx, &changed)
}

func isRight(r *judge.Result, right string) bool {
	isClean := r.Verdict == judge.Pass || r.Verdict == judge.ReferenceOnly
	return map[string]bool{
		"clean": isClean, "undefined": r.Verdict == judge.Undefined, "flagged": r.Verdict == judge.Undefined || isClean && len(r.Warnings) > 0,
		"unblamed": r.Blame != judge.BlameDriver && r.Verdict != judge.Error,
	}[right]
}

func TestScenesFromTheFieldGetTheirVerdicts(t *testing.T) {
	driver := workertest.Open(t)
	onDriver := on(driver)
	for _, row := range table(t, field+"expected.tsv") {
		file, right, says, waits := row[0], row[1], row[2], row[3] == "yes"
		t.Run(file, func(t *testing.T) {
			for _, options := range []judge.Options{{}, onDriver} {
				if options.Device != nil && waits && !driver.Driver().Software {
					continue
				}
				r := judge.Case(t.Context(), load(t, field+file)[0], options)
				if options.Device != nil && file == "centroid-fixed.yaml" && strings.Contains(driver.Driver().Version, "Mesa 22") {
					// Its centroid inputs leave the range of their vertices: see "perspective-correct" in docs/driver-bugs.md.
					expect(t, r, "fail/driver")
					continue
				}
				if !isRight(r, right) || says != "-" && !regexp.MustCompile(says).MatchString(strings.ReplaceAll(text(r), file, "")) {
					t.Errorf("want %s, saying %q; got %s: %s\n%s", right, says, r.Verdict, r.Reason, text(r))
				}
			}
		})
	}
}

func TestAFaultyDriverNeverPassesInSilence(t *testing.T) {
	driver := workertest.Open(t)
	for _, row := range table(t, field+"misdrawn/expected.tsv") {
		file, from, to, right := row[0], row[1], row[2], row[3]
		t.Run(file, func(t *testing.T) {
			c := load(t, field+"misdrawn/"+file)[0]
			r := judge.Case(t.Context(), c, on(miscompiler{driver, from, to}))
			if right == "fail" || r.Verdict != judge.Pass {
				expect(t, r, "fail/driver")
			} else if len(r.Warnings) == 0 {
				t.Error("it passes with no warning")
			}
			r = judge.Case(t.Context(), c, on(driver))
			expect(t, r, "pass")
			if slices.Contains([]string{"smoke.yaml", "gradient.yaml", "two-faint-layers.yaml"}, file) {
				expectWarnings(t, r)
			}
		})
	}
}

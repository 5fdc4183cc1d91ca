package judge_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

const scenes = "../../testdata/scenes/"

func load(t *testing.T, file string) []scene.Case {
	t.Helper()
	cases, err := scene.Loader{}.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func parse(t *testing.T, text string) scene.Case {
	t.Helper()
	cases, err := scene.Loader{}.Parse("scene.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return cases[0]
}

// find returns the first case of a file whose id holds some text.
func find(t *testing.T, file, text string) scene.Case {
	t.Helper()
	for _, c := range load(t, file) {
		if strings.Contains(c.ID, text) {
			return c
		}
	}
	t.Fatalf("%s has no case %q", file, text)
	return scene.Case{}
}

// edited returns a case whose scene is changed once it is loaded.
func edited(c scene.Case, edit func(*scene.Scene)) scene.Case {
	return scene.Case{ID: c.ID, Load: func() (*scene.Scene, error) {
		s, err := c.Load()
		if err == nil {
			edit(s)
		}
		return s, err
	}}
}

func on(device judge.Device) judge.Options {
	return judge.Options{Device: judge.Share(device), Timeout: time.Minute}
}

// expect checks a result against "verdict", "verdict/blame" or "verdict/blame/rule".
func expect(t *testing.T, r *judge.Result, want string) {
	t.Helper()
	got := fmt.Sprintf("%s/%s/", r.Verdict, r.Blame)
	if len(r.Findings) > 0 {
		got += string(r.Findings[0].Rule) + "/"
	}
	if !strings.HasPrefix(got, want+"/") {
		t.Errorf("%s: got %s, want %s: %s\n%s", r.ID, strings.TrimRight(got, "/"), want, r.Reason, text(r))
	}
}

// expectWarnings checks the rules of a result's warnings.
func expectWarnings(t *testing.T, r *judge.Result, want ...scene.RuleID) {
	t.Helper()
	var got []scene.RuleID
	for _, warning := range r.Warnings {
		got = append(got, warning.Rule)
	}
	if !slices.Equal(slices.Compact(got), want) {
		t.Errorf("%s: got the warnings %v, want %v\n%s", r.ID, got, want, text(r))
	}
}

func text(r *judge.Result) string {
	var findings strings.Builder
	for _, f := range r.Findings {
		report.Finding(&findings, string(r.Verdict), f)
	}
	for _, f := range r.Warnings {
		report.Finding(&findings, "warning", f)
	}
	return findings.String() + r.Output
}

// A mimic is a driver made of the reference: as legal as its profile, until its hooks spoil it.
type mimic struct {
	profile scene.Profile
	errors  map[int]scene.GLError
	before  func(*scene.Scene) *scene.Scene
	after   func(*scene.Capture) error
	runs    int
}

func newMimic() *mimic { return &mimic{profile: scene.DefaultProfile()} }

func (*mimic) Driver() *scene.Driver {
	d := &scene.Driver{Renderer: "mimic", GLSL: 460, SubgroupStages: []scene.Stage{scene.Compute}}
	d.Limits = map[scene.Limit]int{scene.MaxTextureSize: 1024, scene.MaxStorageBlockSize: 1 << 20, scene.MaxImageSamples: 0}
	for name := range strings.FieldsSeq(`ARB_fragment_shader_interlock ARB_shader_draw_parameters ARB_indirect_parameters KHR_shader_subgroup
		KHR_shader_subgroup_basic KHR_shader_subgroup_ballot KHR_shader_subgroup_arithmetic KHR_shader_subgroup_shuffle KHR_shader_subgroup_shuffle_relative`) {
		d.Extensions = append(d.Extensions, "GL_"+name)
	}
	return d
}

func (m *mimic) Raster(context.Context) (int, scene.Ties, error) {
	return m.profile.SubpixelBits, m.profile.Ties, nil
}

func (*mimic) Reset() {}

func (m *mimic) SubgroupSize(context.Context) (int, error) { return m.profile.SubgroupSize, nil }

// SampleCount offers 4 and 8 samples.
func (*mimic) SampleCount(_ context.Context, _ scene.Format, asked int) (int, error) {
	if asked > 8 {
		return 0, nil
	}
	return (asked + 3) / 4 * 4, nil
}

func (m *mimic) Pattern(_ context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	return m.profile.Pattern(layout.Samples), nil
}

func (m *mimic) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	m.runs++
	if m.before != nil {
		s = m.before(s)
	}
	plan, err := reference.Compile(s, nil)
	if err != nil {
		return nil, err
	}
	result, err := plan.Run(ctx, reference.Options{Profile: m.profile, Errors: m.errors})
	if err == nil && m.after != nil {
		err = m.after(result.Capture)
	}
	if err != nil {
		return nil, err
	}
	return result.Capture, nil
}

// instead returns a hook that runs another scene than the one that is judged.
func instead(t *testing.T, c scene.Case) func(*scene.Scene) *scene.Scene {
	s, err := c.Load()
	if err != nil {
		t.Fatal(err)
	}
	return func(*scene.Scene) *scene.Scene { return s }
}

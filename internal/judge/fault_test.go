package judge_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

func clearing(t *testing.T, length string) scene.Case {
	t.Helper()
	return parse(t, "version: 1\nbuffers: {b: {length: "+length+"}}\nsteps: [clear: {buffer: b, value: 1}]")
}

func TestACrashIsRunAgain(t *testing.T) {
	for crashes := 1; crashes <= 3; crashes++ {
		device := newMimic()
		device.after = func(*scene.Capture) error {
			if device.runs <= crashes {
				return &worker.Fault{Cause: "died"}
			}
			return nil
		}
		options := on(device)
		options.RerunsCrashes = true
		r := judge.Case(t.Context(), clearing(t, "1"), options)
		expect(t, r, "crash/driver")
		if r.Failures != crashes || r.Runs != 3 || strings.Contains(r.Mend, "earlier case") != (crashes == 1) {
			t.Errorf("%d crashes show as %d of %d; mend: %s", crashes, r.Failures, r.Runs, r.Mend)
		}
	}
}

// A hanging device notes how long it would have been waited for.
type hanging struct {
	*mimic
	wait time.Duration
}

func (h *hanging) Run(ctx context.Context, _ *scene.Scene) (*scene.Capture, error) {
	deadline, _ := ctx.Deadline()
	h.wait = time.Until(deadline)
	return nil, &worker.Fault{Cause: "no answer", Timeout: true}
}

func (h *hanging) Driver() *scene.Driver {
	d := h.mimic.Driver()
	clear(d.Limits)
	return d
}

func TestTheWaitForADriverGrowsWithTheWork(t *testing.T) {
	device := &hanging{mimic: newMimic()}
	options := on(device)
	r := judge.Case(t.Context(), clearing(t, "16777216"), options) // 64 MiB
	expect(t, r, "timeout/driver")
	if device.wait <= options.Timeout || !strings.Contains(r.Mend, "--timeout") {
		t.Errorf("the driver got %v; mend: %s", device.wait, r.Mend)
	}
}

// A declaring device says that its modes of 8 and 64 samples are not conformant.
type declaring struct{ *mimic }

func (d declaring) Driver() *scene.Driver {
	driver := d.mimic.Driver()
	driver.NonconformantSamples, driver.Limits[scene.MaxSamples] = []int{8, 64}, 64
	return driver
}

func TestADifferenceInANonconformantModeIsNoBug(t *testing.T) {
	for _, test := range []struct {
		samples  string
		isSpoilt bool
		want     string
		warnings []scene.RuleID
	}{{"8", true, "reference-only", []scene.RuleID{"CHK-6"}}, {"8", false, "pass", nil}, {"4", true, "fail/driver", nil}} {
		device := declaring{newMimic()}
		if test.isSpoilt {
			device.after = setWord("m", 0, plus(100))
		}
		r := judge.Case(t.Context(), parse(t, "version: 1\nimages: {m: {format: r32ui, size: [2, 2], samples: "+test.samples+"}}\nsteps: [clear: {image: m, value: 1}]"), on(device))
		expect(t, r, test.want)
		expectWarnings(t, r, test.warnings...)
	}
}

func TestAMaskWordThatOnlyANonconformantModeNeedsMayBeRejected(t *testing.T) {
	for word, want := range []string{"fail/driver", "reference-only"} {
		device := declaring{newMimic()}
		device.after = func(c *scene.Capture) error {
			c.Rejected["p"] = "array index out of bounds"
			return nil
		}
		r := judge.Case(t.Context(), parse(t, fmt.Sprintf(`version: 1
programs:
  p:
    vertex: "#version 450\nvoid main() { gl_Position = vec4(0); }"
    fragment: "#version 450\nvoid main() { gl_SampleMask[%d] = 1; }"`, word)), on(device))
		expect(t, r, want)
	}
}

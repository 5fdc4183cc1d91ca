package suite_test

import (
	"errors"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/glcheck/glcheck/internal/device/recording"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/baseline"
	"github.com/glcheck/glcheck/internal/output/results"
)

const (
	recordingFile  = "../testdata/recordings/nvidia-h200.zip"
	baselineFolder = "../testdata/baselines"
)

// The GPU has what llvmpipe lacks: the interlock, KHR subgroups and many samples.
// So this is the one test in which real hardware checks those parts of the reference.
func TestReferenceAgreesWithRecordedGPU(t *testing.T) {
	player, err := recording.Open(recordingFile)
	known, baselineErr := baseline.Read(baselineFolder)
	if err := errors.Join(err, baselineErr); err != nil {
		t.Fatal(err)
	}
	options := judge.Options{Device: judge.Share(player), Recorded: player.Control}
	driver := results.DriverOf(player.Driver())
	var passed, stale, controls, weak atomic.Int64
	t.Run("group", func(t *testing.T) {
		for _, group := range []string{"compact", "interlock", "mask", "indirect", "combined"} {
			t.Run(group, func(t *testing.T) {
				t.Parallel()
				for _, c := range cases(t, group+"/") {
					result := results.CaseOf(judge.Case(t.Context(), c, options))
					switch standing := known.Standing(&result, driver); {
					case result.Wrong() && !standing.Known:
						t.Errorf("%s: %s: %s", c.ID, result.Verdict, result.Reason)
					case standing.Fixed:
						t.Errorf("%s is a known bug of the driver, and glcheck no longer finds it", c.ID)
					case result.Reason == recording.Stale.Reason:
						stale.Add(1)
					case result.Verdict == judge.Pass:
						passed.Add(1)
					}
					if result.Control != nil && strings.HasPrefix(c.ID, "interlock/") {
						controls.Add(1)
						if result.Weak {
							weak.Add(1)
						}
					}
				}
			})
		}
	})
	t.Logf("%d passed, %d stale; %d of %d interlock controls did not go wrong", passed.Load(), stale.Load(), weak.Load(), controls.Load())
	if stale.Load() > 0 {
		t.Errorf("%d cases are new or changed, so no GPU has checked them: record again, as docs/suite.md says", stale.Load())
	}
	if weak.Load()*10 > controls.Load() {
		t.Error("over a tenth of the interlock cases could not have failed")
	}
}

func TestRecordingIsSmall(t *testing.T) {
	info, err := os.Stat(recordingFile)
	if err != nil {
		t.Fatal(err)
	}
	if info.Size() >= 10_000_000 {
		t.Errorf("the recording has %d bytes: mark large scratch data `ignore`", info.Size())
	}
}

func TestKnownBugsAreTraced(t *testing.T) {
	manual, err := os.ReadFile("../docs/driver-bugs.md")
	files, folderErr := os.ReadDir(baselineFolder)
	if err := errors.Join(err, folderErr); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		text, err := os.ReadFile(baselineFolder + "/" + file.Name())
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if !strings.Contains(line, "/driver ") {
				continue
			}
			if _, title, _ := strings.Cut(strings.TrimSpace(line), "# "); !strings.Contains(string(manual), "## "+title+"\n") {
				t.Errorf("%s: the reason of this entry is no heading of docs/driver-bugs.md: %s", file.Name(), line)
			}
		}
	}
}

// `make run` reads the whole folder. A baseline that also held for another driver would excuse that one's failures.
func TestEachBaselineHoldsForItsDriverAlone(t *testing.T) {
	drivers := map[string]*results.Driver{
		"llvmpipe-22.3.txt": {Renderer: "llvmpipe (LLVM 15.0.6, 256 bits)", Version: "4.5 (Core Profile) Mesa 22.3.6"},
		"llvmpipe-26.2.txt": {Renderer: "llvmpipe (LLVM 23.1.1, 256 bits)", Version: "4.6 (Core Profile) Mesa 26.2.3"},
		"zink-26.2.txt":     {Renderer: "zink Vulkan 1.4(llvmpipe (LLVM 23.1.1, 256 bits) (MESA_LLVMPIPE))", Version: "4.6 (Core Profile) Mesa 26.2.3"},
		"nvidia.txt":        {Renderer: "NVIDIA H100 80GB HBM3/PCIe/SSE2", Version: "4.6.0 NVIDIA 580.178.04"},
	}
	for file := range drivers {
		known, err := baseline.Read(baselineFolder + "/" + file)
		if err != nil {
			t.Fatal(err)
		}
		for ownFile, driver := range drivers {
			if holds := !known.IsForOthers(driver); holds != (file == ownFile) {
				t.Errorf("%s holds for %s: %t", file, driver, holds)
			}
		}
	}
}

//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

// A trial is a run of the same cases on llvmpipe, in a folder of its own.
type trial struct {
	*testing.T
	folder string
}

const trialCases = 48

func newTrial(t *testing.T) trial {
	tr := trial{t, t.TempDir()}
	tr.check(os.WriteFile(filepath.Join(tr.folder, "s.yaml"), []byte(`version: 1
matrix: {a: [1, 2, 3, 4, 5, 6], b: [1, 2, 3, 4, 5, 6, 7, 8]}
buffers: {sum: {length: 1}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = ${a}) in;
      layout(std430) buffer Sum { uint sum; };
      void main() { atomicAdd(sum, ${b}u); }
steps: [dispatch: {program: p, groups: 1, bind: {Sum: sum}}]
checks: [{buffer: sum, equals: ${min(a * b, 40)}}] # wrong for two cases
`), 0o666))
	return tr
}

func (tr trial) check(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

func (tr trial) start(arguments ...string) *exec.Cmd {
	command := exec.Command("glcheck", arguments...)
	command.Dir, command.Stdout, command.Stderr = tr.folder, tr.Output(), tr.Output()
	command.Env = append(withGPU(tr.T), "MESA_SHADER_CACHE_DISABLE=true") // so that there is time to step in
	tr.check(command.Start())
	return command
}

// run starts a run whose worker leaves its process id in the file pid.
func (tr trial) run(out string, flags ...string) *exec.Cmd {
	return tr.start(append([]string{"run", "s.yaml", "--gpu=require", "--worker=echo $$ >pid; exec glcheck-gpu", "--out", out}, flags...)...)
}

func (tr trial) await(command *exec.Cmd, code int, out string) *results.Run {
	tr.Helper()
	if err := command.Wait(); command.ProcessState.ExitCode() != code {
		tr.Fatalf("%v ended with %v, want exit code %d", command.Args, err, code)
	}
	run, err := results.Read(filepath.Join(tr.folder, out))
	tr.check(err)
	return run
}

func (tr trial) until(what string, condition func() bool) {
	tr.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			tr.Fatalf("waited in vain until %s", what)
		}
	}
}

// freezeWorker stops the worker once some cases are done, which holds the run in the middle of one.
func (tr trial) freezeWorker(out string) (pid int) {
	tr.until("three cases are done", func() bool {
		journal, _ := os.ReadFile(filepath.Join(tr.folder, out, "journal.jsonl"))
		return bytes.Count(journal, []byte(`"verdict"`)) >= 3
	})
	text, _ := os.ReadFile(filepath.Join(tr.folder, "pid"))
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	tr.check(err)
	tr.check(syscall.Kill(pid, syscall.SIGSTOP))
	return pid
}

func (tr trial) awaitDeath(pid int) {
	tr.until("the worker is gone", func() bool {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return err != nil || bytes.Contains(status, []byte(") Z "))
	})
}

func TestBrokenUpRunsEqualAWholeOne(t *testing.T) {
	t.Parallel()
	first := newTrial(t)
	whole := first.await(first.run("whole"), 1, "whole")
	if len(whole.Cases) != trialCases || whole.Cases[0].Verdict != judge.Pass {
		t.Fatalf("the whole run is %+v", whole)
	}
	equalsWhole := func(t *testing.T, run *results.Run) {
		if diff := cmp.Diff(whole, run, cmpopts.IgnoreFields(results.Case{}, "Milliseconds", "Evidence")); diff != "" {
			t.Error(diff)
		}
	}

	t.Run("shards", func(t *testing.T) {
		tr := newTrial(t)
		for shard, code := range map[string]int{"1": 0, "2": 0, "3": 1, "4": 1} {
			tr.await(tr.run(shard, "--shard", shard+"/4"), code, shard)
		}
		equalsWhole(t, tr.await(tr.start("merge", "--out=all", "3", "1/results.json", "4", "2"), 1, "all"))
		if run := tr.await(tr.start("merge", "--out=half", "1", "2"), exitInvalid, "half"); run.NotRun != trialCases/2 {
			t.Errorf("with two shards missing, %d cases have not run", run.NotRun)
		}
	})
	t.Run("killed", func(t *testing.T) {
		tr := newTrial(t)
		tr.await(tr.start("run", "s.yaml/a=1,b=1", "--gpu=off", "--out=out"), 0, "out")
		command := tr.run("out")
		worker := tr.freezeWorker("out")
		tr.check(command.Process.Kill())
		_ = syscall.Kill(worker, syscall.SIGCONT) // it may be gone already
		_ = command.Wait()
		tr.awaitDeath(worker)
		if left := tr.await(tr.start("merge", "--out=merged", "out"), exitInvalid, "merged"); left.NotRun != trialCases {
			t.Errorf("the killed run has left an earlier one's results: %+v", left)
		}
		equalsWhole(t, tr.await(tr.run("out", "--resume"), 1, "out"))
	})
	t.Run("Ctrl-C", func(t *testing.T) {
		tr := newTrial(t)
		command := tr.run("out")
		worker := tr.freezeWorker("out")
		tr.check(command.Process.Signal(os.Interrupt))
		if partial := tr.await(command, exitInterrupted, "out"); len(partial.Cases) < 3 || len(partial.Cases)+partial.NotRun != trialCases || partial.ExitCode() != 0 {
			t.Errorf("the partial results are %+v", partial)
		}
		tr.awaitDeath(worker)
		equalsWhole(t, tr.await(tr.run("out", "--resume"), 1, "out"))
	})
}

func TestKillingTheWorkerCostsOneCase(t *testing.T) {
	t.Parallel()
	tr := newTrial(t)
	command := tr.run("out")
	tr.check(syscall.Kill(tr.freezeWorker("out"), syscall.SIGKILL))
	verdicts := map[judge.Verdict]int{}
	for _, c := range tr.await(command, 1, "out").Cases {
		verdicts[c.Verdict]++
	}
	if diff := cmp.Diff(map[judge.Verdict]int{judge.Pass: trialCases - 3, judge.Fail: 2, judge.Crash: 1}, verdicts); diff != "" {
		t.Error(diff)
	}
}

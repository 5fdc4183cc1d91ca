//go:build unix

package worker

import (
	"os"
	"os/exec"
	"syscall"
)

func shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// isolate gives the worker a process group, so that killing it takes a wrapper's
// children along, and so that Ctrl-C is not mistaken for a driver crash.
func isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(command.SysProcAttr)
}

func killTree(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // fails if all have ended already
}

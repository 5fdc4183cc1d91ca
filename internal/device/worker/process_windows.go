package worker

import (
	"os"
	"os/exec"
	"syscall"
)

func shell(line string) *exec.Cmd {
	command := exec.Command("cmd")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + line + `"`}
	return command
}

// isolate keeps Ctrl-C from the worker, where it would look like a driver crash.
func isolate(command *exec.Cmd) {
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	command.SysProcAttr.CreationFlags |= syscall.CREATE_NEW_PROCESS_GROUP
}

// killTree ends the process. A worker behind a wrapper ends when its input closes.
func killTree(p *os.Process) {
	_ = p.Kill() // fails if it has ended already
}

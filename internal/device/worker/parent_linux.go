package worker

import "syscall"

// dieWithParent covers a worker that is too far gone to notice its input closing.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

package worker

import "syscall"

// dieWithParent has the kernel kill the worker when glcheck ends. A healthy worker ends when its input closes,
// but one that is stuck may not notice that.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

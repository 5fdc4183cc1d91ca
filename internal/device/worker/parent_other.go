//go:build unix && !linux

package worker

import "syscall"

// dieWithParent has no counterpart here. The worker ends when its input closes.
func dieWithParent(*syscall.SysProcAttr) {}

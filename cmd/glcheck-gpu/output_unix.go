//go:build unix

package main

import (
	"os"

	"golang.org/x/sys/unix"
)

// takeStandardOutput moves the protocol to a private descriptor. Whatever a
// driver prints to standard output then goes to standard error.
func takeStandardOutput() (*os.File, error) {
	private, err := unix.FcntlInt(1, unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(private), "protocol"), unix.Dup2(2, 1)
}

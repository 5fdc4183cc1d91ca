package main

// #include <io.h>
import "C"

import (
	"os"

	"golang.org/x/sys/windows"
)

// takeStandardOutput moves the protocol to a private handle. Whatever a driver
// prints to standard output then goes to standard error.
func takeStandardOutput() (*os.File, error) {
	var private windows.Handle
	self := windows.CurrentProcess()
	if err := windows.DuplicateHandle(self, windows.Stdout, self, &private, 0, false, windows.DUPLICATE_SAME_ACCESS); err != nil {
		return nil, err
	}
	C._dup2(2, 1)
	return os.NewFile(uintptr(private), "protocol"), windows.SetStdHandle(windows.STD_OUTPUT_HANDLE, windows.Stderr)
}

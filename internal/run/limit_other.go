//go:build !linux

package run

// MachineMemory returns the bytes that this process can have, or 0, since only Linux is asked.
func MachineMemory() int64 { return 0 }

package main

import (
	"cmp"
	"errors"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/run"
)

// A memoryFlag takes a size such as 8G. It is 0 if not given.
type memoryFlag int64

func (m *memoryFlag) add(command *cobra.Command) {
	command.Flags().Var(m, "memory", "memory that the run may use, such as 8G (default: all that Linux allows it)")
}

func (m *memoryFlag) String() string { return strconv.FormatInt(int64(*m), 10) }
func (*memoryFlag) Type() string     { return "SIZE" }

func (m *memoryFlag) Set(text string) error {
	text = strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I")
	for suffix, unit := range map[string]float64{"M": 1 << 20, "G": 1 << 30} {
		digits, hasSuffix := strings.CutSuffix(text, suffix)
		number, err := strconv.ParseFloat(digits, 64)
		if bytes := number * unit; hasSuffix && err == nil && 64<<20 <= bytes && bytes < 1<<60 {
			*m = memoryFlag(bytes)
			return nil
		}
	}
	return errors.New("it takes a size of 64M or more, such as 512M or 8G")
}

// apply returns the memory that a run may use, and sets the garbage collector's limit to match.
func (m *memoryFlag) apply(device *deviceFlags) run.Memory {
	memory := run.Memory{Limit: cmp.Or(int64(*m), run.MachineMemory()), HasLocalWorker: device.Command == "" && device.against == ""}
	if memory.Limit > 0 {
		debug.SetMemoryLimit(min(memory.HeapLimit(), debug.SetMemoryLimit(-1))) // a lower GOMEMLIMIT stays
	}
	return memory
}

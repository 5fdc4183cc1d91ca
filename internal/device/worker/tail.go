package worker

import (
	"bytes"
	"slices"
	"strings"
	"sync"
)

// A tail keeps the start and the end of what is written to it: a Go panic
// names its cause first, and most other programs last.
type tail struct {
	mutex      sync.Mutex
	head, last []byte
	skipped    bool
	inGoStacks bool // the worker has crashed, and the rest is Go's stack dump
}

const tailBytes = 2048

// After a fatal signal, Go names it and then dumps the worker's stacks. Those say nothing about the driver,
// and would push its last output out of the tail. Either of these two texts marks their start.
const (
	crashInDriver = "signal arrived during cgo execution\n"
	signalReport  = "PC=0x" // also printed for a signal on one of the driver's own threads
)

func (t *tail) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for line := range bytes.Lines(data) {
		t.inGoStacks = t.inGoStacks || bytes.HasPrefix(line, []byte(signalReport))
		if !t.inGoStacks {
			t.keep(line)
		}
	}
	return len(data), nil
}

func (t *tail) keep(line []byte) {
	room := min(tailBytes-len(t.head), len(line))
	t.head, t.last = append(t.head, line[:room]...), append(t.last, line[room:]...)
	if extra := len(t.last) - tailBytes; extra > 0 {
		t.last, t.skipped = t.last[extra:], true
	}
	end := t.last
	if len(end) < len(crashInDriver) {
		end = slices.Concat(t.head[max(len(t.head)-len(crashInDriver), 0):], t.last)
	}
	t.inGoStacks = bytes.HasSuffix(end, []byte(crashInDriver))
}

// take returns what has been kept, and starts afresh.
func (t *tail) take() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text := string(t.head)
	if t.skipped {
		text += "\n[...]\n"
	}
	text = strings.TrimSuffix(text+string(t.last), crashInDriver)
	t.head, t.last, t.skipped = nil, nil, false
	return strings.ToValidUTF8(strings.TrimSpace(text), "?")
}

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
	closed     bool // the driver has crashed, and Go's stacks follow
}

const tailBytes = 2048

// crashInDriver is how Go's report of a signal in C code goes on after naming the signal. What
// follows is the worker's own stacks, which say nothing of the driver and would push out its last words.
const crashInDriver = "signal arrived during cgo execution\n"

// signalAddress starts the second line of Go's report of any fatal signal, also of one on a thread of the driver's own.
const signalAddress = "PC=0x"

func (t *tail) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for line := range bytes.Lines(data) {
		t.closed = t.closed || bytes.HasPrefix(line, []byte(signalAddress))
		if !t.closed {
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
	t.closed = bytes.HasSuffix(end, []byte(crashInDriver))
}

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

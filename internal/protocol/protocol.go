// Package protocol is the conversation between glcheck and its worker.
//
// The worker opens with a greeting line that carries the protocol version.
// After that, each gob-encoded Request gets one Reply.
package protocol

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// Version changes with every change to the messages or to the scene types in them.
const Version = 1

const greeting = "glcheck-gpu protocol "

// A Kind says what a request asks for.
type Kind uint8

// The requests. Open must come before all but Survey.
const (
	Open Kind = iota + 1
	Survey
	MeasureRaster
	MeasureSubgroupSize
	MeasurePattern
	SampleCount
	Run
)

// A Request holds the fields that its kind needs.
type Request struct {
	Version int
	Kind    Kind

	Context string // Open
	Device  int    // Open

	Samples int          // MeasurePattern, SampleCount
	Format  scene.Format // SampleCount

	Scene *scene.Scene // Run
}

// A Reply holds the answer to a request, a refusal or a fault.
type Reply struct {
	Refusal *scene.Refusal
	Fault   string // the driver misbehaved, and the worker must not be used again

	Driver  scene.Driver
	Devices []string
	Number  int // sub-pixel bits, subgroup size or sample count
	Ties    scene.Ties
	Pattern scene.SamplePattern
	Capture *scene.Capture
}

// Greet writes the worker's first line.
func Greet(w io.Writer) error {
	_, err := fmt.Fprintf(w, "\n%s%d\n", greeting, Version)
	return err
}

// maxNoise bounds what a wrapper such as ssh or gdb may print before the greeting.
const maxNoise = 1 << 20

// AwaitGreeting reads up to the end of the greeting and checks its version.
func AwaitGreeting(r *bufio.Reader) error {
	for noise := 0; noise < maxNoise; {
		line, err := r.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
		noise += len(line)
		if version, ok := strings.CutPrefix(strings.TrimSpace(string(line)), greeting); ok {
			return CheckVersion(version)
		}
	}
	return errors.New("it does not speak glcheck's protocol")
}

// CheckVersion compares the other side's version with this one's.
func CheckVersion(other string) error {
	if other != fmt.Sprint(Version) {
		return fmt.Errorf("glcheck and glcheck-gpu are of different releases (protocols %s and %d)", other, Version)
	}
	return nil
}

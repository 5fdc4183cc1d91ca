// Command glcheck-gpu is the worker that runs scenes on an OpenGL driver for
// glcheck, which starts it and talks to it over standard input and output.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/glcheck/glcheck/gpu"
	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/scene"
)

// A context belongs to one thread, and GLFW insists on the main one.
func init() { runtime.LockOSThread() }

func main() {
	if len(os.Args) > 1 {
		fmt.Fprintln(os.Stderr, "glcheck-gpu takes no arguments: glcheck starts it. Try `glcheck info`.")
		os.Exit(2)
	}
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, "glcheck-gpu:", err)
		os.Exit(1)
	}
}

func serve() error {
	output, err := takeStandardOutput()
	if err != nil {
		return err
	}
	requests := make(chan *protocol.Request)
	go receive(requests)
	var w worker
	replies := protocol.NewWriter(output)
	for request := range requests {
		var reply protocol.Reply
		err := w.answer(request, &reply)
		if refusal, ok := errors.AsType[*scene.Refusal](err); ok {
			reply.Refusal = refusal
		} else if err != nil {
			reply.Fault = err.Error()
		}
		reply.Spoilt = w.device != nil && w.device.Spoilt()
		if err := replies.Write(&reply); err != nil {
			return err
		}
	}
	return nil
}

// receive ends the process when glcheck goes away, even if the main thread is
// stuck in the driver.
func receive(requests chan<- *protocol.Request) {
	reader := protocol.NewReader(os.Stdin, io.Discard)
	for {
		request := &protocol.Request{}
		err := reader.Read(request)
		if errors.Is(err, io.EOF) {
			os.Exit(0)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "glcheck-gpu:", err)
			os.Exit(1)
		}
		requests <- request
	}
}

// A worker answers requests. Its device is nil until one has been opened.
type worker struct{ device *gpu.Device }

func (w *worker) answer(request *protocol.Request, reply *protocol.Reply) (err error) {
	if w.device == nil && request.Kind != protocol.Survey && request.Kind != protocol.Open {
		return errors.New("no device is open")
	}
	switch request.Kind {
	case protocol.Survey:
		reply.Devices = gpu.Survey()
	case protocol.Open:
		w.device, err = gpu.Open(gpu.Context(request.Context), request.Device)
		if err == nil {
			reply.Driver = w.device.Driver()
		}
	case protocol.MeasureRaster:
		reply.Number, reply.Ties, err = w.device.MeasureRaster()
	case protocol.MeasureSubgroupSize:
		reply.Number, err = w.device.MeasureSubgroupSize()
	case protocol.MeasurePattern:
		reply.Pattern, err = w.device.MeasurePattern(request.Layout)
	case protocol.SampleCount:
		reply.Number = w.device.SampleCount(request.Format, request.Samples)
	case protocol.Run:
		reply.Capture, err = w.device.Run(request.Scene)
	}
	return err
}

package worker

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/glcheck/glcheck/internal/device/protocol"
)

// A process is one running worker.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  *os.File
	writer  *protocol.Writer
	reader  *protocol.Reader
	stderr  tail
	exited  chan struct{}
}

// exitGrace is how long a worker gets to end by itself, and its pipes to drain.
const exitGrace = time.Second

func start(command *exec.Cmd) (*process, error) {
	p := &process{command: command, exited: make(chan struct{})}
	output, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writeEnd.Close()
	command.Stdout, command.Stderr, command.WaitDelay = writeEnd, &p.stderr, exitGrace
	isolate(command)
	p.input, err = command.StdinPipe()
	if err == nil {
		err = p.launch()
	}
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}
	p.output, p.writer, p.reader = output, protocol.NewWriter(p.input), protocol.NewReader(output, &p.stderr)
	return p, nil
}

// launch starts the command from a thread that lives until the command ends. Linux sends the parent-death
// signal when the thread that started a child ends, and not the process. Go ends a thread whenever a goroutine
// exits while locked to it, so any other thread could kill a healthy worker.
func (p *process) launch() error {
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := p.command.Start()
		started <- err
		if err == nil {
			_ = p.command.Wait() // the outcome is in ProcessState
			close(p.exited)
		}
	}()
	return <-started
}

// exchange sends a request and waits for its reply. After an error the process is gone.
func (p *process) exchange(ctx context.Context, request protocol.Request) (*protocol.Reply, error) {
	// A worker that is blocked on writing may never read, so the request is sent while the reply
	// is read. If sending fails, the error from reading says better why.
	var reply protocol.Reply
	sent, received := make(chan error, 1), make(chan error, 1)
	go func() { sent <- p.writer.Write(&request) }()
	go func() {
		err := p.reader.Read(&reply)
		if err == nil {
			err = <-sent
		}
		received <- err
	}()
	select {
	case err := <-received:
		if err == nil && reply.Fault == "" {
			p.stderr.take() // only what leads up to a fault is of interest
			return &reply, nil
		}
		return nil, p.fault(err, reply.Fault)
	case <-p.exited: // a child of a wrapper may still hold the pipe open
		return nil, p.fault(io.EOF, "")
	case <-ctx.Done():
		p.kill()
		return nil, &Fault{Cause: "the driver did not answer in time", Output: p.stderr.take(), Timeout: true}
	}
}

// fault kills the process and says what went wrong: either err, from the pipes, or what the worker has
// reported.
func (p *process) fault(err error, reported string) *Fault {
	fault := &Fault{Cause: reported}
	hungUp := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	hasExited := hungUp && p.await()
	switch {
	case hasExited:
		fault.Cause = "the worker died (" + p.command.ProcessState.String() + ")"
	case hungUp:
		fault.Cause = "the worker hung up"
	case err != nil:
		fault.Cause = "the worker's answer makes no sense: " + err.Error()
	}
	p.kill()
	fault.Output = p.stderr.take()
	return fault
}

// await waits a short while for the process to end, and reports whether it has. It cannot wait for ever: a
// process that is stuck in a kernel driver may survive even SIGKILL.
func (p *process) await() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(2 * exitGrace):
		return false
	}
}

func (p *process) kill() {
	killTree(p.command.Process)
	_ = p.input.Close() // ends a remote worker, which no signal reaches
	p.await()
	_ = p.output.Close()
}

// stop lets the worker end by itself before it is killed.
func (p *process) stop() {
	_ = p.input.Close()
	p.await()
	p.kill()
}

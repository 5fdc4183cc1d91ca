//go:build unix

package worker_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/scene"
)

// The test program doubles as a faulty worker, and as a glcheck that is killed.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "as-worker":
		misbehave()
	case "as-glcheck":
		if w, err := worker.Open(context.Background(), worker.Options{Command: "exec " + fakeWorker()}); err == nil {
			fmt.Println(w.Driver().Context)
			_, _ = w.Run(context.Background(), &scene.Scene{About: "hang"})
		}
	default:
		m.Run()
	}
}

func fakeWorker() string { return "'" + os.Args[0] + "' as-worker" }

// misbehave does what each scene's About tells it to. It gives its process id as its context.
func misbehave() {
	var frame bytes.Buffer
	requests, replies := protocol.NewReader(os.Stdin, io.Discard), protocol.NewWriter(&frame)
	for {
		request := protocol.Request{Scene: &scene.Scene{}}
		if requests.Read(&request) != nil {
			return
		}
		reply := protocol.Reply{
			Driver:  scene.Driver{Renderer: os.Getenv("RENDERER"), Context: strconv.Itoa(os.Getpid())},
			Capture: &scene.Capture{Resources: map[string]scene.Words{"b": {7}}},
		}
		switch request.Scene.About {
		case "lost context":
			reply.Fault = "the driver lost its context"
		case "out of memory":
			reply.Refusal, reply.Spoilt = &scene.Refusal{Reason: "the driver ran out of memory"}, true
		case "short answer":
			reply.Capture.Resources = nil
		}
		_ = replies.Write(&reply)
		spoil(request.Scene.About, &frame)
		_, _ = frame.WriteTo(os.Stdout)
	}
}

func spoil(how string, frame *bytes.Buffer) {
	switch how {
	case "crash":
		fmt.Fprintln(os.Stderr, "last words")
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	case "crash in the driver":
		fmt.Fprint(os.Stderr, strings.Repeat("warning\n", 1000), "last words\nSIGSEGV: segmentation violation\nsignal arrived during ")
		time.Sleep(10 * time.Millisecond)
		fmt.Fprint(os.Stderr, "cgo execution\n\n", strings.Repeat("goroutine 1 [syscall]:\n", 200))
		os.Exit(2)
	case "hang":
		time.Sleep(time.Hour)
	case "hang up":
		_, _ = os.Stdout.Write(frame.Next(frame.Len() - 1))
		os.Exit(0)
	case "garbage":
		fmt.Print("\x00\x01\x02")
		time.Sleep(time.Hour)
	case "flipped bit":
		frame.Bytes()[frame.Len()-5] ^= 1
	case "chatter":
		fmt.Print("[New Thread 0x7f (LWP 12)]\nno line break")
		fmt.Fprint(os.Stderr, strings.Repeat("warning\n", 1<<18))
	}
	for how == "flood" {
		fmt.Println(strings.Repeat("y", 1000))
	}
	for how == "flood of errors" {
		fmt.Fprintln(os.Stderr, strings.Repeat("y", 1000))
	}
}

func order(about string) *scene.Scene {
	return &scene.Scene{About: about, Buffers: map[string]*scene.Buffer{"b": {Record: []scene.Number{scene.Uint}, Length: 1}}}
}

func openFake(t *testing.T) *worker.Worker {
	w, err := worker.Open(t.Context(), worker.Options{Command: fakeWorker()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func expectGone(t *testing.T, pid string) {
	t.Helper()
	for range 500 {
		// An orphan stays a zombie where nothing reaps it, as in a container.
		state, err := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
		if errors.Is(err, exec.ErrNotFound) {
			workertest.Missing(t, err.Error())
		}
		if text := strings.TrimSpace(string(state)); text == "" || text[0] == 'Z' {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("process %s is still running", pid)
}

func TestAFaultCostsOneRequest(t *testing.T) {
	for about, want := range map[string]worker.Fault{
		"crash":               {Cause: "died", Output: "last words"},
		"crash in the driver": {Cause: "died", Output: "last words\nSIGSEGV"},
		"hang":                {Cause: "in time", Timeout: true},
		"hang up":             {Cause: "died"},
		"lost context":        {Cause: "lost its context"},
		"short answer":        {Cause: "does not hold"},
		"garbage":             {Cause: "neither text nor a message"},
		"flipped bit":         {Cause: "damaged"},
		"flood":               {Cause: "floods", Output: "yyy"},
		"flood of errors":     {Cause: "in time", Output: "yyy", Timeout: true},
	} {
		t.Run(about, func(t *testing.T) {
			w, limit := openFake(t), time.Minute
			if want.Timeout {
				limit = 500 * time.Millisecond
			}
			ctx, cancel := context.WithTimeout(t.Context(), limit)
			defer cancel()
			_, err := w.Run(ctx, order(about))
			got, ok := errors.AsType[*worker.Fault](err)
			if !ok || !strings.Contains(got.Cause, want.Cause) || !strings.Contains(got.Output, want.Output) ||
				got.Timeout != want.Timeout || len(got.Output) > 5000 || strings.Contains(got.Output, "goroutine") {
				t.Errorf("got %#v, want %+v", err, want)
			}
			expectGone(t, w.Driver().Context)
			if capture, err := w.Run(t.Context(), order("")); err != nil || capture.Resources["b"][0] != 7 {
				t.Errorf("the next request: %v", err)
			}
		})
	}
}

func TestAWrappersChatterIsPassedOver(t *testing.T) {
	if _, err := openFake(t).Run(t.Context(), order("chatter")); err != nil {
		t.Error(err)
	}
}

func TestAnotherDriverDoesNotStandIn(t *testing.T) {
	w := openFake(t)
	_, _ = w.Run(t.Context(), order("crash"))
	t.Setenv("RENDERER", "a software fallback")
	if _, err := w.Run(t.Context(), order("")); err == nil || !strings.Contains(err.Error(), "a software fallback") {
		t.Errorf("got %v", err)
	}
}

func TestAContextThatRanOutOfMemoryIsNotUsedAgain(t *testing.T) {
	w := openFake(t)
	_, err := w.Run(t.Context(), order("out of memory"))
	if _, refused := errors.AsType[*scene.Refusal](err); !refused {
		t.Errorf("got %v, want a refusal", err)
	}
	expectGone(t, w.Driver().Context)
	if _, err := w.Run(t.Context(), order("")); err != nil {
		t.Errorf("the next request: %v", err)
	}
}

func TestAWorkerOutlivesTheThreadThatOpenedIt(t *testing.T) {
	for range 3 { // Go keeps its main thread, which one of these may get
		opened := make(chan *worker.Worker)
		go func() {
			runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
			w, _ := worker.Open(t.Context(), worker.Options{Command: "exec " + fakeWorker()})
			opened <- w
		}()
		w := <-opened
		if w == nil {
			t.Fatal("the worker does not open")
		}
		time.Sleep(50 * time.Millisecond)
		if _, err := w.Run(t.Context(), order("")); err != nil {
			t.Error(err)
		}
		w.Close()
	}
}

func TestAnOldWorkerIsRefusedWithAMend(t *testing.T) {
	// That is what the first release says to a frame of a later one.
	const old = "echo 'glcheck-gpu: glcheck and glcheck-gpu are of different releases (protocols 2 and 1)' >&2; exit 1"
	for _, command := range []string{old, "echo glcheck-gpu protocol 2.00000000; cat >/dev/null"} {
		_, err := worker.Open(t.Context(), worker.Options{Command: command})
		if refusal, ok := errors.AsType[*scene.Refusal](err); !ok || !strings.Contains(refusal.Mend, "both from one release") {
			t.Errorf("%s: got %v", command, err)
		}
	}
}

func TestNoWorkerOutlivesGlcheck(t *testing.T) {
	w := openFake(t)
	w.Close()
	expectGone(t, w.Driver().Context)

	glcheck := exec.Command(os.Args[0], "as-glcheck")
	output, err := glcheck.StdoutPipe()
	err = errors.Join(err, glcheck.Start())
	if err != nil {
		t.Fatal(err)
	}
	var pid string
	if _, err := fmt.Fscan(output, &pid); err != nil {
		t.Error(err)
	}
	_, _ = glcheck.Process.Kill(), glcheck.Wait()
	expectGone(t, pid)
}

func TestAWorkerThatCannotServeIsRefused(t *testing.T) {
	for command, reason := range map[string]string{
		filepath.Join(t.TempDir(), "none"):            "exit status 127",
		"echo no such host >&2; exit 255":             "no such host",
		"echo glcheck-gpu protocol 0; cat >/dev/null": "different releases",
		"yes": "floods",
	} {
		_, err := worker.Open(t.Context(), worker.Options{Command: command})
		if refusal, ok := errors.AsType[*scene.Refusal](err); !ok || !strings.Contains(refusal.Reason, reason) || refusal.Mend == "" {
			t.Errorf("%s: got %v, want %q", command, err, reason)
		}
	}
}

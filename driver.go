package glcheck

import (
	"context"

	"github.com/glcheck/glcheck/internal/device/connection"
	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/internal/device/recording"
	"github.com/glcheck/glcheck/internal/device/worker"
)

// A Driver is an OpenGL driver in a process of its own, or a recording of one. Any
// number of checks may share it, and one that crashes is started again. It has two methods:
//
//	Info() *scene.Driver // what it reports of itself
//	Close()
type Driver = connection.Driver

// DriverOptions say which driver to open. The zero value opens this machine's driver, and prefers hardware to
// software.
type DriverOptions struct {
	// Worker is a shell command that starts glcheck-gpu, such as "ssh rig glcheck-gpu".
	// By default that program is sought beside this one, and then on PATH.
	Worker string
}

// OpenDriver opens a driver. If there is none, the error is a [*scene.Refusal] that says what to do. The
// context applies only to opening: the driver stays open until it is closed.
func OpenDriver(ctx context.Context, options DriverOptions) (*Driver, error) {
	w, err := worker.Open(ctx, worker.Options{Command: options.Worker, Context: protocol.Auto, Device: -1})
	if err != nil {
		return nil, err
	}
	return connection.To(w, nil, w.Close), nil
}

// OpenRecording opens a file that `glcheck record` has written.
func OpenRecording(file string) (*Driver, error) {
	player, err := recording.Open(file)
	if err != nil {
		return nil, err
	}
	return connection.To(player, player.Control, nil), nil
}

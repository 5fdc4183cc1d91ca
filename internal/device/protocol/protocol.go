// Package protocol is the conversation between glcheck and its worker.
//
// Each Request gets one Reply. Every message carries the protocol version and a
// checksum, so that no accident on the way can pass for a driver's result.
package protocol

import "github.com/glcheck/glcheck/scene"

// Version rises with every release that changes the messages, the scene types in them,
// or their meaning. TestTheTypesBelongToTheVersion says what to do.
const Version = 2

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

// A Context names a gpu.Context, for programs that cannot link that package.
type Context string

// The ways to obtain a context.
const (
	Auto Context = "auto"
	EGL  Context = "egl"
	GLFW Context = "glfw"
)

// A Request holds the fields that its kind needs.
type Request struct {
	Kind Kind

	Context Context // Open
	Device  int     // Open

	Layout  scene.Layout // MeasurePattern
	Samples int          // SampleCount
	Format  scene.Format // SampleCount

	Scene *scene.Scene // Run
}

// A Reply holds the answer to a request, a refusal or a fault.
type Reply struct {
	Refusal *scene.Refusal
	Fault   string // the driver misbehaved, and the worker must not be used again
	Spoilt  bool   // the answer is valid, but the context must not be used again, as after GL_OUT_OF_MEMORY

	Driver  scene.Driver
	Devices []string
	Number  int // sub-pixel bits, subgroup size or sample count
	Ties    scene.Ties
	Pattern scene.SamplePattern
	Capture *scene.Capture
}

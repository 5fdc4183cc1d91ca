package hazard

import (
	"github.com/glcheck/glcheck/scene"
)

// A Consumer is a part of OpenGL that accesses memory without a shader.
type Consumer uint8

// The consumers.
const (
	Records Consumer = iota
	Parameter
	Indices
	Attributes
	BufferUpdate
	TextureUpdate
	Framebuffer
	PixelBuffer
	QueryResult
	hostMapping
)

// consumers gives for each the barrier bit that it needs, the rule that says so, and a verb for findings.
var consumers = [...]struct {
	barrier scene.Barrier
	rule    scene.RuleID
	does    string
}{
	Records:       {scene.CommandBarrier, "MEM-1", "takes its commands from"},
	Parameter:     {scene.CommandBarrier, "MEM-1", "takes its draw count from"},
	Indices:       {scene.ElementArrayBarrier, "MEM-1", "takes its indices from"},
	Attributes:    {scene.VertexAttribArrayBarrier, "MEM-1", "takes its vertices from"},
	BufferUpdate:  {scene.BufferUpdateBarrier, "MEM-2", "uses"},
	TextureUpdate: {scene.TextureUpdateBarrier, "MEM-2", "uses"},
	Framebuffer:   {scene.FramebufferBarrier, "MEM-2", "attaches"},
	PixelBuffer:   {scene.PixelBufferBarrier, "MEM-2", "transfers pixels through"},
	QueryResult:   {scene.QueryBufferBarrier, "MEM-2", "stores the result of a query in"},
	hostMapping:   {scene.ClientMappedBufferBarrier, "MEM-2", "changes mapped memory of"},
}

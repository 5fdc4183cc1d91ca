package scene

import "strings"

// A Barrier is a set of glMemoryBarrier bits. The values are OpenGL's own.
type Barrier uint32

// The barrier bits.
const (
	VertexAttribArrayBarrier  Barrier = 0x0001
	ElementArrayBarrier       Barrier = 0x0002
	UniformBarrier            Barrier = 0x0004
	TextureFetchBarrier       Barrier = 0x0008
	ShaderImageAccessBarrier  Barrier = 0x0020
	CommandBarrier            Barrier = 0x0040
	PixelBufferBarrier        Barrier = 0x0080
	TextureUpdateBarrier      Barrier = 0x0100
	BufferUpdateBarrier       Barrier = 0x0200
	FramebufferBarrier        Barrier = 0x0400
	TransformFeedbackBarrier  Barrier = 0x0800
	AtomicCounterBarrier      Barrier = 0x1000
	ShaderStorageBarrier      Barrier = 0x2000
	ClientMappedBufferBarrier Barrier = 0x4000
	QueryBufferBarrier        Barrier = 0x8000
	AllBarriers               Barrier = 0xFFFFFFFF
)

var barrierBits = map[string]Barrier{
	"vertex_attrib_array":  VertexAttribArrayBarrier,
	"element_array":        ElementArrayBarrier,
	"uniform":              UniformBarrier,
	"texture_fetch":        TextureFetchBarrier,
	"shader_image_access":  ShaderImageAccessBarrier,
	"command":              CommandBarrier,
	"pixel_buffer":         PixelBufferBarrier,
	"texture_update":       TextureUpdateBarrier,
	"buffer_update":        BufferUpdateBarrier,
	"framebuffer":          FramebufferBarrier,
	"transform_feedback":   TransformFeedbackBarrier,
	"atomic_counter":       AtomicCounterBarrier,
	"shader_storage":       ShaderStorageBarrier,
	"client_mapped_buffer": ClientMappedBufferBarrier,
	"query_buffer":         QueryBufferBarrier,
	"all":                  AllBarriers,
}

// ParseBarrier reads one bit, named as in a scene file or as in OpenGL.
func ParseBarrier(name string) (Barrier, bool) {
	name = strings.TrimPrefix(strings.ToLower(name), "gl_")
	name = strings.TrimSuffix(strings.TrimSuffix(name, "_barrier_bit"), "_barrier_bits")
	bit, ok := barrierBits[name]
	return bit, ok
}

// String returns the bits as a scene file names them, joined by commas.
func (b Barrier) String() string {
	if b == AllBarriers {
		return "all"
	}
	var names []string
	for _, name := range sortedKeys(barrierBits) {
		if bit := barrierBits[name]; b&bit == bit {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

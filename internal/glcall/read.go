package glcall

import (
	"fmt"
	"math"

	"github.com/glcheck/glcheck/scene"
)

// Settle returns the calls that come between the last step and reading the results.
func (l *List) Settle() []Call {
	b, units := l.builder, 0
	for p := range b.state {
		if unit, isUnit := p.which[0].(Int); isUnit && p.function == "glBindImageTexture" {
			units = max(units, int(unit)+1)
		}
	}
	if units > 0 { // NVIDIA may crash in reading a texture that is still bound to an image unit (docs/driver-bugs.md)
		b.call("glBindImageTextures", ints(0, units), null)
	}
	b.call("glMemoryBarrier", barrierBits(scene.AllBarriers))
	return b.take()
}

// A Reading brings some of a resource into memory.
type Reading struct {
	Into *Memory

	// First and Count are the texels or samples of an image that it holds, each Stride bytes long.
	First, Count, Stride int

	// Fields says where each channel of the image's format lies in those bytes, and as what
	// number. A channel that another reading holds has no bits.
	Fields []scene.Channel

	resource string
	texels   box // of an image with one sample
}

// Readings returns the readings that together hold a buffer or an image.
func (l *List) Readings(resource string) (readings []Reading) {
	s := l.builder.scene
	m := s.Images[resource]
	switch {
	case m == nil:
		return []Reading{{Into: &Memory{Name: resource, Size: s.Buffers[resource].Size()}, resource: resource}}
	case m.Samples > 1:
		return sampleReadings(resource, m)
	}
	for level := range m.Levels {
		for _, x := range l.builder.boxOf(scene.Part{Resource: resource, View: scene.View{Level: level}}, nil).faces() {
			into, first := &Memory{Name: resource, Size: x.bytes()}, m.Level(level).Index(0, 0, x.layer)
			readings = append(readings, Reading{into, first, x.count(), m.Format.TexelBytes(), m.Format.Channels(), resource, x})
		}
	}
	return readings
}

// Read returns the calls of a reading. It fails if the driver rejects the shader that reads samples.
func (l *List) Read(r Reading) ([]Call, error) {
	b := l.builder
	switch m := b.scene.Images[r.resource]; {
	case m == nil:
		b.call("glGetNamedBufferSubData", b.objects[r.resource], ints(0, r.Into.Size), r.Into)
	case m.Samples > 1:
		return b.readSamples(r, m)
	default:
		b.resetParameters(r.texels.texture)
		r.texels.load(&b.current, r.Into)
	}
	return b.take(), nil
}

// OpenGL has no call that returns the samples of a texture, so a shader fetches them.
const sampleReader = `#version 450
layout(local_size_x = 64) in;
layout(binding = 0) uniform %[1]ssampler2DMS%[2]s source;
layout(std430, binding = 0) writeonly buffer Samples { %[1]svec4 samples[]; };
layout(location = 0) uniform ivec2 range; // first, count
void main() {
    int index = int(gl_GlobalInvocationID.x), count = textureSamples(source);
    ivec2 size = textureSize(source).xy;
    int row = (range.x + index) / size.x, plane = row / size.y;
    ivec3 texel = ivec3((range.x + index) %% size.x, row %% size.y, plane / count);
    if (index < range.y) samples[index] = texelFetch(source, texel%[3]s, plane %% count);
}
`

const (
	samplesPerFetch = 1 << 20 // keeps the reader's buffer at 16 MiB, well within every driver's limit
	fetchedBytes    = 16      // four components
	readerGroupSize = 64
)

// SampleReaderName is the name under which a [Linker] gets the programs that read samples.
const SampleReaderName = "reader"

func sampleReadings(name string, m *scene.Image) (readings []Reading) {
	channels, passes := m.Format.Channels(), 1
	if m.Format.IsDepth() {
		passes = len(channels) // a sampler sees either depth or stencil
	}
	for pass := range passes {
		fields := make([]scene.Channel, len(channels))
		for i := range len(channels) / passes {
			fields[pass+i] = scene.Channel{Number: shaderNumber(channels[pass]), Word: uint8(i)}
		}
		for first := 0; first < m.Texels(); first += samplesPerFetch {
			count := min(m.Texels()-first, samplesPerFetch)
			readings = append(readings, Reading{&Memory{Name: name, Size: fetchedBytes * count}, first, count, fetchedBytes, fields, name, box{}})
		}
	}
	return readings
}

func (b *builder) readSamples(r Reading, m *scene.Image) ([]Call, error) {
	stencil, number := r.Fields[0].Bits == 0, r.Fields[0].Number
	if stencil {
		number = scene.Uint
	}
	reader := b.sampleReader(number, m.Shape == scene.Array)
	if reader == nil {
		return nil, fmt.Errorf("the driver rejects the shader that reads the samples of %s back", r.resource)
	}
	type fetchBuffer struct{ size int }
	b.prepare = nil // what these calls need has to be made with them
	buffer := shared(b, fetchBuffer{r.Into.Size}, func() *Variable {
		buffer := b.create("Buffers", "fetched", "samples")
		b.prepare.call("glNamedBufferStorage", buffer, Int(r.Into.Size), null, Enum("GL_DYNAMIC_STORAGE_BIT"))
		return buffer
	})
	b.set("glUseProgram", reader.Object)
	b.bindTexture(0, scene.Part{Resource: r.resource, View: scene.View{Format: withoutSRGB(m.Format), Stencil: stencil}}) // a fetch would decode sRGB
	b.bindRange("GL_SHADER_STORAGE_BUFFER", 0, buffer, nil)
	b.call("glUniform2i", ints(0, r.First, r.Count))
	b.call("glDispatchCompute", ints((r.Count+readerGroupSize-1)/readerGroupSize, 1, 1))
	b.call("glMemoryBarrier", barrierBits(scene.AllBarriers))
	b.call("glGetNamedBufferSubData", buffer, ints(0, r.Into.Size), r.Into)
	return append(b.prepare, b.take()...), nil
}

func (b *builder) sampleReader(number scene.Number, layered bool) *Program {
	prefix := map[scene.Number]string{scene.Uint: "u", scene.Int: "i"}[number]
	source := fmt.Sprintf(sampleReader, prefix, "", ".xy")
	if layered {
		source = fmt.Sprintf(sampleReader, prefix, "Array", "")
	}
	return b.link(SampleReaderName, &scene.Program{Shaders: []scene.Shader{scene.NewShader(scene.Compute, source, scene.Position{})}})
}

// Store puts what a reading of an image has brought into the image's content.
func (r *Reading) Store(format scene.Format, content scene.Words) {
	channels, words := format.Channels(), format.TexelWords()
	read := make(scene.Words, (r.Stride+3)/4)
	for i := range r.Count {
		copy(read.Bytes(), r.Into.Bytes[i*r.Stride:][:r.Stride])
		for c, field := range r.Fields {
			if field.Bits == 0 {
				continue
			}
			code := field.Get(read)
			if field.Number != channels[c].Number && !field.IsInteger() {
				code = channels[c].Code(float64(math.Float32frombits(code)))
			}
			channels[c].Set(content[(r.First+i)*words:], code&channels[c].Mask())
		}
	}
}

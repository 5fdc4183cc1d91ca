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

// A Reading is the calls that bring some of a resource into memory.
type Reading struct {
	Calls []Call
	Into  *Memory

	// First and Count are the texels or samples of an image that it holds, each Stride bytes long.
	First, Count, Stride int

	// Fields says where each channel of the image's format lies in those bytes, and as what
	// number. A channel that another reading holds has no bits.
	Fields []scene.Channel
}

// Read returns the readings of a buffer or an image. Their calls are to be made in order.
// It fails if the driver rejects the shader that reads samples.
func (l *List) Read(resource string) ([]Reading, error) {
	b := l.builder
	m := b.scene.Images[resource]
	if m == nil {
		into := &Memory{Name: resource, Size: b.scene.Buffers[resource].Size()}
		b.call("glGetNamedBufferSubData", b.objects[resource], ints(0, into.Size), into)
		return []Reading{{Calls: b.take(), Into: into}}, nil
	}
	if m.Samples > 1 {
		return b.readSamples(resource, m)
	}
	readings := make([]Reading, m.Levels)
	for level := range readings {
		x := b.boxOf(scene.Part{Resource: resource, View: scene.View{Level: level}}, nil)
		into := &Memory{Name: resource, Size: x.bytes()}
		b.plain(x.texture)
		x.load(&b.current, into)
		readings[level] = Reading{b.take(), into, m.Level(level).First, x.count(), m.Format.TexelBytes(), m.Format.Channels()}
	}
	return readings, nil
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
const SampleReaderName = "sample reader"

func (b *builder) readSamples(name string, m *scene.Image) (readings []Reading, err error) {
	prepared := len(b.prepare)
	buffer := b.create("Buffers", name, "samples")
	b.prepare.call("glNamedBufferStorage", buffer, Int(fetchedBytes*min(m.Texels(), samplesPerFetch)), null, Int(0))
	view := scene.View{Format: withoutSRGB(m.Format)} // a fetch would decode sRGB
	b.texture(b.aliasOf(scene.Part{Resource: name, View: view}))
	b.current = append(b.current, b.prepare[prepared:]...) // the list's preparation is over

	channels, passes := m.Format.Channels(), 1
	if m.Format.IsDepth() {
		passes = len(channels) // a sampler sees either depth or stencil
	}
	for pass := range passes {
		fields, number := make([]scene.Channel, len(channels)), shaderNumber(channels[pass])
		for i := range len(channels) / passes {
			fields[pass+i] = scene.Channel{Number: number, Word: uint8(i)}
		}
		reader := b.sampleReader(number, m.Shape == scene.Array)
		if reader == nil {
			return nil, fmt.Errorf("the driver rejects the shader that reads the samples of %s back", name)
		}
		view.Stencil = pass > 0
		b.set("glUseProgram", reader.Object)
		b.bindTexture(0, scene.Part{Resource: name, View: view})
		b.bindRange("GL_SHADER_STORAGE_BUFFER", 0, buffer, nil)
		for first := 0; first < m.Texels(); first += samplesPerFetch {
			count := min(m.Texels()-first, samplesPerFetch)
			into := &Memory{Name: name, Size: fetchedBytes * count}
			b.call("glUniform2i", ints(0, first, count))
			b.call("glDispatchCompute", ints((count+readerGroupSize-1)/readerGroupSize, 1, 1))
			b.call("glMemoryBarrier", barrierBits(scene.AllBarriers))
			b.call("glGetNamedBufferSubData", buffer, ints(0, into.Size), into)
			readings = append(readings, Reading{b.take(), into, first, count, fetchedBytes, fields})
		}
	}
	return readings, nil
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

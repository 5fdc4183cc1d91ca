package gpu

import (
	"fmt"
	"math"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

func (r *run) readImage(name string) (scene.Words, error) {
	m, id := r.scene.Images[name], r.textures[name]
	content := make(scene.Words, m.Texels()*m.Format.TexelWords())
	if m.Samples == 1 {
		t := transferOf(m.Format)
		for level := range m.Levels {
			texels := levelContent(m, content, level)
			gl.GetTextureImage(id, int32(level), t.format, t.dataType, int32(4*len(texels)), gl.Ptr(texels))
			t.widen(texels)
		}
		return content, nil
	}
	channels := m.Format.Channels()
	if m.Format != scene.Depth24Stencil8 {
		return content, r.readSamples(m, id, channels, content)
	}
	if err := r.readSamples(m, id, channels[:1], content); err != nil {
		return nil, err
	}
	gl.TextureParameteri(id, gl.DEPTH_STENCIL_TEXTURE_MODE, gl.STENCIL_INDEX)
	return content, r.readSamples(m, id, channels[1:], content)
}

// A sampleKind is the prefix of the sampler type that reads a format.
type sampleKind string

// OpenGL has no call that returns the samples of a texture, so a shader fetches them.
const sampleReader = `#version 450
layout(local_size_x = 64) in;
layout(binding = 0) uniform %[1]ssampler2DMS source;
layout(std430, binding = 0) writeonly buffer Samples { %[1]svec4 samples[]; };
layout(location = 0) uniform int first;
layout(location = 1) uniform int count;

void main() {
    int index = int(gl_GlobalInvocationID.x);
    ivec2 size = textureSize(source);
    int row = (first + index) / size.x;
    if (index < count)
        samples[index] = texelFetch(source, ivec2((first + index) %% size.x, row %% size.y), row / size.y);
}
`

// samplesPerFetch keeps the reader's buffer at 16 MiB, well within every driver's limit.
const samplesPerFetch = 1 << 20

func (r *run) readSamples(m *scene.Image, texture uint32, channels []scene.Channel, content scene.Words) error {
	kind := map[scene.Encoding]sampleKind{scene.Unsigned: "u", scene.Signed: "i"}[channels[0].Encoding]
	if r.readers[kind] == 0 {
		id, err := link([]scene.Shader{scene.NewShader(scene.Compute, fmt.Sprintf(sampleReader, kind), scene.Position{})})
		if err != nil {
			return fmt.Errorf("the driver rejects the shader that reads samples back: %w", err)
		}
		r.readers[kind] = id
	}
	fetched := make(scene.Words, 4*min(m.Texels(), samplesPerFetch))
	buffer, words := r.newBuffer(fetched.Bytes()), m.Format.TexelWords()
	gl.UseProgram(r.readers[kind])
	gl.BindTextureUnit(0, texture)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, 0, buffer)
	for first := 0; first < m.Texels(); first += samplesPerFetch {
		count := min(m.Texels()-first, samplesPerFetch)
		gl.Uniform1i(0, int32(first))
		gl.Uniform1i(1, int32(count))
		gl.DispatchCompute(uint32(count+63)/64, 1, 1)
		gl.MemoryBarrier(gl.ALL_BARRIER_BITS)
		gl.GetNamedBufferSubData(buffer, 0, 16*count, gl.Ptr(fetched))
		for i := range count {
			for c, channel := range channels {
				channel.Set(content[(first+i)*words:], storedCode(channel.Number, fetched[4*i+c]))
			}
		}
	}
	return nil
}

// storedCode recovers the code that a fetched value came from.
func storedCode(number scene.Number, fetched uint32) uint32 {
	if number.IsInteger() || number == scene.Float {
		return fetched & number.Mask()
	}
	return number.Code(float64(math.Float32frombits(fetched)))
}

package gpu

import (
	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// A transferFormat moves texels in their own layout, so that nothing is converted.
type transferFormat struct {
	format, dataType uint32
	bytes            int
}

func transferOf(f scene.Format) transferFormat {
	channels := f.Channels()
	t := transferFormat{dataType: dataType(channels[0].Number)}
	for _, channel := range channels {
		t.bytes += int(channel.Bits)
	}
	t.bytes /= 8
	switch {
	case f == scene.Depth32F:
		t.format = gl.DEPTH_COMPONENT
	case f == scene.Depth24Stencil8:
		t.format = gl.DEPTH_STENCIL
	case f.IsInteger():
		t.format = [...]uint32{1: gl.RED_INTEGER, 2: gl.RG_INTEGER, 4: gl.RGBA_INTEGER}[len(channels)]
	default:
		t.format = [...]uint32{1: gl.RED, 2: gl.RG, 3: gl.RGB, 4: gl.RGBA}[len(channels)]
	}
	return t
}

// tight returns texels without the padding that a scene gives to small ones.
func (t transferFormat) tight(content scene.Words) []byte {
	if t.bytes >= 4 {
		return content.Bytes()
	}
	packed := make([]byte, 0, t.bytes*len(content))
	for i := range content {
		packed = append(packed, content.Bytes()[4*i:][:t.bytes]...)
	}
	return packed
}

// widen is the inverse of tight, in place.
func (t transferFormat) widen(content scene.Words) {
	for i := len(content) - 1; t.bytes < 4 && i >= 0; i-- {
		var texel [4]byte
		copy(texel[:t.bytes], content.Bytes()[t.bytes*i:])
		copy(content.Bytes()[4*i:], texel[:])
	}
}

func textureTarget(m *scene.Image) uint32 {
	switch {
	case m.Samples > 1:
		return gl.TEXTURE_2D_MULTISAMPLE
	case m.Shape == scene.Array:
		return gl.TEXTURE_2D_ARRAY
	case m.Shape == scene.Volume:
		return gl.TEXTURE_3D
	}
	return gl.TEXTURE_2D
}

func levelContent(m *scene.Image, content scene.Words, level int) scene.Words {
	l, words := m.Level(level), m.Format.TexelWords()
	return content[l.First*words:][:l.Texels()*words]
}

func (r *run) newTexture(m *scene.Image) uint32 {
	var id uint32
	gl.CreateTextures(textureTarget(m), 1, &id)
	r.later(func() { gl.DeleteTextures(1, &id) })
	format, width, height := internalFormats[m.Format], int32(m.Width), int32(m.Height)
	switch {
	case m.Samples > 1:
		gl.TextureStorage2DMultisample(id, int32(m.Samples), format, width, height, true)
		clearTexture(id, m.Format, m.Fill)
		return id
	case m.Shape == scene.Flat:
		gl.TextureStorage2D(id, int32(m.Levels), format, width, height)
	default:
		gl.TextureStorage3D(id, int32(m.Levels), format, width, height, int32(m.Layers))
	}
	content, t := m.Initial(), transferOf(m.Format)
	for level := range m.Levels {
		l, texels := m.Level(level), gl.Ptr(t.tight(levelContent(m, content, level)))
		if m.Shape == scene.Flat {
			gl.TextureSubImage2D(id, int32(level), 0, 0, int32(l.Width), int32(l.Height), t.format, t.dataType, texels)
		} else {
			gl.TextureSubImage3D(id, int32(level), 0, 0, 0, int32(l.Width), int32(l.Height), int32(l.Planes), t.format, t.dataType, texels)
		}
	}
	setSampler(id, m)
	return id
}

func setSampler(id uint32, m *scene.Image) {
	s := m.Sampler
	gl.TextureParameteri(id, gl.TEXTURE_MIN_FILTER, filters[[2]scene.Filter{s.Min, s.Mip}])
	gl.TextureParameteri(id, gl.TEXTURE_MAG_FILTER, filters[[2]scene.Filter{s.Mag}])
	for axis, name := range []uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.TextureParameteri(id, name, wraps[s.Wrap[axis]])
	}
	if m.Format.IsInteger() {
		gl.TextureParameterIuiv(id, gl.TEXTURE_BORDER_COLOR, &convert(s.Border[:], scene.Uint.Code)[0])
	} else {
		gl.TextureParameterfv(id, gl.TEXTURE_BORDER_COLOR, &convert(s.Border[:], toFloat)[0])
	}
}

func clearTexture(id uint32, format scene.Format, value []float64) {
	t := transferOf(format)
	gl.ClearTexImage(id, 0, t.format, t.dataType, gl.Ptr(format.Texel(value)))
}

func toFloat(value float64) float32 { return float32(value) }

func convert[T float32 | uint32](values []float64, one func(float64) T) []T {
	converted := make([]T, len(values))
	for i, value := range values {
		converted[i] = one(value)
	}
	return converted
}

// SampleCount returns the number of samples that the driver gives an image of a
// format for which some are asked (SM-16), or 0 if it has none to give. An
// empty format stands for a framebuffer with no attachments.
func (d *Device) SampleCount(format scene.Format, asked int) int {
	var id uint32
	var samples int32
	if format == "" {
		gl.CreateFramebuffers(1, &id)
		defer gl.DeleteFramebuffers(1, &id)
		setDefaultSize(id, 1, 1, asked)
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, id)
		settleFramebuffer()
		gl.GetIntegerv(gl.SAMPLES, &samples)
	} else {
		gl.CreateTextures(gl.TEXTURE_2D_MULTISAMPLE, 1, &id)
		defer gl.DeleteTextures(1, &id)
		gl.TextureStorage2DMultisample(id, int32(asked), internalFormats[format], 1, 1, true)
		gl.GetTextureLevelParameteriv(id, 0, gl.TEXTURE_SAMPLES, &samples)
	}
	if takeError() != scene.NoError {
		return 0
	}
	return int(samples)
}

// settleFramebuffer uses the bound framebuffer. Until then Mesa reports no
// samples for one that has no attachments.
func settleFramebuffer() { gl.Clear(gl.COLOR_BUFFER_BIT) }

package gpu

import (
	"slices"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// SampleCount returns the number of samples that an image of a format really gets when a count
// is asked for. A driver may round it up (SM-16). It returns 0 if the request fails. An
// empty format stands for a framebuffer with no attachments.
func (d *Device) SampleCount(format scene.Format, asked int) int {
	var id uint32
	var samples int32
	if format == "" {
		gl.CreateFramebuffers(1, &id)
		defer gl.DeleteFramebuffers(1, &id)
		gl.NamedFramebufferParameteri(id, gl.FRAMEBUFFER_DEFAULT_WIDTH, 1)
		gl.NamedFramebufferParameteri(id, gl.FRAMEBUFFER_DEFAULT_HEIGHT, 1)
		if asked > 1 {
			gl.NamedFramebufferParameteri(id, gl.FRAMEBUFFER_DEFAULT_SAMPLES, int32(asked))
			gl.NamedFramebufferParameteri(id, gl.FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS, gl.TRUE)
		}
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, id)
		settleFramebuffer()
		gl.GetIntegerv(gl.SAMPLES, &samples)
	} else {
		gl.CreateTextures(gl.TEXTURE_2D_MULTISAMPLE, 1, &id)
		defer gl.DeleteTextures(1, &id)
		gl.TextureStorage2DMultisample(id, int32(asked), internalFormat(format), 1, 1, true)
		gl.GetTextureLevelParameteriv(id, 0, gl.TEXTURE_SAMPLES, &samples)
	}
	if d.takeError() != scene.NoError {
		return 0
	}
	return int(samples)
}

// settleFramebuffer uses the bound framebuffer. Until then Mesa reports no
// samples for one that has no attachments.
func settleFramebuffer() { gl.Clear(gl.COLOR_BUFFER_BIT) }

// nonconformantSamples returns the sample counts that the driver itself declares not to conform.
func (d *Device) nonconformantSamples() (counts []int) {
	if !d.driver.Has("GL_NV_internalformat_sample_query") {
		return nil
	}
	var offered [scene.MaxSampleCount]int32 // the driver leaves the rest at zero
	gl.GetInternalformativ(gl.TEXTURE_2D_MULTISAMPLE, gl.RGBA8, gl.SAMPLES, int32(len(offered)), &offered[0])
	for _, samples := range offered {
		conformant := int32(gl.TRUE)
		if samples > 1 {
			gl.GetInternalformatSampleivNV(gl.TEXTURE_2D_MULTISAMPLE, gl.RGBA8, samples, gl.CONFORMANT_NV, 1, &conformant)
		}
		if conformant == gl.FALSE {
			counts = append(counts, int(samples))
		}
	}
	d.takeError() // if the query fails, the count is taken to conform
	slices.Sort(counts)
	return counts
}

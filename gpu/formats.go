package gpu

import (
	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

func internalFormat(format scene.Format) uint32 {
	value, _ := enumValue(glcall.InternalFormat(format)) // the driver rejects the 0 of an unknown one
	return value
}

// formatLacks tries every format. A real texture tells more than glGetInternalformativ,
// which Mesa answers with full support for nearly all.
func (d *Device) formatLacks() map[scene.Format]scene.FormatLack {
	lacks := map[scene.Format]scene.FormatLack{}
	for _, format := range scene.Formats() {
		if lack := d.formatLack(format); lack != "" {
			lacks[format] = lack
		}
	}
	return lacks
}

func (d *Device) formatLack(format scene.Format) scene.FormatLack {
	var texture, framebuffer uint32
	gl.CreateTextures(gl.TEXTURE_2D, 1, &texture)
	defer gl.DeleteTextures(1, &texture)
	gl.TextureStorage2D(texture, 1, internalFormat(format), 4, 4)
	switch {
	case d.takeError() != scene.NoError:
		return scene.AbsentFormat
	case format.IsCompressed():
		return ""
	}
	sizes, attachment := []uint32{gl.TEXTURE_RED_SIZE, gl.TEXTURE_GREEN_SIZE, gl.TEXTURE_BLUE_SIZE, gl.TEXTURE_ALPHA_SIZE}, uint32(gl.COLOR_ATTACHMENT0)
	switch {
	case format.HasDepth():
		sizes, attachment = []uint32{gl.TEXTURE_DEPTH_SIZE, gl.TEXTURE_STENCIL_SIZE}, gl.DEPTH_ATTACHMENT
	case format.HasStencil():
		sizes, attachment = []uint32{gl.TEXTURE_STENCIL_SIZE}, gl.STENCIL_ATTACHMENT
	}
	for i, channel := range format.Channels() {
		var bits int32
		gl.GetTextureLevelParameteriv(texture, 0, sizes[i], &bits)
		if bits != int32(channel.Bits) {
			return scene.ResizedFormat
		}
	}
	gl.CreateFramebuffers(1, &framebuffer)
	defer gl.DeleteFramebuffers(1, &framebuffer)
	gl.NamedFramebufferTexture(framebuffer, attachment, texture, 0)
	if gl.CheckNamedFramebufferStatus(framebuffer, gl.DRAW_FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		return scene.UnrenderableFormat
	}
	return ""
}

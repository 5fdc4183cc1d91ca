package apitrace_test

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// show paints and probes a lookup through the sampler s.
func (a *app) show(sampler, lookup string) {
	a.painter("uniform "+sampler+" s;", lookup)
	a.paint()
	a.probe(0, 0)
}

func (a *app) showLevel(level string) { a.show("sampler2D", "textureLod(s, vec2(0.5), "+level+")") }

func (a *app) unfiltered(target int) {
	a.Call("glTexParameteri", target, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	a.Call("glTexParameterf", target, gl.TEXTURE_MAG_FILTER, float32(gl.NEAREST))
}

func (a *app) readTexture(target int) {
	a.Call("glGetTexImage", target, 0, gl.RGBA, gl.UNSIGNED_BYTE, pointer(0x99))
}

// renderTo binds a new framebuffer with level 0 of texture 1.
func (a *app) renderTo(target int) {
	a.Call("glGenFramebuffersEXT", 1, []int{1})
	a.Call("glBindFramebufferEXT", gl.FRAMEBUFFER, 1)
	a.Call("glFramebufferTexture2DEXT", gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, target, 1, 0)
}

var textureExamples = []example{
	{name: "levels in any order", want: []uint32{red, green, blue}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.level(gl.TEXTURE_2D, 2, 1, blue)
		a.level(gl.TEXTURE_2D, 0, 4, red)
		a.level(gl.TEXTURE_2D, 1, 2, green)
		a.showLevel("0")
		a.showLevel("1")
		a.showLevel("2")
	}},
	{name: "a missing level", want: []uint32{black, red}, remarks: []string{"`s` texture 1 (\"wall\"), which is incomplete: its minification filter needs levels 0 to 1, and level 1"}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.Call("glObjectLabel", gl.TEXTURE, 1, 4, "wallpaper")
		a.level(gl.TEXTURE_2D, 0, 2, red)
		a.showLevel("0")
		a.Call("glTexParameteri", gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0)
		a.showLevel("0")
	}},
	{name: "the base level", want: []uint32{green}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.level(gl.TEXTURE_2D, 0, 7, red)
		a.level(gl.TEXTURE_2D, 3, 1, green)
		a.Call("glTextureParameteriEXT", 1, gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, 3)
		a.showLevel("0")
	}},
	{name: "mipmaps of what has been drawn", want: []uint32{green}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.Call("glTexImage2D", gl.TEXTURE_2D, 0, gl.RGBA8, 4, 4, 0, gl.RGBA, gl.FLOAT, nil)
		a.renderTo(gl.TEXTURE_2D)
		a.clear(0, 1, 0)
		a.Call("glBindFramebuffer", gl.FRAMEBUFFER, 0)
		a.Call("glGenerateMipmap", gl.TEXTURE_2D)
		a.showLevel("2")
	}},
	{name: "a sampler object", want: []uint32{blue}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.level(gl.TEXTURE_2D, 0, 2, red)
		a.Call("glCreateSamplers", 1, []int{1})
		a.Call("glSamplerParameteri", 1, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		a.Call("glSamplerParameteri", 1, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_BORDER)
		a.Call("glSamplerParameteriv", 1, gl.TEXTURE_BORDER_COLOR, []int{0, 0, 1<<31 - 1, 1<<31 - 1})
		a.Call("glBindSamplers", 0, 1, []int{1})
		a.show("sampler2D", "texture(s, vec2(3, 0.5))")
	}},
	{name: "luminance and alpha, then a swizzle", start: compatibilityApp, want: []uint32{0x22111111, 0x22111122}, calls: func(a *app) {
		a.Call("glTexImage2D", gl.TEXTURE_2D, 0, gl.LUMINANCE_ALPHA, 1, 1, 0, gl.LUMINANCE_ALPHA, gl.UNSIGNED_BYTE, []byte{0x11, 0x22})
		a.showLevel("0")
		a.Call("glTexParameteri", gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_R, gl.ALPHA)
		a.showLevel("0")
	}},
	{name: "in OpenGL ES, floats make an unsized format a float", want: []uint32{0xFF}, calls: func(a *app) {
		a.Returns("OpenGL ES 3.2", "glGetString", gl.VERSION)
		a.Call("glTexImage2D", gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.FLOAT, blob([]float32{4, 0, 0, 0}))
		a.show("sampler2D", "texture(s, vec2(0)) / 4")
	}},
	{name: "pixel store state", want: []uint32{5, 6, 8, 9}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.Call("glPixelStorei", gl.UNPACK_ROW_LENGTH, 3)
		a.Call("glPixelStorei", gl.UNPACK_SKIP_ROWS, 1)
		a.Call("glPixelStorei", gl.UNPACK_SKIP_PIXELS, 1)
		a.Call("glTexImage2D", gl.TEXTURE_2D, 0, gl.RGBA8, 2, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, blob([]uint32{1, 2, 3, 4, 5, 6, 7, 8, 9}))
		a.readTexture(gl.TEXTURE_2D)
	}},
	{name: "pixel buffers", want: []uint32{green, blue, green, blue}, calls: func(a *app) {
		a.buffer(1, []uint32{white, green, red})
		a.texture(1, gl.TEXTURE_2D)
		a.Call("glTexStorage2D", gl.TEXTURE_2D, 1, gl.RGBA8, 2, 1)
		a.Call("glBindBuffer", gl.PIXEL_UNPACK_BUFFER, 1)
		a.Call("glTexSubImage2D", gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pointer(4))
		a.Call("glTexSubImage2D", gl.TEXTURE_2D, 0, 1, 0, 1, 1, gl.BGRA, gl.UNSIGNED_BYTE, pointer(8))
		a.readTexture(gl.TEXTURE_2D)
		a.Call("glBindBuffer", gl.PIXEL_PACK_BUFFER, 1)
		a.Call("glGetTexImage", gl.TEXTURE_2D, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		a.readBuffer(1, 8)
	}},
	{name: "pixels that are rearranged into a buffer are a gap once a command reads them", remarks: []string{"gap: glReadPixels"}, calls: func(a *app) {
		a.buffer(1, make([]uint32, 4))
		a.clear(1, 0, 0)
		a.Call("glBindBuffer", gl.PIXEL_PACK_BUFFER, 1)
		a.Call("glReadPixels", 0, 0, 1, 1, gl.BGRA, gl.UNSIGNED_BYTE, nil)
		a.readBuffer(1, 4)
		a.Call("glCopyNamedBufferSubData", 1, 1, 0, 4, 4)
	}},
	{name: "the faces of a cube", want: []uint32{3, green}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_CUBE_MAP)
		for face := range 6 {
			a.level(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, 0, 1, uint32(face))
		}
		a.show("samplerCube", "texture(s, vec3(0, -1, 0))")
		a.renderTo(gl.TEXTURE_CUBE_MAP_NEGATIVE_Z)
		a.clear(0, 1, 0)
		a.Call("glBindFramebuffer", gl.FRAMEBUFFER, 0)
		a.show("samplerCube", "texture(s, vec3(0, 0, -1))")
	}},
	{name: "a view of one layer", want: []uint32{green, red, blue}, calls: func(a *app) {
		a.Call("glCreateTextures", gl.TEXTURE_2D_ARRAY, 1, []int{1})
		a.Call("glTextureStorage3D", 1, 1, gl.R32UI, 1, 1, 2)
		a.Call("glTextureSubImage3D", 1, 0, 0, 0, 0, 1, 1, 2, gl.RED_INTEGER, gl.UNSIGNED_INT, blob([]uint32{red, green}))
		a.Call("glGenTextures", 1, []int{2})
		a.Call("glTextureView", 2, gl.TEXTURE_2D, 1, gl.RGBA8, 0, 1, 1, 1)
		a.Call("glBindTextureUnit", 0, 2)
		a.showLevel("0")
		a.Call("glClearTexImage", 2, 0, gl.RGB, gl.FLOAT, blob([]float32{0, 0, 1}))
		a.Call("glGetTextureImage", 1, 0, gl.RED_INTEGER, gl.UNSIGNED_INT, 8, pointer(0x99))
	}},
	{name: "the rows of a 1D array are layers", want: []uint32{blue}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_1D_ARRAY)
		a.Call("glTexImage2D", gl.TEXTURE_1D_ARRAY, 0, gl.RGBA8, 1, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, blob([]uint32{red, green}))
		a.Call("glTexSubImage2D", gl.TEXTURE_1D_ARRAY, 0, 0, 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, blob(uint32(blue)))
		a.show("sampler1DArray", "texture(s, vec2(0.5, 1))")
	}},
	{name: "a copy from the window, which is clipped", want: []uint32{white, white, white, red}, calls: func(a *app) {
		a.clear(1, 0, 0)
		a.texture(1, gl.TEXTURE_2D)
		a.level(gl.TEXTURE_2D, 0, 2, white)
		a.Call("glCopyTexSubImage2D", gl.TEXTURE_2D, 0, 0, 0, -1, -1, 2, 2)
		a.readTexture(gl.TEXTURE_2D)
	}},
	{name: "compressed blocks", want: []uint32{red}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.unfiltered(gl.TEXTURE_2D)
		a.Call("glCompressedTexImage2D", gl.TEXTURE_2D, 0, gl.COMPRESSED_RGB_S3TC_DXT1_EXT, 4, 4, 0, 8, blob([]uint32{0xF800, 0}))
		a.showLevel("0")
	}},
	{name: "a compression that scenes lack", remarks: []string{"gap: glCompressedTexImage2D: scenes lack the texture's format [texture-1]"}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.unfiltered(gl.TEXTURE_2D)
		a.Call("glCompressedTexImage2D", gl.TEXTURE_2D, 0, gl.COMPRESSED_RGB8_ETC2, 4, 4, 0, 8, make([]byte, 8))
		a.showLevel("0")
	}},
	{name: "an image unit of one slice", want: []uint32{0, 7}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_3D)
		a.unfiltered(gl.TEXTURE_3D)
		a.Call("glTexImage3D", gl.TEXTURE_3D, 0, gl.RGBA8, 1, 1, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, make([]byte, 8))
		a.Call("glBindImageTexture", 2, 1, 0, false, 1, gl.WRITE_ONLY, gl.R32UI)
		a.compute("layout(binding = 2, r32ui) uniform uimage2D slice;", "imageStore(slice, ivec2(0), uvec4(7));")
		a.dispatch()
		a.Call("glMemoryBarrier", gl.TEXTURE_UPDATE_BARRIER_BIT)
		a.readTexture(gl.TEXTURE_3D)
	}},
	{name: "an image unit reaches the base level of an incomplete texture", want: []uint32{white, 0, 0, 0}, remarks: []string{"which is incomplete"}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.level(gl.TEXTURE_2D, 0, 2, 0)
		a.Call("glBindImageTexture", 0, 1, 0, false, 0, gl.WRITE_ONLY, gl.RGBA8)
		a.compute("layout(rgba8) uniform image2D canvas;", "imageStore(canvas, ivec2(0), vec4(1));")
		a.dispatch()
		a.Call("glMemoryBarrier", gl.TEXTURE_UPDATE_BARRIER_BIT)
		a.readTexture(gl.TEXTURE_2D)
	}},
	{name: "as many samples as the driver has reported", want: []uint32{green}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D_MULTISAMPLE)
		a.Call("glTexImage2DMultisample", gl.TEXTURE_2D_MULTISAMPLE, 2, gl.RGBA8, 1, 1, true)
		a.renderTo(gl.TEXTURE_2D_MULTISAMPLE)
		a.Call("glGetIntegerv", gl.SAMPLES, []int{4})
		a.clear(0, 1, 0)
		a.Call("glBindFramebuffer", gl.FRAMEBUFFER, 0)
		a.show("sampler2DMS", "texelFetch(s, ivec2(0), 3)")
	}},
	{name: "a readback of the framebuffer needs its own barrier bit", remarks: []string{"hazard: MEM-"}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.Call("glTexStorage2D", gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1)
		a.Call("glBindImageTextures", 0, 1, []int{1})
		a.compute("layout(rgba8) uniform image2D canvas;", "imageStore(canvas, ivec2(0), vec4(1));")
		a.dispatch()
		a.Call("glMemoryBarrier", gl.TEXTURE_UPDATE_BARRIER_BIT)
		a.renderTo(gl.TEXTURE_2D)
		a.probe(0, 0)
	}},
	{name: "a buffer texture follows its buffer's new store", want: []uint32{red, green}, calls: func(a *app) {
		a.buffer(1, uint32(red))
		a.texture(1, gl.TEXTURE_BUFFER)
		a.Call("glTexBuffer", gl.TEXTURE_BUFFER, gl.RGBA8, 1)
		a.show("samplerBuffer", "texelFetch(s, 0)")
		a.Call("glNamedBufferData", 1, 4, blob(uint32(green)), gl.STATIC_DRAW)
		a.Call("glDeleteBuffers", 1, []int{1})
		a.show("samplerBuffer", "texelFetch(s, 0)")
	}},
}

func TestTextures(t *testing.T) { runExamples(t, textureExamples) }

func TestLevelsBecomeOneDeclaration(t *testing.T) {
	a := coreApp()
	a.texture(3, gl.TEXTURE_2D)
	a.level(gl.TEXTURE_2D, 0, 2, red)
	a.level(gl.TEXTURE_2D, 1, 1, blue)
	a.Call("glObjectLabel", gl.TEXTURE, 3, -1, "two\nlines")
	a.showLevel("0")
	m := a.run(t).expect(t).scene.Images["texture-3"]
	if !slices.Equal(m.Data, []uint32{red, red, red, red, blue}) || m.Levels != 2 || m.Label != "two lines" {
		t.Errorf("got %+v", m)
	}
}

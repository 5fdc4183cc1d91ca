package glsl

import (
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// BufferShape is the Shape of samplerBuffer and imageBuffer, which no image of a scene has.
const BufferShape scene.Shape = "buffer"

// shapeSuffixes names the shapes as the types do. A multisample type has MS after 2D.
var shapeSuffixes = map[string]scene.Shape{
	"1D": scene.Row, "2D": scene.Flat, "3D": scene.Volume, "Cube": scene.Cube, "2DRect": scene.Rectangle, "Buffer": BufferShape,
	"1DArray": scene.RowArray, "2DArray": scene.Array, "CubeArray": scene.CubeArray, "2DMS": scene.Flat, "2DMSArray": scene.Array,
}

// textureTypes returns every sampler and image type (GLSL 4.60, section 4.1.7).
func textureTypes() (types []*Type) {
	for suffix, shape := range shapeSuffixes {
		multisample := strings.Contains(suffix, "MS")
		for prefix, base := range map[string]Base{"": Float, "i": Int, "u": Uint} {
			types = append(types,
				&Type{Kind: Sampler, Name: prefix + "sampler" + suffix, Base: base, Shape: shape, Multisample: multisample},
				&Type{Kind: Image, Name: prefix + "image" + suffix, Base: base, Shape: shape, Multisample: multisample})
		}
		if !multisample && shape != scene.Volume && shape != BufferShape {
			types = append(types, &Type{Kind: Sampler, Name: "sampler" + suffix + "Shadow", Base: Float, Shape: shape, Shadow: true})
		}
	}
	return types
}

// Dimensions returns the axes of one layer or face of a sampler or an image: 1, 2 or 3.
func (t *Type) Dimensions() int {
	switch t.Shape {
	case scene.Row, scene.RowArray, BufferShape:
		return 1
	case scene.Volume:
		return 3
	}
	return 2
}

// IsLayered reports whether a sampler or an image is an array texture.
func (t *Type) IsLayered() bool {
	return t.Shape == scene.RowArray || t.Shape == scene.Array || t.Shape == scene.CubeArray
}

// IsCube reports whether a sampler or an image is a cube map, or an array of them.
func (t *Type) IsCube() bool { return t.Shape == scene.Cube || t.Shape == scene.CubeArray }

// HasLevels reports whether a sampler's texture may have mip levels, so that
// textureSize and texelFetch take one.
func (t *Type) HasLevels() bool {
	return t.Kind == Sampler && !t.Multisample && t.Shape != scene.Rectangle && t.Shape != BufferShape
}

// Direction returns the components of a texture coordinate without its layer,
// its depth reference and its divisor. A gradient has as many.
func (t *Type) Direction() int {
	if t.IsCube() {
		return 3
	}
	return t.Dimensions()
}

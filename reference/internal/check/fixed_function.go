package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// This file has what the compatibility profile shows of the fixed-function pipeline (GLSL 4.60, sections 7.1.7, 7.2 and 7.4.1).

// maxTextureCoords is gl_MaxTextureCoords. Desktop drivers also have eight lights, clip planes and fixed texture units.
const maxTextureCoords = 8

var fixedFunctionTypes = func() map[string]*glsl.Type {
	types := map[string]*glsl.Type{}
	for name, members := range map[string]string{
		"gl_PointParameters":    "float size sizeMin sizeMax fadeThresholdSize " + prefixed("distance", "Constant Linear Quadratic", "Attenuation"),
		"gl_MaterialParameters": "vec4 emission ambient diffuse specular; float shininess",
		"gl_LightSourceParameters": "vec4 ambient diffuse specular position halfVector; vec3 spotDirection; " +
			"float spotExponent spotCutoff spotCosCutoff " + prefixed("", "constant linear quadratic", "Attenuation"),
		"gl_LightModelParameters": "vec4 ambient",
		"gl_LightModelProducts":   "vec4 sceneColor",
		"gl_LightProducts":        "vec4 ambient diffuse specular",
		"gl_FogParameters":        "vec4 color; float density start end scale",
	} {
		types[name] = builtInStruct(name, members)
	}
	return types
}()

// builtInStruct makes a struct from groups such as "float near far", with semicolons between them.
func builtInStruct(name, members string) *glsl.Type {
	t := &glsl.Type{Kind: glsl.Struct, Name: name}
	for group := range strings.SplitSeq(members, ";") {
		words := strings.Fields(group)
		for _, member := range words[1:] {
			t.Fields = append(t.Fields, glsl.Field{Name: member, Type: glsl.Keywords[words[0]]})
		}
	}
	return t
}

// builtInType returns the type that a text such as vec4[6][] spells. Its arrays are new, so that they can be resized.
func builtInType(text string) *glsl.Type {
	parts := strings.Split(strings.ReplaceAll(text, "]", ""), "[")
	t := cmp.Or(glsl.Keywords[parts[0]], fixedFunctionTypes[parts[0]])
	if parts[0] == depthRangeType.Name {
		t = depthRangeType
	}
	for _, size := range slices.Backward(parts[1:]) {
		length, _ := strconv.Atoi(size) // 0 for none
		t = glsl.ArrayOf(t, length)
	}
	return t
}

func (table builtInTable) addFixedFunction() {
	add := table.adder("the compatibility profile's state")
	add(fixedFunction, inVertex, glsl.In, "vec4", "Vertex Color SecondaryColor "+prefixed("MultiTexCoord", "0 1 2 3 4 5 6 7", ""))
	add(fixedFunction, inVertex, glsl.In, "vec3", "Normal")
	add(fixedFunction, inVertex, glsl.In, "float", "FogCoord")
	add(fixedFunction, inVertexOutput, glsl.Out, "vec4", "ClipVertex FrontColor BackColor FrontSecondaryColor BackSecondaryColor")
	add(fixedFunction, inVertexOutput, glsl.Out, "vec4[]", "TexCoord")
	add(fixedFunction, inVertexOutput, glsl.Out, "float", "FogFragCoord")
	add(fixedFunction, inFragment, glsl.In, "vec4", "Color SecondaryColor")
	add(fixedFunction, inFragment, glsl.In, "vec4[]", "TexCoord")
	add(fixedFunction, inFragment, glsl.In, "float", "FogFragCoord")

	uniform := func(typeName, names string) { add(fixedFunction, anyStage, glsl.Uniform, typeName, names) }
	for _, form := range []string{"Matrix", "MatrixInverse", "MatrixTranspose", "MatrixInverseTranspose"} {
		uniform("mat4", prefixed("", "ModelView Projection ModelViewProjection", form))
		uniform("mat4[8]", "Texture"+form)
	}
	uniform("mat3", "NormalMatrix")
	uniform("float", "NormalScale")
	uniform("vec4[8]", "ClipPlane TextureEnvColor "+prefixed("EyePlane", "S T R Q", "")+" "+prefixed("ObjectPlane", "S T R Q", ""))
	uniform("gl_PointParameters", "Point")
	uniform("gl_MaterialParameters", "FrontMaterial BackMaterial")
	uniform("gl_LightSourceParameters[8]", "LightSource")
	uniform("gl_LightModelParameters", "LightModel")
	uniform("gl_LightModelProducts", "FrontLightModelProduct BackLightModelProduct")
	uniform("gl_LightProducts[8]", "FrontLightProduct BackLightProduct")
	uniform("gl_FogParameters", "Fog")
}

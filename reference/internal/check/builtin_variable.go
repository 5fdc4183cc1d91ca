package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A builtIn describes a built-in variable in some stages, or in all.
type builtIn struct {
	feature
	stages   []scene.Stage
	storage  glsl.Storage
	typeName string // with any array sizes, as in float[] or vec4[8]
	coreName string
	obstacle string // what it is part of, if the reference cannot run that
}

// A builtInTable holds built-in variables by name.
type builtInTable map[string][]builtIn

// adder returns a function that adds variables with a common obstacle, which may be empty. A name may be
// followed by = and its core name, which is the one that lowering knows.
func (table builtInTable) adder(obstacle string) func(f feature, stages []scene.Stage, storage glsl.Storage, typeName, names string) {
	return func(f feature, stages []scene.Stage, storage glsl.Storage, typeName, names string) {
		for entry := range strings.FieldsSeq(names) {
			name, core, _ := strings.Cut(entry, "=")
			table["gl_"+name] = append(table["gl_"+name], builtIn{f, stages, storage, typeName, "gl_" + cmp.Or(core, name), obstacle})
		}
	}
}

// Sets of stages.
var (
	anyStage     []scene.Stage
	inVertex     = []scene.Stage{scene.Vertex}
	inControl    = []scene.Stage{scene.TessControl}
	inEvaluation = []scene.Stage{scene.TessEvaluation}
	inGeometry   = []scene.Stage{scene.Geometry}
	inFragment   = []scene.Stage{scene.Fragment}
	inCompute    = []scene.Stage{scene.Compute}

	// inVertexOutput are the stages that output one vertex at a time, so that gl_Position and its kin are
	// plain variables.
	inVertexOutput = []scene.Stage{scene.Vertex, scene.TessEvaluation, scene.Geometry}
)

var depthRangeType = builtInStruct("gl_DepthRangeParameters", "float near far diff")

// builtInVariables holds the variables of GLSL 4.60, section 7.1, and of extensions.
var builtInVariables = func() builtInTable {
	const in, out = glsl.In, glsl.Out
	table := builtInTable{}
	add := table.adder("")
	add(feature{}, anyStage, in, depthRangeType.Name, "DepthRange")
	add(glsl130, inVertex, in, "int", "VertexID")
	add(glsl140, inVertex, in, "int", "InstanceID")
	add(drawInstanced, inVertex, in, "int", "InstanceID InstanceIDARB=InstanceID")
	add(glsl460, inVertex, in, "int", "DrawID BaseVertex BaseInstance")
	add(drawParametersARB, inVertex, in, "int", "DrawIDARB=DrawID BaseVertexARB=BaseVertex BaseInstanceARB=BaseInstance")
	add(feature{}, inVertexOutput, out, "vec4", "Position")
	add(feature{}, inVertexOutput, out, "float", "PointSize")
	add(glsl130, inVertexOutput, out, "float[]", "ClipDistance")
	add(cullDistance, inVertexOutput, out, "float[]", "CullDistance")

	add(feature{}, inFragment, in, "vec4", "FragCoord")
	add(feature{}, inFragment, in, "vec2", "PointCoord")
	add(feature{}, inFragment, in, "bool", "FrontFacing")
	add(glsl130, inFragment, in, "float[]", "ClipDistance")
	add(cullDistance, inFragment, in, "float[]", "CullDistance")
	add(geometryShaders, inFragment, in, "int", "PrimitiveID")
	add(sampleShading, inFragment, in, "int", "SampleID NumSamples")
	add(sampleShading, inFragment, in, "vec2", "SamplePosition")
	add(gpuShader5, inFragment, in, "int[]", "SampleMaskIn")
	add(es31, inFragment, in, "bool", "HelperInvocation")
	add(feature{}, inFragment, out, "float", "FragDepth")
	add(sampleShading, inFragment, out, "int[]", "SampleMask")
	add(feature{}, inFragment, out, "vec4", "FragColor")
	add(feature{}, inFragment, out, "vec4[]", "FragData")

	add(computeShaders, inCompute, in, "uvec3", "NumWorkGroups WorkGroupID LocalInvocationID GlobalInvocationID")
	add(computeShaders, inCompute, in, "uint", "LocalInvocationIndex")

	add(ballotARB, anyStage, in, "uint", "SubGroupSizeARB=SubgroupSize SubGroupInvocationARB=SubgroupInvocationID")
	add(ballotARB, anyStage, in, "uint64_t", prefixed("SubGroup", "Eq Ge Gt Le Lt", "MaskARB"))
	add(subgroupBasic, anyStage, in, "uint", "SubgroupSize SubgroupInvocationID")
	add(subgroupBasic, inCompute, in, "uint", "NumSubgroups SubgroupID")
	add(subgroupBallot, anyStage, in, "uvec4", prefixed("Subgroup", "Eq Ge Gt Le Lt", "Mask"))

	table.addCheckOnly()
	table.addFixedFunction()
	return table
}()

// addCheckOnly adds the variables of the core profile and of extensions that the reference cannot run.
func (table builtInTable) addCheckOnly() {
	const in, out = glsl.In, glsl.Out
	add := table.adder("tessellation")
	add(tessellation, slices.Concat(inControl, inEvaluation), in, "int", "PatchVerticesIn PrimitiveID")
	add(tessellation, inControl, in, "int", "InvocationID")
	add(tessellation, inControl, out, "float[4]", "TessLevelOuter")
	add(tessellation, inControl, out, "float[2]", "TessLevelInner")
	add(boundingBoxes, inControl, out, "vec4[2]", "BoundingBoxARB")
	add(tessellation, inEvaluation, in, "float[4]", "TessLevelOuter")
	add(tessellation, inEvaluation, in, "float[2]", "TessLevelInner")
	add(tessellation, inEvaluation, in, "vec3", "TessCoord")

	add = table.adder("geometry shaders")
	add(geometryShaders, inGeometry, in, "int", "PrimitiveIDIn")
	add(geometryShaders, inGeometry, out, "int", "PrimitiveID")
	add(gpuShader5, inGeometry, in, "int", "InvocationID")
	add(geometryARB, inGeometry, in, "vec4[6]", "PositionIn ClipVertexIn FrontColorIn BackColorIn FrontSecondaryColorIn BackSecondaryColorIn")
	add(geometryARB, inGeometry, in, "float[6]", "PointSizeIn FogFragCoordIn")
	add(geometryARB, inGeometry, in, "vec4[6][]", "TexCoordIn")
	add(geometryARB, inGeometry, in, "float[6][]", "ClipDistanceIn")

	add = table.adder("layers and viewport arrays")
	add(geometryShaders, inGeometry, out, "int", "Layer")
	add(viewportArrays, inGeometry, out, "int", "ViewportIndex")
	add(vertexLayers, inVertex, out, "int", "Layer")
	add(vertexViewports, inVertex, out, "int", "ViewportIndex")
	add(earlyLayers, inEvaluation, out, "int", "Layer ViewportIndex")
	add(viewportMasks, inVertexOutput, out, "int[1]", "ViewportMask")
	add(fragmentLayers, inFragment, in, "int", "Layer ViewportIndex")

	add = table.adder("stencil export")
	add(stencilExportARB, inFragment, out, "int", "FragStencilRefARB")
	add(stencilExportAMD, inFragment, out, "int", "FragStencilRefAMD")

	add = table.adder("workgroups of variable size")
	add(variableGroupSize, inCompute, in, "uvec3", "LocalGroupSizeARB")

	add = table.adder("GL_NV_shader_thread_group")
	add(threadGroups, anyStage, in, "uint", "ThreadInWarpNV WarpIDNV SMIDNV WarpSizeNV WarpsPerSMNV SMCountNV "+prefixed("Thread", "Eq Ge Gt Le Lt", "MaskNV"))
	add(threadGroups, inFragment, in, "bool", "HelperThreadNV")
}

// builtInVariable returns the built-in variable with a name, or nil.
func (c *checker) builtInVariable(name token.Token) *glsl.Variable {
	if v := c.vertexArray(name); v != nil {
		return v
	}
	var here []builtIn
	for _, b := range builtInVariables[name.Text] {
		if b.stages == nil || slices.Contains(b.stages, c.Stage) {
			here = append(here, b)
		}
	}
	switch {
	case here != nil:
		return c.mention(name, here[max(slices.IndexFunc(here, func(b builtIn) bool { return c.has(b.feature) }), 0)])
	case builtInVariables[name.Text] != nil:
		name.Fail("%s does not exist in %s shaders", name, StageName(c.Stage))
	}
	return nil
}

// mention returns the variable for a built-in name, and declares it on its first use.
func (c *checker) mention(name token.Token, b builtIn) *glsl.Variable {
	c.need(name.Pos, name.String(), b.feature)
	c.noteSubgroups(b.feature)
	if members := c.perVertex[glsl.Out]; members != nil && b.storage == glsl.Out && isPerVertexMember(name.Text) && !members[name.Text] {
		name.Fail("%s is not a member of the redeclared gl_PerVertex", name)
	}
	if v := c.builtIns[b.coreName]; v != nil {
		return v
	}
	v := &glsl.Variable{Pos: name.Pos, Name: b.coreName, Type: builtInType(b.typeName), Qualifiers: glsl.Qualifiers{Storage: b.storage}, IsBuiltIn: true}
	if b.obstacle != "" {
		v.Obstacle = b.obstacle + " (" + name.String() + ")"
	}
	switch v.Name {
	case "gl_SampleMask", "gl_SampleMaskIn":
		v.Type.Length = max((c.target.Limit(scene.MaxSamples)+31)/32, 1)
	case "gl_FragColor", "gl_FragData":
		if !c.hasOldNames() {
			name.Fail("%s is not in the core profile of GLSL %s; declare an `out` variable", name, versionName(c.Version))
		}
		v.Location.Given = true
		if v.Type.IsUnsized() {
			v.Type.Length = c.target.Limit(scene.MaxDrawBuffers)
		}
	}
	c.builtIns[v.Name], c.Globals = v, append(c.Globals, v)
	return v
}

// checkBuiltInUses applies the rules that concern all of a shader.
func (c *checker) checkBuiltInUses() {
	var outsideBlocks []glsl.Field
	var colorOutput *glsl.Variable
	for _, v := range c.Globals {
		if v.IsBuiltIn && v.IsBlock {
			c.checkBuiltInSizes(v.Type.Element.Fields)
		} else if v.IsBuiltIn {
			outsideBlocks = append(outsideBlocks, glsl.Field{Pos: v.Pos, Name: v.Name, Type: v.Type})
		}
		if c.Stage == scene.Fragment && v.Storage == glsl.Out && v.IsAssigned() && (!v.IsBuiltIn || v.Location.Given) {
			if colorOutput != nil && (v.IsBuiltIn || colorOutput.IsBuiltIn) {
				v.Assigned.Fail("a shader cannot write both `%s` and `%s`", colorOutput.Name, v.Name)
			}
			colorOutput = v
		}
	}
	c.checkBuiltInSizes(outsideBlocks)
	vertex, distances := c.builtIns["gl_ClipVertex"], c.builtIns["gl_ClipDistance"]
	if vertex != nil && distances != nil && vertex.IsAssigned() && distances.IsAssigned() {
		vertex.Assigned.Fail("a shader cannot write both `gl_ClipVertex` and `gl_ClipDistance`")
	}
}

// checkBuiltInSizes checks the built-in arrays that a shader sizes itself.
func (c *checker) checkBuiltInSizes(variables []glsl.Field) {
	distances := 0
	for _, f := range variables {
		t := f.Type
		if f.Name == "gl_ClipDistanceIn" || f.Name == "gl_TexCoordIn" {
			t = t.Element
		}
		switch length := max(t.Length, t.ImplicitLength); strings.TrimSuffix(f.Name, "In") {
		case "gl_ClipDistance", "gl_CullDistance":
			distances += length
			if available := c.target.Limit(scene.MaxClipDistances); distances > available {
				f.Fail("there are only %d clip and cull distances", available)
			}
		case "gl_TexCoord":
			if length > maxTextureCoords {
				f.Fail("there are only %d texture coordinates", maxTextureCoords)
			}
		}
	}
}

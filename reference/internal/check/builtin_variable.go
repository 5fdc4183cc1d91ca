package check

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A builtIn describes a built-in variable in one stage, or in all.
type builtIn struct {
	feature
	stage    scene.Stage
	storage  glsl.Storage
	typeName string // with [] for an array
	coreName string
}

// builtInVariables holds the built-in variables by name (GLSL 4.60, section 7.1).
var builtInVariables = func() map[string][]builtIn {
	const vertex, fragment, compute, in, out = scene.Vertex, scene.Fragment, scene.Compute, glsl.In, glsl.Out
	variables := map[string][]builtIn{}
	add := func(f feature, stage scene.Stage, storage glsl.Storage, typeName, names string) {
		for entry := range strings.FieldsSeq(names) {
			name, core, _ := strings.Cut(entry, "=")
			variables["gl_"+name] = append(variables["gl_"+name], builtIn{f, stage, storage, typeName, "gl_" + cmp.Or(core, name)})
		}
	}
	add(glsl130, vertex, in, "int", "VertexID")
	add(glsl140, vertex, in, "int", "InstanceID")
	add(drawInstanced, vertex, in, "int", "InstanceIDARB=InstanceID")
	add(glsl460, vertex, in, "int", "DrawID BaseVertex BaseInstance")
	add(drawParametersARB, vertex, in, "int", "DrawIDARB=DrawID BaseVertexARB=BaseVertex BaseInstanceARB=BaseInstance")
	add(feature{}, vertex, out, "vec4", "Position")
	add(feature{}, vertex, out, "float", "PointSize")
	add(glsl130, vertex, out, "float[]", "ClipDistance")
	add(cullDistance, vertex, out, "float[]", "CullDistance")

	add(feature{}, fragment, in, "vec4", "FragCoord")
	add(feature{}, fragment, in, "vec2", "PointCoord")
	add(feature{}, fragment, in, "bool", "FrontFacing")
	add(glsl130, fragment, in, "float[]", "ClipDistance")
	add(cullDistance, fragment, in, "float[]", "CullDistance")
	add(glsl150, fragment, in, "int", "PrimitiveID")
	add(sampleShading, fragment, in, "int", "SampleID NumSamples")
	add(sampleShading, fragment, in, "vec2", "SamplePosition")
	add(gpuShader5, fragment, in, "int[]", "SampleMaskIn")
	add(es31, fragment, in, "bool", "HelperInvocation")
	add(feature{}, fragment, out, "float", "FragDepth")
	add(sampleShading, fragment, out, "int[]", "SampleMask")
	add(feature{}, fragment, out, "vec4", "FragColor")
	add(feature{}, fragment, out, "vec4[]", "FragData")

	add(computeShaders, compute, in, "uvec3", "NumWorkGroups WorkGroupID LocalInvocationID GlobalInvocationID")
	add(computeShaders, compute, in, "uint", "LocalInvocationIndex")

	add(ballotARB, "", in, "uint", "SubGroupSizeARB=SubgroupSize SubGroupInvocationARB=SubgroupInvocationID")
	add(ballotARB, "", in, "uint64_t", prefixed("SubGroup", "Eq Ge Gt Le Lt", "MaskARB"))
	add(subgroupBasic, "", in, "uint", "SubgroupSize SubgroupInvocationID")
	add(subgroupBasic, compute, in, "uint", "NumSubgroups SubgroupID")
	add(subgroupBallot, "", in, "uvec4", prefixed("Subgroup", "Eq Ge Gt Le Lt", "Mask"))
	return variables
}()

var compatibilityVariables = regexp.MustCompile(`^gl_(Vertex|Normal|NormalScale|(Front|Back)?(Secondary)?Color|MultiTexCoord\d|TexCoord|Fog\w*|Clip(Vertex|Plane)|` +
	`\w+Matrix\w*|Point|(Front|Back)(Material|Light\w+)|Light\w+|TextureEnvColor|(Eye|Object)Plane\w|Max(Lights|ClipPlanes|TextureUnits|TextureCoords))$`)

// builtInVariable returns the built-in variable with a name, or nil.
func (c *checker) builtInVariable(name token.Token) *glsl.Variable {
	for _, b := range builtInVariables[name.Text] {
		if b.stage == "" || b.stage == c.Stage {
			return c.mention(name, b)
		}
	}
	switch elsewhere := builtInVariables[name.Text]; {
	case elsewhere != nil:
		name.Fail("%s does not exist in %s shaders", name, c.Stage)
	case compatibilityVariables.MatchString(name.Text) && c.Version < 140:
		name.Unsupported("the compatibility profile's %s", name)
	case c.Stage != scene.Fragment:
	case name.Text == "gl_Layer", name.Text == "gl_ViewportIndex":
		c.need(name.Pos, name.String(), since(430))
		name.Unsupported("layers and viewport arrays (%s)", name)
	}
	return nil
}

func (c *checker) mention(name token.Token, b builtIn) *glsl.Variable {
	c.need(name.Pos, name.String(), b.feature)
	c.noteSubgroups(b.feature)
	if c.perVertex != nil && b.storage == glsl.Out && !c.perVertex[name.Text] {
		name.Fail("%s is not a member of the redeclared gl_PerVertex", name)
	}
	if v := c.builtIns[b.coreName]; v != nil {
		return v
	}
	element, isArray := strings.CutSuffix(b.typeName, "[]")
	v := &glsl.Variable{Pos: name.Pos, Name: b.coreName, Type: glsl.Keywords[element], Qualifiers: glsl.Qualifiers{Storage: b.storage}, IsBuiltIn: true}
	length := 0
	switch v.Name {
	case "gl_SampleMask", "gl_SampleMaskIn":
		length = max((c.target.Limit(scene.MaxSamples)+31)/32, 1)
	case "gl_FragColor", "gl_FragData":
		if !c.hasOldNames() {
			name.Fail("%s is not in the core profile of GLSL %s; declare an `out` variable", name, versionName(c.Version))
		}
		length, v.Location.Given = c.target.Limit(scene.MaxDrawBuffers), true
	}
	if isArray {
		v.Type = glsl.ArrayOf(v.Type, length)
	}
	c.builtIns[v.Name], c.Globals = v, append(c.Globals, v)
	return v
}

func (c *checker) redeclareBuiltIn(name token.Token, t *glsl.Type, q *qualifiers) {
	v := c.builtInVariable(name)
	if v == nil {
		name.Fail("there is no built-in variable %s, and names that start with gl_ are reserved", name)
	}
	kinds := storageKind | invariantKind | preciseKind | precisionKind
	switch v.Name {
	case "gl_FragCoord":
		kinds |= originKind
		c.noteRedeclaration(name, fmt.Sprint(q.OriginUpperLeft, q.PixelCenterInteger))
		c.Merge(name.Pos, q.Modes)
	case "gl_FragDepth":
		kinds |= depthKind
		c.noteRedeclaration(name, cmp.Or(q.depth, "depth_any"))
	case "gl_ClipDistance", "gl_CullDistance", "gl_SampleMask", "gl_SampleMaskIn", "gl_Position", "gl_PointSize":
	default:
		name.Fail("%s cannot be redeclared", name)
	}
	q.allow(name.String(), kinds)
	switch {
	case q.Storage != v.Storage || t.Innermost() != v.Type.Innermost() || t.Kind != v.Type.Kind:
		name.Fail("%s is `%s %s`", name, v.Storage, v.Type)
	case v.Type.IsUnsized():
		v.Type.Resize(name.Pos, t.Length)
	case v.IsUsed() && v.Pos == v.Used:
		name.Fail("%s must be redeclared before its first use", name)
	}
	v.Invariant = v.Invariant || q.Invariant
}

func (c *checker) noteRedeclaration(name token.Token, layout string) {
	if cmp.Or(c.Redeclared[name.Text], layout) != layout {
		name.Fail("%s was redeclared with other qualifiers", name)
	}
	c.Redeclared[name.Text] = layout
}

// checkBuiltInUses applies the rules that concern all of a shader.
func (c *checker) checkBuiltInUses() {
	distances := 0
	var colorOutput *glsl.Variable
	for _, v := range c.Globals {
		if v.Name == "gl_ClipDistance" || v.Name == "gl_CullDistance" {
			if distances += max(v.Type.Length, v.Type.Reached); distances > c.target.Limit(scene.MaxClipDistances) {
				v.Fail("there are only %d clip and cull distances", c.target.Limit(scene.MaxClipDistances))
			}
		}
		if c.Stage == scene.Fragment && v.Storage == glsl.Out && v.IsAssigned() && (!v.IsBuiltIn || v.Location.Given) {
			if colorOutput != nil && (v.IsBuiltIn || colorOutput.IsBuiltIn) {
				v.Assigned.Fail("a shader cannot write both `%s` and `%s`", colorOutput.Name, v.Name)
			}
			colorOutput = v
		}
	}
}

var depthRangeType = &glsl.Type{Kind: glsl.Struct, Name: "gl_DepthRangeParameters", Fields: []glsl.Field{
	{Name: "near", Type: glsl.FloatType}, {Name: "far", Type: glsl.FloatType}, {Name: "diff", Type: glsl.FloatType},
}}

// builtInConstant returns the value of a built-in constant (GLSL 4.60, section 7.3), or nil.
func (c *checker) builtInConstant(name token.Token) glsl.Expr {
	perAxis := func(base glsl.Base, value func(axis int) int) glsl.Expr {
		c.need(name.Pos, name.String(), computeShaders)
		return constant(name.Pos, glsl.Vector(base, 3), uint32(value(0)), uint32(value(1)), uint32(value(2)))
	}
	switch name.Text {
	case "gl_DepthRange": // scenes keep the default range
		return constant(name.Pos, depthRangeType, 0, math.Float32bits(1), math.Float32bits(1))
	case "gl_WorkGroupSize":
		if c.LocalSize[0] == 0 {
			name.Fail("%s exists only after a compute shader has declared its local size", name)
		}
		return perAxis(glsl.Uint, func(axis int) int { return c.LocalSize[axis] })
	case "gl_MaxComputeWorkGroupSize":
		return perAxis(glsl.Int, func(axis int) int { return c.target.Limit(scene.MaxWorkGroupSize.Along(axis)) })
	case "gl_MaxComputeWorkGroupCount":
		return perAxis(glsl.Int, func(axis int) int { return c.target.Limit(scene.MaxWorkGroupCount.Along(axis)) })
	}
	if !strings.HasPrefix(name.Text, "gl_M") {
		return nil
	}
	if value, ok := c.limitNamed(name.Text); ok {
		return constant(name.Pos, glsl.IntType, uint32(value))
	}
	if otherConstants.MatchString(name.Text) {
		name.Unsupported("the constant %s", name)
	}
	return nil
}

var (
	wordStart      = regexp.MustCompile(`\B[A-Z]`)
	otherConstants = regexp.MustCompile(`^gl_M(ax|in)(Tess|Geometry|Combined|Program|Transform|AtomicCounterBufferSize|Viewports|PatchVertices)`)

	// These constants are not named after their limits.
	limitAliases = map[scene.Limit]scene.Limit{
		"GL_MAX_VARYING_FLOATS": scene.MaxVaryingComponents, "GL_MAX_ATOMIC_COUNTER_BINDINGS": scene.MaxCounterBindings,
		"GL_MAX_CULL_DISTANCES": scene.MaxClipDistances, "GL_MAX_COMBINED_CLIP_AND_CULL_DISTANCES": scene.MaxClipDistances,
		"GL_MAX_COMBINED_IMAGE_UNITS_AND_FRAGMENT_OUTPUTS": scene.MaxCombinedOutputs,
	}
)

// limitNamed returns the limit that a constant such as gl_MaxDrawBuffers stands for.
func (c *checker) limitNamed(name string) (int, bool) {
	name, inVectors := strings.CutSuffix(name, "Vectors")
	divisor := 1
	if inVectors {
		name, divisor = name+"Components", 4
	}
	limit := scene.Limit("GL_" + strings.ToUpper(wordStart.ReplaceAllString(strings.TrimPrefix(name, "gl_"), "_$0")))
	limit = cmp.Or(limitAliases[limit], limit)
	_, ok := ownLimits[limit]
	return c.target.Limit(limit) / divisor, ok
}

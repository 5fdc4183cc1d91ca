package check

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

func (c *checker) offers(f *family) bool {
	return c.has(f.feature) && c.isStageOf(f) && (!f.isOld || c.hasOldNames())
}

func (c *checker) isStageOf(f *family) bool { return f.stage == "" || f.stage == c.Stage }

// explainAbsence fails with the reason why a shader lacks a built-in function.
func (c *checker) explainAbsence(name token.Token, o overload) {
	switch {
	case !c.isStageOf(o.family) && strings.Contains(name.Text, "Interlock"):
		name.FailRule(interlockPlacement, "%s may be called only in a fragment shader", name)
	case !c.isStageOf(o.family):
		name.Fail("%s does not exist in %s shaders", o.Signature(), StageName(c.Stage))
	}
	c.need(name.Pos, o.Signature(), o.family.feature)
	name.Fail("%s is not in the core profile of GLSL %s; write `%s`", name, versionName(c.Version), coreName(name.Text))
}

// intrinsic applies the rules of a built-in function that its signature cannot express.
func (c *checker) intrinsic(name token.Token, o overload, arguments []glsl.Expr) glsl.Expr {
	call := &glsl.Intrinsic{Node: node(name.Pos, o.Result, arguments...), Name: coreName(name.Text), Arguments: arguments}
	for i, p := range o.Parameters {
		if n := arguments[i].Info(); p.Const && !n.IsConst {
			n.Fail("this argument of %s must be a constant expression", name)
		}
		if p.Const && strings.Contains(name.Text, "Offset") && !strings.Contains(name.Text, "Gather") {
			c.checkTexelOffset(arguments[i])
		}
	}
	if call.IsConst && o.family.class == derivative {
		return constant(name.Pos, o.Result, make([]uint32, o.Result.Words())...)
	}
	call.IsConst = call.IsConst && o.family.class == pure
	c.noteSubgroups(o.family.feature)
	c.cannotRun(name.Pos, o.obstacle())
	if call.IsConst && o.family.obstacle != "" {
		return c.fold(call)
	}
	c.checkSpecialCall(name, call, o)
	return call
}

// obstacle names what keeps the reference from running a built-in function, if anything does.
func (o overload) obstacle() string {
	if o.family.obstacle != "" {
		return o.family.obstacle + " (`" + o.Name + "`)"
	}
	for _, p := range o.Parameters {
		if p.Type.Base.IsWide() && p.Type.Base.IsInteger() && !strings.HasPrefix(o.Name, "unpack") {
			return "`" + o.Name + "` on 64-bit integers"
		}
	}
	return ""
}

func (c *checker) checkSpecialCall(name token.Token, call *glsl.Intrinsic, o overload) {
	arguments := call.Arguments
	switch {
	case call.Name == "beginInvocationInterlock":
		c.placeInterlock(name, &c.lockBegin)
	case call.Name == "endInvocationInterlock":
		c.placeInterlock(name, &c.lockEnd)
	case call.Name == "subgroupAny", call.Name == "subgroupAll", call.Name == "subgroupAllEqual":
		c.noteSubgroups(groupVoteARB) // GLSL 4.60 has them with no extension
	case strings.HasPrefix(call.Name, "interpolateAt"):
		c.checkInterpolant(arguments[0])
	case len(arguments) > 0 && arguments[0].Info().Type.Kind == glsl.Image:
		checkImageAccess(call)
	case strings.HasPrefix(call.Name, "atomic") && o.Parameters[0].Storage == glsl.InOut:
		if storage := glsl.Root(arguments[0]).Storage; storage != glsl.Buffer && storage != glsl.Shared {
			name.Fail("%s needs a buffer variable or a shared variable", name)
		}
	case strings.HasPrefix(call.Name, "subgroupClustered"):
		if size := c.intValue(arguments[1]); size == 0 || size&(size-1) != 0 {
			arguments[1].Info().Fail("a cluster's size must be a power of two")
		}
	case strings.HasPrefix(call.Name, "textureGather"):
		if last := arguments[len(arguments)-1]; last.Info().Type == glsl.IntType && uint(c.intValue(last)) > 3 {
			last.Info().Fail("the component to gather is 0, 1, 2 or 3")
		}
	case call.Name == "barrier" && c.Stage == scene.TessControl && c.misplacement() != "":
		name.Fail("in a tessellation control shader, %s %s", name, c.misplacement())
	case call.Name == "EmitStreamVertex", call.Name == "EndStreamPrimitive":
		c.checkStream(arguments[0])
	}
}

// Every driver supports these texel offsets. Past a driver's own range the result is undefined.
const minTexelOffset, maxTexelOffset = -8, 7

func (c *checker) checkTexelOffset(e glsl.Expr) {
	for _, word := range c.evaluate(e) {
		if int32(word) < minTexelOffset || int32(word) > maxTexelOffset {
			c.cannotRun(e.Info().Pos, fmt.Sprintf("texel offsets outside the range from %d to %d", minTexelOffset, maxTexelOffset))
		}
	}
}

func (c *checker) checkInterpolant(e glsl.Expr) {
	if v := glsl.Root(e); v == nil || v.Storage != glsl.In || v.IsBuiltIn || c.lookUp(v.Name) != nil && c.lookUp(v.Name).depth > 1 {
		e.Info().Fail("only a fragment shader's own inputs can be interpolated")
	}
	if _, ok := e.(*glsl.Swizzle); ok {
		c.need(e.Info().Pos, "interpolating a swizzle", since(440))
	}
}

func checkImageAccess(call *glsl.Intrinsic) {
	image := call.Arguments[0]
	forbidden, isAtomic := glsl.Memory(0), strings.HasPrefix(call.Name, "imageAtomic")
	if isAtomic || call.Name == "imageLoad" || call.Name == "sparseImageLoad" {
		forbidden |= glsl.WriteOnly
	}
	if isAtomic || call.Name == "imageStore" {
		forbidden |= glsl.ReadOnly
	}
	v := glsl.Root(image)
	if v == nil {
		return
	}
	if imageMemory(image)&forbidden != 0 {
		call.Fail("the memory qualifiers of `%s` rule out %s", glsl.Describe(image), call.Name)
	}
	format := formatOf(image)
	if isAtomic && call.Type.IsScalar() && format != "" && format != "r32i" && format != scene.R32UI && format != "r32f" {
		call.Fail("%s needs an image with one channel of 32 bits, not %s", call.Name, format)
	}
	if forbidden&glsl.ReadOnly != 0 && !v.IsAssigned() {
		v.Assigned = call.Pos
	}
}

// formatOf returns the format of the variable or the member that an image is selected from.
func formatOf(image glsl.Expr) scene.Format {
	switch e := image.(type) {
	case *glsl.Ref:
		return e.Variable.Format
	case *glsl.Member:
		return e.X.Info().Type.Fields[e.Field].Format
	case *glsl.Index:
		return formatOf(e.X)
	}
	return ""
}

var coreNames = map[string]string{
	"anyInvocation": "subgroupAny", "allInvocations": "subgroupAll", "allInvocationsEqual": "subgroupAllEqual",
	"readInvocation": "subgroupBroadcast", "readFirstInvocation": "subgroupBroadcastFirst",
	"ballot": "ballotARB", "textureQueryLOD": "textureQueryLod",
}

var oldTextureName = regexp.MustCompile(`^texture([123]D|Cube)(Rect|Array)?`)

// coreName returns the one name that later stages know a built-in function by.
func coreName(name string) string {
	name = oldTextureName.ReplaceAllLiteralString(strings.TrimSuffix(strings.TrimSuffix(name, "ARB"), "NV"), "texture")
	if core, ok := coreNames[name]; ok {
		return core
	}
	return name
}

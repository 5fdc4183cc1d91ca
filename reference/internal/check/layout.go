package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A layoutRule describes some layout qualifiers (GLSL 4.60, section 4.4).
type layoutRule struct {
	kind kind
	feature
	stages []scene.Stage // nil for all

	// A qualifier either takes a number of at least lowest, or is a flag.
	number func(q *qualifiers) *glsl.Optional
	lowest int
	flag   func(q *qualifiers, pos token.Pos)
}

// layoutRules holds the rules by name, in lower case: desktop GLSL ignores the case of layout qualifiers.
var layoutRules = func() map[string]layoutRule {
	rules := numberedLayouts()
	add := func(names string, k kind, f feature, set func(q *qualifiers, name string), stages ...scene.Stage) {
		for name := range strings.FieldsSeq(names) {
			rules[name] = layoutRule{kind: k, feature: f, stages: stages, flag: func(q *qualifiers, _ token.Pos) { set(q, name) }}
		}
	}
	// addExclusive adds modes of which a declaration may name only one.
	addExclusive := func(names string, k kind, f feature, mode func(name string) glsl.Modes, stages ...scene.Stage) {
		for name := range strings.FieldsSeq(names) {
			rules[name] = layoutRule{kind: k, feature: f, stages: stages, flag: func(q *qualifiers, pos token.Pos) { q.Merge(pos, mode(name)) }}
		}
	}
	const geometry, evaluation, fragment = scene.Geometry, scene.TessEvaluation, scene.Fragment
	unrecorded := func(*qualifiers, string) {}
	packing := func(q *qualifiers, name string) { q.Packing = glsl.Packing(name) }
	add("shared packed std140", packingKind, feature{}, packing)
	add("std430", packingKind, storageBuffers, packing)
	add("row_major column_major", orderKind, feature{}, func(q *qualifiers, name string) { q.Order = glsl.Order(name) })
	add("commandbindablenv", packingKind, commandLists, unrecorded)
	add("bindless_sampler bound_sampler bindless_image bound_image", handleKind, bindless, func(q *qualifiers, name string) { q.handleModes = append(q.handleModes, name) })

	add("origin_upper_left", originKind, coordConventions, func(q *qualifiers, _ string) { q.OriginUpperLeft = true })
	add("pixel_center_integer", originKind, coordConventions, func(q *qualifiers, _ string) { q.PixelCenterInteger = true })
	add("depth_any depth_greater depth_less depth_unchanged", depthKind, conservativeDepth, func(q *qualifiers, name string) { q.depth = name })
	add("early_fragment_tests", inputModeKind, images, func(q *qualifiers, _ string) { q.EarlyTests = true }, fragment)
	add("post_depth_coverage", inputModeKind, postDepthCoverage, func(q *qualifiers, _ string) { q.PostDepthCoverage = true }, fragment)
	addExclusive("pixel_interlock_ordered pixel_interlock_unordered sample_interlock_ordered sample_interlock_unordered", inputModeKind, interlockModes,
		func(name string) glsl.Modes { return glsl.Modes{Interlock: glsl.Interlock(name)} }, fragment)
	add(prefixed("blend_support_", "multiply screen overlay darken lighten colordodge colorburn hardlight softlight difference exclusion "+
		"hsl_hue hsl_saturation hsl_color hsl_luminosity all_equations", ""), outputModeKind, advancedBlending, unrecorded, fragment)
	add("local_size_variable", inputModeKind, variableGroupSize, func(q *qualifiers, _ string) { q.VariableSize = true }, scene.Compute)

	// `in` or `out` may come after the layout, so every primitive is first recorded as the input's.
	// setDefaults moves it.
	primitive := func(name string) glsl.Modes { return glsl.Modes{InputPrimitive: name} }
	addExclusive("points", inputModeKind|outputModeKind, glsl150, primitive, geometry)
	addExclusive("lines lines_adjacency triangles_adjacency", inputModeKind, glsl150, primitive, geometry)
	addExclusive("line_strip triangle_strip", outputModeKind, glsl150, primitive, geometry)
	addExclusive("triangles", inputModeKind, glsl150, primitive, geometry, evaluation)
	addExclusive("quads isolines", inputModeKind, tessellation, primitive, evaluation)
	addExclusive("equal_spacing fractional_even_spacing fractional_odd_spacing", inputModeKind, tessellation,
		func(name string) glsl.Modes { return glsl.Modes{Spacing: name} }, evaluation)
	addExclusive("cw ccw", inputModeKind, tessellation, func(name string) glsl.Modes { return glsl.Modes{Winding: name} }, evaluation)
	add("point_mode", inputModeKind, tessellation, unrecorded, evaluation)
	add("passthrough", passthroughKind, passthrough, func(q *qualifiers, _ string) { q.Passthrough = true }, geometry)
	add("viewport_relative", viewportKind, viewportMasks, unrecorded)
	add("size1x8 size1x16 size1x32 size2x32 size4x32", formatKind, imagesEXT, func(q *qualifiers, name string) { q.sizeFormat = name })
	return rules
}()

func numberedLayouts() map[string]layoutRule {
	captured := slices.Concat(inVertexOutput, inControl)
	rule := func(k kind, f feature, stages []scene.Stage, lowest int, number func(q *qualifiers) *glsl.Optional) layoutRule {
		return layoutRule{kind: k, feature: f, stages: stages, lowest: lowest, number: number}
	}
	return map[string]layoutRule{
		"location":     rule(locationKind, feature{}, anyStage, 0, func(q *qualifiers) *glsl.Optional { return &q.Location }),
		"component":    rule(componentKind, enhancedLayouts, anyStage, 0, func(q *qualifiers) *glsl.Optional { return &q.Component }),
		"index":        rule(indexKind, indices, anyStage, 0, func(q *qualifiers) *glsl.Optional { return &q.Index }),
		"binding":      rule(bindingKind, bindings, anyStage, 0, func(q *qualifiers) *glsl.Optional { return &q.Binding }),
		"offset":       rule(offsetKind, feature{}, anyStage, 0, func(q *qualifiers) *glsl.Optional { return &q.Offset }),
		"align":        rule(alignKind, enhancedLayouts, anyStage, 0, func(q *qualifiers) *glsl.Optional { return &q.Align }),
		"xfb_buffer":   rule(xfbBufferKind, enhancedLayouts, captured, 0, func(q *qualifiers) *glsl.Optional { return &q.XfbBuffer }),
		"xfb_stride":   rule(xfbBufferKind, enhancedLayouts, captured, 0, func(q *qualifiers) *glsl.Optional { return &q.XfbStride }),
		"xfb_offset":   rule(xfbOffsetKind, enhancedLayouts, captured, 0, func(q *qualifiers) *glsl.Optional { return &q.XfbOffset }),
		"stream":       rule(streamKind, gpuShader5, inGeometry, 0, func(q *qualifiers) *glsl.Optional { return &q.Stream }),
		"invocations":  rule(inputModeKind, gpuShader5, inGeometry, 1, func(q *qualifiers) *glsl.Optional { return &q.Invocations }),
		"max_vertices": rule(outputModeKind, glsl150, inGeometry, 0, func(q *qualifiers) *glsl.Optional { return &q.MaxVertices }),
		"vertices":     rule(outputModeKind, tessellation, inControl, 1, func(q *qualifiers) *glsl.Optional { return &q.Vertices }),
		"local_size_x": rule(inputModeKind, computeShaders, inCompute, 1, func(q *qualifiers) *glsl.Optional { return &q.localSize[0] }),
		"local_size_y": rule(inputModeKind, computeShaders, inCompute, 1, func(q *qualifiers) *glsl.Optional { return &q.localSize[1] }),
		"local_size_z": rule(inputModeKind, computeShaders, inCompute, 1, func(q *qualifiers) *glsl.Optional { return &q.localSize[2] }),
	}
}

// imageFormat matches the formats that an image may be declared with (GLSL 4.60, section 4.4.7).
var imageFormat = regexp.MustCompile(`^((r|rg|rgba)((8|16)(|_snorm|i|ui)|16f|32(f|i|ui))|rgb10_a2(ui)?|r11f_g11f_b10f)$`)

func (c *checker) layoutQualifier(q *qualifiers, entry syntax.Qualifier) kind {
	name := strings.ToLower(entry.Text)
	rule, ok := layoutRules[name]
	switch {
	case ok:
	case imageFormat.MatchString(name):
		rule = layoutRule{kind: formatKind, feature: images, flag: func(*qualifiers, token.Pos) { q.Format = scene.Format(name) }}
	default:
		refuseVulkan(entry.Token, vulkanQualifiers)
		entry.Fail("%s is not a layout qualifier", entry.Token)
	}
	c.need(entry.Pos, entry.String(), rule.feature)
	if rule.stages != nil && !slices.Contains(rule.stages, c.Stage) {
		entry.Fail("%s does not apply to a %s shader", entry.Token, StageName(c.Stage))
	}
	repeats := rule.kind == formatKind && q.kinds&formatKind != 0 || rule.number != nil && rule.number(q).Given ||
		c.Stage == scene.Geometry && name == q.InputPrimitive
	if repeats && !c.has(enhancedLayouts) {
		c.need(entry.Pos, "a repeated layout qualifier", pack420)
	}
	switch {
	case rule.number != nil:
		*rule.number(q) = glsl.Optional{Value: c.layoutValue(entry, rule.lowest), Given: true}
	case entry.Value != nil:
		entry.Fail("%s takes no value", entry.Token)
	default:
		rule.flag(q, entry.Pos)
	}
	return rule.kind
}

func (c *checker) layoutValue(entry syntax.Qualifier, lowest int) int {
	if entry.Value == nil {
		entry.Fail("%s needs a value", entry.Token)
	}
	if _, isLiteral := entry.Value.(*syntax.Literal); !isLiteral {
		c.need(entry.Value.Start(), "an expression in a layout qualifier", enhancedLayouts)
	}
	value := c.constantInt(entry.Value, "the value of "+entry.String())
	switch {
	case value < 0:
		entry.Fail("%s cannot be negative", entry.Token)
	case value < lowest:
		entry.Fail("%s must be greater than zero", entry.Token)
	}
	return value
}

// setDefaults handles layout qualifiers with no variable: the defaults of later declarations, and the modes of the stage.
func (c *checker) setDefaults(q *qualifiers) {
	pos, whole := q.written[0].Pos, "a "+StageName(c.Stage)+" shader as a whole"
	switch {
	case q.kinds < locationKind:
		pos.Fail("this declares nothing")
	case !c.atGlobalScope():
		pos.Fail("defaults can be set only at global scope")
	case q.Storage == glsl.Uniform || q.Storage == glsl.Buffer:
		if q.Storage == glsl.Uniform && q.kinds&(packingKind|orderKind) != 0 {
			c.need(pos, "a default for uniform blocks", uniformBlocks)
		}
		q.allow("the defaults of blocks", storageKind|packingKind|orderKind|handleKind)
		c.setHandleModes(pos, q.handleModes)
		c.blockDefaults[q.Storage] = c.withBlockDefaults(pos, q.Qualifiers)
	case q.Storage == glsl.In:
		q.allow(whole, storageKind|inputModeKind)
		q.EarlyTests = q.EarlyTests || q.PostDepthCoverage && c.extensions["GL_ARB_post_depth_coverage"]
		if q.localSize != [3]glsl.Optional{} {
			for axis, size := range q.localSize {
				q.LocalSize[axis] = max(size.Value, 1)
			}
		}
	case q.Storage == glsl.Out:
		q.allow(whole, storageKind|outputModeKind|streamKind|xfbBufferKind)
		q.InputPrimitive, q.OutputPrimitive = "", q.InputPrimitive
		c.setOutputDefaults(pos, q.Qualifiers)
	default:
		q.allow(whole, storageKind)
	}
	c.applyPrimitiveModes(pos, q.Modes)
	c.Merge(pos, q.Modes)
	if q.VariableSize {
		c.cannotRun(pos, "workgroups of variable size")
	}
}

package fuzz

import (
	"fmt"

	"github.com/glcheck/glcheck/scene"
)

// shaders writes the program of a draw. The vertex shader hashes its inputs into
// the flat output `key`, and the fragment shader computes every output from that.
func (g *generator) shaders(d *scene.Draw) {
	var vertex, fragment source
	g.vertexShader(&vertex, d)

	multisampled := g.samples > 1 && !d.State.NoMultisample
	perSample := g.percent(30)
	fragment.declare("flat in uint key;")
	fragment.declare("uniform uint salt;")
	d.Uniforms["salt"] = []float64{float64(g.own.Uint32())}
	fragment.do("uint value = key, pixel = uint(gl_FragCoord.y) * %du + uint(gl_FragCoord.x);", g.width)
	fragment.do("value += salt;")
	early := g.fragmentInputs(&fragment, d, perSample, multisampled)
	g.stir(&fragment, g.IntN(3), "key", "salt")
	scramble(&fragment)

	var fractions []string
	if (g.samples == 1 || perSample && multisampled) && !g.clipped && g.percent(60) { // clipping loosens interpolation (RAS-3)
		qualifier := pick(g, "", "noperspective ")
		if multisampled {
			qualifier += "sample "
		}
		vertex.declare("%sout float shade;", qualifier)
		vertex.do("shade = float(gl_VertexID & 3) * 0.25;")
		fragment.declare("%sin float shade;", qualifier)
		fractions = append(fractions, "clamp(shade, 0.0, 1.0)")
	}
	discard := func() {
		if g.percent(10) {
			fragment.do("if ((value >> %d & 3u) == 0u) discard;", g.between(8, 28))
		}
	}
	discard()
	// With multisampling off on a multisample target, a pixel may get any number of invocations (SM-8).
	if g.ledger.name != "" && (g.samples == 1 || multisampled) {
		g.writeLedger(&fragment, d)
	}
	discard()
	g.fragmentOutputs(&fragment, d, early, fractions)
	g.program(d.Program, vertex.shader(scene.Vertex), fragment.shader(scene.Fragment))
}

// fold adds, with a chance in percent, a statement that mixes an input into `value`. It reports whether it did.
func (g *generator) fold(s *source, chance int, input string) bool {
	if !g.percent(chance) {
		return false
	}
	s.do("value = value * 31u + uint(%s);", input)
	return true
}

func (g *generator) vertexShader(s *source, d *scene.Draw) {
	s.declare("flat out uint key;")
	s.do("uint value = %du;", g.IntN(1000))
	if g.percent(70) {
		s.declare("in vec4 corner;")
		s.do("gl_Position = corner;")
		d.Attributes["corner"] = scene.Attribute{Buffer: "corners", Type: scene.Float, Components: 4, Stride: 16}
	} else {
		s.declare("layout(std430) readonly buffer Corners { vec4 corners[]; };")
		s.do("gl_Position = corners[gl_VertexID];")
		d.Bind["Corners"] = "corners"
	}
	if g.clipped && g.percent(60) {
		s.do("gl_Position.x += float(gl_InstanceID) * 0.25 * gl_Position.w;")
	}
	g.fold(s, 80, "gl_VertexID")
	g.fold(s, 50, "gl_InstanceID")
	usesTag := g.fold(s, 30, "tag")
	if usesTag {
		s.declare("in uint tag;")
		d.Attributes["tag"] = scene.Attribute{Buffer: "tags", Type: scene.Uint, Components: 1, Stride: 4, Divisor: g.between(1, 2)}
	}
	for _, parameter := range []string{"gl_DrawIDARB", "gl_BaseInstanceARB", "gl_BaseVertexARB"} {
		used := g.DrawParameters && g.fold(s, 30, parameter)
		if used {
			s.require("GL_ARB_shader_draw_parameters")
		}
	}
	g.stir(s, g.IntN(2))
	s.do("key = value;")
}

// fragmentInputs mixes built-in inputs into `value`. It reports whether the shader asks for early tests.
func (g *generator) fragmentInputs(s *source, d *scene.Draw, perSample, multisampled bool) (early bool) {
	early = d.Depth != "" && g.percent(25)
	if early {
		s.declare("layout(early_fragment_tests) in;")
		if g.PostDepthCoverage && multisampled && g.percent(40) {
			s.require("GL_ARB_post_depth_coverage")
			s.declare("layout(post_depth_coverage) in;")
		}
	}
	g.fold(s, 60, "pixel")
	g.fold(s, 20, "gl_FrontFacing")
	g.fold(s, 10, "gl_NumSamples")
	if d.Indirect == nil && d.Vertices.Instances == 1 { // otherwise a driver may restart it or count on (IC-10)
		g.fold(s, 40, "gl_PrimitiveID")
	}
	if perSample {
		g.fold(s, 100, "gl_SampleID")
	}
	if perSample || !multisampled { // otherwise it depends on how samples are grouped (SM-7)
		g.fold(s, 40, "gl_SampleMaskIn[0]")
	}
	return early
}

func (g *generator) fragmentOutputs(s *source, d *scene.Draw, early bool, fractions []string) {
	for i, name := range d.Color {
		switch channel := g.Images[name].Format.Channels()[0]; channel.Encoding {
		case scene.Unsigned: // a value that does not fit is undefined
			s.declare("layout(location = %d) out uvec4 %s;", i, name)
			s.do("%s = uvec4(value, value >> 8, value >> 16, value >> 24) & %du;", name, channel.Mask())
		case scene.Signed:
			s.declare("layout(location = %d) out ivec4 %s;", i, name)
			s.do("%s = ivec4(value, value << 4, value << 8, value << 12) >> %d;", name, 32-channel.Bits)
		default:
			s.declare("layout(location = %d) out vec4 %s;", i, name)
			s.do("%s = vec4(value >> 28, value >> 24 & 15u, value >> 20 & 15u, min(value >> 16 & 3u, 1u) * 16u) * 0.0625;", name)
			components := "rgba"
			if d.State.AlphaToCoverage { // only the alphas 0 and 1 have one legal result (SM-11)
				components = "rgb"
			}
			for range g.IntN(3) {
				s.do("%s.%c = %s;", name, components[g.IntN(len(components))], g.fraction("value", fractions...))
			}
		}
	}
	maskChance := 45
	if early || d.State.NoMultisample { // what a mask does then has two readings (SM-5, SM-6)
		maskChance = 10
	}
	if g.percent(maskChance) {
		s.do("gl_SampleMask[0] = int(%s);", pick(g, "value >> 7 | value << 9", "value >> 11", fmt.Sprintf("%du", g.Uint32()), "uint(gl_SampleMaskIn[0]) & value >> 5", g.whole("value")))
	}
	if d.Depth != "" && g.percent(20) {
		s.do("gl_FragDepth = float(value >> 26) * 0.015625;")
	}
}

// A ledger is a buffer or an image with a word for each sample. Fragments update it with atomics or under an interlock.
type ledger struct {
	name   string
	mode   string // of the interlock; empty for atomics
	update string // an atomic function's suffix, or an expression of old and value
}

func (g *generator) openLedger() {
	l := ledger{name: "ledger", update: pick(g, "Add", "Xor", "Max", "Or")}
	if g.Interlock && g.percent(80) {
		l.mode, l.update = pick(g, "pixel", "sample")+"_interlock_ordered", "old * 31u + value"
		if g.percent(30) {
			l.mode, l.update = pick(g, "pixel", "sample")+"_interlock_unordered", pick(g, "old + value", "old ^ value", "max(old, value)")
		}
	}
	g.ledger = l
	if g.percent(50) {
		g.Images[l.name] = scene.NewImage(scene.R32UI, g.samples, g.width*g.height)
	} else {
		g.Buffers[l.name] = &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: g.samples * g.width * g.height}
	}
}

// writeLedger updates the word of each covered sample. Every one of those belongs to exactly one invocation (SM-7).
func (g *generator) writeLedger(s *source, d *scene.Draw) {
	l := g.ledger
	word := fmt.Sprintf("ledger[pixel * %du + i]", g.samples)
	atomic, plain, bit := "atomic%[1]s(%[2]s, value);", "{ uint old = %[2]s; %[2]s = %[1]s; }", scene.ShaderStorageBarrier
	if g.Images[l.name] != nil {
		s.declare("layout(r32ui) coherent uniform uimage2D ledger;")
		d.Bind["ledger"], word, bit = l.name, "ledger, ivec2(i, pixel)", scene.ShaderImageAccessBarrier
		atomic, plain = "imageAtomic%[1]s(%[2]s, value);", "{ uint old = imageLoad(%[2]s).x; imageStore(%[2]s, uvec4(%[1]s)); }"
	} else {
		s.declare("layout(std430) coherent buffer Ledger { uint ledger[]; };")
		d.Bind["Ledger"] = l.name
	}
	if len(g.Steps) > 0 && (l.mode == "" || g.percent(50)) { // sections need no barrier between them (IL-5)
		g.barrier(bit)
	}
	loop := fmt.Sprintf("for (uint i = 0u; i < %du; i++) if ((gl_SampleMaskIn[0] >> i & 1) != 0) ", g.samples)
	if l.mode == "" {
		s.do(loop+atomic, l.update, word)
		return
	}
	s.require("GL_ARB_fragment_shader_interlock")
	s.declare("layout(%s) in;", l.mode)
	s.do("beginInvocationInterlockARB();")
	s.do(loop+plain, l.update, word)
	s.do("endInvocationInterlockARB();")
}

package fuzz

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// compactedRecords has a dispatch choose among some records and pack them for a counted draw.
func (g *generator) compactedRecords(d *scene.Draw, index int) {
	const kinds = 4 // of record
	var pool []float64
	for range kinds {
		g.vary(func() { pool = append(pool, g.record(d)...) })
	}
	size, objects := pick(g, 1, 8, 31, 32, 33, 64, 96), pick(g, g.between(1, 12), g.between(1, 70), 32, 33, 64, 65)
	words, countAt := len(pool)/kinds, g.IntN(2)

	var s source
	s.declare("layout(local_size_x = %d) in;", size)
	s.declare("struct Record { int words[%d]; };", words)
	s.declare("layout(std430) readonly buffer Pool { Record pool[]; };")
	s.declare("layout(std430) writeonly buffer Commands { Record commands[]; };")
	s.declare("layout(std430) buffer Count { uint counts[2]; };")
	s.declare("uniform uint salt;")
	s.do("uint id = gl_GlobalInvocationID.x, value = id + salt;")
	scramble(&s)
	g.stir(&s, g.IntN(2), "id")
	scramble(&s)
	s.do("bool keep = id < %du && value >> 24 < %du;", objects, min(256*g.between(2, 8)/objects, 256))
	g.allocate(&s, fmt.Sprintf("counts[%d]", countAt))
	s.do("if (keep) commands[slot] = pool[value >> 12 & %du];", kinds-1)

	name := func(stem string) string { return fmt.Sprint(stem, index) }
	commands, count := g.buffer(name("commands"), scene.Int, slices.Repeat([]float64{3}, objects*words)...), g.buffer(name("count"), scene.Uint, 0, 0)
	if g.percent(50) {
		g.buffer(count, scene.Uint, 77, 77)
		g.step(scene.Step{Clear: &scene.Clear{Resource: count, Value: []float64{0}}})
	}
	dispatch := &scene.Dispatch{Call: scene.Call{
		Program:  g.program(name("cull"), s.shader(scene.Compute)),
		Bind:     map[string]string{"Pool": g.buffer(name("pool"), scene.Int, pool...), "Commands": commands, "Count": count},
		Uniforms: map[string][]float64{"salt": {float64(g.own.Uint32())}},
	}}
	groups := (objects + size - 1) / size
	if g.percent(20) {
		dispatch.Indirect, dispatch.IndirectOffset = g.buffer(name("groups"), scene.Uint, 0, float64(groups), 1, 1), 4
	} else {
		dispatch.Groups = [3]int{groups, 1, 1}
	}
	g.step(scene.Step{Dispatch: dispatch})
	g.barrier(scene.CommandBarrier)
	g.Checks = append(g.Checks, scene.Check{Resource: commands, Plane: scene.EveryPlane, Unordered: &scene.List{Record: words, Count: count, CountAt: countAt}})
	d.Indirect = &scene.Indirect{Commands: commands, Count: count, CountOffset: 4 * countAt, Max: pick(g, objects, objects, g.between(1, min(objects, 6)))}
}

// allocate adds GLSL that gives each invocation with `keep` set a `slot` of its own, by one atomic for
// each subgroup, each workgroup or each invocation.
func (g *generator) allocate(s *source, counter string) {
	method := g.IntN(5)
	switch {
	case method == 0 && g.BallotKHR:
		s.require("GL_KHR_shader_subgroup_ballot")
		s.do("uvec4 votes = subgroupBallot(keep);")
		s.do("uint base = 0u;")
		s.do("if (subgroupElect()) base = atomicAdd(%s, subgroupBallotBitCount(votes));", counter)
		s.do("uint slot = subgroupBroadcastFirst(base) + subgroupBallotExclusiveBitCount(votes);")
	case method <= 1 && g.BallotARB:
		s.require("GL_ARB_gpu_shader_int64")
		s.require("GL_ARB_shader_ballot")
		s.do("uint64_t votes = ballotARB(keep);")
		s.do("ivec2 kept = bitCount(unpackUint2x32(votes)), below = bitCount(unpackUint2x32(votes & gl_SubGroupLtMaskARB));")
		s.do("uint base = 0u;")
		s.do("if (gl_SubGroupInvocationARB == readFirstInvocationARB(gl_SubGroupInvocationARB)) base = atomicAdd(%s, uint(kept.x + kept.y));", counter)
		s.do("uint slot = readFirstInvocationARB(base) + uint(below.x + below.y);")
	case method <= 2:
		s.declare("shared uint kept, base;")
		s.do("if (gl_LocalInvocationIndex == 0u) kept = 0u;")
		s.do("barrier();")
		s.do("uint slot = keep ? atomicAdd(kept, 1u) : 0u;")
		s.do("barrier();")
		s.do("if (gl_LocalInvocationIndex == 0u) base = atomicAdd(%s, kept);", counter)
		s.do("barrier();")
		s.do("slot += base;")
	default:
		s.do("uint slot = keep ? atomicAdd(%s, 1u) : 0u;", counter)
	}
}

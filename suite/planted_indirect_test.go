package suite_test

import "github.com/glcheck/glcheck/scene"

const eachRecord = "for (int i = 0; i < drawn; i++) "

var indirectBugs = []bug{
	{"the count is ignored", "indirect/counts/call=arrays,drawn=0,count=under", counted(func(call *scene.Indirect) { call.Count, call.CountOffset = "", 0 })},
	{"the maximum is one too high", "indirect/counts/call=arrays,drawn=1,count=over", counted(func(call *scene.Indirect) { call.Max++ })},
	{"a count over the maximum draws nothing", "indirect/counts/call=arrays,drawn=1,count=over", patchList("if (count > MAX) count = 0;")},
	{"a count of 0 draws one record", "indirect/counts/call=arrays,drawn=0,count=under", patchList("count = max(count, 1);")},
	{"the count has 16 bits", "indirect/counts/call=arrays,drawn=1,count=far-over", patchList("count &= 0xFFFF;")},
	{"the last of a multiple of 256 records is lost", "indirect/counts/call=arrays,drawn=256,count=under", patchList("if (drawn > 0 && drawn % 256 == 0) count = drawn - 1;")},
	{"the count's offset is ignored", "indirect/offsets/call=arrays,offset=0,stride=0,count_offset=4", counted(func(call *scene.Indirect) { call.CountOffset = 0 })},
	{"the count's offset is taken in words", "indirect/offsets/call=arrays,offset=0,stride=0,count_offset=4", counted(func(call *scene.Indirect) { call.CountOffset *= 4 })},
	{"the records' offset has 16 bits", "indirect/offsets/call=arrays,offset=65540,stride=0,count_offset=4", counted(func(call *scene.Indirect) { call.Offset &= 0xFFFF })},
	{"the stride is ignored", "indirect/offsets/call=arrays,offset=0,stride=padded,count_offset=4", counted(func(call *scene.Indirect) { call.Stride = 0 })},
	{"the first count is kept for later calls", "indirect/changing-count/call=arrays,by=clear", staleCount},
	{"the draw does not wait for the command barrier", "indirect/late-count/call=arrays,late=count-up,writer=compute", func(s *scene.Scene) { s.Steps[2], s.Steps[4] = s.Steps[4], s.Steps[2] }},
	{"an empty record ends the list", "indirect/empty-records/call=arrays,empty=no-vertices,where=first", patchList(eachRecord + "if (word(i, 0) == 0) count = min(count, i);")},
	{"no instances count as one", "indirect/empty-records/call=arrays,empty=no-instances,where=first", patchList(eachRecord + "word(i, 1) = max(word(i, 1), 1);")},
	{"a negative base vertex is clamped", "indirect/parameters/record=negative-base-vertex,call=counted-elements", patchList(eachRecord + "if (WORDS == 5) word(i, 3) = max(word(i, 3), 0);")},
	{"attributes ignore the base instance", "indirect/attributes/call=counted-arrays,divisor=1", patchList(eachRecord + "word(i, WORDS - 1) = 0;")},
	{"the first index is rounded to an even one", "indirect/index-types/index=ubyte,first=1,call=counted", patchList(eachRecord + "word(i, 2) &= ~1;")},
	{"records are drawn backwards", "indirect/order/call=arrays,split=2x1,samples=1", patchList(
		"for (int i = 0; i < drawn / 2; i++) for (int k = 0; k < WORDS; k++) { int w = word(i, k); word(i, k) = word(drawn - 1 - i, k); word(drawn - 1 - i, k) = w; }")},
	{"gl_DrawID has 10 bits", "indirect/counts/call=arrays,drawn=1025,count=under", rewrite(`gl_DrawIDARB`, "($0 & 1023)")},
	{"gl_InstanceID includes the base instance", "indirect/parameters/record=base-instance,call=arrays", rewrite(`gl_InstanceID`, "($0 + gl_BaseInstanceARB)")},
	{"a misaligned count is no error", "indirect/errors/call=arrays,mistake=odd-count-offset", counted(func(call *scene.Indirect) { call.CountOffset &^= 3 })},
	{"a leftover element buffer is used", "indirect/leftovers/then=arrays,bound=element-buffer", draws(func(_ *scene.Scene, d *scene.Draw) {
		if indices := d.Leftover[scene.ElementTarget]; indices != "" && d.Indirect == nil {
			d.Indices = indices
		}
	})},
}

func restarts(edit func(*scene.Draw)) change {
	return draws(func(_ *scene.Scene, d *scene.Draw) {
		if d.Restart != nil {
			edit(d)
		}
	})
}

func attributes(edit func(*scene.Attribute)) change {
	return draws(func(_ *scene.Scene, d *scene.Draw) {
		for name, attribute := range d.Attributes {
			edit(&attribute)
			d.Attributes[name] = attribute
		}
	})
}

var assemblyBugs = []bug{
	{"a counted draw does not restart", "indirect/restart/index=ushort-9,topology=points", restarts(func(d *scene.Draw) { d.Restart = nil })},
	{"the fixed restart index has 16 bits for bytes", "indirect/restart/index=ubyte-fixed,topology=points", restarts(func(d *scene.Draw) { d.Restart = &scene.Restart{Index: 0xFFFF} })},
	{"the fixed restart index has 16 bits for words", "indirect/no-restart/number=fixed-of-shorter-type", restarts(func(d *scene.Draw) { d.Restart = &scene.Restart{Index: 0xFFFF} })},
	{"the restart index is always the fixed one", "indirect/no-restart/number=all-ones-unasked", restarts(func(d *scene.Draw) { d.Restart.Fixed = true })},
	{"the restart index is cut to the index type", "indirect/no-restart/number=wider-than-type", restarts(func(d *scene.Draw) { d.Restart.Index &= 0xFF })},
	{"a counted loop is not closed", "indirect/points-and-lines/topology=line_loop", draws(func(_ *scene.Scene, d *scene.Draw) { d.Topology = scene.LineStrip })},
	{"a line's first vertex provokes", "indirect/points-and-lines/topology=lines", state(func(s *scene.State) { s.FirstProvokes = true })},
	{"counts are cut to whole triangles for points", "indirect/points-and-lines/topology=points", patchList(eachRecord + "word(i, 0) -= word(i, 0) % 3;")},
	{"BGRA attributes are read as RGBA", "indirect/attribute-formats/format=bgra", attributes(func(a *scene.Attribute) { a.BGRA = false })},
	{"packed attributes lose their sign", "indirect/attribute-formats/format=packed", attributes(func(a *scene.Attribute) { a.Packing = scene.Uint2101010 })},
	{"attributes are never normalized", "indirect/attribute-formats/format=normalized-bytes", attributes(func(a *scene.Attribute) { a.Normalized = false })},
}

// unconditional makes one kind of step ignore its condition.
func unconditional(kind scene.StepKind) change {
	return steps(func(_ *scene.Scene, step *scene.Step) {
		switch {
		case step.Kind() != kind:
		case step.Call() != nil:
			step.Call().Condition = nil
		case step.Blit != nil:
			step.Blit.Condition = nil
		case step.ClearFramebuffer != nil:
			step.ClearFramebuffer.Condition = nil
		}
	})
}

const failedCondition = "indirect/conditions/mask=0,mode=plain"

var conditionBugs = []bug{
	{"a counted draw ignores the condition", failedCondition, unconditional(scene.DrawStep)},
	{"a dispatch ignores the condition", failedCondition, unconditional(scene.DispatchStep)},
	{"a clear ignores the condition", failedCondition, unconditional(scene.ClearFramebufferStep)},
	{"a blit ignores the condition", failedCondition, unconditional(scene.BlitStep)},
	{"a counted draw overwrites the condition", failedCondition, func(s *scene.Scene) { s.Steps[2].Draw.Condition = nil }},
	{"a condition outlasts its end", failedCondition, func(s *scene.Scene) { s.Steps[len(s.Steps)-1].Draw.Condition = s.Steps[1].Condition() }},
	{"a condition is never inverted", "indirect/conditions/mask=0,mode=inverted", steps(func(_ *scene.Scene, step *scene.Step) {
		if condition := step.Condition(); condition != nil {
			condition.Inverted = false
		}
	})},
	{"a count is cached across a mapped write", "indirect/count-sources/source=coherent-mapping", staleCount},
	{"a count is cached across a query", "indirect/count-sources/source=query", staleCount},
}

// staleCount makes the counted draws read what their count held before the first step.
func staleCount(s *scene.Scene) {
	s.Buffers["stale"] = s.Buffers["count"]
	counted(func(call *scene.Indirect) { call.Count = "stale" })(s)
}

var rangeBugs = []bug{
	{"a uniform range starts at 0", "combined/ranges/base=256,counter=buffer", view("Settings", func(v *scene.View) { v.Offset = 0 })},
	{"a range's offset has 16 bits", "combined/ranges/base=65536,counter=buffer", view("Settings", func(v *scene.View) { v.Offset &= 0xFFFF })},
	{"a storage range starts at 0", "combined/ranges/base=256,counter=buffer", view("Objects", func(v *scene.View) { v.Offset = 0 })},
	{"a range's length is rounded up to 16 bytes", "combined/ranges/base=256,counter=buffer", view("Objects", func(v *scene.View) { v.Size = 32 })},
	{"a counter's range starts at 0", "combined/ranges/base=256,counter=atomic-counter", view("count", func(v *scene.View) { v.Offset = 0 })},
	{"a buffer image's range starts at 0", "combined/ranges/base=256,counter=image", view("count", func(v *scene.View) { v.Offset = 0 })},
}

package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/suggest"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

func (c *coder) steps() codec.Value { return codec.Leaves("steps", &c.scene.Steps, c.step) }

func (c *coder) step(s *Step) codec.Value {
	action := func(kind StepKind, value codec.Value, about string) codec.Key { return key(string(kind), value, about) }
	table := codec.Table{Block: true, Keys: []codec.Key{
		action(ClearStep, codec.Pointer(&s.Clear, c.clear), "Fills a buffer or an image."),
		action(UploadStep, codec.Pointer(&s.Upload, c.upload), "Gives new content to a buffer or an image."),
		action(CopyStep, codec.Pointer(&s.Copy, c.transfer(forTransfers)), "Copies between buffers and images on the GPU."),
		action(ResolveStep, codec.Pointer(&s.Resolve, c.transfer(forAttaching)), "Resolves a multisample image."),
		action(BlitStep, codec.Pointer(&s.Blit, c.blit), "glBlitFramebuffer."),
		action(ClearFramebufferStep, codec.Pointer(&s.ClearFramebuffer, c.clearFramebuffer), "glClear, under the scissor and the masks."),
		action(GenerateMipmapsStep, codec.Pointer(&s.GenerateMipmaps, c.transferPart), "glGenerateMipmap."),
		action(InvalidateStep, codec.Pointer(&s.Invalidate, c.transferPart), "Makes the content undefined."),
		action(BarrierStep, barrier(&s.Barrier), "glMemoryBarrier with these bits."),
		action(TextureBarrierStep, codec.Bool(&s.TextureBarrier), "glTextureBarrier."),
		action(DispatchStep, codec.Pointer(&s.Dispatch, c.dispatch), "Runs a compute program."),
		action(DrawStep, codec.Pointer(&s.Draw, c.draw), "Draws triangles, lines or points."),
		action(WriteStep, codec.Pointer(&s.Write, c.write), "Stores through the pointer of a mapped buffer."),
		action(FlushStep, codec.Pointer(&s.Flush, c.transferPart), "Flushes a range of a mapped buffer."),
		action(FenceStep, codec.Name(&s.Fence), "Sets a fence with this name."),
		action(WaitStep, codec.Pointer(&s.Wait, wait), "Waits for the fence with this name, or for all commands."),
		key("repeat", c.repeat(), "Stands for its steps, several times over."),
	}}
	table.Finish = func(n *tree.Node) {
		// `- texture_barrier:` has no value, so it does not count among the keys that are given.
		s.TextureBarrier = s.TextureBarrier || n.HasBareKey(string(TextureBarrierStep))
		if s.TextureBarrier {
			n.AtMostOne(table.Names()...)
		} else {
			n.ExactlyOne(table.Names()...)
		}
	}
	bare := codec.Words(&s.TextureBarrier, map[string]bool{string(TextureBarrierStep): true})
	v := table.Value().Or(func(n *tree.Node) bool { return n.Word() == string(TextureBarrierStep) }, bare)
	return v.Then(func(n *tree.Node) { s.Position = positionOf(n) }).WrittenBy(func() emit.Text {
		if s.Origin == nil {
			return v.Write()
		}
		return emit.Commented(strings.TrimSpace(fmt.Sprintf("call %d (%s) %s", s.Origin.Number, s.Origin.Name, s.Origin.Group)), v.Write())
	})
}

// repeat gives the schema of a repeat. A valid one is expanded along with the matrix and never gets here, so
// reading one is always an error.
func (c *coder) repeat() codec.Value {
	return codec.Value{
		Read: func(n *tree.Node) {
			n.Fail("a repeat reads {times: 3, as: frame, steps: [...]}, and is a step of its own")
		},
		Schema: func() codec.Schema {
			return codec.Object(
				key("times", codec.Int(new(0)).Required(), "From 0 up; true is 1."),
				key("as", codec.Name(new("")), "The name of a counter for ${...}."),
				key("from", codec.Int(new(0)), "The counter's first value; 0 by default."),
				key("steps", c.steps().Required(), ""),
			).Schema()
		},
	}
}

func barrier(bits *Barrier) codec.Value {
	read := func(n *tree.Node) (bits Barrier) {
		for _, name := range n.OneOrMore() {
			bit, ok := ParseBarrier(name.Name())
			if !ok {
				name.Fail("unknown barrier bit `%s`; %s", name.Text, suggest.Offer(name.Text, sortedKeys(barrierBits)))
			}
			bits |= bit
		}
		if bits == 0 {
			n.Fail("a barrier needs at least one bit")
		}
		return bits
	}
	write := func(bits Barrier) emit.Text { return emit.Sequence(strings.Split(bits.String(), ", "), emit.Quote) }
	return codec.Scalar(bits, read, write, func() codec.Schema { return enums(new([]string), sortedKeys(barrierBits)).Schema() })
}

// wait is the name of a fence, or `all`. A fence that is itself called all needs the long form.
func wait(w *Wait) codec.Value {
	long := codec.Object(key("fence", codec.Name(&w.Fence).Required(), ""))
	short := codec.Name(&w.Fence).Then(func(n *tree.Node) {
		if n.Word() == "all" {
			w.Fence = ""
		}
	})
	return short.Or((*tree.Node).IsMap, long).WrittenBy(func() emit.Text {
		if (&tree.Node{Text: w.Fence}).Word() == "all" {
			return long.Write()
		}
		return emit.Quote(cmp.Or(w.Fence, "all"))
	})
}

func regionKey(r **Rect) codec.Key {
	return key("region", optionalRectangle(r), "[x, y, width, height] within an image's level.")
}

func (c *coder) clear(cl *Clear) codec.Value {
	value := key("value", codec.Numbers(&cl.Value), "Elements that repeat, or the leading channels of a texel; zero by default.")
	return c.viewTable(&cl.Resource, &cl.View, forTransfers, regionKey(&cl.Region), value).Value().Then(func(n *tree.Node) {
		if cl.Value == nil {
			cl.Value = []float64{0}
		}
		if m := c.scene.Images[cl.Resource]; m != nil {
			cl.Value = c.texel(n.Find([]string{"value"}), cl.Value, cmp.Or(cl.View.Format, m.Format))
		}
	})
}

// texel drops the channels that a format lacks, so that one value can serve a matrix of formats.
func (c *coder) texel(n *tree.Node, values []float64, format Format) []float64 {
	c.enforce(n, func(v *validator) { v.texel(values, format) })
	return values[:min(len(values), len(format.Channels()))]
}

func (c *coder) transfer(use viewUse) func(*Transfer) codec.Value {
	return func(t *Transfer) codec.Value {
		return codec.Object(
			key("from", c.part(&t.From, &t.FromView, use).Required(), ""),
			key("to", c.part(&t.To, &t.ToView, use).Required(), ""),
			regionKey(&t.Region),
			key("at", codec.Tuple(2, codec.Int(&t.At[0]), codec.Int(&t.At[1])), "[x, y] where the region lands, in a copy between images."),
		).Named("transfer")
	}
}

func (c *coder) blit(b *Blit) codec.Value {
	// area is a rectangle that is the whole level by default.
	area := func(r *Rect, name *string, view *View) codec.Value {
		whole := func() (r Rect) {
			if m := c.scene.Images[*name]; m != nil {
				r.Width, r.Height = m.Size(view.Level)
			}
			return r
		}
		v := rectangle(r).OmitIf(*r == whole())
		v.Absent = func() { *r = whole() }
		return v
	}
	return codec.Object(
		key("from", c.part(&b.From, &b.FromView, forAttaching).Required(), ""),
		key("to", c.part(&b.To, &b.ToView, forAttaching).Required(), ""),
		key("source", area(&b.Source, &b.From, &b.FromView), "[x, y, width, height]. A negative size flips it."),
		key("destination", area(&b.Destination, &b.To, &b.ToView), "[x, y, width, height]. A negative size flips it."),
		key("filter", codec.Enum(&b.Filter, filters...), ""),
		key("aspect", codec.Enum(&b.Aspect, aspects...).OrOff(), "Blits only this of an image with depth and stencil."),
		key("scissor", optionalRectangle(&b.Scissor), ""),
		key("srgb", codec.Bool(&b.SRGB), "GL_FRAMEBUFFER_SRGB."),
		conditionKey(&b.Condition),
	)
}

func (c *coder) clearFramebuffer(cl *ClearFramebuffer) codec.Value {
	var forAll []float64
	isUniform := len(cl.ColorValues) > 0 && !slices.Contains(cl.Color, "") &&
		!slices.ContainsFunc(cl.ColorValues, func(value []float64) bool { return !slices.Equal(value, cl.ColorValues[0]) })
	if isUniform {
		forAll = cl.ColorValues[0]
	}
	keys := append(c.attachmentKeys(&cl.Color, &cl.ColorViews, &cl.Depth, &cl.DepthView),
		key("color_value", clearColor(&forAll), "For every colour attachment. Channels that are left out are zero."),
		key("color_values", codec.List(&cl.ColorValues, clearColor).OmitIf(isUniform || len(cl.ColorValues) == 0), "A value, or none, for each colour attachment."),
		key("depth_value", codec.Pointer(&cl.DepthValue, codec.Float).OrOff(), ""),
		key("stencil_value", codec.Pointer(&cl.StencilValue, codec.Byte).OrOff(), ""),
		stateKey(&cl.State),
		conditionKey(&cl.Condition),
	)
	return codec.Table{Keys: keys, Finish: func(n *tree.Node) {
		if n.AtMostOne("color_value", "color_values") == "color_values" || len(cl.Color) == 0 {
			return
		}
		cl.ColorValues = make([][]float64, len(cl.Color))
		for i, name := range cl.Color {
			if name != "" {
				cl.ColorValues[i] = slices.Clone(forAll)
			}
		}
	}}.Value()
}

// clearColor is four channels, of which the last may be left out, or `none`.
func clearColor(p *[]float64) codec.Value {
	v := codec.Numbers(p).Then(func(*tree.Node) { *p = append(*p, make([]float64, max(4-len(*p), 0))...) }).OrOff()
	if *p == nil {
		return v.WrittenBy(func() emit.Text { return "none" })
	}
	return v
}

package pipeline

import (
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file follows undefined values from step to step. Storing one is harmless: it
// counts once it is used, or is still in a compared resource after the last step.

// taintsPerCell returns how many taints a word or a texel of a resource has.
func taintsPerCell(resource *machine.Resource) int {
	if resource.Image != nil {
		return hazard.TexelTaints
	}
	return 1
}

// meetsUndefined reports whether a command may read an undefined value from outside its shaders.
func (r *run) meetsUndefined(c *command) bool {
	holdsAny := func(name string) bool { return name != "" && r.resources[name].Taints.Held() != nil }
	for _, a := range c.Attributes {
		if holdsAny(a.Buffer) {
			return true
		}
	}
	return c.readsOwnUndefined || len(c.unsetInputs()) > 0 || slices.ContainsFunc(c.Sites, func(s *ir.Site) bool {
		return s.Access != ir.Write && slices.ContainsFunc(c.Resources(s), holdsAny)
	})
}

// canReadOwnUndefined reports whether a command may load an undefined value that it has stored itself.
func (c *command) canReadOwnUndefined() bool {
	for _, store := range c.Sites {
		loadsIt := func(s *ir.Site) bool {
			if s.Access == ir.Write || s.Access == ir.Update && !s.ResultUsed {
				return false
			}
			return s.Variable == store.Variable || c.shareResource(s, store)
		}
		if store.StoresUndefined && slices.ContainsFunc(c.Sites, loadsIt) {
			return true
		}
	}
	return false
}

func (c *command) shareResource(a, b *ir.Site) bool {
	return slices.ContainsFunc(c.Resources(a), func(name string) bool { return slices.Contains(c.Resources(b), name) })
}

// unsetInputs returns the words of integer vertex inputs that no attribute feeds. The
// current value of an attribute starts as floats, which they cannot read (10.2.1).
func (c *command) unsetInputs() (words []glsl.Word) {
	if c.vertex == nil {
		return nil
	}
	for _, input := range c.vertex.fast.Inputs {
		if v := input.Variable; !v.IsBuiltIn && v.Type.Innermost().Base != glsl.Float {
			if location, _ := bind.Location(input.Word); c.Attributes[location].Buffer == "" {
				words = append(words, input.Word)
			}
		}
	}
	return words
}

// attributeTaints sets the taints of one component of a vertex input.
func (d *draw) attributeTaints(taints simd.Register, input glsl.Word, batch []vertex) {
	clear(taints)
	if slices.Contains(d.unsetInputs(), input) {
		simd.Fill(taints, d.watcher.Source(ir.Origin{
			Pos: input.Variable.Pos, Rule: "VAL-1", Mend: "feed it from a buffer in the draw's `attributes`",
			What: fmt.Sprintf("the integer input `%s` has no attribute, and the default value is defined only for floats", input.Variable.Name),
		}, hazard.Extent{}))
		return
	}
	location, component := bind.Location(input)
	a := d.Attributes[location]
	if component >= a.Components {
		return
	}
	held := d.resources[a.Buffer].Taints.Held()
	for lane := range batch {
		if word := (a.Offset + batch[lane].element(a)*a.Stride + component*int(a.Type.Bits/8)) / 4; word < len(held) {
			taints[lane] = held[word]
		}
	}
}

// demandDefined reports the undefined values among some words that steer a command.
func (r *run) demandDefined(buffer *machine.Resource, first, end int) {
	if held := buffer.Taints.Held(); held != nil {
		r.detector.Exposed(held[min(first, len(held)):min(end, len(held))], 1, func(cell int) string {
			return fmt.Sprintf("is in word %d of `%s`, which steers step %d", first+cell, buffer.Name, r.step+1)
		})
	}
}

func (r *run) copyTaints(from, to *machine.Resource, cells int) {
	if held := from.Taints.Held(); held != nil {
		copy(to.Taints.Open(), held[:min(cells*taintsPerCell(from), len(held))])
	}
}

// resolveTaints gives each pixel the taints of all its samples.
func (r *run) resolveTaints(from, to *machine.Resource) {
	plane := to.Image.Extents[0].Texels() * hazard.TexelTaints
	for i, taint := range from.Taints.Held() {
		if taint != 0 {
			held := to.Taints.Open()
			held[i%plane] = r.watcher.Join(held[i%plane], taint)
		}
	}
}

// isCompared reports whether a resource's final content is a result.
func (p *Plan) isCompared(name string) bool {
	s := p.scene
	return !s.Ignores(name) || slices.ContainsFunc(s.Goldens, func(g scene.Golden) bool { return g.Image == name }) ||
		slices.ContainsFunc(s.Checks, func(c scene.Check) bool {
			return c.Resource == name && len(c.OneOf) > 0 || c.Unordered != nil && c.Unordered.Count == name
		})
}

// reportLeftovers reports the undefined values that the last step leaves in results.
func (r *run) reportLeftovers() {
	for _, name := range slices.Sorted(maps.Keys(r.resources)) {
		resource := r.resources[name]
		if held := resource.Taints.Held(); held != nil && r.isCompared(name) {
			r.detector.Exposed(held, taintsPerCell(resource), func(cell int) string {
				return fmt.Sprintf("is in %s of `%s` after the last step", cellNamer(resource)(cell), name)
			})
		}
	}
}

// stepPos returns the running step's place, as if it were in a shader.
func (r *run) stepPos() token.Pos {
	return token.Pos{Line: &scene.Line{Origin: r.scene.Steps[r.step].Position}}
}

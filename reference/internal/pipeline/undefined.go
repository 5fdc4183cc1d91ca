package pipeline

import (
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/reference/internal/zone"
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
	for _, a := range c.Attributes {
		if a.Buffer != "" && !r.resources[a.Buffer].Taints.IsEmpty() {
			return true
		}
	}
	return c.readsOwnUndefined || len(c.unsetInputs()) > 0 || slices.ContainsFunc(c.Sites, func(s *ir.Site) bool {
		return s.Access != ir.Write && slices.ContainsFunc(c.Resources(s), r.bindsUndefined)
	})
}

// bindsUndefined reports whether an undefined value lies in the parts of a resource that the running step binds.
func (r *run) bindsUndefined(name string) bool {
	taints, call := r.resources[name].Taints, r.scene.Steps[r.step].Call()
	if taints.IsEmpty() {
		return false
	}
	for key, bound := range call.Bind {
		if bound == name && slices.ContainsFunc(zone.Of(r.scene, scene.Part{Resource: name, View: call.Views[key]}), taints.Any) {
			return true
		}
	}
	return false
}

// narrow returns a resource as a command's shaders get it: without its taints, if they cannot matter.
func (r *run) narrow(c *command, resource *machine.Resource) *machine.Resource {
	if resource.Taints.IsEmpty() || c.writes[resource.Name] != 0 || r.bindsUndefined(resource.Name) {
		return resource
	}
	defined := *resource
	defined.Taints = nil
	return &defined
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

// demandDefined reports an undefined value among some bytes that steer a command.
func (r *run) demandDefined(buffer *machine.Resource, offset, size int) {
	for at := offset; at < offset+size && !buffer.Taints.IsEmpty(); at += 4 {
		if taint := buffer.Taints.OfBytes(at, min(offset+size-at, 4)); taint != 0 {
			r.detector.Exposed([]uint32{taint}, 1, func(int) string {
				return fmt.Sprintf("is in word %d of %s, which steers %s", at/4, r.scene.ResourceName(buffer.Name), r.detector.StepName(r.step))
			})
		}
	}
}

// settleTaints follows each step, so that a resource which is all defined again takes the fast paths.
func (r *run) settleTaints() {
	for _, name := range r.written[r.step] {
		r.resources[name].Taints.Settle()
	}
}

// reportLeftovers reports the undefined values that the last step leaves in results.
func (r *run) reportLeftovers() {
	for _, name := range slices.Sorted(maps.Keys(r.resources)) {
		resource := r.resources[name]
		if r.isCompared[name] {
			r.detector.Exposed(resource.Taints.Held(), taintsPerCell(resource), func(cell int) string {
				return fmt.Sprintf("is in %s of %s%s", cellNamer(resource)(cell), r.scene.ResourceName(name),
					r.detector.Advice(" after the last step", ", which the application presents or reads back"))
			})
		}
	}
}

// stepPos returns the running step's place, as if it were in a shader.
func (r *run) stepPos() token.Pos {
	return token.Pos{Line: &scene.Line{Origin: r.scene.Steps[r.step].Position}}
}

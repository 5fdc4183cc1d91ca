package pipeline

import (
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// liveness is the data that can reach a result of a scene, whatever the order of its steps.
type liveness struct {
	resources map[string]bool
	shared    map[*glsl.Variable]bool
	sites     map[*ir.Site]bool // those that read such data, or write it
}

// liveSites returns the sites whose value can reach a result.
func (p *Plan) liveSites() map[*ir.Site]bool {
	l := liveness{maps.Clone(p.isCompared), map[*glsl.Variable]bool{}, map[*ir.Site]bool{}}
	for known := -1; known != l.size(); {
		known = l.size()
		for i, c := range slices.Backward(p.commands) {
			l.addFixedFunction(&p.scene.Steps[i])
			if c != nil {
				l.addShaders(c)
			}
		}
	}
	return l.sites
}

func (l liveness) size() int { return len(l.resources) + len(l.shared) + len(l.sites) }

// addFixedFunction adds what a step reads without a shader. All that steers a draw or a dispatch counts.
func (l liveness) addFixedFunction(step *scene.Step) {
	isLive := step.Call() != nil || slices.ContainsFunc(step.Writes(), func(name string) bool { return l.resources[name] })
	for _, name := range FixedReads(step) {
		if isLive {
			l.resources[name] = true
		}
	}
}

// FixedReads returns the resources that a step reads without a shader, apart from its attachments.
func FixedReads(step *scene.Step) []string {
	unbound := *step
	if step.Draw != nil {
		unbound.Draw = new(*step.Draw)
		unbound.Draw.Bind, unbound.Draw.Color, unbound.Draw.Depth = nil, nil, ""
	} else if step.Dispatch != nil {
		unbound.Dispatch = new(*step.Dispatch)
		unbound.Dispatch.Bind = nil
	}
	return unbound.Reads()
}

func (l liveness) addShaders(c *command) {
	kept := func(site *ir.Site) bool {
		for _, name := range c.Resources(site) {
			if l.resources[name] {
				return true
			}
		}
		return l.shared[site.Variable]
	}
	for _, s := range c.stages() {
		for _, site := range s.fast.LiveReads(kept) {
			l.sites[site] = true
			for _, name := range c.Resources(site) {
				l.resources[name] = true
			}
			if site.Space == ir.SharedSpace {
				l.shared[site.Variable] = true
			}
		}
	}
	for _, site := range c.Sites {
		if site.Changes() && kept(site) {
			l.sites[site] = true
		}
	}
}

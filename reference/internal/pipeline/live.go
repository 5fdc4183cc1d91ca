package pipeline

import (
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
	l := liveness{map[string]bool{}, map[*glsl.Variable]bool{}, map[*ir.Site]bool{}}
	for _, name := range append(p.scene.BufferNames(), p.scene.ImageNames()...) {
		if p.isCompared(name) {
			l.resources[name] = true
		}
	}
	for known := -1; known != l.size(); {
		known = l.size()
		for i, c := range p.commands {
			l.addFixedFunction(&p.scene.Steps[i])
			if c != nil {
				l.addShaders(c)
			}
		}
	}
	return l.sites
}

func (l liveness) size() int { return len(l.resources) + len(l.shared) + len(l.sites) }

func (l liveness) addFixedFunction(step *scene.Step) {
	for _, t := range [...]*scene.Transfer{step.Copy, step.Resolve} {
		if t != nil && l.resources[t.To] {
			l.resources[t.From] = true
		}
	}
	if d := step.Dispatch; d != nil {
		l.resources[d.Indirect] = true
	}
	if d := step.Draw; d != nil {
		l.resources[d.Indices] = true
		for _, a := range d.Attributes {
			l.resources[a.Buffer] = true
		}
		if d.Indirect != nil {
			l.resources[d.Indirect.Commands], l.resources[d.Indirect.Count] = true, true
		}
	}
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

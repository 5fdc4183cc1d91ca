package replay

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// changes follows which resources the draws and dispatches of the first run really change.
type changes struct {
	scene   *scene.Scene
	seed    maphash.Seed
	before  map[string]uint64 // the hashes of what the running step may change, and nothing has so far
	changed map[string]bool
	idle    map[int]bool
	hashes  map[string]uint64 // of the resources that no step has written since
}

func (c *changes) watch(next int, written []string, resources map[string]scene.Words) {
	isIdle := next > 0 && c.scene.Steps[next-1].Call() != nil
	for _, name := range written {
		delete(c.hashes, name)
		if before, watched := c.before[name]; watched && c.hash(name, resources) != before {
			c.changed[name], isIdle = true, false
		}
	}
	c.idle[next-1], c.before = isIdle, map[string]uint64{}
	if next == len(c.scene.Steps) {
		return
	}
	step := &c.scene.Steps[next]
	if step.Call() == nil {
		c.follow(step)
		return
	}
	for _, name := range step.Writes() {
		if !c.changed[name] {
			c.before[name] = c.hash(name, resources)
		}
	}
}

// follow passes the changes on through a step that runs no shader.
func (c *changes) follow(step *scene.Step) {
	isChanged := slices.ContainsFunc(step.Reads(), func(name string) bool { return c.changed[name] })
	t := cmp.Or(step.Copy, step.Resolve)
	isWhole := t != nil && *t == scene.Transfer{From: t.From, To: t.To}
	for _, name := range step.Writes() {
		c.changed[name] = isChanged || c.changed[name] && !isWhole
	}
}

func (c *changes) hash(name string, resources map[string]scene.Words) uint64 {
	hash, known := c.hashes[name]
	if !known {
		hash = maphash.Bytes(c.seed, resources[name].Bytes())
		c.hashes[name] = hash
	}
	return hash
}

// WasChanged reports whether a draw or a dispatch changed a resource, or what it was copied from.
func (r *Runner) WasChanged(resource string) bool { return r.changes.changed[resource] }

// WasIdle reports whether a draw or a dispatch changed none of the resources that were still unchanged before it.
func (r *Runner) WasIdle(step int) bool { return r.changes.idle[step] }

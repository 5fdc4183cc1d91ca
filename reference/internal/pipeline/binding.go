package pipeline

import (
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/scene"
)

// defaultBlock returns the default uniform block of a command. It is valid until the next call.
func (r *run) defaultBlock(c *command, settings map[lower.Setting]int) []uint32 {
	r.uniforms = append(r.uniforms[:0], c.Defaults...)
	for address, word := range c.Uniforms {
		r.uniforms[address] = word
	}
	r.uniforms[lower.SubgroupSize], r.uniforms[lower.DerivativeOwn] = uint32(r.Profile.SubgroupSize), 3
	if r.Profile.Readings&scene.CoarseDerivatives != 0 {
		r.uniforms[lower.DerivativeOwn], r.uniforms[lower.DerivativeCorner] = 0, uint32(r.Profile.Seed&3)
	}
	for setting, value := range settings {
		r.uniforms[setting] = uint32(value)
	}
	return r.uniforms
}

// environment returns what the invocations of a command share. It is valid until the next call.
func (r *run) environment(c *command, settings map[lower.Setting]int) machine.Environment {
	env := machine.Environment{Uniforms: r.defaultBlock(c, settings), Bindings: make(map[uint32]machine.Binding, len(c.Bindings)), Profile: &r.Profile}
	for handle, b := range c.Bindings {
		resource := r.resources[b.Resource]
		if resource != nil {
			resource = r.narrow(c, resource)
		}
		env.Bindings[handle] = machine.Bind(b, resource)
	}
	return env
}

package pipeline

import (
	"fmt"
	"slices"
	"sync"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// This file gives a run its buffers and images.

func (p *Plan) prepareResources() {
	s := p.scene
	p.inputs, p.isCompared = map[string]func() *machine.Resource{}, map[string]bool{}
	for _, name := range slices.Concat(s.BufferNames(), s.ImageNames()) {
		p.inputs[name], p.isCompared[name] = sync.OnceValue(func() *machine.Resource { return p.newResource(name, p.initial(name)) }), true
	}
	for _, c := range s.Checks {
		if c.Ignore {
			delete(p.isCompared, c.Resource)
		}
	}
	for _, c := range s.Checks {
		if len(c.OneOf) > 0 {
			p.isCompared[c.Resource] = true
		}
		if c.Unordered != nil {
			p.isCompared[c.Unordered.Count], p.hasLists = true, true
		}
	}
	for _, g := range s.Goldens {
		p.isCompared[g.Image] = true
	}
}

// initial returns the content of a resource before the first step: the scene's own words, if it has them all.
func (p *Plan) initial(name string) scene.Words {
	if b := p.scene.Buffers[name]; b != nil && len(b.Data) == (b.Size()+3)/4 {
		return b.Data
	}
	if m := p.scene.Images[name]; m != nil && len(m.Data) == m.Texels()*m.Format.TexelWords() {
		return m.Data
	}
	return p.scene.Initial(name)
}

// IsConstant reports whether a resource keeps its content: no step writes it, and no list is put in another order.
func (p *Plan) IsConstant(name string) bool {
	return !p.isWritten[name] && (!p.hasLists || p.scene.Images[name] != nil)
}

// newResource wraps some content. Shaders cannot reach a buffer's last word unless it is whole.
func (p *Plan) newResource(name string, words scene.Words) *machine.Resource {
	if buffer := p.scene.Buffers[name]; buffer != nil {
		return &machine.Resource{Name: name, Words: words[:buffer.Size()/4]}
	}
	return &machine.Resource{Name: name, Words: words, Image: texel.NewImage(p.scene.Images[name], words)}
}

// newRun copies the content of each resource that is not to be shared with other runs.
func (p *Plan) newRun(options Options, isShared func(name string) bool) *run {
	r := &run{Plan: p, Options: options, resources: make(map[string]*machine.Resource, len(p.inputs)), machines: map[machineKey]*machine.Machine{}}
	if r.Profile.SubgroupSize == 0 {
		r.Profile.SubgroupSize = scene.DefaultProfile().SubgroupSize
	}
	r.conversions = arith.Pusher{Push: r.Profile.Arithmetic, Seed: r.Profile.Seed}
	r.buffers, r.geometry = map[string]elementSource{}, &geometry{}
	r.LegalErrors = map[int]LegalErrors{}
	r.Capture = &scene.Capture{Resources: make(map[string]scene.Words, len(p.inputs)), Rejected: map[string]string{}, Errors: map[int]scene.GLError{}}
	for name, err := range p.Rejected {
		r.Capture.Rejected[name] = err.Error()
	}
	if r.Hazards {
		r.detector = hazard.New(p.scene)
		r.watcher = r.detector.Watch(hazard.FixedFunction, 1)
		r.feedbacks, r.feedback, r.unflushed = map[string]*hazard.Feedback{}, map[string]*hazard.Feedback{}, map[string][]byteRange{}
	}
	for name, input := range p.inputs {
		if isShared(name) {
			r.add(new(*input()))
		} else {
			r.add(p.newResource(name, p.scene.Initial(name)))
		}
	}
	return r
}

func (r *run) add(resource *machine.Resource) {
	name, words, buffer := resource.Name, resource.Words, r.scene.Buffers[resource.Name]
	if buffer != nil {
		words = words[:(buffer.Size()+3)/4]
		r.buffers[name] = elementSource{Resource: resource, bytes: words.Bytes()[:buffer.Size()]}
	}
	r.resources[name], r.Capture.Resources[name] = resource, words
	if !r.Hazards {
		return
	}
	cells := len(words)
	resource.Taints = hazard.NewTaints(cells)
	if buffer == nil {
		cells = resource.Image.Texels()
		resource.Taints = hazard.NewTexelTaints(cells)
	}
	if r.watched[name] {
		resource.Shadow = hazard.NewShadow(name, cells, cellNamer(resource))
		if buffer != nil && buffer.Mapping != "" {
			resource.Shadow.FollowUses()
		}
	}
	if r.fedBack[name] {
		r.feedbacks[name] = hazard.NewFeedback(name, resource.Image.Format.IsDepth(), cellNamer(resource))
	}
	if cell, ok := r.Writes[name]; ok && 0 <= cell && cell < cells {
		resource.LastWrite = &machine.LastWrite{Cell: uint32(cell)}
	}
}

func cellNamer(resource *machine.Resource) func(int) string {
	m := resource.Image
	if m == nil {
		return func(cell int) string { return fmt.Sprint("word ", cell) }
	}
	return func(cell int) string {
		at := zone.Locate(m.Image, cell)
		name := fmt.Sprintf("texel (%d, %d)", at.X, at.Y)
		if m.Format.IsCompressed() {
			name = fmt.Sprintf("block (%d, %d)", at.X, at.Y)
		}
		if m.Samples > 1 {
			name = fmt.Sprintf("sample %d of %s", at.Sample, name)
		}
		if m.Layers > 1 || m.Shape == scene.Array || m.Shape == scene.Volume {
			name += fmt.Sprint(" in layer ", at.Layer)
		}
		if at.Level > 0 {
			name += fmt.Sprint(" at level ", at.Level)
		}
		return name
	}
}

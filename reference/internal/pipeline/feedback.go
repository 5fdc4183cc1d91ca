package pipeline

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// This file tells the detector which levels and layers are attached while they may be sampled (VAL-5).

// surfaces returns the layers of an image that a draw has attached.
func (p *Plan) surfaces(call *scene.Draw, name string) (surfaces []zone.Box) {
	color, depth := call.Framebuffer()
	for _, part := range append(color, depth) {
		if part.Resource == name {
			surfaces = append(surfaces, zone.Surface(p.scene.Images[name], part.View, nil))
		}
	}
	return surfaces
}

// findFeedback notes the attachments that a draw's shaders may also read.
func (p *Plan) findFeedback(c *command, call *scene.Draw) {
	for key, name := range call.Bind {
		if !slices.Contains(call.Attachments(), name) {
			continue
		}
		isRead := slices.ContainsFunc(c.Sites, func(s *ir.Site) bool { return s.Access == ir.Read && slices.Contains(c.Resources(s), name) })
		for _, level := range zone.Levels(p.scene.Images[name], call.Views[key]) {
			if isRead && slices.ContainsFunc(p.surfaces(call, name), level.Overlaps) {
				p.fedBack[name] = true
			}
		}
	}
}

// attach follows the attachments of a step. What was rendered is safe to sample
// after a texture barrier, or once a draw has left its level and layer out.
func (r *run) attach(step *scene.Step) {
	var names []string
	if step.Draw != nil {
		names = step.Draw.Attachments()
	}
	for name, feedback := range r.feedback {
		r.resources[name].Feedback = nil
		if step.TextureBarrier || step.Draw != nil && !slices.Contains(names, name) {
			r.detector.Attach(feedback, nil)
			delete(r.feedback, name)
		}
	}
	for _, name := range names {
		if feedback := r.feedbacks[name]; feedback != nil {
			r.detector.Attach(feedback, r.surfaces(step.Draw, name))
			r.feedback[name], r.resources[name].Feedback = feedback, feedback
		}
	}
}

package protocol

import (
	"maps"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// An appendix follows each message, and holds what gob would lose or copy too often.
type appendix struct {
	// Lengths holds the number of words in each buffer, image and upload. The words themselves follow the
	// appendix, so that they go straight from the sender's memory to the receiver's.
	Lengths []int

	// Gob turns a pointer to zero into nil, which would lose a clear to 0. These list the steps that have one.
	ZeroDepths, ZeroStencils []int
}

// detach returns a copy of a message that gob can carry, and what has been taken out of it.
func detach(message any) (rest any, a appendix, contents []scene.Words) {
	take := func(content scene.Words) scene.Words {
		a.Lengths, contents = append(a.Lengths, len(content)), append(contents, content)
		return nil
	}
	switch m := message.(type) {
	case *Request:
		request := *m
		request.Scene = sceneWith(m.Scene, take)
		for i, step := range stepsOf(m) {
			if c := step.ClearFramebuffer; c != nil && c.DepthValue != nil && *c.DepthValue == 0 {
				a.ZeroDepths = append(a.ZeroDepths, i)
			}
			if c := step.ClearFramebuffer; c != nil && c.StencilValue != nil && *c.StencilValue == 0 {
				a.ZeroStencils = append(a.ZeroStencils, i)
			}
		}
		return &request, a, contents
	case *Reply:
		reply := *m
		reply.Capture = captureWith(m.Capture, take)
		return &reply, a, contents
	default:
		return message, a, nil
	}
}

// attach is the inverse of [detach].
func attach(message any, a appendix, contents []scene.Words) {
	give := func(scene.Words) (content scene.Words) {
		if len(contents) > 0 {
			content, contents = contents[0], contents[1:]
		}
		return content
	}
	switch m := message.(type) {
	case *Request:
		m.Scene = sceneWith(m.Scene, give)
		for i, step := range stepsOf(m) {
			if _, listed := slices.BinarySearch(a.ZeroDepths, i); listed && step.ClearFramebuffer != nil {
				step.ClearFramebuffer.DepthValue = new(0.0)
			}
			if _, listed := slices.BinarySearch(a.ZeroStencils, i); listed && step.ClearFramebuffer != nil {
				step.ClearFramebuffer.StencilValue = new(uint8)
			}
		}
	case *Reply:
		m.Capture = captureWith(m.Capture, give)
	}
}

func stepsOf(r *Request) []scene.Step {
	if r.Scene == nil {
		return nil
	}
	return r.Scene.Steps
}

// sceneWith returns a copy of a scene in which each content has been replaced, in a fixed order.
func sceneWith(s *scene.Scene, replace func(scene.Words) scene.Words) *scene.Scene {
	if s == nil {
		return nil
	}
	c := *s
	c.Buffers, c.Images, c.Steps = maps.Clone(s.Buffers), maps.Clone(s.Images), slices.Clone(s.Steps)
	for _, name := range s.BufferNames() {
		c.Buffers[name] = new(*s.Buffers[name])
		c.Buffers[name].Data = replace(s.Buffers[name].Data)
	}
	for _, name := range s.ImageNames() {
		c.Images[name] = new(*s.Images[name])
		c.Images[name].Data = replace(s.Images[name].Data)
	}
	for i := range c.Steps {
		step := &c.Steps[i]
		if step.Upload != nil {
			step.Upload = new(*step.Upload)
			step.Upload.Data = replace(step.Upload.Data)
		}
		if step.Write != nil {
			step.Write = new(*step.Write)
			step.Write.Data = replace(step.Write.Data)
		}
	}
	return &c
}

func captureWith(capture *scene.Capture, replace func(scene.Words) scene.Words) *scene.Capture {
	if capture == nil {
		return nil
	}
	c := *capture
	c.Resources = maps.Clone(capture.Resources)
	for _, name := range slices.Sorted(maps.Keys(c.Resources)) {
		c.Resources[name] = replace(c.Resources[name])
	}
	return &c
}

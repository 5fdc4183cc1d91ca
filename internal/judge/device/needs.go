package device

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// needs holds a scene's resources and steps against a driver. What its programs
// need is for the compiler to check.
type needs struct {
	scene   *scene.Scene
	driver  *scene.Driver
	refusal *scene.Refusal // for the first need that is not met
}

// checkNeeds fails with a refusal if the driver lacks a feature or a limit that a scene needs.
func checkNeeds(s *scene.Scene, driver *scene.Driver) error {
	n := &needs{scene: s, driver: driver, refusal: driver.Lacks(s)}
	for _, name := range s.ImageNames() {
		n.image(s.Images[name])
	}
	for _, step := range s.Steps {
		switch {
		case step.Dispatch != nil:
			n.call(&step.Dispatch.Call)
			for axis, groups := range step.Dispatch.Groups {
				n.limit(scene.MaxWorkGroupCount.Along(axis), groups)
			}
		case step.Draw != nil:
			n.call(&step.Draw.Call)
			n.draw(step.Draw)
		case step.Resolve != nil:
			m := s.Images[step.Resolve.From]
			n.framebuffer(m.Width, m.Height)
		}
	}
	if n.refusal != nil {
		return n.refusal
	}
	return nil
}

// limit passes over a limit that the driver has not reported, as in an older recording.
func (n *needs) limit(limit scene.Limit, amount int) {
	if most, known := n.driver.Limits[limit]; known && amount > most && n.refusal == nil {
		n.refusal = &scene.Refusal{
			Reason: fmt.Sprintf("the scene needs %d for %s, and the driver has %d", amount, limit, most),
			Mend:   "make the scene smaller, or use another driver",
		}
	}
}

// image leaves sample counts to a probe, since they depend on the format.
func (n *needs) image(m *scene.Image) {
	if m.Shape == scene.Volume {
		n.limit(scene.Max3DTextureSize, max(m.Width, m.Height, m.Layers))
		return
	}
	n.limit(scene.MaxTextureSize, max(m.Width, m.Height))
	n.limit(scene.MaxArrayTextureLayers, m.Layers)
}

func (n *needs) call(call *scene.Call) {
	for _, name := range slices.Sorted(maps.Values(call.Bind)) {
		if buffer := n.scene.Buffers[name]; buffer != nil {
			n.limit(scene.MaxStorageBlockSize, buffer.Size())
		} else if samples := n.scene.Images[name].Samples; samples > 1 && mentions(n.scene.Programs[call.Program], "image2DMS") {
			n.limit(scene.MaxImageSamples, samples)
		}
	}
}

func mentions(program *scene.Program, word string) bool {
	return slices.ContainsFunc(program.Sources(), func(s scene.Shader) bool { return strings.Contains(s.Text(), word) })
}

func (n *needs) draw(d *scene.Draw) {
	n.limit(scene.MaxDrawBuffers, len(d.Color))
	n.limit(scene.MaxColorAttachments, len(d.Color))
	n.framebuffer(d.Width, d.Height)
	if d.Samples > 1 {
		n.limit(scene.MaxFramebufferSamples, d.Samples)
	}
	// A driver shrinks a larger viewport without an error.
	viewport := scene.Rect{Width: d.Width, Height: d.Height}
	if d.State.Viewport != nil {
		viewport = *d.State.Viewport
	}
	n.limit(scene.MaxViewportDims.Along(0), viewport.Width)
	n.limit(scene.MaxViewportDims.Along(1), viewport.Height)
	for _, name := range slices.Sorted(maps.Keys(d.Attributes)) {
		n.limit(scene.MaxVertexAttribStride, d.Attributes[name].Stride)
	}
}

func (n *needs) framebuffer(width, height int) {
	n.limit(scene.MaxFramebufferWidth, width)
	n.limit(scene.MaxFramebufferHeight, height)
}

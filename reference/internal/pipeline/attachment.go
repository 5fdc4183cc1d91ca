package pipeline

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file watches what draws do to their attachments.

// checkAttachments looks for shaders' stores that the framebuffer may miss.
func (d *draw) checkAttachments() {
	if d.watcher == nil {
		return
	}
	for _, name := range d.call.Attachments() {
		resource := d.resources[name]
		i := slices.IndexFunc(d.Sites, func(s *ir.Site) bool { return s.Changes() && slices.Contains(d.Resources(s), name) })
		if i >= 0 {
			d.watcher.Misuse(d.Sites[i], "VAL-5", fmt.Sprintf("`%s` is stored to by a shader of the draw that renders to it", name),
				"store to another image, or blend through an image under an interlock with no attachment")
		} else {
			for _, surface := range d.surfaces(d.call, name) {
				d.consume(resource, hazard.Framebuffer, surface)
			}
		}
	}
}

// writesDepth reports whether fragments that pass can change the depth attachment.
func (d *draw) writesDepth() bool {
	f := d.framebuffer
	writes := func(face scene.StencilFace) bool {
		changes := func(op scene.StencilOp) bool { return op != "" && op != scene.Keep }
		return face.WriteMask != 0 && (changes(face.Pass) || changes(face.Fail) || changes(face.DepthFail))
	}
	return f.TestsDepth() && !f.NoDepthWrite || f.TestsStencil() && (writes(f.Stencil.Front) || writes(f.Stencil.Back))
}

// depthWritten notes the samples that have passed the depth and stencil tests.
func (s *shader) depthWritten(b *raster.Batch, covered []simd.Mask, taints simd.Register) {
	if s.detector != nil && s.writesDepth() {
		s.storeDepthTaints(b, covered, taints)
		var pos token.Pos
		if output := s.fragments.outputs.depth; output.Value != 0 {
			pos = output.Written()
		}
		s.rendered(s.resources[s.call.Depth], b, covered, pos)
	}
}

// colorWritten notes the samples that a pass has written to a colour attachment.
func (s *shader) colorWritten(attachment int, b *raster.Batch, result *shaded) {
	if s.detector == nil || s.framebuffer.MaskedChannels == [4]bool{true, true, true, true} {
		return
	}
	s.mergeTaints(attachment, b.Pixel, result)
	var pos token.Pos
	if output := s.fragments.outputs.color[attachment][0]; output.Value != 0 {
		pos = output.Written()
	}
	s.rendered(s.resources[s.call.Color[attachment]], b, result.covered, pos)
}

func (s *shader) rendered(target *machine.Resource, b *raster.Batch, covered []simd.Mask, pos token.Pos) {
	if target.Feedback == nil && target.LastWrite == nil {
		return
	}
	w := s.watcher // with no fragment shader, it is the only one
	if s.machine != nil {
		w = s.machine.Watcher
	}
	for _, run := range b.Runs {
		triangle := hazard.Triangle(s.primitiveOf(run).serial, run.Triangle.Piece)
		for sample, lanes := range covered {
			for lane := run.First; lane < run.End; lane++ {
				if !lanes.Has(lane) {
					continue
				}
				cell := uint32(sample*target.Image.Width*target.Image.Height) + b.Pixel[lane]
				target.LastWrite.Note(cell, s.step, pos)
				if target.Feedback != nil {
					w.Rendered(target.Feedback, cell, b.Y[lane]<<hazard.RowShift|b.X[lane], triangle)
				}
			}
		}
	}
}

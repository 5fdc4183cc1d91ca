package pipeline

import (
	"fmt"
	"image"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/reference/internal/zone"
)

// This file watches what draws do to their attachments.

func surfaceOf(a *merge.Attachment) zone.Box { return zone.Surface(a.Image.Image, a.View, nil) }

// checkAttachments looks for shaders' stores that the framebuffer may miss.
func (d *draw) checkAttachments() {
	if d.watcher == nil || d.Rasterizer.Discards {
		return
	}
	for _, a := range d.Framebuffer.Attachments() {
		i := slices.IndexFunc(d.Sites, func(s *ir.Site) bool { return s.Changes() && slices.Contains(d.Resources(s), a.Name) })
		if i >= 0 && d.bindsSurface(a) {
			d.watcher.Misuse(d.Sites[i], "VAL-5", d.scene.ResourceName(a.Name)+" is stored to by a shader of the draw that renders to it",
				"store to another image, or blend through an image under an interlock with no attachment")
		} else {
			d.consume(d.resources[a.Name], hazard.Framebuffer, surfaceOf(a))
		}
		d.spoilOutside(a, d.call.Width, d.call.Height)
	}
}

// bindsSurface reports whether an image variable of the draw may reach the level and the layer of an attachment.
func (d *draw) bindsSurface(a *merge.Attachment) bool {
	for key, name := range d.call.Bind {
		if name == a.Name && zone.Layers(a.Image.Image, d.call.Views[key], nil).Overlaps(surfaceOf(a)) {
			return true
		}
	}
	return false
}

// spoilOutside makes the part of an attachment undefined that lies beyond the smallest one (9.2).
func (r *run) spoilOutside(a *merge.Attachment, width, height int) {
	if r.watcher == nil || a.Width <= width && a.Height <= height {
		return
	}
	taint := r.watcher.Source(ir.Origin{
		Pos: r.stepPos(), Rule: "RAS-14",
		What: fmt.Sprintf("%s is rendered to beside a smaller attachment, which leaves it undefined beyond %d×%d", r.scene.ResourceName(a.Name), width, height),
		Mend: "give the attachments one size, or clear the larger one before that part is used",
	}, hazard.Extent{Resource: a.Name})
	box := surfaceOf(a)
	for _, outside := range []image.Rectangle{image.Rect(width, 0, a.Width, height), image.Rect(0, height, a.Width, a.Height)} {
		box.Rect = outside
		var taints [hazard.TexelTaints]uint32
		for channel := range r.image(a.Name).Channels {
			taints[channel] = taint
		}
		r.resources[a.Name].Taints.Fill(box, taints, hazard.AllChannels)
	}
}

// test applies the stencil and the depth test. Taints are those of the incoming depths, or nil if all are defined.
func (s *shader) test(b *raster.Batch, covered []simd.Mask, test merge.Test, taints simd.Register) {
	f := s.Framebuffer
	var tested []simd.Mask
	if s.detector != nil && (f.TestsDepth() || f.TestsStencil()) && (taints != nil || !s.resources[f.Depth.Name].Taints.IsEmpty()) {
		tested = raster.CloneMasks(covered)
	}
	if s.tracer.isLive() {
		s.tracer.test(b, covered, test)
	} else {
		s.merger.Test(b, covered, test)
	}
	if tested != nil {
		s.followTests(b, tested, covered, taints)
	}
	if test.OnlyFailures {
		return
	}
	s.count(covered)
	if s.detector != nil && (f.WritesDepth() || f.WritesStencil()) {
		s.rendered(f.Depth, b, covered, s.fragments.outputs.Depth)
	}
}

// colorWritten notes the samples that a pass has written to a target.
func (s *shader) colorWritten(index int, b *raster.Batch, result *shaded) {
	if target := &s.Framebuffer.Color[index]; s.detector != nil && target.Masked != [4]bool{true, true, true, true} {
		s.mergeTaints(index, b, result)
		s.rendered(target.Attachment, b, result.covered, s.fragments.outputs.Color[index][merge.Source].Channels[0])
	}
}

func (s *shader) rendered(a *merge.Attachment, b *raster.Batch, covered []simd.Mask, output ir.Output) {
	target := s.resources[a.Name]
	if target.Feedback == nil && target.LastWrite == nil {
		return
	}
	var pos token.Pos
	if output.Value != 0 {
		pos = output.Written()
	}
	w := s.watcher // with no fragment shader, it is the only one
	if s.machine != nil {
		w = s.machine.Watcher
	}
	eachSample(b, covered, func(run raster.Run, lane, sample int) {
		cell := uint32(a.Cell(int(b.X[lane]), int(b.Y[lane]), sample))
		target.LastWrite.Note(cell, s.step, pos)
		if target.Feedback != nil {
			w.Rendered(target.Feedback, cell, b.Y[lane]<<hazard.RowShift|b.X[lane], hazard.Triangle(s.primitiveOf(run).serial, run.Triangle.Piece))
		}
	})
}

// eachSample visits the samples that the lanes of a batch cover.
func eachSample(b *raster.Batch, covered []simd.Mask, visit func(run raster.Run, lane, sample int)) {
	for _, run := range b.Runs {
		for sample, lanes := range covered {
			for lane := run.First; lane < run.End; lane++ {
				if lanes.Has(lane) {
					visit(run, lane, sample)
				}
			}
		}
	}
}

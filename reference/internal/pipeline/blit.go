package pipeline

import (
	"runtime"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// The steps that filter: blits, resolves and the generation of mipmaps.

func (r *run) blit(step *scene.Blit) {
	b, from, to := transfer.NewBlit(r.scene, step, &r.Profile), r.resources[step.From], r.resources[step.To]
	if transfer.OverlapsItself(r.scene, step) {
		r.reportOverlap(step.To)
	}
	r.consume(from, hazard.Framebuffer, b.From)
	r.replaceChannels(to, hazard.Framebuffer, b.To, b.Written)
	r.filterTaints(&b.Filter, from, to)
	r.Freedoms |= UsesArithmetic
	if b.Resolves {
		r.Freedoms |= UsesResolve
	}
	isWhole := b.To.HasWholePlanes() && b.From.Rect == b.To.Rect && b.From.HasWholePlanes() && step.Source == step.Destination
	if b.Resolves && isWhole && b.IsIdentity() && !b.Decodes {
		r.resolveWhole(planesOf(from.Image, b.From, b.Source), planesOf(to.Image, b.To, b.Target))
	} else {
		b.Apply(from.Words, to.Words, r.conversions)
	}
}

// planesOf returns the samples of one layer as an image of their own.
func planesOf(m *texel.Image, box zone.Box, format scene.Format) *texel.Image {
	flat := scene.NewImage(format, box.Level.Width, box.Level.Height)
	flat.Samples = box.Planes
	return texel.NewImage(flat, m.Words[box.Cell(0, 0, 0)*m.TexelWords:][:box.Cells()*m.TexelWords])
}

func (r *run) resolveWhole(from, to *texel.Image) {
	const jobPixels = 1 << 15
	pixels := from.Width * from.Height
	jobs := (pixels + jobPixels - 1) / jobPixels
	_ = share(make([]struct{}, min(runtime.GOMAXPROCS(0), jobs)), jobs, func(_ struct{}, job int) error { // no job fails
		merge.Resolve(from, to, &r.Profile, r.conversions, job*jobPixels, min((job+1)*jobPixels, pixels))
		return nil
	})
}

// generateMipmaps needs no barrier: the command does what synchronization it takes (8.14.4).
func (r *run) generateMipmaps(part *scene.Part) error {
	resource := r.resources[part.Resource]
	for _, f := range transfer.Mipmaps(resource.Image.Image, part.View, transfer.Bilinear) {
		if !transfer.CanFilter(f.Source) {
			return r.unsupported("the reference does not support generating mipmaps of the format %s", f.Source)
		}
		r.overwrite(resource, f.To)
		resource.Taints.Fill(f.To, [hazard.TexelTaints]uint32{}, hazard.AllChannels)
		r.filterTaints(&f, resource, resource)
		f.Apply(resource.Words, resource.Words, r.conversions)
	}
	r.Freedoms |= UsesArithmetic
	return nil
}

// filterTaints gives each result the taints of all its sources. A resolve may take any sample.
func (r *run) filterTaints(f *transfer.Filter, from, to *machine.Resource) {
	if !from.Taints.Any(f.From) {
		return
	}
	if samples := from.Image.Samples; samples > to.Image.Samples {
		f = new(*f)
		f.Taps[2] = [][]transfer.Tap{slices.Repeat([]transfer.Tap{{}}, samples)}
		for sample := range samples {
			f.Taps[2][0][sample].Index = sample
		}
	}
	staysApart := haveOneLayout(from.Image.Format, f.Source) && haveOneLayout(to.Image.Format, f.Target)
	for cell, sources := range f.Texels() {
		var joined [hazard.TexelTaints]uint32
		for _, source := range sources {
			for channel, taint := range r.texelTaints(from, source.Cell, staysApart) {
				joined[channel] = r.watcher.Join(joined[channel], taint)
			}
		}
		r.setTexelTaints(to, cell, joined, f.Written)
	}
}

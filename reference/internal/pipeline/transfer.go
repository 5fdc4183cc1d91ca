package pipeline

import (
	"runtime"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// The steps that move data without a shader.

func (r *run) clear(c *scene.Clear) {
	resource := r.resources[c.Resource]
	if m := resource.Image; m != nil {
		texels := m.Extents[0].Texels()
		r.replace(resource, hazard.TextureUpdate, texels)
		m.Words[:texels*m.TexelWords].Repeat(m.Format.Texel(c.Value))
		return
	}
	content := r.Capture.Resources[c.Resource]
	r.replace(resource, hazard.BufferUpdate, len(content))
	copy(content, r.scene.Buffers[c.Resource].Filled(c.Value))
}

func (r *run) copy(t *scene.Transfer) {
	from, to := r.resources[t.From], r.resources[t.To]
	var bytes, cells int
	consumer := hazard.BufferUpdate
	if m := from.Image; m != nil {
		consumer, cells = hazard.TextureUpdate, m.Extents[0].Texels()
		bytes = 4 * cells * m.TexelWords
	} else {
		bytes = min(r.scene.Buffers[t.From].Size(), r.scene.Buffers[t.To].Size())
		cells = (bytes + 3) / 4
	}
	r.consume(from, consumer, cells)
	r.replace(to, consumer, cells)
	r.copyTaints(from, to, cells)
	copy(r.Capture.Resources[t.To].Bytes(), r.Capture.Resources[t.From].Bytes()[:bytes])
}

func (r *run) resolve(t *scene.Transfer) {
	from, to := r.resources[t.From], r.resources[t.To]
	r.consume(from, hazard.Framebuffer, from.Image.Extents[0].Texels())
	r.replace(to, hazard.Framebuffer, to.Image.Extents[0].Texels())
	r.resolveTaints(from, to)
	const jobPixels = 1 << 15
	pixels := from.Image.Width * from.Image.Height
	jobs := (pixels + jobPixels - 1) / jobPixels
	_ = share(make([]struct{}, min(runtime.GOMAXPROCS(0), jobs)), jobs, func(_ struct{}, job int) error { // no job fails
		merge.Resolve(from.Image, to.Image, &r.Profile, job*jobPixels, min((job+1)*jobPixels, pixels))
		return nil
	})
	r.Freedoms |= UsesResolve | UsesArithmetic
}

func (r *run) consume(resource *machine.Resource, consumer hazard.Consumer, cells int) {
	if resource.Shadow != nil {
		r.detector.Consume(resource.Shadow, consumer, cells)
	}
}

func (r *run) replace(resource *machine.Resource, consumer hazard.Consumer, cells int) {
	r.consume(resource, consumer, cells)
	if resource.Shadow != nil {
		resource.Shadow.Overwrite(cells)
	}
	resource.Taints.Clear(cells * taintsPerCell(resource))
	if feedback := r.feedback[resource.Name]; feedback != nil {
		feedback.Reset()
	}
	if w := resource.LastWrite; w != nil && int(w.Cell) < cells {
		w.Note(w.Cell, r.step, token.Pos{})
	}
	if resource.Image != nil {
		resource.Image.DepthDoubts = nil
	}
}

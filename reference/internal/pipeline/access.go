package pipeline

import (
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/reference/internal/zone"
)

// This file tells the detector what a step touches without a shader.

// fetch notes that a fixed-function stage reads some bytes of a buffer.
func (r *run) fetch(consumer hazard.Consumer, buffer *machine.Resource, offset, size int) {
	if buffer.Shadow != nil {
		r.watcher.Fetch(consumer, buffer.Shadow, offset, size)
	}
	if consumer != hazard.Attributes { // the vertex shader follows those
		r.demandDefined(buffer, offset, size)
	}
}

// consume checks that the barrier for a consumer has come since shaders stored to some cells.
func (r *run) consume(resource *machine.Resource, consumer hazard.Consumer, box zone.Box) {
	if resource.Shadow != nil {
		r.detector.Consume(resource.Shadow, consumer, box)
	}
}

// consumeBytes is [run.consume] for a buffer.
func (r *run) consumeBytes(buffer *machine.Resource, consumer hazard.Consumer, offset, size int) {
	if buffer.Shadow != nil {
		r.detector.Consume(buffer.Shadow, consumer, zone.Bytes(offset, size))
		r.detector.Use(buffer.Shadow, consumer, offset, size)
	}
}

// replace notes that a consumer gives some texels new and defined values.
func (r *run) replace(resource *machine.Resource, consumer hazard.Consumer, box zone.Box) {
	r.replaceChannels(resource, consumer, box, hazard.AllChannels)
}

// replaceChannels is [run.replace] for some channels of the image's format.
func (r *run) replaceChannels(resource *machine.Resource, consumer hazard.Consumer, box zone.Box, written [4]bool) {
	r.consume(resource, consumer, box)
	isWhole := true
	for channel := range resource.Image.Channels {
		isWhole = isWhole && written[channel]
	}
	if isWhole {
		written = hazard.AllChannels
	}
	if isWhole || written[0] && resource.Image.Format.IsDepth() {
		r.overwrite(resource, box)
	} else {
		r.noteWrite(resource, box)
	}
	resource.Taints.Fill(box, [hazard.TexelTaints]uint32{}, written)
}

// replaceBytes is [run.replace] for a buffer.
func (r *run) replaceBytes(buffer *machine.Resource, consumer hazard.Consumer, offset, size int) {
	r.consumeBytes(buffer, consumer, offset, size)
	r.overwrite(buffer, zone.Bytes(offset, size))
	buffer.Taints.FillBytes(offset, size, 0)
}

// overwrite forgets all that has happened to some cells.
func (r *run) overwrite(resource *machine.Resource, box zone.Box) {
	if resource.Shadow != nil {
		resource.Shadow.Overwrite(box)
	}
	r.feedback[resource.Name].Reset(box)
	r.noteWrite(resource, box)
	if m := resource.Image; m != nil && m.DepthErrors != nil {
		for first, end := range box.Runs() {
			clear(m.DepthErrors[first*m.TexelWords : end*m.TexelWords])
		}
	}
}

func (r *run) noteWrite(resource *machine.Resource, box zone.Box) {
	w := resource.LastWrite
	if w == nil {
		return
	}
	for first, end := range box.Runs() {
		if first <= int(w.Cell) && int(w.Cell) < end {
			w.Note(w.Cell, r.step, token.Pos{})
		}
	}
}

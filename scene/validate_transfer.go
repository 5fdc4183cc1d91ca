package scene

import "cmp"

func (v *validator) copy(t *Transfer) {
	source, destination := Part{t.From, t.FromView}, Part{t.To, t.ToView}
	v.at("from").plainView(source)
	v.at("to").plainView(destination)
	from, to := v.Images[t.From], v.Images[t.To]
	if t.At != [2]int{} && (from == nil || to == nil) {
		v.at("at").fail("`at` is for a copy between images")
	}
	switch {
	case from != nil && to != nil:
		v.copyImage(t)
	case from != nil:
		v.pixelTransfer(v.at("from"), source, v.at("to"), destination, t.Region)
	case to != nil:
		v.pixelTransfer(v.at("to"), destination, v.at("from"), source, t.Region)
	default:
		v.copyBuffer(t)
	}
}

func (v *validator) copyBuffer(t *Transfer) {
	if t.Region != nil {
		v.at("region").fail("`region` is for an image")
	}
	from, fromSize := t.FromView.Range(v.Buffers[t.From])
	to, toSize := t.ToView.Range(v.Buffers[t.To])
	if t.From == t.To && max(from-to, to-from) < min(fromSize, toSize) {
		v.fail("`%s` is copied onto itself", t.From)
	}
}

// copyImage follows OpenGL 4.6, section 18.3.2.
func (v *validator) copyImage(t *Transfer) {
	from, to := v.at("from").oneLevel(Part{t.From, t.FromView}), v.at("to").oneLevel(Part{t.To, t.ToView})
	if from.Samples != to.Samples {
		v.fail("a copy needs images of one sample count")
	}
	blockForTexel := from.Format.IsCompressed() != to.Format.IsCompressed() && !from.Format.IsDepth() && !to.Format.IsDepth() &&
		from.Format.TexelBytes() == to.Format.TexelBytes()
	if viewClass(from.Format) != viewClass(to.Format) && !blockForTexel {
		v.fail("OpenGL cannot copy %s to %s", from.Format, to.Format)
	}
	v.at("region").region(t.Region, t.From, t.FromView.Level)
	source := from.area(t.FromView, t.Region)
	v.at("at").region(&Rect{t.At[0], t.At[1], source.Width, source.Height}, t.To, t.ToView.Level)
	if room := cmp.Or(t.ToView.Layers, to.layersAt(t.ToView.Level)-t.ToView.Layer); room < source.layers {
		v.at("to").fail("%d layers are copied, and there is room for %d", source.layers, room)
	}
}

// pixelTransfer checks a copy between an image and a buffer, in either direction.
func (v *validator) pixelTransfer(atImage *validator, image Part, atBuffer *validator, buffer Part, region *Rect) {
	m := atImage.oneLevel(image)
	if m.Samples > 1 {
		atImage.fail("OpenGL cannot copy between a multisample image and a buffer")
	}
	v.at("region").region(region, image.Resource, image.View.Level)
	a := m.area(image.View, region)
	offset, size := buffer.View.Range(v.Buffers[buffer.Resource])
	if needed := a.texels() * a.format.TexelBytes(); needed > size {
		atBuffer.fail("the texels take %d bytes, and `%s` has %d for them", needed, buffer.Resource, size)
	}
	if unit := a.format.pixelTypeBytes(); offset%unit != 0 {
		atBuffer.at("offset").fail("for %s the offset is a multiple of %d", a.format, unit)
	}
}

// pixelTypeBytes returns the size of the type by which OpenGL moves the format's pixels:
// that of a channel, or of a whole texel if it is packed.
func (f Format) pixelTypeBytes() int {
	channels := f.Channels()
	switch first := channels[0]; {
	case f.IsCompressed():
		return 1
	case f.IsDepth() || first.Bits%8 != 0:
		return f.TexelBytes()
	default:
		return int(first.Bits / 8)
	}
}

func (v *validator) resolve(t *Transfer) {
	fromFormat, toFormat := v.at("from").attachment(Part{t.From, t.FromView}), v.at("to").attachment(Part{t.To, t.ToView})
	from, to := v.Images[t.From], v.Images[t.To]
	if from.Samples == 1 || to.Samples > 1 {
		v.fail("a resolve goes from a multisample image to a single-sample one")
	}
	if t.At != [2]int{} {
		v.at("at").fail("`at` is for a copy; a blit can move what it resolves")
	}
	width, height := to.Size(t.ToView.Level)
	if fromFormat != toFormat || t.Region == nil && (from.Width != width || from.Height != height) {
		v.fail("a resolve needs images of one format and size")
	}
	v.at("region").region(t.Region, t.From, 0)
	v.at("region").region(t.Region, t.To, t.ToView.Level)
}

var aspects = []Aspect{DepthAspect, StencilAspect}

// blit follows OpenGL 4.6, section 18.3.1.
func (v *validator) blit(b *Blit) {
	from, to := v.at("from").attachment(Part{b.From, b.FromView}), v.at("to").attachment(Part{b.To, b.ToView})
	emptyOrOneOf(v.at("filter"), b.Filter, filters)
	emptyOrOneOf(v.at("aspect"), b.Aspect, aspects)
	v.at("aspect").hasAspect(from, b.Aspect)
	v.at("scissor").rectangle(b.Scissor)
	switch {
	case (from.IsDepth() || to.IsDepth()) && from != to,
		(from.IsInteger() || to.IsInteger()) && from.Channels()[0].Encoding != to.Channels()[0].Encoding:
		v.fail("a blit cannot convert %s to %s", from, to)
	case b.Filter == Linear && (from.IsDepth() || from.IsInteger()):
		v.at("filter").fail("a blit cannot filter %s", from)
	case max(b.Source.magnitude(), b.Destination.magnitude()) > maxCoordinate:
		v.unsupported("the rectangles of a blit are over the limit of %d pixels", maxCoordinate)
	}
	fromSamples, toSamples := v.Images[b.From].Samples, v.Images[b.To].Samples
	if fromSamples > 1 && toSamples > 1 && fromSamples != toSamples {
		v.fail("a blit between multisample images needs one sample count")
	}
	sameLength := func(a, b int) bool { return a == b || a == -b }
	scales := !sameLength(b.Source.Width, b.Destination.Width) || !sameLength(b.Source.Height, b.Destination.Height)
	if scales && max(fromSamples, toSamples) > 1 {
		v.fail("a blit cannot scale a multisample image")
	}
}

package bind

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// This file binds samplers and image variables.

// Extent returns the results of [ir.Extent]. A level that is not there has no texels.
func (b *Binding) Extent(level uint32) [5]uint32 {
	switch t := b.Texture; {
	case t == nil:
		return [5]uint32{uint32(b.End - b.Start)}
	case t.IsIncomplete:
		return [5]uint32{}
	case level >= uint32(len(t.Levels)):
		return [5]uint32{4: uint32(len(t.Levels))}
	default:
		l := t.Levels[level]
		return [5]uint32{uint32(l.Width), uint32(l.Height), uint32(l.Planes), uint32(l.First), uint32(len(t.Levels))}
	}
}

// Describe returns the result of [ir.Describe].
func (b *Binding) Describe(trait ir.Trait) uint32 {
	t := b.Texture
	if t == nil { // the handle is undefined
		return 0
	}
	switch trait {
	case ir.Samples:
		return uint32(t.Samples)
	case ir.FetchableLevels:
		return uint32(t.FetchableLevels())
	case ir.LevelBias:
		return scene.Float.Code(t.Sampler.Bias)
	case ir.AnisotropicLevels:
		return scene.Float.Code(float64(texel.LevelsOf(t.Sampler.Anisotropy)))
	case ir.NeedsLevel:
		return arith.Bool(t.NeedsLevel())
	case ir.IsPartial:
		return arith.Bool(t.IsPartial)
	default:
		return arith.Bool(t.IsIncomplete)
	}
}

// incomplete returns a binding with no texels, and a warning of why (TEX-3).
func incomplete(s slot, why, mend string) Binding {
	gives := "samples as (0, 0, 0, 1)"
	switch {
	case s.typ.Kind == glsl.Image:
		gives = "loads 0 and drops what is stored"
	case s.typ.Shadow:
		gives = "samples as 0"
	case s.typ.Base != glsl.Float:
		gives = "gives undefined values"
	}
	return Binding{
		Texture: texel.Incomplete(s.typ.Base != glsl.Float), Content: make(scene.Words, 1), End: 1,
		Misuse: &Misuse{Rule: "TEX-3", Message: fmt.Sprintf("`%s` %s, since %s", s.name, gives, why), Mend: mend, IsWarning: true},
	}
}

func unbound(s slot) Binding {
	return incomplete(s, "no complete texture of its kind is bound to it", "bind one, with every mip level that its filter needs")
}

// bindTexture binds a sampler or an image variable. A unit has a texture for each target,
// so one of another shape is a typing error only if it is bound by name.
func (b *binder) bindTexture(s slot, part scene.Part, isByName bool) Binding {
	name := b.scene.ResourceName(part.Resource)
	if problem := b.shapeProblem(s, part); problem != "" {
		switch {
		case isByName:
			return b.invalid(s, "%s", problem)
		case s.typ.Kind == glsl.Image:
			b.mismatch(s, problem, "declare it with the texture's shape, or bind one layer or all of them to match")
		}
		return unbound(s)
	}
	binding, view := Binding{Resource: part.Resource, View: part.View}, part.View
	image := b.scene.Images[part.Resource]
	if image == nil {
		binding = b.bindRange(part)
		binding.Texture = texel.ViewOfBuffer(b.scene.Buffers[part.Resource], view)
		binding.End = binding.Start + (binding.Texture.Levels[0].Width*view.Format.TexelBytes()+3)/4
	} else {
		if s.typ.Kind == glsl.Image {
			view.Levels, view.Format = 1, cmp.Or(view.Format, b.unitFormat(s, part.Resource))
		}
		binding.Texture = texel.ViewOf(image, view)
		if view.Format != "" && view.Format != image.Format {
			binding.Format = view.Format
		}
	}
	if s.typ.Kind == glsl.Image {
		return b.checkImage(s, name, binding)
	}
	return b.checkSampler(s, name, binding)
}

// shapeProblem says why a variable cannot see a part of a resource, or returns "".
func (b *binder) shapeProblem(s slot, part scene.Part) string {
	image, name := b.scene.Images[part.Resource], b.scene.ResourceName(part.Resource)
	switch wantsBuffer := s.typ.Shape == glsl.BufferShape; {
	case wantsBuffer && image != nil:
		return fmt.Sprintf("`%s` needs a buffer, and %s is an image", s.name, name)
	case wantsBuffer && part.View.Format == "":
		return fmt.Sprintf("`%s` is a buffer texture, so %s must be bound with a `format`", s.name, name)
	case wantsBuffer:
		return ""
	case image == nil:
		return fmt.Sprintf("`%s` needs an image, and %s is a buffer", s.name, name)
	case s.typ.Shape != cmp.Or(part.View.Shape, image.Shape) || s.typ.Multisample != (image.Samples > 1):
		return fmt.Sprintf("`%s` is declared %s, which does not suit the shape or the sample count of %s", s.name, s.typ, name)
	case s.typ.Kind == glsl.Sampler && image.Shape == scene.Volume && s.typ.Shape != scene.Volume:
		return fmt.Sprintf("`%s` is a sampler, and only an image variable can take one slice of the volume %s", s.name, name)
	}
	return ""
}

// unitFormat returns the format that an image is bound with if its view gives none: the declared one, if it can be.
func (b *binder) unitFormat(s slot, resource string) scene.Format {
	own, declared := b.scene.Images[resource].Format, s.variable.Format
	switch {
	case own == scene.SRGB8Alpha8 && (declared == scene.RGBA8 || !own.CanBeBoundAs(declared)):
		return scene.RGBA8
	case declared == own || !own.CanBeBoundAs(declared):
		return own
	case s.isUsed && b.scene.BoundFormat(b.step.Call(), s.name, resource) != declared:
		s.variable.Unsupported("an image of another format than `%s` has, if conditions or macros with parameters hide the declaration", resource)
	}
	return declared
}

func (b *binder) checkImage(s slot, name string, binding Binding) Binding {
	t, declared := binding.Texture, s.variable.Format
	t.Swizzle = texel.InPlace
	switch {
	case t.Format.IsDepth():
		return b.invalid(s, "%s has a depth format, so only a sampler can read it", name)
	case !t.Format.SuitsImageUnits():
		return b.invalid(s, "%s has the format %s, which no image unit takes, so only a sampler can read it", name, t.Format)
	case s.typ.Base != glsl.BaseOf(t.Format):
		b.mismatch(s, fmt.Sprintf("`%s` is declared %s, but %s has the format %s", s.name, s.typ, name, t.Format), "make the type and the format agree")
	case declared != "" && declared != t.Format && binding.View.Format != "":
		b.mismatch(s, fmt.Sprintf("`%s` is declared %s, but %s is bound as %s", s.name, declared, name, t.Format),
			fmt.Sprintf("declare it `layout(%s)`, or bind it as %s", t.Format, declared))
	case declared != "" && declared != t.Format:
		b.mismatch(s, fmt.Sprintf("`%s` is declared %s, but %s has the format %s, whose texels are of another size", s.name, declared, name, t.Format),
			fmt.Sprintf("declare it `layout(%s)`, or change the image's format", t.Format))
	}
	return binding
}

// mismatch notes that every site which can reach an image variable is undefined.
func (b *binder) mismatch(s slot, message, mend string) {
	for _, site := range b.program.Sites {
		if site.Space == ir.ImageSpace && site.FirstHandle <= s.handle && s.handle <= site.LastHandle {
			b.Mismatches = append(b.Mismatches, Mismatch{site, message, mend})
		}
	}
}

var samplerPrefixes = map[scene.Encoding]string{scene.Signed: "i", scene.Unsigned: "u"}

func (b *binder) checkSampler(s slot, name string, binding Binding) Binding {
	t := binding.Texture
	sampler, channel := &t.Sampler, t.Channels[0]
	holds, readsDepth := "has the format "+string(t.Format), t.Format.IsDepth() && !channel.IsInteger()
	if t.Format.IsDepth() && !readsDepth {
		holds = "is read as stencil"
	}
	ofLookups := func(rule scene.RuleID, message, mend string) {
		binding.Misuse = &Misuse{Rule: rule, Message: message, Mend: mend, OnlyLookups: true}
	}
	t.Seamless, t.Compares = t.IsCube() && b.step.Call().SeamlessCubes, s.typ.Shadow
	switch prefix := samplerPrefixes[channel.Encoding]; {
	case channel.IsInteger() && t.Samples == 1 && slices.Contains([]scene.Filter{sampler.Min, sampler.Mag, sampler.Mip}, scene.Linear):
		return incomplete(s, fmt.Sprintf("%s %s, and a linear filter makes such a texture incomplete", name, holds), "make all its filters `nearest`")
	case t.Shape == scene.Rectangle && binding.View.Sampler != nil && sampler.Mip != "": // 8.2
		return incomplete(s, fmt.Sprintf("%s is a rectangle, and a mipmap filter makes such a texture incomplete", name), "give the sampler no mipmap filter")
	case s.typ.Shadow && !readsDepth:
		ofLookups("TEX-1", fmt.Sprintf("`%s` is a shadow sampler, but %s %s", s.name, name, holds), "bind the depth of a depth texture")
	case s.typ.Shadow && sampler.Compare == "":
		ofLookups("TEX-1", fmt.Sprintf("`%s` is a shadow sampler, but %s is sampled with no compare mode", s.name, name),
			"give its sampler a `compare` function: GL_TEXTURE_COMPARE_MODE starts as GL_NONE")
	case prefix != map[glsl.Base]string{glsl.Int: "i", glsl.Uint: "u"}[s.typ.Base]:
		binding.Misuse = &Misuse{
			Rule: "TEX-2", Message: fmt.Sprintf("`%s` is declared %s, but %s %s", s.name, s.typ, name, holds),
			Mend: fmt.Sprintf("declare it with a type that starts with `%ssampler`, or bind another texture", prefix),
		}
	case !s.typ.Shadow && readsDepth && sampler.Compare != "":
		ofLookups("TEX-1", fmt.Sprintf("`%s` is no shadow sampler, but %s is sampled with a compare mode", s.name, name),
			"declare it a shadow sampler, or bind it with a sampler that does not compare")
	case sampler.LODRange != nil && sampler.LODRange.Min > sampler.LODRange.Max && t.NeedsLevel():
		ofLookups("TEX-6", fmt.Sprintf("`%s` samples with a least level of detail that is above the greatest", s.name), "swap the ends of the range")
	}
	return binding
}

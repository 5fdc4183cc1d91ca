package scene

import (
	"cmp"
	"fmt"
	"slices"
)

// Lacks returns a refusal if the scene needs a feature beyond OpenGL 4.5, or a format, that
// the driver does not have, and otherwise nil. It does not look at shaders or limits.
func (d *Driver) Lacks(s *Scene) *Refusal {
	for _, name := range s.ImageNames() {
		m := s.Images[name]
		if refusal := cmp.Or(d.lacksFormat(m.Format), d.lacksSampler(&m.Sampler)); refusal != nil {
			return refusal
		}
	}
	for i := range s.Steps {
		if refusal := d.lacksForStep(s, &s.Steps[i]); refusal != nil {
			return refusal
		}
	}
	return nil
}

// lacksBefore46 returns a refusal unless the driver has OpenGL 4.6 or one of some extensions.
func (d *Driver) lacksBefore46(extensions ...string) *Refusal {
	if d.GLSL >= 460 || slices.ContainsFunc(extensions, d.Has) {
		return nil
	}
	return &Refusal{Reason: "the driver lacks " + extensions[0], Mend: "use a driver that has it, or OpenGL 4.6"}
}

func (d *Driver) lacksFormat(f Format) *Refusal {
	const mend = "use another format, or another driver"
	isS3TC := slices.Contains([]Format{"bc1", "bc2", "bc3"}, f[:min(len(f), 3)])
	switch {
	case isS3TC && !d.Has("GL_EXT_texture_compression_s3tc"):
		return &Refusal{Reason: "the driver lacks GL_EXT_texture_compression_s3tc", Mend: mend}
	case isS3TC && f.IsSRGB() && !d.Has("GL_EXT_texture_sRGB") && !d.Has("GL_EXT_texture_compression_s3tc_srgb"):
		return &Refusal{Reason: "the driver lacks GL_EXT_texture_sRGB", Mend: mend}
	case d.FormatLacks[f] == AbsentFormat:
		return &Refusal{Reason: fmt.Sprintf("the driver lacks the format %s", f), Mend: mend}
	case d.FormatLacks[f] == ResizedFormat:
		return &Refusal{Reason: fmt.Sprintf("the driver stores %s with other numbers of bits, as it may", f), Mend: mend}
	}
	return nil
}

func (d *Driver) lacksSampler(s *Sampler) *Refusal {
	if s == nil || s.Anisotropy <= 1 {
		return nil
	}
	return d.lacksBefore46("GL_ARB_texture_filter_anisotropic", "GL_EXT_texture_filter_anisotropic")
}

func (d *Driver) lacksForStep(s *Scene, step *Step) (refusal *Refusal) {
	if call := step.Call(); call != nil {
		for _, key := range sortedKeys(call.Views) {
			refusal = cmp.Or(refusal, d.lacksSampler(call.Views[key].Sampler))
			if s.Images[call.Bind[key]] != nil {
				refusal = cmp.Or(refusal, d.lacksFormat(call.Views[key].Format))
			}
		}
	}
	for _, part := range step.attached() {
		if m := s.Images[part.Resource]; m != nil {
			refusal = cmp.Or(refusal, d.lacksAttachment(cmp.Or(part.View.Format, m.Format)))
		}
	}
	draw := step.Draw
	if draw == nil {
		return refusal
	}
	if draw.Indirect != nil && draw.Indirect.Count != "" || draw.Leftover[ParameterTarget] != "" {
		refusal = cmp.Or(refusal, d.lacksBefore46("GL_ARB_indirect_parameters"))
	}
	if offset := draw.State.PolygonOffset; offset != nil && offset.Clamp != 0 {
		refusal = cmp.Or(refusal, d.lacksBefore46("GL_ARB_polygon_offset_clamp"))
	}
	return refusal
}

func (d *Driver) lacksAttachment(f Format) *Refusal {
	if d.FormatLacks[f] == UnrenderableFormat {
		return &Refusal{Reason: fmt.Sprintf("the driver cannot render to %s", f), Mend: "use another format"}
	}
	return d.lacksFormat(f)
}

// attached returns the parts of images that a step attaches to a framebuffer. Some may have no name.
func (s *Step) attached() []Part {
	switch {
	case s.Draw != nil:
		color, depth := s.Draw.Framebuffer()
		return append(color, depth)
	case s.ClearFramebuffer != nil:
		color, depth := s.ClearFramebuffer.Framebuffer()
		return append(color, depth)
	case s.Blit != nil:
		return []Part{{s.Blit.From, s.Blit.FromView}, {s.Blit.To, s.Blit.ToView}}
	case s.Resolve != nil:
		return []Part{{s.Resolve.From, s.Resolve.FromView}, {s.Resolve.To, s.Resolve.ToView}}
	}
	return nil
}

package merge

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// Outputs are those of a fragment shader that count in a draw (15.2.3). An absent one has no value.
type Outputs struct {
	Color []TargetOutputs // as [Framebuffer.Color]
	Alpha ir.Output       // for alpha-to-coverage
	Depth ir.Output
	Mask  [scene.MaxSampleCount / 32]ir.Output

	// Readings are those that the routing depends on.
	Readings scene.Reading
}

// TargetOutputs are the [Source] and the [Second] colour of a target.
type TargetOutputs [2]struct {
	Channels [4]ir.Output

	// ForcedAlpha, unless it is 0, is the word that alpha-to-one puts in place of the last channel.
	ForcedAlpha uint32
}

// Route sends a fragment shader's outputs to where they count.
func (f *Framebuffer) Route(outputs []ir.Output, hasEarlyTests bool) (o Outputs) {
	var colors [scene.MaxDrawBufferCount]TargetOutputs
	for _, output := range outputs {
		switch v := output.Variable; v.Name {
		case "gl_FragDepth":
			if f.TestsDepth() && !hasEarlyTests {
				o.Depth = output
			}
		case "gl_SampleMask":
			isApplied := output.Index*32 < f.Samples && f.appliesShaderMask(&o.Readings)
			if isApplied {
				o.Mask[output.Index] = output
			}
		case "gl_FragColor":
			for i := range colors {
				colors[i][Source].Channels[output.Index] = output
			}
		default:
			width := v.Type.Innermost().Rows
			if location := v.Location.Value + output.Index/width; location < len(colors) {
				colors[location][v.Index.Value].Channels[v.Component.Value+output.Index%width] = output
			}
		}
	}
	o.Alpha = colors[0][Source].Channels[3]
	for _, target := range f.Color {
		color := colors[target.DrawBuffer]
		color[Source].ForcedAlpha = f.forcedAlpha(target.DrawBuffer == 0, target.Format, &o.Readings)
		if color[Second].Channels[3].Value != 0 {
			color[Second].ForcedAlpha = f.forcedAlpha(false, target.Format, &o.Readings)
		}
		if target.blendsSigned() {
			o.Readings |= scene.UnclampedComplements
		}
		o.Color = append(o.Color, color)
	}
	return o
}

// appliesShaderMask reports whether gl_SampleMask counts. With multisampling off that is ambiguous (SM-5), which it notes in met.
func (f *Framebuffer) appliesShaderMask(met *scene.Reading) bool {
	if f.Samples == 1 || f.Multisampled() {
		return f.Samples > 1
	}
	*met |= scene.MaskWithoutMultisample
	return f.Profile.Readings&scene.MaskWithoutMultisample != 0
}

// forcedAlpha returns the word that alpha-to-one gives a colour, or 0 for none. It notes in met the ambiguities of SM-12 that matter.
func (f *Framebuffer) forcedAlpha(isFirst bool, format scene.Format, met *scene.Reading) uint32 {
	if !f.AlphaToOne || !f.UsesAlpha() {
		return 0
	}
	if format.IsInteger() {
		*met |= scene.AlphaToIntegerOne | scene.AlphaToFloatOne
	} else if !isFirst {
		*met |= scene.AlphaToOneFirstOnly
	}
	switch readings := f.Profile.Readings; {
	case !isFirst && readings&scene.AlphaToOneFirstOnly != 0:
	case !format.IsInteger() || readings&scene.AlphaToFloatOne != 0:
		return arith.Word(1)
	case readings&scene.AlphaToIntegerOne != 0:
		return 1
	}
	return 0
}

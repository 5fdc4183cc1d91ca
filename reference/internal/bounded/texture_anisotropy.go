package bounded

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// hasGradients reports whether the lookup has a footprint to filter along. One with a given level of detail has none.
func (l *lookup) hasGradients() bool {
	for arg := ir.GradientsArg; arg < ir.LookupArgs; arg++ {
		if !l.arg(arg).Is(0) {
			return true
		}
	}
	return false
}

// hasUnknownFootprint reports whether a fragment gives its own level of detail. A driver may still filter
// along the pixel's footprint, but the code has taken no derivatives to tell how far that reaches.
func (l *lookup) hasUnknownFootprint() bool {
	return l.machine.stage.Stage == scene.Fragment && !l.hasGradients()
}

// anisotropic bounds any mix of the texels within a pixel's distance, from the levels of the footprint's two axes (TEX-7).
func (l *lookup) anisotropic() color {
	own, lod := l.concrete(), rangeOf(l.arg(ir.LevelArg))
	value := own.Unswizzled(float32(lod.Value))
	for axis := range l.position {
		var reach float64
		for _, arg := range [...]int{ir.GradientsArg + axis, ir.GradientsArg + 3 + axis} {
			low, high := l.arg(arg).FloatRange()
			reach += max(-low, high)
			l.reason.Inherit(l.arg(arg))
		}
		l.position[axis].Low -= reach
		l.position[axis].High += reach
	}
	lod.Low -= float64(texel.LevelsOf(min(2*own.Eccentricity(), l.texture.Sampler.Anisotropy)))
	lod = adjusted(l.texture, lod)
	first, last := 0, 0
	if l.texture.Sampler.Mip != "" {
		lod = clampRange(lod, 0, float64(len(l.texture.Levels)-1))
		first, last = int(lod.Low), int(math.Ceil(lod.High))
	}
	var hull *color
	for range l.eachFace() {
		for index := first; index <= last; index++ {
			f := l.footprint(index, scene.Linear)
			for axis := range f.axes { // the filter of each sample may be wider than a linear one
				f.at[axis].Low, f.at[axis].High = f.at[axis].Low-0.5, f.at[axis].High+0.5
			}
			hull = joinHull(hull, new(f.hull()))
		}
	}
	for i := range l.texture.Channels {
		r := rangeOf(&hull[i])
		l.reason.Inherit(&hull[i])
		mixes := l.texture.Axes() + 2 // the two further ones are of levels, and of samples
		hull[i] = filtered(raster.Range{Value: new(interval.Exact(value[i])).Float(), Low: r.Low, High: r.High}, l.texture.Precision(i), mixes)
	}
	return *hull
}

// concrete returns the lookup as the concrete run would make it, on this run's own values.
func (l *lookup) concrete() *texel.Lookup {
	view, b := l.texture, l.binding
	if l.takesOtherScheme() {
		view = new(*view)
		view.Sampler.Anisotropy = 1
	}
	float := func(arg int) float32 { return float32(l.arg(arg).Float()) }
	own := &texel.Lookup{Texture: &texel.Texture{View: view}, Layer: float(ir.LayerArg), Reference: float(ir.ReferenceArg), Offset: l.offset}
	for axis := range own.Position {
		own.Position[axis] = float(ir.PositionArg + axis)
		own.Gradients[0][axis], own.Gradients[1][axis] = float(ir.GradientsArg+axis), float(ir.GradientsArg+3+axis)
	}
	own.Read = func(index int) [4]uint32 {
		c := b.texel(index, true)
		return [4]uint32{c[0].Value, c[1].Value, c[2].Value, c[3].Value}
	}
	return own
}

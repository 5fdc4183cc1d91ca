package tracker

import (
	"math/bits"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// A driver may give an image more samples than the program asks for. A program that queries the actual number
// goes on to use them all, so scenes declare that number. It is fixed for each requested count when first
// needed, since all images that ask for the same count must agree.

func (t *Tracker) samples(a *args) int {
	samples := a.int()
	t.require(0 <= samples && samples <= scene.MaxSampleCount, gl.INVALID_VALUE, "the number of samples is out of range")
	return samples
}

// samplesFor returns the samples that scenes have where a program asks for some.
func (t *Tracker) samplesFor(requested int) int {
	if t.givenSamples[requested] == 0 {
		t.givenSamples[requested] = max(1<<bits.Len(uint(requested-1)), 2)
	}
	return t.givenSamples[requested]
}

// learnSamples notes the driver's answer, which is the last argument.
func (t *Tracker) learnSamples(requested int, a *args) {
	answer := a.last()
	if given := toInt(answer); answer.Items != nil && requested > 0 && t.givenSamples[requested] == 0 && max(requested, 2) <= given && given <= scene.MaxSampleCount {
		t.givenSamples[requested] = given
	}
}

func (x *texture) requestedSamples() int {
	if x == nil || x.images[imageKey{}] == nil {
		return 0
	}
	return x.images[imageKey{}].samples
}

func (f *framebuffer) requestedSamples() int {
	for _, point := range f.points() {
		return f.attachments[point].texture.requestedSamples()
	}
	return f.defaults[gl.FRAMEBUFFER_DEFAULT_SAMPLES]
}

func (t *Tracker) framebufferSamples(f *framebuffer, a *args) {
	if a.enum() != gl.SAMPLES {
		return
	}
	if f != nil {
		t.learnSamples(f.requestedSamples(), a)
	} else if t.drawWindow != nil {
		t.learnSamples(min(t.drawWindow.config.get(sampleCount, 0), scene.MaxSampleCount), a)
	}
}

func init() {
	on("glGetIntegerv", func(t *Tracker, a *args) { t.framebufferSamples(t.drawFramebuffer, a) })
	onFramebuffer("glGetFramebufferParameteriv", "glGetNamedFramebufferParameteriv", (*Tracker).framebufferSamples)
	imageSamples := func(t *Tracker, x *texture, a *args) {
		if oneOf(a.enum(), gl.TEXTURE_SAMPLES, gl.RENDERBUFFER_SAMPLES) {
			t.learnSamples(x.requestedSamples(), a)
		}
	}
	onTexture("GetTexLevelParameteriv", func(t *Tracker, x textureFace, a *args) { imageSamples(t, x.texture, a.skip(1)) })
	on("glGetRenderbufferParameteriv", func(t *Tracker, a *args) { imageSamples(t, t.renderbuffer, a.skip(1)) })
	on("glGetNamedRenderbufferParameteriv", func(t *Tracker, a *args) { imageSamples(t, t.renderbuffers[a.int()], a) })
}

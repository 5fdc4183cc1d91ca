package merge

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// Resolve reduces the samples of each pixel to one (SM-17), for the pixels from first up to end.
func Resolve(from, to *texel.Image, profile *scene.Profile, pusher arith.Pusher, first, end int) {
	plane := from.Width * from.Height * from.TexelWords
	first, end = first*from.TexelWords, end*from.TexelWords
	if profile.Resolve > 0 || from.Samples == 1 || from.Format.IsInteger() || from.Format.IsDepth() {
		copy(to.Words[first:end], from.Words[max(profile.Resolve-1, 0)%from.Samples*plane+first:])
		return
	}
	copy(to.Words[first:end], from.Words[first:]) // right wherever the samples agree, as most do
	for word := first; word < end; word++ {
		samples := from.Words[word:]
		var differing uint32
		for at := plane; at < len(samples); at += plane {
			differing |= samples[at] ^ samples[0]
		}
		if differing == 0 {
			continue
		}
		for _, c := range from.Channels {
			if field := c.Mask() << c.Shift; differing&field != 0 && int(c.Word) == word%from.TexelWords {
				to.Words[word] = to.Words[word]&^field | average(c, samples, plane, from.Samples, pusher)<<c.Shift
			}
		}
	}
}

// average returns the code of a channel's mean over some words that lie a plane apart.
func average(c scene.Channel, words []uint32, plane, samples int, pusher arith.Pusher) uint32 {
	var sum float64
	for sample := range samples {
		sum += c.Value(words[sample*plane] >> c.Shift & c.Mask())
	}
	mean := arith.Word(float32(sum / float64(samples)))
	if c.Bits < 32 {
		return texel.Encode(c.Number, mean, pusher)
	}
	return mean
}

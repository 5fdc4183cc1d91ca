package arith

import "github.com/glcheck/glcheck/scene"

// A Pusher decides which way each inexact result is rounded in a run with a [scene.Push]: all down, all up, or
// pseudo-randomly by a seed.
//
// A seeded choice depends on the values that go into it and on nothing else. That keeps a run independent of
// threads, and keeps identical computations identical, as they are on a driver (RAS-6).
type Pusher struct {
	Push scene.Push
	Seed uint64
}

// Pushed reports whether the pusher departs from the reference's own results.
func (p Pusher) Pushed() bool { return p.Push != scene.NoPush }

// Bits returns 64 choices for a key: a set bit means up.
func (p Pusher) Bits(key ...uint32) uint64 {
	switch p.Push {
	case scene.PushUp:
		return ^uint64(0)
	case scene.PushSeeded:
		return Hash(p.Seed, key...)
	case scene.PushOpposite:
		return ^Hash(p.Seed, key...)
	default:
		return 0
	}
}

// Sign returns -1 or 1 for a key, or 0 without a push.
func (p Pusher) Sign(key ...uint32) float64 {
	if !p.Pushed() {
		return 0
	}
	return float64(p.Bits(key...)&1)*2 - 1
}

// Pick returns one end of a range.
func (p Pusher) Pick(low, high uint32, key ...uint32) uint32 {
	return choose(p.Bits(key...)&1 == 0, low, high)
}

// Function returns an operation with its result at one end of its spread.
func (p Pusher) Function(op Op) Function {
	if !p.Pushed() || !op.Inexact() {
		return functions[op]
	}
	return func(a, b, c uint32) uint32 {
		low, high := op.Spread(a, b, c)
		if low == high {
			return low
		}
		return p.Pick(low, high, uint32(op), a, b)
	}
}

// Hash mixes words into a seed, with the finalizer of SplitMix64.
func Hash(seed uint64, words ...uint32) uint64 {
	for _, word := range words {
		seed += uint64(word) + 0x9E3779B97F4A7C15
		seed = (seed ^ seed>>30) * 0xBF58476D1CE4E5B9
		seed = (seed ^ seed>>27) * 0x94D049BB133111EB
		seed ^= seed >> 31
	}
	return seed
}

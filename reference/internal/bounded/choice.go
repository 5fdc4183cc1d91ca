package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
)

// Every either-or choice has an owner: the sample, the pixel or the invocation that
// meets it. Each owner numbers its choices as they come, and a run takes the n-th one
// by a bit of its way. So all owners go through their combinations at once, and ways
// 1 to 2^n hold every combination of an owner that has no more than n choices.

const (
	// maxChoices of one owner are taken by the bits of the way. Further ones are random.
	maxChoices = 6

	// Ways is the number of ways.
	Ways = 1 << maxChoices

	// AimedWay is one more. Under alpha-to-coverage it keeps just the layers that have the colour
	// that is given for their sample, since many layers have too many combinations to go through.
	// Every other choice gets the reference's own answer.
	AimedWay = -1
)

// everyone owns the choices that are the same for all invocations of a command.
const everyone interval.Owner = 1

// ownerOf names a sample, a pixel or an invocation. Two with one name only share their numbering.
func ownerOf(words ...uint32) interval.Owner {
	return interval.Owner(arith.Hash(0, words...)>>33) + 2
}

// A choice is one either-or question. Asked again with the same key, it gets the same answer.
type choice struct {
	owner interval.Owner
	key   uint64
}

type chooser struct {
	way     int
	seed    uint64
	answers map[choice]bool
	counts  map[interval.Owner]int
}

// choose returns the answer of this run's way. In way 0 that is "maybe", with the
// reference's own answer as its value. Chance is how often a driver answers yes.
func (c *chooser) choose(question choice, own bool, chance float64, cause interval.Cause) interval.Word {
	if c.way == 0 {
		both := interval.Maybe(own)
		both.Owner, both.Cause = question.owner, cause
		return both
	}
	if c.way == AimedWay {
		return interval.Bool(own)
	}
	answer, known := c.answers[question]
	if !known {
		answer = c.next(question.owner, chance)
		c.answers[question] = answer
	}
	return interval.Bool(answer)
}

// Ways come in pairs that answer oppositely, since most owners have one choice.
func (c *chooser) next(owner interval.Owner, chance float64) bool {
	index, pair := c.counts[owner], uint64(c.way-1)/2
	c.counts[owner]++
	if index >= maxChoices {
		return float64(arith.Hash(c.seed, uint32(c.way), uint32(owner), uint32(index))>>11) < chance*(1<<53)
	}
	bits := (pair ^ arith.Hash(0, uint32(owner))) << 1
	isOpposite := (uint64(c.way) ^ arith.Hash(pair, uint32(owner))) & 1
	return bits>>index&1 != isOpposite
}

// shift returns a share from -1 to 1, by which this way moves the reference's own value
// within a range that is no either-or, such as that of a level of detail.
func (c *chooser) shift() float64 {
	return [...]float64{0, 0, 0, -0.5, 0.5, -0.25, 0.25, -1, 1, -0.75, 0.75}[max(c.way, 0)%11]
}

// Choices returns how many choices an owner has met in the run.
func (r *Run) Choices(owner interval.Owner) int { return r.chooser.counts[owner] }

// Chose reports whether the run has met any choice.
func (r *Run) Chose() bool { return len(r.chooser.counts) > 0 }

package bounded

import "github.com/glcheck/glcheck/reference/internal/interval"

// maxSpan is the most elements that an uncertain index is followed to.
const maxSpan = 1 << 10

// span returns the elements that an index may select. Those out of range are left out:
// a shader mostly tests such an index first, and a bound does not learn from that test.
func span(index *interval.Word, count int) (first, last int) {
	low, high := index.SignedRange()
	return int(max(low, 0)), int(min(high, int64(count-1)))
}

// pick returns the element that an index selects.
func pick(index *interval.Word, count int, get func(i int) interval.Word) interval.Word {
	first, last := span(index, count)
	if first > last {
		return like(index, 0)
	}
	w := get(min(max(int(int32(index.Value)), first), last))
	if index.IsExact() {
		return w
	}
	if last-first > maxSpan {
		w = like(index, w.Value)
		w.Owner = interval.Many // the elements may have any
		return w
	}
	either := interval.Maybe(true)
	either.Inherit(index)
	for i := first; i <= last; i++ {
		other := get(i)
		w = interval.Select(&either, &w, &other)
	}
	return w
}

// eachTarget visits the elements that an index may select, and tells whether it does.
func eachTarget(index *interval.Word, count int, visit func(i int, isTarget *interval.Word)) {
	first, last := span(index, count)
	for i := first; i <= last; i++ {
		isTarget := interval.True
		if !index.IsExact() {
			isTarget = interval.Maybe(uint32(i) == index.Value)
			isTarget.Inherit(index)
		}
		visit(i, &isTarget)
	}
}

package bounded

import (
	"iter"

	"github.com/glcheck/glcheck/reference/internal/interval"
)

const (
	pageWords = 64

	// groupPages are found through one entry of a [pageTable].
	groupPages = 256
)

// A page holds the words of a store that have bounds. Or else it has a rule, and may
// stand in many places: then the store's content has the values.
type page struct {
	rule  boundRule // first, so that the garbage collector looks no further
	words [pageWords]interval.Word
}

// A boundRule gives a word its bound. The nil rule makes it exact.
type boundRule func(cell, channel int, value uint32) interval.Word

// A pageTable finds pages by their index. It has two levels, so that a run for one
// pixel of a large image need not clear an entry for every page. The nil table is empty.
type pageTable []*[groupPages]*page

func (t pageTable) get(index int) *page {
	if group := uint(index) / groupPages; group < uint(len(t)) && t[group] != nil {
		return t[group][uint(index)%groupPages]
	}
	return nil
}

func (t *pageTable) set(index int, p *page) {
	group := index / groupPages
	if missing := group + 1 - len(*t); missing > 0 {
		*t = append(*t, make(pageTable, missing)...)
	}
	if (*t)[group] == nil {
		(*t)[group] = new([groupPages]*page)
	}
	(*t)[group][index%groupPages] = p
}

// all yields the pages that are not nil, with their indices.
func (t pageTable) all() iter.Seq2[int, *page] {
	return func(yield func(int, *page) bool) {
		for i, group := range t {
			for j := 0; group != nil && j < groupPages; j++ {
				if group[j] != nil && !yield(i*groupPages+j, group[j]) {
					return
				}
			}
		}
	}
}

// clone copies the pages that hold words. The others never change.
func (t pageTable) clone() (copied pageTable) {
	for index, p := range t.all() {
		if p.rule == nil {
			p = new(*p)
		}
		copied.set(index, p)
	}
	return copied
}

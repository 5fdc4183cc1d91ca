package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/scene"
)

// A surface is a store as an attachment sees it.
type surface struct {
	store *store
	view  []scene.Channel // nil unless its format cuts the texels into other channels
}

func (r *Run) surface(a *merge.Attachment) surface {
	s := surface{store: r.stores[a.Name]}
	if !slices.Equal(a.Channels, s.store.channels) {
		s.view = a.Channels
	}
	return s
}

// read returns the channels of a cell. Those that the format lacks are 0.
func (s surface) read(cell int) (texel color) {
	for channel := range s.store.channels {
		texel[channel] = s.store.get(cell, channel)
	}
	if s.view != nil {
		return reinterpret(texel, s.store.channels, s.view)
	}
	return texel
}

// write stores some channels of a cell, if a condition holds.
func (s surface) write(cell int, texel *color, written [4]bool, condition *interval.Word) {
	if s.view != nil {
		merged := s.read(cell)
		for channel := range s.view {
			if written[channel] {
				merged[channel] = texel[channel]
			}
		}
		texel, written = new(reinterpret(merged, s.view, s.store.channels)), [4]bool{true, true, true, true}
	}
	for channel := range s.store.channels {
		if written[channel] {
			s.store.update(cell, channel, &texel[channel], condition)
		}
	}
}

package hazard

import (
	"sync/atomic"

	"github.com/glcheck/glcheck/reference/internal/ir"
)

// A Shadow holds the witnesses of a resource, cell by cell. A cell is a word of
// a buffer or a texel of an image.
//
// Goroutines may share a shadow as long as they keep to different cells.
type Shadow struct {
	name     string
	cells    uint32
	describe func(cell int) string

	// KeepsReads is set while a read could race with a store of this or a later command.
	KeepsReads bool

	latest, concurrent [accessKinds]plane

	// grains are the cells that a witness of each kind stands for: a whole
	// record, for as long as all accesses of the kind are to whole records.
	grains [accessKinds]uint32
}

const accessKinds = ir.Update + 1

// A witness is one access to one cell.
type witness struct {
	stamp stamp
	Identity
	time uint32 // see [clocks]
}

// An Identity tells the invocations of a command apart.
type Identity struct {
	Group  uint32 // the workgroup, the pixel as y<<RowShift | x, or the vertex
	Member uint32 // the local invocation, the triangle, or the instance, counted through the command

	// Detail is a fragment invocation's samples, with the upper 32 folded onto
	// the lower.
	Detail uint32
}

// RowShift is where a pixel's row lies in [Identity.Group].
const RowShift = 16

// A triangle's number leaves the top bits to the pieces of a clipped one, whose fragments are distinct.
const pieceShift = 28

// Triangle returns the [Identity.Member] of a piece of a triangle.
func Triangle(serial uint32, piece uint8) uint32 { return serial ^ uint32(piece)<<pieceShift }

func (id Identity) triangle() uint32 { return id.Member % (1 << pieceShift) }

// Pages are allocated on their first access, so that the memory follows the work.
const (
	pageShift = 8
	pageCells = 1 << pageShift
)

type page [pageCells]witness

type plane struct {
	pages  atomic.Pointer[[]atomic.Pointer[page]]
	newest atomic.Uint32 // no witness has a higher stamp
}

// NewShadow returns an empty shadow. Describe names a cell, as in "element 7".
func NewShadow(name string, cells int, describe func(cell int) string) *Shadow {
	return &Shadow{name: name, cells: uint32(cells), describe: describe, grains: [accessKinds]uint32{1, 1, 1}}
}

// since returns the pages of a plane, or nil if no witness is from a stamp on.
func (p *plane) since(s stamp) []atomic.Pointer[page] {
	if stamp(p.newest.Load()) < s {
		return nil
	}
	return *p.pages.Load()
}

// open returns the pages of a plane that is about to get witnesses up to a stamp.
func (p *plane) open(cells uint32, s stamp) []atomic.Pointer[page] {
	if p.pages.Load() == nil {
		pages := make([]atomic.Pointer[page], cells>>pageShift+1)
		p.pages.CompareAndSwap(nil, &pages)
	}
	for newest := p.newest.Load(); stamp(newest) < s && !p.newest.CompareAndSwap(newest, uint32(s)); {
		newest = p.newest.Load()
	}
	return *p.pages.Load()
}

func obtain(slot *atomic.Pointer[page]) *page {
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, new(page))
	}
	return slot.Load()
}

// refine gives each cell its own witnesses of a kind.
func (s *Shadow) refine(kind ir.Access) {
	grain := s.grains[kind]
	if grain == 1 {
		return
	}
	s.grains[kind] = 1
	for _, p := range []*plane{&s.latest[kind], &s.concurrent[kind]} {
		coarse := p.since(1)
		p.pages.Store(nil)
		fine := p.open(s.cells, 0)
		for i := range coarse {
			page := coarse[i].Load()
			for cell := uint32(i) << pageShift * grain; page != nil && cell < min(uint32(i+1)<<pageShift*grain, s.cells); cell++ {
				obtain(&fine[cell>>pageShift])[cell%pageCells] = page[cell/grain%pageCells]
			}
		}
	}
}

// Overwrite forgets the accesses to the first cells, which OpenGL has replaced (MEM-3).
func (s *Shadow) Overwrite(cells int) {
	for kind := range accessKinds {
		if cells < int(s.cells) {
			s.refine(kind)
		}
		for _, p := range []*plane{&s.latest[kind], &s.concurrent[kind]} {
			pages := p.since(1)
			for i := 0; i < len(pages) && i<<pageShift < cells; i++ {
				if page := pages[i].Load(); page != nil {
					clear(page[:min(cells-i<<pageShift, pageCells)])
				}
			}
			if cells >= int(s.cells) {
				p.newest.Store(0)
			}
		}
	}
}

// Consume checks that a copy, a clear or a framebuffer may use the first cells
// of a resource. OpenGL itself orders later shaders after it.
func (d *Detector) Consume(s *Shadow, consumer Consumer, cells int) {
	command, horizon := d.running(), d.horizonOf(consumers[consumer].barrier)
	later := witness{stamp: command.first + stamp(len(command.Sites)+int(consumer))<<flagBits}
	for _, kind := range []ir.Access{ir.Write, ir.Update} {
		pages, grain := s.latest[kind].since(horizon), int(s.grains[kind])
		for i := range pages {
			page := pages[i].Load()
			for cell := i << pageShift; page != nil && cell*grain < cells && cell < (i+1)<<pageShift; cell++ {
				if earlier := page[cell%pageCells]; earlier.stamp >= horizon {
					c := conflict{Detector: d, shadow: s, cell: cell * grain, earlier: earlier, later: later}
					d.add(c.cause(), 0, c.finding())
					return
				}
			}
		}
	}
}

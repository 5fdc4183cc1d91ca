package hazard

import (
	"iter"
	"sync/atomic"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/zone"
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

	// For each kind of access, these hold the latest witness and one that was concurrent with it.
	latest, concurrent [accessKinds]witnessTable

	uses []*usePage // nil unless the host writes to the buffer; see host.go

	// grains holds, for each kind of access, how many cells one witness stands for. That is a whole record for
	// as long as every access of the kind is to a whole record, and otherwise 1.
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

// A witnessTable holds one witness for each cell.
type witnessTable struct {
	pages  atomic.Pointer[[]atomic.Pointer[page]]
	newest atomic.Uint32 // no witness has a higher stamp
}

// NewShadow returns an empty shadow. Describe names a cell, as in "element 7".
func NewShadow(name string, cells int, describe func(cell int) string) *Shadow {
	return &Shadow{name: name, cells: uint32(cells), describe: describe, grains: [accessKinds]uint32{1, 1, 1}}
}

// since returns the table's pages, or nil if all its witnesses are older than a stamp.
func (p *witnessTable) since(s stamp) []atomic.Pointer[page] {
	if stamp(p.newest.Load()) < s {
		return nil
	}
	return *p.pages.Load()
}

// open returns the pages of a table that is about to get witnesses with stamps up to s.
func (p *witnessTable) open(cells uint32, s stamp) []atomic.Pointer[page] {
	if p.pages.Load() == nil {
		pages := make([]atomic.Pointer[page], cells>>pageShift+1)
		p.pages.CompareAndSwap(nil, &pages)
	}
	for newest := p.newest.Load(); stamp(newest) < s; newest = p.newest.Load() {
		p.newest.CompareAndSwap(newest, uint32(s))
	}
	return *p.pages.Load()
}

// obtain returns the page in a slot, and allocates it if need be.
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
	for _, p := range []*witnessTable{&s.latest[kind], &s.concurrent[kind]} {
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

// witnesses yields the witnesses in a table that are within a box and no older than a stamp, each with a cell
// that it stands for.
func (s *Shadow) witnesses(p *witnessTable, kind ir.Access, box zone.Box, since stamp) iter.Seq2[int, *witness] {
	return func(yield func(int, *witness) bool) {
		pages, grain := p.since(since), int(s.grains[kind])
		if pages == nil {
			return
		}
		for first, end := range box.Runs() {
			for at := first / grain; at*grain < min(end, int(s.cells)); at++ {
				page := pages[at>>pageShift].Load()
				if page == nil {
					at |= pageCells - 1
				} else if w := &page[at%pageCells]; w.stamp >= since && !yield(max(at*grain, first), w) {
					return
				}
			}
		}
	}
}

// Overwrite forgets the accesses to some cells, which OpenGL has replaced (MEM-3).
func (s *Shadow) Overwrite(box zone.Box) {
	isWhole := box.Cells() >= int(s.cells)
	for kind := range accessKinds {
		if !isWhole {
			s.refine(kind)
		}
		for _, p := range []*witnessTable{&s.latest[kind], &s.concurrent[kind]} {
			for _, w := range s.witnesses(p, kind, box, 1) {
				*w = witness{}
			}
			if isWhole {
				p.newest.Store(0)
			}
		}
	}
}

// stampOf returns the stamp of a consumer in the running command.
func (d *Detector) stampOf(consumer Consumer) stamp {
	return d.running().first + stamp(len(d.running().Sites)+int(consumer))<<flagBits
}

// Consume checks that a transfer or a framebuffer may use some cells. OpenGL itself orders later shaders after it.
func (d *Detector) Consume(s *Shadow, consumer Consumer, box zone.Box) {
	for _, kind := range []ir.Access{ir.Write, ir.Update} {
		for cell, earlier := range s.witnesses(&s.latest[kind], kind, box, d.horizonOf(consumers[consumer].barrier)) {
			c := conflict{Detector: d, shadow: s, cell: cell, earlier: *earlier, later: witness{stamp: d.stampOf(consumer)}}
			d.add(c.cause(), 0, c.finding())
			return
		}
	}
}

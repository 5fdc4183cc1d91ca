package pipeline

import (
	"math"
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

var centre = scene.Point{X: 0.5, Y: 0.5}

// The far corners stop short of the next pixel.
const farEdge = 255.0 / 256

// offCentre returns the point of a location, unless that is the centre or a sample.
func offCentre(location scene.Location) (_ scene.Point, ok bool) {
	if location >= scene.Inside {
		return gridPoint(uint64(location - scene.Inside)), true
	}
	corner := int(location) - int(scene.BottomLeft)
	return scene.Point{X: float32(corner&1) * farEdge, Y: float32(corner>>1&1) * farEdge}, corner >= 0
}

func gridPoint(cell uint64) scene.Point {
	return scene.Point{X: float32(cell%4) / 3 * farEdge, Y: float32(cell/4%4) / 3 * farEdge}
}

// A pass is one invocation for each fragment, which stands for some of its samples.
type pass struct {
	samples  []int
	id       int         // gl_SampleID
	position scene.Point // of that sample
	location scene.Point // of plain inputs
}

// passes splits fragments into invocations (SM-7 to SM-9, SM-14).
func (d *draw) passes() []pass {
	f, shading := d.Framebuffer, d.Profile.Shading
	if !f.Multisampled() || d.fragment == nil {
		return []pass{{samples: members(math.MaxUint64 >> (64 - f.Samples)), position: centre, location: centre}}
	}
	d.Freedoms |= UsesShading
	least := max(int(math.Ceil(float64(float32(f.SampleShading))*float64(f.Samples))), 1)
	if d.shadesEachSample() {
		least = f.Samples
	}
	pattern := d.Profile.Pattern(f.Samples)
	groups, measured := pattern.Groups[least]
	if !measured || shading.Invocations != 0 || least >= f.Samples {
		asked := shading.Invocations
		if asked == scene.AnyInvocations {
			asked = 1 << (arith.Hash(d.Profile.Seed, uint32(d.step)) % uint64(bits.Len(uint(f.Samples))))
		}
		groups = split(f.Samples, max(least, asked), shading.Interleaved)
	}
	passes := make([]pass, len(groups))
	for i, group := range groups {
		id := bits.TrailingZeros64(group)
		p := pass{samples: members(group), id: id, position: pattern.Shading[id], location: centre}
		if point, ok := offCentre(shading.Location); ok {
			p.location = point
		} else if shading.Location == scene.FirstSample || shading.Location == scene.UsualLocation && least > 1 && len(p.samples) == 1 {
			p.location = p.position
		}
		passes[i] = p
	}
	return passes
}

func (d *draw) shadesEachSample() bool {
	return d.fragment.Global("gl_SampleID") != nil || d.fragment.Global("gl_SamplePosition") != nil ||
		slices.ContainsFunc(d.Linked.Varyings, func(v glsl.Varying) bool { return v.Sample && v.To.Variable.IsUsed() })
}

// split divides samples evenly among at least some invocations.
func split(samples, least int, interleaved bool) []uint64 {
	groups := make([]uint64, min(1<<bits.Len(uint(least-1)), samples))
	for sample := range samples {
		if interleaved {
			groups[sample%len(groups)] |= 1 << sample
		} else {
			groups[sample*len(groups)/samples] |= 1 << sample
		}
	}
	return groups
}

func members(set uint64) (list []int) {
	for ; set != 0; set &= set - 1 {
		list = append(list, bits.TrailingZeros64(set))
	}
	return list
}

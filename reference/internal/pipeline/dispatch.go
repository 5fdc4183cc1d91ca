package pipeline

import (
	"context"
	"math"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// A workgroupShape places the invocations of a workgroup in lanes.
type workgroupShape struct {
	lanes     int
	subgroups int
	laneOf    []uint32 // by local invocation index
}

// shapeOf gives each workgroup whole subgroups, if the shader can tell (SG-2).
func shapeOf(s *stage, profile *scene.Profile) workgroupShape {
	size := s.LocalSize[0] * s.LocalSize[1] * s.LocalSize[2]
	shape := workgroupShape{lanes: size, laneOf: make([]uint32, size)}
	simd.Ramp(shape.laneOf, 0, 1)
	if s.Subgroups == 0 {
		return shape
	}
	width, filled := profile.SubgroupSize, profile.SubgroupSize
	if profile.Lanes == scene.LanesHalfFull {
		filled = max(width/2, 1)
	}
	for i := range shape.laneOf {
		shape.laneOf[i] = uint32(i/filled*width + i%filled)
	}
	if profile.Lanes == scene.LanesShuffled {
		machine.Shuffle(shape.laneOf, profile.Seed, 0)
	}
	shape.subgroups = (size + filled - 1) / filled
	shape.lanes = shape.subgroups * width
	return shape
}

// groupCounts returns the size of a dispatch, raising its errors.
func (r *run) groupCounts(d *scene.Dispatch) (groups [3]int) {
	if d.Indirect == "" {
		return d.Groups
	}
	buffer := r.resources[d.Indirect]
	var legal LegalErrors
	legal.add(d.IndirectOffset%4 != 0, "IC-2", scene.InvalidValue)
	legal.add(d.IndirectOffset+12 > 4*len(buffer.Words), "IC-3", scene.InvalidOperation)
	isError := r.raise(legal, nil)
	if isError {
		return groups
	}
	r.fetch(hazard.Records, buffer, d.IndirectOffset, 12)
	for axis := range groups {
		groups[axis] = int(buffer.Words[d.IndirectOffset/4+axis])
	}
	isLegal := r.checkLimits(groups, d.Indirect)
	if !isLegal {
		return [3]int{}
	}
	return groups
}

// dispatch runs workgroups a batch at a time, on one goroutine: their atomics
// must come out the same on any machine.
func (r *run) dispatch(ctx context.Context, c *command, d *scene.Dispatch) error {
	groups := r.groupCounts(d)
	if float64(groups[0])*float64(groups[1])*float64(groups[2]) > math.MaxUint32 {
		return r.unsupported("the reference does not support a dispatch of %d × %d × %d workgroups", groups[0], groups[1], groups[2])
	}
	total := groups[0] * groups[1] * groups[2]
	if total == 0 {
		return nil
	}
	r.noteChoices(c)
	r.inspect(c)
	shape := shapeOf(c.compute, &r.Profile)
	perBatch := max(machine.Lanes/shape.lanes, 1)
	m, isNew := r.machine(c.compute, 0, perBatch*shape.lanes)
	if isNew {
		r.placeInvocations(m, c.compute, shape, perBatch)
	}
	m.Prepare(r.environment(c, map[lower.Setting]int{
		lower.NumWorkGroups: groups[0], lower.NumWorkGroups + 1: groups[1], lower.NumWorkGroups + 2: groups[2],
		lower.NumSubgroups: shape.subgroups,
	}))
	var ids [3]simd.Register
	for _, input := range m.Inputs {
		if input.Variable.Name == "gl_WorkGroupID" {
			ids[input.Index] = m.Register(input.Value)
		}
	}
	active, scheduled := shape.mask(perBatch, perBatch), permutation(total, &r.Profile)
	splits, waits := splitsBatches(&r.Profile) && c.atomicsMeet(), c.waits()
	for first := 0; first < total; first += perBatch {
		count := min(perBatch, total-first)
		if count < perBatch {
			active = shape.mask(count, perBatch)
		}
		for i := range count {
			group, firstLane := scheduled(first+i), i*shape.lanes
			for axis, id := range [3]int{group % groups[0], group / groups[0] % groups[1], group / groups[0] / groups[1]} {
				if ids[axis] != nil {
					simd.Fill(ids[axis][firstLane:][:shape.lanes], uint32(id))
				}
			}
			if m.Watcher != nil {
				simd.Fill(m.Watcher.Groups[firstLane:][:shape.lanes], uint32(group))
			}
		}
		if r.inquiry != nil {
			r.inquiry.observeWorkgroups(m, active, shape, groups, first)
		}
		parts := []simd.Mask{active}
		if waits || splits && first < splitBatches*perBatch {
			parts = shape.split(waits || c.compute.cooperates(), count, perBatch)
		}
		for _, part := range parts {
			if _, err := m.Run(ctx, count*shape.lanes, part); err != nil {
				return err
			}
		}
	}
	return nil
}

// Lanes in step run one atomic before the next in the source, whatever their
// order. So where two atomics meet, another schedule also takes the first few
// batches apart.
const splitBatches = 4

// splitsBatches reports whether a schedule does so. Invocations that run one by one
// reach all atomics in the same order, so a shuffle with an odd seed keeps its
// batches whole: each atomic then gets an order of its own.
func splitsBatches(profile *scene.Profile) bool {
	return profile.Schedule == scene.Reversed || profile.Schedule == scene.Shuffled && profile.Seed%2 == 0
}

// waits reports whether workgroups may wait for each other. Each then runs to its end
// before the next one starts, so a run gets stuck just where one waits for a later one.
func (c *command) waits() bool {
	return slices.ContainsFunc(c.Sites, func(s *ir.Site) bool { return s.Spins && s.Space != ir.SharedSpace })
}

// cooperates reports whether the invocations of a workgroup must run together.
func (s *stage) cooperates() bool {
	return s.Subgroups > 0 || s.fast.SharedWords > 0 || slices.ContainsFunc(s.fast.Body, func(in ir.Instr) bool { return in.Op == ir.Barrier })
}

// split returns a batch as workgroups or, if they do not cooperate, as invocations.
func (s workgroupShape) split(cooperates bool, groups, perBatch int) (parts []simd.Mask) {
	for group := range groups {
		for i, lane := range slices.Backward(s.laneOf) {
			if !cooperates || i == len(s.laneOf)-1 {
				parts = append(parts, simd.NewMask(perBatch*s.lanes))
			}
			parts[len(parts)-1].Add(group*s.lanes + int(lane))
		}
	}
	return parts
}

// mask returns the lanes of the first workgroups of a batch.
func (s workgroupShape) mask(groups, perBatch int) simd.Mask {
	mask := simd.NewMask(perBatch * s.lanes)
	for group := range groups {
		for _, lane := range s.laneOf {
			mask.Add(group*s.lanes + int(lane))
		}
	}
	return mask
}

// placeInvocations sets the inputs that are the same in every batch.
func (r *run) placeInvocations(m *machine.Machine, s *stage, shape workgroupShape, perBatch int) {
	size, width := s.LocalSize, r.Profile.SubgroupSize
	for _, input := range m.Inputs {
		words := m.Register(input.Value)
		for index, lane := range shape.laneOf {
			switch input.Variable.Name {
			case "gl_LocalInvocationID":
				words[lane] = uint32([3]int{index % size[0], index / size[0] % size[1], index / size[0] / size[1]}[input.Index])
			case "gl_LocalInvocationIndex":
				words[lane] = uint32(index)
			case "gl_SubgroupID":
				words[lane] = lane / uint32(width)
			case lower.Lane:
				words[lane] = lane
			}
		}
		scene.Words(words).Repeat(words[:shape.lanes])
	}
	if m.Watcher != nil {
		m.Watcher.SetWorkgroups(shape.lanes, width, shape.laneOf)
		for i := range perBatch * len(shape.laneOf) {
			index := i % len(shape.laneOf)
			m.Watcher.Members[i/len(shape.laneOf)*shape.lanes+int(shape.laneOf[index])] = uint32(index)
		}
	}
	m.SetWorkgroups(machine.Workgroups{Lanes: shape.lanes, Invocations: len(shape.laneOf)})
}

// permutation returns the order of a schedule, for more items than could be listed.
func permutation(count int, profile *scene.Profile) func(int) int {
	switch profile.Schedule {
	case scene.Reversed:
		return func(i int) int { return count - 1 - i }
	case scene.Shuffled:
		size := uint64(count)
		stride, start := arith.Hash(profile.Seed, 0)%size, arith.Hash(profile.Seed, 1)%size
		for !coprime(stride, size) {
			stride++
		}
		return func(i int) int { return int((uint64(i)*stride + start) % size) }
	default:
		return func(i int) int { return i }
	}
}

func coprime(a, b uint64) bool {
	for b != 0 {
		a, b = b, a%b
	}
	return a == 1
}

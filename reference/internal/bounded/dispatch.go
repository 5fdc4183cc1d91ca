package bounded

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// A dispatch is a dispatch command in progress.
type dispatch struct {
	*machine
	groups [3]int
	laneOf []uint32 // by local invocation index

	// inputs has the words that each invocation of a workgroup starts with, and then ranges that hold them all.
	inputs [][]interval.Word

	filter     *storeFilter // nil if every invocation runs
	cooperates bool         // the invocations of a workgroup can see each other
}

// dispatch runs the workgroups one after another.
func (r *Run) dispatch(call *scene.Dispatch, focus focus) error {
	groups := r.stepper.Groups(r.step)
	if s := r.stores[call.Indirect]; s != nil && call.IndirectOffset%4 == 0 && call.IndirectOffset+12 <= 4*s.cells {
		for axis := range groups {
			if count := s.get(call.IndirectOffset/4+axis, 0); !count.IsExact() {
				r.giveUpOnCommand(count)
				return nil
			}
		}
	}
	stage := r.commands[r.step].Program.Compute
	lanes, subgroups, laneOf := r.stepper.Workgroup(r.step)
	m := r.machine(stage, lanes, map[lower.Setting]int{
		lower.NumWorkGroups: groups[0], lower.NumWorkGroups + 1: groups[1], lower.NumWorkGroups + 2: groups[2], lower.NumSubgroups: subgroups,
	})
	defer m.finish()
	d := dispatch{machine: m, groups: groups, laneOf: laneOf, filter: m.newStoreFilter(focus.targets)}
	d.cooperates = stage.Subgroups > 0 || m.SharedWords > 0 || slices.ContainsFunc(m.Body, func(in ir.Instr) bool { return in.Op == ir.Barrier })
	d.prepareInputs()
	for group := range groups[0] * groups[1] * groups[2] {
		if err := d.runWorkgroup(group); err != nil {
			return err
		}
	}
	return nil
}

// prepareInputs sets the inputs that are the same in every workgroup.
func (d *dispatch) prepareInputs() {
	d.inputs = make([][]interval.Word, len(d.laneOf)+1)
	for _, input := range d.Inputs {
		least, most := int64(d.lanes), int64(0)
		for index, lane := range d.laneOf {
			value := int(lane) // as for lower.Lane
			switch input.Variable.Name {
			case "gl_LocalInvocationID":
				value = coordinates(index, d.stage.LocalSize)[input.Index]
			case "gl_LocalInvocationIndex":
				value = index
			case "gl_SubgroupID":
				value = int(lane) / d.profile.SubgroupSize
			}
			d.inputs[index] = append(d.inputs[index], interval.Exact(uint32(value)))
			least, most = min(least, int64(value)), max(most, int64(value))
		}
		d.inputs[len(d.laneOf)] = append(d.inputs[len(d.laneOf)], interval.Signed(uint32(least), least, most))
	}
}

// inputsOf returns an entry of [dispatch.inputs], for a workgroup.
func (d *dispatch) inputsOf(index int, group [3]int) []interval.Word {
	for i, input := range d.Inputs {
		if input.Variable.Name == "gl_WorkGroupID" {
			d.inputs[index][i] = interval.Exact(uint32(group[input.Index]))
		}
	}
	return d.inputs[index]
}

func (d *dispatch) runWorkgroup(number int) error {
	group := coordinates(number, d.groups)
	isNeeded := d.filter == nil || d.filter.mayStore(d.inputsOf(len(d.laneOf), group))
	if !isNeeded {
		return cmp.Or(d.spend(0), d.ctx.Err())
	}
	clear(d.shared)
	for index, lane := range d.laneOf {
		inputs := d.inputsOf(index, group)
		isNeeded := d.filter == nil || d.cooperates || d.filter.mayStore(inputs)
		if !isNeeded {
			continue
		}
		for i, input := range d.Inputs {
			*d.value(input.Value, int(lane)) = inputs[i]
		}
		d.start(int(lane), ownerOf(uint32(number), uint32(index)), interval.True)
	}
	return d.run()
}

func coordinates(index int, size [3]int) [3]int {
	return [3]int{index % size[0], index / size[0] % size[1], index / size[0] / size[1]}
}

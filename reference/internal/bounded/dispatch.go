package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// dispatch runs the workgroups one after another.
func (r *Run) dispatch(d *scene.Dispatch) error {
	groups := r.stepper.Groups(r.step)
	if s := r.stores[d.Indirect]; s != nil && d.IndirectOffset%4 == 0 && d.IndirectOffset+12 <= 4*s.cells {
		for axis := range groups {
			if count := s.get(d.IndirectOffset/4+axis, 0); !count.IsExact() {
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
	for group := range groups[0] * groups[1] * groups[2] {
		clear(m.shared)
		for index, lane := range laneOf {
			for _, input := range m.Inputs {
				var value int
				switch input.Variable.Name {
				case "gl_WorkGroupID":
					value = coordinates(group, groups)[input.Index]
				case "gl_LocalInvocationID":
					value = coordinates(index, stage.LocalSize)[input.Index]
				case "gl_LocalInvocationIndex":
					value = index
				case "gl_SubgroupID":
					value = int(lane) / r.profile.SubgroupSize
				case lower.Lane:
					value = int(lane)
				}
				*m.value(input.Value, int(lane)) = interval.Exact(uint32(value))
			}
			m.start(int(lane), ownerOf(uint32(group), uint32(index)), interval.True)
		}
		if err := m.run(); err != nil {
			return err
		}
	}
	return nil
}

func coordinates(index int, size [3]int) [3]int {
	return [3]int{index % size[0], index / size[0] % size[1], index / size[0] / size[1]}
}

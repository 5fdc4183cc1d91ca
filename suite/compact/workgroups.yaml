# Covers: workgroups from one invocation to 1,024, of one to three dimensions, that
# fill their subgroups or do not, in a dispatch of three dimensions.
# Leaves out: sizes past the 1,024 that every driver has.
version: 1
about: Compaction works for any shape of workgroup.
rules: [MEM-4, MEM-5, SG-2]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup, workgroup_stable]
  group:
    - {name: 1, x: 1, y: 1, z: 1}
    - {name: 7, x: 7, y: 1, z: 1}
    - {name: 32, x: 32, y: 1, z: 1}
    - {name: 33, x: 33, y: 1, z: 1}
    - {name: 64, x: 64, y: 1, z: 1}
    - {name: 100, x: 100, y: 1, z: 1}
    - {name: 1024, x: 1024, y: 1, z: 1}
    - {name: 8x8, x: 8, y: 8, z: 1}
    - {name: 3x5x7, x: 3, y: 5, z: 7}
buffers:
  list: {length: ${4 * group.x * group.y * group.z + 1}, fill: 77}
  command: {data: [6, 0]}
programs:
  pack:
    compute: ../glsl/pack_ids.comp
    defines:
      COMPACT_METHOD: COMPACT_BY_${method}
      COMPACT_LAYOUT: local_size_x = ${group.x}, local_size_y = ${group.y}, local_size_z = ${group.z}
steps:
  - dispatch:
      program: pack
      groups: [3, 2, 2]
      uniforms: {objectCount: ${12 * group.x * group.y * group.z}, period: 3, phase: 2}
      bind: {Instances: list, Command: command}
checks:
  - {buffer: command, equals: [6, ${4 * group.x * group.y * group.z}]}
  - {buffer: list, unordered: {count: command, count_at: 1}}

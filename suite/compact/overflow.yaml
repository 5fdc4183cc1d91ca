# Covers: 150 kept objects and a list with room for fewer, for exactly those, or for one
# more. A draw count may run past the list; an instance count must not.
# Leaves out: which objects get the room, which is free.
version: 1
about: A full list holds different kept objects, and its counter stays usable.
rules: [MEM-4]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup, workgroup_stable]
  room: [1, 100, 149, 150, 151]
  of:
    - {name: commands, record: 5, bind: {Commands: list, DrawCount: counter}, at: 0, count: 150}
    - {name: instances, record: 1, bind: {Instances: list, Command: counter}, at: 1, count: ${min(room, 150)}}
buffers:
  list: {length: ${room * of.record}, fill: 7777}
  counter: {length: 2}
programs:
  pack:
    defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 64}
    compute: |
      #version 450
      #include "compact/${of.name}.glsl"
      #include "compact/command.glsl"

      bool visible(uint object) { return object % 2u == 0u; }
      DrawCommand commandFor(uint object) { return DrawCommand(3u, 1u, 0u, 0, object); }
steps:
  - dispatch: {program: pack, groups: 5, uniforms: {objectCount: 300}, bind: ${of.bind}}
checks:
  - {buffer: counter, at: ${of.at}, equals: ${of.count}}
  - {buffer: list, unordered: {record: ${of.record}, count: counter, count_at: ${of.at}, capacity: ${room}}}

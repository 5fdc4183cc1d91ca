# Covers: every method of the library, packing 600 commands of which none, one, some or all stay.
# Leaves out: other numbers of objects (sizes).
version: 1
about: The list holds each kept command once, and nothing past its count is touched.
rules: [MEM-4, SG-3]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup, workgroup_stable]
  keep:
    - {name: none, test: "false", count: 0}
    - {name: first, test: object == 0u, count: 1}
    - {name: last, test: object == 599u, count: 1}
    - {name: sparse, test: object % 97u == 5u, count: 7}
    - {name: half, test: object % 2u == 1u, count: 300}
    - {name: runs, test: object / 40u % 3u == 1u, count: 200}
    - {name: scattered, test: object * 277u % 600u < 211u, count: 211}
    - {name: all-but-one, test: object != 320u, count: 599}
    - {name: all, test: "true", count: 600}
buffers:
  commands: {type: [uint, uint, uint, int, uint], length: 3005, fill: 77}
  count: {length: 1}
programs:
  pack:
    defines: {COMPACT_METHOD: COMPACT_BY_${method}}
    compute: |
      #version 450
      #include "compact/commands.glsl"

      bool visible(uint object) { return ${keep.test}; }
      DrawCommand commandFor(uint object) { return DrawCommand(3u, 1u, object % 4u, -int(object % 3u), object); }
steps:
  - dispatch: {program: pack, groups: 3, uniforms: {objectCount: 600}, bind: {Commands: commands, DrawCount: count}}
checks:
  - {buffer: count, equals: ${keep.count}}
  - {buffer: commands, unordered: {record: 5, count: count}}
  - {buffer: commands, at: ${5 * keep.count}, equals: [77, 77, 77, 77, 77]}

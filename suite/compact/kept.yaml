# Covers: every method of the library, packing 600 commands of which none, one, some or all stay,
# and single votes at the ends of the bytes and words that a ballot can have.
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
    # 600 is 4 * 128 + 88, so a lane below 88 occurs five times.
    - {name: lane-1, test: object % 128u == 1u, count: 5}
    - {name: lane-7, test: object % 128u == 7u, count: 5}
    - {name: lane-8, test: object % 128u == 8u, count: 5}
    - {name: lane-15, test: object % 128u == 15u, count: 5}
    - {name: lane-16, test: object % 128u == 16u, count: 5}
    - {name: lane-31, test: object % 128u == 31u, count: 5}
    - {name: lane-32, test: object % 128u == 32u, count: 5}
    - {name: lane-63, test: object % 128u == 63u, count: 5}
    - {name: lane-64, test: object % 128u == 64u, count: 5}
    - {name: lane-127, test: object % 128u == 127u, count: 4}
    - {name: sparse, test: object % 97u == 5u, count: 7} # 5, 102, ... 587
    - {name: half, test: object % 2u == 1u, count: 300}
    - {name: runs, test: object / 40u % 3u == 1u, count: 200} # 5 of 15 runs of 40
    - {name: scattered, test: object * 277u % 600u < 211u, count: 211} # 277 and 600 are coprime, so each remainder occurs once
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

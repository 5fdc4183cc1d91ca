# Covers: the library's fastest compaction, on lists that end within, on and just past a
# workgroup's share, and on an output that is too short.
# Leaves out: its speed, which `glcheck bench` measures.
version: 1
about: An invocation packs several commands, each to its own place.
rules: [MEM-4, MEM-5]
matrix:
  objects: [1, 513, 4095, 4096, 4097]
  keep:
    - {name: none, period: 0, count: 0, room: 1}
    - {name: third, period: 3, count: &third ${objects / 3}, room: ${objects / 3 + 1}}
    - {name: all, period: 1, count: ${objects}, room: ${objects}}
    - {name: overflow, period: 3, count: *third, room: ${objects / 5 + 1}}
buffers:
  candidates: {length: ${5 * objects}}
  commands: {length: ${5 * keep.room}, fill: 77}
  count: {length: 1}
programs:
  records: {compute: ../glsl/records.comp}
  pack:
    compute: |
      #version 450
      #include "compact/bulk.glsl"
      uniform uint period;

      bool survives(DrawCommand command) { return period > 0u && command.baseInstance % period == 0u; }
steps:
  - dispatch: {program: records, groups: 4, uniforms: {records: ${objects}, words: 5}, bind: {Commands: candidates}}
  - barrier: shader_storage
  - dispatch:
      program: pack
      groups: ${(objects + 4095) / 4096}
      uniforms: {objectCount: ${objects}, period: ${keep.period}}
      bind: {Candidates: candidates, Commands: commands, DrawCount: count}
checks:
  - {buffer: candidates, ignore: true}
  - {buffer: count, equals: ${keep.count}}
  - {buffer: commands, unordered: {record: 5, count: count, capacity: ${keep.room}}}

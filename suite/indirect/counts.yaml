# Covers: numbers of draws on and beside powers of two, with the stored count under, at
# and over the maximum. Good records follow the last one, so a draw too many shows.
# To save time, most long lists have instances only in their last 300 records.
# Leaves out: a maximum of 0 (limits).
version: 1
about: The lesser of the stored count and the maximum is drawn.
rules: [IC-1, IC-5, IC-7]
matrix:
  call:
    - {name: arrays, indices: , words: 4}
    - {name: elements, indices: indices, words: 5}
  drawn: [0, 1, 2, 3, 31, 32, 33, 64, 65, 255, 256, 257, 1025, 4097, 65537, 100003]
  count:
    - {name: under, stored: ${drawn}, max: ${drawn + 2}, empty: &most ${min(drawn / 4000, 1) * (drawn - 300)}}
    - {name: at, stored: ${drawn}, max: ${drawn}, empty: *most}
    - {name: over, stored: ${drawn + 1}, max: ${drawn}, empty: *most}
    - {name: far-over, stored: 0x7FFF0000, max: ${drawn}, empty: *most}
    - {name: far-under, stored: ${drawn}, max: 65536, empty: 0}
    - {name: none-empty, stored: ${drawn}, max: ${drawn + 2}, empty: 0}
when: ${count.max > 0 && (count != "far-under" || drawn == 3) && (count != "none-empty" || drawn == 4097 || drawn == 100003 && call == "elements")}
buffers:
  commands: {length: ${(count.max + 3) * call.words}}
  count: {data: ${count.stored}}
  indices: {type: ushort, data: [0, 1, 2]}
  log: {length: 6}
programs:
  records: {compute: ../glsl/records.comp}
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - dispatch: {program: records, groups: 4, uniforms: {records: ${drawn + 3}, words: ${call.words}, empty: ${count.empty}}, bind: {Commands: commands}}
  - barrier: command
  - draw: {program: log, size: [1, 1], bind: {Log: log}, indices: ${call.indices}, indirect: {commands: commands, count: count, max: ${count.max}}}
checks:
  - {buffer: commands, ignore: true}
  # The sums of log.frag, over the records n from `empty` to `drawn` - 1. Each has one triangle, gl_DrawID n, the last
  # vertex 3n + 2, instance 0, the base vertex 3n with elements, and the base instance n + 1.
  - buffer: log
    equals:
      - ${drawn - count.empty}
      - ${(drawn - count.empty) * (drawn + count.empty - 1) / 2 % (1 << 32)}
      - ${(drawn - count.empty) * (3 * (drawn + count.empty) + 1) / 2 % (1 << 32)}
      - 0
      - ${(drawn - count.empty) * (drawn + count.empty - 1) / 2 * 3 * (call.words - 4) % (1 << 32)}
      - ${(drawn - count.empty) * (drawn + count.empty + 1) / 2 % (1 << 32)}

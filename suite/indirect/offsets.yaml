# Covers: the offset of the records, their stride and the offset of the count. Every word
# that must be skipped is a decoy: a command made of them draws, and as a count it is 4.
# Leaves out: a count among the records (one-buffer).
version: 1
about: Three records are found by byte offsets and a byte stride.
rules: [IC-1]
matrix:
  call:
    - {name: arrays, indices: , words: 4}
    - {name: elements, indices: indices, words: 5}
  offset: [0, 4, 8, 65540]
  stride:
    - {name: 0, bytes: 0}
    - {name: tight, bytes: ${4 * call.words}}
    - {name: padded, bytes: ${4 * call.words + 4}}
    - {name: 32, bytes: 32}
    - {name: 4100, bytes: 4100}
  count_offset:
    - {name: 0, before: []}
    - {name: 4, before: [4]}
    - {name: 12, before: [4, 4, 4]}
when: ${count_offset == 4 || offset == 4 && stride.bytes != 4 * call.words}
buffers:
  commands: {length: ${(offset + 5 * max(stride.bytes, 20)) / 4}, fill: 3}
  count: {data: [${count_offset.before}, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4]}
  indices: {data: [0, 1, 2, 3, 4, 5]}
  log: {type: int, length: 24}
programs:
  records: {compute: ../glsl/records.comp}
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - dispatch: {program: records, groups: 1, uniforms: {records: 3, words: ${call.words}, offset: ${offset}, stride: ${stride.bytes}}, bind: {Commands: commands}}
  - barrier: command
  - draw:
      program: log
      size: [1, 1]
      bind: {Log: log}
      indices: ${call.indices}
      indirect: {commands: commands, offset: ${offset}, stride: ${stride.bytes}, count: count, count_offset: ${count_offset.name}, max: 5}
checks: # rows of log.frag: record n has the last vertex 3n + 2, the base vertex 3n with elements, and the base instance n + 1
  - buffer: log
    equals:
      - [1, 0, 2, 0, 0, 1]
      - [1, 1, 5, 0, ${3 * (call.words - 4)}, 2]
      - [1, 2, 8, 0, ${6 * (call.words - 4)}, 3]
      - [0, 0, 0, 0, 0, 0]

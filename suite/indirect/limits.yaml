# Covers: calls that only just fit their buffers and must draw; and the two that the
# specification leaves open, which may draw or raise an error, but not both.
# Leaves out: calls that are plainly wrong (errors).
version: 1
about: A call that reads up to the last byte of its buffers is no error.
rules: [IC-1, IC-3, IC-4, IC-5]
matrix:
  call:
    - {name: arrays, indices: , words: 4, record: [3, 1, 0, 0]}
    - {name: elements, indices: indices, words: 5, record: [3, 1, 0, 0, 0]}
  edge:
    - {name: last-record, stride: 0, padding: [], at: 0, max: 2, errors: none, drawn: 2, or: 2}
    - {name: no-padding-after-last, stride: ${4 * call.words + 8}, padding: [9, 9], at: 0, max: 2, errors: none, drawn: 2, or: 2}
    - {name: last-count, stride: 0, padding: [], at: 65540, max: 2, errors: none, drawn: 2, or: 2}
    - {name: max-past-end, stride: 0, padding: [], at: 0, max: 3, errors: [invalid_operation, none], drawn: 0, or: 2}
    - {name: max-zero, stride: 0, padding: [], at: 0, max: 0, errors: [none, invalid_value], drawn: 0, or: 0}
buffers:
  commands: {data: [${call.record}, ${edge.padding}, ${call.record}]}
  count: {length: ${edge.at / 4 + 1}, fill: [2, 2, 1, 1]}
  indices: {type: ushort, data: [0, 1, 2]}
  log: {type: int, length: 6}
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - draw:
      program: log
      size: [1, 1]
      bind: {Log: log}
      indices: ${call.indices}
      indirect: {commands: commands, stride: ${edge.stride}, count: count, count_offset: ${edge.at}, max: ${edge.max}}
      expect_error: ${edge.errors}
checks:
  - {buffer: log, one_of: [${edge.drawn}, ${edge.or}]}

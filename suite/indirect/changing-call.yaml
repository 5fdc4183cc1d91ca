# Covers: two counted draws in a row that differ in one argument or one binding, and then
# the first again. Records are told apart by their base instances, which are powers of 10.
# Leaves out: buffers whose content changes (changing-count).
version: 1
about: Nothing of one counted draw is kept for the next.
rules: [IC-1]
matrix:
  call:
    - {name: arrays, indices: , gap: [], pad: 9}
    - {name: elements, indices: indices, gap: 0, pad: []}
  changes:
    - {name: count-offset, commands: commands, offset: 0, stride: 20, count: counts, at: 4, max: 3, sum: 111}
    - {name: count-buffer, commands: commands, offset: 0, stride: 20, count: one, at: 0, max: 3, sum: 1}
    - {name: no-count, commands: commands, offset: 0, stride: 20, count: , at: 0, max: 3, sum: 111}
    - {name: max, commands: commands, offset: 0, stride: 20, count: counts, at: 0, max: 1, sum: 1}
    - {name: offset, commands: commands, offset: 40, stride: 20, count: counts, at: 0, max: 3, sum: 1100}
    - {name: stride, commands: commands, offset: 0, stride: 40, count: counts, at: 0, max: 3, sum: 101}
    - {name: commands, commands: others, offset: 0, stride: 20, count: counts, at: 0, max: 3, sum: 14} # 7 + 7
buffers:
  commands: {data: [&head [3, 1, 0, ${call.gap}], 1, ${call.pad}, *head, 10, ${call.pad}, *head, 100, ${call.pad}, *head, 1000, ${call.pad}, *head, 10000, ${call.pad}]}
  others: {length: 15, fill: [*head, 7, ${call.pad}]}
  counts: {data: [2, 3]}
  one: {data: 1}
  indices: {type: ushort, data: [0, 1, 2]}
  first: &log {type: int, length: 6}
  second: *log
  third: *log
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - draw: &draw {program: log, size: [1, 1], indices: ${call.indices}, indirect: {commands: commands, stride: 20, count: counts, max: 3}, bind: {Log: first}}
  - draw:
      <<: *draw
      indirect: {commands: ${changes.commands}, offset: ${changes.offset}, stride: ${changes.stride}, count: ${changes.count}, count_offset: ${changes.at}, max: ${changes.max}}
      bind: {Log: second}
  - draw: {<<: *draw, bind: {Log: third}}
checks: # word 5 of a log adds up the base instances, so the usual two records give 1 + 10
  - {buffer: first, at: 5, equals: 11}
  - {buffer: second, at: 5, equals: ${changes.sum}}
  - {buffer: third, at: 5, equals: 11}

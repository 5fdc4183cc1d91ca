# Covers: a count of 2 in the buffer of the records: before them, after them, in their
# padding and as one of their fields.
# Leaves out: records that overlap, on which NVIDIA loses its context (docs/driver-bugs.md).
version: 1
about: One buffer serves as the indirect buffer and the parameter buffer.
rules: [IC-1]
matrix:
  call:
    - {name: arrays, indices: }
    - {name: elements, indices: indices}
  layout:
    - {name: count-first, offset: 4, stride: 20, at: 0, data: [2, &one [3, 1, 0, 0, 0], &two [3, 2, 0, 0, 0], *two]}
    - {name: count-last, offset: 0, stride: 20, at: 60, data: [*one, *two, *two, 2]}
    - {name: in-padding, offset: 0, stride: 24, at: 20, data: [*one, 2, *two, 3, *two, 1]}
    - {name: as-field, offset: 0, stride: 20, at: 24, data: [*one, *two, *two]}
buffers:
  commands: {data: ${layout.data}}
  indices: {type: ushort, data: [0, 1, 2]}
  log: {type: int, length: 18}
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - draw:
      program: log
      size: [1, 1]
      bind: {Log: log}
      indices: ${call.indices}
      indirect: {commands: commands, offset: ${layout.offset}, stride: ${layout.stride}, count: commands, count_offset: ${layout.at}, max: 3}
checks: # the triangles of each record: one instance, then two, and the third record lies past the count
  - {buffer: log, at: 0, equals: 1}
  - {buffer: log, at: 6, equals: 2}
  - {buffer: log, at: 12, equals: 0}

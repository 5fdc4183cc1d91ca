# Covers: each index type, with a first index that is not aligned to a word and with the
# type's highest values, which restart nothing while primitive restart is off.
# Leaves out: primitive restart itself (restart).
version: 1
about: firstIndex counts indices, and every bit of an index is read.
rules: [IC-8]
matrix:
  index:
    - {name: ubyte, top: 255}
    - {name: ushort, top: 65535}
    - {name: uint, top: 16777217}
  first: [0, 1, 2, 3, 5]
  call:
    - {name: counted, count: count, max: 3}
    - {name: plain, count: , max: 2}
buffers:
  indices:
    type: ${index.name}
    data: [10, 11, 12, 13, 14, 15, 16, 17, ${index.top - 2}, ${index.top - 1}, ${index.top}, 20]
  commands: {data: [3, 1, ${first}, 0, 0,  3, 1, 8, 100, 0,  3, 1, 0, 0, 0]}
  count: {data: 2}
  log: {type: int, length: 18}
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - draw: {program: log, size: [1, 1], bind: {Log: log}, indices: indices, indirect: {commands: commands, count: ${call.count}, max: ${call.max}}}
checks: # a row of log.frag for each record; its last vertex is its third index plus its base vertex
  - buffer: log
    equals: [1, 0, ${12 + first}, 0, 0, 0,  1, 1, ${index.top + 100}, 0, 100, 0,  0, 0, 0, 0, 0, 0]

# Covers: records with no vertices, no instances or too few vertices for a triangle, at
# each place in a list of four.
# Leaves out: a count of 0 (counts).
version: 1
about: An empty record draws nothing, ends nothing, and still takes its gl_DrawID.
rules: [IC-5, IC-7]
matrix:
  call:
    - {name: arrays, indices: , rest: [0, 7]}
    - {name: elements, indices: indices, rest: [0, 0, 7]}
  empty:
    - {name: no-vertices, vertices: 0, instances: 1}
    - {name: no-instances, vertices: 3, instances: 0}
    - {name: two-vertices, vertices: 2, instances: 1}
  where:
    - {name: first, a: 0, b: 1, c: 1, d: 1}
    - {name: middle, a: 1, b: 0, c: 0, d: 1}
    - {name: last, a: 1, b: 1, c: 1, d: 0}
    - {name: all, a: 0, b: 0, c: 0, d: 0}
buffers:
  commands:
    data:
      - [${max(3 * where.a, empty.vertices)}, ${max(where.a, empty.instances)}, ${call.rest}]
      - [${max(3 * where.b, empty.vertices)}, ${max(where.b, empty.instances)}, ${call.rest}]
      - [${max(3 * where.c, empty.vertices)}, ${max(where.c, empty.instances)}, ${call.rest}]
      - [${max(3 * where.d, empty.vertices)}, ${max(where.d, empty.instances)}, ${call.rest}]
      - [3, 1, ${call.rest}]
  count: {data: 4}
  indices: {type: ushort, data: [0, 1, 2]}
  log: {type: int, length: 30}
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - draw: {program: log, size: [1, 1], bind: {Log: log}, indices: ${call.indices}, indirect: {commands: commands, count: count, max: 5}}
checks: # each record's row of the log starts with its number of triangles, and the sum of their gl_DrawIDs
  - {buffer: log, at: 0, equals: [${where.a}, 0]}
  - {buffer: log, at: 6, equals: [${where.b}, ${where.b}]}
  - {buffer: log, at: 12, equals: [${where.c}, ${2 * where.c}]}
  - {buffer: log, at: 18, equals: [${where.d}, ${3 * where.d}]}
  - {buffer: log, at: 24, equals: [0, 0]}

# Covers: each field of a record, small and large, and base vertices below zero. The record
# stands between two plain ones, so a value that sticks or lags shows.
# Leaves out: vertex numbers below zero, which are undefined (IC-6).
version: 1
about: The shader sees its own record's parameters.
rules: [IC-7, IC-8]
matrix:
  record:
    - {name: plain, vertices: 3, instances: 1, first: 0, base_vertex: 0, base_instance: 0}
    - {name: first, vertices: 3, instances: 1, first: 4, base_vertex: 0, base_instance: 0}
    - {name: triangles, vertices: 7, instances: 1, first: 1, base_vertex: 0, base_instance: 0}
    - {name: instances, vertices: 3, instances: 5, first: 0, base_vertex: 0, base_instance: 0}
    - {name: many-instances, vertices: 3, instances: 1025, first: 0, base_vertex: 0, base_instance: 0}
    - {name: base-instance, vertices: 3, instances: 2, first: 0, base_vertex: 0, base_instance: 9}
    - {name: large-base-instance, vertices: 3, instances: 2, first: 0, base_vertex: 0, base_instance: 100000001}
    - {name: base-vertex, vertices: 3, instances: 1, first: 0, base_vertex: 11, base_instance: 0}
    - {name: large-base-vertex, vertices: 3, instances: 1, first: 0, base_vertex: 16777217, base_instance: 0}
    - {name: negative-base-vertex, vertices: 3, instances: 1, first: 0, base_vertex: -1, base_instance: 0}
    - {name: very-negative-base-vertex, vertices: 3, instances: 1, first: 0, base_vertex: -70000, base_instance: 0}
    - {name: all, vertices: 6, instances: 3, first: 2, base_vertex: -5, base_instance: 13}
  call:
    - {name: arrays, indices: , indexed: 0, count: , max: 3, plain: [3, 1, 0, 0], start: ${70000 + record.first + record.base_vertex}}
    - {name: counted-arrays, indices: , indexed: 0, count: count, max: 4, plain: [3, 1, 0, 0], start: ${70000 + record.first + record.base_vertex}}
    - {name: elements, indices: indices, indexed: 1, count: , max: 3, plain: [3, 1, 0, 0, 0], start: [${record.first}, ${record.base_vertex}]}
    - {name: counted-elements, indices: indices, indexed: 1, count: count, max: 4, plain: [3, 1, 0, 0, 0], start: [${record.first}, ${record.base_vertex}]}
buffers:
  commands: {type: int, data: [${call.plain}, ${record.vertices}, ${record.instances}, ${call.start}, ${record.base_instance}, ${call.plain}, ${call.plain}]}
  count: {data: 3}
  indices: {data: [70000, 70001, 70002, 70003, 70004, 70005, 70006, 70007]}
  log: {type: int, length: 18}
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - draw: {program: log, size: [1, 1], bind: {Log: log}, indices: ${call.indices}, indirect: {commands: commands, count: ${call.count}, max: ${call.max}}}
checks: # rows of log.frag: triangles, gl_DrawID, last vertex, gl_InstanceID, base vertex, base instance
  - buffer: log
    equals:
      - [1, 0, &last ${70000 * call.indexed + 2}, 0, 0, 0]
      - &triangles ${record.vertices / 3 * record.instances}
      - *triangles
      # The t triangles that start at vertex v end at v + 2, v + 5 and so on, which is v + (3t + 1) / 2 on average.
      - ${record.vertices / 3 * record.instances * (2 * (70000 + record.first + record.base_vertex) + 3 * (record.vertices / 3) + 1) / 2}
      - ${record.vertices / 3 * record.instances * (record.instances - 1) / 2}
      - ${record.vertices / 3 * record.instances * record.base_vertex * call.indexed}
      - ${record.vertices / 3 * record.instances * record.base_instance}
      - [1, 2, *last, 0, 0, 0]

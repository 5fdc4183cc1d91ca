# Covers: a call that follows a counted draw of two records, with one of that draw's
# bindings left in place or none. It must not inherit the count or the last parameters.
# Leaves out: a counted draw after a counted draw (changing-count).
version: 1
about: A call ignores the bindings that it has no use for, and the call before it.
rules: [IC-1, IC-7]
matrix:
  then: # `log` has the sums of log.frag: triangles, gl_DrawID, last vertex, gl_InstanceID, base vertex, base instance
    - {name: multi-arrays, indices: , vertices: , indirect: {commands: arrays, max: 3}, log: [3, 3, 6, 0, 0, 0]} # 0 + 1 + 2, and 3 * 2
    - {name: multi-elements, indices: indices, vertices: , indirect: {commands: elements, max: 3}, log: [3, 3, 6, 0, 0, 0]}
    - {name: arrays, indices: , vertices: {count: 9}, indirect: , log: [3, 0, 15, 0, 0, 0]} # 2 + 5 + 8
    - {name: elements, indices: indices, vertices: {count: 3, instances: 3}, indirect: , log: [3, 0, 6, 3, 0, 0]} # 3 * 2, and 0 + 1 + 2
  bound:
    - {name: nothing, leftover: {}}
    - {name: parameter-buffer, leftover: {parameter_buffer: count}}
    - {name: zero-parameter, leftover: {parameter_buffer: zero}}
    - {name: indirect-buffer, leftover: {indirect_buffer: earlier}}
    - {name: element-buffer, leftover: {element_buffer: decoys}}
when: ${(bound != "indirect-buffer" || then == "arrays" || then == "elements") && (bound != "element-buffer" || then == "arrays" || then == "multi-arrays")}
buffers:
  earlier: {length: 15, fill: [3, 1, 0, 30, 40]}
  arrays: {length: 12, fill: [3, 1, 0, 0]}
  elements: {length: 15, fill: [3, 1, 0, 0, 0]}
  count: {data: 2}
  zero: {data: 0}
  indices: {type: ushort, data: [0, 1, 2]}
  decoys: {type: ushort, data: [50, 51, 52, 53, 54, 55, 56, 57, 58]}
  before: {type: int, length: 6}
  log: {type: int, length: 6}
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - draw: {program: log, size: [1, 1], bind: {Log: before}, indices: decoys, indirect: {commands: earlier, count: count, max: 3}}
  - draw: {program: log, size: [1, 1], bind: {Log: log}, indices: ${then.indices}, vertices: ${then.vertices}, indirect: ${then.indirect}, leftover: ${bound.leftover}}
checks:
  - {buffer: before, equals: [2, 1, 164, 0, 60, 80]} # 2, 0 + 1, 2 * (52 + 30), 0, 2 * 30, 2 * 40
  - {buffer: log, equals: ${then.log}}

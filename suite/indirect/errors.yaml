# Covers: each error of the counted draws, with arguments that are wrong in one way only.
# A good call follows, into another log.
# Leaves out: wrong modes and index types, which a scene cannot name.
version: 1
about: A call with bad arguments raises its error and draws nothing.
rules: [IC-2, IC-3]
matrix:
  call:
    - {name: arrays, indices: }
    - {name: elements, indices: indices}
  mistake:
    - {name: odd-offset, error: invalid_value, offset: 1, stride: 20, at: 0, max: 2, unbound: []}
    - {name: halfword-offset, error: invalid_value, offset: 2, stride: 20, at: 0, max: 2, unbound: []}
    - {name: odd-stride, error: invalid_value, offset: 0, stride: 21, at: 0, max: 2, unbound: []}
    - {name: halfword-stride, error: invalid_value, offset: 0, stride: 22, at: 0, max: 2, unbound: []}
    - {name: negative-stride, error: invalid_value, offset: 40, stride: -20, at: 0, max: 1, unbound: []}
    - {name: odd-count-offset, error: invalid_value, offset: 0, stride: 20, at: 1, max: 2, unbound: []}
    - {name: halfword-count-offset, error: invalid_value, offset: 0, stride: 20, at: 2, max: 2, unbound: []}
    - {name: negative-max, error: invalid_value, offset: 0, stride: 20, at: 0, max: -1, unbound: []}
    - {name: count-past-end, error: invalid_operation, offset: 0, stride: 20, at: 8, max: 2, unbound: []}
    - {name: records-past-end, error: invalid_operation, offset: 48, stride: 20, at: 0, max: 2, unbound: []}
    - {name: offset-past-end, error: invalid_operation, offset: 80, stride: 20, at: 0, max: 1, unbound: []}
    - {name: no-parameter-buffer, error: invalid_operation, offset: 0, stride: 20, at: 0, max: 2, unbound: parameter_buffer}
    - {name: no-indirect-buffer, error: invalid_operation, offset: 0, stride: 20, at: 0, max: 2, unbound: indirect_buffer}
    - {name: no-element-buffer, error: invalid_operation, offset: 0, stride: 20, at: 0, max: 2, unbound: element_buffer}
    - {name: no-vertex-array, error: invalid_operation, offset: 0, stride: 20, at: 0, max: 2, unbound: vertex_array}
when: ${call == "elements" || mistake != "no-element-buffer"}
buffers:
  commands: {length: 20, fill: [3, 1, 0, 0, 0]}
  count: {data: [2, 2]}
  indices: {type: ushort, data: [0, 1, 2]}
  refused: {type: int, length: 6}
  accepted: {type: int, length: 6}
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - draw:
      program: log
      size: [1, 1]
      bind: {Log: refused}
      indices: ${call.indices}
      indirect: {commands: commands, offset: ${mistake.offset}, stride: ${mistake.stride}, count: count, count_offset: ${mistake.at}, max: ${mistake.max}}
      unbound: ${mistake.unbound}
      expect_error: ${mistake.error}
  - draw: {program: log, size: [1, 1], bind: {Log: accepted}, indices: ${call.indices}, indirect: {commands: commands, stride: 20, count: count, max: 4}}
checks:
  - {buffer: refused, equals: 0}
  - {buffer: accepted, equals: 2}

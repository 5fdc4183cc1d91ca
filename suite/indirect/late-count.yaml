# Covers: a count, a record or both that a shader writes only after a long delay, with
# just the command bit between it and the draw. The old values draw something else. Some
# GPUs wait anyway when they turn from computing to drawing, so a fragment writes too.
# Leaves out: the other consumers (compact/consumers).
version: 1
about: The command barrier makes a draw wait for its count and its records.
rules: [MEM-1, IC-1]
matrix:
  call:
    - {name: arrays, indices: , record: [3, 1, 0, 0]}
    - {name: elements, indices: indices, record: [3, 1, 0, 0, 0]}
  late:
    - {name: count-up, was: 1, code: "count = 4u + zero;", triangles: 4}
    - {name: count-down, was: 6, code: "count = 2u + zero;", triangles: 2}
    - {name: record, was: 3, code: "commands[1] = 5u + zero;", triangles: 7} # 5 + 1 + 1 instances
    - {name: both, was: 0, code: "commands[1] = 5u + zero; atomicAdd(count, 2u + zero);", triangles: 6} # 5 + 1
  writer:
    - name: compute
      vertex:
      layout: "layout(local_size_x = 1) in;"
      step: {dispatch: {program: write, groups: 1, bind: &lists {Commands: commands, Count: count}}}
    - name: fragment
      vertex: ../glsl/layers.vert
      layout: ""
      step: {draw: {program: write, size: [1, 1], vertices: {count: 3}, bind: *lists}}
buffers:
  commands: {length: 30, fill: ${call.record}}
  count: {data: ${late.was}}
  indices: {type: ushort, data: [0, 1, 2]}
  log: {type: int, length: 6}
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
  write:
    vertex: ${writer.vertex}
    ${writer.name}: |
      #version 450
      #include "../glsl/dawdle.glsl"
      ${writer.layout}
      layout(std430) buffer Commands { uint commands[]; };
      layout(std430) buffer Count { uint count; };
      uniform uint rounds = 20000u;

      void main() {
          uint zero = dawdle(rounds);
          ${late.code}
      }
steps:
  # A driver may stall on the first use of a program or a buffer, which would hide a missing wait.
  - draw: &draw {program: log, size: [1, 1], bind: {Log: log}, indices: ${call.indices}, indirect: {commands: commands, count: count, max: 6}}
  - barrier: shader_storage
  - ${writer.step}
  - barrier: command
  - draw: *draw
checks:
  - {buffer: log, equals: ${late.was + late.triangles}} # the triangles of both draws

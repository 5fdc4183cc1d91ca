# Covers: the same call made four times while its count goes 5, 2, 0, 7, changed in each
# way that there is. Each draw has its own log, so nothing else stands between them.
# Leaves out: a writer that is slow (late-count).
version: 1
about: Each call reads the count as it is at that call.
rules: [IC-1, MEM-3]
matrix:
  call:
    - {name: arrays, indices: , record: [3, 1, 0, 0]}
    - {name: elements, indices: indices, record: [3, 1, 0, 0, 0]}
  by:
    - name: clear
      two: {clear: {buffer: count, value: 2}}
      zero: {clear: {buffer: count, value: 0}}
      seven: {clear: {buffer: count, value: 7}}
    - name: copy
      two: {copy: {from: two, to: count}}
      zero: {copy: {from: zero, to: count}}
      seven: {copy: {from: seven, to: count}}
    - name: dispatch
      two: [&before {barrier: shader_storage}, {dispatch: &store {program: store, groups: 1, bind: {Count: count}, uniforms: {value: 2}}}, &after {barrier: command}]
      zero: [*before, {dispatch: {<<: *store, uniforms: {value: 0}}}, *after]
      seven: [*before, {dispatch: {<<: *store, uniforms: {value: 7}}}, *after]
    - name: fragments
      two: [{clear: {buffer: count}}, *before, {draw: &tally {program: tally, size: [1, 1], bind: {Count: count}, vertices: {count: 6}}}, *after]
      zero: [{barrier: buffer_update}, {clear: {buffer: count}}]
      seven: [*before, {draw: {<<: *tally, vertices: {count: 21}}}, *after]
buffers:
  commands: {length: 40, fill: ${call.record}}
  indices: {type: ushort, data: [0, 1, 2]}
  count: {data: 5}
  two: {data: 2}
  zero: {data: 0}
  seven: {data: 7}
  first: &log {type: int, length: 6}
  second: *log
  third: *log
  fourth: *log
programs:
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
  store:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) writeonly buffer Count { uint count; };
      uniform uint value;

      void main() { count = value; }
  tally:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(std430) buffer Count { uint count; };

      void main() { atomicAdd(count, 1u); }
steps:
  - draw: &draw {program: log, size: [1, 1], indices: ${call.indices}, indirect: {commands: commands, count: count, max: 8}, bind: {Log: first}}
  - ${by.two}
  - draw: {<<: *draw, bind: {Log: second}}
  - ${by.zero}
  - draw: {<<: *draw, bind: {Log: third}}
  - ${by.seven}
  - draw: {<<: *draw, bind: {Log: fourth}}
checks: # n records give n triangles, and gl_DrawIDs that add up to 0 + ... + (n - 1)
  - {buffer: first, equals: [5, 10]}
  - {buffer: second, equals: [2, 1]}
  - {buffer: third, equals: [0, 0]}
  - {buffer: fourth, equals: [7, 21]}

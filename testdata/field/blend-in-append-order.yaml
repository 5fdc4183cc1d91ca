version: 1
about: "Sprites are blended in the order in which atomics appended them, and flicker."
buffers:
  list: {length: 4}
  n: {length: 1}
images:
  out: {format: rgba8, size: [2, 2]}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer L { uint list[]; }; layout(std430) buffer N { uint n; };
      void main() { list[atomicAdd(n, 1u)] = gl_WorkGroupID.x; }
  d:
    vertex: |
      #version 450
      layout(std430) readonly buffer L { uint list[]; }; flat out uint id;
      void main() { id = list[gl_InstanceID]; gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }
    fragment: |
      #version 450
      flat in uint id; out vec4 o;
      void main() { o = vec4(id & 1u, id >> 1, 0, 0.5); }
steps:
  - dispatch: {program: p, groups: [4, 1, 1], bind: {L: list, N: n}}
  - barrier: shader_storage
  - draw: {program: d, color: out, vertices: {count: 3, instances: 4}, bind: {L: list}, state: {blend: [src_alpha, one_minus_src_alpha]}}
checks:
  - {buffer: list, unordered: {record: 1, count: n}}

version: 1
about: "A command holds its own slot as baseInstance, the usual way to reach the data of a draw."
buffers:
  c: {length: 16}
  n: {length: 1}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 4) in;
      layout(std430) buffer C { uvec4 cmd[]; }; layout(std430) buffer N { uint n; };
      void main() { uint s = atomicAdd(n, 1u); cmd[s] = uvec4(3u, 1u, gl_LocalInvocationIndex * 3u, s); }
steps:
  - dispatch: {program: p, groups: [1, 1, 1], bind: {C: c, N: n}}
checks:
  - {buffer: c, unordered: {record: 4, count: n}}

version: 1
about: "Two parallel lists take their slots from separate atomics, so the pairs can be mismatched."
buffers:
  a: {length: 8}
  b: {length: 8}
  n: {length: 2}
images:
  out: {format: rgba8, size: [8, 1]}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer A { uint a[]; }; layout(std430) buffer B { uint b[]; }; layout(std430) buffer N { uint na, nb; };
      void main() { uint i = gl_WorkGroupID.x;
        a[atomicAdd(na, 1u)] = i;
        b[atomicAdd(nb, 1u)] = i; }
  q:
    compute: |
      #version 450
      layout(local_size_x = 8) in;
      layout(std430) buffer A { uint a[]; }; layout(std430) buffer B { uint b[]; }; layout(rgba8) writeonly uniform image2D o;
      void main() { uint s = gl_LocalInvocationIndex; imageStore(o, ivec2(a[s], 0), vec4(b[s]) / 8.0); }
steps:
  - dispatch: {program: p, groups: [8, 1, 1], bind: {A: a, B: b, N: n}}
  - barrier: shader_storage
  - dispatch: {program: q, groups: [1, 1, 1], bind: {A: a, B: b, o: out}}
checks:
  - {buffer: a, unordered: {record: 1, count: n}}
  - {buffer: b, unordered: {record: 1, count: n, count_at: 1}}

version: 1
about: "A load stands above its bounds test, and the value is dropped. It is undefined by the letter (6.4), and a case for a waiver."
buffers: {a: {length: 4}, b: {length: 4}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 8) in;
      layout(std430) buffer A { uint a[]; };
      layout(std430) buffer B { uint b[]; };
      void main() { uint i = gl_LocalInvocationIndex; uint v = a[i]; if (i < 4u) b[i] = v + 1u; }
steps:
  - dispatch: {program: p, groups: [1, 1, 1], bind: {A: a, B: b}}

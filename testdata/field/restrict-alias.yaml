version: 1
about: "Two restrict blocks are bound to one buffer."
buffers:
  a: {data: [3, 0]}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) restrict readonly buffer I { uint src; };
      layout(std430) restrict writeonly buffer O { uint dst, again; };
      void main() { dst = src + 1u; again = src; }
steps:
  - dispatch: {program: p, groups: [1, 1, 1], bind: {I: a, O: a}}

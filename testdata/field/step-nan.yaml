version: 1
about: "step() of 0/0 has no required result."
buffers:
  a: {type: float, length: 3}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer R { float sum, weight, r; };
      void main() { r = step(0.5, sum / weight); }
steps:
  - dispatch: {program: p, groups: [1, 1, 1], bind: {R: a}}
